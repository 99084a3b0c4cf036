from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np
import pytest

from mazetrace import BadInput, Maze, load_maze, solve
from mazetrace.render.frame import Frame
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.iddfs import IterativeDeepening
from mazetrace.search.space import MazeSpace
from mazetrace.service.analysis import executors
from mazetrace.service.analysis.experiments import ExperimentRunner
from mazetrace.specs.experiment import Experiment
from mazetrace.system.progress import no_progress
from mazetrace.trace.kinds import replay_of
from tests.support import any_maze, any_order, drawn, fewest_moves, for_cases


@for_cases(any_maze(6), any_order)
def test_it_finds_the_fewest_moves_and_its_replay_shows_each_step(maze, order):
    result, solver = solve(maze, "iddfs", order=order), IterativeDeepening(MazeSpace(maze, order))
    assert (result.path_length if result.solved else None) == fewest_moves(maze)
    replay = replay_of(result.trace)
    for step in range(1, len(replay) + 1):
        solver.next_step()
        frame, path = Frame.at(replay, step), solver.last_path()
        assert list(map(maze.cell_at, frame.path)) == (path.cells() if path else [maze.entrance])
        assert (frame.created, frame.retrieved) == (
            solver.created_count(),
            solver.retrieved_count(),
        )
    assert (solver.is_solved(), solver.has_failed()) == (result.solved, not result.solved)


def test_each_step_is_explained():
    result = solve(drawn("S.#E"), "iddfs")
    replay, only = replay_of(result.trace), "because it was the only path waiting"
    assert [replay.explain(step, result.spec, ("newest",)) for step in (0, 1, 2, 3, 4, 8)] == [
        "The search has not begun.",
        "Pass 1 begins, with the bound 0. Added (0,0).",
        f"Retrieved (0,0) {only}, and added nothing. Its length has reached the bound, 0.",
        "Pass 2 begins, with the bound 1. Every cell is forgotten. Added (0,0).",
        f"Retrieved (0,0) {only}, and added (0,1).",
        f"Retrieved (0,1) {only}, and added nothing. "
        "This pass reached nothing that the last did not, so there is no path.",
    ]
    assert (len(replay), result.outcome.verdict) == (8, "no path")
    assert Frame.at(replay, 6).describe((0, 1)) == "(0,1): not added yet in this pass"


def test_running_out_of_steps_is_not_called_no_path(monkeypatch):
    monkeypatch.setattr(IterativeDeepening, "budget", 1_000)
    result = solve(load_maze("loops"), "iddfs")
    assert (len(result.trace), result.solved, result.outcome.verdict) == (1_000, False, "gave up")
    assert result.outcome.gave_up == "its budget of 1,000 steps ran out"


def test_a_maze_that_is_too_large_for_notes_is_refused():
    with pytest.raises(BadInput, match=r"iddfs: .* up to 1,100,000 cells"):
        solve(Maze.from_blocks(np.zeros((1100, 1001), bool), (0, 0), [(0, 1)]), "iddfs")


def test_an_analysis_never_compares_a_search_that_gave_up(monkeypatch):
    def analysed(budget):
        monkeypatch.setattr(IterativeDeepening, "budget", budget)
        experiment = Experiment(1, 3, 7, 7, algorithms=("iddfs", "queue"))
        return ExperimentRunner(None, ALGORITHMS).run_experiment(experiment, [], no_progress)

    with ThreadPoolExecutor(1) as pool:  # In this process, so that the budget holds.
        monkeypatch.setattr(
            executors, "local_processes", lambda: nullcontext(executors.Workers(pool))
        )
        sizes = [
            (row.group, row.rows) for row in analysed(2_000).measurements if row.series == "growth"
        ]
        assert {sizes.count(each) for each in sizes} == {3 * 2}
        assert ("no path", 7) in sizes
        assert ("no path", 15) not in sizes
        with pytest.raises(BadInput, match="iddfs gave up on a 7x7 maze"):
            analysed(20)
