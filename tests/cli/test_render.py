import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from mazetrace.render.palette import DARK, LIGHT, rgb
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


def texts_in(path):
    return [each.text for each in ElementTree.parse(path).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        ("--show maze", "4 E S cost_to_enter: 1 4"),
        ("--show solution --no-caption", "4 E S"),
        ("--labels order --step 2 --no-caption", "1 2 4 E S"),
        (
            "--labels distance --show maze",
            "6 5 1 0 4 E S bottom_left:_the_cost_of_entering cost_to_enter: 1 4",
        ),
        ("--labels ghf --step 1 --weight 0.5 --no-caption", "0 1 1.5 1 1.5 2 4 E S"),
        ("--axes --show maze --no-caption", "4 E S 0 1 2 3 0"),
    ],
)
@pytest.mark.usefixtures("any_service")
def test_a_figure_has_what_is_asked_for(tmp_path, options, texts):
    mazetrace("render", "-", "astar", "-o", tmp_path / "a.svg", *options.split(), stdin="S.4E")
    assert [text.replace(" ", "_") for text in texts_in(tmp_path / "a.svg")] == texts.split()


@pytest.mark.usefixtures("any_service")
def test_figures_and_tables_of_one_maze_that_differ_say_why(tmp_path):
    options = "--conventions", "berkeley", "--order", "WSEN"
    said = "added in the order W, S, E, N. The step that retrieves the exit adds none."
    figure = "--show", "solution", "-o", tmp_path / "a.svg"
    mazetrace("render", "-", "astar", *options, *figure, stdin="S.4E")
    words = " ".join(texts_in(tmp_path / "a.svg"))
    assert f"astar: path of 3 moves, cost 6 Neighbours are {said}" in words
    assert "A tie goes to the oldest entry. h is the Manhattan distance" in words
    for kind in ("md", "csv", "tex"):
        assert said in mazetrace("solve", "-", *options, "--table", kind, stdin="S.4E").stdout


@pytest.mark.usefixtures("any_service")
def test_print_is_black_and_white_and_as_large_as_asked(tmp_path):
    options = "--theme", "print", "--step", 9, "--tree", "--labels", "f", "--pixels", 3_000
    for kind in ("svg", "png", "pdf", "tex"):
        done = mazetrace("render", "swamp", "a*", "-o", tmp_path / f"a.{kind}", *options)
        assert (done.returncode, done.stderr) == (0, "")
    inks = set(re.findall(r"#[0-9a-f]{6}", (tmp_path / "a.svg").read_text()))
    assert inks == {"#000000", "#ffffff"}
    assert 2_950 < Image.open(tmp_path / "a.png").width < 3_150
    pdf, tex = (tmp_path / "a.pdf").read_bytes(), (tmp_path / "a.tex").read_text()
    assert (pdf[:5], b"/Subtype /Image" in pdf) == (b"%PDF-", False)
    assert tex.count(r"\node") == len(texts_in(tmp_path / "a.svg"))


@pytest.mark.usefixtures("any_service")
def test_a_table_has_the_open_list_after_each_step():
    def table(kind, algorithm):
        return mazetrace(
            "solve", "-", algorithm, "--table", kind, stdin=".S\nE."
        ).stdout.splitlines()

    assert table("csv", "stack")[1:3] == ['0,,"(0,1)"', '1,"(0,1)","(0,0) (1,1)"']
    assert " ".join(table("md", "astar:2")[3].split()) == "| 1 | (0,1) | (0,0):3 (1,1):3 |"
    assert r"\steprow{1}{(0,1)}{(1,1) (0,0)}" in table("tex", "queue")


@pytest.mark.usefixtures("any_service")
def test_settings_of_one_search_are_compared_and_analysed(tmp_path):
    done = mazetrace("compare", "swamp", "astar", "astar:euclidean:0", "--weight", 3)
    assert [line.split()[-1] for line in done.stdout.splitlines()[1:]] == ["8", "0"]
    assert "astar (weight 3) no longer promises" in done.stderr
    options = "--algorithms", "astar,astar:zero", "--weight", 3, "--out", tmp_path
    assert mazetrace("analyze", "swamp", *options).returncode == 0
    rows = (tmp_path / "searches.csv").read_text().splitlines()[1:]
    assert [(row.split(",")[6], row.split(",")[-1]) for row in rows] == [
        ("astar", "8"),
        ("astar:zero", "0"),
    ]
    assert "--weight 3" in (tmp_path / "report.md").read_text("utf-8")


@pytest.mark.usefixtures("any_service")
@pytest.mark.parametrize(
    ("options", "note"),
    [
        ("--show maze", ""),
        ("astar --show solution --labels g", "--show solution leaves out the tree, and all labels"),
        ("greedy:2 astar", "The weight makes no difference to greedy."),
    ],
)
def test_what_makes_no_difference_is_said_and_nothing_else(tmp_path, options, note):
    done = mazetrace("render", "swamp", *options.split(), "-o", tmp_path / "a.svg")
    assert (done.returncode, note in done.stderr, bool(done.stderr)) == (0, True, bool(note))


@pytest.mark.usefixtures("any_service")
def test_the_key_names_only_what_is_drawn(tmp_path):
    def key(*options):
        mazetrace(
            "render", "swamp", "astar", "--theme", "print", *options, "-o", tmp_path / "a.svg"
        )
        return re.findall(
            "g top left|bottom left|hatched|light is", (tmp_path / "a.svg").read_text()
        )

    assert key("--labels", "ghf") == ["g top left", "bottom left", "hatched"]
    assert key("--labels", "f", "--heat") == ["light is"]


def test_with_no_search_named_the_cheapest_path_is_drawn(tmp_path):
    for name, algorithms in {"unnamed": [], "named": ["astar"]}.items():
        mazetrace("render", "swamp", *algorithms, "-o", tmp_path / f"{name}.svg")
    assert (tmp_path / "unnamed.svg").read_bytes() == (tmp_path / "named.svg").read_bytes()
