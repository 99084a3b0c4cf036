"""A flood-fill mouse: it explores to the goal, returns, and makes a fast run.

It is a program like any other mouse, and knows only what it senses. Each cell shows its distance
from the target, supposing that no wall stands where none has been seen. The mouse walks downhill,
and floods the maze with new distances whenever a wall leaves it no way down.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator

Cell = tuple[int, int]

WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # North, east, south and west.
SENSORS = ["wallFront", "wallRight", "wallBack", "wallLeft"]
TURNS = [[], ["turnRight"], ["turnRight", "turnRight"], ["turnLeft"]]


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


def log(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def beside(cell: Cell, way: int) -> Cell:
    return cell[0] + WAYS[way][0], cell[1] + WAYS[way][1]


class FloodFillMouse:
    def __init__(self, start: Cell) -> None:
        self.width, self.height = int(ask("mazeWidth")), int(ask("mazeHeight"))
        self.cell, self.heading = start, 0
        self.has_wall: dict[tuple[Cell, int], bool] = {}  # Only sensed sides are here.
        self.distance: dict[Cell, int] = {}

    def explore(self, targets: list[Cell]) -> bool:
        """Walk towards the targets, sensing walls, and return whether one was reached."""
        self.flood(targets, self.may_be_open)
        while True:
            self.sense()
            if self.cell in targets:
                return True
            if self.way_down(self.cell, self.may_be_open) is None:
                self.flood(targets, self.may_be_open)
            if (way := self.way_down(self.cell, self.may_be_open)) is None:
                return False
            self.drive(way, 1)

    def run_fast(self, targets: list[Cell]) -> None:
        """Drive through passages that have been seen, and take each straight in one move."""
        self.flood(targets, self.is_surely_open)
        while (way := self.way_down(self.cell, self.is_surely_open)) is not None:
            end, cells = self.cell, 0
            while way in self.ways_down(end, self.is_surely_open):
                print("setColor", *end, "g")
                end, cells = beside(end, way), cells + 1
            self.drive(way, cells)

    def flood(self, targets: list[Cell], is_open: Callable[[Cell, int], bool]) -> None:
        """A breadth-first search, outward from the targets."""
        distance, waiting = dict.fromkeys(targets, 0), deque(targets)
        while waiting:
            cell = waiting.popleft()
            for way in range(4):
                if (neighbour := beside(cell, way)) not in distance and is_open(cell, way):
                    distance[neighbour] = distance[cell] + 1
                    waiting.append(neighbour)
        for cell, _ in distance.items() ^ self.distance.items():
            print(f"setText {cell[0]} {cell[1]} {distance.get(cell, '')}")
        self.distance = distance

    def ways_down(self, cell: Cell, is_open: Callable[[Cell, int], bool]) -> Iterator[int]:
        """The ways to a cell that is one nearer. Straight on is first, since turns cost time."""
        for way in ((self.heading + turn) % 4 for turn in (0, 1, 3, 2)):
            lower = self.distance.get(cell, 0) - 1
            if is_open(cell, way) and self.distance.get(beside(cell, way)) == lower:
                yield way

    def way_down(self, cell: Cell, is_open: Callable[[Cell, int], bool]) -> int | None:
        return next(self.ways_down(cell, is_open), None)

    def may_be_open(self, cell: Cell, way: int) -> bool:
        x, y = beside(cell, way)
        return 0 <= x < self.width and 0 <= y < self.height and not self.has_wall.get((cell, way))

    def is_surely_open(self, cell: Cell, way: int) -> bool:
        return self.has_wall.get((cell, way)) is False

    def sense(self) -> None:
        for turn, sensor in enumerate(SENSORS):
            way = (self.heading + turn) % 4
            if (self.cell, way) not in self.has_wall:
                is_wall = self.has_wall[self.cell, way] = ask(sensor) == "true"
                self.has_wall[beside(self.cell, way), (way + 2) % 4] = is_wall
                if is_wall:
                    print("setWall", *self.cell, "nesw"[way])

    def drive(self, way: int, cells: int) -> None:
        for turn in TURNS[(way - self.heading) % 4]:
            ask(turn)
        ask(f"moveForward {cells}")
        self.heading = way
        for _ in range(cells):
            self.cell = beside(self.cell, way)
        if ask("wasReset") == "true":
            raise WasReset


class WasReset(Exception):
    pass


def cells_in(variable: str) -> list[Cell]:
    pairs = (pair.split(",") for pair in os.environ[variable].split())
    return [(int(x), int(y)) for x, y in pairs]


def compete(mouse: FloodFillMouse, start: Cell, goals: list[Cell]) -> None:
    log("Exploring.")
    if not mouse.explore(goals):
        log("No way leads to the goal.")
        return
    log("Returning.")
    mouse.explore([start])
    log(f"Running fast. The score so far is {ask('getStat score')}.")
    mouse.run_fast(goals)
    log(f"Done. The score is {ask('getStat score')}.")


def main() -> None:
    # A contest's rules tell every mouse this much.
    [start], goals = cells_in("MAZETRACE_START"), cells_in("MAZETRACE_GOALS")
    mouse = FloodFillMouse(start)
    while True:
        try:
            compete(mouse, start, goals)
            return
        except WasReset:
            log("Put back at the start. It remembers the walls.")
            print("clearAllColor")
            ask("ackReset")
            mouse.cell, mouse.heading = start, 0


if __name__ == "__main__":
    main()
