"""Names and counts as they are written in the report's sentences."""

from collections.abc import Sequence

from mazetrace.report.study import Study
from mazetrace.wording import listed

_NOUNS = ("stack", "queue", "heap", "walker")


def the(*algorithms: str) -> str:
    """The searches as a sentence names them, such as "the stack and astar"."""
    return listed([f"the {name}" if name in _NOUNS else name for name in algorithms])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(algorithms: Sequence[str]) -> str:
    *most, last = algorithms
    question = f"{', '.join(most)} or {last}?" if most else last
    return capital(question) if algorithms[0] in _NOUNS else question


def on_average(study: Study) -> str:
    return " on average" if study.maze_count > 1 else ""


def share_of_mazes(study: Study, count: int, total: int, group: str | None = None) -> str:
    """A phrase such as "3 of 4 mazes". A total short of all counts those whose paths compare."""
    which = ""
    if total < study.mazes_in(group):
        which = " that all solved" if study.has_give_ups else " with a path"
    if total == 1:
        return f"the one maze{which}"
    if count == total:
        return f"both mazes{which}" if total == 2 else f"all {total:,} mazes{which}"
    return f"{count:,} of {total:,} mazes{which}"


def families(names: Sequence[str]) -> str:
    """The families' names are quoted, because one such as "with loops" does not read as a noun."""
    quoted = listed([f"“{name}”" for name in names])
    return f"the family {quoted}" if len(names) == 1 else f"the families {quoted}"


def left_out(study: Study) -> list[str]:
    """A sentence for each family whose mazes could not be made."""
    return [
        f"{capital(families([family.name]))} is left out: {family.reason}."
        for family in study.findings.left_out
    ]
