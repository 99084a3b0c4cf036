"""Every search as CSV."""

import csv
import io
from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import astuple

from shared.protocol.messages import Findings
from shared.specs.experiment import Measurement


def to_csv(findings: Findings, names: Sequence[str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*Measurement.__struct_fields__, "file", "above_cheapest"])
    for row, above_cheapest in zip_longest(findings.measurements, findings.above_cheapest):
        entries = [*astuple(row), names[row.sample - 1] if names else "", above_cheapest]
        writer.writerow([_inert(entry) if isinstance(entry, str) else entry for entry in entries])
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet would run these as formulas, or turn them into numbers and dates."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    is_number = bool(text) and not any(character.isalpha() for character in text)
    return f"'{text}" if is_formula or is_number else text
