"""Notes on what a carver does. They are found by comparing its grid with that of a step before."""

import numpy as np

from mazetrace.generators.carvers.catalog import Carver
from mazetrace.generators.carvers.rooms import IN_MAZE, WAITING
from mazetrace.generators.from_recipe import LaidOut
from mazetrace.generators.region_colours import RegionColours
from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import DIRECTIONS, EAST, SOUTH, Cell
from mazetrace.maze.maze import Maze
from mazetrace.system.arrays import U8
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.noted.writer import NoteWriter
from mazetrace.trace.notes import MAX_NOTED_STEPS, Op
from mazetrace.wording import counted, named

_PASSAGES = 15


class CarvingNotes:
    """Writes a carver's steps as notes. A room is known by its index in the carver's grid."""

    def __init__(
        self, trace: NotedTrace, carver: Carver, grid: U8, made: LaidOut, *, counts_rooms: bool
    ) -> None:
        self._maze, self._carver, self._made = trace.maze, carver, made
        self._counts_rooms = counts_rooms  # Such a carver opens no passages to count.
        self._writer = NoteWriter(trace.maze, trace)
        self._width, self._rooms, self._before = grid.shape[1], grid.ravel(), grid.flatten()
        self._shown = trace.maze.cells.copy()
        self._trail: dict[int, None] = {}  # The rooms of the path on show, in order.
        self._regions = RegionColours()
        self._done = 0

    @property
    def is_full(self) -> bool:
        """Whether the trace has room only for the last step."""
        return self._writer.steps >= MAX_NOTED_STEPS - 1 or self._writer.room < 5 * self._maze.size

    def flush(self) -> None:
        self._writer.finish()

    def add_step(self, done: int, room: int) -> None:
        writer, carver, cell = self._writer, self._carver, self._cell_of(room)
        event = "start" if not writer.steps else "did" if done > self._done else "passed"
        writer.begin_step(cell)
        was_in_maze = self._before[room] & IN_MAZE
        case = self._case_of(room) if event == "did" else event
        changed = np.flatnonzero(self._rooms != self._before).tolist()
        for each in changed:
            self._draw_walls(each)
            self._draw_state(each)
        if carver.has_regions and event == "did":
            self._colour_joined(*changed)
        self._before[changed], self._done = self._rooms[changed], done
        has_carved_its_trail = event == "did" and bool(was_in_maze)
        self._move_to(room, keeps_trail=carver.has_trail and not has_carved_its_trail)
        if event != "passed":
            writer.note(Op.FIGURES, argument=self._figures(self._rooms))
        sentences = {"start": "It starts at {}.", "did": carver.did, "passed": carver.passed}
        writer.note(Op.SAY, argument=(sentences | carver.cases)[case].format(named(cell)))
        for word in dict.fromkeys((event, case)):
            writer.note(Op.EVENT, argument=word)

    def _colour_joined(self, room: int, other: int) -> None:
        rooms = self._cell_of(room), self._cell_of(other)
        cells, colour = self._regions.join(*rooms, self._between(room, other))
        for cell in cells:
            if cell != self._maze.entrance and not self._maze.is_exit(cell):
                self._writer.note(Op.MARK_COLOUR, cell, colour)

    def _case_of(self, room: int) -> str:
        """The key, among the carver's `cases`, for a step that added to the maze."""
        opened = int(self._rooms[room]) & ~int(self._before[room])
        ways = [way for way in DIRECTIONS if opened & way.bit]
        cases = [way.name for way in ways]
        last = next(reversed(self._trail))
        cases += ["walk" for way in ways if room + way.d_row * self._width + way.d_col == last]
        return next((case for case in [*cases, "else"] if case in self._carver.cases), "did")

    def end(self, finished: Maze | None) -> None:
        writer, steps, was_cut = self._writer, counted(self._writer.steps + 1, "step"), self.is_full
        writer.begin_step(self._maze.entrance)
        writer.note(Op.RESTART, argument=np.nan)
        for cell in self._regions.region_of:
            writer.note(Op.MARK_COLOUR, cell, -1)
        sentence = "It has been in every room."
        if finished is not None:
            is_blocks = finished.style == "blocks"
            cells = np.where(finished.solid, SOLID, _PASSAGES) if is_blocks else finished.cells
            for row, col in np.argwhere(cells != self._shown).tolist():
                self._set_walls((row, col), cells[row, col])
            writer.note(Op.FIGURES, argument=self._figures(self._made.rooms))
            left_out = " The steps that were left are too many to show." if was_cut else ""
            sentence = f"The maze is made.{left_out}"
        writer.note(Op.SAY, argument=sentence)
        verb = "Walked" if finished is None else "Made"
        writer.note(Op.SUCCEED, argument=f"{verb} in {'over ' if was_cut else ''}{steps}")
        self.flush()

    def _figures(self, rooms: U8) -> str:
        if self._counts_rooms:
            return f"Rooms visited: {self._done:,}"
        openings = np.bitwise_count(rooms & np.uint8(_PASSAGES))
        return f"Passages: {openings.sum() // 2:,}; Dead ends: {(openings == 1).sum():,}"

    def _cell_of(self, room: int) -> Cell:
        row, col = divmod(room, self._width)
        return int(self._made.room_rows[row - 1]), int(self._made.room_cols[col - 1])

    def _between(self, room: int, other: int) -> list[Cell]:
        """The cells of the wall between two neighbours, from `room` on. Thin walls have none."""
        (row, col), (end_row, end_col) = self._cell_of(room), self._cell_of(other)
        length = abs(end_row - row) + abs(end_col - col)
        d_row, d_col = (end_row - row) // length, (end_col - col) // length
        return [(row + n * d_row, col + n * d_col) for n in range(1, length)]

    def _draw_walls(self, room: int) -> None:
        byte = int(self._rooms[room])
        if self._maze.style == "walls":
            self._set_walls(self._cell_of(room), byte & _PASSAGES)
            return
        self._set_walls(self._cell_of(room), _PASSAGES)
        for way, offset in [(EAST, 1), (SOUTH, self._width)]:
            if (byte ^ int(self._before[room])) & way.bit:
                for cell in self._between(room, room + offset):
                    self._set_walls(cell, _PASSAGES if byte & way.bit else SOLID)
                    if byte & IN_MAZE and not self._counts_rooms:
                        self._writer.note(Op.RETRIEVE, cell)

    def _set_walls(self, cell: Cell, byte: int) -> None:
        if self._shown[cell] != byte:
            self._shown[cell] = byte
            self._writer.note(Op.WALLS, cell, byte)

    def _draw_state(self, room: int) -> None:
        byte = self._rooms[room]
        op = Op.ADD if byte & WAITING else Op.RETRIEVE if byte & IN_MAZE else Op.DROP
        self._writer.note(op, self._cell_of(room), -1)

    def _move_to(self, room: int, *, keeps_trail: bool) -> None:
        """Show the path to a room. That takes adding its cells, so their states are put right."""
        writer, trail = self._writer, self._trail
        last = next(reversed(trail), None)
        goes_on = last is not None and (room in trail or abs(room - last) in (1, self._width))
        if last is None or not (keeps_trail and goes_on):
            trail.clear()
            writer.note(Op.ADD, self._cell_of(room), -1)
        elif room not in trail:
            previous = self._cell_of(last)
            for cell in [*self._between(last, room), self._cell_of(room)]:
                writer.note(Op.ADD, cell, self._maze.index_of(previous))
                writer.note(Op.RETRIEVE if self._rooms[room] & IN_MAZE else Op.DROP, cell)
                previous = cell
        trail[room] = None
        while next(reversed(trail)) != room:
            trail.popitem()
        self._draw_state(room)
        writer.note(Op.SHOW, self._cell_of(room))
