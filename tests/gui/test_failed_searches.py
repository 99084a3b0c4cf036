from mazetrace.gui.model.exports import export_picture, text_now
from mazetrace.render.frame import State
from mazetrace.render.palette import LIGHT
from tests.support import drawn


def test_a_last_attempt_is_never_shown_as_a_path(open_window, tmp_path):
    gui = open_window(drawn("S...#E"))
    legend = gui.window.legend
    gui.click("end")
    gui.until(lambda: gui.verdict() == "No path")
    assert (gui.colour_at((0, 2), 0, 0), gui.colour_at((0, 2))) == (LIGHT.attempt, LIGHT.retrieved)
    assert gui.window.side.counts.figures[2].accessibleName() == "Steps in last attempt"
    assert (State.ATTEMPT in legend.keys, State.PATH in legend.keys) == (True, False)
    assert text_now(gui.bench).startswith("S???#E\n(S entrance, E exit, ? last attempt (no path)")
    export_picture(gui.bench, tmp_path / "a.svg", LIGHT, gui.bench.look)
    gui.until((tmp_path / "a.svg").exists)
    assert "heap: no path" in (tmp_path / "a.svg").read_text()

    gui.bench.step(-1)
    gui.until_step(3)
    assert gui.colour_at((0, 1), 0, 0) == LIGHT.line
    assert (State.ATTEMPT in legend.keys, State.PATH in legend.keys) == (False, True)

    gui.keys("Ctrl+R", "End")
    gui.until(lambda: gui.window.stage.table.rows)
    assert gui.window.stage.table.rows[1] == ["Stack", "No path", "4", "4", "–", "–"]
    assert gui.bench.panes[0].counts == "4 created · 4 retrieved"


def test_no_path_after_a_guess_says_that_the_guess_may_be_the_cause(gui):
    for text, was_guessed in [(b"#.#.#\n#.#.#", True), (b"#S#.#\n#.#E#", False)]:
        with gui.qtbot.waitCallback(timeout=60_000) as opened:
            gui.bench.document.replaced.connect(opened)
            gui.bench.document.paste(b"#####\n" + text + b"\n#####")
        gui.bench.document.replaced.disconnect(opened)
        gui.until(lambda: gui.verdict() == "Ready")
        gui.click("end")
        gui.until(lambda: gui.verdict() == "No path")
        assert ("may be the cause" in gui.window.side.counts.remark.text()) == was_guessed
        gui.keys("Ctrl+R", "End")
        gui.until(lambda: gui.window.stage.table.rows)
        caveat = gui.window.side.caveat
        assert (caveat.isVisible() and "may be the cause" in caveat.words.text()) == was_guessed
        gui.keys("Ctrl+R")
