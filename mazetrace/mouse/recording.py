"""A mouse's run as a noted trace, which can be played, rewound and shared like a search."""

from collections.abc import Callable

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.homework.programs.runner import printed_text
from mazetrace.limits import MAX_WATCHED_ROOMS
from mazetrace.maze.direction import Cell
from mazetrace.mouse.simulator import LimitReached, Simulator
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.noted.writer import NoteWriter
from mazetrace.trace.notes import MAX_TEXT_LENGTH, Op
from mazetrace.trace.replay import Agent
from mazetrace.wording import figure

_ALL_OPEN = 15
# One step of an upload holds 1,000 texts, so further texts in cells wait for the next step.
_MOST_CELL_TEXTS, _MOST_LOG_LINES = 650, 300
_MOST_LOG_CHARACTERS = 20 << 20
_STEPS_A_BATCH = 4_096


class Recorder:
    """Step 1 is the start. Each step has what the mouse drew and logged before it moved on."""

    def __init__(self, simulator: Simulator, read_log: Callable[[], bytes]) -> None:
        maze = simulator.maze
        if maze.size > MAX_WATCHED_ROOMS:
            raise BadInput(
                f"a mouse can be watched in up to {MAX_WATCHED_ROOMS:,} cells, not {maze.size:,}"
            )
        self._simulator, self._read_log = simulator, read_log
        self._writer = NoteWriter(maze)
        self._shown: dict[tuple[Op, Cell], float | str] = {}
        self._figures, self._unfinished_log, self._log_room = "", b"", _MOST_LOG_CHARACTERS
        self._invalid_told = 0
        self._was_solved = self._was_pressed = self._has_coloured = False
        self._begin_step("starts")
        for cell in np.ndindex(maze.rows, maze.cols):
            self._show_walls((cell[0], cell[1]))
        simulator.on_step = self._add_step

    def finish(self, ending: str) -> NotedTrace:
        self._note_drawing()
        self._note_log(self._read_log() + b"\n")
        self._print(f"[Mazetrace] The mouse {ending}.")
        self._writer.note(Op.SAY, argument=f"Then it {ending}.")
        return self._writer.finish()

    def _add_step(self, deed: str) -> None:
        self._note_drawing()
        self._note_log(self._read_log())
        if self._writer.steps % _STEPS_A_BATCH == 0:
            self._writer.finish()
        self._begin_step(deed)
        if self._writer.is_full or self._writer.room < 8 * self._simulator.maze.size:
            raise LimitReached("did more than can be recorded")

    def _begin_step(self, deed: str) -> None:
        writer, stats, agent = self._writer, self._simulator.stats, self._simulator.body.agent
        writer.begin_step(agent.cell)
        writer.note(Op.AGENT, argument=agent.packed())
        writer.note(Op.SAY, argument=f"The mouse {deed}: it is {self._place_of(agent)}.")
        if agent.side is None and not self._has_coloured:
            self._show(Op.RETRIEVE, agent.cell, 0, at_first=-1)
        if (figures := self._current_figures()) != self._figures:
            self._figures = figures
            writer.note(Op.FIGURES, argument=figures)
        if self._simulator.is_reset_pressed and not self._was_pressed:
            self._print("[Mazetrace] Reset is pressed. It is up to the mouse to ask wasReset.")
        self._was_pressed = self._simulator.is_reset_pressed
        if stats.solved and not self._was_solved:
            self._was_solved = True
            writer.note(Op.SUCCEED, argument="Solved")

    def _place_of(self, agent: Agent) -> str:
        row, col = agent.cell
        edge = "" if agent.side is None else f"on the {agent.side.name} edge of the cell "
        y = self._simulator.maze.rows - 1 - row
        return f"{edge}at x {col}, y {y}, facing {agent.heading.name}"

    def _current_figures(self) -> str:
        stats = self._simulator.stats
        figures = {
            "Score": figure(stats.score),
            "Distance": f"{stats.total.distance:,}",
            "Turns": f"{stats.total.turns:,}",
            "Crashes": f"{stats.crashes:,}",
            "This run": figure(stats.current.score),
            "Best run": "–" if stats.best is None else figure(stats.best.score),
        }
        return "; ".join(f"{name}: {value}" for name, value in figures.items())

    def _note_drawing(self) -> None:
        maze, drawing, texts = self._simulator.maze, self._simulator.drawing, set[str]()
        for cell in sorted(drawing.touched):
            if len(texts) == _MOST_CELL_TEXTS:
                break
            drawing.touched.remove(cell)
            colour, text = drawing.colours.get(cell), drawing.texts.get(cell, "")
            # The mouse's colours replace our trail, unless it colours only an end, as most do.
            is_an_end = cell == maze.entrance or maze.is_exit(cell)
            if colour is not None and not is_an_end and not self._has_coloured:
                self._has_coloured = True
                self._writer.note(Op.RESTART, argument=np.nan)
            self._show_walls(cell)
            self._show(Op.MARK_COLOUR, cell, -1 if colour is None else colour, at_first=-1)
            if self._show(Op.MARK_TEXT, cell, text, at_first=""):
                texts.add(text)

    def _show_walls(self, cell: Cell) -> None:
        if self._simulator.maze.style == "walls":
            declared = self._simulator.drawing.walls.get(cell, 0)
            self._show(Op.WALLS, cell, _ALL_OPEN & ~declared, at_first=-1)

    def _show(self, op: Op, cell: Cell, value: float | str, at_first: float | str) -> bool:
        """Note a cell's new value, and return whether it differs from the one on show."""
        if value == self._shown.get((op, cell), at_first):
            return False
        self._shown[op, cell] = value
        self._writer.note(op, cell, value)
        return True

    def _note_log(self, data: bytes) -> None:
        if data and self._log_room > 0:
            whole, _, rest = (self._unfinished_log + data).rpartition(b"\n")
            self._unfinished_log = rest[: 4 * MAX_TEXT_LENGTH]
            lines = printed_text(whole).expandtabs().splitlines()
            if (more := len(lines) - _MOST_LOG_LINES) > 0:
                lines = [f"[Mazetrace] {more:,} lines are left out.", *lines[more:]]
            self._log_room -= sum(min(len(line), MAX_TEXT_LENGTH) + 20 for line in lines)
            if self._log_room <= 0:
                lines.append("[Mazetrace] The log is full.")
            for line in lines:
                self._print(line)
        for invalid in list(self._simulator.invalid.values())[self._invalid_told :]:
            self._invalid_told += 1
            self._print(f"[Mazetrace] {invalid}")

    def _print(self, line: str) -> None:
        self._writer.note(Op.PRINT, argument=line[:MAX_TEXT_LENGTH])
