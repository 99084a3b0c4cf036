"""Judging a program's runs together, since each helps to read the others and to name its bug."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from mazetrace.homework.judge.diagnosis import diagnosed
from mazetrace.homework.judge.doubts import unless_in_doubt
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.programs.runner import Output
from mazetrace.homework.verdict import judge_output
from mazetrace.specs.search import SearchSpec
from mazetrace.system.progress import Progress, no_progress

FROM_THE_EXIT = "it searches from the exit to the entrance"

_Run = tuple[Graph, SearchSpec, Output]
_Judge = Callable[[_Run, Collection[str]], Judgement]


def judged_together(runs: Sequence[_Run], progress: Progress = no_progress) -> list[Judgement]:
    def judge_run(run: _Run, forms: Collection[str]) -> Judgement:
        progress(0, 0)
        return judge_output(*run, forms)

    judged = _with_known_forms(runs, judge_run)
    judged = _from_the_exit(runs, judged, judge_run) or judged
    for spec in {spec for _, spec, _ in runs}:
        places = [place for place, run in enumerate(runs) if run[1] == spec]
        if any(FROM_THE_EXIT in judged[place].conventions for place in places):
            continue
        progress(0, 0)
        named = diagnosed([(runs[place][0], judged[place]) for place in places])
        for place, each in zip(places, named, strict=True):
            judged[place] = each
    return [unless_in_doubt(run[0], each) for run, each in zip(runs, judged, strict=True)]


def _with_known_forms(runs: Sequence[_Run], judge_run: _Judge) -> list[Judgement]:
    judged = [judge_run(run, ()) for run in runs]
    times = Counter(form for each in judged for form in each.forms)
    # A count of steps can equal the path's length on one maze by chance.
    forms = {form for form, count in times.items() if form != "length" or count > 1}
    return [
        judge_run(run, forms) if forms and not each.is_understood else each
        for run, each in zip(runs, judged, strict=True)
    ]


def _from_the_exit(
    runs: Sequence[_Run], judged: list[Judgement], judge_run: _Judge
) -> list[Judgement] | None:
    """The judgements with the ends swapped, if every run that has ended is then legal."""
    in_doubt = [place for place, each in enumerate(judged) if each.has_ended and not each.is_legal]
    if not in_doubt or any(len(graph.maze.exits) > 1 for graph, _, _ in runs):
        return None
    turned = [(_swapped(graph), spec, output) for graph, spec, output in runs]
    first = judge_run(turned[in_doubt[0]], ())
    if first.has_ended and first.is_understood and not first.is_legal:
        return None  # This spares most faulty programs a second judging of every run.
    swapped = _with_known_forms(turned, judge_run)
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
