import json
import sys

import pytest

from mazetrace import BadInput, load_maze
from mazetrace.formats.writers import write_maze
from tests.formats.helpers import read
from tests.support import drawn, fewest_moves

ROWS = ["#########", "#S..#...#", "###.#.#.#", "#.....#E#", "#########"]
MAZE = drawn(*ROWS)
TEXT = "\n".join(ROWS)
THIN = write_maze(load_maze("thin-walls")).data.decode()


def with_symbols(symbols, text=TEXT):
    return text.translate(str.maketrans("#.SE", symbols))


def each_row(form, text=TEXT):
    return "\n".join(map(form, text.split("\n")))


CONVENTIONS = {
    "ours": TEXT,
    "spaces": with_symbols("# SG"),
    "cs50": with_symbols("█ AB"),
    "pacman": with_symbols("% P."),
    "stars": with_symbols("* SF"),
    "crosses": with_symbols("XOSG"),
    "bits": with_symbols("10SE"),
    "spaced": each_row(" ".join, with_symbols("#-SE")),
    "csv": each_row(",".join, with_symbols("10SE")),
    "rows cols": "5 9\n" + TEXT,
    "cols, rows": "9\n5\n" + TEXT,
    "x y header": "9 5\n1 1\n7 3\n" + each_row(" ".join, with_symbols("1000")),
    "thin": THIN.rstrip(),
}

SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "dos": lambda text: text.encode("cp437") + b"\x1a",
    "title": lambda text: f'Maze 3: "Über" (hard), by Zoë\n==========\n\n{text}\n\nThe end.',
    "comment": lambda text: f"# level one\n{text}",
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n \n") + "\n\n",
    "one empty line": lambda text: "\n\n".join(text.rsplit("\n", 1)),
    "indented": lambda text: each_row("\t  {}  ".format, text),
    "first line not indented": lambda text: each_row("    {}".format, text).lstrip(),
    "lower case": str.lower,
    "quoted mail": lambda text: each_row("> {}".format, text),
    "html": lambda text: f"<html><h1>Maze</h1><pre>{text}</pre><p>Enjoy</p></html>",
    "html breaks": lambda text: each_row("{}<br>".format, text).replace(" ", "&nbsp;"),
    "python": lambda text: f'maze = """{text}"""\nprint(maze)',
    "java": lambda text: "String[] maze = {\n" + each_row('    "{}",'.format, text) + "\n};",
    "c": lambda text: "char *maze =\n" + each_row('  "{}\\n"'.format, text) + ";",
    "json": lambda text: json.dumps(text.split("\n"), ensure_ascii=False),
}


@pytest.fixture(scope="module")
def clean():
    return {name: read(text) for name, text in CONVENTIONS.items()}


def test_each_convention_gives_its_maze(clean):
    for name, reading in clean.items():
        assert reading.maze == (load_maze("thin-walls") if name == "thin" else MAZE), name


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one_does(saved, clean):
    for name, text in CONVENTIONS.items():
        assert read(SAVED[saved](text)) == clean[name], name


def test_dos_box_drawing_is_not_taken_for_letters():
    text = "┌───┬───┐\r\n│ S     │\r\n├───┘   │\r\n│ E     │\r\n└───┴───┘"
    assert read(text.encode("cp437")) == read(text)


def test_a_table_may_stand_in_a_cell_of_another():
    inner = each_row(lambda row: "<tr><td>" + "<td>".join(row))
    page = f"<table><tr><td>Menu<td><table>{inner}</table></table>"
    assert read(page) == (MAZE, ["table 2 of 2 is the maze"])


