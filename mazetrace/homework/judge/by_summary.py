"""Judging a program by its summary alone."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from mazetrace.errors import BadInput
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.bounds import may_have_visited
from mazetrace.homework.judge.claims import fault_without_steps
from mazetrace.homework.judge.findings import NOT_UNDERSTOOD, Fault
from mazetrace.homework.judge.judgement import Judgement, conventions_of_summary
from mazetrace.homework.judge.output.drawn_paths import marked_regions
from mazetrace.homework.judge.output.readings import Reading
from mazetrace.homework.judge.paths import walk_of
from mazetrace.homework.judge.rules import SEARCHES, Rules, markings_for
from mazetrace.maze.direction import Cell
from mazetrace.specs.best_path import costs_matter
from mazetrace.specs.search import SearchSpec
from mazetrace.wording import named

MAX_CELLS = 1_100_000

NO_PATH_SHOWN = Fault(NOT_UNDERSTOOD, "found neither the path nor its length")
NOTHING_SHOWN = Fault(NOT_UNDERSTOOD, "found no path, no length and no verdict")


def judge_summary(
    board: Board, spec: SearchSpec, reading: Reading, stop: Fault | None
) -> Judgement:
    summary, algorithm = reading.summary, spec.algorithm
    judged = Judgement(spec, reading, Rules(algorithm, markings_for(algorithm)[0]))
    if stop is not None:
        return replace(judged, fault=stop, has_ended=False)
    if summary.is_empty:
        rule = NOTHING_SHOWN.rule if reading.lines else "it printed nothing"
        return replace(judged, fault=Fault(NOT_UNDERSTOOD, rule))
    if board.maze.size > MAX_CELLS:
        raise BadInput(f"a summary alone is judged on mazes of up to {MAX_CELLS:,} cells")

    has_way_out = board.best("length") is not None
    is_solved = has_way_out and summary.solved is not False
    walk = summary.path and walk_of(board, judged.rules.search, summary.path, solved=is_solved)
    fault = fault_without_steps(board, algorithm, summary, walk)
    # A cost shows nothing of a search that does not look at costs.
    is_by_cost = judged.rules.search.measure == "cost" or not costs_matter(
        board.maze, board.diagonals
    )
    has_path = (
        walk is not None or summary.length is not None or (is_by_cost and summary.cost is not None)
    )
    if fault is None and has_way_out and not has_path:
        fault = NO_PATH_SHOWN
    elif fault is None and summary.is_retried and not (walk or judged.rules.search.is_sure_of_best):
        # Nearly any number is the length of some path, and this one may be the limit of a try.
        fault = Fault(NOT_UNDERSTOOD, "it says both that it found a path and that it did not")
    elif fault is None and not has_way_out and summary.solved is None:
        fault = Fault(NOT_UNDERSTOOD, "found no verdict, and this maze has no path")
    elif fault is not None and summary.solved is False and _may_give_up(board, algorithm):
        fault = None
    if fault and walk and summary.path and fault.kind != "wrong verdict":
        fault = _with_undrawn_ends_named(fault, summary.path.undrawn_ends)
    conventions = conventions_of_summary(reading, walk, None)
    return replace(judged, fault=fault, walk=walk, conventions=conventions)


def _with_undrawn_ends_named(fault: Fault, ends: Sequence[Cell]) -> Fault:
    """The student could not find a fault's figures in a drawing that lacks cells which we added."""
    if not ends:
        return fault
    added = " and ".join(map(named, ends))
    return fault._replace(rule=f"with {added} added to the cells that it draws, {fault.rule}")


def with_visited_cells_read(
    board: Board, judged: Judgement, known_forms: Collection[str]
) -> Judgement:
    """An output needs no path, if it draws the cells that a legal search visits up to an exit."""
    reading, algorithm = judged.reading, judged.spec.algorithm
    if judged.fault not in (NO_PATH_SHOWN, NOTHING_SHOWN) or algorithm not in SEARCHES:
        return judged
    for region in marked_regions(reading.lines, board, with_dots=True):
        if region.other_symbols > 1:
            break  # A third symbol may draw a path that we could not follow.
        # One symbol on all the floor may be the maze as it was given.
        is_marked = region.other_symbols or region.form in known_forms
        if is_marked and may_have_visited(board, algorithm, region.cells):
            convention = "it draws only the cells that it visited, so its path was not checked"
            return replace(judged, fault=None, conventions=[convention], visited_form=region.form)
    return judged


def _may_give_up(board: Board, algorithm: str) -> bool:
    """Whether our own search of this kind gives up here, as a wall follower does on an island."""
    if algorithm in SEARCHES:
        return False
    from mazetrace.search.catalog import ALGORITHMS
    from mazetrace.search.solve import solve

    return ALGORITHMS[algorithm].may_give_up and not solve(board.maze, algorithm)
