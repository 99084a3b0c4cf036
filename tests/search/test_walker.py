from hypothesis import given
from hypothesis import strategies as st

from mazetrace import Walker, load_maze, solve
from mazetrace.limits import DEFAULT_DELAY_MS
from tests.support import drawn, mazes, same_steps


def test_it_backs_out_to_the_entrance_when_there_is_no_path():
    walker = Walker(drawn("S..#E"), seed=0)
    steps = [(cell, len(added)) for cell, added in walker.walk(0)]
    assert steps == [((0, 0), 1), ((0, 1), 1), ((0, 2), 0), ((0, 1), 0), ((0, 0), 0)]
    assert walker.has_failed()
    assert walker.last_path().cells() == [(0, 0)]
    assert (walker.created_count(), walker.retrieved_count()) == (3, 3)


def test_it_is_solved_at_once_on_an_exit():
    maze = drawn("S.E").with_ends(exits=[(0, 0)])
    assert Walker(maze).is_solved()
    result = solve(maze, "walker")
    assert (result.solved, len(result.trace), result.created, result.retrieved) == (True, 0, 1, 0)


def test_it_waits_after_each_step():
    waits = []
    list(Walker(drawn("S.E")).walk(30, waits.append))
    list(Walker(drawn("SE")).walk(sleep=waits.append))
    assert waits == [0.03, 0.03, DEFAULT_DELAY_MS / 1000]


def test_a_drawn_seed_repeats_the_walk_and_another_does_not():
    maze = load_maze("open-room")
    first = solve(maze, "walker")
    assert same_steps(first.trace, solve(maze, "walker", seed=first.spec.seed).trace)
    assert not same_steps(*(solve(maze, "walker", seed=seed).trace for seed in (1, 2)))


@given(mazes(), st.integers(0, 2**64 - 1))
def test_its_stack_is_the_path(maze, seed):
    result = solve(maze, "walker", seed=seed)
    assert result.created - result.retrieved == (len(result.path) if result.solved else 0)
