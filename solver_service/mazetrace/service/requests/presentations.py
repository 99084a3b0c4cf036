"""What each presenter shows, and the class's answers to the presenter's question."""

import math
from collections import Counter
from dataclasses import dataclass, field

from mazetrace.errors import BadInput, Refused
from mazetrace.protocol import messages as m
from mazetrace.protocol.presentation import Presentation
from mazetrace.service.runs.runs import Runs

_MOST_PRESENTERS = 64


@dataclass
class _Entry:
    presentation: Presentation
    ends_at: float = math.inf
    answers: dict[bytes, int] = field(default_factory=dict)
    # The question when the lease ran out. Its answers wait for the presenter's return.
    interrupted: int | None = None

    @property
    def question_number(self) -> int | None:
        return None if self.presentation.question is None else self.presentation.question.number

    def reply(self) -> m.Presented:
        question = self.presentation.question
        # While the question is open, a tally would tell latecomers what the others think.
        tally = Counter(self.answers.values()) if question and not question.is_open else {}
        answered = len(self.answers) if question else 0
        return m.Presented(self.presentation, answered, tuple(sorted(tally.items())))


class Presentations:
    def __init__(self, runs: Runs) -> None:
        self.revision = 0
        self._runs = runs
        self._entries: dict[str, _Entry] = {}  # The one that changed last comes last.

    def present(self, request: m.Present, now: float) -> m.Presented:
        old = self._entries.pop(request.presenter, None)
        new = _Entry(request.presentation, now + (request.lease_seconds or math.inf))
        asked = new.question_number
        if (
            old is not None
            and asked is not None
            and asked in (old.question_number, old.interrupted)
        ):
            new.answers = old.answers
        self._entries[request.presenter] = new
        if len(self._entries) > _MOST_PRESENTERS:
            del self._entries[next(iter(self._entries))]
        if request.presentation.run is not None:
            self._runs.show(request.presentation.run)
        if old is None or old.presentation != new.presentation:
            self.revision += 1
        return new.reply()

    def withdraw_the_unrenewed(self, now: float) -> None:
        """A presenter that was killed would otherwise leave its question open for ever."""
        for entry in self._entries.values():
            if entry.ends_at < now:
                entry.interrupted = entry.question_number
                entry.presentation, entry.ends_at = Presentation(), math.inf
                self.revision += 1

    def shows_maze(self, maze_id: str) -> bool:
        return any(entry.presentation.maze == maze_id for entry in self._entries.values())

    def get(self, request: m.GetPresentation) -> m.Presented:
        found = self._entries.get(request.presenter)
        if not request.presenter and request.run is not None:
            of_run = [
                e for e in reversed(self._entries.values()) if e.presentation.run == request.run
            ]
            found = max(of_run, key=lambda entry: entry.question_number is not None, default=None)
        return m.Presented(None) if found is None else found.reply()

    def put_answers(self, request: m.PutAnswers) -> m.Done:
        entries = (e for e in self._entries.values() if e.question_number == request.question)
        if (entry := next(entries, None)) is None or not self._takes_answers(entry.presentation):
            raise Refused("not_found", "that question is closed")
        size = self._runs[entry.presentation.run or 0].maze.size
        if any(cell >= size for _, cell in request.answers):
            raise BadInput("an answer lies outside the maze")
        newcomers = {voter for voter, _ in request.answers if voter not in entry.answers}
        if len(entry.answers) + len(newcomers) > m.MAX_VOTERS:
            raise Refused("limit", f"a question takes {m.MAX_VOTERS:,} answers")
        entry.answers.update(request.answers)
        return m.Done()

    def _takes_answers(self, presentation: Presentation) -> bool:
        """A question closes once the playhead goes on, since everyone has then seen the answer."""
        question, number = presentation.question, presentation.run
        if question is None or number is None or not question.is_open:
            return False
        return self._runs[number].playhead.position <= question.step
