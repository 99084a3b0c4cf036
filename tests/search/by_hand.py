"""A reader who follows pseudocode to the letter, and knows nothing of how our searches are written.

Each line is turned into the Python that it says, at its own place and depth. A line that is moved
changes the counts, and one that is reworded is not understood until it is added here.
"""

import re
import textwrap
from collections import Counter
from functools import cache
from itertools import count
from typing import NamedTuple

from mazetrace.maze.direction import ALL_DIRECTIONS
from mazetrace.system.splitmix import draw_below, seeded

WAYS = {way.name: way for way in ALL_DIRECTIONS}
TOWARD = {(way.d_row, way.d_col): way for way in ALL_DIRECTIONS}
TURNS = {"ahead": 0, "the right": 1, "behind": 2, "the left": 3}

ORDER = r"((?:[NESW]+ ?)+)"
KEYS = {
    "newest path": "-p.age",
    "oldest path": "p.age",
    "least length + h": "p.length + h(p.cell)",
    "least h": "h(p.cell)",
    "least f = g + h": "p.g + h(p.cell)",
    "least g": "p.g",
    "the shorter, then the older": "p.length, p.age",
    "the oldest": "p.age",
    "the newest": "-p.age",
    "the first by name": "p.cell, p.age",
}
KEY = f"({'|'.join(map(re.escape, KEYS))})"

# ruff: noqa: E501
# fmt: off
MEANINGS = {
    "solved": "return 'solved'",
    "(?:there is )?no path": "return 'no path'",
    "give up": "return 'gave up'",
    "else": "else",
    "repeat": "while True",
    "(?:add the entrance to the open list|push the entrance), and mark it": "add(start()); marked.add(entrance)",
    "add the entrance to the open list(?:, with g = 0)?": "add(start())",
    "while the (?:open list|stack) is not empty": "while waiting",
    f"retrieve the {KEY}": lambda key: f"rank = lambda p: {KEYS[key]}; path = retrieve(rank)",
    f"retrieve the {KEY}; of equals, {KEY}": lambda key, tie: f"rank = lambda p: ({KEYS[key]}, {KEYS[tie]}); path = retrieve(rank)",
    "if (?:it|the retrieved path) ends at an exit": "if is_exit(path.cell)",
    "mark its cell": "marked.add(path.cell)",
    f"for each unmarked neighbour, {ORDER}": "for new in (p for p in around(path, '{}') if p.cell not in marked)",
    f"for each neighbour not yet retrieved, {ORDER}": "for new in (p for p in around(path, '{}') if p.cell not in retrieved)",
    "add the path to it, and mark it": "add(new); marked.add(new.cell)",
    "g = this path's g \\+ the move's cost": "g = new.g",
    "if no path to it waits": "if not (rival := waiting_at(new.cell))",
    "add this one": "add(new)",
    "else if g is less": "elif g < rival.g",
    "else if this would come out first": "elif rank(new) < rank(rival)",
    "(?:add this one|add it|push it), and drop (?:that|any other path to it)": "drop(new.cell); add(new)",
    f"for each neighbour, {ORDER}": "for new in around(path, '{}')",
    "add the path to it": "add(new)",
    "unmark and add each neighbour that it reaches for less": "[(marked.remove(p.cell), add(p)) for p in around(path, 'N') if p.cell in marked and p.g < reached[p.cell].g]",
    # The walker.
    "until the top cell is an exit": "while not is_exit(waiting[-1].cell)",
    f"list its unmarked neighbours, {ORDER}": "listed = [p for p in around(waiting[-1], '{}') if p.cell not in marked]",
    "if there is none": "if not listed",
    "pop the cell": "retrieve(lambda p: -p.age)",
    "push one at random, and mark it": "add(new := at_random(listed)); marked.add(new.cell)",
    "if the stack is empty": "if not waiting",
    # From both ends.
    "put the entrance in one queue, other exits in another": "add(start()); [add(start(cell, side=1)) for cell in maze.exits if cell != entrance]",
    "retrieve the shorter front path; of equals, the entrance's": "path = retrieve(lambda p: (p.length, p.side, p.age))",
    "if the entrance is an exit": "if is_exit(entrance)",
    "if the other side has reached a neighbour": "if any(p.cell in reached and reached[p.cell].side != p.side for p in around(path, every_way))",
    "create the joined path": "counts['created'] += 1",
    f"add each unreached neighbour to its queue, {ORDER}": "[add(p) for p in around(path, '{}') if p.cell not in reached]",
    "if either queue is empty": "if len(set(p.side for p in waiting)) < 2",
    # In passes.
    "for bound = 0, 1, 2 and so on": "for bound in count()",
    "bound = the least f still kept out, at first h": "bound = min(kept_out.values(), default=h(entrance))",
    "forget every cell, and push the entrance": "before = set(reached); reached.clear(); kept_out.clear(); add(start())",
    "if it is shorter than the bound": "if path.length < bound",
    f"push each neighbour that it reaches sooner, {ORDER}": "[add(p) for p in around(path, '{}') if p.cell not in reached or p.length < reached[p.cell].length]",
    "if the pass reached nothing new": "if set(reached) <= before",
    f"for each neighbour that it reaches for less, {ORDER}": "for new in (p for p in around(path, '{}') if p.cell not in reached or p.g < reached[p.cell].g)",
    "if f = g \\+ h is over the bound": "if (f := new.g + h(new.cell)) > bound",
    "keep it out": "kept_out[new.cell] = min(f, kept_out.get(new.cell, f))",
    "if no cell is still kept out": "if not kept_out",
    "no path; else start again": "return 'no path'\nelse: continue",
    # Jump points.
    f"for each way ahead, aside or round a corner, {ORDER}": "for way in ways_on(path, '{}')",
    "run until it, or a side run, meets a corner or an exit": "new = run(path, way)",
    "if that cell is new, or waits with a greater g": "if new and (new.cell not in reached or (rival := waiting_at(new.cell)) and new.g < rival.g)",
    # Dead ends.
    "queue every dead end but the entrance and exits": "[add(start(cell)) for cell in floor if is_new_dead_end(cell)]",
    "while a dead end waits": "while waiting",
    "fill in the oldest": "path = retrieve(lambda p: p.age); marked.add(path.cell)",
    "if its neighbour is now one": "if found := [p for p in around(path, 'N E S W') if is_new_dead_end(p.cell)]",
    "queue that": "add(*found)",
    "search what is left as the queue does": "verdict = follow(queue)",
    "if that reaches an exit": "if verdict == 'solved'",
    # On foot.
    "start at the entrance": "enter(entrance)",
    "until an exit is reached": "while not is_exit(me.cell)",
    "if a new passage led to old marks": "if me.has_met_old_marks",
    "go back": "go(turned(2))",
    "else if a passage has no mark": "elif passages(0)",
    f"take the first, {ORDER}": "go(passages(0, '{}')[0])",
    "else if one has one mark": "elif passages(1)",
    "take it": "go(*passages(1))",
    "mark the passage that was taken": "marks[me.passage] += 1",
    f"until at a wall or an exit: go the first of {ORDER}": "enter(entrance)\nwhile not walls('N E S W') and not is_exit(me.cell): go(WAYS['{}'[0]])",
    f"put the (left|right) hand on the wall nearest the edge, {ORDER}": "touch('{}', '{}')",
    "if (the left|the right) is open": lambda side: f"if is_open(turned({TURNS[side]}))",
    "else if (ahead|behind|the left|the right) is open": lambda side: f"elif is_open(turned({TURNS[side]}))",
    "go (left|right|on)": lambda side: f"go(turned({TURNS.get(f'the {side}', 0)}))",
    "if it has stood like this before": "if has_stood_so()",
}
# fmt: on


