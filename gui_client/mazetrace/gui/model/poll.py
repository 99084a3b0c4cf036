"""The question put to a class, in the teacher's window and in a student's."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from mazetrace.client.run_frames import frames_at
from mazetrace.gui.model.activity import Activity, Notice
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.playback import Playback
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.maze.direction import Cell
from mazetrace.protocol import messages as m
from mazetrace.protocol.presentation import Asked
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.render.frame import Frame, Votes
from mazetrace.render.prediction import Question
from mazetrace.wording import counted


@dataclass(init=False, eq=False)
class Poll(Evented):
    asked: Asked | None = None
    is_mine: bool = False  # Whether this window asked it.
    is_on_show: bool = False
    answered: int = 0
    chosen_cell: Cell | None = None
    votes: Votes | None = None  # These are drawn on the search that the question is about.

    def __init__(self, service: ServiceThread, activity: Activity) -> None:
        self._service, self._activity = service, activity
        self._voter = secrets.token_bytes(16)
        self._mirror: RunMirror | None = None
        self._question: Question | None = None
        self._tally: Sequence[tuple[int, int]] | None = None
        self._search_to_ask_of: int | None = None
        self._looked_at: tuple[RunMirror, int] | None = None

    @property
    def is_open(self) -> bool:
        return self.asked is not None and self.asked.is_open

    @property
    def wants_answer(self) -> bool:
        return self.is_open and self.is_on_show and not self.is_mine

    def ask(self, search: int) -> None:
        """Put a question about this search, as soon as the run has begun and is paused."""
        self._search_to_ask_of = search

    def reveal(self, playback: Playback) -> None:
        if self.asked is not None and self._question is not None:
            playback.rejoin()
            playback.scrub(self._question.step)
            self.asked = replace(self.asked, answer_step=self._question.step)

    def drop(self) -> None:
        self.asked = self.chosen_cell = self.votes = self._question = self._tally = None
        self.is_mine, self.is_on_show, self.answered = False, False, 0

    def answer(self, cell: Cell) -> None:
        assert self.asked is not None
        assert self._mirror is not None
        number = self.asked.number
        request = m.PutAnswers(number, ((self._voter, self._mirror.world.index_of(cell)),))

        def acknowledged(_: object) -> None:
            if self.asked is not None and self.asked.number == number:
                self.chosen_cell = cell

        self._service.submit(lambda each: each.client.ask(request, m.Done), acknowledged)

    def take(self, presented: m.Presented) -> None:
        """Take in what the service says of the question and its answers."""
        asked = presented.presentation.question if presented.presentation else None
        if not self.is_mine:
            if asked is None or self.asked is None or asked.number != self.asked.number:
                self.drop()
            self.asked = asked
        if asked is not None and asked == self.asked:
            self.answered = presented.answered
            self._tally = None if asked.is_open else presented.tally

    def tick(self, playback: Playback | None) -> None:
        if playback is None:
            self._search_to_ask_of = None
        mirror = playback.mirror if playback and playback.outcomes else None
        if mirror is not self._mirror:
            self._mirror = mirror
            self.drop()
        if playback is None or mirror is None:
            return
        if self._search_to_ask_of is not None and not playback.heading:
            self._open(playback, mirror, self._search_to_ask_of)
        elif self.is_mine:
            self._follow_playhead(playback)
        elif not playback.is_started_here:
            self._look_for_question(playback, mirror)
        self._update_votes(playback, mirror)

    def narration(self, wording: str, frame: Frame) -> tuple[str, str, bool | None]:
        """Return a heading, a text, and whether they are good news."""
        chosen, question = self.chosen_cell, self._question
        if self.votes is not None and self.votes.right is not None and question is not None:
            is_right = None if chosen is None else question.is_right(chosen)
            return self.votes.summary, question.feedback(chosen), is_right
        if self.is_mine:
            return f"{wording} {counted(self.answered, 'answer')}", "F7 reveals them.", None
        if chosen is None:
            return wording, "Click it.", None
        return wording, f"You chose {frame.name_of(chosen)}. You may change your mind.", None

    def _open(self, playback: Playback, mirror: RunMirror, search: int) -> None:
        # This is read first, because steps go on arriving while the question is looked for.
        had_every_step = mirror.has_every_step
        frame = frames_at(mirror, playback.position)[search]
        question = Question.at(frame)
        is_too_large = frame.replay is not None and not frame.replay.is_inspectable
        if question is None and not (had_every_step or is_too_large):
            return
        self._search_to_ask_of = None
        self.drop()
        if question is None:
            why = "this maze is too large" if is_too_large else "this search has no choice left"
            if frame.figures and not frame.is_of_a_mouse:
                why = "a generator chooses at random"
            self._activity.notice = Notice(frame.world.worded(f"There is nothing to ask: {why}."))
        else:
            self.asked = Asked(secrets.randbits(48), search, playback.position)
            self.is_mine, self._question = True, question

    def _follow_playhead(self, playback: Playback) -> None:
        """Stepping past a question reveals its answers, and stepping back keeps them."""
        assert self.asked is not None
        if self.asked.is_open and playback.position > self.asked.step:
            self.reveal(playback)
        elif not self.asked.is_open and playback.position > self.asked.answer_step:
            self.drop()

    def _look_for_question(self, playback: Playback, mirror: RunMirror) -> None:
        def found(presented: m.Presented) -> None:
            if mirror is self._mirror:
                self.take(presented)
                if self.is_open and playback.is_alone:
                    self._activity.notice = Notice("The class has a question. Press O to rejoin.")

        if self._service.presented and self._looked_at != (mirror, self._service.presented):
            self._looked_at = mirror, self._service.presented
            request = m.GetPresentation(run=mirror.state.run)
            self._service.submit(lambda each: each.client.ask(request, m.Presented), found)

    def _update_votes(self, playback: Playback, mirror: RunMirror) -> None:
        asked = self.asked
        if (
            asked is None
            or playback.position != asked.shown_at
            or asked.search >= len(mirror.replays)
        ):
            self.is_on_show, self.votes = False, None
            return
        if self._question is None and not asked.is_open:
            self._question = Question.at(frames_at(mirror, asked.step)[asked.search])
        votes = Votes()
        if self._question is not None and self._tally is not None:
            votes = self._question.votes(self._tally)
        self.is_on_show, self.votes = True, votes._replace(chosen=self.chosen_cell)
