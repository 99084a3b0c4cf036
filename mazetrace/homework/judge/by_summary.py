"""Judging a program by its summary alone."""

from dataclasses import replace

from mazetrace.errors import BadInput
from mazetrace.homework.judge.claims import fault_without_steps
from mazetrace.homework.judge.coordinates import Coordinates
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judgement import NOT_UNDERSTOOD, Judgement, conventions_of_summary
from mazetrace.homework.judge.output.readings import Reading
from mazetrace.homework.judge.paths import walk_of
from mazetrace.homework.judge.rules import Rules, markings_for
from mazetrace.specs.search import SearchSpec
from mazetrace.wording import listed

MAX_CELLS = 1_100_000


def judge_summary(
    graph: Graph, spec: SearchSpec, reading: Reading, stop: Fault | None
) -> Judgement:
    summary, algorithm = reading.summary, spec.algorithm
    judged = Judgement(spec, reading, Rules(algorithm, markings_for(algorithm)[0]))
    if stop is not None:
        return replace(judged, fault=stop)
    if summary.is_empty:
        rule = "found neither steps nor a summary" if reading.lines else "it printed nothing"
        return replace(judged, fault=Fault(NOT_UNDERSTOOD, rule))
    if graph.maze.size > MAX_CELLS:
        raise BadInput(f"a summary alone is judged on mazes of up to {MAX_CELLS:,} cells")

    has_way_out = graph.best("length") is not None
    walk = walk_of(graph, summary, has_way_out, Coordinates())
    fault = fault_without_steps(graph, algorithm, summary, walk)
    has_path = walk is not None or summary.length is not None or summary.cost is not None
    lacking = {
        "the verdict": summary.solved is None and not (walk and has_way_out),
        "the path or its length": has_way_out and not has_path,
        "a count of nodes": not summary.counts,
    }
    if fault is None and (missing := [part for part, lacks in lacking.items() if lacks]):
        fault = Fault(NOT_UNDERSTOOD, f"found no steps, and a summary without {listed(missing)}")
    conventions = conventions_of_summary(reading, walk, None)
    return replace(judged, fault=fault, walk=walk, conventions=conventions)
