"""A program's runs help to read one another, and our reading of a course's file may be wrong."""

import pytest

from mazetrace import load_maze, parse_maze, solve
from mazetrace.cli.marking_mazes import DEFAULT_MAZES
from mazetrace.homework.grading.data_files import bring_data_files
from mazetrace.homework.grading.homework import Case
from mazetrace.homework.grading.imitation.course_file import CourseFile
from mazetrace.homework.grading.misread_mazes import with_misreading_allowed_for
from mazetrace.homework.grading.result import Result
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.output.lines import lines_of
from mazetrace.homework.judge.output.readings import readings_of
from mazetrace.homework.judge.output.summary import Summary
from mazetrace.homework.judging_together import judged_together
from mazetrace.homework.programs.runner import Output, crash_of
from mazetrace.specs.search import SearchSpec

pytestmark = pytest.mark.filterwarnings("ignore::mazetrace.MazeFileWarning")

QUEUE = SearchSpec("queue")
GRAPHS = [Board(load_maze(path), False) for path in DEFAULT_MAZES]
BUILT_IN = "#######\n#S**# #\n# #*# #\n# #**E#\n#######\nPath found\nPath length: 6\n"
BEND = "#########\n#S      #\n####### #\n#E      #\n#########\n"


def sign_of(judged):
    return "." if judged.is_legal else "X" if judged.is_understood else "?"


def signs(printed, spec=QUEUE):
    """One sign for each default maze. `printed` gets the shortest length, or None."""
    lengths = [board.best("length") for board in GRAPHS]
    texts = [printed(length and int(length)) for length in lengths]
    runs = [(board, spec, Output(text)) for board, text in zip(GRAPHS, texts, strict=True)]
    return "".join(map(sign_of, judged_together(runs)))


def marked(text, output, guess=""):
    maze = parse_maze(text)
    case = Case("course.txt", text.encode(), maze.to_bytes(), "queue", QUEUE, guess=guess)
    [judged] = judged_together([(Board(maze, False), QUEUE, output)])
    return with_misreading_allowed_for([Result(case, judged.fault, output, judged)])[0]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        (lambda n: (f"Path length: {n}\n" if n else "No path\n") + BUILT_IN, "....."),
        (lambda n: BUILT_IN + (f"Path length: {n}\n" if n else "No path\n"), "....."),
        (lambda n: (f"Path length: {n + 4}\n" if n else "No path\n") + BUILT_IN, "X.XXX"),
        (lambda n: f"Path length: {n}\nNodes created: 1" if n else "No path", "X.XXX"),
    ],
)
def test_the_part_about_a_built_in_maze_is_passed_over(printed, expected):
    assert signs(printed) == expected


def test_a_built_in_maze_may_be_one_of_the_teachers_too():
    built_in = parse_maze(BUILT_IN.partition("Path")[0].replace("*", " "))
    runs = [
        (Board(built_in, False), QUEUE, Output(BUILT_IN * 2)),
        (Board(parse_maze(BEND), False), QUEUE, Output(f"Path length: 14\n{BUILT_IN}")),
    ]
    assert [sign_of(each) for each in judged_together(runs)] == [".", "."]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        (lambda n: f"3 9 {n} F" if n else "Not found", "....."),
        (lambda n: f"Longitud del camino: {n + 1}" if n else "Sin camino", "....."),
        (lambda n: f"3 9 {n + 6 * (n == 70)} F" if n else "Not found", "X...."),
        (lambda n: f"3 9 {2 * n} F" if n else "Not found", "?.???"),
    ],
)
def test_a_number_that_is_the_length_on_several_mazes_is_the_length(printed, expected):
    assert signs(printed) == expected


@pytest.mark.parametrize(
    ("text", "sign"),
    [("17", "X"), ("-1", "."), ("2147483647", "."), ("99", "?"), ("Sin camino\n17", "?")],
)
def test_a_bare_length_where_there_is_no_path(text, sign):
    assert signs(lambda n: str(n or text)) == f".{sign}..."


def test_a_length_of_nothing_outweighs_a_heading():
    assert signs(lambda n: f"Solved with my own code\nPath length: {n or 0}") == "....."
    assert signs(lambda n: f"Path found\nPath length: {n or 0}") == ".X..."


def test_a_search_is_judged_by_its_own_part_though_anothers_is_legal_too():
    board, stack = Board(parse_maze("S..\n...\nE..\n"), False), SearchSpec("stack")
    text = "DFS\nPath: E E S S W W\nBFS\nPath: S S\n"
    [judged] = judged_together([(board, stack, Output(text))])
    assert (judged.is_legal, len(judged.walk.cells)) == (True, 7)


