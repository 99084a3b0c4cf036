import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazetrace import BadInput, solve
from mazetrace.generators.from_recipe import generate
from mazetrace.specs.recipe import Recipe
from tests.formats.drawing import captioned, draw_blocks, draw_rooms, saved
from tests.formats.helpers import read

BLOCKS = generate(Recipe(15, 21, loops=0.1, seed=2))
ROOMS = generate(Recipe(9, 14, "kruskal", "walls", seed=2))


def blocks_picture(side):
    return draw_blocks(BLOCKS, (side, side))


def rooms_picture(pitch, wall):
    return draw_rooms(ROOMS, (pitch, pitch), wall)


def with_solution(image, maze, pitch, shift):
    points = [
        ((col + 0.5) * pitch + shift, (row + 0.5) * pitch + shift) for row, col in solve(maze).path
    ]
    ImageDraw.Draw(image).line(points, "red", 4)
    return image


def clear(image):
    layer = Image.new("RGBA", image.size, (0, 0, 0, 0))
    layer.putalpha(ImageOps.invert(image.convert("L")))
    return layer


# These keep every pixel, so the size of the cells makes no difference to them.
LOSSLESS = {
    "gif": lambda image: saved(image, "GIF"),
    "bmp": lambda image: saved(image, "BMP"),
    "tiff": lambda image: saved(image, "TIFF"),
    "ppm": lambda image: saved(image, "PPM"),
    "pbm": lambda image: saved(image.convert("1"), "PPM"),
    "16 bits": lambda image: saved(Image.fromarray(np.asarray(image)[..., 0] * np.uint16(257))),
    "transparent": lambda image: saved(clear(image)),
}
CHANGES = {
    "png": saved,
    "webp": lambda image: saved(image, "WEBP", quality=80, method=0),
    "jpeg": lambda image: saved(image, "JPEG", quality=60),
    "margin and caption": lambda image: saved(captioned(image)),
    "grey walls": lambda image: saved(ImageOps.colorize(image.convert("L"), "#aaa", "white")),
    "blue on cream": lambda image: saved(ImageOps.colorize(image.convert("L"), "#14d", "#ffd")),
    "resized": lambda image: saved(ImageOps.scale(captioned(image), 1.37)),
}


@pytest.mark.parametrize("kind", LOSSLESS)
def test_each_kind_of_file_gives_the_maze_that_was_drawn(kind):
    assert read(LOSSLESS[kind](blocks_picture(7.3))).maze == BLOCKS
    assert read(LOSSLESS[kind](rooms_picture(10, 1))).maze == ROOMS


@pytest.mark.parametrize("change", CHANGES)
def test_a_picture_gives_the_maze_that_was_drawn(change):
    for side in (4, 7.3, 20):
        assert read(CHANGES[change](blocks_picture(side))).maze == BLOCKS, side
    for pitch, wall in [(16, 2), (10, 1), (25, 5), (9, 3)]:
        assert read(CHANGES[change](rooms_picture(pitch, wall))).maze == ROOMS, pitch


@pytest.mark.parametrize("side", [1, 2, 3])
def test_tiny_cells(side):
    assert read(saved(blocks_picture(side))).maze == BLOCKS
    assert read(saved(ImageOps.expand(blocks_picture(side), (3, 5, 1, 0), "white"))).maze == BLOCKS
    assert read(saved(ImageOps.invert(blocks_picture(side))), invert=True).maze == BLOCKS


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_solution_line_is_floor(kind):
    assert read(saved(with_solution(rooms_picture(16, 2), ROOMS, 16, 1), kind)).maze == ROOMS
    assert read(saved(with_solution(blocks_picture(12), BLOCKS, 12, 0), kind)).maze == BLOCKS


def test_light_lines_on_a_dark_page_are_walls_and_it_says_so():
    reading = read(saved(ImageOps.invert(captioned(rooms_picture(16, 2)))))
    assert reading.maze == ROOMS
    assert "light lines" in reading.note


def test_green_and_red_cells_are_the_ends():
    image = blocks_picture(1)
    image.putpixel((3, 1), (0, 255, 0))
    image.putpixel((5, 7), (255, 0, 0))
    assert read(saved(ImageOps.scale(image, 8, 0))).maze == BLOCKS.with_ends((1, 3), [(7, 5)])


def test_pictures_that_are_not_mazes_are_refused():
    noise = np.random.default_rng(1).integers(0, 256, (90, 90, 3), np.uint8)
    letter = Image.new("RGB", (300, 120), "white")
    ImageDraw.Draw(letter).text((9, 9), "Dear class,\nno maze today.", "black", font_size=24)
    for image in (
        Image.fromarray(noise),
        Image.linear_gradient("L"),
        letter,
        letter.crop((0, 0, 5, 5)),
    ):
        with pytest.raises(BadInput, match="picture"):
            read(saved(image))


@pytest.mark.parametrize("side", [12_000, 2_000_000])
def test_a_picture_that_claims_too_many_pixels_is_refused_unread(side):
    data = bytearray(saved(blocks_picture(1)))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(BadInput, match="past the limit"):
        read(bytes(data))
