"""Which searches are chosen, and how the controls change that. More than one is a race."""

from collections.abc import Sequence

from msgspec.structs import replace

from mazetrace.client.student_run import STUDENT_NAME
from mazetrace.limits import MAX_WEIGHT
from mazetrace.specs.search import SearchSpec

# A search in a lineup has only its algorithm, its heuristic and its weight. The other settings are
# common to all, unless a past run that is repeated gave its searches different tie rules.
Lineup = tuple[SearchSpec, ...]

MOST_RACERS = 4
_RACERS = ("stack", "queue", "heap")


def lineup_of(specs: Sequence[SearchSpec]) -> Lineup:
    ties_differ = len({spec.ties for spec in specs}) > 1
    return tuple(
        SearchSpec(
            spec.algorithm,
            ties=spec.tie_rule if ties_differ else None,
            heuristic=spec.heuristic,
            weight=spec.weight,
        )
        for spec in specs
        if spec.algorithm != STUDENT_NAME
    )


def after_picking(lineup: Lineup, name: str, room: int) -> Lineup:
    """Choose one algorithm or, in a race, add it or take it out."""
    others = [each for each in lineup if each.algorithm != name]
    if len(lineup) == 1 or not others:
        return (replace(lineup[0], algorithm=name),)
    if len(others) < len(lineup):
        return tuple(others)
    return (*others[: room - 1], SearchSpec(name))


def race_with(search: SearchSpec) -> Lineup:
    """Line up the three open lists, or the heap against a search that is none of them."""
    names = _RACERS if search.algorithm in _RACERS else (_RACERS[-1], search.algorithm)
    return tuple(search if name == search.algorithm else SearchSpec(name) for name in names)


def rival_of(search: SearchSpec, takes: Sequence[str]) -> SearchSpec:
    """Return the same search with a greater weight or, if it takes none, another heuristic."""
    if "weight" in takes:
        return replace(search, weight=min(search.weight + 1, MAX_WEIGHT))
    return replace(search, heuristic="" if search.heuristic else "euclidean")