def test_a_verdict_that_is_taken_back_is_not_sure():
    assert signs(lambda n: "Path not found with this limit.\nThe route was found.") == "?????"
    limits = "Path not found within 9 moves.\nA route was found within 70 moves."
    assert signs(lambda n: limits, SearchSpec("stack")) == "?????"
    tries = "Path not found with this limit.\n"
    assert signs(lambda n: tries + (f"Path found.\nPath length: {n}" if n else "")) == "....."


def test_an_answer_that_is_right_with_walls_and_floor_swapped_names_the_option():
    result = marked("S#### #\n    # #\nE######\n", Output("Path: E E E E S S W W W W"))
    assert (result.is_unread, "give --invert" in result.fault.rule) == (True, True)


def test_an_answer_that_is_right_with_the_axes_swapped_names_the_ends():
    text = "#.S....\n.......\n....#..\n......E\n.......\n.......\n.#....#\n"
    cells = [(2, 0), (3, 0), (4, 0), (4, 1), (4, 2), (5, 2), (6, 2), (6, 3)]
    result = marked(text, Output(f"Path: {cells}"))
    assert (result.is_unread, "--entrance 2,0 --exit 6,3" in result.fault.rule) == (True, True)


def test_our_reading_of_a_courses_file_alone_makes_no_answer_wrong():
    assert marked(BEND, Output("No path")).is_unread
    assert marked(BEND.replace(" ", "."), Output("No path")).fault.kind == "wrong verdict"
    errors = "Traceback (most recent call last):\nIndexError: list index out of range\n"
    crashed = marked(BEND, Output("", errors, crash_of(1, errors), 1))
    assert crashed.fault.kind == "crashes"


def test_a_path_is_not_called_backwards_if_we_guessed_the_entrance():
    output = Output(f"Path: {list(solve(parse_maze(BEND), 'queue').path)[::-1]}")
    assert marked(BEND, output).judged.conventions == ["the path is printed from its end"]
    assert marked(BEND, output, "assumed that the entrance is 1,1").judged.conventions == []


def test_a_stray_line_of_spaces_is_not_imitated():
    course = CourseFile(f"{BEND}     \n".encode(), parse_maze(BEND))
    maze, data = course.imitated_with(GRAPHS[0].maze)
    assert len(data.splitlines()) == maze.rows


def test_one_long_path_is_too_little_to_name_a_bug():
    board = Board(parse_maze("S....\n.###.\nE....\n"), False)
    run = board, SearchSpec("dijkstra"), Output("Path: E E E E S S W W W W")
    [judged] = judged_together([run])
    assert (judged.fault.kind, judged.fault.likely) == ("misses the best path", "")


def marked_after_agreeing(text, printed, guess):
    """The result on a maze, for a program that has solved another one."""
    maze = parse_maze(text)
    case = Case("a.txt", text.encode(), maze.to_bytes(), "queue", QUEUE, guess=guess)
    [judged] = judged_together([(Board(maze, False), QUEUE, Output(printed))])
    agreed = marked(BEND, Output(f"Path: {list(solve(parse_maze(BEND), 'queue').path)}"), guess)
    result = Result(case, judged.fault, Output(printed), judged)
    return with_misreading_allowed_for([agreed, result])[1]


TO_THE_CORNER = "1 1 1 1\n0 0 0 1\n0 0 0 1\n0 0 0 1\n"


@pytest.mark.parametrize(
    ("last_row", "printed", "is_unread"),
    [
        ("..E.", TO_THE_CORNER, True),
        ("..E.", "Path: (0,0) (0,1) (0,2) (0,3) (1,3) (2,3) (3,3)", True),
        ("..E.", "No path", True),
        ("...E", "No path", False),
        ("..E.", "Path: (0,0) (0,1) (0,2) (0,3) (1,3) (2,3) (3,3) (3,2)", False),
    ],
)
def test_a_fault_that_other_ends_explain_is_not_sure_if_we_guessed(last_row, printed, is_unread):
    text = f"S...\n.##.\n.##.\n{last_row}\n"
    assert marked_after_agreeing(text, printed, "assumed the exit is 3,2").is_unread == is_unread
    assert not marked_after_agreeing(text, printed, "").is_unread


def test_a_fault_names_the_end_that_we_added_to_a_drawing():
    result = marked_after_agreeing("S...\n.##.\n.##.\n..E.\n", TO_THE_CORNER, "")
    assert result.fault.rule.startswith("with (3,2) added to the cells that it draws, its path has")


