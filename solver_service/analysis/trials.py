"""A trial: every algorithm of an experiment on one maze."""

from typing import NamedTuple

from shared.maze import Maze
from shared.specs.experiment import Experiment, Measurement
from shared.specs.search import SearchSpec
from shared.system.progress import Progress, no_progress
from shared.trace.replay import Replay
from solver_service.analysis.families import make_maze
from solver_service.search.catalog import ALGORITHMS
from solver_service.search.solve import Result, Search


class Trial(NamedTuple):
    """Small enough to send to a worker, which makes the maze from the seed."""

    series: str
    group: str
    sample: int
    seed: int
    rows: int
    cols: int

    def maze(self) -> Maze:
        return make_maze(self.group, self.rows, self.cols, self.seed)


def measure(
    trial: Trial, maze: Maze, experiment: Experiment, progress: Progress = no_progress
) -> list[tuple[Measurement, Result]]:
    def search(name: str) -> Result:
        spec = SearchSpec(name, experiment.order, experiment.ties, trial.seed, experiment.diagonals)
        return Search(maze, spec).finish(progress)

    # The queue gives the shortest path, whether or not it is on trial.
    results = {name: search(name) for name in {*experiment.algorithms, "queue"}}
    measured = []
    for name in experiment.algorithms:
        result = results[name]
        above = result.path_length - results["queue"].path_length if result.solved else None
        counts = result.created, result.retrieved, result.path_length
        trace = result.trace
        is_simple = trace.kind != "two_ended" and ALGORITHMS[name].info.promise != "cost"
        peak = trace.peak_open(None if is_simple else Replay.of(trace).added_again)
        measured.append(
            (
                Measurement(
                    *trial, name, result.solved, *counts, above, peak, round(result.cost, 6)
                ),
                result,
            )
        )
    return measured


def run_trials(trials: list[Trial], experiment: Experiment) -> list[Measurement]:
    """What a worker runs."""
    return [row for trial in trials for row, _ in measure(trial, trial.maze(), experiment)]
