"""The three counts and the verdict."""

from PyQt6.QtWidgets import QFrame

from gui_client.model.readouts import Readout
from gui_client.widgets.parts import STRETCH, column, label, set_flag

_MOST_FIGURES = 4


class CountsPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(268)  # Room for the largest count, so that nothing moves as it grows.
        self.heading = label(role="heading", wrap=True)
        self.summary = label(role="caption", wrap=True)
        self.verdict = label(role="verdict", wrap=True)
        self.verdict.setAccessibleName("Verdict")
        self.remark = label(wrap=True)
        self._names = [label(role="caption") for _ in range(_MOST_FIGURES)]
        self.figures = [label(role="figure") for _ in range(_MOST_FIGURES)]
        counts = [column(*pair, spacing=0) for pair in zip(self._names, self.figures, strict=True)]
        about = column(self.heading, self.summary, spacing=3)
        parts = [about, *counts, self.verdict, self.remark, STRETCH]
        self.setLayout(column(*parts, margins=(18, 16), spacing=12))

    def show_readout(self, readout: Readout) -> None:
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
