"""The part of an output that is about one search, where a program runs several in turn."""

import re
from itertools import takewhile

_NAMES = {
    "stack": r"dfs|depth.?first|stack",
    "queue": r"bfs|breadth.?first|queue",
    "heap": r"heap|a.?star|a\*",
    "astar": r"a.?star|a\*",
    "dijkstra": r"dijkstra|ucs|uniform.?cost",
    "greedy": r"greedy|gbfs",
}
# A capital may follow a name, as in "QueueFrontier".
_PATTERNS = {
    name: re.compile(rf"(?<![A-Za-z])(?i:{words})(?![a-z])") for name, words in _NAMES.items()
}
_VARIANT = re.compile(r"(?i)\b(?:bi.?directional|iterative.deepening|depth.limited|weighted a)")
_FIGURE = re.compile(r"[A-Za-z].*[:=]\s*\d")
_MOST_SECTIONS = 3
_LETTERS_ALIKE = 7


def sections_about(algorithm: str, text: str, *, must_be_ended: bool = False) -> list[str]:
    """Each stretch from a line that names this search to one that names another, the last first."""
    if algorithm not in _PATTERNS or not _PATTERNS[algorithm].search(text):
        return []
    sections: list[list[str]] = []
    is_inside = has_others = False
    for line in text.split("\n"):
        if _names_it(algorithm, line):
            sections += [] if is_inside else [[]]
            is_inside = True
        elif names_a_search(line) or (is_inside and _heads_a_rival(line, sections[-1][0])):
            is_inside, has_others = False, True
        if is_inside:
            sections[-1].append(line)
    sections = sections[:-1] if is_inside and must_be_ended else sections
    return ["\n".join(lines) for lines in sections[::-1][:_MOST_SECTIONS]] if has_others else []


def ends_in_a_colon(line: str) -> bool:
    return line.rstrip().endswith(":")


def _heads_a_rival(line: str, heading: str) -> bool:
    """After `Stack solution:`, `My solution:` heads a search whose name we do not know."""
    line, heading = line.strip().lower(), heading.strip().lower()
    ends_alike = ends_in_a_colon(line) and line[-_LETTERS_ALIKE:] == heading[-_LETTERS_ALIKE:]
    return ends_alike and not heading.endswith(line)


def figures_under_the_name(algorithm: str, text: str) -> str:
    """The search's last name and the figures after it, if the names stand below the parts.

    The text must have a section about the search.
    """
    lines = text.split("\n")
    named = [place for place, line in enumerate(lines) if names_a_search(line)]
    own = [place for place in named if _names_it(algorithm, lines[place])]
    if named[0] <= len(lines) - named[-1]:
        return ""
    return "\n".join([lines[own[-1]], *takewhile(_FIGURE.search, lines[own[-1] + 1 :])])


def names_several_searches(text: str) -> bool:
    found = (pattern.search(text) for pattern in [*_PATTERNS.values(), _VARIANT])
    return len({match.start() for match in found if match}) > 1


def _names_it(algorithm: str, line: str) -> bool:
    return bool(_PATTERNS[algorithm].search(line)) and not _VARIANT.search(line)


def names_a_search(line: str) -> bool:
    return any(pattern.search(line) for pattern in [*_PATTERNS.values(), _VARIANT])
