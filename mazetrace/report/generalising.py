"""Whether what happened on the mazes that were searched can be expected of others."""

import math
from collections.abc import Iterator

from mazetrace.report.choice import Lead, deciding_lead, rival_leads
from mazetrace.report.document import Block, Bullets, Heading, Paragraph
from mazetrace.report.phrases import families, the
from mazetrace.report.statistics import CONFIDENCE, FEWEST_TO_DECIDE
from mazetrace.report.study import Study
from mazetrace.wording import counted


def generalising(study: Study) -> Iterator[Block]:
    yield Heading(2, "Does it hold for other mazes?")
    deciding = deciding_lead(study)
    if study.maze_count < FEWEST_TO_DECIDE:
        too_few = "One maze is" if study.maze_count == 1 else f"{study.maze_count} mazes are"
        why = f"with fewer than {FEWEST_TO_DECIDE}, even a win on every one could be chance"
        yield Paragraph(f"{too_few} too few to say: {why}.")
    elif deciding is None:
        yield Paragraph("No search leads here, so there is no lead to test.")
    else:
        scope = (
            "Your mazes are not a random sample, so these tests speak only for others like them"
            if study.file_names
            else "These tests speak for random mazes of the same families and size"
        )
        yield Paragraph(f"{scope}, with {CONFIDENCE:.0%} confidence.")
        yield Bullets([_tested(study, lead) for lead in [deciding, *rival_leads(study)]])


def is_tested(study: Study) -> bool:
    return study.maze_count >= FEWEST_TO_DECIDE and deciding_lead(study) is not None


def _tested(study: Study, lead: Lead) -> str:
    subject = f"The lead of {the(lead.leader)} over {the(lead.other)} in {lead.measure.topic}"
    overall = study.compare(*lead)
    low, high = overall.win_share_interval
    # The interval is rounded outwards, so that it never claims more than is known.
    share = f"{math.floor(100 * low)}% to {min(100, math.ceil(100 * high))}%"
    expectation = f"where they differ, expect it to win in {share} of mazes"
    untied = overall.wins + overall.losses
    if overall.is_won:
        finding = f"holds: {expectation}"
    elif overall.is_lost:
        finding = f"comes from a minority of mazes: {expectation}"
    elif untied < FEWEST_TO_DECIDE:
        finding = f"could be chance: they differed in only {counted(untied, 'maze')}"
    else:
        finding = f"could be chance: {expectation}"
    return " ".join([f"{subject} {finding}.", *_by_family(study, lead)])


def _by_family(study: Study, lead: Lead) -> Iterator[str]:
    """The families that the finding for all the mazes together would misrepresent."""
    if study.file_names:
        return
    tallies = {group: study.compare(*lead, group) for group in study.groups}
    won = [group for group, tally in tallies.items() if tally.is_won]
    lost = [group for group, tally in tallies.items() if tally.is_lost]
    if won and len(won) < len(tallies):
        yield f"It is clear in {families(won)}."
    if lost:
        yield f"It is reversed in {families(lost)}."
