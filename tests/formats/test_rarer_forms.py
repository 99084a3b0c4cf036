"""The rarer forms and options that docs/formats.md promises, each with its right maze."""

import io
import json

import numpy as np
import pytest
from openpyxl.styles import PatternFill
from openpyxl.styles.colors import Color
from tabulate import tabulate

from mazetrace import BadInput, solve
from mazetrace.maze.cells import SOLID
from tests.formats.conventions import npy, sides_of, xlsx
from tests.formats.helpers import read, reading_of
from tests.formats.test_containers import BLOCKS, ROOMS, ROWS, SVG_WALLS, svg
from tests.formats.test_text import each_row
from tests.support import drawn

TEXT = "\n".join(ROWS)
GRID = (BLOCKS.cells == SOLID).astype(int)
AS_DIGITS = TEXT.replace("#", "1").replace(".", "0")
INVERTED = [[{"#": 0, ".": 1}.get(cell, cell) for cell in row] for row in ROWS]
NUMBERED = "\n".join(f"{n},{','.join(row)}" for n, row in enumerate(ROWS, 1))
IN_BRACES = str([list(row) for row in ROWS]).replace("[", "{").replace("]", "}")
A_CHECK = 'void f() { check("no_such_maze.txt", "Expected load() to throw an error"); }\n'
KINDS = {"#": "wall", ".": "path", "S": "start", "E": "end"}


def by_savetxt(grid):
    np.savetxt(text := io.StringIO(), grid)
    return text.getvalue()


def json_of(**fields):
    return json.dumps(fields)


SAME_BLOCKS = {
    "numpy.savetxt": by_savetxt(GRID),
    "a terminal's colours": TEXT.replace("#", "\x1b[1;44m#\x1b[0m"),
    "HTML entities": TEXT.replace(".", "&nbsp;"),
    "a legend": "k = entrance, h = exit\n" + TEXT.replace("S", "k").replace("E", "h"),
    "column letters": ",A,B,C,D,E,F,G\n" + NUMBERED,
    **{f"tabulate's {form}": tabulate(ROWS, tablefmt=form) for form in ("simple", "rst", "psql")},
    "a comment that is a legend": "# wall, . floor, S start, E exit\n" + TEXT,
    "a legend below": TEXT + "\n\nS = start\nE = goal",
    "a title and a name": "Simple maze\nAnn Smith\n" + TEXT,
    "a padded size": "5,7,,,,,\n" + each_row(",".join, AS_DIGITS),
    "numbered headings": tabulate(AS_DIGITS.split(), "keys", "tsv", showindex=True),
    "Windows-1252": ("Labyrinthe numéro 1\n" + TEXT.replace(".", "·")).encode("cp1252"),
    "JSON that names its wall": json_of(wall=0, grid=INVERTED),
    "a name in the corner": "Row,A,B,C,D,E,F,G\n" + NUMBERED,
    "a literal among many messages": A_CHECK * 9 + f"char[][] maze = {IN_BRACES};",
    "a flat array by lines": "int maze[] = {\n"
    + ",\n".join(",".join(map(str, row)) for row in GRID)
    + "\n};",
    "a Markdown table": "| | | | | | | |\n"
    + "|-" * 7
    + "|\n"
    + each_row(lambda row: "| " + " | ".join(f"`{cell}`" for cell in row) + " |", TEXT),
    "a painted HTML table": "<table>"
    + each_row(lambda row: "<tr>" + "".join(f"<td>{cell}" for cell in row), TEXT)
    .replace("<td>#", '<td style="background-color: black">')
    .replace("<td>.", "<td>")
    + "</table>",
    "an array of strings": npy(np.array(ROWS)),
    "an array of bytes": npy(np.array([list(row) for row in ROWS], "S1")),
    "an array of one layer": npy(GRID[None]),
    "JSON text": json_of(maze=TEXT, about="Two\nlines of words"),
    "JSON, flat": json_of(width=7, height=5, cells=GRID.ravel().tolist()),
    "JSON, split ends": json_of(grid=GRID.tolist(), startX=1, startY=1, endX=5, endY=3),
    "JSON, typed cells": json.dumps([[{"type": KINDS[cell]} for cell in row] for row in ROWS]),
    "JSON, walkable cells": json.dumps([[{"walkable": not wall} for wall in row] for row in GRID]),
    "a page's script": f"<div>Play!</div><script>\nconst maze = {json.dumps(ROWS)};\n</script>",
    "JSON, walls as x y": json_of(
        width=7, height=5, walls=np.argwhere(GRID.T).tolist(), start=[1, 1], goal=[5, 3]
    ),
    "Moving AI": "type octile\nwidth 7\nheight 5\nmap\n"
    + TEXT.translate(str.maketrans("#SE", "T..")),
}


@pytest.mark.parametrize("name", SAME_BLOCKS)
def test_forms_of_the_same_blocks(name):
    assert read(SAME_BLOCKS[name]).maze == BLOCKS


