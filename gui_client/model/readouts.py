"""The figures and words beside the maze."""

from dataclasses import dataclass

from gui_client.model.explorer import Explorer
from gui_client.model.workbench import Workbench
from shared.specs.search import Outcome, caveat

COUNT_NAMES = ("Nodes created", "Nodes retrieved", "Steps in path")


@dataclass(frozen=True)
class Readout:
    heading: str
    summary: str
    figures: list[tuple[str, str]]
    verdict: str
    solved: bool | None
    remark: str = ""


def readout(bench: Workbench) -> Readout:
    if bench.explorer is not None:
        return _of_explorer(bench.explorer, bench.shortest_path.outcome(bench.explorer.maze))
    pane = bench.panes[0]
    summaries = {info.name: info.summary for info in bench.service.welcome.algorithms}
    counts = pane.frame.created, pane.frame.retrieved, pane.frame.path_length
    return Readout(
        pane.label,
        summaries.get(pane.spec.algorithm, ""),
        [(name, f"{count:,}") for name, count in zip(COUNT_NAMES, counts, strict=True)]
        + [("Cost of path", pane.cost)] * bool(pane.cost),
        pane.verdict,
        pane.solved,
        _why_it_gave_up(pane.outcome),
    )


def _why_it_gave_up(outcome: Outcome | None) -> str:
    if outcome is None or not outcome.gave_up:
        return ""
    return f"{outcome.gave_up[:1].upper()}{outcome.gave_up[1:]}. There may still be a path."


def caveats(bench: Workbench) -> str:
    """Where a search on show promises less than it usually does."""
    offered = {info.name: info for info in bench.service.welcome.algorithms}
    searches = [
        (offered[p.spec.algorithm], p.spec) for p in bench.panes if p.spec.algorithm in offered
    ]
    return caveat(searches, bench.panes[0].frame.maze.costs is not None)


def _of_explorer(explorer: Explorer, shortest: Outcome | None) -> Readout:
    figures, remark = [("Your moves", f"{explorer.moves:,}")], ""
    if explorer.maze.costs is not None:
        figures.append(("Your cost", f"{explorer.cost:,}"))
    if shortest is not None and not shortest.solved:
        remark = "This maze has no way out."
    elif shortest is not None and explorer.has_arrived:
        figures.append(("Shortest path", f"{shortest.path_length:,}"))
        extra = explorer.moves - shortest.path_length
        remark = (
            f"That is {extra:,} more than the shortest." if extra else "No path has fewer moves."
        )
    verdict = "Well done, you are out!" if explorer.has_arrived else ""
    summary = "Find the exit with the arrow keys."
    return Readout("Explore", summary, figures, verdict, explorer.has_arrived or None, remark)


def closing_table(bench: Workbench) -> list[list[str]]:
    """A header and a row for each search of a race, once all have finished."""
    outcomes = [pane.outcome for pane in bench.panes if pane.outcome is not None]
    if len(bench.panes) < 2 or len(outcomes) < len(bench.panes):
        return []
    shortest = bench.shortest_path.outcome(bench.panes[0].frame.maze, bench.panes[0].spec.diagonals)
    rows = [
        [
            "Search",
            "Result",
            *COUNT_NAMES,
            *["Cost"] * bool(bench.panes[0].cost),
            "Moves above the shortest",
        ]
    ]
    for pane, outcome in zip(bench.panes, outcomes, strict=True):
        counts = [f"{n:,}" for n in (outcome.created, outcome.retrieved, outcome.path_length)]
        above = "–"
        if outcome.solved and shortest is not None:
            above = f"{outcome.path_length - shortest.path_length:,}"
        rows.append([pane.label, pane.verdict, *counts, *filter(None, [pane.cost]), above])
    return rows
