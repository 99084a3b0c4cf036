import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMessageBox

from mazetrace.wording import GUESS_MAY_BE_THE_CAUSE


def asking_for(folder, samples):
    def answer(dialog):
        dialog.folder.setText(str(folder))
        dialog.samples.setValue(samples)
        dialog.rows.setValue(9)
        dialog.accept()

    return answer


@pytest.mark.usefixtures("blank_charts")
def test_the_menu_writes_a_report_and_a_long_one_can_be_cancelled(gui, tmp_path):
    gui.choose("Analysis report", asking_for(tmp_path / "long", 2000))
    gui.until(lambda: gui.window.work_bar.bar.value() > 0)
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path")
    gui.qtbot.mouseClick(gui.window.work_bar.cancel_button, Qt.MouseButton.LeftButton)
    gui.until(gui.window.work_bar.isHidden)

    gui.choose("Analysis report", asking_for(tmp_path / "short", 2))
    gui.until(gui.window.banner.open_button.isVisible)
    assert "10 random 9x31 mazes, 2 from each" in (tmp_path / "short/report.md").read_text("utf-8")
    assert not (tmp_path / "long").exists()


def test_the_window_says_that_a_report_cannot_visit_every_exit(gui, tmp_path):
    gui.choose("Visit all exits")
    gui.choose("Analysis report", asking_for(tmp_path / "out", 1))
    gui.until(lambda: "cannot compare" in gui.window.banner.message.text())
    assert not (tmp_path / "out").exists()


@pytest.mark.usefixtures("blank_charts")
def test_a_report_replaces_nothing_unasked(gui, tmp_path):
    (tmp_path / "report.md").write_text("mine")

    def replying(reply):
        def answer(dialog):
            gui.on_next_dialog(lambda box: box.button(reply).click())
            asking_for(tmp_path, 1)(dialog)
            assert dialog.isVisible() == (reply == QMessageBox.StandardButton.No)

        return answer

    gui.choose("Analysis report", replying(QMessageBox.StandardButton.No))
    assert (tmp_path / "report.md").read_text() == "mine"
    gui.choose("Analysis report", replying(QMessageBox.StandardButton.Yes))
    gui.until(gui.window.banner.open_button.isVisible)
    assert "5 random 9x31 mazes" in (tmp_path / "report.md").read_text("utf-8")


def test_the_report_of_a_guessed_maze_with_no_path_says_so(gui, tmp_path):
    def answer(dialog):
        dialog.folder.setText(str(tmp_path))
        dialog.this_maze.setChecked(True)
        dialog.accept()

    gui.bench.document.paste(b"#.###\n#.#.#\n###.#\n")
    gui.until(lambda: gui.bench.document.guesses_behind(gui.bench.maze))
    gui.choose("Analysis report", answer)
    gui.until(gui.window.banner.open_button.isVisible)
    assert GUESS_MAY_BE_THE_CAUSE in (tmp_path / "report.md").read_text("utf-8")
