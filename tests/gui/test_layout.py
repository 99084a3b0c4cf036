"""No combination of modes may cut off text, crowd out the mazes or make the window grow."""

import re
from itertools import product

import pytest
from msgspec.structs import replace
from PyQt6.QtCore import QEvent, QPoint, QRect
from PyQt6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.lesson.lesson_file import shipped_lessons

RACES = [["bidirectional"], ["astar:euclidean:1.5"], ["stack", "astar:2", "heap"]]
RACES.append(["stack", "queue", "astar:chebyshev:2.25", "bidirectional"])


def on_show(widget):
    """The visible widgets in this one. `findChildren` would go through every menu entry too."""
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible():
            yield child
            yield from on_show(child)


def cut_off(window, scrolled=None):
    for widget in on_show(window):
        if hasattr(type(widget), "fitting_pixels"):
            fits = widget.fitting_pixels() is not None
        elif isinstance(widget, QLabel) and widget.wordWrap():
            fits = widget.heightForWidth(widget.width()) <= widget.height()
        elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
            fits = widget.sizeHint().boundedTo(widget.size()) == widget.sizeHint()
        else:
            continue
        box, owner = QRect(QPoint(), widget.size()), widget
        while fits and owner is not window and owner is not scrolled:
            box.translate(owner.pos())
            owner = owner.parentWidget()
            fits = owner.rect().contains(box)
        if not fits:
            yield type(widget).__name__, getattr(widget, "text", str)(), widget.size()


def share_of_mazes(window):
    lanes = [lane for lane in window.stage.lanes if lane.isVisible()]
    return sum(lane.width() * lane.height() for lane in lanes) / (window.width() * window.height())


def repeated_facts(window):
    """Any count or sentence that is on show in two places."""
    beside = [each.text() for each in on_show(window.side) if isinstance(each, FittedText)]
    counted = [window.side.counts, window.stage.lanes[0].counts, window.stage.table]
    if sum(each.isVisible() for each in counted) != 1:
        yield "the counts"
    yield from (text for text in beside if len(text) > 20 and beside.count(text) > 1)
    yield from (text for text in beside if re.search(r"\d created", text))


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (1920, 1080)], ids=str)
def test_every_combination_of_modes_fits(open_window, size, monkeypatch):
    gui = open_window("swamp", size=size)
    bench, window, faults = gui.bench, gui.window, {}
    monkeypatch.setattr(window, "setWindowState", lambda state: None)  # The screen is this size.
    window.lesson.open(shipped_lessons()["4-heuristics"])
    gui.until(lambda: bench.look.labels)
    window.lesson.scenes = (replace(window.lesson.scene, note="A long note goes on. " * 25),)
    bench.set_options(diagonals=True, order="WSEN", ties="oldest")
    bench.editor.live = True

    def try_every_switch(case):
        window.grab()  # Painting is slow, so it is done once for each subject.
        for number in range(2**5):
            # In a Gray code one switch changes at a time, so there is less to lay out again.
            switches = [bool((number ^ number >> 1) >> bit & 1) for bit in range(5)]
            bench.preferences.inspector, bench.preferences.pseudocode = switches[:2]
            bench.audience.is_presenting, bench.shows_heuristic = switches[2:4]
            window.lesson.is_on_show = switches[4]
            window.refresh()
            for _ in range(3):  # Each round lays out one more level.
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            assert (window.width(), window.height()) == size
            found = [*cut_off(window, window.side.widget()), *repeated_facts(window)]
            if size[1] >= 720 and share_of_mazes(window) < 0.5:
                found.append("small mazes")
            has_no_mouse = switches[2] and bench.tool != "edit"
            if size[1] >= 720 and has_no_mouse and window.side.verticalScrollBar().maximum():
                found.append("scrolls on the projector")
            for fault in found:
                faults.setdefault(str(fault), (case, switches))

    for tool, race in product(["pan", "answer", "edit"], RACES):
        bench.choose(race)
        bench.use_tool(tool)
        bench.seek(None)
        gui.until(lambda: all(pane.outcome for pane in bench.panes) and bench.playback.at_end)
        try_every_switch((tool, race))
    bench.toggle_exploring()
    try_every_switch("explore")
    assert faults == {}


def test_a_long_note_takes_nothing_from_the_maze_or_the_counts(gui, monkeypatch):
    monkeypatch.setattr(gui.window, "setWindowState", lambda state: None)
    gui.keys("F5")
    gui.window.lesson.open(shipped_lessons()["1-open-lists"])
    gui.until(lambda: gui.window.lesson.scene)
    sizes = set()
    for note in ("Short.", "Very long. " * 70):
        gui.window.lesson.scenes = (replace(gui.window.lesson.scene, note=note),)
        gui.window.refresh()
        for _ in range(3):
            QApplication.processEvents()
        figure = gui.window.side.counts.figures[0]
        sizes.add((gui.view.width(), gui.view.height(), figure.fitting_pixels() >= 24))
    [(_, _, counts_are_large)] = sizes
    assert counts_are_large


def test_only_what_applies_is_shown(gui):
    side = gui.window.side
    gui.keys("I", "1", ".")
    gui.until_step(1)
    assert side.inspector.entries.waiting.titles == ("Length", "", "")
    gui.choose("Left hand")
    assert side.inspector.isHidden()
    gui.keys(".")
    gui.until_step(1)
    assert (side.inspector.isHidden(), gui.window.transport.timeline.curves) == (True, [])
    assert "open list" not in gui.window.legend.accessibleDescription()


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
