"""It checks no bounds, and takes every open list for a stack."""

import sys
from pathlib import Path

maze = Path(sys.argv[1]).read_text().split()
stack = [(row, line.index("S")) for row, line in enumerate(maze) if "S" in line]
marked = set(stack)
while stack:
    row, col = stack.pop()
    print(row, col)
    if maze[row][col] == "E":
        break
    for beside in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]:
        if maze[beside[0]][beside[1]] != "#" and beside not in marked:
            marked.add(beside)
            stack.append(beside)
