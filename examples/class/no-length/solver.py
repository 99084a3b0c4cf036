"""Its heap ranks paths by the distance alone."""

import sys
from pathlib import Path

grid = Path(sys.argv[1]).read_text().split()
places = {symbol: (x, y) for y, line in enumerate(grid) for x, symbol in enumerate(line)}
paths, visited = [[places["S"]]], {places["S"]}


def distance(path):
    return abs(path[-1][0] - places["E"][0]) + abs(path[-1][1] - places["E"][1])


while paths:
    if sys.argv[2] == "heap":
        paths.sort(key=distance)
    x, y = (path := paths.pop(-1 if sys.argv[2] == "stack" else 0))[-1]
    print(f"now at x={x} y={y}")
    if grid[y][x] == "E":
        sys.exit(print("Found the exit!"))
    for a, b in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]:
        is_inside = 0 <= b < len(grid) and 0 <= a < len(grid[b])
        if is_inside and grid[b][a] != "#" and (a, b) not in visited:
            visited.add((a, b))
            paths.append([*path, (a, b)])
print("There is no way out.")