def test_dead_ends_do_not_join_a_stray_path_to_the_entrance():
    board, stack = Board(parse_maze(BEND), False), SearchSpec("stack")
    stray = board, stack, Output("#########\n#S$$$$XX#\n#######X#\n#EXXXXXX#\n#########\nSolved")
    whole = board, stack, Output(stray[2].text.replace("$", "X"))
    arrows = board, stack, Output("#########\n#S>>>>>v#\n#######v#\n#E<<<<<<#\n#########")
    assert [sign_of(judged_together([run])[0]) for run in (stray, arrows)] == ["?", "."]
    fault = judged_together([stray, whole])[0].fault
    assert fault.rule == "its path begins at (1,6), not at the entrance"


@pytest.mark.parametrize(
    ("line", "sign"),
    [("Name the maze to be solved", "."), ("I tell if a path exists", "."), ("Path found", "X")],
)
def test_a_prompt_on_every_maze_is_no_verdict(line, sign):
    assert signs(lambda n: line + (f"\nPath length: {n}" if n else "")) == f".{sign}..."


@pytest.mark.parametrize(
    ("line", "expected"),
    [("Self-test: push 2", "....."), ("Nodes created: 1", "XXXXX")],
)
def test_a_figure_that_is_the_same_on_every_maze_is_no_count(line, expected):
    assert signs(lambda n: f"{line}\n" + (f"Path length: {n}" if n else "No path")) == expected


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("Trying the list on its own first, push 2, look at the top, then clear it", "."),
        ("At long last we have found the exit, 2 nodes created", "X"),
    ],
)
def test_a_figure_in_a_long_sentence_of_other_things_is_no_count(line, sign):
    [judged] = judged_together([(GRAPHS[0], QUEUE, Output(f"{line}\nPath length: 70"))])
    assert sign_of(judged) == sign


@pytest.mark.parametrize("errors", ["", "sh: 1: pause: not found\n"])
@pytest.mark.parametrize(
    ("found", "lost", "sign"),
    [("Ziel erreicht", "Ziel erreicht", "?"), ("Ziel erreicht", "Kein Weg", "."), ("", "", ".")],
)
def test_silence_is_no_path_only_in_other_words_than_success(found, lost, sign, errors):
    def output_for(board):
        path = solve(board.maze, "queue").path if board.best("length") else None
        return Output(f"{found}\n{list(path)}" if path else lost, errors * bool(found))

    judged = judged_together([(board, QUEUE, output_for(board)) for board in GRAPHS])
    assert "".join(map(sign_of, judged)) == f".{sign}..."


def test_a_shells_complaint_is_no_verdict():
    output = Output("Ziel erreicht", "sh: 1: cls: not found\n")
    assert sign_of(judged_together([(GRAPHS[0], QUEUE, output)])[0]) == "?"


def test_visited_cells_need_no_words_and_other_missing_files_are_not_blamed():
    text = "#########\n#  S   E#\n# ##### #\n#       #\n#########\n"
    board, missing = Board(parse_maze(text), False), "File does not exist.\n"
    visited = missing + "#########\n#..S...E#\n#.##### #\n#       #\n#########\n"
    assert judged_together([(board, QUEUE, Output(visited, maze_as="a.txt"))])[0].is_legal
    [echoed] = judged_together([(board, QUEUE, Output(missing + text, maze_as="a.txt"))])
    assert echoed.fault.rule == "found no path, no length and no verdict"


def test_data_files_above_the_sources_are_brought_to_them(tmp_path):
    top = tmp_path / "top"
    (top / "src").mkdir(parents=True)
    (top / "src/Main.java").write_text('read("level.txt", "outside.txt", "../../outside.txt");')
    for file in (top / "level.txt", top / "unnamed.txt", tmp_path / "outside.txt"):
        file.write_text("S.E")
    assert bring_data_files(top / "src", top) == [
        "These files were copied to where it ran: level.txt"
    ]
    assert sorted(file.name for file in (top / "src").iterdir()) == ["Main.java", "level.txt"]


def test_a_notice_names_a_marker_as_the_file_has_it():
    with pytest.warns(match="'o' marks the entrance"):
        parse_maze(BEND.replace("S", "o"))


@pytest.mark.parametrize(
    "before",
    [
        "Enter 1 for the shortest path length, or 2 to quit: ",
        "Choose a maze from 1 to 9 by its size or length? ",
        "Run 2, a depth-first path\n",
    ],
)
def test_a_number_in_a_prompt_or_beside_a_searchs_name_is_no_length(before):
    path = " ".join(map(str, solve(parse_maze(BEND), "queue").path))
    assert sign_of(marked(BEND, Output(f"{before}Solution:\n{path}")).judged) == "."
    assert sign_of(marked(BEND, Output(f"{before}Path length: 9\n{path}")).judged) == "X"


