"""What the judge says of a student's search, and what their program printed at this step."""

from PyQt6.QtGui import QAction, QFontDatabase
from PyQt6.QtWidgets import QFrame

from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.parts import button, column, label, set_flag, text_box
from mazetrace.render.frame import Frame


class ReviewPanel(QFrame):
    def __init__(self, jump_to_fault: QAction) -> None:
        super().__init__()
        self.headline = FittedText(15, role="result")
        self.headline.setAccessibleName("Judgement")
        self.findings, self.printed = text_box("Findings"), text_box("Printed at this step")
        self.findings.setFrameShape(QFrame.Shape.NoFrame)
        self.printed.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.jump = button(jump_to_fault)
        caption = label("Printed at this step", "caption")
        parts = [self.headline, self.findings, self.jump, caption, self.printed]
        self.setLayout(column(*parts, margins=(14, 6), spacing=5))

    def show_frame(self, frame: Frame) -> None:
        if frame.review is None or frame.replay is None:
            return
        headline, *findings = frame.review.sentences or [""]
        self.headline.setText(headline)
        set_flag(self.headline, "solved", frame.review.fault_step is None)
        self.jump.setVisible(frame.review.fault_step is not None)
        for box, text in [
            (self.findings, "\n\n".join(findings)),
            (self.printed, "\n".join(frame.replay.printed(frame.step))),
        ]:
            if box.toPlainText() != text:  # Setting it again would scroll it back.
                box.setPlainText(text)
