"""The judge: from what a program printed to whether it is a legal search, and if not, why not."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from itertools import groupby

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.bugs import likely_bug
from mazetrace.homework.judge.by_steps import StepJudge
from mazetrace.homework.judge.by_summary import judge_summary, with_visited_cells_read
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.output.drawings import drawings_in
from mazetrace.homework.judge.output.drawn_paths import DRAWN
from mazetrace.homework.judge.output.lines import Line, lines_of
from mazetrace.homework.judge.output.printed_path import PrintedPath, is_a_chain
from mazetrace.homework.judge.output.readings import Reading, readings_of
from mazetrace.homework.judge.output.sections import (
    ends_in_a_colon,
    figures_under_the_name,
    sections_about,
)
from mazetrace.homework.judge.output.summary import PATH_WORDS, Summary, read_summary
from mazetrace.homework.judge.paths import believed_paths
from mazetrace.homework.judge.rules import search_called
from mazetrace.homework.judge.steps import STOPS_EARLY
from mazetrace.specs.search import SearchSpec

_OF_A_SIDE = re.compile(r"\b(?:length|len|depth)\b")
_OF_A_SEARCH = re.compile(rf"{PATH_WORDS}|short|solv|found|succe|moves|steps|nodes")


def judge(
    board: Board,
    spec: SearchSpec,
    text: str,
    stop: Fault | None = None,
    *,
    known_forms: Collection[str] = (),
    is_in_maze_solver: bool = False,
    is_of_a_function: bool = False,
) -> Judgement:
    """Judge a program's output as right, wrong or not understood.

    `stop` says why the program ended abnormally, if it did. `known_forms` are the forms in which
    it printed a right answer on other mazes.
    """
    step_judge = StepJudge(board, spec, stop, is_in_maze_solver, is_of_a_function)
    whole = _judge_text(text, step_judge, known_forms)
    if whole.is_legal and whole.steps:
        return whole
    if whole.is_legal and whole.walk:
        return _by_its_own_part(whole, text, step_judge, known_forms)
    if stop is not None:
        # A search that was done before another one crashed or hung keeps its answer.
        unstopped = StepJudge(board, spec, None, is_in_maze_solver)
        ended = sections_about(spec.algorithm, text, must_be_ended=True)
        done = (_judge_text(each, unstopped, known_forms) for each in ended)
        return next((each for each in done if each.is_legal and not each.steps), whole)
    parts = [
        _judge_text(each, step_judge, known_forms) for each in sections_about(spec.algorithm, text)
    ]
    # Where this search has figures of its own, those of another do not speak for it.
    has_own_figures = any(not each.reading.summary.is_empty for each in parts)
    judged = parts if has_own_figures and not (whole.steps or whole.walk) else [*parts, whole]
    best = max(judged, key=lambda each: (each.is_legal, each.is_understood))
    if not parts or best.is_legal or not best.is_understood or best.steps:
        return best
    figures = figures_under_the_name(spec.algorithm, text)
    if best is whole or (figures and _judge_text(figures, step_judge, known_forms).is_legal):
        return best.doubted("it runs several searches, and that may be the answer of another")
    return best


def _by_its_own_part(
    whole: Judgement, text: str, step_judge: StepJudge, known_forms: Collection[str]
) -> Judgement:
    """Another search's answer may be legal for this one too, and must not speak for it."""
    sections = sections_about(step_judge.spec.algorithm, text)
    own = [_judge_text(each, step_judge, known_forms) for each in sections]
    if other := next((each for each in own if _is_another_answer(each, whole)), None):
        return other
    has_an_answer = any(
        ends_in_a_colon(section.partition("\n")[0])
        and (each.walk or any(drawings_in(each.reading.lines, step_judge.board.maze)))
        for section, each in zip(sections, own, strict=True)
    )
    if has_an_answer and not any(each.is_legal for each in own):
        return whole.as_unread("it shows a right path, but not under the name of this search")
    return whole


def _is_another_answer(part: Judgement, whole: Judgement) -> bool:
    if not (part.is_legal and part.walk and whole.walk):
        return False
    counts_agree = part.reading.summary.counts.items() <= whole.reading.summary.counts.items()
    return part.walk.cells != whole.walk.cells or not counts_agree


