"""What a shared service offers the window: its stored mazes, its runs and its history."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gui_client.model.activity import Notice
from gui_client.model.document import Loaded
from shared.client.client import Client
from shared.client.subscriber import Subscriber
from shared.errors import BadInput, Cancelled, Refused
from shared.protocol import messages as m
from shared.protocol.links import Link
from shared.specs.library import PastRun, StoredMaze
from shared.system.progress import Progress
from shared.wording import quoted

if TYPE_CHECKING:
    from gui_client.model.workbench import Workbench


class Classroom:
    def __init__(self, bench: "Workbench") -> None:
        self._bench = bench
        self._service = bench.service
        self.follows_presenter = not self.can_control
        self.mazes: Sequence[StoredMaze] = ()
        self.runs: Sequence[m.RunState] = ()
        self.history: Sequence[PastRun] = ()
        self._newest_seen: tuple[str, int] | None = None

    @property
    def can_control(self) -> bool:
        return self._service.welcome.role == "control"

    @property
    def connection(self) -> str:
        service = self._service
        where = "Private service" if service.link is None else service.link.address
        if service.trouble:
            return f"○ {where}: reconnecting…"
        if service.link is None:
            return f"● {where}"
        return f"● {where}: {'presenting' if self.can_control else 'watching'}"

    def connect(self, link: Link | None) -> None:
        """To another service, or to a private one. If that fails, nothing changes."""
        work = self._bench.activity.begin("Connecting")

        def connected() -> None:
            work.finished = True
            self._bench.activity.dismiss()
            self._bench.reset()
            self.follows_presenter, self._newest_seen = not self.can_control, None

        self._service.switch_to(link, connected, self._bench.activity.failure_of(work))

    def toggle_following(self) -> None:
        self.follows_presenter, self._newest_seen = not self.follows_presenter, None

    def tick(self) -> None:
        newest, playback = self._service.newest_run, self._bench.playback
        if not self.follows_presenter or newest is None or newest == self._newest_seen:
            return
        if self._bench.document.is_unsaved:
            return  # Following must not take away someone's edits.
        self._newest_seen = newest
        if not (playback and playback.mirror and playback.mirror.state.run == newest[1]):
            self.join(newest[1])

    def join(self, number: int) -> None:
        shown = self._bench.maze

        def make(client: Client, progress: Progress) -> Loaded:
            try:
                state = client.ask(m.GetRun(number), m.RunState)
                maze = (
                    shown
                    if shown and shown.id == state.maze
                    else client.get_maze(state.maze, progress)
                )
            except Refused:
                if not self.follows_presenter:
                    raise
                raise Cancelled from None  # The presenter has moved on, and so shall we.
            states.append(state)
            return Loaded(maze, state.title or f"run {number}")

        states: list[m.RunState] = []
        self._bench.document.load("Joining", make, lambda: self._bench.adopt(states[0]))

    def list_everything(self, then: Callable[[], None]) -> None:
        def list_runs(subscriber: Subscriber) -> None:
            self.runs = subscriber.client.list_runs()[::-1]

        def list_library(subscriber: Subscriber) -> None:
            self.mazes = subscriber.client.ask(m.ListMazes(), m.MazeList).mazes
            self.history = subscriber.client.ask(m.ListHistory(), m.History).runs

        # Apart, so that the runs are listed even when the library cannot be read.
        for work in (list_runs, list_library):
            self._service.submit(work, lambda _: then())

    def open_stored(self, name: str) -> None:
        def make(client: Client, progress: Progress) -> Loaded:
            if (maze := client.stored_maze(name)) is None:
                raise BadInput(f"no maze is stored as {quoted(name)}")
            return Loaded(maze, name)

        self._bench.document.load("Opening", make)

    def store(self, name: str, *, replace: bool) -> None:
        maze, document = self._bench.maze, self._bench.document
        assert maze is not None

        def stored(_: object) -> None:
            self._bench.activity.notice = Notice(f"Stored as {quoted(name)}.")
            if document.maze == maze:
                document.mark_saved(name)

        self._service.submit(lambda v: v.client.save_maze(maze, name, replace=replace), stored)

    def remove(self, name: str) -> None:
        self._service.submit(lambda subscriber: subscriber.client.ask(m.RemoveMaze(name), m.Done))

    def clear_history(self) -> None:
        self._service.submit(lambda subscriber: subscriber.client.ask(m.ClearHistory(), m.Done))

    def run_again(self, past: PastRun) -> None:
        def start() -> None:
            self._bench.use_specs([search.spec for search in past.searches])
            self._bench.run_or_pause()

        self._bench.document.load(
            "Opening", lambda client, progress: Loaded(client.maze_of(past), past.title), start
        )
