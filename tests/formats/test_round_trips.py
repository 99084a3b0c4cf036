import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazetrace import BadInput, MazeFileWarning, load_maze, save_maze
from mazetrace.formats.catalog import FORMATS
from mazetrace.formats.rooms import micromouse_ends
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.specs.recipe import Recipe
from tests.formats import test_images, test_text
from tests.formats.drawing import draw_blocks
from tests.formats.helpers import read
from tests.processes import mazetrace
from tests.support import any_maze, any_of, fewest_moves, for_cases, mazes


def as_contest(maze):
    return maze.with_ends(*micromouse_ends(maze.rows, maze.cols)[:2])


@for_cases(any_maze(), any_of(["txt", "png"]))
def test_text_and_png_hold_any_maze(maze, kind):
    data, losses = write_maze(maze, kind)
    assert (read(data), losses) == ((maze, []), [])


@for_cases(any_maze(styles=["blocks"]))
def test_csv_and_map_hold_blocks(maze):
    assert read(write_maze(maze, "csv").data).maze == maze
    data, [loss] = write_maze(maze, "map")
    assert "no entrance" in loss
    assert read(data, entrance=maze.entrance, exits=maze.exits) == (maze, [])


@given(mazes(styles=["walls"]).map(as_contest))
def test_num_holds_thin_walls(maze):
    data, losses = write_maze(maze, "num")
    assert (read(data), losses) == ((maze, []), [])


@given(st.integers(0, 999), st.sampled_from([16, 32]), st.floats(0, 1))
def test_maz_holds_contest_sizes(seed, side, density):
    maze = as_contest(generate(Recipe(side, side, "scatter", "walls", density=density, seed=seed)))
    assert read(write_maze(maze, "maz").data) == (maze, [])


@for_cases(any_maze(styles=["walls"]))
def test_thin_walls_as_blocks_double_each_move_and_it_says_so(maze):
    data, losses = write_maze(maze, "csv")
    assert "lengths and counts differ" in losses[0]
    moves = fewest_moves(maze)
    assert fewest_moves(read(data).maze) == (moves and 2 * moves)


def test_damaged_files_give_a_maze_or_a_clear_error():
    contest = as_contest(generate(Recipe(16, 16, style="walls", seed=1)))
    texts = [form(t) for t in test_text.CONVENTIONS.values() for form in test_text.SAVED.values()]
    seeds = [text.encode() if isinstance(text, str) else text for text in texts]
    others = [write_maze(contest, kind).data for kind in ("map", "maz", "num", "png", "csv")]
    picture = draw_blocks(generate(Recipe(7, 7, seed=2)), (3, 3))
    others += [change(picture) for change in test_images.CHANGES.values()]
    others += [
        b"D3\nD6\n\n0,0\n0,1",
        b" ___\n|_  |\n|___|",
        b'"(1, 1)",0,0,0,0',
        b"S.E",
        b"0,1\n0,0",
    ]
    dice, verdicts = random.Random(1), set()
    tried = set()  # Many slips give the same bytes, which need reading only once.
    for _ in range(4_000):
        data = bytearray(dice.choice(dice.choice([seeds, others])))
        for _ in range(dice.choice([1, 1, 2, 8])):
            start = dice.randrange(len(data) + 1)
            junk = dice.choice([dice.randbytes(2), bytes([dice.choice(b'\n ,#+|-01SE"[')]), b""])
            data[start : start + dice.choice([0, 1, 1, 9, 9_999])] = junk
        options = dice.choice([{}, {}, {}, {"format": dice.choice(FORMATS)}, {"invert": True}])
        data = dice.randbytes(256) if dice.random() < 0.02 else bytes(data)
        tried.add((data, *options.items()))
    for data, *options in sorted(tried):
        try:
            read(data, **dict(options))
            verdicts.add("maze")
        except BadInput as error:
            verdicts.add("error" if "\n" not in str(error) else str(error))
    assert verdicts == {"maze", "error"}


def test_python_callers_are_warned_of_guesses_and_losses(tmp_path):
    with pytest.warns(MazeFileWarning, match="no entrance"):
        save_maze(load_maze("loops"), tmp_path / "maze.map")
    with pytest.warns(MazeFileWarning, match="--entrance"):
        assert np.array_equal(load_maze(tmp_path / "maze.map").cells, load_maze("loops").cells)


def test_convert(tmp_path):
    done = mazetrace("convert", "-", tmp_path / "MAZE.PNG", stdin="~~~~\n~S ~\n~~E~\n")
    assert done.stderr == "standard input: assumed that '~' is wall (--wall overrides)\n"
    assert mazetrace("convert", tmp_path / "MAZE.PNG", "-").stdout == "####\n#S.#\n##E#\n"
    assert "no markers" in mazetrace("convert", "thin-walls", tmp_path / "maze.num").stderr
    for target, cause in [("maze.maz", "16x16"), ("maze.jpg", "choose from")]:
        done = mazetrace("convert", "loops", tmp_path / target)
        assert (done.returncode, cause in done.stderr) == (2, True)
        assert not (tmp_path / target).exists()
