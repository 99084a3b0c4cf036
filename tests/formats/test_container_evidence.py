"""Containers whose ends, layers, colours or several mazes are easy to overlook."""

import io
import json

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill
from openpyxl.writer.theme import theme_xml

from mazetrace import BadInput
from mazetrace.formats.contest import A_FORM_THAT_WE_READ
from tests.formats.conventions import npy, sides_of
from tests.formats.helpers import read
from tests.formats.test_containers import BLOCKS, ROOMS, ROWS, SVG_WALLS, svg

GRID = [[int(symbol == "#") for symbol in row] for row in ROWS]
TILES = [tile for row in GRID for tile in row]
SIZE = {"width": 7, "height": 5, "tilewidth": 8, "tileheight": 8}


@pytest.mark.parametrize(
    "write",
    [
        lambda row, col: [float(row), float(col)],
        lambda row, col: [str(row), str(col)],
        lambda row, col: {"x": float(col), "y": f"{row}.0"},
        lambda row, col: f"({row}.0, {col}.0)",
        lambda row, col: f"{row}-{col}",
    ],
)
def test_json_ends_however_their_numbers_are_written(write):
    text = json.dumps({"grid": GRID, "start": write(3, 1), "goal": write(1, 5)})
    maze = read(text).maze
    assert (maze.entrance, *maze.exits) == ((3, 1), (1, 5))


def test_a_json_end_that_is_no_cell_is_not_dropped_in_silence():
    assert "'start' means nothing" in read(json.dumps({"grid": GRID, "start": [1.5, 1]})).note


@pytest.mark.parametrize("form", ["{}", "# Level 1\nmaze = {}\n"])
@pytest.mark.parametrize("collect", [list, tuple, set, "".join])
def test_a_python_dict_of_open_moves(form, collect):
    moves = {
        (row, col): collect(move for move, wall in zip("URDL", room, strict=True) if not wall)
        for row, rooms in enumerate(sides_of(ROOMS))
        for col, room in enumerate(rooms)
    }
    assert read(form.format(moves)).maze == ROOMS


def test_a_small_dict_in_a_program_does_not_hide_its_maze():
    assert read(f"NAMES = {{(0, 1): 'R', (1, 0): 'D'}}\nmaze = {ROWS}").maze == BLOCKS


def test_tiled_groups_in_json_pass_on_their_names_and_offsets():
    ends = [{"name": "Start", "x": 4, "y": 12}, {"name": "Exit", "x": 36, "y": 28}]
    layers = [
        {"name": "Decor", "data": [0] * 34 + [3]},
        {"name": "Walls", "layers": [{"name": "Inner", "layers": [{"data": TILES}]}]},
        {"offsetx": 8, "layers": [{"objects": ends}]},
    ]
    assert read(json.dumps(SIZE | {"layers": layers})).maze == BLOCKS


def test_tiled_groups_in_xml_but_not_the_objects_of_a_tileset():
    size = " ".join(f'{key}="{value}"' for key, value in SIZE.items())
    text = f"""<map {size}>
      <tileset><tile><objectgroup><object name="Start"/></objectgroup></tile></tileset>
      <group><layer name="Walls"><data>{str(TILES)[1:-1]}</data></layer></group>
      <group offsetx="8"><objectgroup>
        <object name="Start" x="4" y="12"/><object name="Exit" x="36" y="28"/>
      </objectgroup></group>
    </map>"""
    assert read(text) == (BLOCKS, [])


@pytest.mark.parametrize(("entrance", "exit_"), [(4, 5), (5, 4)])
def test_a_workbooks_own_theme_tells_its_ends_apart(entrance, exit_):
    book, data = openpyxl.Workbook(), io.BytesIO()
    usual = {4: "4F81BD", 5: "C0504D"}
    theme = theme_xml.replace(usual[entrance], "00B050").replace(usual[exit_], "FF0000")
    book.loaded_theme = theme.encode()
    for (row, col), symbol in np.ndenumerate([list(line) for line in ROWS]):
        if number := {"#": 1, "S": entrance, "E": exit_}.get(symbol):
            book.active.cell(row + 1, col + 1).fill = PatternFill("solid", Color(theme=number))
    book.save(data)
    assert read(data.getvalue()).maze == BLOCKS


@pytest.mark.parametrize("value", [np.inf, -np.inf])
@pytest.mark.parametrize("where", [np.s_[0, 0], np.s_[2, 2], np.s_[0]])
def test_infinity_in_an_array_of_0_and_1_is_one_more_wall(where, value):
    array = np.array(GRID, float)
    array[where] = value
    assert read(npy(array)).maze.cells.tolist() == BLOCKS.cells.tolist()


def test_an_array_that_is_as_much_infinity_as_1_is_refused():
    array = np.array(GRID, float)
    array[[0, -1]] = np.inf
    with pytest.raises(BadInput, match="mixes 0, 1 and inf"):
        read(npy(array))


def test_json_cells_that_call_themselves_the_start_point():
    names = {"S": {"startPoint": True}, "E": {"endPoint": True}}
    cells = [[{"wall": each == "#"} | names.get(each, {}) for each in row] for row in ROWS]
    assert read(json.dumps(cells)) == (BLOCKS, [])


TEXT = "\n".join(ROWS)
TABLE = "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS) + "</table>"


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        (json.dumps([{"grid": GRID}, {"grid": ["###", "#.#", "###"]}]), "largest of 2"),
        (json.dumps({"hard": GRID, "easy": ["###", "#.#", "###"]}), "and not 'easy'"),
        (f"```\n{TEXT}\n```\n\n```\n{TEXT}\n```", "code block 1 of 2"),
        (f"<pre>{TEXT}</pre>{TABLE}", "not in a table"),
        (TABLE * 2, "table 1 of 2"),
    ],
    ids=["levels", "names", "fences", "pre and table", "tables"],
)
def test_one_of_several_mazes_is_taken_with_a_word(content, remark):
    assert remark in read(content).note


WALLS = f'<path d="{SVG_WALLS}" stroke="black" fill="none"/>'
LEVEL = {"layers": [{"name": "Walls", "data": TILES}]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(np.array([GRID, GRID])), "not one maze"),
        (svg(WALLS, f'<g transform="translate(40 0)">{WALLS}</g>'), "several drawings"),
        (json.dumps(SIZE | {"layers": [LEVEL, LEVEL]}), "2 layers"),
        (json.dumps(SIZE | {"layers": [{"data": [1] * 35}]}), "no walls"),
        ("{(0, 0): [RIGHT], (0, 1): [LEFT]}", "dict of cells"),
    ],
    ids=["npy", "svg", "tiled", "bare ground", "names in a dict"],
)
def test_a_refusal_shows_a_form_that_is_read(content, cause):
    with pytest.raises(BadInput, match=cause) as refused:
        read(content)
    assert refused.value.advice == A_FORM_THAT_WE_READ
