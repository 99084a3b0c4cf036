"""The run that the window shows, and the commands that move its playhead."""

from collections.abc import Callable
from contextlib import suppress

from gui_client.model.pane import Pane
from gui_client.model.service_thread import ServiceThread
from shared.client.viewer import Viewer
from shared.errors import Refused
from shared.maze import Maze
from shared.protocol import messages as m
from shared.protocol.follower import Follower
from shared.render.frame import Frame


class Playback:
    """It can take commands at once, although the run begins a moment later on another thread."""

    def __init__(self, service: ServiceThread, *, owned: bool) -> None:
        self.follower: Follower | None = None
        self.owned = owned
        self._service = service
        self._closed = False

    def start(self, maze: Maze, request: m.StartRun, failed: Callable[[Exception], None]) -> None:
        def work(viewer: Viewer) -> None:
            if not self._closed:
                viewer.client.put_maze(maze)  # A restarted service does not have it.
                self._follow(viewer, viewer.client.ask(request, m.RunState), maze)

        self._service.submit(work, failed=failed)

    def close(self) -> None:
        self._closed = True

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

    def command(self, request_for: Callable[[m.RunState], m.PlayheadRequest]) -> None:
        def work(viewer: Viewer) -> None:
            if self.follower is not None and viewer.follower is self.follower:
                request = request_for(self.follower.state)
                self.follower.accept(viewer.client.ask(request, m.RunState))

        self._service.submit(work)

    @property
    def position(self) -> int:
        return 0 if self.follower is None else self.follower.position

    @property
    def playing(self) -> bool:
        return self.follower is not None and self.follower.state.playing

    @property
    def at_end(self) -> bool:
        return self.follower is not None and self.follower.state.at_end

    def panes(self) -> list[Pane]:
        if self.follower is None:
            return []
        searches, position = self.follower.state.searches, self.position
        return [
            Pane(
                search.spec,
                Frame.at(replay, position),
                search.outcome if position >= search.length else None,
            )
            for search, replay in zip(searches, self.follower.replays, strict=True)
        ]

    def _follow(self, viewer: Viewer, state: m.RunState, maze: Maze | None) -> None:
        follower = viewer.follow(state, maze)
        follower.replays[0].path_to(0)  # Loads compiled code here, not in the middle of a frame.
        self.follower = follower
