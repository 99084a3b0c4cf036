"""Drawing mazes as other programs do, for the picture reader to read back."""

import io
import random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from mazetrace.generators.from_recipe import generate
from mazetrace.maze.cells import SOLID, walls_of
from mazetrace.maze.maze import Maze
from mazetrace.specs.recipe import Recipe

DARK_ON_LIGHT = [("black", "white"), ("#282828", "#edf0fc"), ("#14d", "#ffd"), ("#777", "white")]
LIGHT_ON_DARK = [("white", "black"), ("#ddd", "#1e1e1e")]
END_COLOURS = [("#0c0", "red"), ("#0c0", "#f0f"), ("#0cc", "red"), ("#2c4", "orange")]


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **({"compress_level": 1} if kind == "PNG" else options))
    return buffer.getvalue()


def draw_blocks(maze, cell, colours=("black", "white"), rule=None):
    """`cell` is a width and a height, and `rule` the width and colour of lines between cells."""
    width, height = round(maze.cols * cell[0]), round(maze.rows * cell[1])
    solid = Image.fromarray(maze.cells == SOLID).resize((width, height), Image.Resampling.NEAREST)
    image = Image.new("RGB", solid.size, colours[1])
    image.paste(colours[0], mask=solid)
    if rule is not None:
        for x in np.rint(np.arange(maze.cols) * cell[0]).astype(int):
            image.paste(rule[1], (x, 0, x + rule[0], height))
        for y in np.rint(np.arange(maze.rows) * cell[1]).astype(int):
            image.paste(rule[1], (0, y, width, y + rule[0]))
    return image


def draw_rooms(maze, cell, wall, colours=("black", "white"), gaps=True):
    """With `gaps`, the outer wall is open above the first room and below the last."""
    size = round(maze.cols * cell[0]) + wall, round(maze.rows * cell[1]) + wall
    image = Image.new("RGB", size, colours[1])
    upright, level = walls_of(maze.cells)
    level[0, 0] = level[-1, -1] = not gaps
    for walls, (wide, tall) in [(upright, (0, 1)), (level, (1, 0))]:
        for row, col in np.argwhere(walls).tolist():
            right, bottom = round((col + wide) * cell[0]), round((row + tall) * cell[1])
            box = round(col * cell[0]), round(row * cell[1]), right + wall, bottom + wall
            image.paste(colours[0], box)
    return image


def mark_ends(image, maze, cell, colours, wall=0, size=0.8):
    for (row, col), colour in zip((maze.entrance, *maze.exits), colours, strict=True):
        x, y = (col + 0.5) * cell[0] + wall / 2, (row + 0.5) * cell[1] + wall / 2
        across, down = ((side - wall) * size / 2 for side in cell)
        image.paste(colour, tuple(map(round, (x - across, y - down, x + across, y + down))))
    return image


def captioned(image, page="white", ink="black", margins=(13, 40, 21, 9)):
    framed = ImageOps.expand(image, margins, page)
    ImageDraw.Draw(framed).text((15, 5), "Maze 7", ink, font_size=18)
    return framed


def in_a_window(image, bar="#e8e8e8", ink="black"):
    """With a title bar above, and a bar with a button below."""
    window = ImageOps.expand(image, (0, 29, 0, 37), bar)
    pen = ImageDraw.Draw(window)
    for place, colour in enumerate(["#f55", "#fb2", "#2c4"]):
        pen.ellipse((8 + 16 * place, 8, 18 + 16 * place, 18), colour)
    pen.text((62, 8), "My maze", ink, font_size=12)
    pen.rectangle((10, window.height - 28, 60, window.height - 8), outline=ink)
    pen.text((20, window.height - 25), "Close", ink, font_size=12)
    return window


def without_outer_wall(maze):
    solid = maze.cells[1:-1, 1:-1] == SOLID
    return Maze.from_blocks(solid, (0, 0), [(len(solid) - 1, solid.shape[1] - 1)])


class Drawn(NamedTuple):
    maze: Maze
    data: bytes
    how: str


def random_picture(seed, has_setting=True):
    """A random maze, drawn in a random one of the ways that docs/pictures.md lists."""
    dice = random.Random(seed)
    kind = dice.choice(["blocks", "ruled", "borderless", "rooms", "rooms"])
    is_light = kind != "borderless" and dice.random() < 0.2
    colours = dice.choice(LIGHT_ON_DARK if is_light else DARK_ON_LIGHT)
    rows, cols = dice.randint(4, 12), dice.randint(4, 12)
    generator, loops = dice.choice(["kruskal", "backtracker"]), dice.choice([0, 0, 0.1])
    width = dice.choice([dice.randint(9, 24), dice.uniform(9, 24)])
    cell = width, width * dice.choice([1, 1, 1, 1.5, 2])
    is_marked, wall = dice.random() < 0.5, 0
    if kind == "rooms":
        maze = generate(Recipe(rows, cols, generator, "walls", loops, seed=seed))
        wall = dice.randint(1, int(width / 4))
        image = draw_rooms(maze, cell, wall, colours, gaps=not is_marked)
    else:
        maze = generate(Recipe(2 * rows + 1, 2 * cols + 1, generator, loops=loops, seed=seed))
        maze = without_outer_wall(maze) if kind == "borderless" else maze
        rule = (dice.randint(1, 2), dice.choice(["black", "#999", "white"]))
        image = draw_blocks(maze, cell, colours, rule if kind == "ruled" else None)
    if is_marked:
        entrance, exit_ = dice.sample(np.argwhere(maze.cells != SOLID).tolist(), 2)
        maze = maze.with_ends(tuple(entrance), [tuple(exit_)])
        mark_ends(image, maze, cell, dice.choice(END_COLOURS), wall, dice.choice([0.6, 1]))

    setting = dice.choice(["bare", "margin", "caption", "window", "dark window"])
    if not has_setting:
        setting = "bare"
    if kind == "borderless" and setting in ("margin", "caption"):
        setting = "bare"  # On a page of the floor's colour, its edge cannot be seen.
    if setting == "margin":
        image = ImageOps.expand(image, tuple(dice.randint(1, 40) for _ in range(4)), colours[1])
    elif setting == "caption":
        image = captioned(image, colours[1], colours[0])
    elif setting == "window":
        image = in_a_window(image)
    elif setting == "dark window":
        image = in_a_window(image, "#3a3a3a", "white")
    scale = dice.choice([1, 1, dice.uniform(0.5, 1), dice.uniform(1, 1.6)])
    image = ImageOps.scale(image, scale)
    is_jpeg = dice.random() < 0.35
    data = saved(image, "JPEG", quality=80) if is_jpeg else saved(image)
    how = f"{kind} {cell[0]:.1f}x{cell[1]:.1f} wall {wall} {colours} {setting} x{scale:.2f}"
    return Drawn(maze, data, how + " marked" * is_marked + " jpeg" * is_jpeg)
