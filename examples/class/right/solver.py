"""python solver.py MAZE stack|queue|heap"""

import heapq
import sys
from pathlib import Path

rows, kind = Path(sys.argv[1]).read_text().split(), sys.argv[2]
cells = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
start, goal = (next(cell for cell in cells if cells[cell] == end) for end in "SE")


def priority(path, age):
    r, c = path[-1]
    estimate = len(path) + abs(r - goal[0]) + abs(c - goal[1])
    return {"stack": -age, "queue": age, "heap": estimate}[kind]


waiting, seen, retrieved = [(0, [start])], {start}, 0
while waiting:
    _, path = heapq.heappop(waiting)
    r, c = path[-1]
    retrieved += 1
    print("Retrieved", (r, c))
    if (r, c) == goal:
        break
    for cell in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
        if cells.get(cell, "#") != "#" and cell not in seen:
            seen.add(cell)
            heapq.heappush(waiting, (priority([*path, cell], len(seen)), [*path, cell]))

print("Success" if path[-1] == goal else "Failure")
print("Path:", path)
print(f"{retrieved} nodes retrieved, {len(seen)} nodes created, path length {len(path) - 1}")
