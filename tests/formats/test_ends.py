"""Where a file seems to give its ends, they are taken and named, or the file is refused."""

import json

import pytest

from mazetrace import BadInput, load_maze, save_maze
from tests.formats.helpers import read
from tests.support import drawn

ROWS = ["#######", "#S..#E#", "#.#.#.#", "#.#...#", "#######"]
MAZE, TEXT = drawn(*ROWS), "\n".join(ROWS)
BARE = TEXT.replace("S", ".").replace("E", ".")
ARRAY = "m = " + str([[int(symbol == "#") for symbol in row] for row in ROWS])


def marked(entrance, exit_, third="."):
    symbols = str.maketrans("#.SE?", f"10{entrance}{exit_}{third.replace('.', '0')}")
    return TEXT.replace("#.#...#", "#?#...#").translate(symbols)


@pytest.mark.parametrize("marks", ["IF", "IS", "xy", "PL", "23", "ZK", "bc", "▓▒", "EX"])
def test_unusual_marks_are_the_ends_and_that_is_said(marks):
    reading = read(marked(*marks))
    assert (reading.maze, "marks the entrance" in reading.note) == (MAZE, True)


@pytest.mark.parametrize("marks", ["DSF", "CSF", "423", "RGB", "JKL"])
def test_more_marks_than_ends_are_refused_with_their_places(marks):
    with pytest.raises(BadInput, match=f"'{marks[0]}' at 1,1.*give --entrance R,C and --exit"):
        read(marked(*marks))
    assert read(marked(*marks), entrance=(1, 1), exits=((1, 5),)).maze == MAZE


def test_of_two_players_the_first_runs_to_the_exit():
    reading = read(marked("A", "E", "B"))
    assert (reading.maze, "mark the ends, and not" in reading.note) == (MAZE, True)


def test_a_lone_mark_is_the_end_that_its_place_suggests():
    assert read(marked("0", "0", "2")).maze.entrance == (3, 1)
    assert read(marked("0", "2")).maze.exits == ((1, 5),)


def test_a_lone_mark_far_from_the_corner_is_the_entrance_if_a_gap_lies_beyond_it():
    maze = read("1111111\n1000101\n1010101\n1010201\n1111101").maze
    assert (maze.entrance, maze.exits) == ((3, 4), ((4, 5),))


def test_e_before_s_among_unusual_symbols_is_an_entrada():
    reading = read("MMMMMMM\nEPPPMPM\nMPMPMPM\nMPMPPPS\nMMMMMMM")
    assert (reading.maze.entrance, "entrada" in reading.note) == ((1, 0), True)


def test_walls_that_fill_a_field_and_shut_in_an_end_are_not_taken_on_trust():
    rows = ["******@*****", "************", "-**********-", "-**********-", "************"]
    rows += ["------------", "************", "-**********-", "-**********-", "$****---****"]
    with pytest.raises(BadInput, match=r"two ways; give .*--wall=-"):
        read("\n".join(rows))


def test_two_higher_bits_that_are_each_set_once_are_the_ends():
    maze = read("13 1 35\n9 6 10\n28 5 6").maze
    assert (maze.entrance, maze.exits) == ((2, 0), ((0, 2),))
    assert "not about walls" in read("13 1 19\n9 6 10\n28 5 6").note


def test_one_mark_in_two_places_is_both_ends():
    assert read(marked("E", "E")).maze == MAZE


def test_e_at_the_top_and_s_at_the_bottom_are_said_to_be_a_guess():
    text = "4 5\n##E##\n#...#\n#...#\n##S##"
    assert "'S' is the start" in read(text).note
    assert read("3 5\n#####\nS...E\n#####").note == ""


@pytest.mark.parametrize(
    "ends",
    [
        "solve(m, 3, 1, 1, 5)",
        "path = a_star(m, (3, 1), (1, 5))",
        "int sx = 1, sy = 3, ex = 5, ey = 1;",
        "int rowStart = 3, colStart = 1, rowTarget = 1, colTarget = 5;",
        "inicio = (3, 1)\nsalida = (1, 5)",
        "int[] src = new int[]{3, 1}, dst = new int[]{1, 5};",
        "# A remark that goes on.\n" * 100 + "start = 3, 1\nend = 1, 5\n" + "# And on.\n" * 300,
    ],
    ids=lambda ends: ends[:20],
)
def test_ends_in_a_program(ends):
    assert read(f"{ARRAY}\n{ends}").maze == MAZE.with_ends((3, 1), [(1, 5)])


