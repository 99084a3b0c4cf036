"""A container's rows of values as CSV, so that one set of rules reads every table."""

import csv
import io
from collections.abc import Iterable

from mazetrace.formats.guess.cell_words import plain_entry


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        written = ["" if value is None else str(value) for value in row]
        plain = {entry: " ".join(plain_entry(entry).split()) for entry in set(written)}
        writer.writerow(map(plain.__getitem__, written))
    return text.getvalue()
