"""The question "which cell comes out next?", and what to say of an answer."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from shared.direction import Cell
from shared.render.frame import Frame, State, Votes
from shared.trace.open_list_view import Waiting
from shared.wording import figure, named

_TIE_RULES = {"newest": "the newest", "oldest": "the oldest", "length": "the shorter path"}


def question_about(frame: Frame) -> str:
    if frame.replay is None or not frame.replay.walks:
        return "Which cell comes out next?"
    return f"Which {'new ' * (not frame.shows_states)}cell does it go to next?"


class Question(NamedTuple):
    """Asked of `frame`. The search turns to `cell` at `step`."""

    frame: Frame
    step: int
    cell: Cell

    @classmethod
    def at(cls, frame: Frame) -> "Question | None":
        """None if the search has nothing more to choose, or the maze is too large to explain."""
        if frame.replay is None or not frame.replay.is_inspectable:
            return None
        if frame.figures and not frame.replay.walks:  # A generator chooses at random.
            return None
        steps, cells = frame.replay.choices()
        place = np.searchsorted(steps, frame.step, side="right")
        if place == len(steps):
            return None
        return cls(frame, int(steps[place]), frame.maze.cell_at(cells[place]))

    @property
    def explanation(self) -> str:
        assert self.frame.replay is not None
        return self.frame.replay.explain(self.step, self.frame.spec, self.frame.ranking)

    def feedback(self, guess: Cell) -> str:
        verdict = "Right!" if guess == self.cell else f"No. {self.why_not(guess)}"
        return f"{verdict} {self.explanation}"

    def votes(self, tally: Iterable[tuple[int, int]]) -> Votes:
        """From the count for each cell's index."""
        counts = tuple((self.frame.maze.cell_at(index), count) for index, count in tally)
        return Votes(counts, self.cell)

    def why_not(self, guess: Cell) -> str:
        """Why another cell was not the one."""
        frame, replay = self.frame, self.frame.replay
        assert replay is not None
        if frame.state(guess) == State.WALL:
            return f"{named(guess)} is a wall."
        if replay.walks:
            return f"It went to {named(self.cell)}, and not to {named(guess)}."
        waiting = replay.waiting(self.step - 1, frame.spec, frame.ranking)
        if (place := waiting.place_of(guess)) is not None:
            return _why_it_waits(waiting, place, waiting.place_of(self.cell) or 0)
        window = slice(guess[0], guess[0] + 1), slice(guess[1], guess[1] + 1)
        if replay.states(self.step - 1, window).item() == State.RETRIEVED:
            return f"{named(guess)} had come out already."
        return f"{named(guess)} was not on the open list."


def _why_it_waits(waiting: Waiting, place: int, first: int) -> str:
    guess, right = named(waiting[place].cell), named(waiting[first].cell)
    keys = [key for key in waiting.ranking if key in waiting.columns]
    decider = next(
        (k for k in keys if waiting.columns[k][place] != waiting.columns[k][first]), None
    )
    if decider is None or decider == "choice":
        return f"{guess} was waiting, but the search chose {right}."
    if decider != keys[0]:
        rule = _TIE_RULES.get(decider, f"the least {decider}")
        return f"Close: {guess} tied with {right}, and a tie goes to {rule}."
    if decider in ("newest", "oldest"):
        return f"{guess} was waiting, but {right} was {decider.removesuffix('st')}r."
    theirs, least = (figure(waiting.columns[decider][each]) for each in (place, first))
    return f"The {decider.replace('+', ' + ')} of {guess} was {theirs}, and {right} had {least}."
