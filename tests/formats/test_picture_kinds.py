"""The kinds of picture that docs/pictures.md lists: each is read rightly, or refused by name."""

import contextlib
import io
import struct
import zlib
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from mazetrace import BadInput, solve
from mazetrace.formats.pictures.overlay import WALL_COLOUR, overlay
from mazetrace.formats.pictures.signature import is_picture
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.maze.cells import SOLID
from mazetrace.maze.maze import Maze
from mazetrace.specs.recipe import Recipe
from tests.formats.drawing import (
    captioned,
    draw_blocks,
    draw_rooms,
    in_a_window,
    mark_ends,
    random_picture,
    saved,
    without_outer_wall,
)
from tests.formats.helpers import read, reading_of
from tests.formats.test_images import BLOCKS, ROOMS, blocks_picture, rooms_picture
from tests.support import drawn

SOLID_BLOCKS = BLOCKS.cells == SOLID
MARKED = BLOCKS.with_ends((1, 3), [(7, 5)])


def test_a_random_picture_reads_back_equal_or_is_refused():
    refused = []
    for seed in range(40):
        maze, data, how = random_picture(seed)
        try:
            assert read(data).maze == maze, f"seed {seed}: {how}"
        except BadInput:
            refused.append(seed)
    assert len(refused) <= 4, refused
    assert 38 not in refused


@pytest.mark.parametrize("rule", [(4, "black"), (1, "#bbb"), (2, "white"), (1, "#48f")])
def test_lines_ruled_between_blocks_are_no_walls(rule):
    image = draw_blocks(BLOCKS, (20, 20), ("#282828", "#edf0fc"), rule)
    assert read(saved(image)).maze == BLOCKS


def test_a_terminal_block_may_be_two_characters_wide():
    doubled = Maze.from_blocks(SOLID_BLOCKS.repeat(2, axis=1), (1, 2), [(1, 2)])
    image = draw_blocks(doubled, (8, 17), ("#ddd", "#111"), (1, "#111"))
    assert read(saved(ImageOps.expand(image, 6, "#111"))).maze == BLOCKS


def test_oblong_cells_and_a_window_round_them():
    assert read(saved(in_a_window(draw_blocks(BLOCKS, (9, 18))))).maze == BLOCKS
    assert read(saved(in_a_window(draw_rooms(ROOMS, (24, 15), 2)))).maze == ROOMS


def test_with_no_outer_wall_the_outer_floor_is_no_margin():
    maze = without_outer_wall(BLOCKS)
    reading = read(saved(draw_blocks(maze, (12, 12))))
    assert reading.maze == maze
    assert "fills the picture" in reading.note


@pytest.mark.parametrize("side", [1, 2, 5])
def test_open_ground_and_a_maze_that_is_cut_in_two_are_read_whole(side):
    ground = np.pad(np.random.default_rng(4).random((16, 21)) < 0.04, 1, constant_values=True)
    cut = SOLID_BLOCKS.copy()
    cut[7] = True
    for solid in (ground, cut):
        maze = Maze.from_blocks(solid, *np.argwhere(~solid)[:1], np.argwhere(~solid)[-1:])
        image = ImageOps.expand(draw_blocks(maze, (side, side)), 7, "white")
        assert np.array_equal(read(saved(image)).maze.cells, maze.cells)


def test_a_few_small_blocks_are_not_fitted_to_a_grid_that_is_nearly_right():
    solid = np.pad(np.zeros((14, 7), bool), 1, constant_values=True)
    solid[2, 5] = solid[4, 3] = True
    maze = Maze.from_blocks(solid, (1, 1), [(14, 7)])
    assert read(saved(ImageOps.expand(draw_blocks(maze, (3, 3)), 9, "white"))).maze == maze


@pytest.mark.parametrize("side", [3, 16])
def test_long_walls_of_many_greys(side):
    solid = generate(Recipe(7, 13, seed=104)).cells == SOLID
    greys = np.where(solid, np.random.default_rng(1).integers(0, 110, solid.shape), 255)
    image = Image.fromarray(greys.astype(np.uint8).repeat(side, 0).repeat(side, 1))
    assert np.array_equal(read(saved(ImageOps.expand(image, 9, 255))).maze.cells == SOLID, solid)


def test_light_blocks_that_close_the_border_are_wall_unless_the_user_says_not():
    data = saved(ImageOps.invert(blocks_picture(6)))
    assert read(data).maze == BLOCKS
    assert "light colour is wall" in read(data).note
    assert "light colour is wall" not in read(data, format="image").note
    assert read(data, format="image").maze != BLOCKS


