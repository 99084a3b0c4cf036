"""The window's state: a maze, one subject, one tool, an audience, and the run on show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from mazetrace.client.client import Client
from mazetrace.errors import BadInput, Cancelled, Refused
from mazetrace.gui.model.activity import Activity, Notice, Work
from mazetrace.gui.model.audience import Audience
from mazetrace.gui.model.camera import Camera
from mazetrace.gui.model.choice import Choice
from mazetrace.gui.model.classroom import Classroom
from mazetrace.gui.model.document import Document, Then
from mazetrace.gui.model.editor import EDITABLE_CELLS, Editor
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.explorer import Explorer
from mazetrace.gui.model.lineup import MOST_RACERS, after_picking, lineup_of, race_with
from mazetrace.gui.model.mice import Mice
from mazetrace.gui.model.playback import Playback
from mazetrace.gui.model.preferences import Preferences
from mazetrace.gui.model.quiz import Quiz
from mazetrace.gui.model.recovery import Recovery
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.gui.model.shortest_path import ShortestPath
from mazetrace.gui.model.student_work import StudentWork
from mazetrace.gui.model.subject import Making, OurSearches, Subject, Tool, Watching
from mazetrace.limits import DEFAULT_DELAY_MS
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.mouse.mouse_program import Mouse, MouseLimits
from mazetrace.protocol import messages as m
from mazetrace.protocol.stored import PastRun
from mazetrace.render.frame import Frame
from mazetrace.render.pane import Pane
from mazetrace.specs.look import PLAIN, Look
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec, search_named
from mazetrace.trace.playhead import END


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
    choice: Choice
    audience: Audience
    quiz: Quiz
    panes: list[Pane]
    subject: Subject
    tool: Tool = "pan"  # The tool is always one of the subject's.
    look: Look = PLAIN
    shows_heuristic: bool = False  # Whether the heuristic's controls are open.
    delay_ms: float = DEFAULT_DELAY_MS
    playback: Playback | None = None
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
        self.choice, self.quiz = Choice(self.classroom), Quiz()
        self.audience = Audience(service, self.activity)
        self.subject = OurSearches()
        self.mouse_limits = MouseLimits()  # They apply to the next mice.
        self._running_program = Work("", finished=True)
        self.panes, self._panes_are_stale = [], True
        self._resumed_at: int | None = 0

        service.on_error = self.activity.report
        service.on_run_lost = self._run_lost
        self.document.edited.connect(self._start_over)
        self.document.replaced.connect(self._maze_replaced)
        self.classroom.connected.connect(self.reset)
        self.classroom.joined.connect(self._adopt)
        self.classroom.recalled.connect(self._run_again)
        self._remake_panes_on(self.document, "maze")
        self._remake_panes_on(self.choice, "searches", "options")
        self._remake_panes_on(self.audience.poll, "votes")
        self._remake_panes_on(self, "subject", "look", "playback", "shows_trail")

    @property
    def maze(self) -> Maze | None:
        return self.document.maze

    @property
    def chosen(self) -> tuple[str, ...]:
        """The names of the searches whose buttons are down."""
        names = tuple(spec.algorithm for spec in self.choice.searches)
        return names if self.subject.shows_the_choice else ()

    @property
    def hides_order(self) -> bool:
        return self.tool == "answer" or self.audience.poll.is_open

    @property
    def pane(self) -> Pane:
        """The inspector, the pseudocode and Predict are about this pane."""
        return self.panes[min(self.inspected, len(self.panes) - 1)]

    def has_open_list(self, pane: Pane) -> bool:
        is_offered_with_one = self.classroom.info_of(pane.spec.algorithm).has_open_list
        return is_offered_with_one and self.subject.shows_the_choice and not pane.has_no_open_list

    def tick(self) -> None:
        """Take in what other threads have done since the last call."""
        self.service.deliver()
        self.activity.tick()
        self.recovery.tick()
        playback, subject = self.playback, self.subject
        mirror = playback.mirror if playback else None
        self.classroom.tick(mirror.state.run if mirror else None)
        if playback is not None:
            playback.tick()
            if mirror and isinstance(subject, Watching) and not playback.is_alone:
                self.delay_ms = mirror.state.delay_ms
            if mirror and isinstance(subject, StudentWork) and subject.guesses:
                self.choice.searches = lineup_of([each.spec for each in mirror.state.searches])
        if isinstance(subject, Mice) and (warning := subject.take_warning()):
            self.activity.notice = Notice(warning)
        self.audience.tick(playback)
        if self._panes_are_stale:
            self.panes, self._panes_are_stale = self._make_panes(), False

    # The subject and the tool.

    def turn_to(self, subject: Subject) -> None:
        """Clear the run, and make the window be about this subject."""
        self._clear_run()
        self._set_subject(subject)
        self.choice.searches = self.choice.searches[: MOST_RACERS - subject.places_taken]
        self.inspected = 0
        self._show_live_result()

    def use_tool(self, tool: Tool) -> None:
        if self.maze is None or tool == self.tool:
            return
        if tool == "edit" and self.maze.size > EDITABLE_CELLS:
            raise BadInput(f"the editor takes mazes of up to {EDITABLE_CELLS:,} cells")
        if tool not in self.subject.tools or "edit" in (tool, self.tool):
            self.reset()
            self._set_subject(self.subject.searching())
        self.tool, self.editor.cursor = tool, None
        self.quiz.start_again()
        self._show_live_result()
        if tool == "answer":
            self.step(0)  # A step of 0 starts a run, or pauses it.

    def toggle_tool(self, tool: Tool) -> None:
        self.use_tool("pan" if self.tool == tool else tool)

    def toggle_exploring(self) -> None:
        self.reset()
        behind = self.subject.searching()
        if isinstance(self.subject, Explorer) or self.maze is None:
            self.turn_to(behind)
        else:
            self.turn_to(Explorer(self.maze, behind))

    def toggle_live(self) -> None:
        self.editor.live = not self.editor.live
        self._start_over()

    def use_mice(self, mice: Sequence[Mouse], then: Then = None) -> None:
        self.turn_to(Mice(mice))
        self.document.read_again_for_a_mouse(then)

    def watch_making(self, recipe: Recipe, beside: Sequence[str]) -> None:
        """Show a maze being made. The maze is opened too, so it can be searched afterwards."""
        self.document.generate(recipe, then=lambda: self.show_making(recipe, beside, playing=True))

    def show_making(self, recipe: Recipe, beside: Sequence[str], *, playing: bool) -> None:
        """Show how the maze on show was made."""
        self.turn_to(Making(recipe, tuple(beside)))
        playback = self._new_playback()
        request = m.StartMaking(recipe, tuple(beside), self.delay_ms, playing)
        playback.start_making(request, partial(self._start_failed, playback))

    def use_specs(self, specs: Sequence[SearchSpec]) -> None:
        """Turn to our own searches, with the controls as they were for another run."""
        if self.tool == "edit":
            self.use_tool("pan")
        self.choice.copy_from(specs)
        self.turn_to(OurSearches())

    def _set_subject(self, subject: Subject) -> None:
        self.subject = subject
        if self.tool not in subject.tools:
            self.tool, self.editor.cursor = "pan", None
        if isinstance(subject, Explorer):
            self._remake_panes_on(subject, "moves")

    # The choice of searches.

    def choose(self, algorithms: Sequence[str], estimate: SearchSpec | None = None) -> None:
        """Choose searches by name. `estimate` gives the settings that a name leaves out."""
        self._race([search_named(name, estimate or SearchSpec("")) for name in algorithms])

    def pick(self, name: str) -> None:
        self._race(after_picking(self.choice.searches, name, self._room_in_a_race))

    def toggle_race(self) -> None:
        searches = self.choice.searches
        self._race(searches[-1:] if self.choice.is_race else race_with(searches[0]))

    def set_options(self, **options: Any) -> None:
        self.choice.set_options(**options)
        self._start_over()

    @property
    def place_with_heuristic(self) -> int | None:
        is_on_show = self.subject.shows_the_choice
        return self.choice.place_with_heuristic(self.inspected) if is_on_show else None

    def set_estimate(self, **settings: Any) -> None:
        """Change the heuristic or the weight, and show the new run as far as the old had come."""
        if (place := self.place_with_heuristic) is not None:
            self._run_again_with(self.choice.with_estimate(place, **settings), place)

    def race_another_estimate(self) -> None:
        if (place := self.place_with_heuristic) is not None:
            self._run_again_with(self.choice.with_a_rival_of(place), len(self.choice.searches))

    @property
    def _room_in_a_race(self) -> int:
        return MOST_RACERS - self.subject.searching().places_taken

    def _race(self, searches: Sequence[SearchSpec]) -> None:
        if (extra := len(searches) - self._room_in_a_race) > 0:
            count = MOST_RACERS + extra
            raise BadInput(f"a race holds at most {MOST_RACERS} searches, not {count}")
        self.choice.line_up(searches)
        self.turn_to(self.subject.after_a_choice())

    def _run_again_with(self, searches: Sequence[SearchSpec], inspected: int) -> None:
        if self.playback is not None and self.playback.outcomes:  # Else it has not begun.
            self._resumed_at = None if self.playback.at_end else self.playback.position
        had_run = self.playback is not None
        self._race(searches)
        self.inspected = inspected
        if had_run and self.playback is None:
            self._start(playing=False, is_a_trial=True)
            self.seek(self._resumed_at)

    # The run.

    def run_or_pause(self) -> None:
        playback = self.playback
        if playback is None or self._is_done_with(playback):
            self.reset()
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
        if isinstance(self.subject, StudentWork) and self.subject.was_edited:
            self.reset()
        if playback := self.ready_playback():
            playback.seek_fault()

    def press_mouse_reset(self) -> None:
        if isinstance(self.subject, Mice) and self.playback is not None and self.playback.outcomes:
            position = self.playback.position
            self.subject.press_reset_at(position)
            self._start(playing=False)
            self.seek(position)
            self.playback.play_or_pause()

    def ask_or_reveal(self) -> None:
        poll = self.audience.poll
        self.audience.sharing.shows_address = False
        if poll.is_mine and poll.is_open and self.playback is not None:
            poll.reveal(self.playback)
        elif not self.audience.can_answer:
            self.activity.notice = Notice("Nobody could answer yet. Choose Teach > Share first.")
        else:
            if self.tool == "edit":
                self.use_tool("pan")
            if self.playback is not None:
                self.playback.rejoin()
            self.step(0)
            poll.ask(min(self.inspected, len(self.panes) - 1))

    def set_delay(self, delay_ms: float) -> None:
        self.delay_ms = delay_ms
        if self.playback is not None:
            self.playback.set_delay(delay_ms)

    def reset(self) -> None:
        self._clear_run()
        self._set_subject(self.subject.cleared(self.maze))

    def _clear_run(self) -> None:
        self._running_program.cancelled = True
        if self.playback is not None:
            self.playback.close()
        self.playback = None

    def _is_done_with(self, playback: Playback) -> bool:
        """Whether Run should start a new run, rather than go on with this one."""
        subject = self.subject
        if isinstance(subject, Watching) or playback.is_alone or playback.mirror is None:
            return False
        if isinstance(subject, StudentWork) and not playback.heading:
            has_shown_the_fault = playback.position >= (playback.fault_step or END)
            return playback.at_end or has_shown_the_fault or subject.was_edited
        return playback.at_end

    def _start(self, *, playing: bool, is_a_trial: bool = False) -> None:
        if (maze := self.maze) is None:
            return
        self._clear_run()
        self._set_subject(subject := self.subject.searching())
        if self.activity.notice is not None and self.activity.notice.is_error:
            self.activity.dismiss()  # The error was about the last try.
        title, is_recorded = m.as_title(self.document.title), self.tool != "edit" and not is_a_trial
        specs, opened = self.choice.specs(), self.document.opened
        request = m.StartRun(
            maze.id, specs, self.delay_ms, playing, title, is_recorded, keeps_faulty=True
        )
        if subject.runs_a_program:
            self._running_program = self.activity.begin("Running your program")
        work = self._running_program

        def make_request(client: Client) -> m.StartRun:
            try:
                return subject.added_to(request, maze, opened, client, work.progress)
            finally:
                work.finished = True

        playback = self._new_playback()
        playback.start(maze, make_request, partial(self._start_failed, playback))

    def _start_failed(self, playback: Playback, error: Exception) -> None:
        if self.playback is playback:
            self.reset()
            if not isinstance(error, Cancelled):
                self.activity.report(error)

    def _run_lost(self, mirror: object, error: Exception) -> None:
        if self.playback is not None and self.playback.mirror is mirror:
            self.reset()
            # It is no trouble when a presenter clears their run.
            if not (self.classroom.follows_presenter and isinstance(error, Refused)):
                self.activity.report(error)

    def _start_over(self) -> None:
        self.reset()
        self._show_live_result()

    def _show_live_result(self) -> None:
        if self.tool == "edit" and self.editor.live:
            self.seek(None)

    def _new_playback(self) -> Playback:
        self.playback = Playback(self.service)
        self._remake_panes_on(self.playback, "position", "outcomes")
        return self.playback

    def _adopt(self, state: m.RunState) -> None:
        """Show someone else's run, whose maze is the one on show."""
        assert self.maze is not None
        self.choice.copy_from([search.spec for search in state.searches])
        self.turn_to(Watching())
        self._new_playback().join(self.maze, state)

    def _run_again(self, past: PastRun) -> None:
        self.use_specs([search.spec for search in past.searches])
        self.run_or_pause()

    def _maze_replaced(self) -> None:
        assert self.maze is not None
        if self.panes and self.panes[0].frame.maze != self.maze:
            self.camera.fit()
        if self.maze.style == "walls":
            self.choice.options = replace(self.choice.options, diagonals=False)
        self.editor.release()
        self.editor.cursor = self.hovered = None
        if self.tool == "edit" and self.maze.size > EDITABLE_CELLS:
            self.tool = "pan"
        self._start_over()
        if isinstance(self.subject, Mice):
            self.document.read_again_for_a_mouse()

    def _remake_panes_on(self, model: Evented, *fields: str) -> None:
        """The panes are remade at the next tick, however many of these fields change before it."""
        for field in fields:
            model.events[field].connect(lambda: setattr(self, "_panes_are_stale", True))

    def _make_panes(self) -> list[Pane]:
        subject, label_of, maze = self.subject, self.classroom.label_of, self.maze
        if isinstance(subject, Explorer):
            return [Pane("You", SearchSpec(""), subject.frame(with_trail=self.shows_trail))]
        if self.playback is not None and (panes := self.playback.panes(label_of, self.look)):
            asked, votes = self.audience.poll.asked, self.audience.poll.votes
            if asked is not None and votes is not None:
                panes[asked.search] = panes[asked.search].with_votes(votes)
            return panes
        if maze is None:
            return []
        specs = subject.specs(self.choice.specs())
        return [Pane(label_of(s.algorithm), s, Frame(maze, spec=s, look=self.look)) for s in specs]
