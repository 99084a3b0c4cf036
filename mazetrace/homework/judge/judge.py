"""The judge: from what a program printed to whether it is a legal search, and if not, why not."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from mazetrace.errors import BadInput
from mazetrace.homework.judge.by_steps import StepJudge
from mazetrace.homework.judge.by_summary import judge_summary
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.output.readings import Reading, readings_of
from mazetrace.homework.judge.rules import SEARCHES
from mazetrace.homework.judge.steps import STOPS_EARLY
from mazetrace.specs.search import SearchSpec
from mazetrace.wording import listed, quoted


def check_can_be_judged(algorithm: str) -> None:
    if algorithm not in SEARCHES:
        names = listed(list(SEARCHES))
        raise BadInput(f"a program can be judged as one of {names}, not as {quoted(algorithm)}")


def judge(
    graph: Graph,
    spec: SearchSpec,
    text: str,
    stop: Fault | None = None,
    *,
    is_in_maze_solver: bool = False,
) -> Judgement:
    """Judge a program's output. `stop` says why the program ended abnormally, if it did."""
    check_can_be_judged(spec.algorithm)
    step_judge, judged = StepJudge(graph, spec, stop, is_in_maze_solver), []
    for readings in readings_of(text, graph.maze, is_walk=spec.algorithm == "walker"):
        judged.append(_best_of(readings, step_judge))
        if judged[-1].is_legal:
            break
    # A block of cells that is a whole path was meant as one, and not as steps.
    best = max(judged, key=lambda each: (each.is_legal, bool(each.ending), _has_a_path(each)))
    return step_judge.explained(best) if best.steps else best


def judge_as_likeliest(
    graph: Graph, options: SearchSpec, text: str, stop: Fault | None
) -> Judgement:
    """Judge the output as the search that it follows furthest, or in a tie as that of `options`."""
    names = sorted(SEARCHES, key=lambda name: name != options.algorithm)
    judged = [judge(graph, replace(options, algorithm=name), text, stop) for name in names]
    return max(judged, key=lambda each: (each.is_legal, each.progress))


def _best_of(readings: list[Reading], step_judge: StepJudge) -> Judgement:
    *with_steps, stepless = readings
    judged = []
    for reading in with_steps:
        judged.append(step_judge.judge(reading))
        if judged[-1].is_legal:
            return judged[-1]
    judged.sort(key=lambda each: -each.progress)
    by_summary = cache(
        lambda: judge_summary(step_judge.graph, step_judge.spec, stepless, step_judge.stop)
    )
    has_summary = bool(stepless.summary.counts) and step_judge.stop is None
    for each in judged:
        if each.ending is not None:
            return each
        # Lines that might be mere debugging count as steps only if they behave like steps.
        if has_summary and _is_debugging(each, step_judge.graph, by_summary):
            continue
        if each.reading.is_plain or step_judge.known_bug_in(each):
            return each
    is_summary_sound = by_summary().is_understood and step_judge.stop is None
    return judged[0] if judged and judged[0].progress > 2 and not is_summary_sound else by_summary()


def _is_debugging(judged: Judgement, graph: Graph, by_summary: Callable[[], Judgement]) -> bool:
    """Whether these illegal steps are only some of the search's, or are other numbers."""
    assert judged.fault is not None
    counts, steps, maze = judged.reading.summary.counts, judged.steps, graph.maze
    retrieved = min(counts.values())
    # A program may count repeats that it does not list, but not so many.
    is_short = len(steps) < (retrieved - 1 if judged.fault.kind == STOPS_EARLY else retrieved / 3)
    on_floor = sum(maze.contains(cell) and not maze.is_solid(cell) for cell in steps)
    if is_short or 2 * sum(map(maze.contains, steps)) < len(steps):
        return by_summary().is_understood
    return (judged.fault.step == 1 or on_floor < 0.8 * len(steps)) and by_summary().is_legal


def _has_a_path(judged: Judgement) -> bool:
    return judged.walk is not None and judged.walk.fault is None
