"""The question "which cell comes out next?", and what to say of an answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazetrace.graph.graph import Graph
from mazetrace.maze.direction import Cell, directions_for
from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame, State, Votes
from mazetrace.trace.open_list_view import Waiting
from mazetrace.wording import figure


def question_about(frame: Frame) -> str:
    if frame.replay is None or not frame.replay.walks:
        return frame.world.worded("Which cell comes out next?")
    if frame.agent is not None and frame.agent.side is not None:  # It is only half in its cell.
        return f"Which cell does it go to after {frame.name_of(frame.agent.cell)}?"
    cell = frame.world.worded("cell" if frame.shows_states else "new cell")
    return f"Which {cell} does it go to next?"


def likely_answers(frame: Frame) -> list[Cell]:
    """The cells to offer as answers, in reading order. They give no hint of the right one."""
    maze, replay = frame.world, frame.replay
    if replay is None or not replay.is_inspectable:
        return []
    if not replay.walks:
        waiting = replay.waiting(frame.step, frame.spec, frame.ranking).cells
        return sorted(set(map(maze.cell_at, waiting)))
    if isinstance(maze, Graph):  # A walk may also back out, against the arrows.
        ahead = (target for target, _ in maze.arcs_from(frame.tip[1]))
        return sorted(set(map(maze.cell_at, [*ahead, *frame.path[-2:-1]])))
    if not isinstance(maze, Maze):
        return []
    been = {frame.tip}
    if not frame.shows_states:  # The question is then about the next new cell.
        steps, cells = replay.choices()
        been |= {maze.entrance, *map(maze.cell_at, cells[steps <= frame.step])}
    ways = directions_for("NESW", frame.spec.diagonals)
    beside = {way.step_from(cell) for cell in been for way in ways if maze.is_open(cell, way)}
    return sorted(beside - been)


@dataclass(frozen=True)
class Question:
    """A question about `frame`. Its answer is `cell`, which the search turns to at `step`."""

    frame: Frame
    step: int
    cell: Cell

    @classmethod
    def at(cls, frame: Frame) -> "Question | None":
        """The next question, or None if no choice is left or the maze is too large to explain."""
        if frame.replay is None or not frame.replay.is_inspectable:
            return None
        # The choices are read first, since a generator has figures only once a step has arrived.
        steps, cells = frame.replay.choices()
        if frame.replay.figures(frame.step) and not frame.replay.walks:  # It chooses at random.
            return None
        place = np.searchsorted(steps, frame.step, side="right")
        if place == len(steps):
            return None
        return cls(frame, int(steps[place]), frame.world.cell_at(cells[place]))

    @cached_property
    def explanation(self) -> str:
        assert self.frame.replay is not None
        return self.frame.replay.explain(self.step, self.frame.spec, self.frame.ranking)

    def is_right(self, guess: Cell) -> bool:
        """A cell that ties with the winner is right too, since only a convention parts them."""
        ranks = self._ranks(guess)
        # Nobody can be asked to tell apart two numbers that are shown alike.
        return guess == self.cell or (ranks is not None and figure(ranks[0]) == figure(ranks[1]))

    def feedback(self, guess: Cell | None) -> str:
        """What to tell someone who chose this cell, or who chose none."""
        name_of = self.frame.name_of
        if guess is None:
            is_a_maze = isinstance(self.frame.world, Maze)
            verdict = "The bold ring marks the answer." if is_a_maze else "Green marks the answer."
        elif guess == self.cell:
            verdict = "Right!"
        elif self.is_right(guess) and (ranks := self._ranks(guess)):
            but = "" if ranks[0] == ranks[1] else ", but for decimals that are not shown"
            verdict = f"Right! {name_of(guess)} tied with {name_of(self.cell)}{but}."
        else:
            verdict = f"No. {self._why_not(guess)}"
        return f"{verdict} {self.explanation}"

    def votes(self, tally: Iterable[tuple[int, int]]) -> Votes:
        """The class's votes, from pairs of a cell's index and the number who chose it."""
        counts = tuple((self.frame.world.cell_at(index), count) for index, count in tally)
        tied = frozenset(cell for cell, _ in counts if cell != self.cell and self.is_right(cell))
        return Votes(counts, self.cell, tied=tied)

    @cached_property
    def _waiting(self) -> Waiting | None:
        """The open list just before the step. A search that walks does not choose from one."""
        frame, replay = self.frame, self.frame.replay
        assert replay is not None
        return None if replay.walks else replay.waiting(self.step - 1, frame.spec, frame.ranking)

    def _ranks(self, guess: Cell) -> tuple[float, float] | None:
        """What the guess and the winner are ranked by first, if both wait and that is known."""
        waiting = self._waiting
        if waiting is None or not waiting.ranking or waiting.ranking[0] not in waiting.columns:
            return None
        place, winner = waiting.place_of(guess), waiting.place_of(self.cell)
        if place is None or winner is None or waiting.ranking[0] == "choice":
            return None
        values = waiting.columns[waiting.ranking[0]]
        return float(values[place]), float(values[winner])

    def _why_not(self, guess: Cell) -> str:
        frame, replay = self.frame, self.frame.replay
        assert replay is not None
        if frame.state(guess) == State.WALL:
            return f"{frame.name_of(guess)} is a wall."
        if (waiting := self._waiting) is None:
            return f"It went to {frame.name_of(self.cell)}, and not to {frame.name_of(guess)}."
        if (place := waiting.place_of(guess)) is not None:
            return _why_it_waits(waiting, place, waiting.place_of(self.cell) or 0)
        window = slice(guess[0], guess[0] + 1), slice(guess[1], guess[1] + 1)
        if replay.states(self.step - 1, window).item() == State.RETRIEVED:
            return f"{frame.name_of(guess)} had come out already."
        return f"{frame.name_of(guess)} was not on the open list."


def _why_it_waits(waiting: Waiting, place: int, first: int) -> str:
    guess, right = (waiting.world.name_of(waiting[each].cell) for each in (place, first))
    decider = waiting.ranking[0] if waiting.ranking else "choice"
    if decider == "choice" or decider not in waiting.columns:
        return f"{guess} was waiting, but the search chose {right}."
    if decider in ("newest", "oldest"):
        return f"{guess} was waiting, but {right} was {decider.removesuffix('st')}r."
    theirs, least = (figure(waiting.columns[decider][each]) for each in (place, first))
    return f"The {decider.replace('+', ' + ')} of {guess} was {theirs}, and {right} had {least}."
