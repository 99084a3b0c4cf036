"""Programs that take their maze, or give their answer, in ways of their own."""

import sys

import pytest

from tests.homework.classes import ONE_SEARCH, PYTHON, RIGHT, grade, posix_only, write_class
from tests.processes import mazetrace, short_limit

RUN = f"{PYTHON} solver.py"
FIXED = f"import sys; sys.argv[1:] = 'data/maze.txt', 'queue'\n{RIGHT}"
ASKING = f"import sys; sys.argv[1:] = input('Enter a file: '), input('Search? ')\n{RIGHT}"
WRITING = f"import sys; sys.stdout = open('answer.txt', 'w')\n{RIGHT}"
WAYS = [
    (FIXED, RUN, ["--maze-as", "data/maze.txt"], "--maze-as data/maze.txt"),
    (ASKING, RUN, ["--input", r"{maze}\n{algorithm}"], "--input"),
    (WRITING, f"{RUN} {{maze}} queue", ["--output", "answer.txt"], "--output answer.txt"),
]


@pytest.mark.usefixtures("any_service")
@pytest.mark.parametrize(
    ("source", "run", "options", "advice"), WAYS, ids=["fixed", "asks", "writes"]
)
def test_the_option_that_helps_is_named_and_works(tmp_path, source, run, options, advice):
    folder = write_class(tmp_path / "class", {"a": source})
    row = grade(folder, *ONE_SEARCH, run=run)["a"]
    assert (row["score"], row["likely_bug"], advice in row["first_fault"]) == ("", "", True)
    assert grade(folder, *ONE_SEARCH, *options, "--force", run=run)["a"]["score"] == "1"
    command = "check", "loops", "queue", "--any-convention", "--program", run
    done = mazetrace(*command, cwd=folder / "a")
    assert (done.returncode, advice in done.stderr) == (2, True)
    assert mazetrace(*command, *options, cwd=folder / "a").returncode == 0


def test_a_picture_that_a_program_writes_is_neither_suggested_nor_read(tmp_path):
    source = r"open('path.png', 'wb').write(b'\x89PNG\0\0\0\nNo path\n')"
    folder = write_class(tmp_path / "class", {"a": source})
    for options in ([], ["--output", "path.png", "--force"]):
        assert (
            grade(folder, *ONE_SEARCH, *options, run=RUN)["a"]["first_fault"]
            == "It printed nothing."
        )


def test_a_course_may_have_its_own_names_and_a_file_for_each_search(tmp_path):
    source = f"import sys; sys.argv[1:] = 'wide.txt', 'queue'\n{RIGHT}"
    options = *ONE_SEARCH, "--algorithms", "wide=queue", "--maze-as", "{algorithm}.txt"
    assert (
        grade(write_class(tmp_path / "class", {"a": source}), *options, run=RUN)["a"]["wide"] == "1"
    )


@pytest.mark.usefixtures("any_service")
def test_the_users_own_files_of_those_names_are_put_back(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "solver.py").write_text(
        f"import sys; sys.stdout = open('answer.txt', 'a')\n{FIXED}"
    )
    mine = {tmp_path / "data/maze.txt": "mine", tmp_path / "answer.txt": "No path"}
    for file, text in mine.items():
        file.write_text(text)
    options = "--any-convention", "--maze-as", "data/maze.txt", "--output", "answer.txt"
    assert (
        mazetrace("check", "loops", "queue", "--program", RUN, *options, cwd=tmp_path).returncode
        == 0
    )
    assert {file: file.read_text() for file in tmp_path.rglob("*.txt*")} == mine


def test_a_program_that_lists_its_folder_finds_only_its_own_files(tmp_path):
    listing = "import os; assert os.listdir('data') == ['maze.txt']"
    folder = write_class(tmp_path / "class", {"a": f"{listing}\n{FIXED}"})
    (folder / "a/data").mkdir()
    (folder / "a/data/maze.txt").write_text("mine")
    assert grade(folder, *ONE_SEARCH, "--maze-as", "data/maze.txt", run=RUN)["a"]["score"] == "1"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems get all the lines at once")
