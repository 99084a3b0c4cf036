"""Choosing among the readings of a file: take a clear winner, say what was chosen, or refuse."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.draft import Draft
from mazetrace.formats.evidence import (
    ENDS_ARE_TOLD,
    MOST_BESIDE_RIVALS,
    doubt_about_shape,
    doubt_beside_rivals,
)
from mazetrace.formats.source import Source

CREDIBLE = 12.0  # A reading with more doubt than this is no maze.
CLEAR_LEAD = 1.0  # A winner with a smaller lead is a toss of a coin.
_SURE_LEAD = 6.0  # With this lead, a customary choice goes without saying.
_WORTH_OFFERING = 4.0  # A refusal names an option only if it leaves no more doubt than this.
# One mistake spoils much of a small maze. It is named all the same if its symbols are usual.
_BUT_FOR_A_MISTAKE, _FEW_LINES = 20.0, 9
_UNREADABLE = 10.0  # This is for a file that has a format's signs, and then breaks its rules.
_REACH = MOST_BESIDE_RIVALS + CLEAR_LEAD  # A reading that is further behind cannot catch up.

A_FORM_THAT_WE_READ = """\
A maze can be typed like this, with # for wall, S for the entrance and E for the exit:
  #######
  #S..#E#
  #.#...#
  #######"""


class Choice(NamedTuple):
    """What sets a reading apart from its rivals, such as which symbol is wall."""

    statement: str = ""  # For example, "'1' is wall".
    option: str = ""  # The option that asks for this reading, with its value.
    override: str = ""  # The option that asks for another.
    is_customary: bool = True
    doubt: float = 0  # So much of the reading's doubt goes if the option is given.


class Candidate(NamedTuple):
    doubt: float
    format: str
    draft: Draft | None  # With None, its source has the mistake that stopped the reader.
    source: Source  # A fork, which holds what this reading has assumed.
    choice: Choice

    @property
    def is_credible(self) -> bool:
        return self.draft is None or self.doubt <= CREDIBLE

    def differs_from(self, other: "Candidate") -> bool:
        ours, theirs = self.draft, other.draft
        return not (ours and theirs and np.array_equal(ours.cells, theirs.cells))


class Contest:
    def __init__(self) -> None:
        self._candidates: list[Candidate] = []

    @property
    def has_a_maze(self) -> bool:
        return any(each.draft and each.doubt <= CREDIBLE for each in self._candidates[:1])

    def assume(self, what: str) -> None:
        """Note a guess that every reading shares."""
        for each in self._candidates:
            each.source.assume(what)

    def is_within_reach(self, source: Source) -> bool:
        """Whether a reading that is this doubtful already is worth working out."""
        best = min(CREDIBLE, self._candidates[0].doubt) if self._candidates else CREDIBLE
        return source.doubt + ENDS_ARE_TOLD <= best + _REACH

    def enter(self, name: str, draft: Draft, source: Source, choice: Choice) -> None:
        doubt = source.doubt + doubt_about_shape(draft, source)
        self._add(Candidate(doubt, name, draft, source, choice))

    def attempt(self, name: str, source: Source, read: Callable[[Source], Draft | None]) -> None:
        """Enter what a reader makes of a fork of the source, even if that is only an error."""
        source = source.fork()
        try:
            if draft := read(source):
                choice = Choice(f"it is in the {name} format", f"--format {name}")
                self.enter(name, draft, source, choice)
        except BadInput as error:
            source.mistake = error
            self._add(Candidate(source.doubt + _UNREADABLE, name, None, source, Choice()))

    def leader(self) -> Candidate | None:
        return next(iter(self._ranked()), None)

    def winner(self, *, is_told: bool = False) -> Candidate:
        """With `is_told`, the user has said how to read the file, so no reading is too unlikely."""
        ranked = self._ranked()
        # A maze with no route is still a maze, so one that led before routes counted is credible.
        has_led = self.has_a_maze and ranked[0].source is self._candidates[0].source
        if not ranked or not (is_told or has_led or ranked[0].is_credible):
            raise _not_a_maze(self._candidates)
        best, choice = ranked[0], ranked[0].choice
        if best.source.mistake is not None:
            raise best.source.mistake
        rivals = (each for each in ranked if not each.source.mistake and each.differs_from(best))
        rival = next(rivals, None)
        lead = rival.doubt - best.doubt if rival else _SURE_LEAD
        if rival is not None and lead < CLEAR_LEAD:
            raise _too_close(best, rival) if is_told or best.is_credible else _not_a_maze([])
        is_open = rival is not None and lead < _SURE_LEAD and rival.choice != choice
        if choice.statement and (is_open or not choice.is_customary):
            best.source.assume(choice.statement, choice.override or "--format")
        return best

    def _add(self, candidate: Candidate) -> None:
        self._candidates.append(candidate)
        self._candidates.sort(key=lambda each: each.doubt)

    def _ranked(self) -> list[Candidate]:
        """The candidates, best first. The routes are searched only if they could change that."""
        near = [
            each for each in self._candidates if each.doubt <= self._candidates[0].doubt + _REACH
        ]
        if not any(each.differs_from(near[0]) for each in near[1:]):
            return self._candidates
        routes = [
            doubt_beside_rivals(each.draft, each.source) if each.draft else 0 for each in near
        ]
        # A maze may well have no route, so only the difference between the readings counts.
        least = min(routes)
        pairs = zip(near, routes, strict=True)
        judged = [each._replace(doubt=each.doubt + route - least) for each, route in pairs]
        return sorted(judged, key=lambda each: each.doubt)


def refusal(cause: str) -> BadInput:
    return BadInput(cause).with_advice(A_FORM_THAT_WE_READ)


def _not_a_maze(candidates: list[Candidate]) -> BadInput:
    for doubt, _, _, source, choice in candidates:
        if doubt - choice.doubt <= _WORTH_OFFERING and choice.option and not source.mistake:
            return BadInput(f"no usual reading fits; give {choice.option} if {choice.statement}")
    for doubt, _, _, source, choice in candidates[:1]:
        is_small = source.text.count("\n") <= _FEW_LINES
        has_usual_symbols = choice.doubt <= 0 and source.floor in ("0", ".")
        if source.mistake and is_small and has_usual_symbols and doubt <= _BUT_FOR_A_MISTAKE:
            return source.mistake
    return refusal("this is not a maze, or is one in a form that Mazetrace cannot read")


def _too_close(best: Candidate, rival: Candidate) -> BadInput:
    if best.choice.option != rival.choice.option and best.choice.option and rival.choice.option:
        both = [f"{each.choice.option} if {each.choice.statement}" for each in (best, rival)]
        return BadInput(f"this can be read in two ways; give {both[0]}, or {both[1]}")
    sizes = ["x".join(map(str, each.draft.cells.shape)) for each in (best, rival) if each.draft]
    return refusal(f"nothing shows whether this maze is {' or '.join(sizes)}")