ROOM = parse_maze("S.#..\n..#..\n.....\n...#.\n....E")
WINDING = [(0, 0), (0, 1), (1, 1), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (2, 4), (3, 4), (4, 4)]


def test_rows_of_a_drawing_are_no_steps():
    text = "".join(f"{row} {col}\n" for row, col in WINDING)
    text += "X X 1 0 0\nX X 1 0 0\nX X X X X\n0 0 0 1 X\n0 0 0 0 X\n"
    lines = lines_of(text, most_of_a_form=99)
    readings = readings_of(lines, Summary(), None, ROOM, is_walk=False)
    assert [list(each.steps) for each in readings] == [WINDING, []]


def test_a_crash_between_two_searches_is_no_fault_in_the_first_ones_path():
    text = "With a stack:\n" + "".join(f"{row} {col}\n" for row, col in WINDING)
    errors = "Traceback (most recent call last):\nMemoryError"
    output = Output(text, errors, crash_of(1, errors), 1)
    stack, queue = judged_together(
        [(Board(ROOM, False), SearchSpec(name), output) for name in ("stack", "queue")]
    )
    assert stack.fault.rule.endswith("only after it had printed a right answer")
    assert (sign_of(stack), queue.fault.kind, queue.steps) == ("?", "crashes", ())


@pytest.mark.parametrize(
    "data",
    [b"# \0#\n# \0#\nPath length: 14\n", "# #\n# #\nPath length: 14\n".encode("utf-16-le")],
)
def test_stray_zero_bytes_do_not_garble_an_output(data):
    assert Output.of(data).text == "# #\n# #\nPath length: 14\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("#####\n#S E#\n#####\n路径长度 2\n查找步数 3\n", "gbk"),
        ("████████\n██    ██\n████████\n", "cp437"),
        ("┌──┬──┐\n│  │  │\n└──┴──┘\n", "cp437"),
    ],
)
def test_an_output_in_an_old_encoding_is_shown_as_written(text, encoding):
    assert Output.of(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("found", "lost", "sign"),
    [
        ("The path is {}", "The path is", "."),
        ("Ergebnis\n{}", "Ergebnis\n-1 (Ergebnis)", "."),
        ("Path gefunden {}", "Path gefunden", "?"),
    ],
)
def test_a_bare_label_or_minus_one_claims_no_path(found, lost, sign):
    def output_for(board):
        outcome = solve(board.maze, "queue")
        return Output(found.format(list(outcome.path)) if outcome else lost)

    judged = judged_together([(board, QUEUE, output_for(board)) for board in GRAPHS])
    assert "".join(map(sign_of, judged)) == f".{sign}..."


def test_a_drawing_may_begin_on_the_line_of_a_prompt():
    board = Board(parse_maze("S.....###\n#####.#.#\nE.....#..\n"), False)
    drawing = "S*****###\n#####*#.#\nE*****#..\n"
    [judged] = judged_together([(board, QUEUE, Output(f"Enter a file: {drawing}"))])
    assert (judged.is_legal, len(judged.walk.cells)) == (True, 13)


@pytest.mark.parametrize("label", ["Maze:", "Case #1:", "Answer ="])
def test_a_yes_or_no_may_have_a_label(label):
    assert signs(lambda n: f"Path length: {n}" if n else f"{label} NO") == "....."
    assert signs(lambda n: f"Path length: {n}" if n else f"{label} YES") == ".X..."


def test_a_path_that_cuts_a_corner_is_not_taken_for_illegal_steps():
    cells = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 1), (4, 2), (4, 3), (4, 4)]
    board = Board(parse_maze("S....\n.###.\n.###.\n.###.\n....E\n"), True)
    text = "Goal reached\n" + "".join(f"{row} {col}\n" for row, col in cells * 2)
    [judged] = judged_together([(board, SearchSpec("queue", diagonals=True), Output(text))])
    assert sign_of(judged) == "?"


@pytest.mark.parametrize("text", ["Maze: YES\nMaze: NO\n", "false\ntrue\n"])
def test_a_bare_yes_and_a_bare_no_are_no_verdict(text):
    assert signs(lambda n: text) == "?????"


def test_a_crash_in_pythons_library_names_the_students_line():
    errors = (
        'Traceback (most recent call last):\n  File "/w/main.py", line 20, in move\n'
        '  File "/usr/lib/python3.11/copy.py", line 137, in deepcopy\nRecursionError: too deep\n'
    )
    assert crash_of(1, errors).rule.startswith("crashed at line 20 of main.py")
