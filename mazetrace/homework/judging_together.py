"""Judging a program's runs together, since each helps to read the others and to name its bug."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.diagnosis import diagnosed
from mazetrace.homework.judge.doubts import unless_in_doubt
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.output.drawn_paths import DRAWN
from mazetrace.homework.judge.output.lines import COLOUR_CODE
from mazetrace.homework.judge.output.sections import names_several_searches
from mazetrace.homework.judge.rules import search_called
from mazetrace.homework.other_runs import (
    standing_counts,
    standing_lines,
    unnamed_lengths,
    without_its_own_maze,
    words_in,
)
from mazetrace.homework.programs.runner import Output
from mazetrace.homework.verdict import AnyBoard, judge_output
from mazetrace.specs.search import SearchSpec
from mazetrace.system.progress import Progress, no_progress

FROM_THE_EXIT = "it searches from the exit to the entrance"

_MAY_MEAN_INFINITY = re.compile(r"99+|100+")

_Run = tuple[Board, SearchSpec, Output]
_Judge = Callable[[_Run, Collection[str]], Judgement]


def judged_together(
    runs: Sequence[tuple[AnyBoard, SearchSpec, Output]], progress: Progress = no_progress
) -> list[Judgement]:
    """Names need no other run to be read by, so each run on a graph is judged alone."""
    in_mazes = [(board, spec, output) for board, spec, output in runs if isinstance(board, Board)]
    judged = iter(_judged_in_mazes(in_mazes, progress))
    return [next(judged) if isinstance(run[0], Board) else judge_output(*run) for run in runs]


def _judged_in_mazes(runs: Sequence[_Run], progress: Progress) -> list[Judgement]:
    def judge_run(run: _Run, forms: Collection[str]) -> Judgement:
        progress(0, 0)
        return judge_output(*run, forms)

    runs = _about_our_mazes(runs)
    judged = _with_known_forms(runs, judge_run)
    for rewrite in (_without_standing_lines, _without_standing_counts, _with_lengths_named):
        if (rewritten := rewrite(runs, judged)) != runs:
            runs, judged = rewritten, _with_known_forms(rewritten, judge_run)
    judged = _from_the_exit(runs, judged, judge_run) or judged
    judged = _with_lengths_as_verdicts(runs, judged)
    for places in _places_of_each_search(runs):
        if any(FROM_THE_EXIT in judged[place].conventions for place in places):
            continue
        progress(0, 0)
        named = diagnosed([(runs[place][0], judged[place]) for place in places])
        for place, each in zip(places, named, strict=True):
            judged[place] = each
    return [unless_in_doubt(run[0], each) for run, each in zip(runs, judged, strict=True)]


def _places_of_each_search(runs: Sequence[_Run]) -> list[list[int]]:
    specs = dict.fromkeys(spec for _, spec, _ in runs)
    return [[place for place, run in enumerate(runs) if run[1] == spec] for spec in specs]


def _with_text(run: _Run, text: str) -> _Run:
    board, spec, output = run
    plain = re.sub(COLOUR_CODE, "", text)
    return board, spec, replace(output, text=plain, coloured=text if output.coloured else "")


def _text_of(run: _Run) -> str:
    return run[2].coloured or run[2].text


def _without_lines(run: _Run, unwanted: Collection[str]) -> _Run:
    kept = [line for line in _text_of(run).split("\n") if line not in unwanted]
    return _with_text(run, "\n".join(kept))


def _about_our_mazes(runs: Sequence[_Run]) -> list[_Run]:
    trimmed = list(runs)
    for places in _places_of_each_search(runs):
        ended = [place for place in places if runs[place][2].stop is None]
        mazes = [runs[place][0].maze for place in ended]
        if len({maze.cells.shape for maze in mazes}) > 1:
            texts = without_its_own_maze([_text_of(runs[place]) for place in ended], mazes)
            for place, text in zip(ended, texts, strict=True):
                trimmed[place] = _with_text(runs[place], text)
    return trimmed


def _without_standing_lines(runs: Sequence[_Run], judged: list[Judgement]) -> list[_Run]:
    """The runs, less the prompts and headings that we took for the verdict of a faulty one."""
    trimmed = list(runs)
    for places in _places_of_each_search(runs):
        faulty = [place for place in places if not judged[place].is_legal]
        if faulty and len(places) > 1:
            standing = standing_lines([_text_of(runs[place]) for place in places])
            for place in faulty if standing else ():
                trimmed[place] = _without_lines(runs[place], standing)
    return trimmed


def _without_standing_counts(runs: Sequence[_Run], judged: list[Judgement]) -> list[_Run]:
    """The runs, less the lines that gave a false count and do not depend on the maze."""
    trimmed = list(runs)
    for places in _places_of_each_search(runs):
        ended = [place for place in places if judged[place].has_ended]
        miscounted = [
            place
            for place in ended
            if (fault := judged[place].fault) and fault.kind == "wrong counts"
        ]
        if not miscounted or len(ended) < 2:
            continue
        standing = standing_counts([_text_of(runs[place]) for place in ended])
        for place in miscounted:
            taken = judged[place].reading.summary.counts.items()
            misread = {line for line, counts in standing.items() if counts.items() & taken}
            trimmed[place] = _without_lines(runs[place], misread)
    return trimmed


def _with_lengths_named(runs: Sequence[_Run], judged: list[Judgement]) -> list[_Run]:
    """The runs, with a name that we know for a length that has none, or one in another language."""
    named = list(runs)
    for places in _places_of_each_search(runs):
        unread = [
            place
            for place in places
            if not judged[place].is_understood
            and judged[place].reading.summary.length is None
            and not names_several_searches(runs[place][2].text)
        ]
        if unread and search_called(runs[unread[0]][1].algorithm).is_sure_of_best:
            lengths = unnamed_lengths([(runs[at][0], judged[at].reading.lines) for at in unread])
            for place, length in zip(unread, lengths, strict=True):
                if length is not None:
                    text = f"{_text_of(runs[place])}\nPath length: {length}"
                    named[place] = _with_text(runs[place], text)
    return named


def _with_lengths_as_verdicts(runs: Sequence[_Run], judged: list[Judgement]) -> list[Judgement]:
    """A length, printed just as for the mazes that have a path, claims a path where none is."""

    def wording(run: _Run) -> tuple[frozenset[str], int | None, bool]:
        output = run[2]
        return frozenset(re.findall(r"[^\W\d]+", output.text)), output.status, bool(output.errors)

    pairs = list(zip(runs, judged, strict=True))
    with_a_path = [wording(run) for run, each in pairs if "length" in each.forms]

    def claims_a_path(run: _Run, each: Judgement) -> bool:
        board, summary = run[0], each.reading.summary
        if each.is_understood or summary.solved is not None or board.best("length") is not None:
            return False
        is_a_length = 0 < (summary.length or 0) < len(board.floor())
        is_plain = is_a_length and not _MAY_MEAN_INFINITY.fullmatch(str(summary.length))
        return is_plain and with_a_path.count(wording(run)) > 1

    fault = Fault("wrong verdict", "it gives a path's length, and this maze has no path")
    return [replace(each, fault=fault) if claims_a_path(run, each) else each for run, each in pairs]


def _with_known_forms(runs: Sequence[_Run], judge_run: _Judge) -> list[Judgement]:
    judged = [judge_run(run, ()) for run in runs]
    times = Counter(form for each in judged for form in each.forms)
    # A count of steps can equal the path's length on one maze by chance.
    forms = {form for form, count in times.items() if form != "length" or count > 1}
    solved = [run[2] for run, each in zip(runs, judged, strict=True) if each.forms]

    def with_forms(run: _Run, first: Judgement) -> Judgement:
        again = judge_run(run, forms)
        before, after = first.reading.summary, again.reading.summary
        is_silent = before.solved is None and before.length is None and after.solved is False
        if is_silent and any(_has_the_same_words(run[2], other) for other in solved):
            return first.as_unread("it shows no path, but has the same words as where it finds one")
        return again

    return [
        with_forms(run, each) if forms and not each.is_understood else each
        for run, each in zip(runs, judged, strict=True)
    ]


def _has_the_same_words(output: Output, other: Output) -> bool:
    """Words that we cannot read may claim a path. An output with no words claims nothing."""
    words, others = (words_in(f"{each.text}\n{each.errors}") for each in (output, other))
    return bool(words) and words == others


def _from_the_exit(
    runs: Sequence[_Run], judged: list[Judgement], judge_run: _Judge
) -> list[Judgement] | None:
    """The judgements with the ends swapped, if every run that has ended is then legal."""
    in_doubt = [place for place, each in enumerate(judged) if each.has_ended and not each.is_legal]
    if not in_doubt or any(len(board.maze.exits) > 1 for board, _, _ in runs):
        return None
    turned = [(_swapped(board), spec, output) for board, spec, output in runs]
    first = judge_run(turned[in_doubt[0]], ())
    if first.has_ended and first.is_understood and not first.is_legal:
        return None  # This spares most faulty programs a second judging of every run.
    swapped = _with_known_forms(turned, judge_run)
    if not all(each.is_legal or not each.has_ended for each in swapped):
        return None
    return [
        replace(new, conventions=[FROM_THE_EXIT]) if _is_mended(old, new) else old
        for old, new in zip(judged, swapped, strict=True)
    ]


def _is_mended(old: Judgement, new: Judgement) -> bool:
    """A drawn path has no direction, so swapping the ends cannot make marks into one."""
    path = new.reading.summary.path
    is_only_drawn = path is not None and path.form.startswith(DRAWN) and not new.steps
    had_a_path = old.walk is not None and old.walk.fault is None
    return new.is_legal and (had_a_path or not is_only_drawn)


@lru_cache(maxsize=32)
def _swapped(board: Board) -> Board:
    maze = board.maze
    return Board(maze.with_ends(maze.exits[0], [maze.entrance]), board.diagonals)
