"""The window's state: the maze, the choice of search, the run and the mode."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from gui_client.model.activity import Activity
from gui_client.model.camera import Camera
from gui_client.model.classroom import Classroom
from gui_client.model.document import Document
from gui_client.model.editor import EDITABLE_CELLS, Editor
from gui_client.model.explorer import Explorer
from gui_client.model.pane import Pane
from gui_client.model.playback import Playback
from gui_client.model.preferences import Preferences
from gui_client.model.service_thread import ServiceThread
from gui_client.model.shortest_path import ShortestPath
from shared.direction import Cell, parse_order
from shared.errors import BadInput, Refused
from shared.limits import DEFAULT_DELAY_MS
from shared.maze import Maze
from shared.protocol import messages as m
from shared.render.frame import Frame
from shared.specs.search import SearchSpec
from shared.wording import quoted

Mode = Literal["search", "edit", "explore"]

_RACERS = ("stack", "queue", "heap")
_MOST_RACERS = 4


class Workbench:
    """Widgets call its methods, and read it again whenever `poll` says that it has changed."""

    def __init__(self, service: ServiceThread) -> None:
        self.service = service
        self.preferences = Preferences.load()
        self.activity = Activity(service)
        self.document = Document(service, self.activity, self.preferences, self._maze_changed)
        self.editor = Editor(self.document)
        self.shortest_path = ShortestPath(service)
        self.camera = Camera()
        self.mode: Mode = "search"
        self.explorer: Explorer | None = None
        self.shows_trail = True
        self.chosen: tuple[str, ...] = ("heap",)
        self.options = SearchSpec("")
        self.delay_ms = DEFAULT_DELAY_MS
        self.playback: Playback | None = None
        self.panes: list[Pane] = []
        self.inspected = 0  # Which pane of a race the inspector lists.
        self.hovered: Cell | None = None
        self._panes_made_for: object = None
        self._shown: object = None
        self.classroom = Classroom(self)
        service.on_error = self.activity.report
        service.on_run_lost = self._run_lost

    @property
    def maze(self) -> Maze | None:
        return self.document.maze

    @property
    def is_race(self) -> bool:
        return len(self.chosen) > 1

    def poll(self) -> bool:
        """Take in what the service has sent. Returns whether anything on show may have changed."""
        delivered = self.service.deliver()
        self.classroom.tick()
        playback, explorer, work = self.playback, self.explorer, self.activity.work
        mirror = playback and playback.mirror
        if playback is not None:
            playback.tick()
            if mirror and not playback.owned and not playback.is_alone:
                self.delay_ms = mirror.state.delay_ms
        pictured = (
            (self.maze, self.chosen, self.options, explorer, explorer and explorer.moves),
            (self.shows_trail, mirror, playback and playback.position),
            mirror and [search.outcome for search in mirror.state.searches],
        )
        if pictured != self._panes_made_for:
            self._panes_made_for, self.panes = pictured, self._make_panes()
        shown = (
            (pictured, self.mode, self.delay_ms, self.camera.pose, self.hovered, self.inspected),
            (self.document.title, self.document.is_unsaved, self.editor.cursor),
            (self.activity.notice, work, work and work.done, self.service.trouble),
            playback and (playback.heading, playback.is_alone, playback.length),
            mirror and (mirror.state.delay_ms, sum(map(len, mirror.replays))),
        )
        changed, self._shown = shown != self._shown, shown
        return changed or delivered

    # What is searched for, and how.

    def choose(self, algorithms: Sequence[str]) -> None:
        if len(algorithms) > _MOST_RACERS:
            raise BadInput(f"a race holds at most {_MOST_RACERS} searches, not {len(algorithms)}")
        offered = [info.name for info in self.service.welcome.algorithms]
        for name in algorithms:
            if name.lower() not in offered:
                raise BadInput(
                    f"unknown algorithm {quoted(name)}; choose from {', '.join(offered)}"
                )
        self.chosen, self.inspected = tuple(name.lower() for name in algorithms), 0
        self._start_over()

    def pick(self, name: str) -> None:
        """Choose one algorithm or, in a race, add it or take it out."""
        if not self.is_race:
            self.choose([name])
        elif name in self.chosen:
            self.choose([each for each in self.chosen if each != name])
        else:
            self.choose([*self.chosen[: _MOST_RACERS - 1], name])

    def toggle_race(self) -> None:
        racers = _RACERS if self.chosen[0] in _RACERS else (_RACERS[-1], *self.chosen)
        self.choose(self.chosen[-1:] if self.is_race else list(racers))

    def set_options(self, **options: Any) -> None:
        changed = replace(self.options, **options)
        parse_order(changed.order)
        self.options = changed
        self._start_over()

    def use_specs(self, specs: Sequence[SearchSpec]) -> None:
        """Set the controls as they were for another run."""
        seed = next((spec.seed for spec in specs if spec.seed is not None), None)
        self.chosen, self.inspected = tuple(spec.algorithm for spec in specs), 0
        self.mode, self.options = "search", replace(specs[0], algorithm="", seed=seed)
        self.reset()

    def adopt(self, state: m.RunState) -> None:
        """Show someone else's run, whose maze is the one on show."""
        assert self.maze is not None
        self.use_specs([search.spec for search in state.searches])
        self.playback = Playback(self.service)
        self.playback.join(self.maze, state)

    def toggle_mode(self, mode: Mode) -> None:
        """Enter a mode, or leave it for the search."""
        if mode == "edit" and self.maze is not None and self.maze.size > EDITABLE_CELLS:
            self.activity.report(
                BadInput(f"the editor takes mazes of up to {EDITABLE_CELLS:,} cells")
            )
        elif self.maze is not None:
            self.mode = "search" if self.mode == mode else mode
            self.editor.cursor = None
            self._start_over()

    def toggle_live(self) -> None:
        self.editor.live = not self.editor.live
        self._start_over()

    # The run.

    def run_or_pause(self) -> None:
        playback = self.playback
        if playback is None or (playback.at_end and playback.owned and not playback.is_alone):
            self._start(playing=True)
            return
        if playback.at_end:
            playback.seek(0)
        playback.play_or_pause()

    def ready_playback(self) -> Playback | None:
        """The run, which is started paused if there is none yet."""
        if self.playback is None:
            self._start(playing=False)
        return self.playback

    def step(self, count: int = 1) -> None:
        if playback := self.ready_playback():
            playback.step(count)

    def seek(self, position: int | None) -> None:
        if playback := self.ready_playback():
            playback.seek(position)

    def set_delay(self, delay_ms: float) -> None:
        self.delay_ms = delay_ms
        if self.playback is not None:
            self.playback.set_delay(delay_ms)

    def reset(self) -> None:
        if self.playback is not None:
            self.playback.close()
        self.playback = None
        self.explorer = Explorer(self.maze) if self.mode == "explore" and self.maze else None

    def _start(self, *, playing: bool) -> None:
        if self.maze is None:
            return
        if self.mode == "explore":
            self.mode = "search"
        self.reset()
        if self.activity.notice is not None and self.activity.notice.is_error:
            self.activity.dismiss()  # It was about the last try.
        playback = self.playback = Playback(self.service)

        def failed(error: Exception) -> None:
            if self.playback is playback:
                self.playback = None
                self.activity.report(error)

        title = m.as_title(self.document.title)
        request = m.StartRun(
            self.maze.id, self._specs(), self.delay_ms, playing, title, self.mode != "edit"
        )
        playback.start(self.maze, request, failed)

    def _start_over(self) -> None:
        self.reset()
        if self.mode == "edit" and self.editor.live:
            self.seek(None)

    def _maze_changed(self, is_edit: bool) -> None:
        if not is_edit:
            if self.panes and self.panes[0].frame.maze != self.maze:
                self.camera.fit()
            if self.maze is not None and self.maze.style == "walls":
                self.options = replace(self.options, diagonals=False)
            self.editor.release()
            self.editor.cursor = self.hovered = None
        if self.mode == "edit" and self.maze is not None and self.maze.size > EDITABLE_CELLS:
            self.mode = "search"
        self._start_over()

    def _specs(self) -> tuple[SearchSpec, ...]:
        return tuple(replace(self.options, algorithm=name) for name in self.chosen)

    def _make_panes(self) -> list[Pane]:
        if self.explorer is not None:
            return [Pane(SearchSpec("you"), self.explorer.frame(with_trail=self.shows_trail))]
        if self.playback is not None and (panes := self.playback.panes()):
            return panes
        return [] if self.maze is None else [Pane(spec, Frame(self.maze)) for spec in self._specs()]

    def _run_lost(self, mirror: object, error: Exception) -> None:
        if self.playback is not None and self.playback.mirror is mirror:
            self.playback = None
            # It is no trouble when a presenter clears their run.
            if not (self.classroom.follows_presenter and isinstance(error, Refused)):
                self.activity.report(error)
