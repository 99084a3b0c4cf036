"""A seed gives the maze and the steps that it gave in the first release."""

import hashlib
import json
from ast import literal_eval
from pathlib import Path

import numpy as np

import mazetrace as mt

RECORDED = json.loads((Path(__file__).parent / "9bf92fb/seeds.json").read_text())


def digest(*arrays):
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]


def test_each_recipe_gives_its_maze():
    made = {recipe: mt.generate(**literal_eval(recipe)).id for recipe in RECORDED["mazes"]}
    assert made == RECORDED["mazes"]


def test_each_search_of_a_sample_takes_its_steps():
    for search, recorded in RECORDED["searches"].items():
        sample, name, options = search.split(" ", 2)
        result = mt.solve(mt.load_maze(sample), name, seed=7, **literal_eval(options))
        outcome, trace = result.outcome, result.trace
        counts = result.solved, result.created, result.retrieved, outcome.path_length
        digests = digest(trace.cells, trace.masks), digest(np.array(result.last_path, np.int64))
        found = [*counts, round(outcome.cost, 6), trace.kind, *digests]
        assert " ".join(map(str, found)) == recorded, search


def test_each_search_of_a_big_maze_takes_its_steps():
    maze = mt.generate(501, 501, loops=0.1, seed=3)
    for name, recorded in RECORDED["searches of a big maze"].items():
        result = mt.solve(maze, name, seed=5)
        steps = result.trace.cells, result.trace.masks
        starts = range(0, len(result.trace), 65_536)
        pages = [part[first : first + 65_536] for first in starts for part in steps]
        assert [result.created, result.retrieved, digest(*pages)] == recorded, name