@pytest.mark.parametrize("colours", [("blue", "red"), ("cyan", "magenta"), ("#afa", "#fbb")])
def test_marks_in_any_two_colours_are_the_ends(colours):
    image = mark_ends(blocks_picture(12), MARKED, (12, 12), colours, size=0.5)
    assert read(saved(image)).maze == MARKED


def test_a_mark_that_is_no_end_is_mentioned():
    image = mark_ends(blocks_picture(10), MARKED, (10, 10), ("#0c0", "red"))
    image.paste("blue", (10, 130, 20, 140))
    reading = read(saved(image))
    assert reading.maze == MARKED
    assert "blue at 13,1" in reading.note


def test_a_wall_in_another_colour_is_not_taken_for_an_opening():
    image = rooms_picture(20, 2)
    inner = np.array(image)
    patch = inner[30:110, 30:110]
    patch[patch[..., 0] == 0] = 255, 0, 0
    with pytest.raises(BadInput, match="grid"):
        read(saved(Image.fromarray(inner)))


def in_a_plot(image, margin):
    """On a page, inside a thin frame that is `margin` pixels away."""
    return captioned(ImageOps.expand(ImageOps.expand(image, margin, "white"), 1, "black"))


@pytest.mark.parametrize("margin", [11, 23])
def test_the_frame_of_a_plot_is_no_outer_wall(margin):
    assert read(saved(in_a_plot(rooms_picture(24, 1), margin))).maze == ROOMS


def test_a_corridor_round_the_edge_with_one_way_in_is_no_margin():
    image = rooms_picture(24, 1)
    image.paste("black", (0, 0, 24, 1))
    image = ImageOps.expand(ImageOps.expand(image, 23, "white"), 1, "black")
    assert read(saved(image)).maze.cells.shape == (ROOMS.rows + 2, ROOMS.cols + 2)


def test_scattered_blocks_in_a_frame_are_no_rooms():
    solid = np.random.default_rng(0).random((10, 10)) < 0.22
    solid[0, 0] = solid[-1, -1] = False
    maze = Maze.from_blocks(solid, (0, 0), [(9, 9)])
    assert read(saved(in_a_plot(draw_blocks(maze, (37, 37)), 0))).maze == maze


def test_a_grid_with_no_outer_wall_as_imshow_draws_it():
    maze = drawn("S...#", "#..#.", ".#...", "..#..", ".#.#E")
    figure, buffer = Figure(), io.BytesIO()
    figure.subplots().imshow(maze.cells == SOLID, cmap="binary")
    figure.savefig(buffer)
    assert read(buffer.getvalue()).maze == maze


@pytest.mark.parametrize("lift", [0, 0.14])  # matplotlib's versions differ by a pixel.
def test_a_mark_that_spills_over_a_wall_does_not_open_it(lift):
    maze = generate(Recipe(51, 51, loops=0.1, seed=7))
    figure, buffer = Figure(), io.BytesIO()
    axes = figure.subplots()
    axes.imshow(maze.cells == SOLID, cmap="binary")
    axes.plot(*maze.entrance[::-1], "go")
    axes.plot(maze.exits[0][1], maze.exits[0][0] - lift, "r*", markersize=10)
    figure.savefig(buffer)
    assert read(buffer.getvalue()).maze == maze


def test_a_box_over_the_outer_wall_is_refused():
    image = blocks_picture(20)
    image.paste("white", (100, 0, 180, 11))
    with pytest.raises(BadInput, match="grid"):
        read(saved(image))


def test_edges_that_fall_in_the_middle_of_a_pixel():
    doubled = ImageOps.expand(blocks_picture(24), (20, 21, 20, 21), "white")
    greys = np.asarray(doubled.reduce(2).convert("L")).astype(int)
    grain = np.random.default_rng(0).integers(-3, 4, greys.shape)
    assert (
        read(saved(Image.fromarray((greys + grain).clip(0, 255).astype(np.uint8)))).maze == BLOCKS
    )


def test_ruled_blocks_in_a_shrunken_jpeg():
    maze = generate(Recipe(51, 51, loops=0.1, seed=7))
    image = draw_blocks(maze, (50, 50), ("#282828", "#edf0fc"), (3, "black"))
    for row, col in solve(maze, "queue").path:
        image.paste("#dceb71", (50 * col + 3, 50 * row + 3, 50 * col + 50, 50 * row + 50))
    image = ImageOps.scale(image.crop((1, 1, 2551, 2551)), 0.31)
    assert np.array_equal(read(saved(image, "JPEG")).maze.cells, maze.cells)


