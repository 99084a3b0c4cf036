"""The literals of a program that may be mazes: its lists of cells, and its strings."""

import re
from collections.abc import Iterator

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import MAX_PARSED_BYTES
from mazetrace.formats.guess.code_lists import rows_in_lists, runs_of_lists, without_comments
from mazetrace.formats.guess.literals import Found, numbered_rows, runs_of
from mazetrace.formats.source import Line, Source

_STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")
_LONG_STRING = re.compile(r'"""|\'\'\'|`')
_ASSIGNMENT = re.compile(r"""(\w+) *= *[\[("']""")
_BARE_ROW = re.compile(r"[#%*|█01]{3}|[01#][ ,;\t][01#]")
_LITERALS_TRIED = 4
_SHARE_OF_THE_LARGEST = 0.25  # A smaller literal is likelier a toy example, or no maze at all.

Literal = tuple[list[Line], Source]


def unquoted(lines: list[Line]) -> list[Line]:
    """The lines without the marks of a mail or a comment, if they all have them."""
    for prefix in ("//", ">"):
        if all(text.lstrip().startswith(prefix) for _, text in lines if text.strip()):
            return [Line(number, text.lstrip().removeprefix(prefix)) for number, text in lines]
    return lines


def literals_in(source: Source) -> list[Literal]:
    """The largest literals, each with its own fork of the source. The likeliest maze is first."""
    text = source.text
    if len(text) > MAX_PARSED_BYTES or not any(sign in text for sign in "[{(\"'`"):
        return []
    code = without_comments(text)
    found = [(lines, source.fork()) for lines in _long_strings(text)]
    for within, runs, rows_in in [
        (code, runs_of_lists(code), rows_in_lists),
        (text, _runs_of_strings(text), _rows_in_strings),
    ]:
        for run in sorted(runs, key=lambda run: run[0].start() - run[-1].end())[:_LITERALS_TRIED]:
            own = source.fork()
            try:
                found.append((rows_in(within, run, own), own))
            except BadInput as error:
                own.mistake = error
                found.append(([], own))
    largest = max((_size_of(lines) for lines, _ in found), default=0)

    def rank(literal: Literal) -> tuple[bool, bool, list[Line]]:
        lines = literal[0]
        is_small = _size_of(lines) < _SHARE_OF_THE_LARGEST * largest
        return is_small, bool(lines) and _is_assigned_again(lines, source), lines[:1]

    return sorted((each for each in found if each[0] or each[1].mistake), key=rank)


def _size_of(lines: list[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _is_assigned_again(lines: list[Line], source: Source) -> bool:
    """Whether a later literal replaces this one, so that the program never solves it."""
    before = source.untrimmed_lines[max(0, lines[0].number - 2) : lines[0].number]
    names = [found[1] for line in before if (found := _ASSIGNMENT.match(line.text))]
    later = (_ASSIGNMENT.match(line.text) for line in source.untrimmed_lines[lines[-1].number :])
    return any(found and [found[1]] == names[-1:] for found in later)


def _long_strings(text: str) -> Iterator[list[Line]]:
    parts = _LONG_STRING.split(text)
    places = [place for place in range(1, len(parts) - 1, 2) if "\n" in parts[place]]
    places.sort(key=lambda place: -sum(map(parts[place].count, "#%*+|█01X")))
    for place in places[:_LITERALS_TRIED]:
        rows = enumerate(parts[place].split("\n"), "".join(parts[:place]).count("\n") + 1)
        yield [Line(number, row.removesuffix("\\")) for number, row in rows]


def _runs_of_strings(text: str) -> list[list[Found]]:
    # Quotation marks in a title leave the maze's own lines outside them.
    bare_rows = sum(bool(_BARE_ROW.search(line)) for line in _STRING.sub("", text).split("\n"))

    def holds_rows(run: list[Found]) -> bool:
        cells_and_headings = sum(bool(re.fullmatch(r"..?.|.[VX]\d+.", match[0])) for match in run)
        rows = len(run) + sum(match[0].count("\\n") for match in run)
        return 2 * cells_and_headings <= len(run) and rows > max(1, bare_rows)

    return list(filter(holds_rows, runs_of(text, _STRING)))


def _rows_in_strings(text: str, run: list[Found], source: Source) -> list[Line]:
    return [
        Line(number, row)
        for number, match in numbered_rows(text, run, source)
        for row in match[0][1:-1].replace("\\r", "").removesuffix("\\n").split("\\n")
    ]
