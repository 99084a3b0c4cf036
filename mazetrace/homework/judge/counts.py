"""Checking the counts that a program reports against those that are possible."""

from collections.abc import Callable, Mapping, Sequence

from mazetrace.homework.judge.findings import Fault, Possible
from mazetrace.homework.judge.output.summary import Summary


def fault_in_counts(
    summary: Summary, possible: Callable[[], Sequence[Possible]], *, has_steps: bool
) -> Fault | None:
    if not (counts := summary.counts):
        return None
    endings = possible()

    def fit(counts: Mapping[str, int]) -> bool:
        return any(_fit(counts, ending) for ending in endings)

    if fit(counts):
        return None
    name = next((name for name in counts if not fit({name: counts[name]})), None)
    if name is None:
        both = " and ".join(f"{count:,} {name}" for name, count in counts.items())
        rule = f"it reports {both}, which no one legal search gives together"
    else:
        spans = _spans(name, endings[0])
        least, most = min(span[0] for span in spans), max(span[-1] for span in spans)
        if has_steps:
            most = least = spans[0][0]
        right = f"{least:,}" + (f" to {most:,}" if most > least else "")
        source = "its steps give" if has_steps else "a legal search that marks as it adds gives"
        rule = f"it reports {counts[name]:,} {name}, and {source} {right}"

    likely = ""
    created, retrieved = counts.get("created", 0), counts.get("retrieved", 0)
    missed = next((each for each in counts if fit({**counts, each: counts[each] + 1})), None)
    are_exact = has_steps or not endings[0].solved  # Loose bounds are missed by one by chance.
    if 0 < created < retrieved and fit({"created": retrieved, "retrieved": created}):
        likely = "the two counts are swapped"
    elif name is not None and counts[name] <= 1 < least:
        likely = "that count is never raised"
    elif missed and are_exact:
        likely = f"the {'first path' if missed == 'created' else 'last step'} is not counted"
    return Fault("wrong counts", rule, likely)


def _fit(counts: Mapping[str, int], ending: Possible) -> bool:
    # One more, because a search that stops on adding the exit may count it as retrieved only.
    if counts.get("retrieved", 0) > counts.get("created", 2**63) + ending.solved:
        return False
    return all(
        any(count in span for span in _spans(name, ending)) for name, count in counts.items()
    )


def _spans(name: str, ending: Possible) -> list[range]:
    if name == "created":
        return list(ending.created)
    spans = list(ending.retrieved)
    if name != "retrieved":  # "Expanded" leaves out the exit.
        spans += [range(span.start - ending.solved, span.stop) for span in ending.retrieved]
    if name == "visited":  # This may also mean the cells that were marked.
        spans += [range(spans[0].start, max(span.stop for span in ending.created))]
    return [span for span in spans if span]