SIDES = np.array(sides_of(ROOMS))
TWO_GRIDS = np.array([SIDES[..., 1], SIDES[..., 2]], int)
AS_BITS = (~ROOMS.cells & 15).tolist()
SAME_ROOMS = {
    "JSON, a flat list of rooms": json_of(
        rows=2, cols=3, cells=[{"walls": room} for room in SIDES.reshape(-1, 4).tolist()]
    ),
    "JSON, wall bits": json.dumps([[{"walls": bits} for bits in row] for row in AS_BITS]),
    "JSON, sides in words": json.dumps(
        [
            [
                dict(zip("nesw", np.where(room, "wall", "open").tolist(), strict=True))
                for room in row
            ]
            for row in SIDES
        ]
    ),
    "JSON, by column": json.dumps(
        [
            [dict(zip(["top", "right", "bottom", "left"], room, strict=True)) for room in column]
            for column in SIDES.swapaxes(0, 1).tolist()
        ]
    ),
    "two grids, each in one line": "right = {}\ndown = {}".format(*TWO_GRIDS.tolist()),
    "an array of two layers": npy(TWO_GRIDS),
    "an array of four flags": npy(SIDES),
    "compact box drawing": "┌───┬─┐\n├─╴ ╵ │\n└─────┘",
    "SVG on a dark page": svg(
        '<rect width="30" height="20" fill="#111"/>',
        f'<path d="{SVG_WALLS}" stroke="white" fill="none"/>',
    ),
}


@pytest.mark.parametrize("name", SAME_ROOMS)
def test_forms_of_the_same_rooms(name):
    assert read(SAME_ROOMS[name]).maze == ROOMS


@pytest.mark.parametrize(
    "ends",
    ["start, goal = (3, 1), (1, 5)", "start_row, start_col = 3, 1\nend_x, end_y = 5, 1"],
)
def test_ends_that_are_assigned_two_at_once(ends):
    assert read(f"maze = {GRID.tolist()}\n{ends}").maze == BLOCKS.with_ends((3, 1), [(1, 5)])


@pytest.mark.parametrize("wall", ["#", "X", "*", "-1"])
def test_costs_with_no_outer_wall(wall):
    maze = read("S 3 w 8\nw 4 8 w\n7 w 6 1\n3 5 6 E".replace("w", wall)).maze
    assert np.array_equal(maze.cells, drawn("S.#.", "#..#", ".#..", "...E").cells)
    assert maze.costs[3].tolist() == [3, 5, 6, 1]


def test_the_numbers_of_tiles_are_no_costs():
    size = {"width": 7, "height": 5, "tilewidth": 8, "tileheight": 8}
    gapped = GRID.copy()
    gapped[0, 1] = gapped[1, 0] = gapped[3, 6] = gapped[4, 5] = 0
    maze = read(json_of(layers=[{"data": (gapped + 1).ravel().tolist()}], **size)).maze
    assert (maze.costs, (maze.cells == SOLID).tolist()) == (None, gapped.astype(bool).tolist())


def test_a_blank_row_of_a_small_field_is_kept():
    assert read("S# #\n ###\n    \n ##E").maze == drawn("S#.#", ".###", "....", ".##E")


def test_blank_rows_that_have_a_number_are_kept():
    text = ",0,1,2,3,4\n0,,,,,\n1,#,#,,#,\n2,S,#,,#,E\n3,,,,#,\n4,,,,,\n"
    assert read(text).maze == drawn(".....", "##.#.", "S#.#E", "...#.", ".....")


def test_five_columns_with_headings_are_no_micromouse_file():
    text = ",0,1,2,3,4\n0,2,0,1,0,0\n1,1,0,1,0,1\n2,0,0,0,0,1\n3,0,1,1,0,0\n4,1,1,0,0,3"
    assert read(text).maze == drawn("S.#..", "#.#.#", "....#", ".##..", "##..E")


def test_a_drawing_in_a_graphs_comments_leaves_it_a_graph():
    text = "#####\n# Roads\n#####\n#  S--A\n#  |  |\n#  B--G\nS A 2\nS B 3\nA G 4\nB G 1"
    assert solve(read(text).maze, "dijkstra").cost == 4


def test_letters_in_an_svg_are_the_ends():
    letters = '<text x="24" y="7">S</text><text x="4" y="17">E</text><text x="14" y="7">?</text>'
    reading = read(svg(f'<path d="{SVG_WALLS}" stroke="black" fill="none"/>', letters))
    assert reading.maze == ROOMS.with_ends((0, 2), [(1, 0)])
    assert "the text at 0,1 marks no end" in reading.note


def test_an_object_that_is_a_tile_stands_on_its_position():
    ends = [
        {"name": name, "gid": 2, "x": 8 * col, "y": 8 * row + 8, "width": 8, "height": 8}
        for name, (row, col) in {"Start": (1, 1), "Exit": (3, 5)}.items()
    ]
    layers = [{"name": "Walls", "data": GRID.ravel().tolist()}, {"objects": ends}]
    size = {"width": 7, "height": 5, "tilewidth": 8, "tileheight": 8}
    assert read(json_of(layers=layers, **size)).maze == BLOCKS


