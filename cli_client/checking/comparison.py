"""How a student's search compares with ours, step for step. A legal one may well differ."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shared.client.client import Client
from shared.direction import Cell
from shared.judge.exactness import first_difference
from shared.judge.graph import Graph
from shared.judge.judgement import Judgement
from shared.protocol import messages as m
from shared.protocol.run_mirror import RunMirror
from shared.system.progress import Progress


class Comparison(NamedTuple):
    matches: bool
    agreed: int = 0
    expected: Cell | None = None
    got: Cell | None = None
    explanations: Sequence[Sequence[str]] = ()

    @property
    def is_the_same_search(self) -> bool:
        """Whether the steps are ours, under some convention that the service knows."""
        return self.matches or any(
            not any(phrase.startswith("the search is") for phrase in phrases)
            for phrases in self.explanations
        )


def our_retrievals(ours: RunMirror) -> list[Cell]:
    return [ours.maze.cell_at(index) for index in ours.replays[0].trace.retrievals()[1]]


def compare_steps(
    client: Client, ours: RunMirror, steps: Sequence[Cell], progress: Progress
) -> Comparison:
    sent = np.array(steps[: m.MAX_CHECKED_STEPS], "<i4").tobytes()
    client.put_maze(ours.maze, progress)
    request = m.Check(ours.maze.id, ours.state.searches[0].spec, sent)
    verdict, expected = client.ask(request, m.Verdict, progress), our_retrievals(ours)
    agreed = verdict.agreed
    while agreed < min(len(steps), len(expected)) and steps[agreed] == expected[agreed]:
        agreed += 1  # Past the steps that the service takes.
    return Comparison(
        agreed == len(steps) == len(expected),
        agreed,
        expected[agreed] if agreed < len(expected) else None,
        steps[agreed] if agreed < len(steps) else None,
        verdict.explanations,
    )


def compare_judged(
    client: Client, ours: RunMirror, judged: Judgement, progress: Progress
) -> Comparison:
    if judged.spec.algorithm == "walker":  # It is random, so any legal walk is as good as ours.
        return Comparison(judged.is_legal, max(0, int(judged.progress) - 1))
    if judged.steps:
        return compare_steps(client, ours, judged.reading.steps, progress)
    return Comparison(judged.is_legal and not difference_from(ours, judged))


def difference_from(ours: RunMirror, judged: Judgement) -> str:
    outcome = ours.state.searches[0].outcome
    assert outcome is not None
    graph = Graph(ours.maze, judged.spec.diagonals)
    return first_difference(graph, judged, our_retrievals(ours), outcome)
