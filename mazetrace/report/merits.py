"""Each search's advantages and disadvantages on the mazes that were searched."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from mazetrace.report.choice import chosen, lowest
from mazetrace.report.document import Block, Heading, Paragraph, Table, number
from mazetrace.report.measures import EFFORT, GIVING_UP, MEMORY, MOVES, Measure
from mazetrace.report.phrases import on_average, share_of_mazes, the
from mazetrace.report.study import Study
from mazetrace.wording import figure


class _Merit(NamedTuple):
    is_advantage: bool
    text: str


class _Words(NamedTuple):
    lowest: str
    lower: str
    higher: str
    highest: str
    unit: str


_WORDS = {
    EFFORT: _Words(
        "Least effort", "Less effort", "More effort", "Most effort", "node{s} retrieved"
    ),
    MEMORY: _Words(
        "Least memory", "Less memory", "More memory", "Most memory", "path{s} waiting at the peak"
    ),
}


def merits(study: Study) -> Iterator[Block]:
    yield Heading(2, "Advantages and disadvantages")
    counts = [measure for measure in _WORDS if lowest(study, measure) != study.algorithms]
    rows = []
    for name in study.algorithms:
        found = [_path_merit(study, name)] if study.path_measure in study.measures() else []
        if times := sum(map(bool, study.values(name, GIVING_UP))):
            found.insert(0, _Merit(False, f"Gave up{_where(study, times, study.maze_count)}."))
        if study.path_measure != MOVES and study.info[name].ignores_costs:
            found.append(_Merit(False, "Ignores costs, so it does not promise a cheapest path."))
        found += [_count_merit(study, name, measure) for measure in counts]
        good = " ".join(merit.text for merit in found if merit.is_advantage)
        bad = " ".join(merit.text for merit in found if not merit.is_advantage)
        rows.append([name, study.info[name].summary, good or "–", bad or "–"])
    yield Table(["Search", "How it works", "Advantages", "Disadvantages"], rows, text_columns=4)

    notes = [
        f"All tied on {measure.topic}: {_amount(study, study.algorithms[0], measure)}."
        for measure in _WORDS
        if measure not in counts
    ]
    if walks := [name for name, info in study.info.items() if info.kind == "walk"]:
        notes.append(f"For {the(*walks)}, which retrieves only to back out, effort counts pushes.")
    if notes:
        yield Paragraph(" ".join(notes))


def _where(study: Study, count: int, total: int) -> str:
    return f" in {share_of_mazes(study, count, total)}" if study.maze_count > 1 else ""


def _path_merit(study: Study, name: str) -> _Merit:
    measure = study.path_measure
    excesses = study.values(name, measure)
    misses, worst = sum(excess > 0 for excess in excesses), max(excesses)
    best = "shortest" if measure == MOVES else "cheapest"
    where = _where(study, misses or len(excesses), len(excesses))
    if not misses:
        return _Merit(True, f"Found a {best} path{where}.")
    amount = f"up to {figure(worst)}" if misses > 1 else figure(worst)
    if measure == MOVES:
        moves = "move" if worst == 1 else "moves"
        return _Merit(False, f"Path longer than the {best}{where}, by {amount} {moves}.")
    return _Merit(False, f"Path dearer than the {best}{where}, by a cost of {amount}.")


def _count_merit(study: Study, name: str, measure: Measure) -> _Merit:
    means = {each: study.mean(each, measure) for each in study.algorithms}
    words, amount = _WORDS[measure], _amount(study, name, measure)
    joint = " (joint)" if list(means.values()).count(means[name]) > 1 else ""
    best, worst = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
    if means[name] == means[best]:
        return _Merit(True, f"{words.lowest}{joint}: {amount}.")
    if means[name] == means[worst]:
        return _Merit(False, f"{words.highest}{joint}: {amount}.")
    # A middle place is a point in the better half of the field, except for the advised search,
    # whose reader needs to know what it trails in.
    if name in chosen(study) or means[name] > median(means.values()):
        return _Merit(False, f"{words.higher} than {the(best)}: {amount}.")
    return _Merit(True, f"{words.lower} than {the(worst)}: {amount}.")


def _amount(study: Study, name: str, measure: Measure) -> str:
    value = study.mean(name, measure)
    unit = _WORDS[measure].unit.format(s="" if value == 1 else "s")
    return f"{number(value)} {unit}{on_average(study)}"
