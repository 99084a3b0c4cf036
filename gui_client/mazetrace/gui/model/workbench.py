"""The window's state: the maze, the choice of search, the run and the mode."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from mazetrace.client.client import Client
from mazetrace.client.student_run import STUDENT_NAME
from mazetrace.errors import BadInput, Cancelled, Refused
from mazetrace.gui.model.activity import Activity, Notice, Work
from mazetrace.gui.model.camera import Camera
from mazetrace.gui.model.classroom import Classroom
from mazetrace.gui.model.document import Document, Then
from mazetrace.gui.model.editor import EDITABLE_CELLS, Editor
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.explorer import Explorer
from mazetrace.gui.model.lineup import (
    MOST_RACERS,
    Lineup,
    after_picking,
    lineup_of,
    race_with,
    rival_of,
)
from mazetrace.gui.model.mice import Mice
from mazetrace.gui.model.playback import Playback
from mazetrace.gui.model.poll import Poll
from mazetrace.gui.model.preferences import Preferences
from mazetrace.gui.model.quiz import Quiz
from mazetrace.gui.model.recovery import Recovery
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.gui.model.sharing import Sharing
from mazetrace.gui.model.shortest_path import ShortestPath
from mazetrace.gui.model.student_work import StudentWork
from mazetrace.homework.student_search import StudentSearch
from mazetrace.limits import DEFAULT_DELAY_MS
from mazetrace.maze.direction import Cell, parse_order
from mazetrace.maze.maze import Maze
from mazetrace.mouse.mouse_program import Mouse
from mazetrace.protocol import messages as m
from mazetrace.protocol.stored import PastRun
from mazetrace.render.frame import Frame
from mazetrace.render.pane import Pane
from mazetrace.render.prediction import Question
from mazetrace.specs.look import PLAIN, Look
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec, search_named
from mazetrace.trace.playhead import END
from mazetrace.wording import named, quoted

Mode = Literal["search", "edit", "explore"]


@dataclass(init=False, eq=False)
class Workbench(Evented):
    """Widgets call the workbench's methods, and read it again after `events` has emitted."""

    preferences: Preferences
    activity: Activity
    document: Document
    recovery: Recovery
    editor: Editor
    shortest_path: ShortestPath
    camera: Camera
    classroom: Classroom
    student: StudentWork
    mice: Mice
    panes: list[Pane]
    options: SearchSpec
    quiz: Quiz
    poll: Poll
    sharing: Sharing
    searches: Lineup = (SearchSpec("heap"),)
    look: Look = PLAIN
    is_presenting: bool = False
    shows_heuristic: bool = False  # Whether the heuristic's controls are open.
    mode: Mode = "search"
    delay_ms: float = DEFAULT_DELAY_MS
    playback: Playback | None = None
    explorer: Explorer | None = None
    shows_trail: bool = True
    inspected: int = 0  # Which pane of a race the inspector lists.
    hovered: Cell | None = None

    def __init__(self, service: ServiceThread) -> None:
        self.service = service
        self.preferences = Preferences.load()
        self.activity = Activity(service)
        self.document = Document(service, self.activity, self.preferences)
        self.recovery = Recovery(self.document, self.activity)
        self.editor = Editor(self.document)
        self.shortest_path = ShortestPath(service)
        self.camera = Camera()
        self.classroom = Classroom(service, self.activity, self.document)
        self.student, self.mice, self.quiz = StudentWork(), Mice(), Quiz()
        self.poll, self.sharing = Poll(service, self.activity), Sharing(service, self.activity)
        self._running_program = Work("", finished=True)
        self.panes, self._panes_are_stale = [], True
        self.options = SearchSpec("")
        self._resumed_at: int | None = 0

        service.on_error = self.activity.report
        service.on_run_lost = self._run_lost
        self.document.edited.connect(self._start_over)
        self.document.replaced.connect(self._maze_replaced)
        self.classroom.connected.connect(self.reset)
        self.classroom.joined.connect(self._adopt)
        self.classroom.recalled.connect(self._run_again)
        self._remake_panes_on(self.document, "maze")
        self._remake_panes_on(self.student, "search")
        self._remake_panes_on(self.mice, "racers")
        self._remake_panes_on(self.poll, "votes")
        self._remake_panes_on(
            self, "searches", "options", "look", "playback", "explorer", "shows_trail"
        )

    @property
    def maze(self) -> Maze | None:
        return self.document.maze

    @property
    def chosen(self) -> tuple[str, ...]:
        return () if self.mice.racers else tuple(spec.algorithm for spec in self.searches)

    @property
    def is_race(self) -> bool:
        return len(self.searches) > 1

    @property
    def asks_for_a_cell(self) -> bool:
        return self.quiz.is_on or self.poll.wants_answer

    @property
    def hides_order(self) -> bool:
        return self.quiz.is_on or self.poll.is_open

    @property
    def pane(self) -> Pane:
        """The inspector, the pseudocode and Predict are about this pane."""
        return self.panes[min(self.inspected, len(self.panes) - 1)]

    def tick(self) -> None:
        """Take in what other threads have done since the last call."""
        self.service.deliver()
        self.activity.tick()
        self.recovery.tick()
        playback = self.playback
        mirror = playback.mirror if playback else None
        self.classroom.tick(mirror.state.run if mirror else None)
        if playback is not None:
            playback.tick()
            if mirror and not playback.is_started_here and not playback.is_alone:
                self.delay_ms = mirror.state.delay_ms
            if mirror and self.student.guesses:
                self.searches = lineup_of([search.spec for search in mirror.state.searches])
        if warning := self.mice.take_warning():
            self.activity.notice = Notice(warning)
        self.poll.tick(playback)
        self.sharing.tick()
        if self._panes_are_stale:
            self.panes, self._panes_are_stale = self._make_panes(), False

    # What is searched for, and how.

    def choose(self, algorithms: Sequence[str], estimate: SearchSpec | None = None) -> None:
        """Choose searches by name. `estimate` gives the settings that a name leaves out."""
        self._race([search_named(name, estimate or SearchSpec("")) for name in algorithms])

    def check_offered(self, searches: Sequence[SearchSpec]) -> None:
        offered = [info.name for info in self.service.welcome.algorithms]
        for name in (spec.algorithm for spec in searches):
            if name not in offered:
                raise BadInput(
                    f"unknown algorithm {quoted(name)}; choose from {', '.join(offered)}"
                )

    def _race(self, searches: Sequence[SearchSpec]) -> None:
        if (count := len(searches) + bool(self.student.search)) > MOST_RACERS:
            raise BadInput(f"a race holds at most {MOST_RACERS} searches, not {count}")
        self.check_offered(searches)
        self.searches, self.inspected = tuple(map(self._with_what_it_takes, searches)), 0
        self.student.guesses = False
        self.mice.use(())
        self._start_over()

    def _with_what_it_takes(self, spec: SearchSpec) -> SearchSpec:
        takes = self.classroom.info_of(spec.algorithm).takes
        return SearchSpec(spec.algorithm, **{name: getattr(spec, name) for name in takes})

    @property
    def place_with_heuristic(self) -> int | None:
        """The heuristic's controls set the search at this place: the inspected one, if possible."""
        info_of, places = self.classroom.info_of, range(len(self.searches))
        having = [at for at in places if info_of(self.searches[at].algorithm).takes]
        return self.inspected if self.inspected in having else next(iter(having), None)

    def set_estimate(self, **settings: Any) -> None:
        """Change the heuristic or the weight, and show the new run as far as the old had come."""
        if (place := self.place_with_heuristic) is not None:
            searches = list(self.searches)
            searches[place] = self._with_what_it_takes(replace(searches[place], **settings))
            self._run_again_with(searches, place)

    def race_another_estimate(self) -> None:
        if (place := self.place_with_heuristic) is not None:
            last = self.searches[place]
            other = rival_of(last, self.classroom.info_of(last.algorithm).takes)
            self._run_again_with([*self.searches, other], len(self.searches))

    def _run_again_with(self, searches: Sequence[SearchSpec], inspected: int) -> None:
        if self.playback is not None and self.playback.outcomes:  # Else it has not begun.
            self._resumed_at = None if self.playback.at_end else self.playback.position
        had_run = self.playback is not None
        self._race(searches)
        self.inspected = inspected
        if had_run and self.playback is None:
            self._start(playing=False, is_a_trial=True)
            self.seek(self._resumed_at)

    def use_student_search(self, search: StudentSearch | None, *, guesses: bool = False) -> None:
        """Run a student's search beside the chosen ones. It is judged as the first of them."""
        self.student.search, self.student.guesses = search, guesses
        self.mice.use(())
        self.searches, self.inspected = self.searches[: MOST_RACERS - bool(search)], 0
        self._start_over()

    def use_mice(self, mice: Sequence[Mouse], then: Then = None) -> None:
        self.use_student_search(None)
        self.mice.use(mice)
        self.document.read_again_for_a_mouse(then)

    def press_mouse_reset(self) -> None:
        if self.playback is not None and self.playback.outcomes:
            position = self.playback.position
            self.mice.press_reset_at(position)
            self._start(playing=False, keeps_resets=True)
            self.seek(position)
            self.playback.play_or_pause()

    def pick(self, name: str) -> None:
        self._race(after_picking(self.searches, name, MOST_RACERS - bool(self.student.search)))

    def toggle_race(self) -> None:
        self._race(self.searches[-1:] if self.is_race else race_with(self.searches[0]))

    def set_options(self, **options: Any) -> None:
        changed = replace(self.options, **options)
        parse_order(changed.order)
        self.options = changed
        self.searches = tuple(replace(each, ties=None) for each in self.searches)
        self._start_over()

    def toggle_mode(self, mode: Mode) -> None:
        """Enter a mode, or leave it for the search."""
        if mode == "edit" and self.maze is not None and self.maze.size > EDITABLE_CELLS:
            too_large = BadInput(f"the editor takes mazes of up to {EDITABLE_CELLS:,} cells")
            self.activity.report(too_large)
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
        if playback is None or self._is_done_with(playback):
            self._start(playing=True)
            return
        if playback.at_end:
            playback.seek(0)
        playback.play_or_pause()

    def ready_playback(self) -> Playback | None:
        """Return the run, after starting a paused one if there is none yet."""
        if self.playback is None:
            self._start(playing=False)
        return self.playback

    def step(self, count: int = 1) -> None:
        if playback := self.ready_playback():
            playback.step(count)

    def seek(self, position: int | None) -> None:
        if playback := self.ready_playback():
            playback.seek(position)

    def seek_fault(self) -> None:
        if self.playback is not None and self.playback.is_started_here and self.student.was_edited:
            self.reset()
        if playback := self.ready_playback():
            playback.seek_fault()

    def go_to_turn_of(self, cell: Cell) -> None:
        """Seek the step that retrieved a cell: the latest so far, or else the first."""
        if (replay := self.pane.frame.replay) is None or self.playback is None:
            return
        steps, cells = replay.choices()
        steps = steps[cells == replay.maze.index_of(cell)]
        if len(so_far := steps[steps <= self.playback.position]) or len(steps):
            self.playback.seek(int(so_far[-1] if len(so_far) else steps[0]))
        else:
            self.activity.notice = Notice(f"This search never retrieves {named(cell)}.")

    def toggle_quiz(self) -> None:
        self.quiz.toggle()
        if self.quiz.is_on:
            self.mode = "search"
            self.step(0)  # A step of 0 starts a run, or pauses it.

    def ask_or_reveal(self) -> None:
        self.sharing.shows_address = False
        if self.poll.is_mine and self.poll.is_open and self.playback is not None:
            self.poll.reveal(self.playback)
            return
        if self.service.link is None and not self.sharing.is_on:
            self.activity.notice = Notice("Nobody could answer yet. Choose Teach > Share first.")
            return
        if self.playback is not None:
            self.playback.rejoin()
        self.mode = "search"
        self.step(0)
        self.poll.ask(min(self.inspected, len(self.panes) - 1))

    def predict(self, cell: Cell) -> None:
        if self.poll.wants_answer:
            self.poll.answer(cell)
        elif self.playback is None:
            self.step(0)
        elif self.poll.is_mine and self.poll.is_on_show:
            return  # The teacher is pointing, or choosing the search to ask of next.
        elif (question := Question.at(self.pane.frame)) is not None:
            self.quiz.answer(question, cell)
            self.playback.scrub(question.step)

    def set_delay(self, delay_ms: float) -> None:
        self.delay_ms = delay_ms
        if self.playback is not None:
            self.playback.set_delay(delay_ms)

    def reset(self) -> None:
        self._running_program.cancelled = True
        if self.playback is not None:
            self.playback.close()
        self.playback = None
        self.explorer = Explorer(self.maze) if self.mode == "explore" and self.maze else None
        if self.explorer is not None:
            self._remake_panes_on(self.explorer, "moves")

    def _is_done_with(self, playback: Playback) -> bool:
        """Whether Run should start a new run, rather than go on with this one."""
        if not playback.is_started_here or playback.is_alone or playback.mirror is None:
            return False
        has_shown_the_fault = playback.position >= (playback.fault_step or END)
        is_paused = self.student.search is not None and not playback.heading
        return playback.at_end or (is_paused and (has_shown_the_fault or self.student.was_edited))

    def _start(
        self, *, playing: bool, is_a_trial: bool = False, keeps_resets: bool = False
    ) -> None:
        if self.maze is None:
            return
        if self.mode == "explore":
            self.mode = "search"
        self.reset()
        if self.activity.notice is not None and self.activity.notice.is_error:
            self.activity.dismiss()  # The error was about the last try.
        playback = self._new_playback()

        maze, opened = self.maze, self.document.opened
        title, is_recorded = m.as_title(self.document.title), self.mode != "edit" and not is_a_trial
        request = m.StartRun(
            maze.id, self._specs(), self.delay_ms, playing, title, is_recorded, keeps_faulty=True
        )
        if not keeps_resets:
            self.mice.forget_resets()
        if self.student.search is not None or self.mice.racers:
            self._running_program = self.activity.begin("Running your program")
        work = self._running_program

        def make_request(client: Client) -> m.StartRun:
            try:
                if self.mice.racers:
                    return self.mice.added_to(request, maze, client, work.progress)
                return self.student.added_to(request, maze, opened, client, work.progress)
            finally:
                work.finished = True

        playback.start(maze, make_request, partial(self._start_failed, playback))

    def watch_making(self, recipe: Recipe, beside: Sequence[str]) -> None:
        """Show a maze being made. The maze is opened too, so it can be searched afterwards."""

        def start() -> None:
            self.mode = "search"
            self.use_student_search(None)
            playback = self._new_playback()
            request = m.StartMaking(recipe, tuple(beside), self.delay_ms)
            playback.start_making(request, partial(self._start_failed, playback))

        self.document.generate(recipe, then=start)

    def _start_failed(self, playback: Playback, error: Exception) -> None:
        if self.playback is playback:
            self.playback = None
            if not isinstance(error, Cancelled):
                self.activity.report(error)

    def _start_over(self) -> None:
        self.reset()
        if self.mode == "edit" and self.editor.live:
            self.seek(None)

    def _new_playback(self) -> Playback:
        self.playback = Playback(self.service)
        self._remake_panes_on(self.playback, "position", "outcomes")
        return self.playback

    def use_specs(self, specs: Sequence[SearchSpec]) -> None:
        """Set the controls as they were for another run."""
        seed = next((spec.seed for spec in specs if spec.seed is not None), None)
        offered = {info.name for info in self.service.welcome.algorithms}
        ours = lineup_of([spec for spec in specs if spec.algorithm in offered])
        self.searches, self.inspected = ours or self.searches, 0
        self.student.search, self.student.guesses = None, False
        self.mice.use(())
        self.mode = "search"
        self.options = replace(specs[0], algorithm="", seed=seed, heuristic="", weight=1.0)
        self.reset()

    def _adopt(self, state: m.RunState) -> None:
        """Show someone else's run, whose maze is the one on show."""
        assert self.maze is not None
        self.use_specs([search.spec for search in state.searches])
        self._new_playback().join(self.maze, state)

    def _run_again(self, past: PastRun) -> None:
        self.use_specs([search.spec for search in past.searches])
        self.run_or_pause()

    def _maze_replaced(self) -> None:
        assert self.maze is not None
        if self.panes and self.panes[0].frame.maze != self.maze:
            self.camera.fit()
        if self.maze.style == "walls":
            self.options = replace(self.options, diagonals=False)
        self.editor.release()
        self.editor.cursor = self.hovered = None
        if self.mode == "edit" and self.maze.size > EDITABLE_CELLS:
            self.mode = "search"
        self._start_over()
        if self.mice.racers:
            self.document.read_again_for_a_mouse()

    def _remake_panes_on(self, model: Evented, *fields: str) -> None:
        """The panes are remade at the next tick, however many of these fields change before it."""
        for field in fields:
            model.events[field].connect(lambda: setattr(self, "_panes_are_stale", True))

    def _specs(self) -> tuple[SearchSpec, ...]:
        return tuple(
            replace(
                self.options,
                algorithm=each.algorithm,
                ties=each.ties or self.options.ties,
                heuristic=each.heuristic,
                weight=each.weight,
            )
            for each in self.searches
        )

    def _make_panes(self) -> list[Pane]:
        if self.explorer is not None:
            return [Pane("You", SearchSpec(""), self.explorer.frame(with_trail=self.shows_trail))]
        label_of, maze = self.classroom.label_of, self.maze
        if self.playback is not None and (panes := self.playback.panes(label_of, self.look)):
            asked, votes = self.poll.asked, self.poll.votes
            if asked is not None and votes is not None:
                panes[asked.search] = panes[asked.search].with_votes(votes)
            return panes
        if maze is None:
            return []
        specs = self.mice.specs or self._specs()
        if self.student.search:
            specs = SearchSpec(STUDENT_NAME), *specs
        return [Pane(label_of(s.algorithm), s, Frame(maze, spec=s, look=self.look)) for s in specs]

    def _run_lost(self, mirror: object, error: Exception) -> None:
        if self.playback is not None and self.playback.mirror is mirror:
            self.playback = None
            # It is no trouble when a presenter clears their run.
            if not (self.classroom.follows_presenter and isinstance(error, Refused)):
                self.activity.report(error)
