"""A trial: every algorithm of an experiment on one maze."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from mazetrace.errors import BadInput
from mazetrace.maze.maze import Maze
from mazetrace.search.catalog import ALGORITHMS, Catalog
from mazetrace.search.recorded_search import Search, finish_all
from mazetrace.service.analysis.families import CannotMake, make_maze
from mazetrace.specs.best_path import search_for_best_path
from mazetrace.specs.experiment import Experiment, Measurement
from mazetrace.system.progress import Progress, no_progress
from mazetrace.trace.result import Result


class Trial(NamedTuple):
    """A trial is small enough to send to a worker, which makes the maze from the seed."""

    series: str
    group: str
    sample: int
    seed: int
    rows: int
    cols: int

    def maze(self, progress: Progress = no_progress) -> Maze:
        return make_maze(self.group, self.rows, self.cols, self.seed, progress)


class Measured(NamedTuple):
    row: Measurement
    above_cheapest: int | float | None
    gave_up: bool = False


class Gathered(NamedTuple):
    """What came of some trials."""

    measured: list[Measured]
    unmade: dict[Trial, str]  # Why each of these has no maze.


def measure(
    trials: Sequence[tuple[Trial, Maze]],
    experiment: Experiment,
    catalog: Catalog,
    progress: Progress = no_progress,
) -> list[list[tuple[Measured, Result]]]:
    """For each trial, what each algorithm did. A growth trial is left out if a search gave up."""

    def search_all(name: str) -> list[Result]:
        spec = experiment.spec_for(name)
        searches = [Search(maze, replace(spec, seed=trial.seed), catalog) for trial, maze in trials]
        return finish_all(searches, progress)

    # The queue gives the shortest path, whether or not it is on trial.
    results = {name: search_all(name) for name in {*experiment.algorithms, "queue"}}
    measured, names = [], experiment.algorithms
    for place, (trial, maze) in enumerate(trials):
        done = {name: of_all_trials[place] for name, of_all_trials in results.items()}
        compared = [done[name] for name in names]
        if _can_be_compared(trial, compared, catalog):
            spec = search_for_best_path(maze, experiment.diagonals)
            cheapest = done.get(spec.algorithm)
            if cheapest is None or cheapest.spec.may_overestimate:
                cheapest = Search(maze, spec).finish(progress)
            best = done["queue"], cheapest
            measured.append(
                [(_measured(trial, name, done[name], *best), done[name]) for name in names]
            )
    return measured


def run_trials(
    trials: list[Trial],
    experiment: Experiment,
    added_entries: Catalog | None = None,
    progress: Progress = no_progress,
) -> Gathered:
    """Run trials on a worker, which has the usual catalog and is sent only the additions."""
    catalog = {**ALGORITHMS, **(added_entries or {})}
    made, unmade = make_mazes(trials, progress)
    measured = measure(made, experiment, catalog, progress) if made else []
    return Gathered([each for of_trial in measured for each, _ in of_trial], unmade)


def make_mazes(
    trials: Sequence[Trial], progress: Progress = no_progress
) -> tuple[list[tuple[Trial, Maze]], dict[Trial, str]]:
    """The trials with their mazes, and the reason for each whose maze could not be made."""
    made, unmade = [], {}
    for trial in trials:
        try:
            made.append((trial, trial.maze(progress)))
        except CannotMake as error:
            unmade[trial] = str(error)
    return made, unmade


def _can_be_compared(trial: Trial, results: list[Result], catalog: Catalog) -> bool:
    """The counts of a search that ran out of its budget say only when it was stopped."""
    given_up = [result for result in results if result.outcome.gave_up]
    stopped = [each for each in given_up if not catalog[each.spec.algorithm].may_give_up]
    if stopped and trial.series != "growth":
        raise BadInput(
            f"{stopped[0].spec.algorithm} gave up on a {trial.rows}x{trial.cols} maze "
            f"({stopped[0].outcome.gave_up}), so it cannot be compared on these mazes"
        )
    return not stopped


def _measured(
    trial: Trial, name: str, result: Result, shortest: Result, cheapest: Result
) -> Measured:
    outcome, is_solved = result.outcome, result.solved
    above = outcome.path_length - shortest.outcome.path_length if is_solved else None
    counts = outcome.created, outcome.retrieved, outcome.path_length
    peak, cost = result.trace.peak_open(), round(outcome.cost, 6)
    row = Measurement(*trial, name, is_solved, *counts, above, peak, cost)
    above_cheapest = round(outcome.cost - cheapest.outcome.cost, 6) if is_solved else None
    return Measured(row, above_cheapest, bool(outcome.gave_up))
