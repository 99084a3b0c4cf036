"""The noted kind of trace, held against the plain kinds and against notes read one by one."""

from unittest.mock import patch
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazetrace import BadInput, Maze, Path
from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import ALL_DIRECTIONS, EAST, directions_for
from mazetrace.render import export
from mazetrace.render.frame import Frame, State
from mazetrace.render.image import draw_image
from mazetrace.render.palette import LIGHT
from mazetrace.search.algorithm import Algorithm
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.note_forms import CellForm
from mazetrace.search.noted_searcher import NotedSearcher
from mazetrace.search.recorded_search import Search
from mazetrace.search.searcher import Step
from mazetrace.specs.search import SearchSpec
from mazetrace.system import jit
from mazetrace.system.arrays import EVERYWHERE
from mazetrace.trace.batch import Batch
from mazetrace.trace.kinds import new_replay, replay_of
from mazetrace.trace.noted import layer
from mazetrace.trace.notes import NOTE, Op
from tests.support import any_maze, any_of, any_order, drawn, either, for_cases
from tests.trace.test_replay import PLAIN


def batch_of(notes, steps, texts=()):
    return Batch(
        np.zeros(steps, np.uint32), np.zeros(steps, np.uint8), np.array(notes, NOTE), texts
    )


def as_notes(trace, order):
    """A plain trace's steps as notes. The roots get a step, so step n becomes n + 1."""
    notes, reached = [(1, Op.ADD, root, -1) for root in trace.roots], set(trace.roots.tolist())
    stack = [trace.roots[0]]
    for step, (cell, mask) in enumerate(zip(trace.cells.tolist(), trace.masks, strict=True), 2):
        ways = [way for way in directions_for(order, True) if mask & way.bit]
        added = [cell + way.d_row * trace.maze.cols + way.d_col for way in ways]
        if trace.kind == "walk":
            notes += [(step, Op.ADD, added[0], cell) if added else (step, Op.RETRIEVE, cell, 0)]
            stack = [*stack, *added] if added else stack[:-1]
            notes += [(step, Op.SHOW, stack[-1] if stack else cell, 0)]
            continue
        notes += [(step, Op.RETRIEVE, cell, 0), (step, Op.SHOW, cell, 0)]
        for each in added:
            if trace.kind == "two_ended" and each in reached:
                whole = replay_of(trace).path(step - 1).tolist()
                first, second = sorted([cell, each], key=whole.index)
                notes.append((step, Op.MEET, first, second))
            else:
                notes.append((step, Op.ADD, each, cell))
        reached.update(added)
    return batch_of(notes, len(trace) + 1)


@for_cases(any_maze(7, costs=True), any_of(PLAIN), any_order, either, count=200)
def test_a_plain_trace_told_in_notes_shows_the_same_at_every_step(maze, name, order, diagonals):
    search = Search(
        maze, SearchSpec(name, order, seed=1, diagonals=diagonals and maze.style == "blocks")
    )
    trace, ranking = search.finish().trace, ALGORITHMS[name].ranking(search.spec)
    plain, noted = replay_of(trace), new_replay(maze, "noted")
    noted.extend(as_notes(trace, order))

    def shown(replay, step):
        waiting = replay.waiting(step, search.spec, ranking)
        entries = [waiting[place][:3] for place in range(len(waiting))]
        counts = replay.created(step), replay.retrieved(step), replay.open_size(step)
        states = replay.states(step, EVERYWHERE).tolist() if plain.shows_states else None
        return replay.path(step).tolist(), counts, entries, states

    for step in range(1, len(trace) + 1):
        assert shown(noted, step + 1) == shown(plain, step)
    assert (
        noted.trace.outcome(noted.trace.last_path(), search.spec.diagonals) == search.result.outcome
    )
    assert noted.trace.peak_open() == trace.peak_open()


ROOM = Maze.from_blocks(np.zeros((3, 4), bool), (0, 0), [(2, 3)])
TEXTS = ("", "a", "é")
any_cell = st.integers(0, ROOM.size - 1)
ARGUMENTS = {
    Op.ADD: st.integers(-1, ROOM.size - 1),
    Op.MEET: any_cell,
    Op.MARK_COLOUR: st.sampled_from([-1, 0, 0xFF8800]),
    Op.WALLS: st.integers(0, SOLID),
}
NOTES = {op: st.tuples(st.just(op), any_cell, ARGUMENTS.get(op, st.integers(0, 2))) for op in Op}
any_note = st.sampled_from([*Op, Op.ADD, Op.ADD, Op.ADD, Op.SHOW]).flatmap(NOTES.get)


