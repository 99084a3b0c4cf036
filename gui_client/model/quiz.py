"""Predict: click the cell that you expect next, and learn whether and why."""

from dataclasses import dataclass

from gui_client.model.evented import Evented
from shared.direction import Cell
from shared.render.prediction import Question


@dataclass(eq=False)
class Quiz(Evented):
    is_on: bool = False
    right: int = 0
    asked: int = 0
    was_right: bool | None = None
    feedback: str = ""
    feedback_step: int = -1  # The step that the feedback is about.

    def __post_init__(self) -> None:
        self._answered: set[tuple[object, ...]] = set()

    def toggle(self) -> None:
        self.is_on, self.right, self.asked, self.feedback_step = not self.is_on, 0, 0, -1
        self._answered.clear()

    def answer(self, question: Question, guess: Cell) -> None:
        """Only the first answer to a question is scored."""
        self.was_right, self.feedback_step = guess == question.cell, question.step
        self.feedback = question.feedback(guess)
        key = question.frame.maze, question.frame.spec, question.step
        if key not in self._answered:
            self._answered.add(key)
            self.right, self.asked = self.right + self.was_right, self.asked + 1