def _judge_text(text: str, step_judge: StepJudge, known_forms: Collection[str]) -> Judgement:
    board, algorithm = step_judge.board, step_judge.spec.algorithm
    search = search_called(algorithm)
    # No legal search has a tenth as many steps, and no cell has more than eight neighbours.
    lines = lines_of(text, most_of_a_form=40 * board.maze.size + 100)

    def best_with(summary: Summary) -> Judgement:
        judged = []
        for path in paths:
            readings = readings_of(lines, summary, path, board.maze, is_walk=algorithm == "walker")
            each = _best_of(readings if search.has_rules else readings[-1:], step_judge)
            # A drawing that may only show the cells visited cannot make work wrong.
            if each.is_legal or not path or path.is_declared or not path.form.startswith(DRAWN):
                judged.append(each)
            if each.is_legal:
                break
        likeliest = max(
            judged,
            key=lambda each: (
                each.is_legal,
                bool(each.ending),
                _has_a_path(each),
                each.is_understood,
            ),
        )
        if may_give_a_length:
            return likeliest
        return with_visited_cells_read(board, likeliest, known_forms)

    paths = believed_paths(lines, board, search, known_forms)
    summary = read_summary(lines)
    if _fits_only_a_side(summary.length, board):
        summary = read_summary([line for line in lines if not _may_give_the_size(line, board)])
    may_give_a_length = summary.length is not None
    denies_a_path = summary.solved is False and "solved" not in summary.vague
    if denies_a_path and not any(path is None or path.form.startswith(DRAWN) for path in paths):
        paths.append(None)  # What we take for a path never outweighs a plain verdict.
    best = best_with(summary)
    if known_forms and board.best("length") is None and _claims_no_path(summary, paths, board):
        # A program that shows a path on other mazes may show that there is none by silence.
        summary = replace(summary, solved=False, length=None)
        best = best if best.is_understood and best.steps else best_with(summary)
    if best.fault and best.fault.kind == "wrong verdict" and "solved" in summary.vague:
        # A path outweighs a loose word such as "stuck", but a loose "solved" is never ignored.
        other = best if summary.solved else best_with(replace(summary, solved=None))
        is_outweighed = other.is_legal and (other.walk or other.steps)
        best = other if is_outweighed else best.doubted("those words may mean something else")
    if _has_a_false_figure(best) and summary.vague & summary.counts.keys():
        # A vague count may bear a reading out, and is never held against a program.
        counts = {name: n for name, n in summary.counts.items() if name not in summary.vague}
        best = best_with(summary := replace(summary, counts=counts))
    sure = _sure_of_length(summary, board, known_forms)
    if _has_a_false_figure(best) and sure != summary:
        other = best_with(sure)
        # A course may have costs of its own, but a path's cost is too plain to pass over.
        hides_a_cost = sure.cost != summary.cost and "cost" not in summary.vague
        if other.is_legal and not hides_a_cost:
            best = other
        elif other.is_legal or not other.is_understood:
            best = best.doubted("that number may mean something else")
    return step_judge.explained(best) if best.steps else best


def _fits_only_a_side(length: int | None, board: Board) -> bool:
    """A path's length may count moves, cells, or the cells between the ends."""
    best = board.best("length")
    of_a_path = () if best is None else (best - 1, best, best + 1)
    return length in board.maze.cells.shape and length not in of_a_path


def _may_give_the_size(line: Line, board: Board) -> bool:
    """In "length: 10 width: 12", or in "length = 10" alone, a length may be the maze's own."""
    are_sides = line.numbers and set(line.numbers) <= {board.maze.rows, board.maze.cols}
    return bool(are_sides and _OF_A_SIDE.search(line.prose) and not _OF_A_SEARCH.search(line.prose))


def _claims_no_path(summary: Summary, paths: list[PrintedPath | None], board: Board) -> bool:
    has_a_path = any(path and board.maze.is_exit(path.cells[-1]) for path in paths)
    # No path has more cells than the maze, so such a length stands for infinity.
    has_a_length = 0 < (summary.length or 0) <= board.maze.size
    # A length of 0 says more than a heading such as "Solved with a queue".
    is_a_heading = "solved" in summary.vague and summary.length == 0 and not summary.is_retried
    return (summary.solved is None or is_a_heading) and not has_a_length and not has_a_path


