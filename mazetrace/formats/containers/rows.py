"""What a container hands on: its rows as CSV, so that one set of rules reads them, and its ends."""

import csv
import io
from collections.abc import Iterable

from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.source import Positions, Source
from mazetrace.maze.direction import Cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        written = ["" if value is None else str(value) for value in row]
        plain = {entry: " ".join(plain_entry(entry).split()) for entry in set(written)}
        writer.writerow(map(plain.__getitem__, written))
    return text.getvalue()


def give_ends(
    source: Source, entrances: list[Cell], exits: list[Cell], giver: str, is_row_first: bool = True
) -> None:
    if len(entrances) > 1:
        source.assume(f"the first of {len(entrances)} entrances is the one", "--entrance")
    if entrances or exits:
        entrance = next(iter(entrances), None)
        x_first = False if is_row_first else None
        source.positions = Positions(entrance, tuple(exits), giver, x_first, is_row_first)