class OneByOne:
    """What the notes mean, with no keyframes and no arrays."""

    def __init__(self):
        self.states, self.paths, self.labels, self.colours = {}, {}, {}, {}
        self.walls, self.shown, self.agent = ROOM.cells.ravel().tolist(), [0], None

    def read(self, op, cell, argument):
        if op == Op.ADD:
            self.paths[cell] = [*self.paths.get(argument, []), cell]
        if op <= Op.DROP:
            self.states[cell] = [State.WAITING, State.RETRIEVED, State.FLOOR][op]
        elif op in (Op.SHOW, Op.MEET):
            onward = self.paths.get(argument, [argument])[::-1] if op == Op.MEET else []
            self.shown = self.paths.get(cell, [cell]) + onward
        elif op == Op.RESTART:
            self.states, self.paths, self.shown = {}, {}, [0]
        elif op in (Op.MARK_NUMBER, Op.MARK_TEXT):
            self.labels[cell] = TEXTS[argument] if op == Op.MARK_TEXT else str(argument)
        elif op == Op.MARK_COLOUR:
            self.colours[cell] = None if argument < 0 else f"#{argument:06x}"
        elif op == Op.WALLS:
            self.walls[cell] = argument
        elif op == Op.AGENT:
            self.agent = ROOM.cell_at(cell), ALL_DIRECTIONS[argument], None

    def marks(self):
        marks = [(ROOM.cell_at(n), self.labels.get(n, ""), self.colours.get(n)) for n in range(12)]
        return [mark for mark in marks if mark[1] or mark[2]]


@pytest.mark.parametrize("compiled_from", [0, 10**9])
@given(st.lists(st.lists(any_note, max_size=6), min_size=1, max_size=25), st.integers(1, 9))
def test_any_notes_in_any_pieces_show_what_they_say_at_every_step(compiled_from, steps, piece):
    with (
        patch.object(layer, "_LEAST_KEYFRAME_GAP", 1),
        patch.object(jit, "COMPILE_FROM_CELLS", compiled_from),
    ):
        sender, replay = new_replay(ROOM, "noted").trace, new_replay(ROOM, "noted")
        notes = [(number, *note) for number, step in enumerate(steps, 1) for note in step]
        sender.append(batch_of(notes, len(steps), TEXTS))
        while len(replay) < len(sender):
            first = max(0, len(replay) - 2)  # Pieces overlap, as events and fetched pages do.
            replay.extend(sender.batch(first, len(replay) + piece).after(len(replay), first))

        meant = OneByOne()
        for step, its_notes in enumerate(steps, 1):
            for note in its_notes:
                meant.read(*note)
            states = [meant.states.get(cell, State.FLOOR) for cell in range(ROOM.size)]
            assert replay.states(step, EVERYWHERE).ravel().tolist() == states
            assert replay.open_size(step) == states.count(State.WAITING)
            assert replay.walls(step, EVERYWHERE).ravel().tolist() == meant.walls
            assert (replay.marks(step, EVERYWHERE), replay.agent(step)) == (
                meant.marks(),
                meant.agent,
            )
            assert replay.retrieved_squares(step, 2, EVERYWHERE).item() == (
                State.RETRIEVED in states
            )
            assert_runs_through(replay.path(step).tolist(), meant.shown)
            assert "None" not in replay.explain(step, SearchSpec(""), ("key", "cost"))
            assert len(replay.waiting(step, SearchSpec(""), ())) == states.count(State.WAITING)
        assert sender.last_path().tolist() == replay.path(len(steps)).tolist()


def assert_runs_through(path, corners):
    place = 0
    for corner in corners:
        place = path.index(corner, place)
    assert (path[0], path[-1]) == (corners[0], corners[-1])
    assert (np.abs(np.diff(np.divmod(path, ROOM.cols))).max(axis=0) == 1).all()


@pytest.mark.parametrize(
    "notes",
    [
        [(1, Op.ADD, 12, -1)],
        [(1, Op.ADD, 0, 12)],
        [(1, Op.MEET, 0, float("nan"))],
        [(1, Op.SAY, 0, 0)],
        [(1, Op.AGENT, 0, 40)],
        [(1, 99, 0, 0)],
        [(0, Op.SHOW, 0, 0)],
        [(3, Op.SHOW, 0, 0)],
        [(2, Op.SHOW, 0, 0), (1, Op.SHOW, 0, 0)],
    ],
)
def test_notes_that_do_not_fit_are_refused_whole(notes):
    replay = new_replay(ROOM, "noted")
    with pytest.raises(BadInput, match="do not fit"):
        replay.extend(batch_of(notes, 2))
    assert (len(replay), len(replay.trace.notes)) == (0, 0)


