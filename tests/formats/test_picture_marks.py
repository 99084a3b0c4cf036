"""The rules of docs/pictures.md for marks, grey blocks, frames and clear pixels."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from PIL.PngImagePlugin import PngInfo

from mazetrace import BadInput, solve
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.maze.cells import SOLID
from mazetrace.specs.recipe import Recipe
from tests.formats.drawing import draw_rooms, saved
from tests.formats.helpers import read
from tests.formats.test_images import BLOCKS, ROOMS, blocks_picture, rooms_picture

EARLY, MIDDLE, LATE = (1, 3), (7, 5), (11, 9)
FIRST_GAP, LAST_GAP = BLOCKS.entrance, *BLOCKS.exits


def painted(colours, side=10):
    image = blocks_picture(side)
    for (row, col), colour in colours.items():
        image.paste(colour, (side * col, side * row, side * (col + 1), side * (row + 1)))
    return saved(image)


def ends_of(data, **options):
    maze = read(data, **options).maze
    return maze.entrance, *maze.exits


@pytest.mark.parametrize(
    ("colours", "ends"),
    [
        ({MIDDLE: "red"}, (FIRST_GAP, MIDDLE)),
        ({MIDDLE: "blue"}, (MIDDLE, FIRST_GAP, LAST_GAP)),
        ({LATE: "blue", EARLY: "blue"}, (EARLY, LATE)),
        ({EARLY: "orange", LATE: "cyan"}, (LATE, EARLY)),
        ({EARLY: "blue", MIDDLE: "blue", LATE: "red"}, (LATE, EARLY, MIDDLE)),
        ({EARLY: "red", MIDDLE: "blue", LATE: "#0c0"}, (LATE, EARLY)),
        ({EARLY: "red", MIDDLE: "blue", LATE: "yellow"}, (FIRST_GAP, LAST_GAP)),
        ({MIDDLE: "#999", LATE: "#999"}, (MIDDLE, LATE)),
    ],
)
def test_the_ends_that_marks_give(colours, ends):
    assert ends_of(painted(colours)) == ends


def test_an_option_overrides_one_mark_and_leaves_the_other():
    data = painted({EARLY: "#0c0", LATE: "red"})
    assert ends_of(data, entrance=MIDDLE) == (MIDDLE, LATE)
    assert ends_of(data, exits=(MIDDLE,)) == (EARLY, MIDDLE)
    assert "no end is marked by the green at 1,3" in read(data, entrance=MIDDLE).note


@pytest.mark.parametrize("kind", ["blocks", "rooms"])
def test_two_letters_in_the_walls_colour_are_the_ends_in_reading_order(kind):
    maze, image = (
        (BLOCKS, blocks_picture(30)) if kind == "blocks" else (ROOMS, rooms_picture(30, 2))
    )
    for letter, (row, col) in {"B": EARLY, "A": MIDDLE}.items():
        centre = 30 * col + 16, 30 * row + 16
        ImageDraw.Draw(image).text(centre, letter, "black", anchor="mm", font_size=18)
    assert read(saved(image)).maze == maze.with_ends(EARLY, [MIDDLE])


@pytest.mark.parametrize("seed", range(12))
def test_letters_are_not_taken_for_the_walls_of_a_finer_maze(seed):
    side, wall = 20 + 2 * seed, 1 + seed % 4
    maze = generate(Recipe(8, 9, "kruskal", "walls", seed=seed)).with_ends((2, 3), [(6, 7)])
    image = draw_rooms(maze, (side, side), wall, gaps=False)
    for letter, (row, col) in zip("SE", (maze.entrance, *maze.exits), strict=True):
        centre = side * (col + 0.5) + wall / 2, side * (row + 0.5) + wall / 2
        ImageDraw.Draw(image).text(centre, letter, "black", anchor="mm", font_size=side / 2)
    assert read(saved(image)).maze == maze


def test_a_map_of_ten_pixels_is_not_fitted_to_a_grid_of_fewer():
    solid = np.zeros((10, 10), bool)
    solid[:9, 0] = solid[7:9, :4] = solid[7:9, 6:9] = solid[1:5, 6:8] = True
    assert np.array_equal(read(saved(Image.fromarray(~solid))).maze.cells == SOLID, solid)


def test_marks_just_outside_the_gaps_show_which_way_the_route_runs():
    image = ImageOps.expand(rooms_picture(20, 2), 30, "white")
    image.paste("red", (35, 15, 47, 27))
    image.paste("#0c0", (295, 215, 307, 227))
    assert ends_of(saved(image)) == ((8, 13), (0, 0))


def test_a_grey_route_is_floor_and_grey_among_the_walls_is_wall():
    route = read(painted(dict.fromkeys(solve(BLOCKS, "queue").path, "#666")))
    assert (route.maze, "grey cells are floor" in route.note) == (BLOCKS, True)
    walls = [tuple(cell) for cell in np.argwhere(BLOCKS.cells == SOLID)[::7].tolist()]
    assert read(painted(dict.fromkeys(walls, "#aaa"))).maze == BLOCKS


def test_of_an_animation_the_first_frame_is_read():
    first = blocks_picture(6)
    reading = read(saved(first, "GIF", save_all=True, append_images=[ImageOps.mirror(first)]))
    assert (reading.maze, "first frame" in reading.note) == (BLOCKS, True)


def test_white_walls_on_a_clear_page():
    walls = ImageOps.invert(rooms_picture(16, 2).convert("L"))
    image = Image.new("RGBA", walls.size, "white")
    image.putalpha(walls)
    assert read(saved(image)).maze == ROOMS


def test_an_array_of_0_and_1_that_was_saved_as_greys():
    assert read(saved(Image.fromarray((BLOCKS.cells != SOLID).astype(np.uint8)))).maze == BLOCKS


def test_our_own_png_is_read_as_drawn_once_it_has_been_enlarged():
    ours = Image.open(io.BytesIO(write_maze(BLOCKS, "png").data))
    notes, enlarged = PngInfo(), io.BytesIO()
    notes.add_text("Mazetrace", ours.info["Mazetrace"])
    ImageOps.scale(ours, 5, Image.Resampling.NEAREST).save(enlarged, "PNG", pnginfo=notes)
    assert read(enlarged.getvalue()).maze == BLOCKS


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (saved(Image.new("1", (100_001, 1))), {}, "100,000 pixels on a side"),
        (saved(blocks_picture(4))[:60], {}, "damaged or cut short"),
        (saved(blocks_picture(4)), {"wall": "#"}, "--wall is for text"),
    ],
    ids=["too wide", "cut short", "--wall"],
)
def test_a_refusal_names_its_cause(data, options, cause):
    with pytest.raises(BadInput, match=cause):
        read(data, **options)
