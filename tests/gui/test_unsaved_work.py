"""Nothing that the window holds is lost to a signal, a crash, a format or another file."""

import signal
import subprocess
import sys
import threading

import pytest
from PyQt6.QtWidgets import QMessageBox

from mazetrace.formats.files import load_maze, parse_maze, save_maze
from mazetrace.gui.model import edits
from mazetrace.gui.model.document import Loaded
from mazetrace.system.disk import data_dir
from tests.gui.driver import saving_as
from tests.processes import start, wait_until
from tests.support import drawn

ROOM = drawn("S....", ".....", "....E")
Answer = QMessageBox.StandardButton


def kept_files():
    return list((data_dir() / "unsaved").glob("*.sqlite"))


def is_written(maze, file):
    """SQLite ends a transaction by clearing the head of its journal."""
    journal = file.with_name(f"{file.name}-journal")
    return maze.to_bytes() in file.read_bytes() and not any(journal.read_bytes()[:8])


def edit(gui, cell):
    gui.bench.document.edit(edits.with_blocks(gui.bench.maze, [cell], solid=True))
    return gui.bench.maze


def recover(gui):
    offer = gui.bench.recovery.offer
    gui.window.recovery_bar.recover.click()
    gui.until(lambda: gui.bench.recovery.offer is not offer)
    return gui.bench.maze


def pressing(answer, then=lambda: None):
    def press(box):
        box.button(answer).click()
        then()

    return press


