"""The base of a solver who is inside the maze, and sees only the cell that they stand in."""

from mazetrace.maze.direction import DIRECTIONS, Cell, Direction
from mazetrace.maze.maze import Maze
from mazetrace.search.noted_searcher import NotedSearcher
from mazetrace.search.path import Path

WORD_FOR = {"N": "north", "E": "east", "S": "south", "W": "west"}


def turned(heading: Direction, right_turns: int) -> Direction:
    return DIRECTIONS[(DIRECTIONS.index(heading) + right_turns) % 4]


class OnFoot(NotedSearcher):
    """The solver moves in four directions, and each cell that they enter counts as retrieved."""

    def __init__(self, maze: Maze, order: str) -> None:
        super().__init__(maze, order, diagonals=False)
        self.cell, self.heading = maze.entrance, self.directions[0]
        self.trail: dict[Cell, Path] = {}  # The way here without its detours, in order.

    def is_open(self, way: Direction) -> bool:
        return self.maze.is_open(self.cell, way)

    def enter(self) -> None:
        """Stand in `cell`. If it is on the trail, all that came after it was a detour."""
        if self.cell in self.trail:
            while next(reversed(self.trail)) != self.cell:
                self.trail.popitem()
        else:
            self.trail[self.cell] = Path(self.cell, self.last_path(), self.maze.cost_of(self.cell))
            self.note_added(self.trail[self.cell])
        self.visited[self.cell] = True
        self.note_retrieved(self.trail[self.cell])
        self.note_agent(self.cell, self.heading)

    def walk(self, way: Direction) -> None:
        self.cell, self.heading = way.step_from(self.cell), way
        self.enter()