def test_a_page_is_bounded_by_its_notes_but_never_splits_a_step():
    trace = new_replay(ROOM, "noted").trace
    trace.append(batch_of([(step, Op.SHOW, 0, 0) for step in [1, 2, 3, *[4] * 9, 5]], 5))
    assert [trace.page_end(first, 7) for first in (0, 2, 3, 4)] == [2, 3, 4, 5]


class Leaper(NotedSearcher):
    """Leaps from the entrance to the exit, and writes on the maze as it goes."""

    def __init__(self, maze, spec):
        super().__init__(maze, spec.order, spec.diagonals)
        self.paths = [Path(maze.entrance)]

    def next_step(self):
        if self.created_count():
            self.note_retrieved(self.paths[-1])
            return Step(self.paths[-1].cell, [])
        self.paths += [Path((2, 0), self.paths[0]), Path(self.maze.exits[0], self.paths[0])]
        for key, path in zip([5, 7, 1.5], self.paths, strict=True):
            self.note_added(path, key)
        self.note_dropped(self.paths[1])
        self.note_mark((1, 1), "<x>")
        self.note_colour((1, 2), 0xFF0000)
        self.note_walls((2, 3), SOLID)
        self.note_agent((2, 2), EAST)
        self.say("Ready to leap.")
        return Step(self.maze.entrance, [])

    def has_failed(self):
        return False


LEAPER = Algorithm(
    name="leaper", summary="", kind="noted", ranking=lambda spec: ("key",), readable=Leaper
)
FIELD = drawn("S..E", "....", "....")


def leap(algorithm=LEAPER):
    return Search(FIELD, SearchSpec("leaper"), {"leaper": algorithm}).finish()


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda leaper: leaper.note_shown(Path((0, 3))), "not the last given to note_added"),
        (lambda leaper: leaper.note_retrieved(Path((1, 1))), "not the last given to note_added"),
        (lambda leaper: leaper.note_mark((0, 4), "x"), "off the maze"),
        (lambda leaper: leaper.note_agent((-1, 0), EAST), "off the maze"),
    ],
)
def test_a_note_that_viewers_would_show_wrongly_is_an_error(misuse, cause):
    leaper = Leaper(FIELD, SearchSpec("leaper"))
    leaper.next_step()
    with pytest.raises(ValueError, match=cause):
        misuse(leaper)


def test_a_search_that_takes_notes_is_listed_explained_and_drawn():
    result = leap()
    replay, about = replay_of(result.trace), (result.spec, ("key",))
    assert (result.solved, result.path) == (True, [(0, 0), (0, 1), (0, 2), (0, 3)])
    assert [replay.explain(step, *about) for step in (1, 2)] == [
        "Added (0,0), (2,0) and (0,3). Dropped (2,0). It is at (2,2), facing E. Ready to leap.",
        "Retrieved the exit, (0,3), because its key, 1.50, was the least, and added nothing.",
    ]
    waiting, frame = replay.waiting(1, *about), Frame.at(replay, 1)
    assert (waiting.titles[-1], waiting[0]) == ("Key", ((0, 3), 3, 0, 1, 1.5))
    assert frame.describe((2, 0)) == "(2,0): added at step 1, dropped at step 1"
    assert frame.describe((1, 1)) == "(1,1): not added yet, marked <x>"

    image = draw_image(frame, LIGHT, 192)
    coloured, agent, wall = (image.getpixel(at) for at in [(120, 72), (122, 120), (168, 120)])
    assert coloured[0] > 2 * coloured[1]
    assert ["#" + bytes(ink).hex() for ink in (agent, wall)] == [LIGHT.text, LIGHT.wall]
    drawing = ElementTree.fromstring(export.still([("", frame)], "svg", LIGHT))
    assert "<x>" in [text.text for text in drawing.findall(".//{*}text")]
    arrows = drawing.findall(f".//{{*}}g[@fill='{LIGHT.text}']/{{*}}polygon")
    assert [arrow.get("points").count(",") for arrow in arrows] == [3, 4]  # A jump, the agent.


def test_a_search_gives_up_when_its_steps_or_its_notes_run_out(monkeypatch):
    with patch.object(Leaper, "budget", 1):
        assert leap().outcome.gave_up == "its budget of 1 step ran out"
    with patch.object(Leaper, "budget", 2):
        assert leap().outcome.verdict == "solved"
    monkeypatch.setattr(CellForm, "most_notes", 5)
    assert (leap().outcome.gave_up, leap().last_path) == ("its budget of 5 notes ran out", [(0, 0)])


def test_an_entry_of_the_wrong_kind_does_not_run():
    with pytest.raises(TypeError, match="noted"):
        leap(Algorithm(name="leaper", summary="", readable=Leaper))
