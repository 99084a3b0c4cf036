"""The written answers. Every claim comes from the study's comparisons, and cites its figures."""

import itertools
from collections.abc import Iterator

from shared.report.document import Block, Bullets, Heading, Paragraph, Table, number
from shared.report.statistics import (
    DETOUR,
    EFFORT,
    MEASURES,
    MEMORY,
    Comparison,
    Measure,
    Study,
    median,
)
from shared.specs.experiment import GIVEN
from shared.wording import listed

_NOUNS = ("stack", "queue", "heap", "walker")

# The mechanism behind a result: (algorithm, measure, whether it did well). Each is given only
# when the data shows that result.
_REASONS = {
    ("stack", EFFORT, True): "It follows one route to its end, and stops early if that is lucky.",
    ("stack", EFFORT, False): "It knows nothing of where the exit is, and can pass close by it.",
    ("stack", DETOUR, False): "It keeps the first path that arrives, however far that wandered.",
    ("stack", MEMORY, True): "It holds only the turnings that it passed on its current route.",
    ("stack", MEMORY, False): "Every turning that it passes stays on the stack until it backs up.",
    (
        "queue",
        EFFORT,
        False,
    ): "It retrieves every cell that is nearer than the exit, in any direction.",
    (
        "queue",
        DETOUR,
        True,
    ): "It takes paths in order of length, so the first to arrive is shortest.",
    ("queue", MEMORY, True): "It holds only a thin ring of cells at about the same distance.",
    ("queue", MEMORY, False): "It keeps every branch going at once.",
    ("heap", EFFORT, True): "The distance to the exit lets it put off paths that lead away.",
    ("heap", DETOUR, True): "Its estimate never exceeds the moves that are really left.",
    ("heap", MEMORY, True): "It opens fewer branches before it reaches the exit.",
    ("heap", MEMORY, False): "The paths that it puts off stay on the heap.",
}


def the(algorithm: str) -> str:
    return f"the {algorithm}" if algorithm in _NOUNS else algorithm


def group_name(group: str) -> str:
    return "your mazes" if group == GIVEN else group


def superior(study: Study) -> str | None:
    """The algorithm that beats each other one somewhere, and is beaten nowhere."""
    for algorithm in study.algorithms:
        duels = [_duels(study, algorithm, rival) for rival in study.rivals_of(algorithm)]
        if all(any(c.is_won for c in duel) and not any(c.is_lost for c in duel) for duel in duels):
            return algorithm
    return None


def verdict(study: Study) -> str:
    if winner := superior(study):
        return f"{_capital(the(winner))} is clearly superior on these mazes."
    if not any(
        c.is_won for a in study.algorithms for b in study.rivals_of(a) for c in _duels(study, a, b)
    ):
        return "These mazes do not separate the algorithms."
    return "No algorithm is clearly superior."


def verdict_section(study: Study) -> Iterator[Block]:
    yield Heading(2, "Is one clearly superior?")
    if winner := superior(study):
        why = "It beat each of the others on some measure, and none of them beat it on any."
        yield Paragraph(why, lead=verdict(study))
        yield Bullets([_best_case(study, winner, rival) for rival in study.rivals_of(winner)])
    elif claims := [claim for name in study.algorithms if (claim := _standing(study, name))]:
        why = "None beat all the others without losing somewhere. This is where each stood out:"
        yield Paragraph(why, lead=verdict(study))
        yield Bullets(claims)
    else:
        mazes = sum(len(study.rows[group, study.algorithms[0]]) for group in study.groups)
        why = (
            f"With {mazes:,} in all, no difference stands out from chance. The counts below are "
            "exact for each maze, but a general rule needs more mazes, or more varied ones."
        )
        yield Paragraph(why, lead=verdict(study))
    leads = [lead for measure in MEASURES if (lead := _leader(study, measure))]
    yield Paragraph(" ".join([*leads, "The table names those that no other algorithm beat."]))
    yield Table(
        ["Mazes", *(measure.title for measure in MEASURES)],
        [
            [_capital(group_name(group)), *(_best(study, group, measure) for measure in MEASURES)]
            for group in study.groups
        ],
        text_columns=1 + len(MEASURES),
    )


def algorithm_section(study: Study, algorithm: str) -> Iterator[Block]:
    yield Heading(2, f"Advantages and disadvantages of {the(algorithm)}")
    detours = [n for group in study.groups for n in study.values(group, algorithm, DETOUR)]
    count = f"{detours.count(0):,} of {len(detours):,}"
    shortest = f"It found a shortest path in {count} mazes that have a path."
    for lead, is_good in [("Advantages", True), ("Disadvantages", False)]:
        claims = [claim for m in MEASURES for claim in _claims(study, algorithm, m, is_good)]
        if detours and is_good != any(detours):
            worst = f" At worst it was {max(detours):,} moves above." if any(detours) else ""
            claims.insert(0, shortest + worst)
        yield Paragraph("" if claims else "This data shows none.", lead=f"{lead}.")
        if claims:
            yield Bullets(claims)


