"""The window's state: the maze, the choice of search, and the run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gui_client.model.camera import Camera
from gui_client.model.pane import Pane
from gui_client.model.playback import Playback
from gui_client.model.service_thread import ServiceThread
from gui_client.model.work import Work
from shared.client.client import Client, Progress
from shared.client.viewer import Viewer
from shared.direction import parse_order
from shared.errors import BadInput, MazetraceError, quoted
from shared.experiment import Experiment
from shared.formats.detect import Reading, read_maze
from shared.formats.files import read_file, write_file
from shared.formats.options import ReadOptions
from shared.limits import DEFAULT_DELAY_MS
from shared.maze import Maze
from shared.protocol import messages as m
from shared.pyramid import wall_shades
from shared.recipe import Recipe
from shared.render.frame import Frame
from shared.report import analyze
from shared.searches import SearchSpec

Then = Callable[[], None] | None


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    file: Path | None = None  # Something that the notice offers to open.


@dataclass(frozen=True)
class Loaded:
    maze: Maze
    title: str
    note: str = ""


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
        self._works: list[Work] = []
        self._loading = Work("", finished=True)
        self.last_read: tuple[str, Callable[[ReadOptions], Reading]] | None = None
        self._shown: object = None

    def poll(self) -> bool:
        """Take in what the service has sent. Returns whether anything on show may have changed."""
        delivered = self.service.deliver()
        playback = self.playback
        follower = playback.follower if playback else None
        shown = (
            (self.maze, self.chosen, self.options, self.delay_ms, self.notice),
            (playback, follower and follower.state, playback and playback.position),
            (self.service.trouble, self.work, self.work and self.work.done),
        )
        if shown == self._shown and not delivered:
            return False
        self._shown = shown
        self.panes = (playback and playback.panes()) or self._plain_panes()
        return True

    @property
    def work(self) -> Work | None:
        """The newest long work that is under way."""
        return next((work for work in reversed(self._works) if work.is_active), None)

    def in_background(self, label: str, task: Callable[[Client, Progress], Notice]) -> None:
        """Do something long that ends in a notice, and leave the window free meanwhile."""
        work = self._begin(label)

        def done(notice: Notice) -> None:
            work.finished, self.notice = True, notice

        self.service.aside(lambda client: task(client, work.progress), done, self._failure_of(work))

    def analyze(self, experiment: Experiment, folder: Path, *, this_maze: bool = False) -> None:
        experiment = replace(experiment, order=self.options.order, ties=self.options.ties)
        given = [(self.title, self.maze)] if this_maze and self.maze is not None else []

        def task(client: Client, progress: Progress) -> Notice:
            written = analyze(client, experiment, folder, progress, given)
            return Notice(f"{written.verdict} The report is in {folder}.", file=written.files[0])

        self.in_background("Analysing", task)

    def report(self, error: BaseException) -> None:
        known = isinstance(error, MazetraceError)
        text = str(error) if known else f"something went wrong: {error!r}"
        self.notice = Notice(text, is_error=True)

    # The maze.

    def show(self, maze: Maze, title: str, note: str = "", then: Then = None) -> None:
        self._load("Opening", lambda client, progress: Loaded(maze, title, note), then)

    def open(self, path: Path) -> None:
        self._read(path.name, partial(read_file, path), ReadOptions())

    def paste(self, data: bytes) -> None:
        self._read("pasted maze", partial(read_maze, data), ReadOptions())

    def read_again(self, options: ReadOptions) -> None:
        """Read the last file or paste again, whether or not that worked."""
        if self.last_read is not None:
            self._read(*self.last_read, options)

    def generate(self, recipe: Recipe, then: Then = None) -> None:
        def make(client: Client, progress: Progress) -> Loaded:
            maze, used = client.generate(recipe, progress)
            return Loaded(maze, f"{used.generator}, seed {used.seed}")

        self._load("Generating", make, then)

    def save(self, path: Path) -> None:
        if self.maze is not None:
            try:
                lost = write_file(self.maze, path)
            except BadInput as error:
                self.report(error)
            else:
                self.title, self.notice = path.name, Notice(f"Saved {path}. {lost}")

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

    def _read(
        self, title: str, read: Callable[[ReadOptions], Reading], options: ReadOptions
    ) -> None:
        def make(client: Client, progress: Progress) -> Loaded:
            reading = read(options)
            return Loaded(reading.maze, title, reading.note)

        self.last_read = title, read
        self._load("Opening", make)

    def _load(
        self, label: str, make: Callable[[Client, Progress], Loaded], then: Then = None
    ) -> None:
        self._loading.cancelled = True
        loading = self._loading = self._begin(label)

        def work(viewer: Viewer) -> Loaded:
            result = make(viewer.client, loading.progress)
            viewer.client.put_maze(result.maze, loading.progress)
            wall_shades(result.maze)  # Cached now, so that the first frame is quick.
            return result

        def loaded(result: Loaded) -> None:
            if loading.is_active:
                loading.finished = True
                self.reset()
                self.camera.fit()
                self.maze, self.title = result.maze, result.title
                guesses = f"{result.title}: {result.note}. File > Read again takes these options."
                self.notice = Notice(guesses) if result.note else None
                if then is not None:
                    then()

        self.service.submit(work, loaded, self._failure_of(loading))

    def _begin(self, label: str) -> Work:
        self._works = [*(work for work in self._works if work.is_active), Work(label)]
        return self._works[-1]

    def _failure_of(self, work: Work) -> Callable[[Exception], None]:
        def failed(error: Exception) -> None:
            if work.is_active:
                work.finished = True
                self.report(error)

        return failed
