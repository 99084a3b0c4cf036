"""The answer that opens the report: which search to choose on these mazes, and when not."""

from collections.abc import Iterator

from mazetrace.report.choice import Lead, best_of, chosen, deciding_lead, lead_of, rival_leads
from mazetrace.report.document import Block, Bullets, Paragraph
from mazetrace.report.generalising import is_tested
from mazetrace.report.measures import EFFORT, GIVING_UP, MEMORY, MOVES
from mazetrace.report.phrases import capital, families, on_average, share_of_mazes, the
from mazetrace.report.study import Study
from mazetrace.wording import counted, figure, listed

# No count shows whether a search must know where the exit is. A student's is in neither set.
_INFORMED = {"heap", "astar", "greedy", "bidirectional", "idastar", "jps", "dead-end-fill"}
_UNINFORMED = {
    "stack",
    "queue",
    "walker",
    "dijkstra",
    "iddfs",
    "tremaux",
    "left-hand",
    "right-hand",
}


def verdict(study: Study) -> str:
    winners, here = chosen(study), "this maze" if study.maze_count == 1 else "these mazes"
    if len(study.algorithms) == 1:
        return f"There is no other search to compare with {the(*winners)}."
    if winners == study.algorithms:
        return f"On {here} the searches tie{on_average(study)} on every measure."
    if rival_leads(study):
        ones = "is the one" if len(winners) == 1 else "are the ones"
        return f"No search is clearly superior, but on {here} {the(*winners)} {ones} to choose."
    return (
        f"On {here}, choose {' or '.join(map(the, winners))}: "
        f"no other search did better{on_average(study)} on any measure."
    )


def answer(study: Study) -> Iterator[Block]:
    lead = deciding_lead(study)
    yield Paragraph(_why(study, lead) if lead else "", lead=verdict(study))
    if exceptions := [*_other_needs(study), *_exit_unknown(study), *_other_groups(study)]:
        yield Bullets(exceptions)


def _why(study: Study, lead: Lead) -> str:
    measures = study.measures()
    level = [
        # Equal means need not be equal maze by maze.
        each.topic + (" on average" if study.compare(lead.leader, lead.other, each).wins else "")
        for each in measures[: measures.index(lead.measure)]
    ]
    subject = "it" if len(chosen(study)) == 1 else the(lead.leader)
    if level:
        facts = f"{subject} matched {the(lead.other)} on {listed(level)}, and "
        facts += _what_happened(study, lead, name_the_other=False)
    else:
        facts = f"{subject} {_what_happened(study, lead)}"
    order = ", then ".join(measure.topic for measure in measures)
    opening = capital(facts) if subject == "it" else f"Of these, {facts}"
    why = f"{opening}. The choice goes by {order}."
    if is_tested(study):
        return why
    too_few = "one maze" if study.maze_count == 1 else "so few mazes"
    return f"{why} Any lead on {too_few} could be chance."


def _what_happened(
    study: Study, lead: Lead, group: str | None = None, *, name_the_other: bool = True
) -> str:
    """The lead, maze by maze, and whether it could be chance."""
    words = f"{lead.measure.less} than {the(lead.other)}" if name_the_other else lead.measure.less
    if study.mazes_in(group) == 1:
        return f"{words}, {_both_figures(study, lead, group)}"
    tally = study.compare(*lead, group)
    words += f" in {share_of_mazes(study, tally.wins, tally.mazes, group)}"
    if tally.losses:
        words += f" ({lead.measure.more} in {tally.losses:,})"
    if tally.wins <= tally.losses:
        words += ", by enough to lead on average"
    if is_tested(study) and not tally.is_won and not tally.is_lost:
        words += ", though that lead could be chance"
    return words


def _both_figures(study: Study, lead: Lead, group: str | None) -> str:
    """The leader's figure against the other's, where the group or the study has one maze."""
    rows = {
        row.algorithm: row
        for row in study.findings.measurements
        if row.series == "main" and group in (None, study.group_of(row))
    }
    ours, theirs = rows[lead.leader], rows[lead.other]
    if lead.measure == EFFORT:
        figures = f"{study.effort(ours):,} against {study.effort(theirs):,}"
        walks = [name for name in (lead.leader, lead.other) if study.info[name].kind == "walk"]
        return f"{figures} (counting pushes for {the(*walks)})" if walks else figures
    if lead.measure == GIVING_UP:
        return f"as {the(lead.other)} gave up"
    if lead.measure == MEMORY:
        return f"of {counted(ours.peak_open, 'path')} against {theirs.peak_open:,}"
    if lead.measure == MOVES:
        return f"of {counted(ours.path_length, 'move')} against {theirs.path_length:,}"
    return f"at a cost of {figure(ours.cost)} against {figure(theirs.cost)}"


def _other_needs(study: Study) -> Iterator[str]:
    for lead in rival_leads(study):
        yield (
            f"If {lead.measure.topic} matters most, choose {the(lead.leader)}: "
            f"it {_what_happened(study, lead)}."
        )


def _exit_unknown(study: Study) -> Iterator[str]:
    winners = chosen(study)
    usable = [name for name in study.algorithms if name in _UNINFORMED]
    if usable and all(name in _INFORMED for name in winners):
        yield (
            f"If you do not know where the exit is, choose {the(best_of(study, usable)[0])}: "
            f"{the(*winners)} {'needs' if len(winners) == 1 else 'need'} to know."
        )


def _other_groups(study: Study) -> Iterator[str]:
    """The families, or the given mazes, in which the same rule chooses another search."""
    winners, cases = chosen(study), []
    for group in study.groups:
        best = best_of(study, study.algorithms, group)
        if not set(best) & set(winners):
            lead = lead_of(study, best[0], best_of(study, winners, group)[0], group)
            where = f"on {group}" if study.file_names else f"in {families([group])}"
            cases.append(f"{where}, {the(lead.leader)} {_what_happened(study, lead, group)}")
    if cases:
        yield f"Not everywhere: {'; '.join(cases)}."