def _has_a_false_figure(judged: Judgement) -> bool:
    return judged.fault is not None and judged.fault.kind in ("wrong length", "wrong counts")


def _sure_of_length(summary: Summary, board: Board, known_forms: Collection[str]) -> Summary:
    """The summary without a length or a cost that may mean something else."""
    is_vague = "length" in summary.vague and "length" not in known_forms
    return replace(
        summary,
        length=None if is_vague else summary.length,
        cost=None if board.maze.costs is None else summary.cost,
    )


def _best_of(readings: list[Reading], step_judge: StepJudge) -> Judgement:
    *with_steps, stepless = readings
    judged = []
    for reading in with_steps:
        judged.append(step_judge.judge(reading))
        if judged[-1].is_legal:
            return judged[-1]
    if step_judge.stop is not None:
        # A whole path may be an earlier search's answer, and the fault is then the stop itself.
        judged = [each for each in judged if not lists_a_path(step_judge.board, each)]
    judged.sort(key=lambda each: -each.progress)
    by_summary = cache(
        lambda: judge_summary(step_judge.board, step_judge.spec, stepless, step_judge.stop)
    )
    has_summary = bool(stepless.summary.counts) and step_judge.stop is None
    for each in judged:
        if each.ending is not None:
            return each
        # Lines that might be mere debugging count as steps only if they behave like steps.
        if has_summary and _is_debugging(each, step_judge.board, by_summary):
            continue
        if each.reading.is_plain and each.reading.says_retrieved:
            return each
        if not _are_surely_steps(each):
            continue
        if each.progress > 2 and likely_bug(step_judge.board, each) is not None:
            return each
        # Cells under other words are steps only if nothing else that was printed is right.
        is_on_the_maze = 2 * sum(map(step_judge.board.maze.contains, each.steps)) >= len(each.steps)
        is_likely = each.reading.is_plain and each.progress > 1 and is_on_the_maze
        if is_likely and not by_summary().is_legal:
            return each
    if judged and judged[0].progress > 2 and step_judge.stop is not None:
        return judged[0]
    return by_summary()


def _are_surely_steps(judged: Judgement) -> bool:
    """A list on one line may hold a path's turns, and a chain of neighbours is a path or a walk."""
    steps = [cell for cell, _ in groupby(judged.reading.steps)]
    is_counted = any(abs(n - len(steps)) <= 1 for n in judged.reading.summary.counts.values())
    is_a_walk = is_a_chain(steps) and len(steps) > 2 and not is_counted
    return len(set(judged.reading.step_lines)) > 1 and not (is_a_walk and judged.has_ended)


def lists_a_path(board: Board, judged: Judgement) -> bool:
    """Whether what we took for steps may just as well be a path from the entrance to an exit."""
    steps = judged.steps
    is_whole = len(steps) > 2 and board.maze.is_exit(steps[-1]) and is_a_chain(steps)
    return is_whole and not judged.reading.says_retrieved


def _is_debugging(judged: Judgement, board: Board, by_summary: Callable[[], Judgement]) -> bool:
    """Whether these illegal steps are only some of the search's, or are other numbers."""
    assert judged.fault is not None
    counts, steps, maze = judged.reading.summary.counts, judged.steps, board.maze
    retrieved = min(counts.values())
    # A program may count repeats that it does not list, but not so many.
    is_short = len(steps) < (retrieved - 1 if judged.fault.kind == STOPS_EARLY else retrieved / 3)
    on_floor = sum(maze.contains(cell) and not maze.is_solid(cell) for cell in steps)
    if is_short or 2 * sum(map(maze.contains, steps)) < len(steps):
        return by_summary().is_understood
    return (judged.fault.step == 1 or on_floor < 0.8 * len(steps)) and by_summary().is_legal


def _has_a_path(judged: Judgement) -> bool:
    return judged.walk is not None and judged.walk.fault is None