def test_rooms_that_are_shaded_by_distance():
    distances = np.add.outer(np.arange(ROOMS.rows), np.arange(ROOMS.cols)) * 12
    floor = ImageOps.colorize(Image.fromarray(distances.astype(np.uint8)), "white", "#008")
    walls = draw_rooms(ROOMS, (20, 20), 1, gaps=False)
    image = floor.resize((281, 181), Image.Resampling.NEAREST, (0, 0, ROOMS.cols, ROOMS.rows))
    image.paste("black", mask=ImageOps.invert(walls.convert("L")))
    reading = read(saved(image))
    assert reading.maze == ROOMS
    assert "colours mark no end" in reading.note


def test_a_route_may_colour_an_opening_but_not_the_rooms_beside_it():
    image = rooms_picture(30, 9)
    path = solve(ROOMS).path
    for row, col in path[:6]:
        image.paste("#0c0", (30 * col + 9, 30 * row + 9, 30 * col + 30, 30 * row + 30))
    row, col = next(min(a, b) for a, b in pairwise(path[9:]) if a[0] == b[0])
    image.paste("#0c0", (30 * col + 30, 30 * row + 9, 30 * col + 39, 30 * row + 30))
    assert read(saved(image)).maze == ROOMS


def test_a_heat_map_is_refused():
    greys = np.random.default_rng(3).integers(0, 130, (15, 15), np.uint8)
    greys[5:] = 80 + greys[5:] // 16
    image = ImageOps.scale(Image.fromarray(greys), 10, Image.Resampling.NEAREST)
    with pytest.raises(BadInput, match="picture"):
        read(saved(ImageOps.expand(image, 15, 255)))


def test_the_page_round_a_shaped_maze_is_not_taken_for_rooms():
    maze = draw_rooms(ROOMS, (12, 12), 1, gaps=False)
    image = Image.new("RGB", (2 * maze.width - 1, 2 * maze.height - 1), "white")
    image.paste(maze)
    image.paste(maze, (maze.width - 1, maze.height - 1))
    with pytest.raises(BadInput, match="picture"):
        read(saved(ImageOps.expand(image, 24, "white")))


@pytest.mark.parametrize("seed", [105, 115])
def test_a_window_round_a_small_maze_does_not_make_it_another_maze(seed):
    with pytest.raises(BadInput, match=r"no one grid|are unclear"):
        read(random_picture(seed).data)
    maze, data, how = random_picture(seed, has_setting=False)
    assert read(data).maze == maze, how


@pytest.mark.parametrize(
    "seed",
    [124, 137, 157, 196, 237, 299, 324, 435, 473, 492, 496, 585, 1085, 1196, 1312, 3989],
)
def test_bars_and_fringes_round_a_maze_are_no_part_of_it(seed):
    maze, data, how = random_picture(seed)
    assert read(data).maze == maze, how


UNDER_A_MARK_OR_A_BAR = [44, 181, 199, 271, 279, 377, 414, 419, 446, 532, 553, 620, 785, 2093, 2193]
WITH_THIN_LIGHT_LINES = [3205, 3608, 4095]
WITH_A_BAR_ON_THE_GRID = [1041, 1444, 1624, 1980, 2195, 2446, 2694, 2707, 2865, 3312]


@pytest.mark.parametrize(
    "seed", UNDER_A_MARK_OR_A_BAR + WITH_A_BAR_ON_THE_GRID + WITH_THIN_LIGHT_LINES
)
def test_a_wall_that_a_mark_or_a_bar_hides_is_read_or_refused(seed):
    maze, data, how = random_picture(seed)
    with contextlib.suppress(BadInput):
        assert read(data).maze == maze, how


def test_a_shrunken_picture():
    image = ImageOps.scale(ImageOps.expand(rooms_picture(16, 2), 9, "white"), 0.3)
    assert read(saved(image)).maze == ROOMS


