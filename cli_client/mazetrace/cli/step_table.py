"""A search's steps as a table in Markdown, CSV or TeX, with the conventions that they follow."""

import csv
import io
from collections.abc import Sequence

from tabulate import tabulate

from mazetrace.client.run_frames import frames_at
from mazetrace.errors import BadInput
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.render.conventions import conventions_of
from mazetrace.render.step_rows import ranked_by, step_rows
from mazetrace.wording import as_tex

MOST_STEPS, MOST_CELLS = 10_000, 100_000

Rows = Sequence[Sequence[str]]


def step_table(mirror: RunMirror, kind: str) -> str:
    steps = len(mirror.replays[0])
    if steps > MOST_STEPS:
        raise BadInput(f"--table takes up to {MOST_STEPS:,} steps, and this has {steps:,}")
    frame = frames_at(mirror, steps)[0]
    key = ranked_by(frame).replace("+", " + ")
    order = f"next out first; {key} after each" if key else "next out first"
    rows = [["Step", "Retrieved", f"Open list ({order})"]]
    rows += [
        [str(step), cell, " ".join(waiting)] for step, cell, waiting in step_rows(frame, steps)
    ]
    note = f"{frame.spec.label}: {conventions_of(frame)}".removesuffix(": ")
    return {"md": _markdown, "csv": _csv, "tex": _tex}[kind](rows, note)


def _markdown(rows: Rows, note: str) -> str:
    return f"{_tabulated(rows, 'pipe')}\n{note}\n"


def _csv(rows: Rows, note: str) -> str:
    # The note goes into a heading, since a program takes every later line for a step.
    (*headings, last_heading), *steps = rows
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [[*headings, f"{last_heading}. {note}"], *steps]
    )
    return text.getvalue()


def _tex(rows: Rows, note: str) -> str:
    # Our escaping covers more than tabulate's, and a long open list needs a column that wraps.
    table = _tabulated([[as_tex(entry) for entry in row] for row in rows], "latex_raw")
    foot = rf"\multicolumn{{3}}{{p{{0.85\linewidth}}}}{{\footnotesize {as_tex(note)}}}"
    table = table.replace(r"\end{tabular}", f"{foot}\n\\end{{tabular}}")
    return table.replace("{rll}", r"{rlp{0.65\linewidth}}", 1)


def _tabulated(rows: Rows, style: str) -> str:
    aligned = "right", "left", "left"
    return tabulate(rows, "firstrow", style, colalign=aligned, disable_numparse=True) + "\n"
