import json

import pytest
from PIL import Image

from tests.processes import mazetrace, mazetrace_json

pytestmark = pytest.mark.usefixtures("any_service")
SHUT = "generate", "--size", "9x9", "--generator", "scatter", "--density", 0.6, "--seed", 1


def test_a_scattered_maze_with_no_path_is_said_to_have_none_and_can_be_given_one():
    shut, opened = mazetrace(*SHUT), mazetrace(*SHUT, "--solvable")
    assert ("no path" in shut.stderr, opened.stderr) == (True, "")
    assert [mazetrace("solve", "-", stdin=done.stdout).returncode for done in (shut, opened)] == [
        1,
        0,
    ]
    assert mazetrace_json(*SHUT)["has_path"] is False


def test_two_generators_are_animated_side_by_side(tmp_path):
    making = "generate", "--size", "4x5", "--style", "walls", "--generator", "prim", "--animate"
    mazetrace(*making, tmp_path / "one.gif")
    mazetrace(*making, tmp_path / "two.gif", "--beside", "binary-tree")
    one, two = Image.open(tmp_path / "one.gif"), Image.open(tmp_path / "two.gif")
    assert one.n_frames == two.n_frames == 22  # Before, a step a room, and the finished maze.
    assert two.width > one.width


def test_going_round_is_giving_up_and_its_status_is_1():
    done = mazetrace("solve", "island", "left-hand", "--json")
    assert (done.returncode, "going round" in json.loads(done.stdout)["gave_up"]) == (1, True)


def test_an_analysis_counts_where_a_wall_follower_gave_up(tmp_path):
    mazetrace(
        "analyze", "--out", tmp_path, "--algorithms", "left-hand,tremaux", "island", "perfect"
    )
    assert "Gave up in 1 of 2 mazes." in (tmp_path / "report.md").read_text("utf-8")
    lines = (tmp_path / "searches.csv").read_text("utf-8-sig").splitlines()
    assert lines[0].endswith(",gave_up")
    assert sum(line.startswith("main") and line.lower().endswith("true") for line in lines) == 1
