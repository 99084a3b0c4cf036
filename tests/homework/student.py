"""Searches as students write them, right and wrong, with none of our code but the maze."""

import heapq
import random
from dataclasses import dataclass

from mazetrace.maze.direction import DIAGONAL_LENGTH

WAYS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
CORNERS = {"NE": (-1, 1), "SE": (1, 1), "SW": (1, -1), "NW": (-1, -1)}
BITS = dict(zip([*WAYS, *CORNERS], (1 << bit for bit in range(8)), strict=True))
RANKED = ("heap", "astar", "dijkstra", "greedy")
HEAP_BUGS = ["max-heap", "no length", "no abs", "parent's distance"]
BUGS = [
    *HEAP_BUGS,
    *(f"never {way}" for way in WAYS),
    *("low bound", "high bound", "walls", "no visited", "wraps"),
    *("wrong verdict", "more created", "more retrieved", "swapped counts"),
]


@dataclass
class Run:
    steps: list
    solved: bool
    path: list
    retrieved: int
    created: int


@dataclass
class Student:
    order: str = "NESW"  # Or "shuffled".
    ties: str = "oldest"
    marks: str = "added"
    lists_repeats: bool = False
    counts_repeats: bool = False
    stops_early: bool = False
    lists_exit: bool = True
    extends_exit: bool = False
    swapped: bool = False
    origin: int = 0
    counts_cells: bool = False
    bug: str = ""
    seed: int = 0

    @classmethod
    def random(cls, seed, algorithm, bug=""):
        dice = random.Random(seed)
        marks = ["late", "late, adds all"] + ["takes over"] * (algorithm in RANKED)
        marks += ["added", "added", "unmarked"] * (algorithm not in ("astar", "dijkstra"))
        lists_repeats = dice.random() < 0.3
        return cls(
            order=dice.choice(["shuffled", *["".join(dice.sample("NESW", 4))] * 4]),
            ties=dice.choice(["oldest", "newest", "random", "random"]),
            marks=dice.choice(marks),
            lists_repeats=lists_repeats,
            counts_repeats=lists_repeats or dice.random() < 0.5,
            stops_early=dice.random() < 0.3 and algorithm not in ("astar", "dijkstra"),
            lists_exit=dice.random() < 0.7,
            extends_exit=dice.random() < 0.3,
            swapped=dice.random() < 0.3,
            origin=int(dice.random() < 0.3),
            counts_cells=dice.random() < 0.5,
            bug=bug,
            seed=seed,
        )

    def search(self, maze, algorithm, diagonals=False):
        dice, start = random.Random(self.seed), maze.entrance
        waiting, steps, done, path = [((0, 0), [start], 0)], [], set(), [start]
        best = {} if self.marks == "unmarked" else {start: 0}
        created, retrieved, solved = 1, 0, False
        while waiting and not solved and len(steps) < 12 * maze.size:
            _, popped, so_far = heapq.heappop(waiting)
            cell = popped[-1]
            if cell in done and self.bug != "no visited":
                steps += [cell] * (self.lists_repeats or self.marks == "unmarked")
                retrieved += self.counts_repeats or self.marks == "unmarked"
                continue
            path, solved, retrieved = popped, cell in maze.exits, retrieved + 1
            done.add(cell)
            steps += [cell] * (self.lists_exit or not solved)
            if solved and not self.extends_exit:
                break
            for beside, price in self._moves(maze, cell, diagonals, dice):
                total = so_far + (price if algorithm in ("astar", "dijkstra") else 1)
                if self._skips(beside, total, best, done):
                    continue
                best[beside], created = total, created + 1
                measured = cell if self.bug == "parent's distance" else beside
                key = self._key(maze, algorithm, measured, total, diagonals)
                turn = {"oldest": created, "newest": -created, "random": dice.random()}[self.ties]
                turn = {"stack": -created, "queue": created}.get(algorithm, turn)
                heapq.heappush(waiting, ((key, turn), [*path, beside], total))
                if self.stops_early and not solved and beside in maze.exits:
                    path, solved = [*path, beside], True
                    steps += [beside] * self.lists_exit
                    break
        created += self.bug == "more created" and 3
        retrieved += self.bug == "more retrieved" and 3
        if self.bug == "swapped counts":
            created, retrieved = retrieved, created
        return Run(steps, solved != (self.bug == "wrong verdict"), path, retrieved, created)

    def written(self, cell):
        row, col = cell[0] + self.origin, cell[1] + self.origin
        return (col, row) if self.swapped else (row, col)

    def output(self, maze, algorithm, *, steps=True):
        return self.printed(self.search(maze, algorithm), steps=steps)

    def printed(self, run, *, steps=True, summary=True):
        lines = ["{} {}".format(*self.written(cell)) for cell in run.steps] * steps
        lines += [
            "Success" if run.solved else "Failure",
            "Path: " + " ".join("({},{})".format(*self.written(cell)) for cell in run.path),
            f"Nodes retrieved: {run.retrieved}",
            f"Nodes created: {run.created}",
            f"Path length: {len(run.path) - 1 + self.counts_cells}",
        ] * summary
        return "\n".join(lines)

    def _skips(self, cell, total, best, done):
        if self.bug == "no visited" or self.marks == "late, adds all":
            return False
        if self.marks == "takes over":
            return cell in done or best.get(cell, total + 1) <= total
        return cell in (done if self.marks == "late" else best)

    def _moves(self, maze, cell, diagonals, dice):
        order = dice.sample("NESW", 4) if self.order == "shuffled" else self.order
        open_ways = maze.moves(diagonals).item(cell)
        for way in [*order, *(CORNERS if diagonals else ())]:
            down, across = WAYS.get(way) or CORNERS[way]
            row, col = beside = cell[0] + down, cell[1] + across
            if self.bug == "wraps" and min(beside) < 0:
                far_side = row % maze.rows, col % maze.cols
                yield from [] if maze.is_solid(far_side) else [(far_side, 1)]
            is_open = (self.bug == "walls" or open_ways & BITS[way]) and maze.contains(beside)
            is_missed = (
                self.bug == f"never {way}"
                or (self.bug == "low bound" and min(row, col) == 0)
                or (self.bug == "high bound" and (row == maze.rows - 1 or col == maze.cols - 1))
            )
            if is_open and not is_missed:
                yield beside, maze.cost_of(beside) * (DIAGONAL_LENGTH if way in CORNERS else 1)

    def _key(self, maze, algorithm, cell, total, diagonals):
        if algorithm not in RANKED:
            return 0
        to_go = maze.distance_to_exit(cell, diagonals)
        if self.bug == "no abs":
            sign = 1 if self.seed % 2 else -1
            to_go = min(sign * (row - cell[0] + col - cell[1]) for row, col in maze.exits)
        if self.bug == "no length":
            total = 0
        key = {"dijkstra": total, "greedy": to_go}.get(algorithm, total + to_go)
        return -key if self.bug == "max-heap" else key
