"""Files that have two plausible readings, and something in them that decides."""

import json
import re
import warnings

import numpy as np
import pytest
from openpyxl.styles import Border, PatternFill, Side

from mazetrace import BadInput, Maze, parse_maze, solve
from mazetrace.formats.detect import read_maze
from mazetrace.formats.read_options import ReadOptions
from mazetrace.generators.from_recipe import generate
from mazetrace.maze.cells import SOLID
from mazetrace.specs.recipe import Recipe
from tests.formats.conventions import xlsx
from tests.formats.drawing import without_outer_wall
from tests.formats.helpers import read
from tests.formats.test_containers import BLOCKS, ROOMS, ROWS, SVG_WALLS, svg
from tests.support import drawn

OPEN = ["S.......", "..#..#..", ".#......", "....##..", ".#......", "...#...E"]
FIELD = drawn(*OPEN)
ZERO_IS_WALL = [[int(symbol != "#") for symbol in row] for row in OPEN]
ONE_IS_WALL = [[int(symbol == "#") for symbol in row] for row in OPEN]


def lines(rows, form="{}", between=","):
    return "\n".join(form.format(between.join(map(str, row)), n) for n, row in enumerate(rows, 1))


def test_ones_round_the_edge_of_a_field_are_not_an_outer_wall():
    reading = read(lines(ZERO_IS_WALL))
    assert (reading.maze, "'0' is wall" in reading.note) == (FIELD, True)


def test_a_walled_maze_with_no_path_is_not_turned_inside_out():
    assert read("1111111\n1001001\n1001001\n1111111").maze.is_solid((0, 0))


@pytest.mark.parametrize(
    "form", ["Walls are drawn with 0.\n\n{}", "#define WALL 0\n{}", '{{"0": "wall", "map": {}}}']
)
def test_a_file_that_names_its_wall_is_believed(form):
    rows = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]
    assert not read(form.format(rows)).maze.is_solid((0, 0))


def test_a_letter_all_round_is_the_wall_and_that_is_said():
    reading = read("ooooooo\nS###ooo\nooo###E\nooooooo")
    assert reading.maze == drawn("#######", "S...###", "###...E", "#######")
    assert "'O' is wall" in reading.note


@pytest.mark.parametrize(("wall", "floor"), ["B_", "WR"])
def test_the_commoner_symbol_of_an_open_field_is_not_its_wall(wall, floor):
    rows = [row.replace("#", wall).replace(".", floor) for row in OPEN]
    assert read(lines(rows, between=" ")).maze == FIELD


@pytest.mark.parametrize(
    "ends",
    [
        "int startRow = 2, startCol = 3; int endRow = 0, endCol = 5;",
        "const start = {x: 3, y: 2}, goal = {y: 0, x: 5};",
        "#define START_X 3\n#define START_Y 2\n#define END_X 5\n#define END_Y 0",
    ],
)
def test_ends_that_a_program_names(ends):
    maze = read(f"m = {ONE_IS_WALL}\n{ends}").maze
    assert maze == FIELD.with_ends((2, 3), [(0, 5)])


RULE = "+---" * 8 + "+"


