"""`mazetrace info`, and what is said when a guess may have hidden the path."""

import networkx as nx
import pytest
from hypothesis import given

from mazetrace.maze.measures import measure
from tests.processes import mazetrace, mazetrace_json
from tests.support import fewest_moves, graph_of, mazes

UNMARKED = "#####\n#.#.#\n#.#.#\n#####\n"
MARKED = "#####\n#S#.#\n#.#E#\n#####\n"


@given(mazes(costs=True))
def test_the_measures_are_those_of_the_mazes_graph(maze):
    graph = graph_of(maze)
    degrees = [degree for _, degree in graph.degree]
    assert measure(maze)._asdict() == {
        "floor": len(graph),
        "dead_ends": degrees.count(1),
        "junctions": sum(degree > 2 for degree in degrees),
        "loops": len(nx.cycle_basis(graph)),
        "shortest": fewest_moves(maze),
    }


def test_info_as_json():
    facts = mazetrace_json("info", "-", stdin="S..\n.#.\n...\n#E#\n")
    assert facts == {
        **{"rows": 4, "cols": 3, "style": "blocks", "entrance": [0, 0], "exits": [[3, 1]]},
        **{"format": "blocks", "notes": [], "floor": 9, "dead_ends": 1, "junctions": 1},
        **{"loops": 1, "shortest": 4},
    }


def test_info_shows_the_maze_and_each_guess():
    done = mazetrace("info", "-", stdin=UNMARKED)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, "")
    assert lines[1:5] == ["#S# #", "# #E#", "#####", "(S entrance, E exit)"]
    assert lines[6].startswith("Assumed: that the entrance is 1,1 and the exit is 2,3")
    assert lines[-1].startswith("Shortest path: none. A guess")


@pytest.mark.parametrize("command", ["solve -", "compare -", "render - -o a.svg"])
@pytest.mark.usefixtures("any_service")
def test_no_path_after_a_guess_says_that_the_guess_may_be_the_cause(command, tmp_path):
    def warns(text):
        return "may be the cause" in mazetrace(*command.split(), stdin=text, cwd=tmp_path).stderr

    open_maze = UNMARKED.replace("#.#.#", "#...#", 1)
    assert [warns(UNMARKED), warns(MARKED), warns(open_maze)] == [True, False, False]
