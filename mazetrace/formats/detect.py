"""Choosing a reader by what a file holds. Extensions are too often wrong to be asked."""

from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats import bounds
from mazetrace.formats.catalog import CATALOG, FORMATS, Format, function_at
from mazetrace.formats.codecs import moving_ai
from mazetrace.formats.containers import numpy_file, page, workbook
from mazetrace.formats.contest import Contest
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.ends import finish
from mazetrace.formats.guess.layout import layouts_of
from mazetrace.formats.guess.legend import legend_in, positions_in
from mazetrace.formats.guess.pasted_code import literals_in, unquoted
from mazetrace.formats.pictures.signature import is_picture
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.source import Line, Source
from mazetrace.maze.maze import Maze, as_maze
from mazetrace.maze.world import World
from mazetrace.wording import quoted


class Reading(NamedTuple):
    world: World
    assumptions: list[str]
    format: str  # The format has the name that --format gives it.
    placement: Placement | None = None

    @property
    def maze(self) -> Maze:
        return as_maze(self.world)

    @property
    def note(self) -> str:
        """All that had to be guessed, in one line, which is empty if nothing was."""
        return f"assumed that {'; that '.join(self.assumptions)}" if self.assumptions else ""


def check_start(start: bytes, size: int) -> None:
    """Refuse a file of `size` bytes that its first bytes show to be past a limit."""
    bounds.check_file_size(size)
    moving_ai.check_claimed_size(start)
    if numpy_file.is_array(start):
        numpy_file.check_header(start)
    elif workbook.is_zipped(start):
        bounds.check_parsed_size(size, "a spreadsheet")
    elif not is_picture(start):
        bounds.check_text_size(start, size)


def read_maze(data: bytes, options: ReadOptions, path: Path | None = None) -> Reading:
    if options.format is not None and options.format not in FORMATS:
        raise BadInput(f"unknown format {quoted(options.format)}; choose from {', '.join(FORMATS)}")
    if options.wall and options.invert:
        raise BadInput("give --wall or --invert, not both")
    check_start(data[: bounds.START_BYTES], len(data))
    return _read(Source(data, options, path))


def _finished(name: str, draft: Draft, source: Source) -> Reading:
    options = source.options
    if (options.wall or options.invert) and draft.style == "walls" and not is_picture(source.data):
        raise BadInput(f"--wall and --invert do not apply to the {name} format's thin walls")
    return Reading(finish(draft, source), source.assumptions, name, draft.placement)


@cache
def _formats(takes: str, wanted: str | None) -> list[Format]:
    return [each for each in CATALOG if each.takes == takes and wanted in (None, each.name)]


def _first_to_know(takes: str, wanted: str | None, source: Source) -> tuple[str, Any]:
    """Return the name of the first format that knows the file, and what its reader made of it."""
    for each in _formats(takes, wanted):
        if (found := function_at(each.reader)(source)) is not None:
            return each.name, found
    return "", None


def _read(source: Source) -> Reading:
    wanted = source.options.format
    name, found = _first_to_know("bytes", wanted, source)
    if found is None and all(
        each.takes == "bytes" for each in CATALOG if wanted in (None, each.name)
    ):
        raise _not_in_format(wanted)
    container = wanted if _formats("container", wanted) else None
    if found is None:
        name, found = _first_to_know("container", container, source)
    if found is None and (inside := page.unwrap(source)) is not None:
        source.replace_text(inside)  # A Markdown fence may hold JSON.
        name, found = _first_to_know("container", container, source)
    if found is None:
        return _from_text(source)
    if isinstance(found, Draft):
        return _finished(name, found, source)
    source.replace_text(found)
    source.options = source.options._replace(format=None if container else wanted)
    return _from_text(source)._replace(format=name)


def _from_text(source: Source) -> Reading:
    options = source.options
    wanted = options.format or ("blocks" if options.wall else None)
    name, draft = _first_to_know("text", wanted, source)
    if draft is None or draft.style == "walls":
        source.positions = source.positions or positions_in(source.text)
    if draft is not None:
        return _finished(name, draft, source)
    source.legend = legend_in(source.outer_text or source.text)
    contest = _likeliest_contest(source, wanted)
    if options.format is not None and contest.leader() is None:
        raise _not_in_format(wanted)
    if options.invert and (leader := contest.leader()) and leader.source.floor:
        source.options = options._replace(invert=False, wall=leader.source.floor)
        return _from_text(source)
    winner = contest.winner(is_told=bool(options.format or options.wall))
    assert winner.draft is not None
    return _finished(winner.format, winner.draft, winner.source)


def _likeliest_contest(source: Source, wanted: str | None) -> Contest:
    """Judge each literal of a program by itself, and the whole text only if none is a maze."""
    literals = literals_in(source)
    contests = [(lines[0].number, _contest(lines, own, wanted)) for lines, own in literals]
    mazes = [(line, contest) for line, contest in contests if contest.has_a_maze]
    if len(mazes) > 1:
        (first, contest), (second, _) = mazes[:2]
        contest.assume(f"the maze at line {first} is meant, and not the one at line {second}")
    if mazes:
        return mazes[0][1]
    whole = _contest(unquoted(source.untrimmed_lines), source, wanted)
    if whole.has_a_maze or not literals:
        return whole
    if lost_row := literals[0][1].mistake:
        raise lost_row
    return contests[0][1] if wanted else whole


def _contest(lines: list[Line], source: Source, wanted: str | None) -> Contest:
    contest = Contest()
    for layout in layouts_of(lines, source, contest.is_within_reach):
        for each in _formats("drawing", wanted):
            contest.attempt(each.name, layout.source, partial(function_at(each.reader), layout))
        for each in _formats("cells", wanted):
            function_at(each.reader)(layout, contest)
    return contest


def _not_in_format(wanted: str | None) -> BadInput:
    return BadInput(f"this is not in the {wanted} format; leave --format out to detect it")