def test_a_darkened_white_is_wall_and_a_sheet_of_notes_is_passed_over():
    def paint(sheet):
        sheet.parent.create_sheet("Notes", 0)["A1"] = "Week 3"
        for row, col in np.argwhere(GRID).tolist():
            sheet.cell(row + 1, col + 1).fill = PatternFill("solid", Color(theme=0, tint=-0.5))

    reading = read(xlsx([], paint))
    assert reading.maze == BLOCKS
    assert "out of 2" in reading.note


def test_the_sheet_on_show_is_the_maze_though_another_is_larger():
    def add_a_larger(sheet):
        other = sheet.parent.create_sheet("Hard")
        for row in np.kron(GRID, np.ones((3, 3), int)).tolist():
            other.append(row)

    assert read(xlsx([list(row) for row in ROWS], add_a_larger)).maze == BLOCKS


@pytest.mark.parametrize(
    ("saved", "rows"),
    [
        ("E\n0\nS\n", "E.S"),
        ("S\nE\n0\n0\n0\n0\n", "SE...."),
        ("0\n1\n1\n1\n1\nS\nE\n", ".####SE"),
        ("type octile\nheight 1\nwidth 3\nmap\n...\n", ["S.E"]),
    ],
)
def test_a_saved_maze_of_one_row_or_column_opens(saved, rows):
    assert read(saved).maze == drawn(*rows)


def test_a_saved_maze_of_one_room_opens():
    assert read("+---+\n| S |\n+---+\n").maze.cells.shape == (1, 1)


def test_a_path_on_a_moving_ai_map_keeps_to_the_land_or_to_the_water():
    text = "type octile\nheight 2\nwidth 3\nmap\n..W\n@WW"
    assert read(text).maze == drawn("SE#", "###")
    assert read(text, entrance=(0, 2)).maze == drawn("##S", "#.E")


def test_wall_may_name_numbers_of_several_digits():
    text = each_row(",".join, TEXT).replace("#", "12", 7).replace("#", "40").replace(".", "0")
    assert read(text, wall="12,40").maze == BLOCKS


def test_unmarked_contest_mazes_follow_micromouse():
    lines = ["+--" * 16 + "+", *["|" + " " * 47 + "|", "+  " * 16 + "+"] * 16]
    maze = read("\n".join([*lines[:-1], lines[0]])).maze
    assert (maze.entrance, maze.exits) == ((15, 0), ((7, 7), (7, 8), (8, 7), (8, 8)))


@pytest.mark.parametrize(
    ("format", "content"),
    [
        ("blocks", TEXT.replace(".", " ")),
        ("walls", "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+"),
        ("underscores", "  __\n|_  |\n ___|"),
        ("bits", "13 1 3\n9 6 10\n12 5 6"),
        ("hex", "D3\nD6"),
        ("json", json.dumps(ROWS)),
    ],
)
def test_format_names_the_reader_and_refuses_a_file_of_another(format, content):
    named = reading_of(content, format=format)
    assert (named.format, named.maze) == (format, read(content).maze)
    for other in ("image", "map"):
        with pytest.raises(BadInput, match=f"not in the {other} format"):
            read(content, format=other)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x7fELF\x02\x01\x01\x00" + bytes(range(256)), "neither text nor a picture"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "has 2 rows, and the header says 3"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n...", "line 6, column 3"),
        ("XXXXXXX\nXP  E X\nX XTX X\nXE  T X\nXXXXXXX", "'P' at 1,1, 'E' at 1,4, 'T' at 2,3"),
        (f"Maze one\n{TEXT}\nMaze two\n{TEXT}", "line 8, column 1: a second drawing"),
        ("1,0,1,1,1\n1,0,0,0,1\n0,1,1,1\n1,0,0,0,1\n1,1,1,0,1", "line 3, column 5: this row has 4"),
        ("int m[] = {\n1,1,1,1,1,\n1,0,0,0,1,\n1,0,1,1,\n1,0,0,0,1,\n1,1,1,1,1\n};", "line 4"),
        ("D1553\n96D3A\nC5546\nC55?6", "line 4"),
        (
            "m = [\n"
            + each_row(lambda r: f"{list(r)},", TEXT).replace("['#', 'S'", "'#', 'S'")
            + "\n]",
            "line 3",
        ),
        ("┌───┬─┐\n├─╴S╵ │\n└─────┘", "between two rows of rooms"),
        ("int maze[] = {" + "0,1,1,0,0,1,0," * 6 + "};", "not a maze"),
        ('{"maze": ["#####", "#S.E', "cut short"),
        (
            svg('<path d="M0 0V20 M10 0V20 M0 0H10 M0 10H10 M40 0V20 M40 20H50" stroke="black"/>'),
            "SVG",
        ),
    ],
    ids=lambda value: (
        value if isinstance(value, str) and len(value) < 40 and "\n" not in value else ""
    ),
)
def test_a_damaged_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)
