"""The middle of the window: one maze, or a race of several with its closing table."""

import math

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QFrame, QGridLayout, QLabel, QSizePolicy, QWidget

from gui_client.model.pane import Pane
from gui_client.model.readouts import closing_table
from gui_client.model.workbench import Workbench
from gui_client.widgets.maze.canvas import Canvas
from gui_client.widgets.parts import STRETCH, column, discard, label, row, set_flag
from shared.render.palette import LIGHT, Palette

_HEADER_HEIGHT = 50
_MARGIN = 12


class Lane(QWidget):
    """A canvas which, in a race, has its search's name and counts above it."""

    def __init__(self, bench: Workbench, number: int) -> None:
        super().__init__()
        self.canvas = Canvas(bench, number)
        self.name, self.verdict = label(role="heading"), label(role="result")
        self.counts = label(role="counts")
        self.counts.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.header = QWidget()
        title = row(STRETCH, self.name, self.verdict, STRETCH, spacing=10)
        self.header.setLayout(column(title, self.counts, margins=(_MARGIN, 4), spacing=0))
        self._parts: list[str] = []
        self._longest = [""]
        self.header.setMinimumWidth(1)  # Long counts must not push the lanes about.
        self.setLayout(column(self.header, self.canvas, spacing=0))

    def show_pane(self, pane: Pane, in_race: bool) -> None:
        frame = pane.frame
        self.canvas.show_frame(frame)
        self.header.setVisible(in_race)
        self.name.setText(pane.label)
        self.verdict.setText("" if pane.solved is None else pane.verdict)
        set_flag(self.verdict, "solved", pane.solved)
        parts = _counts(frame.created, frame.retrieved, frame.path_length, pane.cost)
        self._parts = parts[:2] if frame.has_failed else parts
        size = frame.maze.size  # A search that makes passes creates many nodes for each cell.
        self._longest = _counts(10 * size, 10 * size, size, f"{size:,}.00" * pane.costs_matter)
        self._lay_out_counts()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._lay_out_counts()

    def _lay_out_counts(self) -> None:
        """On as many lines as the longest counts would need, so that all lanes agree."""
        metrics = self.counts.fontMetrics()
        for a_line in (4, 2, 1):
            lines = _in_lines(self._longest, a_line)
            if all(metrics.horizontalAdvance(line) <= self.width() - 2 * _MARGIN for line in lines):
                break
        self.counts.setText("\n".join(_in_lines(self._parts, a_line)))
        self.counts.setFixedHeight(metrics.lineSpacing() * len(lines))
        self.header.setFixedHeight(_HEADER_HEIGHT + metrics.lineSpacing() * (len(lines) - 1))


def _counts(created: int, retrieved: int, length: int, cost: str) -> list[str]:
    parts = [f"{created:,} created", f"{retrieved:,} retrieved", f"path {length:,}"]
    return [*parts, f"cost {cost}"] if cost else parts


def _in_lines(parts: list[str], a_line: int) -> list[str]:
    return [" · ".join(parts[start : start + a_line]) for start in range(0, len(parts), a_line)]


class ClosingTable(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("table")
        self.setAccessibleName("Results of the race")
        self.rows: list[list[str]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(18, 8, 18, 8)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(22)
        self.hide()

    def show_rows(self, rows: list[list[str]]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        for old in self.findChildren(QLabel):
            discard(old)
        for line, entries in enumerate(rows):
            for place, entry in enumerate(entries):
                side = Qt.AlignmentFlag.AlignLeft if place < 2 else Qt.AlignmentFlag.AlignRight
                self._grid.addWidget(
                    label(entry, "counts" if line else "caption"), line, place, side
                )
        self.setVisible(bool(rows))


class Stage(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.lanes = [Lane(bench, 0)]
        self.table = ClosingTable()
        self._colours = LIGHT
        self._arranged = (0, 0)
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setLayout(column(self._grid, self.table, spacing=0))

    @property
    def view(self) -> Canvas:
        """The first canvas, which is the only one outside a race."""
        return self.lanes[0].canvas

    def set_colours(self, colours: Palette) -> None:
        self._colours = colours
        self.refresh()

    def refresh(self) -> None:
        bench = self.bench
        while len(self.lanes) < len(bench.panes):
            self.lanes.append(Lane(bench, len(self.lanes)))
        self._arrange()
        for lane, pane in zip(self.lanes, bench.panes, strict=False):
            lane.canvas.colours = self._colours
            lane.canvas.outlined = bench.editor.cursor or (
                bench.hovered if bench.preferences.inspector else None
            )
            is_editing = bench.mode == "edit"
            lane.canvas.setCursor(
                Qt.CursorShape.CrossCursor if is_editing else Qt.CursorShape.ArrowCursor
            )
            lane.show_pane(pane, len(bench.panes) > 1)
        for lane in self.lanes[max(1, len(bench.panes)) :]:
            lane.canvas.show_frame(None)
        self.table.show_rows(closing_table(bench))
        if bench.panes and (bench.camera.follows or bench.explorer is not None):
            followed = min(bench.inspected, len(bench.panes) - 1)
            if (view := self.lanes[followed].canvas.viewport()) is not None:
                bench.camera.keep_in_view(view, bench.panes[followed].frame.tip)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Use as many columns as makes the mazes largest."""
        count, maze = max(1, len(self.bench.panes)), self.bench.maze

        def cell_size(columns: int) -> float:
            height = self.height() / math.ceil(count / columns) - _HEADER_HEIGHT
            return min(self.width() / columns / maze.cols, height / maze.rows) if maze else 0

        columns = max(range(count, 0, -1), key=cell_size)
        if (count, columns) == self._arranged:
            return
        self._arranged = count, columns
        for place, lane in enumerate(self.lanes):
            self._grid.removeWidget(lane)
            self._grid.setColumnStretch(place, int(place < columns))
            self._grid.setRowStretch(place, int(place < math.ceil(count / columns)))
            if place < count:
                self._grid.addWidget(lane, *divmod(place, columns))
        # Last, because showing a lane can resize the stage, which comes back here.
        for place, lane in enumerate(self.lanes):
            if place >= count and lane.canvas.hasFocus():
                self.lanes[0].canvas.setFocus()
            lane.setVisible(place < count)
