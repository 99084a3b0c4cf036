"""The run that the window shows, and the commands that move its playhead."""

import time
from collections.abc import Callable
from contextlib import suppress

from gui_client.model.pane import Pane
from gui_client.model.service_thread import ServiceThread
from shared.client.viewer import Viewer
from shared.errors import Refused
from shared.maze import Maze
from shared.playhead import END, Playhead
from shared.protocol import messages as m
from shared.protocol.follower import Follower
from shared.render.frame import Frame

# So many steps are fetched ahead of the playhead, so that scrubbing never waits for the network.
_STEPS_FETCHED_AHEAD = 8_500_000
_TOP_RATE = 20_000_000
_PLOT_POINTS = 200


class Playback:
    """It can take commands at once, although the run begins a moment later on another thread."""

    def __init__(self, service: ServiceThread) -> None:
        self.follower: Follower | None = None
        self.owned = False
        self.closed = False
        self._service = service
        self._own_playhead: Playhead | None = None
        # Where the user has scrubbed to, until the service has moved the shared playhead there.
        self._scrubbed_to: int | None = None
        self._plotted: dict[tuple[int, int], int] = {}

    def start(self, maze: Maze, request: m.StartRun, failed: Callable[[Exception], None]) -> None:
        def work(viewer: Viewer) -> None:
            if not self.closed:
                viewer.client.put_maze(maze)  # It may be newly edited, or the service restarted.
                self._follow(viewer, viewer.client.ask(request, m.RunState), maze)

        self.owned = True
        self._service.submit(work, failed=failed)

    def join(self, maze: Maze, state: m.RunState) -> None:
        """Watch a run that someone else started."""
        self._service.submit(lambda viewer: self._follow(viewer, state, maze))

    def close(self) -> None:
        self.closed = True

        def work(viewer: Viewer) -> None:
            if self.follower is None or viewer.follower is not self.follower:
                return
            viewer.stop_following()
            state = self.follower.state
            # On a shared service a run that played out is left for those who come late.
            if self.owned and (self._service.link is None or not state.at_end):
                with suppress(Refused):
                    viewer.client.ask(m.CancelRun(state.run), m.RunState)

        self._service.submit(work, failed=lambda error: None)

    # Where it is.

    @property
    def is_alone(self) -> bool:
        """Whether this viewer has left the shared playhead."""
        return self._own_playhead is not None

    @property
    def length(self) -> int:
        return 0 if self.follower is None else self.follower.state.length

    @property
    def position(self) -> int:
        if self.follower is None:
            return 0
        wanted = (self._own_playhead or self.follower.state).position
        return self.follower.reachable(wanted if self._scrubbed_to is None else self._scrubbed_to)

    @property
    def heading(self) -> int:
        """1 while it plays, -1 while it plays backwards, and otherwise 0."""
        playhead = self._own_playhead or (self.follower and self.follower.state)
        return 0 if not playhead or not playhead.playing else -1 if playhead.backwards else 1

    @property
    def at_end(self) -> bool:
        state = self.follower and self.follower.state
        return bool(state and state.computed and self.position == state.length)

    def tick(self) -> None:
        if self._own_playhead is not None and self.follower is not None:
            state = self.follower.state
            self._own_playhead.advance(time.monotonic(), state.length, state.computed, END)
            self.fetch_to(self._own_playhead.position)

    def fetch_to(self, position: int) -> None:
        if self.follower is not None:
            self.follower.look_ahead_to = max(self.follower.look_ahead_to, position)

    def panes(self) -> list[Pane]:
        if self.follower is None:
            return []
        searches, position = self.follower.state.searches, self.position
        return [
            Pane(
                search.spec,
                Frame.at(replay, position),
                search.ranking,
                search.outcome if position >= search.length else None,
            )
            for search, replay in zip(searches, self.follower.replays, strict=True)
        ]

    def open_list_sizes(self) -> list[list[tuple[int, int]]]:
        """For each search, (step, size) at even intervals over the steps that have arrived."""
        replays = self.follower.replays if self.follower else []
        # A power of two, so that the points already worked out still serve as the run grows.
        # Steps can arrive before the state that tells of them.
        stride = 1 << (max([self.length, *map(len, replays)]) // _PLOT_POINTS).bit_length()
        curves = []
        for number, replay in enumerate(replays):
            steps = [*range(0, len(replay), stride), len(replay)]
            for step in steps:
                if (number, step) not in self._plotted:
                    self._plotted[number, step] = replay.open_size(step)
            curves.append([(step, self._plotted[number, step]) for step in steps])
        return curves

    # Moving it.

    def leave(self) -> None:
        if self.follower is not None and self._own_playhead is None:
            own = Playhead(self.follower.state.delay_ms, _TOP_RATE)
            own.position = self.position
            self._own_playhead = own

    def rejoin(self) -> None:
        self._own_playhead = None

    def play_or_pause(self, *, backwards: bool = False) -> None:
        def would_pause(playhead: Playhead | m.RunState) -> bool:
            return playhead.playing and (playhead.backwards or not backwards)

        self._steer(
            lambda own: own.pause() if would_pause(own) else own.play(time.monotonic(), backwards),
            lambda now: m.Pause(now.run) if would_pause(now) else m.Play(now.run, backwards),
        )

    def step(self, count: int) -> None:
        self._steer(lambda own: own.step_by(count), lambda now: m.StepBy(now.run, count))

    def seek(self, position: int | None) -> None:
        """None is the end."""
        self._steer(
            lambda own: own.seek(END if position is None else position),
            lambda now: m.Seek(now.run, position),
        )

    def scrub(self, position: int) -> None:
        """A seek that shows at once, without waiting for the service's answer."""

        def confirmed(_: object) -> None:
            if self._scrubbed_to == position:
                self._scrubbed_to = None

        self.seek(position)
        if not self.is_alone:
            self._scrubbed_to = position
            self._service.submit(lambda viewer: None, confirmed, confirmed)

    def set_delay(self, delay_ms: float) -> None:
        self._steer(
            lambda own: own.set_delay(delay_ms, time.monotonic()),
            lambda now: m.SetDelay(now.run, delay_ms),
        )

    def _steer(
        self,
        move_own: Callable[[Playhead], None],
        request_for: Callable[[m.RunState], m.PlayheadRequest],
    ) -> None:
        def work(viewer: Viewer) -> None:
            if self.follower is not None and viewer.follower is self.follower:
                request = request_for(self.follower.state)
                self.follower.accept(viewer.client.ask(request, m.RunState))

        if self._service.welcome.role == "view":
            self.leave()
        if self._own_playhead is None:
            self._service.submit(work)
        else:
            move_own(self._own_playhead)
            self.tick()

    def _follow(self, viewer: Viewer, state: m.RunState, maze: Maze | None) -> None:
        follower = viewer.follow(state, maze)
        follower.look_ahead_to = _STEPS_FETCHED_AHEAD
        self.follower = follower