@pytest.mark.parametrize(
    "text",
    [
        lines(OPEN, RULE + "\n| {} |", " | ") + f"\n{RULE}",
        ",Unnamed: 0,0,1,2,3,4,5,6,7\n" + lines(ONE_IS_WALL, "{1},{1},{0}"),
        '"",' + ",".join(f'"V{n}"' for n in range(1, 9)) + "\n" + lines(ONE_IS_WALL, '"{1}",{0}'),
        " ".join(f"[,{n}]" for n in range(1, 9)) + "\n" + lines(ONE_IS_WALL, "[{1},]  {0}", "  "),
        json.dumps({"maze": [{"row": list(row)} for row in OPEN]}),
    ],
    ids=["ruled table", "two indices", "R's CSV", "R's print", "wrapped rows"],
)
def test_what_a_tool_puts_round_the_cells(text):
    assert read(text).maze == FIELD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"m = {ONE_IS_WALL}".replace("], ", "],\n").replace("0, 0", "0 0", 1), "line 1.*'0 0'"),
        (str(np.eye(40, dtype=int)), "cells left out"),
        (lines(OPEN) + "\n\n" + lines(OPEN), "line 8, column 1: a second maze or storey"),
    ],
    ids=["lost comma", "shortened", "storeys"],
)
def test_rows_are_neither_dropped_nor_joined(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_two_named_matrices_with_no_line_between():
    text = "h = [[1,1,1],\n[1,0,0],\n[1,1,1]]\nv = [[1,0,1,1],\n[1,0,0,1]]"
    assert read(text).maze == ROOMS


def test_a_frame_beside_an_svgs_outer_wall_makes_no_rooms():
    frame = '<rect x="1" y="1" width="29" height="19" fill="white" stroke="black"/>'
    assert read(svg(frame, f'<path d="{SVG_WALLS}" stroke="black" fill="none"/>')).maze == ROOMS


def test_json_cells_keep_their_costs():
    cells = [[{"wall": s == "#", "weight": 1 + col} for col, s in enumerate(row)] for row in OPEN]
    assert read(json.dumps(cells)).maze.cost_of((0, 6)) == 7


def test_json_rooms_with_their_moves_as_text():
    moves = [["e", "w,s", "south"], ["E", "NEW", "n, w"]]
    assert read(json.dumps([[{"move": each} for each in row] for row in moves])).maze == ROOMS


def painted(rows, extra=lambda sheet: None):
    def paint(sheet):
        sheet["B1"] = "Week three"
        for (row, col), symbol in np.ndenumerate([list(line) for line in rows]):
            cell = sheet.cell(row + 3, col + 2, None if symbol in "#." else symbol)
            if symbol == "#":
                cell.fill = PatternFill("solid", fgColor="000000")
        extra(sheet)

    return read(xlsx([], paint))


def test_a_painted_sheets_margin_and_key_are_not_floor():
    def add_key(sheet):
        sheet["K3"].fill, sheet["L3"], sheet["L4"] = PatternFill("solid", "000000"), "Wall", "Start"

    assert painted(OPEN).maze == FIELD
    with_key = painted(ROWS, add_key)
    assert (with_key.maze, "outside the outer wall" in with_key.note) == (BLOCKS, True)


def test_a_painted_sheet_with_typed_costs():
    maze = painted([row.replace(".", "3") for row in OPEN]).maze
    assert Maze(maze.cells, maze.entrance, maze.exits, "blocks") == FIELD
    assert maze.cost_of((0, 1)) == 3


def test_thick_borders_over_a_thin_grid():
    def rule(sheet):
        for (row, col), openings in np.ndenumerate(ROOMS.cells):
            bits = {"top": 1, "right": 2, "bottom": 4, "left": 8}
            sides = {
                side: Side("hair" if openings & bit else "thick") for side, bit in bits.items()
            }
            sheet.cell(row + 1, col + 1).border = Border(**sides)

    assert read(xlsx([["S"], [None, None, "E"]], rule)).maze == ROOMS


WALLED = ["#######", "#S..#E#", "#.#.#.#", "#.#...#", "#######"]


def in_symbols(wall, floor, entrance, exit_, between=""):
    names = {"#": wall, ".": floor, "S": entrance, "E": exit_}
    return lines([[names[symbol] for symbol in row] for row in WALLED], between=between)


@pytest.mark.parametrize(
    "text",
    [
        in_symbols("1", "0", "200", "201", ","),
        in_symbols("W", "E", "D", "A"),
        in_symbols("2", "0", "1", "3"),
        in_symbols("o", "#", "@", "%"),
        in_symbols("X", " ", "S", "E") + "\n3\n15",
        "2\n1 2 -9\n3 4 -2\n" + in_symbols("x", " ", "S", "E"),
        in_symbols("#", " ", "S", "E") + "\nSolution:\n" + in_symbols("#", "*", "S", "E"),
        in_symbols("1", "0", "S", "E", ",").replace("1", "inf", 1),
    ],
)
def test_the_reading_that_fits_best_wins_whatever_the_symbols(text):
    assert read(text).maze == drawn(*WALLED)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 7\n1 3 9\n2 3 4\n2 4 5\n3 4 2\n4 5 6",
        "0 1 1 0 0\n1 0 0 1 0\n1 0 0 1 1\n0 1 1 0 1\n0 0 1 1 0",
        "3 3\n0 0\n2 2\n__7\n|_*\n*_7",
    ],
    ids=["numbered edges", "adjacency", "a private code"],
)
def test_other_data_is_refused_with_an_example_and_no_line_is_blamed(text):
    with pytest.raises(BadInput, match=r"^this is not a maze") as refusal:
        read(text)
    assert read(refusal.value.advice.partition("\n")[2]).maze.rows == 4


