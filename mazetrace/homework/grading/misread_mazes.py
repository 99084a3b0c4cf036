"""Withdrawing the faults of a program that may not have seen the mazes as we do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from mazetrace.formats.writers import write_maze
from mazetrace.graph.graph import Graph
from mazetrace.homework.grading.result import Result
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.findings import NOT_UNDERSTOOD, Fault
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.output.listed_cells import FROM_ITS_END
from mazetrace.homework.judge.paths import is_patched
from mazetrace.homework.judging_together import FROM_THE_EXIT
from mazetrace.homework.other_runs import TIMING
from mazetrace.homework.programs.runner import CRASHES
from mazetrace.homework.verdict import judge_output
from mazetrace.maze.maze import Maze

_STEPS_PAST_CHANCE = 5
_OUR_SYMBOLS = set(b"#.SE\r\n")
_GUESSED_END = re.compile(r"the (entrance|exit) is \d")
_START_LINE = re.compile(rb"(?im)^\s*start\s*:")
_SAME_OUTPUT = (
    "it prints the same for every maze, so it may solve one of its own; "
    "if it opens a file, name that with --maze-as"
)
_NEVER_AGREES = (
    "it agrees with us on no maze, so we may have misread yours; `mazetrace info` shows our reading"
)


def with_misreading_allowed_for(results: Sequence[Result]) -> list[Result]:
    if _ignores_the_maze(results):
        return [_unread(each, _SAME_OUTPUT) for each in results]
    if any(each.judged and each.judged.is_of_a_graph for each in results):
        return _on_graphs(results)
    agreed = {each.case.maze for each in results if each.judged and _agrees(each.judged)}
    understood = [Maze.from_bytes(each) for each in agreed]
    if not understood and (advice := next(filter(None, map(_other_reading, results)), "")):
        return [_unread(each, advice) if each.judged else each for each in results]
    return [
        _unread(each, f"{each.fault.rule}, but {doubt}")
        if each.fault and not each.is_unjudged and (doubt := _doubt_about(each, understood))
        else _without_guessed_direction(each)
        for each in results
    ]


def _on_graphs(results: Sequence[Result]) -> list[Result]:
    """A program may take other ends than we do, or take the edges to run another way."""
    if any(each.judged and each.judged.is_legal for each in results):
        return list(results)

    def doubt_about(result: Result) -> str:
        if result.case.guess:
            return f"in reading the graph we {result.case.guess}"
        graph = Graph.from_bytes(result.case.maze)
        # Our own form says where the ends are, and which way each edge runs.
        is_plain = not result.case.is_paired and _START_LINE.search(result.case.file)
        has_ended = result.judged is not None and result.judged.has_ended
        return graph.worded(_NEVER_AGREES) if has_ended and not is_plain else ""

    return [
        _unread(each, f"{each.fault.rule}, but {doubt}")
        if each.fault and not each.is_unjudged and (doubt := doubt_about(each))
        else each
        for each in results
    ]


def _ignores_the_maze(results: Sequence[Result]) -> bool:
    """Whether it reports the same path on mazes that cannot all have it."""
    reports = set()
    for each in results:
        judged = each.judged
        if not (judged and each.output and judged.has_ended) or each.output.status:
            return False
        if judged.reading.summary.solved is False:
            return False
        reports.add((each.case.algorithm, TIMING.sub("", each.output.text.strip())))
    has_one_report = len(reports) == len({each.case.algorithm for each in results})
    is_judged = any(each.fault and not each.is_unjudged for each in results)
    is_credited = any(not each.fault for each in results) and any(each.fault for each in results)
    return has_one_report and (is_judged or is_credited) and len({r.case.maze for r in results}) > 1


def _other_reading(result: Result) -> str:
    """The advice to read the course's file in another way, if the output is then a right answer."""
    case, output = result.case, result.output
    if not (result.fault and result.judged and result.judged.has_ended and output):
        return ""
    for maze, how in _other_mazes(result):
        board = Board(maze, case.spec.diagonals)
        if (board.best("length") or 0) > _STEPS_PAST_CHANCE:
            judged = judge_output(board, case.spec, output)
            if judged.is_legal and (judged.walk or "length" in judged.forms):
                return f"its answer for {case.file_name} is right with {how}"
    return ""


