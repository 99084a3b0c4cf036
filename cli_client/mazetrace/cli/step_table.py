"""A search as a table, with the open list after each step."""

import csv
import io
from collections.abc import Sequence

from tabulate import tabulate

from mazetrace.errors import BadInput
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.trace.open_list_view import Waiting
from mazetrace.wording import as_tex, figure, named

MOST_STEPS, MOST_CELLS = 10_000, 100_000


def step_table(mirror: RunMirror, kind: str) -> str:
    replay, search = mirror.replays[0], mirror.state.searches[0]
    if len(replay) > MOST_STEPS:
        raise BadInput(f"--table takes up to {MOST_STEPS:,} steps, and this has {len(replay):,}")
    retrieved = dict(zip(*(each.tolist() for each in replay.trace.retrievals()), strict=True))
    key = search.ranking[0] if search.ranking else ""
    has_key = key not in ("", "oldest", "newest")
    order = f"next out first; {key.replace('+', ' + ')} after each" if has_key else "next out first"
    rows = [["Step", "Retrieved", f"Open list ({order})"]]
    for step in range(len(replay) + 1):
        cell = named(mirror.maze.cell_at(retrieved[step])) if step in retrieved else ""
        waiting = replay.waiting(step, search.spec, search.ranking)
        rows.append([str(step), cell, _entries(waiting, key if has_key else "")])
    return {"md": _markdown, "csv": _csv, "tex": _tex}[kind](rows)


def _entries(waiting: Waiting, key: str) -> str:
    cells = [named(waiting.maze.cell_at(index)) for index in waiting.cells]
    if key not in waiting.columns:
        return " ".join(cells)
    keys = (figure(value).replace(",", "") for value in waiting.columns[key])
    return " ".join(f"{cell}:{value}" for cell, value in zip(cells, keys, strict=True))


def _markdown(rows: Sequence[Sequence[str]]) -> str:
    return _tabulated(rows, "pipe")


def _csv(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _tex(rows: Sequence[Sequence[str]]) -> str:
    # Our escaping covers more than tabulate's, and a long open list needs a column that wraps.
    table = _tabulated([[as_tex(entry) for entry in row] for row in rows], "latex_raw")
    return table.replace("{rll}", r"{rlp{0.7\linewidth}}", 1)


def _tabulated(rows: Sequence[Sequence[str]], style: str) -> str:
    aligned = "right", "left", "left"
    return tabulate(rows, "firstrow", style, colalign=aligned, disable_numparse=True) + "\n"
