"""Refusing a file that is past a limit, before the time and memory of reading it are spent."""

import re

from mazetrace.errors import BadInput
from mazetrace.formats.source import plain_text
from mazetrace.limits import MAX_CELLS, MAX_FILE_BYTES

# Parsing makes an object of every element, which takes many times the room of its text.
MAX_PARSED_BYTES = 32 << 20

START_BYTES = 1 << 16  # So much of a file shows whether it is past a limit.
_LONGEST_RECORD = 40  # Lines that are shorter than this may each describe one cell.

# An estimate may be this much too high. Nearer the limit, the exact count decides.
_SLACK = 1.05


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadInput(f"the file is past the limit of {MAX_FILE_BYTES >> 20:,} MiB")


def check_text_size(start: bytes, size: int) -> None:
    """Refuse a text of `size` bytes if its start shows that it has too many cells."""
    if size <= MAX_CELLS:
        return
    if _fewest_cells(plain_text(start)) * size / len(start) > _SLACK * MAX_CELLS:
        raise BadInput(f"{size:,} bytes of such text are past the limit of {MAX_CELLS:,} cells")


def check_parsed_size(size: int, kind: str) -> None:
    if size > MAX_PARSED_BYTES:
        raise BadInput(f"this is past the limit of {MAX_PARSED_BYTES >> 20} MiB for {kind}")


def _fewest_cells(text: str) -> float:
    """The fewest cells that this text could stand for, in any format."""
    line_ends = text.count("\n")
    if _LONGEST_RECORD * line_ends > len(text):
        return line_ends / 2  # A line may be one cell, or half of one between thin walls.
    if separators := max(map(text.count, ",;\t+|")):
        return separators
    if " " in text:  # Spaces may part numbers, or symbols.
        return len(text.split()) if re.search("[0-9]", text) else len(text) / 2
    return len(text) - line_ends
