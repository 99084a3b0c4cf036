import numpy as np
import pytest

from mazetrace import BadInput, Maze, solve
from mazetrace.render.frame import Frame
from mazetrace.search.catalog import ALGORITHMS, settle
from mazetrace.specs.search import SearchSpec
from mazetrace.trace.batch import Batch
from mazetrace.trace.kinds import new_replay
from mazetrace.trace.trace import path_cost
from tests.support import any_maze, any_number, any_of, any_order, drawn, for_cases

PLAIN = [name for name, algorithm in ALGORITHMS.items() if algorithm.kind != "noted"]


@for_cases(any_maze(8, costs=True), any_of(PLAIN), any_order, any_number(1, 9), count=400)
def test_a_replay_shows_what_the_solver_held_at_every_step(maze, name, order, piece):
    trace = solve(maze, name, order=order, seed=5).trace
    replay = new_replay(maze, trace.kind)
    for first in range(0, len(trace), piece):
        replay.extend(trace.batch(first, first + piece))

    algorithm, spec = settle(SearchSpec(name, order, seed=5))
    solver = algorithm.searcher_for(maze, spec)
    for step in range(len(trace) + 1):
        if step:
            solver.next_step()
        frame, path = Frame.at(replay, step), solver.last_path()
        assert [maze.cell_at(index) for index in frame.path] == (path.cells() if path else [])
        assert path is None or path.cost == path_cost(maze, frame.path, diagonals=False)
        assert frame.created == solver.created_count()
        assert frame.retrieved == solver.retrieved_count()
        assert np.array_equal(replay.added_at.by(step), solver.visited)
        assert replay.retrieved_at.by(step).sum() == solver.retrieved_count()
    assert solver.is_finished()


def test_counts_are_exact_across_the_running_totals():
    maze = Maze.from_blocks(np.zeros((200, 200), bool), (0, 0), [(199, 199)])
    trace = solve(maze, "queue").trace
    for step in (16_383, 16_384, 16_385, 32_768, 40_000):
        assert trace.created(step) == 1 + np.unpackbits(trace.masks[:step]).sum()


@pytest.mark.parametrize(("cells", "masks"), [([9], [0]), ([0], [1]), ([0] * 4, [0] * 4)])
def test_steps_that_leave_the_maze_are_refused(cells, masks):
    with pytest.raises(BadInput, match="do not fit"):
        new_replay(drawn("S.E"), "open_list").extend(Batch(np.uint32(cells), np.uint8(masks)))
