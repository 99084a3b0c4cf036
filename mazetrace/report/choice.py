"""Which search to choose, and what it leads and trails in. It goes by means over the mazes."""

from collections.abc import Sequence
from typing import NamedTuple

from mazetrace.report.measures import Measure
from mazetrace.report.study import Study


class Lead(NamedTuple):
    """One search's mean is lower than another's."""

    leader: str
    other: str
    measure: Measure


def best_of(study: Study, algorithms: Sequence[str], group: str | None = None) -> list[str]:
    """The searches that do best on the first measure, then on the next. Several may tie."""
    scores = {
        name: [study.mean(name, measure, group) for measure in study.measures(group)]
        for name in algorithms
    }
    return [name for name in algorithms if scores[name] == min(scores.values())]


def chosen(study: Study) -> list[str]:
    return best_of(study, study.algorithms)


def lowest(study: Study, measure: Measure) -> list[str]:
    means = {name: study.mean(name, measure) for name in study.algorithms}
    return [name for name in study.algorithms if means[name] == min(means.values())]


def deciding_lead(study: Study) -> Lead | None:
    """What puts the chosen search ahead of the next best, or None if all the searches tie."""
    winners = chosen(study)
    others = [name for name in study.algorithms if name not in winners]
    if not others:
        return None
    return lead_of(study, winners[0], best_of(study, others)[0])


def lead_of(study: Study, leader: str, other: str, group: str | None = None) -> Lead:
    """The lead in the most important measure on which the two differ."""
    measure = next(
        measure
        for measure in study.measures(group)
        if study.mean(leader, measure, group) != study.mean(other, measure, group)
    )
    return Lead(leader, other, measure)


def rival_leads(study: Study) -> list[Lead]:
    """For each measure in which the chosen search is not the lowest, the search that is."""
    winner = chosen(study)[0]
    return [
        Lead(best_of(study, lowest(study, measure))[0], winner, measure)
        for measure in study.measures()
        if winner not in lowest(study, measure)
    ]
