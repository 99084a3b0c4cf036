"""Finding the lists or the strings in source code that belong together."""

import re

from mazetrace.formats.source import Source

Found = re.Match[str]

_FEWEST_CELLS, _SHARE_OF_A_ROW = 3, 0.6  # A line with so much of a row in it was meant as one.


def runs_of(code: str, pattern: re.Pattern[str]) -> list[list[Found]]:
    """The matches, grouped by the literal that holds them. A program has others than its maze."""
    runs: list[list[Found]] = []
    for match in pattern.finditer(code):
        if not runs or re.search(r"[\]}=:]", code[runs[-1][-1].end() : match.start()]):
            runs.append([])
        runs[-1].append(match)
    return runs


def numbered_rows(code: str, rows: list[Found], source: Source) -> list[tuple[int, Found]]:
    """Each row with the number of its line. One that has lost a bracket must not just vanish."""
    found, number, counted_to = [], 1, 0
    for match in rows:
        number += code.count("\n", counted_to, match.start())
        counted_to = match.start()
        found.append((number, match))
    covered = {n + more for n, match in found for more in range(match[0].count("\n") + 1)}
    symbols = set("".join(match[0][1:-1][:500] for match in rows[:50])) - set(" \t\n'\"")
    least = max(_FEWEST_CELLS, _SHARE_OF_A_ROW * sum(map(rows[len(rows) // 2][0].count, symbols)))
    lines = code.split("\n")
    for number in range(max(min(covered) - 1, 1), min(max(covered) + 1, len(lines)) + 1):
        text = lines[number - 1].rpartition("=")[2]
        is_a_whole_literal = "=" in lines[number - 1] and text.rstrip(" ;")[-1:] in ("]", "}")
        is_like_a_row = (
            not (number in covered or is_a_whole_literal) and sum(map(text.count, symbols)) >= least
        )
        if is_like_a_row and not re.search(r"[^\W\d]{3}", text):
            cause = "this looks like a row of the maze, but lacks a bracket or a quotation mark"
            source.blame(number, 1, cause)
    return found