def _other_mazes(result: Result) -> Iterator[tuple[Maze, str]]:
    maze = Maze.from_bytes(result.case.maze)
    if maze.style == "blocks" and maze.costs is None:
        solid = ~maze.solid
        for end in (maze.entrance, *maze.exits):
            solid[end] = False
        how = "wall and floor swapped; if your course has them so, give --invert, or leave it out"
        yield Maze.from_blocks(solid, maze.entrance, maze.exits), how
    # The options name cells of the course's own file, which an imitation does not share.
    entrance, goal = ends = [(col, row) for row, col in (maze.entrance, maze.exits[0])]
    are_floor = all(maze.contains(end) and not maze.is_solid(end) for end in ends)
    if are_floor and not result.case.is_imitation:
        options = "--entrance {},{} --exit {},{}".format(*entrance, *goal)
        how = f"the ends' rows and columns swapped; if your course has them so, give {options}"
        yield maze.with_ends(entrance, [goal]), how


def _without_guessed_direction(result: Result) -> Result:
    """Where we guessed which end is the entrance, it may be we who have the path backwards."""
    if not result.judged or "entrance" not in result.case.guess:
        return result
    kept = [each for each in result.judged.conventions if each not in (FROM_ITS_END, FROM_THE_EXIT)]
    return replace(result, judged=replace(result.judged, conventions=kept))


def _agrees(judged: Judgement) -> bool:
    """Whether the output shows, beyond chance, that the program saw this maze's walls and ends."""
    is_solved = judged.reading.summary.solved is not False
    has_a_path = is_solved and judged.walk is not None and judged.walk.fault is None
    has_a_known_bug = judged.fault and judged.fault.likely and not judged.steps
    return bool(
        has_a_path
        or judged.visited_form
        or has_a_known_bug
        or judged.progress > _STEPS_PAST_CHANCE
        or (judged.forms and judged.reading.summary.counts)
        or "length" in judged.forms
    )


def _doubt_about(result: Result, understood: Sequence[Maze]) -> str:
    """`understood` are the mazes on which the program agrees with us."""
    case, maze = result.case, Maze.from_bytes(result.case.maze)
    if case.guess and (not understood or _may_have_other_ends(result, maze)):
        return f"in reading the maze we {case.guess}"
    output = result.output
    if (
        not understood
        and output
        and output.status
        and not (output.stop or output.text or output.errors)
    ):
        return "it may only refuse the command or the file that it was given"
    if not case.is_imitation:
        # A crash or a hang on the course's own file does not depend on how we read that.
        if understood or not (result.judged and result.judged.has_ended):
            return ""
        is_ours = set(case.file) <= _OUR_SYMBOLS or case.file == write_maze(maze).data
        # A pair may have its rows and columns swapped, which does not change whether it has a path.
        denies_a_path = case.is_paired and result.judged.reading.summary.solved is False
        return "" if is_ours or denies_a_path else _NEVER_AGREES
    # One of our mazes may by chance have the size or the ends that a program takes for granted.
    if len(understood) < 2:
        return "it may rely on the size or the ends of the course's own maze; try --mazes"
    is_the_largest = maze.rows > max(each.rows for each in understood) or maze.cols > max(
        each.cols for each in understood
    )
    has_crashed = result.fault is not None and result.fault.kind == CRASHES
    doubt = "it solves only smaller mazes of ours, so it may have a limit of size; try --mazes"
    return doubt if is_the_largest and has_crashed else ""


def _may_have_other_ends(result: Result, maze: Maze) -> bool:
    """Whether ends other than those we guessed would explain the fault.

    Agreement on other mazes does not rule that out, since a path to a nearby end may pass ours.
    """
    judged, guessed = result.judged, _GUESSED_END.findall(result.case.guess)
    if not (guessed and judged and judged.fault and judged.has_ended):
        return False
    path = judged.reading.summary.path
    if path is None or judged.reading.summary.solved is False:
        ends = {"entrance": maze.entrance, "exit": maze.exits[0]}
        corners = {"entrance": (0, 0), "exit": (maze.rows - 1, maze.cols - 1)}
        return any(ends[name] != corners[name] for name in guessed)
    has_added_ends = bool(path.undrawn_ends) or is_patched(path)
    if not has_added_ends and path.cells[0] == maze.entrance and maze.is_exit(path.cells[-1]):
        return False
    cells, board = path.cells[1:-1], Board(maze, result.case.spec.diagonals)
    are_floor = all(maze.contains(cell) and not maze.is_solid(cell) for cell in cells)
    return are_floor and all(board.move_between(*pair) is not None for pair in pairwise(cells))


def _unread(result: Result, reason: str) -> Result:
    judged = result.judged and result.judged.as_unread(reason)
    return replace(result, fault=Fault(NOT_UNDERSTOOD, reason), judged=judged)
