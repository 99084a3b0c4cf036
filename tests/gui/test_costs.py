from PyQt6.QtCore import Qt

from mazetrace import load_maze
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.render.palette import LIGHT
from tests.cli.test_students import GOOD
from tests.gui import driver
from tests.support import drawn


def test_the_brush_paints_costs_which_the_heap_ignores_and_astar_avoids(open_window):
    gui = open_window(drawn("S...E", "....."))
    gui.click("edit", "cost", "live")
    gui.window.edit_bar.cost.setValue(9)
    gui.stroke((0.5, 1.5), (0.5, 3.5))
    gui.stroke((0.5, 3.5), button=Qt.MouseButton.RightButton)
    cost = gui.window.side.counts.figures[3]
    gui.until(lambda: cost.text() == "20")
    assert "Costs are ignored by heap" in gui.window.side.caveat.words.text()
    remark = gui.window.side.counts.remark
    gui.until(lambda: remark.text() == "That costs 14 more than the cheapest.")
    gui.keys("5")
    gui.until(lambda: cost.text() == "6" and remark.text() == "No path costs less.")
    assert gui.window.side.caveat.isHidden()
    assert gui.window.bench.panes[0].label == "A*"
    gui.click("reset")
    gui.until(lambda: gui.colour_at((0, 3)) == LIGHT.floor)
    assert gui.colour_at((0, 1)) < "#c"


def test_a_race_and_an_explorer_are_judged_by_cost(open_window):
    gui = open_window("swamp")
    gui.bench.choose(["heap", "astar"])
    gui.keys("End")
    judged = [["Cost", "Above the cheapest"], ["72", "46"], ["26", "0"]]
    gui.until(lambda: [row[-2:] for row in gui.window.stage.table.rows] == judged)

    gui.keys("Ctrl+K", *["Right"] * 18)
    gui.until(
        lambda: gui.window.side.counts.remark.text() == "That costs 46 more than the cheapest."
    )
    assert gui.counts() == [18, 72, 26]


def test_a_diagonal_is_drawn_through_the_corner(open_window):
    gui = open_window(drawn("S...", "....", "....", "...E"))
    gui.keys("Ctrl+D", "5", "End")
    gui.until(lambda: gui.window.side.counts.figures[3].text() == "4.24")
    assert gui.colour_at((1, 1), 0.5, 0.5) == LIGHT.line


def test_a_students_open_list_races_ours(open_window, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(GOOD)
    options = [f"--open-list={tmp_path / 'mine.py'}:Stack"]
    monkeypatch.setattr(driver, "ServiceThread", lambda link: ServiceThread(link, options))
    gui = open_window("loops")
    gui.keys("Ctrl+R")
    gui.choose("Mine.stack")
    gui.keys("End")
    gui.until(lambda: len(gui.window.stage.table.rows) == 5)
    ours, *_, theirs = gui.window.stage.table.rows[1:]
    assert (theirs[0], theirs[1:5]) == ("Mine.stack", ours[1:5])


def test_a_maze_of_thin_walls_turns_diagonals_off(gui):
    gui.keys("Ctrl+D")
    gui.show(load_maze("thin-walls"))
    gui.keys("End")
    gui.until(lambda: gui.verdict() == "Found a path")
    assert not gui.menu("Diagonals").isEnabled()


def test_a_narrow_lane_shows_all_of_its_counts(open_window):
    gui = open_window("swamp", size=(900, 420))
    gui.bench.choose(["stack", "queue", "heap", "iddfs"])
    gui.click("end")
    gui.until(lambda: gui.window.stage.table.rows)
    labels = [lane.counts for lane in gui.window.stage.lanes]
    assert all("cost" in each.text() and each.sizeHint().width() <= each.width() for each in labels)
