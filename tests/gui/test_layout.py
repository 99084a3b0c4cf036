"""No mode, alone or with others, may cut off text or make the window grow."""

from itertools import product

import pytest
from PyQt6.QtCore import QPoint, QRect
from PyQt6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from mazetrace.gui.model.lesson_file import shipped_lessons

RACES = [["bidirectional"], ["astar:euclidean:1.5"], ["stack", "astar:2", "heap"]]
RACES.append(["stack", "queue", "astar:chebyshev:2.25", "bidirectional"])


def cut_off(window):
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if hasattr(widget, "fitting_pixels"):
            fits = widget.fitting_pixels() is not None
        elif isinstance(widget, QLabel) and widget.wordWrap():
            fits = widget.heightForWidth(widget.width()) <= widget.height()
        elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
            fits = widget.sizeHint().boundedTo(widget.size()) == widget.sizeHint()
        else:
            continue
        box, owner = QRect(QPoint(), widget.size()), widget
        while fits and owner is not window:
            box.translate(owner.pos())
            owner = owner.parentWidget()
            fits = owner.rect().contains(box)
        if not fits:
            yield type(widget).__name__, getattr(widget, "text", str)(), widget.size()


@pytest.mark.parametrize("size", [(960, 540), (1280, 720)], ids=str)
@pytest.mark.parametrize("mode", ["search", "edit", "explore"])
def test_every_combination_of_modes_fits(open_window, size, mode, monkeypatch):
    gui = open_window("swamp", size=size)
    bench, window, faults = gui.bench, gui.window, {}
    monkeypatch.setattr(window, "setWindowState", lambda state: None)  # The screen is this size.
    window.setUpdatesEnabled(size[0] < 1_000)  # Painting each combination at one size is enough.
    window.lesson.open(shipped_lessons()["4-heuristics"])
    gui.until(lambda: bench.look.labels)
    scenes = window.lesson.scenes
    bench.set_options(diagonals=True, order="WSEN", ties="oldest")
    bench.mode, bench.editor.live = mode, True
    for race in RACES:
        bench.choose(race)
        if mode != "explore":
            bench.seek(None)
            gui.until(lambda: all(pane.outcome for pane in bench.panes) and bench.playback.at_end)
        for switches in product([False, True], repeat=6):
            bench.preferences.inspector, bench.preferences.pseudocode = switches[:2]
            bench.quiz.is_on, bench.is_presenting, bench.shows_heuristic = switches[2:5]
            window.lesson.scenes = scenes * switches[5]
            window.refresh()
            for _ in range(3):  # Each round lays out one more level.
                QApplication.sendPostedEvents()
            assert (window.width(), window.height()) == size
            for fault in cut_off(window):
                faults.setdefault(fault[:2], (fault[2], race, switches))
    assert faults == {}


def test_four_mazes_are_never_three_and_one(open_window):
    gui = open_window("wander", size=(1400, 560))
    gui.bench.choose(RACES[-1])
    for width in range(600, 2_000, 100):
        gui.window.resize(width, 700)
        gui.window.refresh()
        QApplication.sendPostedEvents()
        assert len({lane.x() for lane in gui.window.stage.lanes}) != 3


def test_the_window_opens_no_larger_than_the_screen(open_window):
    window = open_window(None, size=None).window
    assert window.size().boundedTo(window.screen().availableSize()) == window.size()
