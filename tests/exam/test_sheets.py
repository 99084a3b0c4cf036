"""Exam sheets, read back from their PDFs."""

import csv

import pypdfium2
import pytest

from mazetrace import BadInput, generate, load_maze
from mazetrace.exam.question import questions_about
from mazetrace.exam.sheets import note_on_fonts, sheets_of
from mazetrace.render.conventions import conventions_of
from mazetrace.specs.search import SearchSpec
from tests.exam.pages import pages_of, text_of
from tests.processes import mazetrace


def sheets(maze, spec, steps=20, student=""):
    maze = load_maze(maze) if isinstance(maze, str) else maze
    return sheets_of(questions_about("a maze", maze, [spec], steps), "a4", student)


@pytest.mark.usefixtures("any_service")
def test_two_mazes_share_a_page_and_the_key_has_the_steps_that_solve_prints(tmp_path):
    options = "--algorithms", "a*", "--order", "WSEN", "--ties", "oldest", "--paper", "Letter"
    done = mazetrace("sheet", "corridor", "ties", *options, "-o", tmp_path / "a.pdf")
    assert (done.returncode, done.stderr) == (0, "")
    [questions], key = pages_of(tmp_path / "a.pdf"), text_of(tmp_path / "a-key.pdf")
    assert pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())[0].get_size() == (612, 792)
    for rule in ("order W, S, E, N", "A tie goes to the oldest", "Every move costs 1"):
        assert questions.count(rule) == key.count(rule) == 2
    table = mazetrace("solve", "corridor", "a*", *options[2:6], "--table", "csv").stdout
    for row in list(csv.reader(table.splitlines()))[2:]:
        assert (" ".join(row) in key, " ".join(row) in questions) == (True, False)


def test_a_blank_table_is_as_long_whatever_the_answer():
    blank = " ".join(map(str, range(1, 15)))
    for name in ("astar", "queue"):  # One takes fewer than 14 steps, and the other more.
        made = sheets("corridor", SearchSpec(name), steps=14)
        assert text_of(made.questions).endswith(blank)
        assert ("goes on past the table" in text_of(made.key)) == (name == "queue")


@pytest.mark.parametrize(
    ("spec", "rules"),
    [
        (SearchSpec("queue"), ["no ties", "which this search ignores", "No cell is added twice"]),
        (SearchSpec("dijkstra", diagonals=True), ["costs the digit", "sqrt(2) times", "W, NE, SE"]),
        (
            SearchSpec("astar", weight=2, marking="retrieved"),
            ["2 times the Manh", "exit adds none"],
        ),
    ],
)
def test_a_question_says_what_its_answer_depends_on(spec, rules):
    text = text_of(sheets("swamp", spec, steps=3).questions)
    assert [rule for rule in rules if rule not in text] == []


def test_a_caption_states_the_rules_of_the_question():
    spec = SearchSpec("astar", diagonals=True)
    [question] = questions_about("", load_maze("swamp"), [spec], 3)
    caption, text = conventions_of(question.ending), text_of(sheets_of([question], "a4").questions)
    for rule in ("only with a lower g", "exit still adds them", "sqrt(2)", "floor on both sides"):
        assert rule in caption
    assert [sentence for sentence in caption.split(". ") if sentence not in text] == []
    assert "2 decimal places" in text


def test_each_page_of_a_long_table_names_its_question():
    pages = pages_of(sheets("swamp", SearchSpec("stack"), steps=60).questions)
    assert len(pages) > 1
    assert all("Question 1" in page for page in pages)


def test_the_largest_maze_and_the_longest_table_stay_on_the_paper():
    room = generate(50, 50, "scatter", density=0, seed=1)
    for pdf in sheets(room, SearchSpec("queue"), steps=200, student="Ann " * 90):
        for page in pypdfium2.PdfDocument(pdf):
            picture = page.render(0.5, grayscale=True).to_numpy().squeeze()
            picture[12:-12, 12:-12] = 255
            assert picture.min() == 255


@pytest.mark.parametrize("name", ["Zoë $x$ <b> (\\", "Иванов Пётр", "山田 太郎", "शर्मा"])
def test_a_name_in_any_script_stays_text(name):
    assert f"Name: {name}" in text_of(sheets("corridor", SearchSpec("stack"), 1, name).questions)


def test_a_letter_that_no_font_has_is_told_of():
    assert note_on_fonts(["Ann", "Łucja", "محمد"]) == ""
    assert "boxes are printed" in note_on_fonts(["Ann", "\U000e0fff"])


def test_what_a_sheet_cannot_ask_is_refused():
    with pytest.raises(BadInput, match="but not 'tremaux'"):
        sheets("corridor", SearchSpec("tremaux"))
    with pytest.raises(BadInput, match="up to 50 cells a side, not 5x51"):
        sheets(generate(5, 51, seed=1), SearchSpec("queue"))


def test_neither_a_maze_nor_a_file_with_the_keys_name_is_lost(tmp_path):
    def sheet(maze, output):
        return mazetrace("sheet", maze, "-o", output, cwd=tmp_path).returncode

    mine = {"maze.pdf": "S.E", "a-key.pdf": "My own key"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    assert [sheet("maze.pdf", output) for output in ("maze.pdf", "a.pdf", "a.png")] == [2, 2, 2]
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == mine
    assert [sheet("maze.pdf", "b.pdf"), sheet("maze.pdf", "b.pdf")] == [0, 0]