def test_ends_that_are_named_in_numbers_outweigh_unusual_marks():
    maze = read(f"start: 3,1\nend: 3,5\n{marked('Q', 'T')}").maze
    assert maze == MAZE.with_ends((3, 1), [(3, 5)])


def test_a_list_of_positions_runs_from_the_entrance_to_the_exit():
    reading = read(f"1 1\n3 3\n2 1\n1 5\n{BARE}")
    assert (reading.maze, "1,1 and 1,5 in the header" in reading.note) == (MAZE, True)
    with pytest.raises(BadInput, match="off the grid; give --entrance"):
        read(f"1 1\n3 3\n2 1\n9 9\n{BARE}")


FIELD = "#######\n#.....#\n#.#.#.#\n#.....#\n#######\n"


def with_marks(text, **places):
    rows = [list(row) for row in text.split()]
    for mark, (row, col) in places.items():
        rows[row][col] = mark.replace("gap", ".")[0]
    return "\n".join(map("".join, rows)) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        FIELD + "start 1, 3\nend 3, 1\n",
        "7\n1 3\n3 1\n" + FIELD,
        json.dumps({"maze": FIELD.split(), "start": [1, 3], "end": [3, 1]}),
    ],
)
def test_positions_that_fit_in_either_order_are_refused_with_both(text):
    both = "give --entrance 1,3 --exit 3,1, or --entrance 3,1 --exit 1,3"
    with pytest.raises(BadInput, match=f"row col or x y; {both}"):
        read(text)
    assert read(text, entrance=(3, 1), exits=((1, 3),)).maze.entrance == (3, 1)


def test_positions_that_fit_in_one_order_are_read_so():
    maze = read(FIELD + "start 5, 1\nend 1, 3\n").maze
    assert (maze.entrance, list(maze.exits)) == ((1, 5), [(3, 1)])


def test_an_e_in_the_left_wall_is_refused_unless_we_saved_it(tmp_path):
    text = with_marks(FIELD, E=(1, 0), S=(3, 6))
    with pytest.raises(BadInput, match=r"entrada; give --entrance 3,6 --exit 1,0, or --entrance 1"):
        read("5 7\n" + text)
    for name in ("saved.txt", "saved.csv"):
        save_maze(maze := drawn(*text.split()), tmp_path / name)
        assert load_maze(tmp_path / name) == maze


@pytest.mark.parametrize(
    ("places", "entrance", "exits"),
    [
        ({"E": (1, 0), "gap": (3, 6)}, (1, 0), [(3, 6)]),
        ({"E": (3, 6), "gap": (1, 0)}, (1, 0), [(3, 6)]),
        ({"*": (3, 5), "gap": (1, 0)}, (3, 5), [(1, 0)]),
        ({"G": (3, 5), "gap": (1, 0)}, (1, 0), [(3, 5)]),
        ({"S": (1, 3), "gap": (1, 0), "gap2": (3, 6)}, (1, 3), [(1, 0), (3, 6)]),
        ({"S": (1, 1), "D": (3, 5)}, (1, 1), [(3, 5)]),
        ({"D": (1, 1), "S": (3, 5)}, (1, 1), [(3, 5)]),
        ({"X": (0, 1), "X2": (4, 5), "gap": (0, 4), "gap2": (0, 5)}, (0, 1), [(4, 5)]),
    ],
)
def test_marks_and_gaps_give_the_ends_by_where_they_stand(places, entrance, exits):
    maze = read("5 7\n" + with_marks(FIELD, **places)).maze
    assert (maze.entrance, sorted(maze.exits)) == (entrance, exits)


def test_a_maze_that_has_lost_its_line_ends_is_not_one_row():
    with pytest.raises(BadInput, match="not a maze"):
        read(marked("2", "3").replace("\n", ""))


def test_where_the_ends_connect_both_ways_round_the_floor_in_one_piece_is_taken():
    rows = ["0010010", "0010010", "1131111", "0000010", "0111410", "0101110", "0100010"]
    assert "'0' is wall" in read("\n".join(rows)).note