def test_our_own_blocks_are_read_without_chardet(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert read(TEXT) == read(TEXT.replace("\n", "\r\n")) == (MAZE, [])


BITS = with_symbols("10SE")


@pytest.mark.parametrize(
    "text",
    [
        each_row(";".join, BITS),
        each_row("\t".join, BITS),
        each_row(lambda row: ", ".join(row) + ",", BITS),
        each_row("   ".join, BITS),
        each_row(lambda row: ",".join(f'"{cell}"' for cell in row), BITS),
        each_row(
            lambda row: (
                ",".join(row).replace("1", "1.0").replace("0,", "0.0,").replace("1.0.0", "1.0")
            ),
            BITS,
        ),
        'My maze,\n""\n' + each_row("{},".format),
        "sep=,\n" + each_row(",".join, BITS),
        "sep=;\nMy maze;;;\n;;;\n" + each_row(lambda row: ";;" + ";".join(row) + ";;", BITS),
        each_row(lambda row: ",".join(row).replace(".", "")),
        ",0,1,2,3,4,5,6,7,8\n"
        + "\n".join(f"{n}," + ",".join(r) for n, r in enumerate(BITS.split())),
        "char[][] maze = {\n" + each_row(lambda row: "{" + str(list(row))[1:-1] + "},") + "\n};",
        json.dumps([list(row) for row in ROWS], indent=1),
        "<table>" + each_row(lambda row: f"<tr><td>{'</td><td>'.join(row)}</td></tr>") + "</table>",
        "<table>" + each_row(lambda row: "<tr><td>" + "<td>".join(row)),
        "<table>" + each_row(lambda row: "<tr><td><b>" + "</b><td><b>".join(row)),
        f"<html><body><script>'<pre>'</script></body></html><pre>{TEXT}<!-- # --></pre>",
        with_symbols("⬛⬜SE"),
    ],
)
def test_tables_and_arrays(text):
    assert read(text) == (MAZE, [])


@pytest.mark.parametrize(
    "text",
    [
        "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+",
        "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o",
        "+-------+\n| S     |\n+----   |\n| E     |\n+-------+",
        "┌───┬───┐\n│ S     │\n├───┘   │\n│ E     │\n└───┴───┘",
        "+--+--+\n|S    |\n|     |\n+--+  +\n|E    |\n|     |\n+--+--+",
        "+--+--+\nS     |\n+--+  +\n|     |\n+E +--+",
        "+  +--+\n|     |\n+--+  +\n      |\n+--+--+",
        "Maze 1\n------\n+==+==+\n|S    |\n+==+  +\n|E    |\n+==+==+",
        ".___.___.\n| S     |\n.___.   .\n| E     |\n.___.___.",
        "   S\n  +  +--+\n  |     |\n  +--+  +\nE       |\n  +--+--+",
        " - -\n|S .|\n -\n|E .|\n - -",
        "  __\n|_  |\n ___|",
        "D3\nD6\n\n0,0\n0,1\nESW",
    ],
)
def test_ways_to_draw_the_same_thin_walls(text):
    maze = read(text).maze
    assert (maze.cells.tolist(), maze.entrance, maze.exits) == (
        [[2, 12], [2, 9]],
        (0, 0),
        ((1, 0),),
    )


def test_formats_of_one_line_a_cell():
    num = read("0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 1 1 0\n1 1 1 1 0 0\n").maze
    pyamaze = read(
        'cell,N,S,E,W\n"(1, 1)",0,0,1,0\n"(2, 1)",0,0,1,0\n"(1, 2)",0,1,0,1\n"(2, 2)",1,0,0,1'
    )
    assert num.cells.tolist() == pyamaze.maze.cells.tolist() == [[2, 12], [2, 9]]
    assert (num.entrance, pyamaze.maze.entrance) == ((1, 0), (1, 1))


@pytest.mark.parametrize(
    ("text", "said", "override"),
    [
        (with_symbols("~ SE"), "'~' is wall (--wall", {"wall": "~"}),
        (with_symbols("01SE"), "'0' is wall (--invert", {"wall": "0"}),
        (with_symbols("#.@$"), "'@' marks the entrance", {"entrance": (1, 1), "exits": ((3, 7),)}),
        ("##level##\n" + TEXT + "\n###end###", "line 7 is a title", None),
        (with_symbols("#..E"), "the entrance is 1,1", {"entrance": (1, 1)}),
        (TEXT.replace("#.....", "#S...."), "first of 2 entrances", {"entrance": (1, 1)}),
        (
            each_row(
                lambda r: "".join(c * 2 if c in "# " else c + " " for c in r), with_symbols("# SE")
            ),
            "two characters wide",
            None,
        ),
    ],
)
def test_a_guess_is_said_and_its_override_silences_it(text, said, override):
    guessed = read(text)
    assert guessed.maze == MAZE
    assert said in guessed.note
    if override:
        assert read(text, **override) == (MAZE, [])


def test_invert_swaps_the_usual_polarity():
    assert read("S01\n10E\n").maze == drawn("S.#", "#.E")
    assert read("S01\n10E\n", invert=True).maze == drawn("S#.", ".#E")


def test_trimmed_rows_are_padded_with_floor():
    assert read("S #\n#\n  E\n").maze == drawn("S.#", "#..", "..E")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n\n", "empty"),
        (
            "Dear class,\nplease find the homework attached.\n",
            "this is not a maze",
        ),
        ("def f(x):\n    return [x, 1]\n\n# ----\n", "not a maze"),
        ("x = 1\n" * 30 + 'print("R.", ".D")\n', "not a maze"),
        ("name,age\n1,23\n2,31\n", "not a maze"),
        ("530070000\n600195000\n098000060\n800060003\n", "not a maze"),
        ("####\n####\n", "not a maze"),
        ("0 1\n1 2\n2 3\n0 3", "not a maze"),
        (f"{TEXT}\n\n{TEXT}", "line 7, column 1: a second maze"),
        ("3 3\n\n3 3\n", "not a maze|one symbol"),
        ("1,#REF!,1,1\n1,S,E,1\n1,1,1,1\n", "line 1, column 2: .* not '#REF!'"),
        (",,1,#DIV/0!\nS,1,,1\n1,1,E,1\n", "line 1, column 4: .* not '#DIV"),
        ("S,1,,1\n1,1,E,1\n,#NAME?,,\n", "line 3, column 2: .* not '#NAME"),
        ("9,#N/A,1,3\n10,9,6,10\n12,4,5,6\n", "line 1, column 2: .* not '#N/A'"),
        ("13,1,3\n9,6,10\n12,oops,6\n", "line 3, column 2: .* not 'oops'"),
        ("13 oops 3\n9 6 10\n10 13 2\n12 5 6\n", "line 1, column 2: .* not 'oops'"),
        ("0 0 0 0 0\n1 1 0 1 0\n0 0 0 1 0\n0 NaN 1 1 0\n", "line 4, column 2: .* not 'NaN'"),
        ("moves = [(-1, 0), (0, 1), (1, 0), (0, -1)]\nprint(moves)", "not a maze"),
        (b"PK\x03\x04\x00\x00abc", "export the sheet as CSV"),
        (TEXT.replace("###.#.#.#", "###.#.#"), "line 3, column 8: this row has 7 cells"),
        ("6 9\n" + TEXT, "line 1, column 1: the header says 6 by 9"),
        ("5 9\n0 0\n9 9\n" + with_symbols("#..."), "header's entrance or exit"),
        (f"{TEXT}\nLevel two\n{TEXT}", "line 7, column 1: a second drawing"),
        ("+--+--+\n|S  |E|\n+--+--+", "line 2, column 5"),
        ("+--+--+\n|S   E|\n+--+  +\n|     |", "line 4"),
        ("0 0 0 1 1 1\n0 1 0 1 0 1\n0 3 1 1 0 1\n", "3 of the 4 cells"),
        ("type octile\nheight 2\nwidth 3\nmap\n...\n.?.\n", "line 6, column 2"),
        ("type octile\nheight 90000\nwidth 90000\nmap\n", "past the limit"),
        ("90000 90000\n" + TEXT, "past the limit"),
        ("0 0 0 1 1 1\n90000 90000 1 1 1 1\n", "past the limit"),
        ("S" + "." * 20_000 + "E\n" + "# #\n" * 20_000, "past the limit"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_soundly_is_refused_with_its_place(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("#S..#...#", "#S..#...#  // start").replace("###.#.#.#", "###.#.#.# narrow"),
        "  012345678\n" + "\n".join(f"{n} {row}" for n, row in enumerate(ROWS)),
        "start: 1,1\nend: 3,7\n" + with_symbols("#..."),
        with_symbols("#.IO"),
        with_symbols("#.EX"),
        each_row(" ".join, with_symbols("#0SE")).replace("#", "-1"),
        "maze = [" + ";\n".join(" ".join(row) for row in BITS.split()) + "];",
        "m = [\n" + each_row(lambda row: f"{list(row)},  # row [1]") + "\n]\nd = [[0, 1], [1, 0]]",
        f"maze = {json.dumps(ROWS)}\nways = ['N', 'E', 'S', 'W']",
        json.dumps({"maze": (MAZE.cells // 16).tolist(), "start": [1, 1], "end": [3, 7]}),
        f"{MAZE.cells / 16 // 1}\nstart = (1, 1)\ngoal = (3, 7)",
    ],
)
def test_a_maze_among_other_things(text):
    assert read(text).maze == MAZE


@pytest.mark.parametrize(("edge", "middle"), [("+-------+", "|   |   |"), ("-" * 9, "-   -   -")])
def test_thin_walls_with_no_inner_posts(edge, middle):
    maze = read(f"{edge}\n| S | E |\n{middle}\n|       |\n{edge}").maze
    assert maze.cells.tolist() == [[4, 4], [3, 9]]


def test_ones_are_not_silently_floor_beside_one_other_wall():
    assert "'1' and '#' are wall" in read(",,,1,inf\nS,1,,,1\n1,1,1,E,1\n1,1,1,1,1\n1,1,1,1,1").note


def test_blank_floor_that_is_typed_out_unevenly_is_kept():
    assert read("    \n G  \n    \n S   \n    \n").maze == drawn(
        ".....", ".E...", ".....", ".S...", "....."
    )


CELLS = ", ".join("".join(BITS.split())).replace("S", "2").replace("E", "3")


@pytest.mark.parametrize(
    "text",
    [
        f"int maze[] = {{{CELLS}}};",
        f"#define H 5\n#define V 9\nint maze[V * H] = {{{CELLS}}};",
        "maze = [" + "; ".join(" ".join(map(repr, row)) for row in ROWS) + "];",
        "+" + "-" * 15 + "+\n" + each_row("|{}######|".format) + "\n+" + "-" * 15 + "+",
        TEXT.replace("\n", "\v"),
    ],
    ids=["flat", "flat with a size", "characters in MATLAB", "in a frame", "Word's line breaks"],
)
def test_more_ways_to_hold_the_same_walls(text):
    maze = read(text).maze
    assert fewest_moves(maze) == fewest_moves(MAZE)
    assert (maze.cells != 16).sum() == (MAZE.cells != 16).sum()


def test_tall_rooms_with_no_posts():
    rows = [" -- --", "|S    |", "|     |", " --", "|E    |", "|     |", " -- --"]
    assert read("\n".join(rows)).maze.cells.tolist() == [[2, 12], [2, 9]]
