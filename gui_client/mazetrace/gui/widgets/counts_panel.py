"""The counts and the verdict."""

from PyQt6.QtWidgets import QBoxLayout, QFrame

from mazetrace.gui.model.readouts import Readout
from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.parts import column, set_flag

_MOST_FIGURES, _MOST_LARGE_FIGURES = 6, 4


class CountsPanel(QFrame):
    """When the panel shares its column, each name stands beside its figure, and not above it."""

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
        about = column(self.heading, self.summary, spacing=3)
        self._layout = column(about, *self._pairs, self.verdict, self.remark)
        self.setLayout(self._layout)

    def show_readout(self, readout: Readout, pixels: int, *, is_roomy: bool) -> None:
        self._fit(pixels, is_roomy and len(readout.figures) <= _MOST_LARGE_FIGURES)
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

    def _fit(self, pixels: int, is_roomy: bool) -> None:
        way, small = QBoxLayout.Direction, round(0.9 * pixels)
        self.summary.setVisible(is_roomy)
        self.summary.set_size(small, 3)
        self.remark.set_size(small, 3 if is_roomy else 2)
        self.heading.set_size(round(1.2 * pixels))
        self.verdict.set_size(round((1.35 if is_roomy else 1.15) * pixels))
        self._layout.setSpacing(12 if is_roomy else 0)
        self._layout.setContentsMargins(*((18, 16) if is_roomy else (14, 6)) * 2)
        for pair, name, figure in zip(self._pairs, self._names, self.figures, strict=True):
            pair.setDirection(way.TopToBottom if is_roomy else way.LeftToRight)
            pair.setSpacing(0 if is_roomy else 8)
            pair.setStretch(0, 0 if is_roomy else 3)
            pair.setStretch(1, 0 if is_roomy else 2)
            name.set_size(small)
            figure.set_size(round((2.3 if is_roomy else 1.25) * pixels))
