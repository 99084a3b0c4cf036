"""The base of a search that says in notes what each step does.

A plain search retrieves each cell once, and adds only its neighbours. Any other takes notes.
"""

import math

from mazetrace.maze.direction import ALL_DIRECTIONS, Cell, Direction
from mazetrace.maze.maze import Maze
from mazetrace.search.path import Path
from mazetrace.search.searcher import Searcher
from mazetrace.trace.notes import MAX_NOTED_STEPS, Op
from mazetrace.wording import named


class NotedSearcher(Searcher):
    """Its `next_step` calls the `note_` methods, which also keep the counts and the last path."""

    budget = MAX_NOTED_STEPS  # After this many steps the search is made to give up.

    def __init__(self, maze: Maze, order: str, diagonals: bool) -> None:
        super().__init__(maze, order, diagonals)
        self.gave_up: str | None = None
        self._notes: list[tuple[Op, Cell, float | str]] = []
        self._added_last: dict[Cell, Path] = {}  # It is emptied at each new pass.

    def is_finished(self) -> bool:
        return self.gave_up is not None or super().is_finished()

    def take_notes(self) -> list[tuple[Op, Cell, float | str]]:
        """Hand over the notes that were made since the last call, and forget them."""
        notes, self._notes = self._notes, []
        return notes

    def note_added(self, path: Path, key: float | None = None) -> None:
        """Note a new path, whose parent may be any cell. The inspector shows `key` for it."""
        parent = -1 if path.previous is None else self.maze.index_of(path.previous.cell)
        self._note(Op.ADD, path.cell, parent)
        if key is not None:
            self._note(Op.KEY, path.cell, key)
        self._added_last[path.cell] = path
        self._created += 1

    def note_retrieved(self, path: Path, *, is_shown: bool = True) -> None:
        self._note(Op.RETRIEVE, path.cell, 0)
        self._retrieved += 1
        if is_shown:
            self.note_shown(path)

    def note_dropped(self, path: Path) -> None:
        self._note(Op.DROP, path.cell, 0)

    def note_shown(self, path: Path) -> None:
        """Show the path that was added last for its cell. At an exit, it solves the maze."""
        self._check_was_added(path)
        self._note(Op.SHOW, path.cell, 0)
        self._last_path = path

    def note_meeting(self, from_entrance: Path, from_exit: Path) -> None:
        self._check_was_added(from_entrance)
        self._check_was_added(from_exit)
        self._note(Op.MEET, from_entrance.cell, self.maze.index_of(from_exit.cell))
        self._last_path = self._joined(from_entrance, from_exit)
        self._created += 1

    def note_restart(self, bound: float = math.nan) -> None:
        """Begin a new pass, in which no cell waits or is retrieved. Marks and walls stay."""
        self._note(Op.RESTART, self.maze.entrance, bound)
        self._added_last.clear()
        self._last_path = None

    def note_mark(self, cell: Cell, label: float | str) -> None:
        self._note(Op.MARK_TEXT if isinstance(label, str) else Op.MARK_NUMBER, cell, label)

    def note_colour(self, cell: Cell, rgb: int | None) -> None:
        self._note(Op.MARK_COLOUR, cell, -1 if rgb is None else rgb)

    def note_walls(self, cell: Cell, byte: int) -> None:
        """Set a cell to the bits of its open directions, or SOLID. A thin wall has two sides."""
        self._note(Op.WALLS, cell, byte)

    def note_agent(self, cell: Cell, heading: Direction) -> None:
        self._note(Op.AGENT, cell, ALL_DIRECTIONS.index(heading))

    def note_event(self, name: str) -> None:
        """Light the lines of the pseudocode that have this word after their #."""
        self._note(Op.EVENT, self.maze.entrance, name)

    def say(self, sentence: str) -> None:
        """Add to the explanation of this step."""
        self._note(Op.SAY, self.maze.entrance, sentence)

    def give_up(self, reason: str) -> None:
        self._note(Op.GIVE_UP, self.maze.entrance, reason)
        self.gave_up = reason

    def _explain(self, event: str, sentence: str) -> None:
        self.note_event(event)
        self.say(sentence)

    def _note(self, op: Op, cell: Cell, argument: float | str) -> None:
        if not self.maze.contains(cell):
            raise ValueError(f"a note is about {named(cell)}, which is off the maze")
        self._notes.append((op, cell, argument))

    def _check_was_added(self, path: Path) -> None:
        """Viewers rebuild a path from its notes, so they can show only the one added last."""
        if self._added_last.get(path.cell) is not path:
            raise ValueError(
                f"this path to {named(path.cell)} was not the last given to note_added"
            )
