"""Every search as CSV."""

from collections.abc import Sequence

from msgspec.structs import asdict

from mazetrace.specs.experiment import Findings, Measurement
from mazetrace.system.csv_text import csv_bytes


def to_csv(findings: Findings, names: Sequence[str]) -> bytes:
    rows: list[list[object]] = [[*Measurement.__struct_fields__, "file", "above_cheapest"]]
    gave_up = {findings.measurements[place] for place in findings.gave_up}
    rows[0] += ["gave_up"] if gave_up else []
    for row, above_cheapest in zip(findings.measurements, findings.above_cheapest, strict=True):
        fields = asdict(row) if row.solved else asdict(row) | {"path_length": None, "cost": None}
        entries = [*fields.values(), names[row.sample - 1] if names else "", above_cheapest]
        entries += [row in gave_up] if gave_up else []
        rows.append([_as_text(entry) if isinstance(entry, str) else entry for entry in entries])
    return csv_bytes(rows)


def _as_text(text: str) -> str:
    """Mark a name with no letters as text, or a spreadsheet would make it a number or a date."""
    return f"'{text}" if text and not any(character.isalpha() for character in text) else text
