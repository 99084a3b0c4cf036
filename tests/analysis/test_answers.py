import pytest

from shared.report.answers import algorithm_section, unseparated_section, verdict
from shared.report.markdown import to_markdown
from shared.report.statistics import EFFORT, Study, median_interval, wilson_interval
from shared.specs.experiment import Experiment, Measurement
from solver_service import solve
from solver_service.analysis.families import FAMILIES, make_maze
from solver_service.analysis.trials import Trial, run_trials
from tests.support import drawn, fewest_moves


def study(mazes=30, **counts):
    """Made-up data: for each algorithm, (retrieved, moves above the shortest, peak)."""
    return Study(
        [
            Measurement(
                "main", "made up", n, 0, 9, 9, name, True, 99, effort + n, 9, above, peak, 9
            )
            for n in range(mazes)
            for name, (effort, above, peak) in counts.items()
        ]
    )


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (study(stack=(5, 0, 3), queue=(9, 0, 3), heap=(7, 0, 3)), "The stack is clearly superior"),
        (study(stack=(9, 2, 3), queue=(9, 0, 3), heap=(7, 0, 3)), "The heap is clearly superior"),
        (study(stack=(5, 2, 3), queue=(9, 0, 3), heap=(7, 0, 3)), "No algorithm is clearly"),
        (study(stack=(9, 0, 3), queue=(5, 0, 3), heap=(5, 0, 3)), "No algorithm is clearly"),
        (study(stack=(5, 0, 3), queue=(5, 0, 3), heap=(5, 0, 3)), "These mazes do not separate"),
        (study(5, stack=(5, 0, 3), queue=(9, 0, 3), heap=(7, 0, 3)), "These mazes do not separate"),
    ],
)
def test_other_data_gives_another_verdict(data, expected):
    assert verdict(data).startswith(expected)


def test_claims_follow_the_data_and_cite_it():
    data = study(stack=(5, 0, 3), queue=(9, 4, 3))
    good, bad = to_markdown(list(algorithm_section(data, "queue"))).split("**Disadvantages.**")
    assert "This data shows none" in good
    assert "shortest path in 0 of 30" in bad
    assert "more nodes than the stack: made up (in 30 of 30 mazes, median 23.5 against 19.5)" in bad
    level = to_markdown(list(unseparated_section(data)))
    assert "Peak open list, the stack against the queue: made up (equal in 30 of 30)" in level
    assert data.outright_wins("made up", "stack", EFFORT) == 30


def test_intervals_match_worked_values():
    assert wilson_interval(50, 100) == pytest.approx((0.3753, 0.6247), abs=1e-4)
    # Two heads or fewer in 15 tosses, or as few tails, has chance 0.0074; three has 0.035.
    assert median_interval(range(1, 16)) == (3, 13)
    assert median_interval(range(8)) == (0, 7)
    assert median_interval(range(7)) is None


@pytest.mark.parametrize("size", [(7, 7), (8, 30), (21, 21)])
def test_each_family_is_what_it_says(size):
    for family in FAMILIES:
        for seed in range(15):
            maze = make_maze(family, *size, seed)
            assert maze.cells.shape == size
            assert (fewest_moves(maze) is None) == (family == "no path")


def test_a_trial_measures_against_the_true_shortest():
    trial = Trial("main", "with loops", 1, 5, 21, 21)
    stack, walker = run_trials([trial], Experiment(algorithms=("stack", "walker")))
    assert stack.above_shortest == stack.path_length - fewest_moves(trial.maze()) > 0
    assert walker.retrieved == solve(trial.maze(), "walker", seed=5).retrieved


def test_the_peak_of_the_open_list():
    cross = drawn("#.#", ".S.", "#E#")
    assert solve(cross, "queue").trace.peak_open() == 4
    assert solve(drawn("S..#E"), "walker").trace.peak_open() == 3
