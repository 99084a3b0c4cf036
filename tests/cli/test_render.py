from xml.etree import ElementTree

import pytest
from PIL import Image

from shared.render.palette import DARK, LIGHT, rgb
from tests.processes import mazetrace

NO_DISPLAY = {"DISPLAY": "", "QT_QPA_PLATFORM": "none"}


def colours(image):
    return {colour for _, colour in image.convert("RGB").getcolors(1 << 20)}


@pytest.mark.usefixtures("any_service")
def test_a_png_shows_the_step_asked_for_in_the_theme_asked_for(tmp_path):
    for step in (0, 50):
        options = ["--step", step, "--theme", "dark"]
        mazetrace("render", "loops", "-o", tmp_path / "a.png", *options, env=NO_DISPLAY)
        shown = colours(Image.open(tmp_path / "a.png"))
        assert rgb(DARK.wall) in shown
        assert (rgb(DARK.line) in shown) == (step > 0)


@pytest.mark.usefixtures("any_service")
def test_an_svg_has_each_searchs_path_through_cell_centres(tmp_path):
    mazetrace("render", "-", "stack", "queue", "-o", tmp_path / "a.svg", stdin="S.\n.E\n")
    lines = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}polyline")
    assert [line.get("points") for line in lines] == [
        "0.5,0.5 0.5,1.5 1.5,1.5",
        "0.5,0.5 1.5,0.5 1.5,1.5",
    ]


@pytest.mark.usefixtures("any_service")
def test_a_long_gif_is_sampled_and_ends_on_the_result(tmp_path):
    mazetrace("render", "loops", "queue", "-o", tmp_path / "a.gif", "--pixels", 330)
    gif = Image.open(tmp_path / "a.gif")
    assert gif.n_frames == 150
    assert rgb(LIGHT.line) not in colours(gif)
    gif.seek(149)
    assert rgb(LIGHT.line) in colours(gif)


@pytest.mark.usefixtures("any_service")
def test_an_unknown_kind_of_picture_is_refused(tmp_path):
    done = mazetrace("render", "loops", "-o", tmp_path / "a.jpg")
    assert (done.returncode, ".png, .svg or .gif" in done.stderr) == (2, True)
