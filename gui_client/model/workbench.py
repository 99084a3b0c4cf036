"""The window's state: the maze, the choice of search, and the run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gui_client.model.camera import Camera
from gui_client.model.pane import Pane
from gui_client.model.playback import Playback
from gui_client.model.service_thread import ServiceThread
from shared.client.client import Client, Progress
from shared.client.viewer import Viewer
from shared.direction import parse_order
from shared.errors import BadInput, Cancelled, MazetraceError, quoted
from shared.formats import load_maze, save_maze
from shared.limits import DEFAULT_DELAY_MS
from shared.maze import Maze
from shared.protocol import messages as m
from shared.pyramid import wall_shades
from shared.recipe import Recipe
from shared.render.frame import Frame
from shared.searches import SearchSpec

Then = Callable[[], None] | None


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False


@dataclass
class Work:
    """Something long, under way on another thread."""

    label: str
    done: int = 0
    total: int = 0
    cancelled: bool = False

    def progress(self, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled("cancelled")
        self.done, self.total = done, total


class Workbench:
    """Widgets call its methods, and read it again whenever `poll` says that it has changed."""

    def __init__(self, service: ServiceThread) -> None:
        self.service = service
        service.on_error = self.report
        service.on_run_lost = self._run_lost
        self.camera = Camera()
        self.maze: Maze | None = None
        self.title = ""
        self.chosen: tuple[str, ...] = ("heap",)
        self.options = SearchSpec("")
        self.delay_ms = DEFAULT_DELAY_MS
        self.playback: Playback | None = None
        self.panes: list[Pane] = []
        self.notice: Notice | None = None
        self.loading: Work | None = None
        self._shown: object = None

    def poll(self) -> bool:
        """Take in what the service has sent. Returns whether anything on show may have changed."""
        delivered = self.service.deliver()
        playback = self.playback
        follower = playback.follower if playback else None
        shown = (
            (self.maze, self.chosen, self.options, self.delay_ms, self.notice),
            (playback, follower and follower.state, playback and playback.position),
            (self.service.trouble, self.loading and self.loading.done),
        )
        if shown == self._shown and not delivered:
            return False
        self._shown = shown
        self.panes = (playback and playback.panes()) or self._plain_panes()
        return True

    def report(self, error: BaseException) -> None:
        known = isinstance(error, MazetraceError)
        text = str(error) if known else f"something went wrong: {error!r}"
        self.notice = Notice(text, is_error=True)

    # The maze.

    def show(self, maze: Maze, title: str, then: Then = None) -> None:
        self._load("Opening", lambda client, progress: (maze, title), then)

    def open(self, path: Path) -> None:
        self._load("Opening", lambda client, progress: (load_maze(path), path.name))

    def generate(self, recipe: Recipe, then: Then = None) -> None:
        def make(client: Client, progress: Progress) -> tuple[Maze, str]:
            maze, used = client.generate(recipe, progress)
            return maze, f"{used.generator}, seed {used.seed}"

        self._load("Generating", make, then)

    def cancel_loading(self) -> None:
        if self.loading is not None:
            self.loading.cancelled, self.loading = True, None

    def save(self, path: Path) -> None:
        if self.maze is not None:
            try:
                save_maze(self.maze, path)
            except BadInput as error:
                self.report(error)
            else:
                self.title, self.notice = path.name, Notice(f"Saved {path}.")

    # The search.

    def choose(self, algorithms: Sequence[str]) -> None:
        offered = [info.name for info in self.service.welcome.algorithms]
        for name in algorithms:
            if name.lower() not in offered:
                raise BadInput(
                    f"unknown algorithm {quoted(name)}; choose from {', '.join(offered)}"
                )
        self.chosen = tuple(name.lower() for name in algorithms)
        self.reset()

    def set_options(self, **options: Any) -> None:
        changed = replace(self.options, **options)
        parse_order(changed.order)
        self.options = changed
        self.reset()

    def run_or_pause(self) -> None:
        if self.playback is None or self.playback.at_end:
            self._start(playing=True)
        else:
            self.playback.command(lambda now: m.Pause(now.run) if now.playing else m.Play(now.run))

    def step(self, count: int = 1) -> None:
        self._command(lambda state: m.StepBy(state.run, count))

    def jump_to_end(self) -> None:
        self._command(lambda state: m.Seek(state.run, None))

    def set_delay(self, delay_ms: float) -> None:
        self.delay_ms = delay_ms
        if self.playback is not None:
            self.playback.command(lambda state: m.SetDelay(state.run, delay_ms))

    def reset(self) -> None:
        if self.playback is not None:
            self.playback.close()
        self.playback = None

    def _command(self, request_for: Callable[[m.RunState], m.PlayheadRequest]) -> None:
        if self.playback is None:
            self._start(playing=False)
        if self.playback is not None:
            self.playback.command(request_for)

    def _start(self, *, playing: bool) -> None:
        if self.maze is None:
            return
        self.reset()
        playback = self.playback = Playback(self.service, owned=True)

        def failed(error: Exception) -> None:
            if self.playback is playback:
                self.playback = None
                self.report(error)

        title = m.as_title(self.title)
        request = m.StartRun(self.maze.id, self._specs(), self.delay_ms, playing, title)
        playback.start(self.maze, request, failed)

    def _specs(self) -> tuple[SearchSpec, ...]:
        return tuple(replace(self.options, algorithm=name) for name in self.chosen)

    def _plain_panes(self) -> list[Pane]:
        return [] if self.maze is None else [Pane(spec, Frame(self.maze)) for spec in self._specs()]

    def _run_lost(self, follower: object, error: Exception) -> None:
        if self.playback is not None and self.playback.follower is follower:
            self.playback = None
            self.report(error)

    def _load(
        self, label: str, make: Callable[[Client, Progress], tuple[Maze, str]], then: Then = None
    ) -> None:
        self.cancel_loading()
        loading = self.loading = Work(label)

        def work(viewer: Viewer) -> tuple[Maze, str]:
            maze, title = make(viewer.client, loading.progress)
            viewer.client.put_maze(maze, loading.progress)
            wall_shades(maze)  # Cached now, so that the first frame is quick.
            return maze, title

        def loaded(result: tuple[Maze, str]) -> None:
            if self.loading is loading:
                self.reset()
                self.camera.fit()
                (self.maze, self.title), self.loading, self.notice = result, None, None
                if then is not None:
                    then()

        def failed(error: Exception) -> None:
            if self.loading is loading:
                self.loading = None
                self.report(error)

        self.service.submit(work, loaded, failed)