def test_a_list_of_named_edges_is_a_graph_and_no_maze():
    text = "S A 2\nS B 3\nA C 4\nB C 1\nC G 2"
    assert solve(read(text).maze, "dijkstra").cost == 6
    with pytest.raises(BadInput, match=r"^this is not a maze") as refusal:
        read_maze(text.encode(), ReadOptions())
    assert read(refusal.value.advice.partition("\n")[2]).maze.rows == 4


def test_a_tie_names_two_options_and_each_gives_its_maze():
    text = "1 1 1 1 1\n0 1 0 0 1\n1 0 0 0 1\n0 1 1 1 1\n1 1 1 1 1"
    with pytest.raises(BadInput, match="two ways") as refusal:
        read(text)
    walls = re.findall(r"--wall (\d)", str(refusal.value))
    assert [read(text, wall=wall).maze.is_solid((0, 0)) for wall in sorted(walls)] == [False, True]


def test_a_cost_past_nine_is_not_dropped():
    with pytest.raises(BadInput, match="line 1, column 2: a cost is from 1 to 9, and not 16"):
        read(lines([[7, 16, 4, 3, 2] * 2, [1, 5, 6, 9, 8] * 2, [6, 1, 3, 3, 7] * 2] * 3))


def test_of_two_mazes_in_a_program_the_one_taken_is_named():
    other = [row[::-1] for row in WALLED]
    reading = read(f"easy = {WALLED}\nhard = {other}")
    assert (reading.maze, "not the one at line 2" in reading.note) == (drawn(*WALLED), True)
    assert read(f"maze = {WALLED}\nmaze = {other}").maze == drawn(*other)


def test_marks_that_a_wall_would_seal_in_show_that_it_is_floor():
    rows = ["***#****", "********", "-*---*-*", "********", "**-**--*", "********", "****$***"]
    maze = read("\n".join(rows)).maze
    assert (maze.is_solid((2, 0)), maze.entrance) == (True, (0, 3))


def test_s_beside_i_is_the_way_out_and_other_rare_letters_make_the_ends_a_guess():
    assert read(in_symbols("1", "0", "i", "s")).maze == drawn(*WALLED)
    noted = read("\n".join(WALLED).replace("#.#.#.#", "#C#K#.#"))
    assert "and not 'C' at 2,1, 'K' at 2,3" in noted.note


def test_ends_that_a_program_constructs():
    maze = read(f"m = {ONE_IS_WALL}\nPoint start = new Point(2, 3);\nend = Cell(0, 5)").maze
    assert maze == FIELD.with_ends((2, 3), [(0, 5)])


def test_the_first_maze_of_a_contests_input_is_taken_and_that_is_said():
    other = "\n".join(OPEN).replace("E", "G")
    reading = read("2\n5 7\n" + "\n".join(WALLED) + f"\n6 8\n{other}")
    assert (reading.maze, "not the one at line 8" in reading.note) == (drawn(*WALLED), True)


def test_a_row_of_ones_with_a_cross_in_it_is_no_size():
    rows = ["1" * 18 + "x111", "1S" + "0" * 19 + "1", "1" + "0" * 19 + "E1", "1" * 22]
    assert read("\n".join(rows)).maze.rows == 4


def test_of_several_gaps_the_exit_is_one_that_can_be_reached():
    rows = ["# #####", "#      ", "#######", "#####  ", "#######"]
    assert read("\n".join(rows)).maze.exits == ((1, 6),)


@pytest.mark.parametrize(
    "ends", ["int start[2] = {2, 3}, end[2] = {0, 5};", "player: {x: 3, y: 2},\ngoal: {x: 5, y: 0}"]
)
def test_more_ways_to_declare_the_ends(ends):
    assert read(f"m = {ONE_IS_WALL}\n{ends}").maze == FIELD.with_ends((2, 3), [(0, 5)])


@pytest.mark.parametrize(
    "rows", ["... ... S.. .X. E..", "..... .S.E. .XXX. ..... .....", ".... .E.. .S.. ...."]
)
@pytest.mark.parametrize("gap", ["", " "])
def test_the_dots_of_an_open_field_are_floor(rows, gap):
    text = "\n".join(gap.join(row) for row in rows.split())
    with warnings.catch_warnings(action="ignore"):
        assert parse_maze(text) == parse_maze(rows.replace("X", "#").replace(" ", "\n"))


