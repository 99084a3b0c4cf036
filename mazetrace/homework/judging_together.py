"""Judging a program's runs together, since each helps to read the others and to name its bug."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from mazetrace.homework.judge.diagnosis import diagnosed
from mazetrace.homework.judge.doubts import unless_in_doubt
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.programs.runner import Output
from mazetrace.homework.verdict import judge_output
from mazetrace.specs.search import SearchSpec

FROM_THE_EXIT = "it searches from the exit to the entrance"

_Run = tuple[Graph, SearchSpec, Output]


def judged_together(runs: Sequence[_Run]) -> list[Judgement]:
    judged = _with_known_forms(runs)
    judged = _from_the_exit(runs, judged) or judged
    for spec in {spec for _, spec, _ in runs}:
        places = [place for place, run in enumerate(runs) if run[1] == spec]
        if any(FROM_THE_EXIT in judged[place].conventions for place in places):
            continue
        named = diagnosed([(runs[place][0], judged[place]) for place in places])
        for place, each in zip(places, named, strict=True):
            judged[place] = each
    return [unless_in_doubt(run[0], each) for run, each in zip(runs, judged, strict=True)]


def _with_known_forms(runs: Sequence[_Run]) -> list[Judgement]:
    judged = [judge_output(*run) for run in runs]
    times = Counter(form for each in judged for form in each.forms)
    # A count of steps can equal the path's length on one maze by chance.
    forms = {form for form, count in times.items() if form != "length" or count > 1}
    return [
        judge_output(*run, forms) if forms and not each.is_understood else each
        for run, each in zip(runs, judged, strict=True)
    ]


def _from_the_exit(runs: Sequence[_Run], judged: list[Judgement]) -> list[Judgement] | None:
    """The judgements with the ends swapped, if every run that has ended is then legal."""
    is_in_doubt = any(each.has_ended and not each.is_legal for each in judged)
    if not is_in_doubt or any(len(graph.maze.exits) > 1 for graph, _, _ in runs):
        return None
    swapped = _with_known_forms([(_swapped(graph), spec, output) for graph, spec, output in runs])
    if not all(each.is_legal or not each.has_ended for each in swapped):
        return None
    return [
        replace(new, conventions=[FROM_THE_EXIT]) if new.is_legal else old
        for old, new in zip(judged, swapped, strict=True)
    ]


@lru_cache(maxsize=32)
def _swapped(graph: Graph) -> Graph:
    maze = graph.maze
    return Graph(maze.with_ends(maze.exits[0], [maze.entrance]), graph.diagonals)