@cache
def python_of(text):
    """A line is one phrase, or a condition and a colon, which another phrase may follow."""
    for phrase, meaning in MEANINGS.items():
        if match := re.fullmatch(phrase, text):
            return (meaning if callable(meaning) else meaning.format)(*match.groups())
    head, colon, rest = text.partition(":")
    assert colon, f"nobody has said what {text!r} means"
    if head == "create the joined path":
        return f"{python_of(head)}; {python_of(rest.strip())}"
    return f"{python_of(head)}: {python_of(rest.strip()) if rest else ''}"


@cache
def program_of(lines):
    body = "\n".join(
        textwrap.indent(python_of(line.strip()), " " * (len(line) - len(line.lstrip())))
        for line in lines
    )
    loop = f"while True:\n{textwrap.indent(body, ' ')}\n return 'solved'"
    return compile(f"def search():\n{textwrap.indent(loop, ' ')}", "<pseudocode>", "exec")


class Path(NamedTuple):
    cell: tuple
    age: int
    length: int = 0
    g: float = 0
    side: int = 0
    way: object = None


class Reader:
    """The pencil and paper. Its attributes are the names that the meanings use."""

    def __init__(self, maze, spec, h, queue):
        self.maze, self.entrance, self.is_exit, self.h = maze, maze.entrance, maze.is_exit, h
        self.diagonals, self.dice, self.queue = spec.diagonals, seeded(spec.seed or 0), queue
        self.every_way = " ".join(list(WAYS)[: 8 if spec.diagonals else 4])
        self.floor = [c for c in map(maze.cell_at, range(maze.size)) if not maze.is_solid(c)]
        self.waiting, self.marked, self.retrieved = [], set(), set()
        self.reached, self.kept_out, self.counts, self.ages = {}, {}, Counter(), count()
        self.me, self.trail, self.marks, self.stood = self, [], Counter(), set()
        self.heading, self.has_met_old_marks = WAYS["N"], False

    def follow(self, lines):
        """The verdict. Running off the end of a walk means that its exit was reached."""
        names = globals() | {name: getattr(self, name) for name in dir(self) if name[0] != "_"}
        exec(program_of(tuple(lines)), names)
        return names["search"]()

    def start(self, cell=None, side=0):
        return Path(cell or self.entrance, next(self.ages), side=side)

    def extended(self, path, way):
        cell = way.step_from(path.cell)
        g = path.g + way.length * self.maze.cost_of(cell)
        return Path(cell, next(self.ages), path.length + 1, g, path.side, way)

    def around(self, path, order):
        ways = [WAYS[name] for name in order.split()]
        return [self.extended(path, way) for way in ways if self.maze.is_open(path.cell, way)]

    def add(self, path):
        self.waiting.append(path)
        self.reached[path.cell] = path
        self.kept_out.pop(path.cell, None)
        self.counts["created"] += 1

    def retrieve(self, rank):
        self.waiting.remove(path := min(self.waiting, key=rank))
        self.retrieved.add(path.cell)
        self.counts["retrieved"] += 1
        return path

    def at_random(self, paths):
        return paths[draw_below(self.dice, len(paths))]

    def waiting_at(self, cell):
        return next((path for path in self.waiting if path.cell == cell), None)

    def drop(self, cell):
        self.waiting[:] = [path for path in self.waiting if path.cell != cell]

    def is_new_dead_end(self, cell):
        ways = [p for p in self.around(self.start(cell), "N E S W") if p.cell not in self.marked]
        is_an_end = cell == self.entrance or self.is_exit(cell)
        return len(ways) <= 1 and not is_an_end and cell not in self.reached

    def side_runs(self, way):
        if way.d_row and way.d_col:
            return [TOWARD[way.d_row, 0], TOWARD[0, way.d_col]]
        return [WAYS["E"], WAYS["W"]] if way.d_row and not self.diagonals else []

    def round_corners(self, path):
        (row, col), way, is_open = path.cell, path.way, self.maze.is_open
        sides = [] if self.side_runs(way) else "NS" if way.d_col else "EW"
        return [
            turn
            for side in map(WAYS.get, sides)
            if is_open(path.cell, side) and not is_open((row - way.d_row, col - way.d_col), side)
            for turn in (side, TOWARD[way.d_row + side.d_row, way.d_col + side.d_col])
        ]

    def ways_on(self, path, order):
        ways = [WAYS[name] for name in order.split()]
        if path.way is None:
            return ways
        useful = [path.way, *self.side_runs(path.way), *self.round_corners(path)]
        return [way for way in ways if way in useful]

    def run(self, path, way):
        while self.maze.is_open(path.cell, way):
            path = self.extended(path, way)
            found_aside = any(self.run(path, side) for side in self.side_runs(way))
            if self.is_exit(path.cell) or self.round_corners(path) or found_aside:
                return path
        return None

    def enter(self, cell):
        """Each cell entered is retrieved, and is created unless it is on the path already."""
        self.cell = cell
        self.counts["retrieved"] += 1
        if cell not in self.trail:
            self.trail.append(cell)
            self.counts["created"] += 1
        elif not self.has_met_old_marks:
            del self.trail[self.trail.index(cell) + 1 :]

    def go(self, way):
        ahead = way.step_from(self.cell)
        self.heading, self.passage = way, frozenset((self.cell, ahead))
        is_marked = any(ahead in passage for passage in +self.marks)
        self.has_met_old_marks = is_marked and not self.marks[self.passage]
        self.enter(ahead)

    def turned(self, right_turns):
        return WAYS["NESW"[("NESW".index(self.heading.name) + right_turns) % 4]]

    def is_open(self, way):
        return self.maze.is_open(self.cell, way)

    def walls(self, order):
        return [WAYS[name] for name in order.split() if not self.is_open(WAYS[name])]

    def passages(self, marks, order="N E S W"):
        ways = filter(self.is_open, map(WAYS.get, order.split()))
        return [
            w for w in ways if self.marks[frozenset((self.cell, w.step_from(self.cell)))] == marks
        ]

    def touch(self, hand, order):
        row, col = self.cell
        gaps = {"N": row, "W": col, "S": self.maze.rows - 1 - row, "E": self.maze.cols - 1 - col}
        self.heading = min(self.walls(order), key=lambda way: gaps[way.name], default=self.heading)
        self.heading = self.turned(1 if hand == "left" else -1)
        self.has_stood_so()

    def has_stood_so(self):
        before = len(self.stood)
        self.stood.add((self.cell, self.heading))
        return len(self.stood) == before