def test_a_damaged_row_in_the_middle_of_a_list_is_not_dropped():
    rows = [str(row) for row in ONE_IS_WALL]
    rows[2] = "[a1, b2, c3, d4, e5, f6, g7, h8]"
    with pytest.raises(BadInput, match=r"line 3, |not a maze"):
        read("m = [" + ",\n".join(rows) + "]")


def test_one_mark_does_not_turn_a_walled_maze_inside_out():
    rows = ["000000000", "S11101110", "010001010", "011101110", "000000000"]
    assert read("\n".join(rows)).maze.is_solid((0, 0))


def test_wall_matrices_that_are_indexed_by_x_first():
    left, top = [[1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 0, 1]], [[1] * 4, [0, 0, 0, 0], [0, 1, 1, 0]]
    ends = {"start": {"x": 0, "y": 0}, "end": {"x": 3, "y": 2}}
    text = json.dumps({"v": np.transpose(left).tolist(), "h": np.transpose(top).tolist(), **ends})
    reading, by_rows = read(text), read(json.dumps({"v": left, "h": top, **ends}))
    assert (reading.maze, reading.maze.exits) == (by_rows.maze, ((2, 3),))
    assert "each list is a column" in reading.note
    with pytest.raises(BadInput, match=r"--invert do not apply to .* thin walls"):
        read(text, invert=True)


def test_a_room_that_is_shut_off_does_not_turn_wall_matrices_inside_out():
    # With 0 as wall, the last column and the last row would make an outer wall with two gaps.
    upright = [[1, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 0], [1, 0, 0, 0]]
    level = [[1, 1, 1, 1], [0, 1, 0, 1], [1, 1, 0, 1], [1, 0, 0, 0]]
    assert "1 is wall" in read(json.dumps({"v": upright, "h": level})).note


def test_an_e_where_the_header_puts_the_entrance_is_no_exit():
    maze = read("4 5\n0 1\n1 E 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 1 1 0 1").maze
    assert (maze.entrance, maze.exits) == ((0, 1), ((3, 3),))


def test_a_separator_that_ends_every_row_is_no_column_unless_floor_is_empty():
    reading = read(lines([row.replace(".", " ") for row in OPEN], "{},"))
    assert (reading.maze, "is no column" in reading.note) == (FIELD, True)
    assert read(lines(OPEN, "{},").replace(".", "")).maze.cols == FIELD.cols + 1


def test_ones_with_many_gaps_in_their_outer_wall_are_said_to_be_a_guess():
    rows = ["1011111011", "1000100001", "1110101111", "1000100001", "1011101101", "1111111101"]
    assert "'1' is wall (--invert" in read(lines(rows)).note


def test_a_lone_p_contests_s_as_the_entrance():
    with pytest.raises(BadInput, match="'S' at 1,1, 'G' at 1,5, 'P' at 3,1 are the ends"):
        read(in_symbols("#", ".", "S", "G").replace("#.#...#", "#P#...#"))


def test_two_and_three_are_the_ends_beside_the_codes_of_items():
    reading = read(in_symbols("1", "0", "2", "3").replace("1010001", "1516001"))
    assert (reading.maze, "not '5' at 3,1" in reading.note) == (drawn(*WALLED), True)


def test_e_and_s_in_the_corners_of_a_field_are_refused_with_both_choices():
    with pytest.raises(BadInput, match=r"entrada; give --entrance 5,7 --exit 0,0, or --entrance 0"):
        read(lines(OPEN, between="")[::-1].replace("#", "X"))


@pytest.mark.parametrize("form", ["{}", "[{}]"])
@pytest.mark.parametrize(("wall", "floor"), [("WALL", "GRASS"), ("rock", "path")])
def test_a_table_of_words_may_have_one_that_is_not_known(form, wall, floor):
    rows = in_symbols(wall, floor, "start", "end", ", ").split("\n")
    assert read("\n".join(map(form.format, rows))).maze == drawn(*WALLED)


def test_rows_of_letters_are_not_taken_for_words():
    assert read(in_symbols("X", "R", "M", "T")).maze == drawn(*WALLED)
    with pytest.raises(BadInput, match="line 4, column 8: this row has 8 cells"):
        read("3 7\nOOOXOOO\nOXOXOXO\nOXOOOXOZ")