def unseparated_section(study: Study) -> Iterator[Block]:
    yield Heading(2, "Where the data does not separate them")
    claims = []
    for measure in MEASURES:
        for first, second in itertools.combinations(study.algorithms, 2):
            duel = [study.compare(g, measure, first, second) for g in study.groups_with(measure)]
            if level := [c for c in duel if not c.is_won and not c.is_lost]:
                cases = "; ".join(f"{group_name(c.group)} ({_tally(c)})" for c in level)
                claims.append(f"{measure.title}, {the(first)} against {the(second)}: {cases}.")
    yield Bullets(claims) if claims else Paragraph("Every pair was separated on every measure.")


def _duels(study: Study, first: str, second: str) -> list[Comparison]:
    return [
        study.compare(group, measure, first, second)
        for measure in MEASURES
        for group in study.groups_with(measure)
    ]


def _claims(study: Study, algorithm: str, measure: Measure, is_good: bool) -> list[str]:
    sentences = []
    for rival in study.rivals_of(algorithm):
        duel = [study.compare(g, measure, algorithm, rival) for g in study.groups_with(measure)]
        if decided := [c for c in duel if (c.is_won if is_good else c.is_lost)]:
            did = measure.less if is_good else measure.more
            groups, widest = [group_name(c.group) for c in decided], max(decided, key=_gap)
            if len(groups) == 1:
                where = f": {groups[0]}"
            else:
                where = (
                    f" in {len(groups)} families ({', '.join(groups)}). "
                    f"The widest gap: {widest.group}"
                )
            sentences.append(f"It {did} than {the(rival)}{where} ({_figures(widest)}).")
    if sentences and (reason := _REASONS.get((algorithm, measure, is_good))):
        sentences[0] += f" {reason}"
    return sentences


def _gap(c: Comparison) -> float:
    lower, higher = sorted([median(c.ours), median(c.theirs)])
    return (higher + 1) / (lower + 1)


def _standing(study: Study, algorithm: str) -> str:
    """Its widest win over each rival that it beat at all."""
    rivals = study.rivals_of(algorithm)
    beaten = [rival for rival in rivals if any(c.is_won for c in _duels(study, algorithm, rival))]
    return " ".join(_best_case(study, algorithm, rival) for rival in beaten)


def _best_case(study: Study, algorithm: str, rival: str) -> str:
    won = [c for c in _duels(study, algorithm, rival) if c.is_won]
    best = max(won, key=_gap)
    return (
        f"{_capital(the(algorithm))} {best.measure.less} than {the(rival)}: "
        f"{group_name(best.group)} ({_figures(best)})."
    )


def _unbeaten(study: Study, group: str, measure: Measure) -> list[str]:
    return [
        name
        for name in study.algorithms
        if not any(study.compare(group, measure, name, r).is_lost for r in study.rivals_of(name))
    ]


def _best(study: Study, group: str, measure: Measure) -> str:
    if group not in study.groups_with(measure):
        return "no path to measure"
    unbeaten = _unbeaten(study, group, measure)
    return listed(unbeaten) if 0 < len(unbeaten) < len(study.algorithms) else "not separated"


def _leader(study: Study, measure: Measure) -> str:
    """Advice for a reader who cares about this measure most."""
    unbeaten = [_unbeaten(study, group, measure) for group in study.groups_with(measure)]
    counts = {name: sum(name in names for names in unbeaten) for name in study.algorithms}
    most = max(counts.values())
    leaders = [the(name) for name, count in counts.items() if count == most]
    if len(leaders) == len(counts):
        return ""
    where = "here" if study.groups == [GIVEN] else f"in {most} of {len(unbeaten)} families"
    return f"On {measure.title.lower()}, {listed(leaders)} went unbeaten {where}."


def _figures(c: Comparison) -> str:
    medians = f"{number(median(c.ours))} against {number(median(c.theirs))}"
    return f"in {max(c.wins, c.losses):,} of {len(c.ours):,} mazes, median {medians}"


def _tally(c: Comparison) -> str:
    if not c.wins and not c.losses:
        return f"equal in {len(c.ours):,} of {len(c.ours):,}"
    return f"lower in {c.wins:,} of {len(c.ours):,}, higher in {c.losses:,}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
