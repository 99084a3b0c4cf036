"""Finding the lists or the strings in source code that belong together."""

import re
from collections.abc import Iterator

from mazetrace.formats.source import mistake

Found = re.Match[str]


def runs_of(code: str, pattern: re.Pattern[str]) -> list[list[Found]]:
    """The matches, grouped by the literal that holds them. A program has others than its maze."""
    runs: list[list[Found]] = []
    for match in pattern.finditer(code):
        if not runs or re.search(r"[\]}=:]", code[runs[-1][-1].end() : match.start()]):
            runs.append([])
        runs[-1].append(match)
    return runs


def numbered(code: str, matches: list[Found]) -> Iterator[tuple[int, Found]]:
    """Each match with the number of the line that it starts in."""
    number, counted_to = 1, 0
    for match in matches:
        number += code.count("\n", counted_to, match.start())
        counted_to = match.start()
        yield number, match


def check_none_missed(code: str, found: list[tuple[int, Found]]) -> None:
    """A row that has lost a bracket or a quotation mark is no literal, and must not just vanish."""
    covered = {n + more for n, match in found for more in range(match[0].count("\n") + 1)}
    typical = found[len(found) // 2][1][0]
    symbols = set("".join(match[0][1:-1][:500] for _, match in found[:50])) - set(" \t\n'\"")
    drawn = sum(map(typical.count, symbols))
    lines = code.split("\n")
    for number in range(max(min(covered) - 1, 1), min(max(covered) + 1, len(lines)) + 1):
        text = lines[number - 1].rpartition("=")[2]
        is_like_a_row = sum(map(text.count, symbols)) >= max(3, 0.6 * drawn)
        if is_like_a_row and number not in covered and not re.search(r"[^\W\d]{3}", text):
            cause = "this looks like a row of the maze, but lacks a bracket or a quotation mark"
            raise mistake(number, 1, cause)
