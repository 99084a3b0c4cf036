import itertools

import networkx as nx
import numpy as np
import pytest

from mazetrace import solve
from mazetrace.generators.from_recipe import CARVERS, generate
from mazetrace.maze.cells import walls_of
from mazetrace.specs.recipe import Recipe
from tests.formats.helpers import read
from tests.processes import mazetrace
from tests.support import any_number, any_of, for_cases, graph_of

any_side = any_of([16, 5, 6, 7, 8])


@for_cases(any_side, any_side, any_of(list(CARVERS)), any_of([0, 0.1, 1]), any_number(0, 10**6))
def test_a_contest_maze_keeps_the_rules(rows, cols, generator, loops, seed):
    maze = generate(Recipe(rows, cols, generator, "walls", loops, seed=seed, contest=True))
    graph = graph_of(maze)
    centre = set(itertools.product({(rows - 1) // 2, rows // 2}, {(cols - 1) // 2, cols // 2}))
    assert (nx.is_connected(graph), maze.entrance, set(maze.exits)) == (True, (rows - 1, 0), centre)
    assert list(graph[maze.entrance]) == [(rows - 2, 0)]
    assert nx.cut_size(graph, centre) == 1
    assert graph.subgraph(centre).number_of_edges() == {1: 0, 2: 1, 4: 4}[len(centre)]
    upright, level = walls_of(maze.cells)
    touched = upright[:-1, 1:-1] | upright[1:, 1:-1] | level[1:-1, :-1] | level[1:-1, 1:]
    bare_posts = (np.argwhere(~touched) + 1).tolist()
    assert bare_posts == [[rows // 2, cols // 2]] * (len(centre) == 4)
    assert not any(solve(maze, hand).solved for hand in ("left-hand", "right-hand"))


@pytest.mark.usefixtures("any_service")
def test_it_is_written_for_mms_and_read_back():
    text = mazetrace("generate", "--contest", "--seed", 1).stdout
    assert text.splitlines()[0] == "+---" * 16 + "+"
    made = generate(Recipe(16, 16, style="walls", loops=0.1, seed=1, contest=True))
    assert (read(text), made.id[:8]) == ((made, []), "78e3f94e")
    assert mazetrace("convert", "-", "-", "--to", "mms", stdin=text).stdout == text
    assert "5 to 100 cells" in mazetrace("generate", "--contest", "--size", "4x4").stderr