def png_of_16_bits(values, clear):
    """Pillow cannot write colour at this depth."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    height, width, channels = values.shape
    header = struct.pack(">IIBBBBB", width, height, 16, 0 if channels == 1 else 2, 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in values)
    parts = [(b"IHDR", header), (b"tRNS", clear.to_bytes(2) * channels)]
    parts += [(b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


@pytest.mark.parametrize("channels", [1, 3])
def test_a_clear_floor_in_16_bits(channels):
    values = np.where(SOLID_BLOCKS, 0, 0x0300)[..., None].repeat(channels, axis=2)
    assert read(png_of_16_bits(values, clear=0x0300)).maze == BLOCKS


def test_a_robot_map_has_a_cell_for_each_pixel_and_unknown_is_wall():
    greys = np.pad(
        np.where(SOLID_BLOCKS, 0, 254).repeat(3, 0).repeat(3, 1), 30, constant_values=205
    )
    reading = read(saved(Image.fromarray(greys.astype(np.uint8)), "PPM"))
    assert np.array_equal(reading.maze.cells != SOLID, greys == 254)
    assert "unknown" in reading.note


def test_text_that_begins_like_a_picture_stays_text():
    for title in ("P1", "P1 maze", "P2\n3 5", "P4\n3 5", "P5 3 5 1", "BM", "BMX track", "II*"):
        assert not is_picture(f"{title}\n#####\n#S.E#\n#####\n".encode()), title
    rows = "\n".join(" ".join(map(str, row)) for row in SOLID_BLOCKS.astype(int))
    assert read(f"P1\n# by hand\n21 15\n{rows}\n").maze == BLOCKS


def round_maze():
    """Rings with a gap in each. The outer one has two, so that its outside is a short cut."""
    image = Image.new("L", (240, 240), "white")
    pen = ImageDraw.Draw(image)
    for ring, gap in enumerate([90, 200, 20, 140, 300, 60]):
        inset = 10 + 16 * ring
        pen.arc((inset, inset, 239 - inset, 239 - inset), gap + 8, gap - 8, "black", 3)
    pen.rectangle((110, 5, 130, 16), "white")
    return image


def test_a_round_maze_is_refused_by_name_and_never_walked_round():
    data = saved(round_maze())
    for options in ({}, {"format": "pixels"}):
        with pytest.raises(BadInput, match=r"round maze.*--entrance"):
            read(data, **options)
    with pytest.raises(BadInput, match="outside the maze's outer wall"):
        read(data, format="pixels", entrance=(2, 120), exits=((237, 120),))
    maze = read(data, format="pixels", entrance=(18, 120), exits=((120, 120),)).maze
    path = np.array(solve(maze, "queue").path)
    assert np.hypot(*(path - 119.5).T).max() < 110


def test_pixels_go_through_a_square_maze_and_not_round_its_margin():
    maze = read(saved(ImageOps.expand(blocks_picture(1), 4, "white")), format="pixels").maze
    assert solve(maze, "queue").path_length == solve(BLOCKS, "queue").path_length


def test_a_photograph_and_a_tilted_maze_are_refused_by_name():
    patches = np.random.default_rng(2).integers(0, 256, (9, 12, 3), np.uint8)
    photograph = Image.fromarray(patches).resize((240, 180)).filter(ImageFilter.GaussianBlur(4))
    for options in ({}, {"format": "pixels"}):
        with pytest.raises(BadInput, match="photograph"):
            read(saved(photograph, "JPEG"), **options)
    tilted = rooms_picture(25, 5).rotate(9, expand=True, fillcolor="white")
    with pytest.raises(BadInput, match="tilted by about 9°"):
        read(saved(tilted))


def test_other_kinds_of_file_that_claim_too_many_pixels_are_refused_unread():
    # A TIFF of 16x16 pixels, in tiles of 40,000x40,000.
    tags = {256: 16, 257: 16, 258: 8, 259: 8, 262: 1, 322: 40_000, 323: 40_000, 324: 8, 325: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    tiles = b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)
    for data in (b"P5 20000 20000 255\n\0\0", tiles):
        with pytest.raises(BadInput, match="past the limit"):
            read(data)


def test_the_placement_is_the_rectangle_that_the_cells_fill():
    for data, rectangle in [
        (saved(captioned(blocks_picture(10))), (13, 40, 223, 190)),
        (saved(captioned(rooms_picture(16, 2))), (14, 41, 238, 185)),
        (write_maze(ROOMS, "png").data, (1, 1, 225, 145)),
    ]:
        assert reading_of(data).placement[1:] == pytest.approx(rectangle, abs=0.3)


def test_the_overlay_lies_on_the_walls_of_the_picture():
    image = captioned(rooms_picture(16, 4))
    reading = reading_of(saved(image))
    shown = overlay(reading.maze, reading.placement, (image.width + 24, image.height + 24))
    is_drawn = (np.asarray(shown)[12:-12, 12:-12] == WALL_COLOUR).all(axis=2)
    is_wall = np.asarray(image)[..., 0] == 0
    assert is_drawn.sum() > 0.35 * is_wall.sum()
    assert is_wall[is_drawn].mean() > 0.97  # The two gaps are drawn closed.


def test_the_overlay_of_a_fine_maze_is_even():
    reading = reading_of(saved(draw_blocks(generate(Recipe(401, 401, seed=1)), (1, 1))))
    shown = overlay(reading.maze, reading.placement, (126, 126)).crop((23, 23, 103, 103))
    patches = np.asarray(shown.convert("L").reduce(8))
    assert np.ptp(patches) < 20


def test_both_options_that_a_tie_of_colours_names_give_a_maze():
    maze, data, _ = random_picture(393)
    with pytest.raises(BadInput, match=r"--invert.*--format image"):
        read(data)
    assert read(data, format="image").maze == maze
    assert read(data, invert=True).maze.cells.shape == maze.cells.shape


def test_a_regular_picture_is_not_called_irregular_and_no_untried_option_is_named():
    image = blocks_picture(20)
    image.paste("white", (100, 0, 180, 11))
    with pytest.raises(BadInput, match="lie on a grid") as refusal:
        read(saved(image))
    assert "--" not in str(refusal.value)
    assert "#S..#E#" in refusal.value.advice


def test_thin_walls_with_no_outer_wall_may_be_cut_a_little_short():
    image = ImageOps.invert(rooms_picture(40, 4))
    reading = read(saved(image.crop((4, 4, image.width - 4, image.height - 12))))
    assert reading.maze == ROOMS
    assert "light lines" in reading.note


def pixel_picture(*rows, side=1):
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 255, 0), "E": (255, 0, 0)}
    pixels = np.array([[colours[symbol] for symbol in row] for row in rows], np.uint8)
    return saved(Image.fromarray(pixels.repeat(side, 0).repeat(side, 1)))


THICK_BORDER = ["####S####", "####.####", "##.....##", "##.###.##", "##.###..E", *["#" * 9] * 2]
OPEN_GROUND = [
    "..#S#.......",
    *["..#.#......."] * 7,
    "..#.#####...",
    "..#.....E...",
    "..#######...",
]
CORRIDOR_BELOW = ["#####S#", "#.....#", "#.###.#", "#.#...#", "#.#####", "E.....#"]


@pytest.mark.parametrize(
    ("rows", "side"), [(THICK_BORDER, 1), (THICK_BORDER, 4), (OPEN_GROUND, 1), (CORRIDOR_BELOW, 9)]
)
def test_a_picture_that_is_a_whole_number_of_cells_is_read_whole(rows, side):
    assert read(pixel_picture(*rows, side=side)).maze == drawn(*rows)


def test_dark_lines_that_join_two_marks_on_a_light_page_are_the_corridors():
    rows = ["#" * 9, "#S..##..#", "###.##.##", "#......##", "#.####.##", "#.###..E#", "#" * 9]
    swapped = [row.translate(str.maketrans("#.", ".#")) for row in rows]
    assert read(pixel_picture(*swapped)).maze == drawn(*rows)


def test_cs50s_ends_are_found_among_the_cells_that_a_search_explored():
    image = blocks_picture(10)
    for number, (row, col) in enumerate(np.argwhere(~SOLID_BLOCKS)[:40].tolist()):
        box = 10 * col, 10 * row, 10 * col + 10, 10 * row + 10
        image.paste("#dceb71" if number % 2 else "#d46155", box)
    mark_ends(image, MARKED, (10, 10), ("#ff0000", "#00ab1c"), size=1)
    assert read(saved(image)).maze == MARKED


def test_a_route_along_the_edge_from_a_corner_is_no_light_outer_wall():
    rows = ["S.......", "#######.", "......#.", ".####E#.", ".######.", "........"]
    rows[3:3] = [".####.#."] * 2
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 0, 255), "E": (255, 0, 0)}
    pixels = np.array([[colours[symbol] for symbol in row] for row in rows], np.uint8)
    with pytest.raises(BadInput, match="either colour"):
        read(saved(Image.fromarray(pixels)))


def test_a_maze_that_is_too_fine_to_read_is_not_called_curved():
    maze = generate(Recipe(200, 200, style="walls", seed=1))
    kept = np.sort(np.random.default_rng(1).choice(2_000, 1_800, replace=False))
    uneven = Image.fromarray(np.asarray(draw_rooms(maze, (10, 10), 2))[kept][:, kept])
    with pytest.raises(BadInput, match="too small or blurred"):
        read(saved(uneven.resize((600, 600), Image.Resampling.BILINEAR)))


def test_a_small_dot_in_the_corner_of_a_room_marks_an_end():
    maze = generate(Recipe(9, 9, style="walls", seed=2)).with_ends((1, 7), [(8, 3)])
    pixels = np.array(draw_rooms(maze, (8, 8), 3, gaps=False))
    pixels[12:14, 61:63], pixels[70:72, 27:29] = (0, 255, 0), (255, 0, 0)
    assert read(saved(Image.fromarray(pixels))).maze == maze
