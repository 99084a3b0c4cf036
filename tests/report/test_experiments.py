import itertools

import pytest

from mazetrace import load_maze, solve
from mazetrace.errors import Cancelled
from mazetrace.report.answers import answer
from mazetrace.report.files import report_files
from mazetrace.report.merits import merits
from mazetrace.report.study import Study
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.service.analysis import executors, families
from mazetrace.service.analysis.experiments import ExperimentRunner
from mazetrace.service.analysis.families import FAMILIES, WITH_COSTS, make_maze
from mazetrace.service.analysis.trials import Trial, run_trials
from mazetrace.specs.experiment import Experiment
from mazetrace.system.progress import no_progress
from tests.processes import wait_until
from tests.report.test_answers import text
from tests.support import drawn, fewest_moves

OFFERED = [entry.info for entry in ALGORITHMS.values()]


def findings_of(experiment, *mazes):
    return ExperimentRunner(None, ALGORITHMS).run_experiment(experiment, [*mazes], no_progress)


@pytest.mark.parametrize("size", [(7, 7), (8, 30), (21, 21)])
def test_each_family_is_what_it_says(size):
    for family in FAMILIES:
        for seed in range(15):
            maze = make_maze(family, *size, seed)
            assert maze.cells.shape == size
            assert (fewest_moves(maze) is None) == (family == "no path")
            assert (maze.costs is not None) == (family == WITH_COSTS)


def test_a_trial_measures_against_the_true_shortest():
    trial = Trial("main", "with loops", 1, 5, 21, 21)
    gathered = run_trials([trial], Experiment(algorithms=("stack", "walker")))
    stack, walker = (each.row for each in gathered.measured)
    assert stack.above_shortest == stack.path_length - fewest_moves(trial.maze()) > 0
    assert walker.retrieved == solve(trial.maze(), "walker", seed=5).retrieved


def test_the_peak_of_the_open_list():
    cross = drawn("#.#", ".S.", "#E#")
    assert solve(cross, "queue").trace.peak_open() == 4
    assert solve(drawn("S..#E"), "walker").trace.peak_open() == 3


def test_on_the_swamp_astar_wins_by_cost():
    findings = findings_of(Experiment(1, algorithms=("heap", "astar")), load_maze("swamp"))
    assert findings.above_cheapest == (46, 0)
    study = Study(findings, OFFERED, ["swamp"])
    assert "astar is the one to choose" in text(answer, study)
    assert "a cheaper path than the heap, at a cost of 26 against 72" in text(answer, study)
    assert "Path dearer than the cheapest, by a cost of 46." in text(merits, study)


def test_the_cheapest_of_those_compared_is_not_taken_for_the_cheapest():
    findings = findings_of(Experiment(1, algorithms=("stack", "heap")), load_maze("swamp"))
    assert findings.above_cheapest == (144, 46)
    assert "dearer than the cheapest, by a cost of 46." in text(
        merits, Study(findings, OFFERED, ["swamp"])
    )


def test_diagonals_are_judged_by_cost():
    experiment = Experiment(1, algorithms=("queue", "greedy"), diagonals=True)
    maze = make_maze("open rooms", 21, 21, 2)
    findings = findings_of(experiment, maze)
    least = solve(maze, "dijkstra", diagonals=True).cost
    above = [row.cost - least for row in findings.measurements]
    assert findings.above_cheapest == pytest.approx(above, abs=1e-5)
    assert max(above) > 0


@pytest.mark.usefixtures("workers_here")
@pytest.mark.parametrize(("rival", "has_costs"), [("dijkstra", True), ("greedy", False)])
def test_mazes_with_costs_join_in_for_a_search_that_heeds_them(rival, has_costs):
    experiment = Experiment(1, 1, 7, 7, algorithms=("heap", rival))
    assert (WITH_COSTS in [each.name for each in findings_of(experiment).families]) == has_costs


def test_the_search_for_a_maze_ends_and_can_be_cancelled():
    def cancel_on_the_third_try(done, total):
        tries.append(done)
        if len(tries) == 3:
            raise Cancelled

    tries = []
    with pytest.raises(Cancelled):
        make_maze("scattered blocks", 7, 1001, 1, cancel_on_the_third_try)
    with pytest.raises(families.CannotMake, match="300 tries at 7x1001 gave no maze with a path"):
        make_maze("scattered blocks", 7, 1001, 1)


def work_for_ever(progress):
    for done in itertools.count():
        progress(done, 0)


def test_a_task_under_way_stops_when_the_analysis_does():
    with executors.local_processes() as workers:
        task = workers.executor.submit(work_for_ever, workers.progress)
        wait_until(task.running)
    assert isinstance(task.exception(), Cancelled)


@pytest.mark.usefixtures("workers_here")
@pytest.mark.parametrize("good_mazes", [0, 3], ids=["at once", "on a worker"])
@pytest.mark.usefixtures("blank_charts")
def test_a_family_that_cannot_be_made_is_left_out_and_named(monkeypatch, good_mazes):
    family, _ = FAMILIES["scattered blocks"]
    makers = iter([lambda *_: make_maze("perfect", 7, 7, 1)] * good_mazes)
    failing = family, lambda *args: next(makers, lambda *_: None)(*args)
    monkeypatch.setitem(FAMILIES, family.name, failing)

    findings = findings_of(Experiment(1, 3, 7, 7))
    assert family.name not in {row.group for row in findings.measurements}
    assert len(findings.families) == len(findings.examples) == 4
    report = report_files(Study(findings, OFFERED))["report.md"].decode()
    assert "The family “scattered blocks” is left out: 300 tries at 7x7 gave no maze" in report
