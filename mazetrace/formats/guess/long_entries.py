"""Giving one symbol to each number that takes several, such as -1, 255 or a tile's number."""

from collections import Counter

from mazetrace.formats.guess.cell_words import is_number
from mazetrace.formats.guess.table import Table
from mazetrace.formats.source import Line, Source, mistake
from mazetrace.wording import quoted

# The stand-ins are characters for private use, which no drawing has.
_FIRST_STAND_IN = 0xE000
MINUS_ONE = chr(_FIRST_STAND_IN)
_MOST_NUMBERS = 64


def one_symbol_a_cell(table: Table, source: Source) -> tuple[list[Line], dict[str, str]]:
    """The rows as text, and the number that each stand-in symbol stands for."""
    counts: Counter[str] = Counter()
    for _, entries in table.rows:
        if not isinstance(entries, str) and len("".join(entries)) > len(entries):
            counts.update(entry for entry in entries if len(entry) > 1)
    # A number that is hardly used is far likelier a typing error than a kind of cell.
    cells = sum(len(row.entries) for row in table.rows)
    is_common = max(counts.values(), default=0) > max(2, cells / 50)
    are_kinds = len(counts) <= _MOST_NUMBERS and (is_common or source.options.wall)
    for entry in counts:
        if entry != "-1" and not (are_kinds and is_number(entry)):
            number, entries = next(row for row in table.rows if entry in list(row.entries))
            cause = f"a cell must be one symbol, not {quoted(entry, 20)}"
            cause += "; if it is a marker, name the --wall" if is_number(entry) else ""
            raise mistake(number, list(entries).index(entry) + 1, cause)
    numbers = ["-1", *sorted(counts.keys() - {"-1"}, key=int)]
    stand_ins = {number: chr(code) for code, number in enumerate(numbers, _FIRST_STAND_IN)}
    lines = [
        Line(number, row if isinstance(row, str) else "".join(map(stand_ins.get, row, row)))
        for number, row in table.rows
    ]
    return lines, {symbol: number for number, symbol in stand_ins.items() if number in counts}
