"""Nothing about a search that failed may look like a path."""

import csv
from xml.etree import ElementTree

import pytest
from PIL import Image

from mazetrace import load_maze, solve
from mazetrace.cli.terminal import print_picture
from mazetrace.render.captions import caption
from mazetrace.render.frame import Frame
from mazetrace.render.image import draw_image
from mazetrace.render.palette import DARK, LIGHT, rgb
from mazetrace.specs.search import Outcome
from mazetrace.trace.kinds import replay_of
from tests.cli.test_render import colours
from tests.processes import mazetrace, mazetrace_json
from tests.support import drawn


def last_frame(maze, algorithm):
    result = solve(load_maze(maze) if isinstance(maze, str) else maze, algorithm, seed=1)
    return Frame.at(replay_of(result.trace), len(result.trace)).ending_in(result.outcome)


def test_a_caption_gives_a_length_only_to_a_path():
    failed = last_frame("no-path", "queue")
    gave_up = failed.ending_in(Outcome(False, 42, 42, 20, 20, "its budget ran out"))
    frames = [failed, gave_up, failed.ending_in(None), last_frame("no-path", "walker")]
    assert [caption("it", frame) for frame in [*frames, last_frame("swamp", "heap")]] == [
        "it: no path (last attempt shown), 42 created, 42 retrieved",
        "it: gave up (last attempt shown), 42 created, 42 retrieved",
        "it: 42 created, 42 retrieved, path so far 20 moves",
        "it: no path, 42 created, 42 retrieved",
        "it: 57 created, 19 retrieved, path of 18 moves, cost 72",
    ]


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("pixels", [100, 600, 2400])
def test_a_last_attempt_has_its_own_colour_at_every_scale(palette, pixels):
    corridor = drawn("S" + "." * 197 + "#E", *["#" * 200] * 5)
    shown = colours(draw_image(last_frame(corridor, "queue"), palette, pixels))
    assert rgb(palette.attempt) in shown
    assert not shown & {rgb(palette.line), rgb(palette.path)}


@pytest.mark.usefixtures("any_service")
def test_render_ends_on_the_failure_in_an_svg_and_a_gif(tmp_path):
    mazetrace("render", "no-path", "queue", "-o", tmp_path / "a.svg")
    drawing = ElementTree.parse(tmp_path / "a.svg")
    assert any(each.text.startswith("queue: no path") for each in drawing.findall(".//{*}text"))
    assert drawing.find(".//{*}polyline") is None
    assert len(drawing.find(f".//{{*}}g[@fill='{LIGHT.attempt}']")) == 20  # None on the entrance.

    mazetrace("render", "no-path", "queue", "-o", tmp_path / "a.gif", "--pixels", 170)
    gif, has_line = Image.open(tmp_path / "a.gif"), []
    for place in (gif.n_frames - 2, gif.n_frames - 1):
        gif.seek(place)
        has_line.append(rgb(LIGHT.line) in colours(gif))
    assert has_line == [True, False]


def test_the_terminal_marks_a_last_attempt_and_says_so(capsys):
    print_picture(last_frame("no-path", "queue"))
    *picture, key = capsys.readouterr().out.splitlines()
    assert ("".join(picture).count("?"), "*" in "".join([*picture, key])) == (20, False)
    assert "? last attempt (no path)" in key


@pytest.mark.usefixtures("any_service")
def test_a_table_has_no_length_or_cost_for_it():
    row = mazetrace("compare", "no-path", "queue").stdout.splitlines()[1]
    assert row.split() == ["queue", "no", "path", "42", "42", "-", "-"]


def test_json_has_no_path_for_it_but_the_last_one(service):
    link = "--connect", service.control
    solved = mazetrace_json("solve", "no-path", "queue", *link)
    [compared] = mazetrace_json("compare", "no-path", "queue", *link)
    watched = mazetrace_json("watch", *link)
    past = mazetrace_json("mazes", "history", *link)[0]
    [again] = mazetrace_json("mazes", "rerun", past["entry"], *link)
    for each in (solved, compared, watched, again):
        assert (each["path"], each["path_length"], each["cost"]) == (None, None, None)
        assert len(each["last_path"]) == 21
    outcome = past["searches"][0]["outcome"]
    assert (outcome["path_length"], outcome["cost"]) == (None, None)


def test_a_reports_spreadsheet_has_no_length_or_cost_for_it(tmp_path):
    mazetrace("analyze", "no-path", "--out", tmp_path)
    rows = csv.DictReader((tmp_path / "searches.csv").read_text("utf-8-sig").splitlines())
    assert {(row["path_length"], row["cost"]) for row in rows} == {("", "")}
