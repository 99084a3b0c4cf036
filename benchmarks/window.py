"""The real window on a private service: frames, seeks and stalls on big mazes."""

import itertools
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PyQt6.QtCore import QEventLoop, QTimer
from PyQt6.QtWidgets import QApplication

from benchmarks.measure import ms, print_table, seconds
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.window import Window
from mazetrace.maze.maze import Style
from mazetrace.specs.recipe import Recipe
from mazetrace.system.gc_tuning import keep_main_loop_quick

BUDGET = 0.016
CASES: list[tuple[int, Style, str]] = [
    (2001, "blocks", "queue"),
    (2001, "blocks", "stack"),
    (2001, "walls", "heap"),
    (10_001, "blocks", "queue"),
    (201, "blocks", "iddfs"),
    (1001, "blocks", "iddfs"),
]


def _longest_stall(until: Callable[[], object]) -> float:
    """Run the event loop, and return the longest that a 1 ms timer had to wait."""
    loop, timer, ticks = QEventLoop(), QTimer(), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if until():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start(1)
    loop.exec()
    return max(later - earlier for earlier, later in itertools.pairwise(ticks))


def _case(window: Window, side: int, style: Style, algorithm: str) -> list[str]:
    bench, view, dice = window.bench, window.view, random.Random(1)
    bench.choose([algorithm])
    bench.set_delay(0)
    bench.document.generate(Recipe(side, side, style=style, seed=1), then=bench.run_or_pause)
    stall = _longest_stall(
        lambda: bench.activity.notice or (bench.playback and bench.playback.at_end)
    )
    assert bench.activity.notice is None, bench.activity.notice
    playback = bench.playback
    assert playback is not None

    def seek() -> None:
        target = dice.randrange(playback.length)
        playback.scrub(target)
        window.refresh()
        view.repaint()
        assert view.frame is not None
        assert view.frame.step == target

    def median(work: Callable[[], object]) -> float:
        return statistics.median(seconds(work) for _ in range(25))

    frames, seeks = [], []
    for _ in range(9):  # From the whole maze to a few hundred cells.
        seeks.append(median(seek))
        frames.append(median(view.repaint))
        view.zoom(1.7)
    figures = [frames[0], max(frames), seeks[0], max(seeks)]
    shares = [f"{ms(figure)} ({figure / BUDGET:.2f})" for figure in figures]
    assert playback.mirror is not None
    notes = len(playback.mirror.replays[0].trace.notes)
    with_notes = f", {notes / 1e6:.1f} million notes" if notes else ""
    return [f"{side}² {style}, {algorithm}{with_notes}", *shares, ms(stall)]


def _rows() -> Iterator[list[str]]:
    app = QApplication.instance() or QApplication([])
    keep_main_loop_quick()
    with ServiceThread(None) as service:
        window = Window(Workbench(service))
        window.view.setFixedSize(1600, 1000)
        window.show()
        app.processEvents()
        for case in CASES:
            yield _case(window, *case)
        window.hide()


def run() -> None:
    header = ["Maze", "Frame, whole maze", "Frame, worst zoom", "Seek, whole maze"]
    print_table([*header, "Seek, worst zoom", "Longest stall"], _rows())
