import pytest

from tests.processes import mazetrace


@pytest.mark.usefixtures("any_service")
@pytest.mark.parametrize(
    ("words", "maze", "above"),
    [
        (["swamp", "stack", "heap"], "", ["144", "46"]),  # Neither finds the cheapest.
        (["-", "stack", "astar", "--diagonals"], "S..\n...\n..E\n", ["0", "0"]),
        (["-", "queue", "astar", "--diagonals"], "S9.\n.9.\n..E\n", ["10.73", "0"]),
    ],
)
def test_compare_judges_by_cost_where_it_differs_from_moves(words, maze, above):
    header, *rows = mazetrace("compare", *words, stdin=maze).stdout.splitlines()
    assert header.endswith("Above the cheapest")
    assert [row.split()[-1] for row in rows] == above
