"""The mms protocol: bytes from a mouse in, replies out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.mouse import commands
from mazetrace.mouse.body import Body
from mazetrace.mouse.commands import HALF_STEPS, SENSORS, TURNS, Command
from mazetrace.mouse.drawing import COLOURS, Drawing
from mazetrace.mouse.stats import Stats
from mazetrace.wording import counted, quoted

_ACK, _CRASH, _TRUE, _FALSE = b"ack\n", b"crash\n", b"true\n", b"false\n"
_LONGEST_LINE = 1 << 16
_MOST_KNOWN_LINES, _LONGEST_KNOWN_LINE = 100_000, 64
_MOST_INVALID_LINES = 20
_MOST_POLLS = 1_000

Action = Callable[[], bytes | None]  # An action carries a command out, and returns any reply.


class LimitReached(Exception):
    """A limit has stopped the mouse. The text completes "The mouse was stopped, since it…"."""

    def __init__(self, what: str, limit: str = "") -> None:
        super().__init__(what)
        self.limit = limit  # The limit's field in MouseLimits, if users can set it.


@dataclass
class InvalidLine:
    line: int  # The number, from 1, of the first line that had this text.
    text: str
    nearest: str
    times: int = 0

    def __str__(self) -> str:
        again = f" It came {self.times:,} times." if self.times > 1 else ""
        if not self.text.strip():
            return f"Line {self.line:,} is empty, and got no reply.{again}"
        return (
            f"Line {self.line:,}, {quoted(self.text)}, is no command, and got no reply. "
            f"The nearest is `{self.nearest}`.{again}"
        )


class Simulator:
    """A step is a half step, turn, crash or reset. Reset is pressed after each step of `resets`."""

    def __init__(
        self, maze: Maze, most_steps: int, most_lines: int, resets: Sequence[int] = ()
    ) -> None:
        self.maze = maze
        self.body, self.stats, self.drawing = Body(maze), Stats(), Drawing(maze.rows, maze.cols)
        self.steps = self.lines = self.invalid_count = 0
        self.invalid: dict[bytes, InvalidLine] = {}  # Only the first few are kept.
        self.on_step: Callable[[str], None] | None = None  # This is told what the mouse did.
        self._goals = set(maze.exits)
        self._most_steps, self._most_lines = most_steps, most_lines
        self._resets = sorted(resets)
        self._polls = 0  # How often the mouse has asked wasReset since its last step.
        self._unfinished = b""
        self._actions: dict[bytes, Action] = {}  # A mouse sends the same lines again and again.
        # Texts may never repeat, so what is remembered of them is the cell of each "setText X Y".
        self._text_cells: dict[tuple[bytes, ...], Cell | None] = {}

    def feed(self, data: bytes) -> bytes:
        lines = (self._unfinished + data).replace(b"\r", b"").split(b"\n")
        self._unfinished = lines.pop()
        replies = []
        for line in lines:
            if self.lines == self._most_lines:
                raise LimitReached(f"sent more than {counted(self._most_lines, 'line')}", "lines")
            self.lines += 1
            if reply := (self._actions.get(line) or self._learn(line))():
                replies.append(reply)
        if len(self._unfinished) > _LONGEST_LINE:
            raise LimitReached(f"sent more than {_LONGEST_LINE:,} bytes with no end of line")
        return b"".join(replies)

    @property
    def is_reset_pressed(self) -> bool:
        return bool(self._resets) and self._resets[0] <= self.steps

    @property
    def unfinished_line(self) -> str:
        return self._unfinished.decode(errors="replace")

    def _learn(self, line: bytes) -> Action:
        action = self._read(line)
        if len(self._actions) < _MOST_KNOWN_LINES and len(line) <= _LONGEST_KNOWN_LINE:
            self._actions[line] = action
        return action

    def _read(self, line: bytes) -> Action:
        words = line.split(b" ", 3)
        start = tuple(words[:3])
        if len(words) == 4 and (cell := self._text_cells.get(start)):
            text = commands.text_shown(words[3].decode(errors="replace"))
            return partial(self.drawing.set_text, cell, text)
        if (command := commands.parse(line.decode(errors="replace"))) is None:
            return partial(self._note_invalid, line)
        if command.name == "setText" and len(self._text_cells) < _MOST_KNOWN_LINES:
            x, y, _ = command.arguments
            self._text_cells[start] = self._cell_at(int(x), int(y))
        return self._action_for(command)

    def _cell_at(self, x: int, y: int) -> Cell | None:
        cell = self.maze.rows - 1 - y, x
        return cell if self.maze.contains(cell) else None

    def _action_for(self, command: Command) -> Action:
        match command:
            case name, (int(x), int(y), *rest):
                return self._drawing_action(name, x, y, str(rest[0]) if rest else "")
            case name, (int(count),) if name in SENSORS:
                return partial(self._sense, SENSORS[name], max(1, count))
            case name, (int(count),):
                return partial(self._move, HALF_STEPS[name] * count)
            case "getStat", (str(stat),):
                return lambda: f"{self.stats.reply_to(stat)}\n".encode()
            case name, () if name in TURNS:
                return partial(self._turn, TURNS[name])
        plain: dict[str, Action] = {
            "mazeWidth": lambda: b"%d\n" % self.maze.cols,
            "mazeHeight": lambda: b"%d\n" % self.maze.rows,
            "wasReset": self._was_reset,
            "ackReset": self._reset,
            "clearAllColor": self.drawing.clear_colours,
            "clearAllText": self.drawing.clear_texts,
        }
        return plain[command.name]

    def _drawing_action(self, name: str, x: int, y: int, value: str) -> Action:
        if (cell := self._cell_at(x, y)) is None:
            return lambda: None
        if name in ("setText", "clearText"):
            return partial(self.drawing.set_text, cell, value)
        if name in ("setColor", "clearColor"):
            return partial(self.drawing.set_colour, cell, COLOURS.get(value))
        return partial(self.drawing.set_wall, cell, value, name == "setWall")

    def _note_invalid(self, line: bytes) -> None:
        self.invalid_count += 1
        if line not in self.invalid and len(self.invalid) < _MOST_INVALID_LINES:
            text = line.decode(errors="replace")[:200]
            self.invalid[line] = InvalidLine(self.lines, text, commands.nearest_command(text))
        if line in self.invalid:
            self.invalid[line].times += 1

    def _sense(self, eighths: int, half_steps: int) -> bytes:
        return _TRUE if self.body.free_half_steps(eighths, half_steps) < half_steps else _FALSE

    def _move(self, half_steps: int) -> bytes:
        """A move that is blocked on its way is charged in full."""
        free = self.body.free_half_steps(0, half_steps)
        has_crashed = free < max(1, half_steps)
        self._check_room_for(free + has_crashed)
        if free:
            if self.body.cell == self.maze.entrance:
                self.stats.start_run()
            self.stats.add_move(half_steps)
        for left in range(free, 0, -1):
            self.body.take_half_step()
            if left == 1:
                self._come_to_rest()
            self._count_step("moved")
        if has_crashed:
            self.stats.crashes += 1
            self._count_step("crashed")
        return _CRASH if has_crashed else _ACK

    def _turn(self, eighths: int) -> bytes:
        self._check_room_for(1)
        self.body.turn(eighths)
        self.stats.add_turn()
        self._come_to_rest()
        self._count_step("turned right" if eighths > 0 else "turned left")
        return _ACK

    def _come_to_rest(self) -> None:
        """Driving through the goal within one move does not count."""
        if (cell := self.body.cell) in self._goals:
            self.stats.finish_run()
        elif cell == self.maze.entrance:
            self.stats.is_on_a_run = False

    def _was_reset(self) -> bytes:
        if self.is_reset_pressed:
            return _TRUE
        self._polls += 1
        if self._polls > _MOST_POLLS:
            raise LimitReached("only waited for Reset")
        return _FALSE

    def _reset(self) -> bytes:
        self._check_room_for(1)
        self._resets = [step for step in self._resets if step > self.steps]
        self.body.go_to_start()
        self.stats.reset()
        self._count_step("was put back")
        return _ACK

    def _check_room_for(self, steps: int) -> None:
        if self.steps + steps > self._most_steps:
            most = counted(self._most_steps, "step")
            raise LimitReached(f"went on for more than {most}", "steps")

    def _count_step(self, deed: str) -> None:
        self.steps += 1
        self._polls = 0
        if self.on_step is not None:
            self.on_step(deed)