@pytest.mark.skipif(sys.platform != "linux", reason="X11 is used on Linux only")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_edits_outlast_a_real_window(name, open_window, x_display, tmp_path):
    on_screen = {"DISPLAY": x_display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(*args):
        return subprocess.run(["xdotool", *args], env=on_screen, capture_output=True).stdout

    edited = drawn("S#...", ".....", "....E")
    save_maze(ROOM, tmp_path / "room.txt")
    with start("mazetrace-gui", tmp_path / "room.txt", env=on_screen) as process:
        try:
            found = wait_until(lambda: xdotool("search", "--onlyvisible", "--name", "^room.txt"))
            xdotool("windowfocus", "--sync", found.split()[0], "key", "ctrl+e", "Right", "Return")
            wait_until(lambda: xdotool("search", "--name", "unsaved"))
            if name == "SIGKILL":
                wait_until(lambda: any(is_written(edited, file) for file in kept_files()))
                assert open_window(ROOM).bench.recovery.offer is None
            process.send_signal(signal.Signals[name])
            assert process.wait(timeout=60) == (0 if name == "SIGTERM" else -9)
        finally:
            process.kill()
    gui = open_window("loops")
    assert "room.txt" in gui.window.recovery_bar.message.text()
    assert recover(gui) == edited
    assert gui.bench.document.is_unsaved
    gui.choose("Save", saving_as(tmp_path / "again.txt"))
    gui.until(lambda: not kept_files())


def test_each_window_keeps_its_own_until_it_is_saved_or_discarded(open_window):
    first, second = open_window(ROOM), open_window(edits.blank(2000, 2100, "blocks"))
    edited = {edit(first, (1, 1)), edit(second, (1999, 7))}
    for gui in (first, second):
        gui.window.wind_up(keep_unsaved=True)
    third = open_window(ROOM)
    third.window.recovery_bar.later.click()
    assert third.window.close()

    fourth = open_window(ROOM)
    one = recover(fourth)
    fourth.on_next_dialog(pressing(Answer.Discard))
    assert {one, other := recover(fourth)} == edited
    fourth.window.wind_up(keep_unsaved=True)

    fifth = open_window(ROOM)
    assert (recover(fifth), fifth.bench.recovery.offer) == (other, None)
    fifth.on_next_dialog(pressing(Answer.Discard))
    assert fifth.window.close()
    assert kept_files() == []


def test_a_damaged_copy_hides_no_other_and_an_offer_can_be_discarded(open_window):
    first = open_window(ROOM)
    edit(first, (1, 1))
    first.window.wind_up(keep_unsaved=True)
    (damaged := data_dir() / "unsaved/9.sqlite").write_text("damaged" * 99)
    gui = open_window(ROOM)
    gui.on_next_dialog(pressing(Answer.Yes))
    gui.window.recovery_bar.discard.click()
    gui.until(gui.window.recovery_bar.isHidden)
    assert kept_files() == [damaged]


def test_it_says_when_edits_cannot_be_kept(open_window):
    (data_dir() / "unsaved").touch()
    edit(gui := open_window(ROOM), (1, 1))
    gui.until(lambda: "would not survive a crash" in gui.window.banner.message.text())


def test_a_scenes_note_outlasts_a_failed_save_and_the_window(open_window, tmp_path):
    def write(dialog):
        dialog.note.setPlainText("Ask why.")
        dialog.accept()

    first = open_window(ROOM)
    first.window.lesson.path = tmp_path / "gone/monday.toml"
    first.choose("Save this scene", write)
    assert "cannot write" in first.window.banner.message.text()
    first.window.wind_up(keep_unsaved=True)

    gui = open_window("loops")
    assert recover(gui) == ROOM
    gui.window.lesson.path = tmp_path / "monday.toml"
    gui.choose("Save this scene", lambda dialog: dialog.accept())
    assert gui.window.lesson.scene.note == "Ask why."
    gui.until(lambda: not kept_files())


def test_an_edit_during_a_slow_load_stays(open_window):
    gui, is_edited = open_window(ROOM), threading.Event()
    gui.bench.document.load("Opening", lambda *_: is_edited.wait() and Loaded(ROOM, "slow"))
    edited = edit(gui, (1, 1))
    is_edited.set()
    gui.until(lambda: "slow was not opened" in gui.window.banner.message.text())
    assert gui.bench.maze == edited


@pytest.mark.filterwarnings("ignore:.*assumed that")
def test_a_save_counts_only_if_the_file_gives_the_maze_back(open_window, tmp_path):
    gui = open_window(ROOM)
    document = gui.bench.document
    for maze, whole in [
        (drawn("S#.", "..E"), {"txt", "csv", "png"}),
        (drawn("S.E", "..E"), {"txt", "csv", "png"}),
        (parse_maze("S#5\n..E"), {"txt", "csv"}),
        (parse_maze("#9&5"), {"txt", "csv"}),
        (edits.blank(16, 16, "walls"), {"txt", "mms", "png"}),
    ]:
        for kind in ["txt", "csv", "map", "maz", "num", "mms", "png"]:
            document.edit(ROOM)
            document.mark_saved("a maze")
            document.edit(maze)
            assert document.save(tmp_path / f"maze.{kind}") == (kind in whole)
            assert document.is_unsaved == (kind not in whole)
            assert kind not in whole or load_maze(tmp_path / f"maze.{kind}") == maze


def test_a_save_that_loses_something_keeps_the_window_open(open_window, tmp_path):
    gui = open_window("swamp")
    gui.bench.document.save(tmp_path / "whole.txt")
    gui.bench.document.save(tmp_path / "copy.map")
    assert not gui.bench.document.is_unsaved  # The first file still holds all of it.
    gui.bench.document.edit(parse_maze("S#5\n..E"))
    name_it = saving_as(tmp_path / "maze.png")
    gui.on_next_dialog(pressing(Answer.Save, lambda: gui.on_next_dialog(name_it)))
    assert not gui.window.close()
    gui.until(lambda: "no costs. The maze is still unsaved" in gui.window.banner.message.text())


def test_no_file_is_replaced_unasked_nor_a_maze_by_its_picture(open_window, tmp_path):
    gui, path = open_window(ROOM), tmp_path / "maze.png"

    def naming_it(answer):
        def name(dialog):
            saving_as(path)(dialog)
            gui.on_next_dialog(pressing(answer, then))

        def then():
            if answer == Answer.No:
                gui.on_next_dialog(lambda dialog: dialog.reject())

        return name

    path.write_text("mine")
    gui.choose("Save", naming_it(Answer.No))
    assert path.read_text() == "mine"
    gui.choose("Save", naming_it(Answer.Yes))
    gui.export(naming_it(Answer.Yes))
    assert "the maze's own file" in gui.window.banner.message.text()
    assert load_maze(path) == ROOM
