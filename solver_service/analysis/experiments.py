"""Planning an experiment's trials, running them, and gathering the findings."""

import itertools
import threading
from collections.abc import Iterator

from msgspec.structs import astuple, replace

from shared.errors import BadInput, MazetraceError, Refused
from shared.maze import Maze
from shared.protocol.messages import Findings
from shared.specs.experiment import (
    GIVEN,
    LARGEST_SIDE,
    SMALLEST_SIDE,
    Example,
    Experiment,
    Measurement,
    PackedTrace,
)
from shared.specs.search import SearchSpec
from shared.system.progress import Progress, acquired, held_at
from solver_service.analysis.families import FAMILIES
from solver_service.analysis.trials import Trial, measure, run_trials
from solver_service.search.catalog import ALGORITHMS, Catalog, settle
from solver_service.search.solve import Result
from solver_service.splitmix import draw_below, fresh_seed, seeded

_GROWTH_FACTORS = (0.35, 0.6, 1, 1.5, 2)
_GROWTH_SAMPLES = 20
_CELLS_A_TASK = 15_000
_LARGEST_EXAMPLE_SIDE = 39
# Given mazes are illustrated while they fit in this many cells, which bounds the reply.
_CELLS_ILLUSTRATED = 1_500_000


def settle_experiment(experiment: Experiment, catalog: Catalog) -> Experiment:
    """Check an experiment, and give it a seed if it has none."""
    if not all(
        SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (experiment.rows, experiment.cols)
    ):
        raise BadInput(f"an analysis needs mazes of {SMALLEST_SIDE} to {LARGEST_SIDE} cells a side")
    specs = [
        settle(SearchSpec(name, experiment.order), catalog)[1] for name in experiment.algorithms
    ]
    names = tuple(dict.fromkeys(spec.algorithm for spec in specs))
    if len(names) < 2:
        raise BadInput("an analysis compares two or more algorithms")
    seed = fresh_seed() if experiment.seed is None else experiment.seed
    return replace(experiment, seed=seed, algorithms=names, order=specs[0].order)


class ExperimentRunner:
    """Experiments take turns, since one is enough to keep every worker busy."""

    def __init__(self, scheduler: str | None, catalog: Catalog) -> None:
        self._catalog = catalog
        self._scheduler = scheduler
        self._turn = threading.Semaphore()

    def run_experiment(
        self, experiment: Experiment, given: list[Maze], progress: Progress
    ) -> Findings:
        with acquired(self._turn, progress):
            if given:
                return _study_given(experiment, given, self._catalog, progress)
            return self._study_random(experiment, progress)

    def _study_random(self, experiment: Experiment, progress: Progress) -> Findings:
        trials = list(_plan(experiment))
        shown = [trial for trial in trials if trial.series == "example"]
        sent = [trial for trial in trials if trial.series != "example"]
        rows = _whole_sizes_only(self._run_on_workers(sent, experiment, progress), sent)
        with_mazes = [(trial, trial.maze()) for trial in shown]
        examples = list(map(_example, measure(with_mazes, experiment, self._catalog)))
        rows += [row for example in examples for row in example.measurements]
        families = tuple(family for family, _ in FAMILIES.values())
        return Findings(experiment, families, tuple(rows), tuple(examples))

    def _run_on_workers(
        self, trials: list[Trial], experiment: Experiment, progress: Progress
    ) -> list[Measurement]:
        # Imported here, so that a private service that only solves a maze starts sooner.
        from concurrent.futures import FIRST_EXCEPTION, wait

        from solver_service.analysis.executors import dask_cluster, local_processes

        added = {name: self._catalog[name] for name in set(experiment.algorithms) - set(ALGORITHMS)}
        # A student's file is on this machine alone, and code is never sent.
        scheduler = None if added else self._scheduler
        with dask_cluster(scheduler) if scheduler else local_processes() as workers:
            try:
                tasks = _tasks(trials)
                futures = [
                    workers.executor.submit(run_trials, task, experiment, added) for task in tasks
                ]
                pending = set(futures)
                while pending:
                    progress(len(futures) - len(pending), len(futures))
                    workers.check_alive()
                    done, pending = wait(pending, 0.1, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
            except MazetraceError:
                raise
            except Exception as error:
                raise Refused("failed", f"the analysis lost its workers: {error!r}") from None
        # In the order of the plan, however the workers happened to finish.
        return [row for future in futures for row in future.result()]


def _plan(experiment: Experiment) -> Iterator[Trial]:
    assert experiment.seed is not None
    source = seeded(experiment.seed)
    size = experiment.rows, experiment.cols

    def series(name: str, group: str, count: int, rows: int, cols: int) -> Iterator[Trial]:
        # Each series has its own stream, so more samples add mazes and change none.
        stream = seeded(draw_below(source, 2**32))
        for sample in range(1, count + 1):
            yield Trial(name, group, sample, draw_below(stream, 2**32), rows, cols)

    for family in FAMILIES:
        yield from series("example", family, 1, *(min(n, _LARGEST_EXAMPLE_SIDE) for n in size))
        yield from series("main", family, experiment.samples, *size)
        scaled = [
            [max(SMALLEST_SIDE, int(n * factor) | 1) for n in size] for factor in _GROWTH_FACTORS
        ]
        for (rows, cols), _ in itertools.groupby(scaled):
            yield from series(
                "growth", family, min(_GROWTH_SAMPLES, experiment.samples), rows, cols
            )


def _whole_sizes_only(rows: list[Measurement], trials: list[Trial]) -> list[Measurement]:
    """Leave out each size at which a search gave up: the mazes that remain are the easy ones."""
    measured = {Trial(*astuple(row)[: len(Trial._fields)]) for row in rows}
    partial = {(t.series, t.group, t.rows, t.cols) for t in trials if t not in measured}
    return [row for row in rows if (row.series, row.group, row.rows, row.cols) not in partial]


def _tasks(trials: list[Trial]) -> Iterator[list[Trial]]:
    """Batches of about equal work: large enough to be worth sending, small enough to cancel."""
    task: list[Trial] = []
    for trial in trials:
        task.append(trial)
        if sum(each.rows * each.cols for each in task) >= _CELLS_A_TASK:
            yield task
            task = []
    if task:
        yield task


def _study_given(
    experiment: Experiment, mazes: list[Maze], catalog: Catalog, progress: Progress
) -> Findings:
    """These run here: workers are sent seeds, never mazes."""
    assert experiment.seed is not None
    rows: list[Measurement] = []
    examples, room = [], _CELLS_ILLUSTRATED
    for sample, maze in enumerate(mazes, 1):
        trial = Trial("main", GIVEN, sample, experiment.seed, maze.rows, maze.cols)
        [measured] = measure(
            [(trial, maze)], experiment, catalog, held_at(progress, sample - 1, len(mazes))
        )
        rows += [row for row, _ in measured]
        # A search that goes over the same cells again counts as a maze with a cell for each note.
        size = max(maze.size, *(len(result.trace.notes) for _, result in measured))
        if size <= room:
            room -= size
            examples.append(_example(measured))
    return Findings(experiment, (), tuple(rows), tuple(examples))


def _example(measured: list[tuple[Measurement, Result]]) -> Example:
    traces = [result.trace for _, result in measured]
    return Example(
        traces[0].maze.to_bytes(),
        tuple(row for row, _ in measured),
        tuple(PackedTrace(trace.kind, *trace.batch(0, len(trace)).packed()) for trace in traces),
    )
