"""What a program's outputs for several mazes show about the form of each."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import filterfalse, groupby, product

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.output.drawings import drawings_in
from mazetrace.homework.judge.output.lines import COLOUR_CODE, Line, lines_of
from mazetrace.homework.judge.output.sections import ends_in_a_colon, names_a_search
from mazetrace.homework.judge.output.summary import read_summary
from mazetrace.maze.maze import Maze

TIMING = re.compile(r"\d+\.\d+(?:e-?\d+)?|\d+ ?(?:[mnµ]s|milli|micro|nano)")

_PROMPT_OR_GREETING = re.compile(
    r"(?i)\b(?:enter|type|input|choose|select|press|please|welcome|if|whether|will|to be)\b|\?"
)

_UNRAISED_COUNT = re.compile(r"[:=]\s*[01]\b")
_FILE_NAME = re.compile(r"\S*\w\.[a-z]{2,4}\b")

_MERE_LABEL = re.compile(r"(?i)the|maze|path|route|start|from|steps|moves")
_SIGN_OF_NONE = re.compile(r"(?m)^-1\b(?![ ,]*-?\d)")

# These are of different kinds in a word. A run of a drawing's symbols seldom has as many.
_FEWEST_LETTERS = 3
_SMALLEST_DRAWING = 5  # In rows, and in characters of a row.
_MOST_SYMBOLS = 8
_MOST_LINES = 5_000
_LENGTHS_PAST_CHANCE = 3

_Place = tuple[tuple[str, ...], int]  # A line's tokens, and which of its numbers is meant.


def without_its_own_maze(texts: Sequence[str], mazes: Sequence[Maze]) -> list[str]:
    """The outputs for mazes of several sizes, less the part about a maze that is built in.

    That part is a drawing which all of them hold, and the lines after it as far as all hold those.
    It stays in the output for a maze that is the same as the one built in.
    """
    if len({TIMING.sub("", text) for text in texts}) < 2:
        return list(texts)
    if any(text.count("\n") > _MOST_LINES for text in texts):
        return list(texts)
    shared = set.intersection(*(set(TIMING.sub("", text).split("\n")) for text in texts))

    def trimmed(text: str, maze: Maze) -> str:
        kept, is_inside = list[str](), False
        for is_drawn, group in groupby(text.split("\n"), _may_be_a_row):
            block = list(group)
            if is_drawn and len(block) >= _SMALLEST_DRAWING:
                drawing = "\n".join(block)
                is_inside = (
                    len(set(block)) > 2
                    and all(drawing in each for each in texts)
                    and not any(drawings_in(lines_of(drawing, _MOST_LINES), maze))
                )
            for line in block:
                is_inside = is_inside and TIMING.sub("", line) in shared
                if not is_inside or _is_a_heading(line):
                    kept.append(line)
        return "\n".join(kept)

    return list(map(trimmed, texts, mazes))


def _may_be_a_row(line: str) -> bool:
    plain = re.sub(COLOUR_CODE, "", line).strip()
    is_wordless = not re.search(r"[a-z]{3}|\d\W+\d+\)", plain)
    return is_wordless and len(plain) >= _SMALLEST_DRAWING and len(set(plain)) <= _MOST_SYMBOLS


def _is_a_heading(line: str) -> bool:
    """A heading may belong to the next part, which is about our maze again."""
    return ends_in_a_colon(line) or (names_a_search(line) and ":" not in line)


def standing_lines(texts: Sequence[str]) -> set[str]:
    """The prompts and headings that sound like a verdict, and are printed for every maze.

    A report such as "Path found" is not among them, since printing it always is a common bug.
    """

    def is_no_report(line: str) -> bool:
        summary = read_summary(lines_of(line, most_of_a_form=1))
        if summary.solved is None:
            return False
        is_a_heading = "solved" in summary.vague and ends_in_a_colon(line)
        return is_a_heading or _PROMPT_OR_GREETING.search(line) is not None

    return set(filter(is_no_report, set.intersection(*(set(text.split("\n")) for text in texts))))


def standing_counts(texts: Sequence[str]) -> dict[str, Mapping[str, int]]:
    """The lines that seem to give counts and are the same for every maze, with those counts.

    A line such as "Nodes created: 0" is not among them, since a count never raised is a common bug.
    """
    found = {}
    for line in set.intersection(*(set(text.split("\n")) for text in texts)):
        summary = read_summary(lines_of(line, most_of_a_form=1))
        has_only_counts = summary.counts and summary.solved is None and summary.length is None
        if has_only_counts and not _UNRAISED_COUNT.search(line):
            found[line] = summary.counts
    return found


def words_in(text: str) -> set[str]:
    """An output's words that may give a verdict, in any language. An answer of -1 is one."""
    pieces = (piece for piece in set(text.split()) if not _FILE_NAME.match(piece))
    runs = re.findall(r"[^\W\d_]+", " ".join(pieces))
    words = {run for run in runs if len(set(run)) >= _FEWEST_LETTERS}
    return {*filterfalse(_MERE_LABEL.fullmatch, words), *_SIGN_OF_NONE.findall(text)}


def unnamed_lengths(runs: Sequence[tuple[Board, Sequence[Line]]]) -> list[int | None]:
    """Each output's number in the one place that holds the shortest length on several mazes."""
    numbers = [_numbers_by_place(lines) for _, lines in runs]
    lengths: dict[tuple[_Place, int], set[float]] = defaultdict(set)
    for (board, _), found in zip(runs, numbers, strict=True):
        shortest = board.best("length")
        # A length may count moves, cells, or the cells between the ends.
        for (place, number), more in product(found.items(), (0, 1, -1)):
            if number - more == shortest:
                lengths[place, more].add(number)
    places = {place for (place, _), seen in lengths.items() if len(seen) >= _LENGTHS_PAST_CHANCE}
    return [found.get(min(places)) if len(places) == 1 else None for found in numbers]


def _numbers_by_place(lines: Sequence[Line]) -> dict[_Place, int]:
    times = Counter(line.tokens for line in lines)
    return {
        (line.tokens, place): number
        for line in lines
        if times[line.tokens] == 1
        for place, number in enumerate(line.numbers)
    }
