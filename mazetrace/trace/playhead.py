"""A run's playhead: the step that all its viewers see. It is told the time, and has no clock."""

import math

END = 2**62


class Playhead:
    def __init__(self, delay_ms: float, top_rate: int) -> None:
        self.position = 0
        self.playing = False
        self.backwards = False
        self.delay_ms = delay_ms
        self.next_step_at = 0.0
        self._top_rate = top_rate
        # Where a seek is heading, while the steps up to there are still being computed.
        self._goal: int | None = None

    @property
    def is_seeking(self) -> bool:
        return self._goal is not None

    def play(self, now: float, backwards: bool = False) -> None:
        self.playing, self.backwards, self._goal = True, backwards, None
        self.next_step_at = now

    def pause(self) -> None:
        self.playing, self._goal = False, None

    def seek(self, position: int) -> None:
        self.playing, self._goal = False, max(0, position)

    def step_by(self, count: int) -> None:
        # Steps forward add up while they wait. A step back is from what the viewer can see.
        self.seek((self.position if self._goal is None or count < 0 else self._goal) + count)

    def set_delay(self, delay_ms: float, now: float) -> None:
        self.delay_ms = delay_ms
        self.next_step_at = min(self.next_step_at, now + self._interval)

    def advance(self, now: float, available: int, computed: bool, most: int) -> None:
        """Move as far as is due: at most `most` steps, and never past the `available` ones."""
        if self._goal is not None:
            self.position = min(self._goal, available)
            if computed or self.position == self._goal:
                self._goal = None
        elif self.playing:
            due = max(0, math.floor((now - self.next_step_at) / self._interval) + 1)
            room = self.position if self.backwards else available - self.position
            taken = min(due, room, most)
            self.position += -taken if self.backwards else taken
            if taken == due:
                self.next_step_at += taken * self._interval
            elif taken:  # Steps that could not be taken in time are not made up for in a rush.
                self.next_step_at = now + self._interval
            else:
                self.next_step_at = now
            if taken == room and (computed or self.backwards):
                self.playing = False

    @property
    def _interval(self) -> float:
        return max(self.delay_ms / 1000, 1 / self._top_rate)