def test_each_read_gets_one_typed_line_as_at_a_keyboard(tmp_path):
    asking = "import os, sys; sys.argv[1:] = [os.read(0, 999).decode().strip() for _ in 'ab']"
    folder = write_class(tmp_path / "class", {"a": f"{asking}\n{RIGHT}"})
    options = *ONE_SEARCH, "--input", r"{maze}\n{algorithm}\nnever read\nnor this"
    assert grade(folder, *options, run=RUN)["a"]["score"] == "1"


@posix_only
def test_no_link_that_a_program_makes_is_read_or_written_through(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "keys").write_text("swordfish")
    reads = f"import os; os.symlink({str(outside / 'keys')!r}, 'answer.txt')"
    writes = f"import os; os.rename('data', 'old'); os.symlink({str(outside)!r}, 'data')"
    folder = write_class(tmp_path / "class", {"reads": reads, "writes": writes})
    options = "--algorithms", "queue", "--maze-as", "data/keys", "--output", "answer.txt"
    grade(folder, *options, run=RUN)
    assert [file.read_text() for file in outside.iterdir()] == ["swordfish"]
    assert "swordfish" not in (tmp_path / "out/feedback/reads.html").read_text("utf-8")


def test_an_option_that_was_given_is_not_advised(tmp_path):
    folder = write_class(tmp_path / "class", {"a": FIXED})
    row = grade(folder, *ONE_SEARCH, "--maze-as", "maze.txt", run=RUN)["a"]
    assert row["first_fault"] == "It cannot open data/maze.txt, though it was given maze.txt."


def test_a_slow_animation_is_not_taken_for_an_endless_loop(tmp_path):
    source = "import time\nwhile True: print('frame'); time.sleep(0.05)"
    folder = write_class(tmp_path / "class", {"a": source})
    row = grade(folder, *ONE_SEARCH, "--seconds", short_limit(1), run=RUN)["a"]
    assert (row["score"], "--seconds" in row["first_fault"]) == ("", True)


def test_a_program_that_may_not_see_our_mazes_loses_no_marks(tmp_path):
    (course := tmp_path / "course.txt").write_text("S..#\n.#..\n...E\n")
    rows = "import sys; rows = open(sys.argv[1]).read().split()"
    sources = {
        "own maze": "print('Path length: 12')",
        "one size": f"{rows}; assert len(rows) == 3",
        "small": f"{rows}; assert len(rows) * len(rows[0]) < 300\n{RIGHT}",
        "buggy": f"import sys; assert 'no-path' not in sys.argv[1]\n{RIGHT}",
    }
    options = "--like", course, "--algorithms", "queue"
    marks = grade(write_class(tmp_path / "class", sources), *options, run=f"{RUN} {{maze}} queue")
    scores = {name: row["score"] for name, row in marks.items()}
    assert scores == dict.fromkeys(sources, "") | {"buggy": "4"}
    assert "--maze-as" in marks["own maze"]["first_fault"]


def test_a_courses_file_is_never_rewritten(tmp_path):
    file = tmp_path / "course.txt"
    file.write_text("*****\n*g  *\n*** *\n*s  *\n*****\n")
    solvers = {
        "right": "import sys; assert '*g' in open(sys.argv[1]).read(); print('Path: EESSWW')",
        "mute": "raise SystemExit(255)",
    }
    folder = write_class(tmp_path / "class", solvers)
    options = "--algorithms", "queue", "--mazes", file, "--entrance", "1,1", "--exit"
    rows = grade(folder, *options, "3,1")
    assert (rows["right"]["score"], rows["mute"]["score"]) == ("1", "")
    done = mazetrace("grade", folder, "--run", RUN, "--out", tmp_path / "more", *options, "3,3")
    assert (done.returncode, "marks other ends" in done.stderr) == (2, True)
