"""Choosing a reader by what a file holds. Extensions are too often wrong to be asked."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats import bounds
from mazetrace.formats.catalog import CATALOG, FORMATS, function_at
from mazetrace.formats.codecs import moving_ai
from mazetrace.formats.containers import numpy_file, page, workbook
from mazetrace.formats.contest import Contest
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.ends import finish
from mazetrace.formats.guess.layout import layouts_of
from mazetrace.formats.guess.pasted_code import literals_in, unquoted
from mazetrace.formats.pictures.signature import is_picture
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.source import Line, Source
from mazetrace.maze.maze import Maze
from mazetrace.wording import quoted


class Reading(NamedTuple):
    maze: Maze
    assumptions: list[str]
    format: str  # The format has the name that --format gives it.
    placement: Placement | None = None

    @property
    def note(self) -> str:
        """All that had to be guessed, in one line, which is empty if nothing was."""
        return f"assumed that {'; that '.join(self.assumptions)}" if self.assumptions else ""


class _Found(NamedTuple):
    format: str
    draft: Draft
    source: Source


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
    name, draft, source = _read(Source(data, options, path))
    if draft.style == "walls" and not is_picture(data):
        _refuse_wall_options(options, name)
    return Reading(finish(draft, source), source.assumptions, name, draft.placement)


def _readers(takes: str, wanted: str | None) -> Iterator[tuple[str, Any]]:
    for each in CATALOG:
        if each.takes == takes and wanted in (None, each.name):
            yield each.name, function_at(each.reader)


def _read(source: Source) -> _Found:
    wanted = source.options.format
    for name, read in _readers("bytes", wanted):
        if draft := read(source):
            return _Found(name, draft, source)
    if wanted and all(each.takes == "bytes" for each in CATALOG if each.name == wanted):
        raise _not_in_format(wanted)
    if found := _from_a_container(source):
        return found
    if (inside := page.unwrap(source)) is not None:
        source.replace_text(inside)
        if found := _from_a_container(source):  # A Markdown fence may hold JSON.
            return found
    return _from_text(source)


def _from_a_container(source: Source) -> _Found | None:
    wanted = source.options.format
    container = wanted if any(_readers("container", wanted)) else None
    for name, unpack in _readers("container", container):
        inside = unpack(source)
        if isinstance(inside, Draft):
            return _Found(name, inside, source)
        if inside is not None:
            source.replace_text(inside)
            source.options = source.options._replace(format=None if container else wanted)
            return _from_text(source)._replace(format=name)
    return None


def _from_text(source: Source) -> _Found:
    options, wanted = source.options, source.options.format
    if wanted not in (None, "blocks", "map"):
        _refuse_wall_options(options, wanted)
    if wanted is None and (options.wall or options.invert):
        wanted = "blocks"
    for name, read in _readers("text", wanted):
        if draft := read(source):
            return _Found(name, draft, source)
    contest, others = _best_contest(source, wanted)
    if options.format is not None and contest.leader() is None:
        raise _not_in_format(wanted)
    if options.invert and (leader := contest.leader()) and leader.source.floor:
        source.options = options._replace(invert=False, wall=leader.source.floor)
        return _from_text(source)
    winner = contest.winner(is_told=bool(options.format or options.wall))
    assert winner.draft is not None
    if others:
        winner.source.assume(others)
    return _Found(winner.format, winner.draft, winner.source)


def _best_contest(source: Source, wanted: str | None) -> tuple[Contest, str]:
    """The readings of the likeliest part of the text, and a remark if other parts are mazes too."""
    literals = [(lines, _contest_for(lines, own, wanted)) for lines, own in literals_in(source)]
    mazes = [(lines[0].number, contest) for lines, contest in literals if contest.has_a_maze]
    if mazes:
        (line, contest), *others = mazes
        remark = (
            f"the maze at line {line} is meant, and not the one at line {others[0][0]}"
            if others
            else ""
        )
        return contest, remark
    whole = _contest_for(unquoted(source.untrimmed_lines), source, wanted)
    is_told = bool(source.options.format or source.options.wall)
    damaged = (contest for _, contest in literals if contest.has_a_mistake or is_told)
    return (whole if whole.has_a_maze else next(damaged, whole)), ""


def _contest_for(lines: list[Line], source: Source, wanted: str | None) -> Contest:
    contest = Contest()
    if source.mistake is not None and not lines:
        contest.attempt("", source, Source.raise_mistake)
    for layout in layouts_of(lines, source, contest.is_within_reach):
        for name, read in _readers("drawing", wanted):
            contest.attempt(name, layout.source, partial(read, layout))
        for _, enter in _readers("cells", wanted):
            enter(layout, contest)
    return contest


def _refuse_wall_options(options: ReadOptions, name: str) -> None:
    """Refuse --wall and --invert, which apply only where a symbol or a colour is a cell."""
    if options.wall or options.invert:
        raise BadInput(f"--wall and --invert do not apply to the {name} format")


def _not_in_format(wanted: str | None) -> BadInput:
    return BadInput(f"this is not in the {wanted} format; leave --format out to detect it")
