"""Spreadsheets, arrays, SVG, JSON and Tiled maps, beyond their plainest forms."""

import json

import numpy as np
import pytest
from openpyxl.styles import Border, PatternFill, Side

from mazetrace import BadInput
from tests.formats.conventions import npy, sides_of, xlsx
from tests.formats.helpers import read, reading_of
from tests.support import drawn

ROWS = ["#######", "#S..#.#", "#.#...#", "#...#E#", "#######"]
BLOCKS = drawn(*ROWS)
ROOMS = read("+-+-+-+\n|S  | |\n+-+ + +\n|    E|\n+-+-+-+").maze
SVG_WALLS = "M0 0H30V20H0Z M20 0V10 M0 10H10"


def svg(*elements):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(elements)}</svg>'


def test_a_sheet_that_is_painted():
    def paint(sheet):
        colours = {"#": "404040", "S": "00B050", "E": "FF0000"}
        for (row, col), symbol in np.ndenumerate([list(line) for line in ROWS]):
            if symbol in colours:
                sheet.cell(row + 3, col + 2).fill = PatternFill("solid", fgColor=colours[symbol])

    reading = read(xlsx([], paint))
    assert reading.maze == BLOCKS
    assert "#00b050 marks the entrance" in reading.note


def test_a_sheet_whose_borders_are_the_walls():
    def rule(sheet):
        for (row, col), openings in np.ndenumerate(ROOMS.cells):
            bits = {"top": 1, "right": 2, "bottom": 4, "left": 8}
            walls = {side: Side("thick") for side, bit in bits.items() if not openings & bit}
            sheet.cell(row + 1, col + 1).border = Border(**walls)

    assert read(xlsx([["S"], [None, None, "E"]], rule)).maze == ROOMS


def test_an_svg_is_read_as_it_is_drawn():
    moved = f'<g transform="translate(5 7) scale(2)"><path d="{SVG_WALLS}" fill="none"/></g>'
    solution = '<polyline points="15,17 35,17 35,37 55,37" stroke="red" fill="none"/>'
    hidden = '<line x1="25" y1="7" x2="25" y2="47" display="none"/>'
    marks = '<circle cx="15" cy="17" r="4" fill="green"/><circle cx="55" cy="37" r="4" fill="red"/>'
    reading = reading_of(svg(f'<g stroke="black">{moved}{hidden}</g>', solution, marks))
    assert (reading.maze, reading.format) == (ROOMS, "svg")
    assert "the lines in #ff0000 are not walls" in reading.note


def test_json_with_a_list_of_walls():
    walls = [{"row": row, "col": col} for row, col in np.argwhere(BLOCKS.cells == 16).tolist()]
    ends = {"start": {"row": 1, "col": 1}, "goal": {"row": 3, "col": 5}}
    assert read(json.dumps({"rows": 5, "cols": 7, "walls": walls} | ends)).maze == BLOCKS


@pytest.mark.parametrize(
    "form", ["// Level 1\n{}", "```json\n{}\n```", "/* [[1, 0], [0, 1]] */ {} // The end"]
)
@pytest.mark.parametrize("ending", ["}", ",\n}"])
def test_json_that_was_edited_by_hand(form, ending):
    rooms = [[{"walls": room} for room in row] for row in sides_of(ROOMS)]
    text = json.dumps({"by": "http://a,]", "moves": [[1, 0], [0, 1], [1, 1]], "cells": rooms})
    assert read(form.format(text[:-1] + ending)).maze == ROOMS


def test_tiled_as_json_with_flipped_tiles():
    tiles = [(symbol == "#") * (5 | 1 << 31) for symbol in "".join(ROWS)]
    ends = [{"name": "Player", "x": 12, "y": 12}, {"type": "goal", "x": 44, "y": 28}]
    layers = [{"name": "Collision", "data": tiles}, {"objects": ends}]
    size = {"width": 7, "height": 5, "tilewidth": 8, "tileheight": 8}
    assert read(json.dumps({"layers": layers} | size)) == (BLOCKS, [])


TILED = '<map width="2" height="2" tilewidth="8" tileheight="8" orientation="{}">{}</map>'
LAYER = '<layer name="{}"><data encoding="{}">{}</data></layer>'
GRID = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(np.array([[0, 1], [1, None]], object)), "type object"),
        (npy(np.array([[0, 1], [1, 0.5]])), "cell 1,1 has 0.5"),
        (npy(np.array([[0, 1], [np.nan, 0]])), "cell 1,0 has nan"),
        (npy(np.zeros((5, 4, 7))), "not one maze"),
        (npy(np.eye(9))[:-8], "cut short"),
        (xlsx([]), "empty"),
        (xlsx(GRID)[:-200], "not a whole .xlsx"),
        (svg('<circle r="9" stroke="black" fill="none"/>'), "curved"),
        (svg('<path d="M0 0L9 9L20 3Z" stroke="black" fill="none"/>'), "slanted"),
        (svg("<line"), "line 1, column"),
        (json.dumps({"easy": GRID, "hard": GRID}), "2 grids"),
        (json.dumps({"name": "a maze"}), "not a maze"),
        (json.dumps({"rows": 2, "cols": 2, "walls": [[0, 0], [5, 5]]}), "off the 2x2 grid"),
        (TILED.format("hexagonal", LAYER.format("Walls", "csv", "0,1,0,0")), "not a square grid"),
        (TILED.format("orthogonal", LAYER.format("Walls", "base64", "AAAA")), "Format to CSV"),
        (TILED.format("orthogonal", LAYER.format("Trees", "csv", "0,1,0,0") * 2), "name one"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_what_is_not_one_maze_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_control_character_in_a_page_gives_a_clear_error():
    with pytest.raises(BadInput, match="not a maze"):
        read("<p>a<br>&#1;x<br>b")
