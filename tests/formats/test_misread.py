"""Files that are easy to take for another maze, each with its right answer."""

import json

import pytest

from mazetrace import BadInput
from mazetrace.formats.files import read_file
from mazetrace.formats.read_options import ReadOptions
from tests.processes import ROOT
from tests.support import fewest_moves

FOLDER = ROOT / "tests/data/misread"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_is_read_rightly_or_refused_where_that_is_fair(name):
    expected = EXPECTED[name]
    try:
        maze = read_file(FOLDER / name, ReadOptions()).maze
    except BadInput as error:
        refusal = str(error)
    else:
        ends = [list(maze.entrance), *map(list, maze.exits)]
        assert (maze.rows, maze.cols) == (expected["rows"], expected["cols"])
        assert ends == [expected["entrance"], *expected["exits"]]
        assert fewest_moves(maze) == expected["shortest"]
        return
    assert expected.get("may_refuse"), refusal
    assert "line " in refusal or "must name the line" not in expected["what"]
