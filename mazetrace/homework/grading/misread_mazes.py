"""Withdrawing the faults of a program that may not have seen the mazes as we do."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mazetrace.homework.grading.result import Result
from mazetrace.homework.judge.findings import NOT_UNDERSTOOD, Fault
from mazetrace.homework.programs.runner import CRASHES
from mazetrace.maze.maze import Maze

_STEPS_PAST_CHANCE = 5
_TIMING = re.compile(r"\d+\.\d+(?:e-?\d+)?|\d+ ?(?:[mnµ]s|milli|micro|nano)")
_SAME_OUTPUT = (
    "it prints the same for every maze, so it may solve one of its own; "
    "if it opens a file, name that with --maze-as"
)


def with_misreading_allowed_for(results: Sequence[Result]) -> list[Result]:
    if _ignores_the_maze(results):
        return [_unread(each, _SAME_OUTPUT) for each in results]
    understood = [Maze.from_bytes(each) for each in {r.case.maze for r in results if _agrees(r)}]
    return [
        _unread(each, f"{each.fault.rule}, but {doubt}")
        if each.fault and not each.is_unjudged and (doubt := _doubt_about(each, understood))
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
        reports.add((each.case.algorithm, _TIMING.sub("", each.output.text.strip())))
    has_one_report = len(reports) == len({each.case.algorithm for each in results})
    is_judged = any(each.fault and not each.is_unjudged for each in results)
    is_credited = any(not each.fault for each in results) and any(each.fault for each in results)
    return has_one_report and (is_judged or is_credited) and len({r.case.maze for r in results}) > 1


def _agrees(result: Result) -> bool:
    """Whether the output shows, beyond chance, that the program saw this maze's walls and ends."""
    judged = result.judged
    if judged is None:
        return False
    is_solved = judged.reading.summary.solved is not False
    has_a_path = is_solved and judged.walk is not None and judged.walk.fault is None
    has_a_known_bug = judged.fault and judged.fault.likely and not judged.steps
    return bool(
        has_a_path
        or has_a_known_bug
        or judged.progress > _STEPS_PAST_CHANCE
        or (judged.forms and judged.reading.summary.counts)
        or "length" in judged.forms
    )


def _doubt_about(result: Result, understood: Sequence[Maze]) -> str:
    """`understood` are the mazes on which the program agrees with us."""
    case, maze = result.case, Maze.from_bytes(result.case.maze)
    if case.guess and not understood:
        return f"in reading the maze we {case.guess}"
    if not case.is_imitation:
        return ""
    # One of our mazes may by chance have the size or the ends that a program takes for granted.
    if len(understood) < 2:
        return "it may rely on the size or the ends of the course's own maze; try --mazes"
    is_the_largest = maze.rows > max(each.rows for each in understood) or maze.cols > max(
        each.cols for each in understood
    )
    has_crashed = result.fault is not None and result.fault.kind == CRASHES
    return (
        "this maze may be larger than the course allows" if is_the_largest and has_crashed else ""
    )


def _unread(result: Result, reason: str) -> Result:
    judged = result.judged and result.judged.as_unread(reason)
    return replace(result, fault=Fault(NOT_UNDERSTOOD, reason), judged=judged)