def test_blocks_of_dashes_and_bars_are_refused_with_an_option_that_reads_them():
    rows = ["+-+------+", "|S|     E|", "| | -+ --+", "|    |   |", "| --   | |", "+------+-+"]
    with pytest.raises(BadInput, match=re.escape("give --wall '+-|'")):
        read("\n".join(rows))
    assert read("\n".join(rows), wall="+-|").maze.exits == ((1, 8),)


@pytest.mark.parametrize("wall", "X*%█")
def test_digits_are_costs_whatever_the_wall_is_drawn_with(wall):
    rows = ["#######", "#S.9.E#", "#.###.#", "#..2..#", "#######"]
    maze = read("\n".join(rows).replace("#", wall)).maze
    assert (maze, maze.cost_of((1, 3))) == (read("\n".join(rows)).maze, 9)


def test_a_lone_digit_is_an_end_where_no_letter_is():
    assert read(in_symbols("#", " ", " ", "9")).maze == drawn(*WALLED)


RIMMED = ["..#....", "..###..", "......#", "..#....", "..####.", "...#.##", "......."]


def test_floor_round_a_field_is_no_outer_wall_if_its_gaps_lead_nowhere():
    rows = [[int(symbol == ".") for symbol in row] for row in RIMMED]
    maze = read(lines(rows)).maze
    assert (maze.is_solid((0, 2)), maze.entrance, maze.exits) == (True, (0, 0), ((6, 6),))


@pytest.mark.parametrize("call", ["find_path(0, 0)", "solveMazeUtil(m, 0, 0, sol)"])
def test_the_cell_that_a_program_starts_from_is_floor(call):
    rows = [[1, 1, 1, 1, 1], [1, 1, 1, 0, 1], [1, 1, 1, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]
    assert read(f"m = {rows}\n{call}").maze.is_solid((1, 3))


def test_a_games_first_level_is_taken_however_large_its_last_is():
    first = [[1, 0, 1, 0], [1, 0, 1, 1], [1, 1, 1, 0], [0, 0, 1, 1]]
    reading = read(f"one = {first}\ntwo = {ZERO_IS_WALL * 3}")
    assert (reading.maze.rows, "not the one at line 2" in reading.note) == (4, True)


def test_a_solver_may_be_told_its_start_and_test_for_its_exit():
    text = f"if (x == 5 && y == 0) return;\nm = {ONE_IS_WALL}\nsolve(m, 0, 7, seen, paths);"
    assert read(text).maze == FIELD.with_ends((0, 7), [(5, 0)])


def test_an_exit_is_not_guessed_blindly_beside_marks_that_may_be_exits():
    text = in_symbols("#", ".", "S", "M").replace("#.#...#", "#M#...#")
    with pytest.raises(BadInput, match="'S' at 1,1, 'M' at 1,5 are the ends"):
        read(text)
    assert read(text.replace("#.#.#.#", "#.#.#..")).maze.exits == ((2, 6),)


def test_a_list_that_is_only_named_after_the_player_gives_no_entrance():
    text = json.dumps({"maze": ONE_IS_WALL, "playerSkills": [[2, 0], [4, 2]]})
    assert read(text).maze == FIELD


def test_open_ground_is_not_a_solid_block_with_a_corridor_round_it():
    rows = ["1" * 21, "0" * 10 + "S" + "0" * 10, *["0" + "1" * 19 + "0"] * 16]
    rows += ["0" * 10 + "E" + "0" * 10, "0" * 21]
    maze = read(lines(rows, "{}|", "")).maze
    assert (maze.cols, maze.is_solid((5, 0)), maze.is_solid((5, 5))) == (21, True, False)


@pytest.mark.parametrize(("wall", "seed"), [(0, 0), (0, 1), (0, 2), (0, 3), (None, 2)])
def test_corridors_round_the_edge_of_a_maze_are_no_outer_wall(wall, seed):
    maze = without_outer_wall(generate(Recipe(21, 21, "kruskal", seed=seed)))
    cells = [[wall if cell == SOLID else 1 for cell in row] for row in maze.cells]
    assert read(json.dumps(cells)).maze == maze


def test_a_narrower_maze_under_its_own_title_is_not_taken_for_a_header():
    small = lines([row[:5] for row in ONE_IS_WALL], between=" ")
    large = lines([row * 2 for row in ONE_IS_WALL], between=" ")
    with pytest.raises(BadInput, match="line 9, column 1: a second drawing"):
        read(f"Level one\n{small}\nLevel two\n{large}")
