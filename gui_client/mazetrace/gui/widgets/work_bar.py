"""The progress of long work, with a way to cancel it."""

from PyQt6.QtWidgets import QProgressBar, QWidget

from mazetrace.gui.model.activity import Work
from mazetrace.gui.widgets.parts import action, button, label, row


class WorkBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._work: Work | None = None
        self.caption = label()
        self.bar = QProgressBar()
        self.bar.setFixedSize(180, 14)
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName("Progress")
        self.cancel = action(self, "Cancel", "", "Stop this work", self._cancel)
        self.cancel_button = button(self.cancel, "small")
        self.setLayout(row(self.caption, self.bar, self.cancel_button, margins=(8, 0)))
        self.hide()

    def show_work(self, work: Work | None, share_done: float | None) -> None:
        self._work = work
        self.setVisible(work is not None)
        if work is not None:
            self.caption.setText(work.label)
            self.bar.setMaximum(0 if share_done is None else 1000)
            self.bar.setValue(int(1000 * (share_done or 0)))

    def _cancel(self) -> None:
        if self._work is not None:
            self._work.cancelled = True
