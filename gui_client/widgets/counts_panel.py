"""The three counts, the verdict and the legend."""

from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QFrame, QWidget

from gui_client.model.pane import Pane
from gui_client.widgets.parts import STRETCH, column, label, row, set_flag
from shared.render.frame import State
from shared.render.palette import LEGEND, LIGHT, Palette

COUNT_NAMES = ("Nodes created", "Nodes retrieved", "Steps in path")


class Swatch(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.colours = LIGHT
        self.setFixedSize(18, 18)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#8891a0"))
            painter.fillRect(1, 1, 16, 16, QColor(self.colours.of(self.state)))
            if self.state == State.PATH:
                painter.fillRect(1, 7, 16, 4, QColor(self.colours.line))


class CountsPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(268)  # Room for the largest count, so that nothing moves as it grows.
        self.heading = label(role="heading")
        self.summary = label(role="caption", wrap=True)
        self.verdict = label(role="verdict")
        self.verdict.setAccessibleName("Verdict")
        self.figures = [label("0", "figure") for _ in COUNT_NAMES]
        counts = []
        for name, figure in zip(COUNT_NAMES, self.figures, strict=True):
            figure.setAccessibleName(name)
            counts.append(column(label(name, "caption"), figure, spacing=0))
        self._swatches = [Swatch(state) for state in LEGEND]
        legend = [row(each, label(LEGEND[each.state]), spacing=9) for each in self._swatches]
        self.setLayout(
            column(
                column(self.heading, self.summary, spacing=3),
                *counts,
                self.verdict,
                STRETCH,
                column(*legend, spacing=5),
                margins=(18, 16),
                spacing=12,
            )
        )

    def set_colours(self, colours: Palette) -> None:
        for swatch in self._swatches:
            swatch.colours = colours
            swatch.update()

    def show_pane(self, pane: Pane, summary: str) -> None:
        seed = pane.spec.seed if pane.frame.replay is not None else None
        self.heading.setText(pane.label + ("" if seed is None else f", seed {seed}"))
        self.summary.setText(summary)
        counts = (pane.frame.created, pane.frame.retrieved, pane.frame.path_length)
        for figure, count in zip(self.figures, counts, strict=True):
            figure.setText(f"{count:,}")
        self.verdict.setText(pane.verdict)
        set_flag(self.verdict, "solved", None if pane.outcome is None else pane.outcome.solved)
