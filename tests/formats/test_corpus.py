import json
from functools import cache

import pytest

from mazetrace import BadInput, solve
from mazetrace.formats.files import read_file
from mazetrace.formats.read_options import ReadOptions
from tests.formats.helpers import read


@cache
def maze_in(path, **options):
    return read(path.read_bytes(), **options).maze


@pytest.fixture
def entries(corpus):
    return json.loads((corpus / "manifest.json").read_text("utf-8"))["files"]


def shortest(maze):
    result = solve(maze, "queue")
    return result.path_length if result.solved else None


UNMARKED = "thin-ascii/thin-ascii-4.num"  # Its guessed ends are not joined.
TOO_MANY_MARKS = "thin-ascii/thin-ascii-2.txt"  # Its player is P, and its S is something else.


def test_every_file_gives_its_answer_or_says_what_it_assumed(corpus, entries):
    checked = 0
    for entry in entries:
        if entry["kind"] == "scenario":
            with pytest.raises(BadInput, match="not a maze"):
                read_file(corpus / entry["path"], ReadOptions())
            continue
        path, options = corpus / entry["path"], ReadOptions()
        if entry["path"] == UNMARKED:
            maze, assumptions, *_ = read_file(path, options)
            assert (shortest(maze), "--entrance" in assumptions[-1]) == (None, True)
        if entry["path"] == TOO_MANY_MARKS:
            with pytest.raises(BadInput, match=r"'p' at 0,0.*--entrance"):
                read_file(path, options)
        if entry["path"] in (UNMARKED, TOO_MANY_MARKS):
            exits = tuple(map(tuple, entry["exits"]))
            options = ReadOptions(entrance=tuple(entry["entrance"]), exits=exits)
        maze = read_file(path, options).maze
        assert (maze.rows, maze.cols) == (entry["rows"], entry["cols"]), entry["path"]
        assert shortest(maze) == entry["shortest"], entry["path"]
        checked += 1
    assert checked == 54


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: ("My maze, week 3\n\n" + text + "\n\n").encode("utf-16"),
        lambda text: "\r".join("    " + line.rstrip() for line in text.split("\n")).encode(),
        lambda text: text.swapcase().replace("\n", "\n\n").encode("utf-8-sig"),
        lambda text: f"Look:\n```text\n{text}\n```\nThanks".replace(" ", "\xa0").encode(),
    ],
    ids=["titled", "indented", "double-spaced", "pasted"],
)
def test_text_files_read_the_same_however_they_are_saved(corpus, entries, resave):
    for entry in entries:
        path = corpus / entry["path"]
        is_binary = path.suffix == ".png" or path.stat().st_size == 256
        if entry["kind"] != "scenario" and not is_binary:
            ends = {"entrance": (0, 0)} if entry["path"] == TOO_MANY_MARKS else {}
            assert read(resave(path.read_text()), **ends).maze == maze_in(path, **ends), path
