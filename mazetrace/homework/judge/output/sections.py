"""The part of an output that is about one search, where a program runs several in turn."""

import re

_NAMES = {
    "stack": r"dfs|depth.?first|stack",
    "queue": r"bfs|breadth.?first|queue",
    "heap": r"heap|a.?star|a\*",
    "astar": r"a.?star|a\*",
    "dijkstra": r"dijkstra|ucs|uniform.?cost",
    "greedy": r"greedy|gbfs",
}


def sections_about(algorithm: str, text: str) -> list[str]:
    """Each stretch from a line that names this search to one that names another, the last first."""
    patterns = {
        name: re.compile(rf"(?i)(?<![a-z])(?:{words})(?![a-z])") for name, words in _NAMES.items()
    }
    sections: list[list[str]] = []
    is_inside = has_others = False
    for line in text.split("\n") if algorithm in patterns else ():
        if patterns[algorithm].search(line):
            sections += [] if is_inside else [[]]
            is_inside = True
        elif any(pattern.search(line) for pattern in patterns.values()):
            is_inside, has_others = False, True
        if is_inside:
            sections[-1].append(line)
    return ["\n".join(lines) for lines in sections[:-4:-1]] if has_others else []
