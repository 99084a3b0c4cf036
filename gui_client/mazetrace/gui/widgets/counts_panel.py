"""The counts and the verdict."""

from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from mazetrace.gui.model.readouts import Readout
from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.parts import STRETCH, column, set_flag

_MOST_FIGURES, _MOST_LARGE_FIGURES = 6, 4
_ROOMY_HEIGHT = 430


class CountsPanel(QFrame):
    """When the panel is short of height, each name stands beside its figure, and not above it."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = FittedText(17, role="strong")
        self.summary = FittedText(13, 2, "caption", is_at_top=True)
        self.verdict = FittedText(19, role="verdict")
        self.remark = FittedText(13, 3, is_at_top=True)
        self.verdict.setAccessibleName("Verdict")
        self._names = [FittedText(13, role="caption") for _ in range(_MOST_FIGURES)]
        self.figures = [FittedText(32, role="strong") for _ in range(_MOST_FIGURES)]
        self._pairs = [
            column(*two, spacing=0) for two in zip(self._names, self.figures, strict=True)
        ]
        self._has_many = False
        about = column(self.heading, self.summary, spacing=3)
        self._layout = column(about, *self._pairs, self.verdict, self.remark, STRETCH)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_readout(self, readout: Readout) -> None:
        if self._has_many != (len(readout.figures) > _MOST_LARGE_FIGURES):
            self._has_many = not self._has_many
            self._fit()
        self.heading.setText(readout.heading)
        self.summary.setText(readout.summary)
        for place, (caption, figure) in enumerate(zip(self._names, self.figures, strict=True)):
            name, value = readout.figures[place] if place < len(readout.figures) else ("", "")
            caption.setText(name)
            figure.setText(value)
            figure.setAccessibleName(name)
            caption.setVisible(bool(name))
            figure.setVisible(bool(name))
        self.verdict.setText(readout.verdict)
        set_flag(self.verdict, "solved", readout.solved)
        self.remark.setText(readout.remark)
        self.remark.setVisible(bool(readout.remark))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._fit()

    def _fit(self) -> None:
        is_roomy, way = self.height() >= _ROOMY_HEIGHT and not self._has_many, QBoxLayout.Direction
        self.summary.setVisible(is_roomy)
        self.remark.set_size(13, 3 if is_roomy else 2)
        self._layout.setSpacing(12 if is_roomy else 0)
        self._layout.setContentsMargins(*((18, 16) if is_roomy else (14, 2)) * 2)
        for pair, figure in zip(self._pairs, self.figures, strict=True):
            pair.setDirection(way.TopToBottom if is_roomy else way.LeftToRight)
            figure.set_size(32 if is_roomy else 18)
