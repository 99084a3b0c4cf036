import pytest

from mazetrace.errors import BadInput
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.specs.recipe import Recipe
from tests.formats.helpers import read

MAZE = generate(Recipe(5, 4, style="walls", seed=1))
LINES = write_maze(MAZE, "num").data.decode().splitlines()


@pytest.mark.parametrize(
    "lines",
    [
        ["5 x 4 practice maze", *LINES, "", "The end"],
        [f"{line}\n" for line in LINES],
        ["," + line.replace(" ", ",") + ",," for line in LINES] + [",,,,,,,,"] * 500,
    ],
)
def test_what_surrounds_the_records_is_no_obstacle(lines):
    assert read("\n".join(lines)).maze.cells.tolist() == MAZE.cells.tolist()


@pytest.mark.parametrize("place", [0, 7, 19])
def test_a_damaged_record_is_named_wherever_it_stands(place):
    lines = LINES.copy()
    lines[place] = lines[place][:-1] + "NaN"
    with pytest.raises(BadInput, match=rf"line {place + 2}, .*NaN' does not describe a cell"):
        read("\n".join(["A title", *lines]))


def test_a_cell_given_twice_or_not_at_all_is_an_error():
    with pytest.raises(BadInput, match=r"line 22, .* given before"):
        read("\n".join([*LINES, "", LINES[3]]))
    with pytest.raises(BadInput, match=r"line 18, .* after 18 of the 20 cells"):
        read("\n".join(LINES[:-2]))
