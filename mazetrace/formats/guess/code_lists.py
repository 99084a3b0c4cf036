"""The rows of a maze that a program holds as lists of cells: nested, flat, or MATLAB's."""

import re
from collections import Counter
from collections.abc import Iterator

from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.guess.flat_list import width_of
from mazetrace.formats.guess.literals import Found, numbered_rows, runs_of
from mazetrace.formats.source import Line, Source, mistake

_LIST = re.compile(r"[\[{]([^\[\]{}]*+)[\]}]")
_TUPLE = re.compile(r"\(([^()]*+)\)")
_CELL = r"""(?:'.'|".?"|-?\d{1,3}(?:\.0*)?|0x\w\w?|["']?[A-Za-z]{3,8}["']?|[^\s,'"=;])"""
_ROW_OF_CELLS = re.compile(rf"\s*+{_CELL}(?![^\s,])(?:[\s,]++{_CELL}(?![^\s,]))++[\s,]*+")
_ENTRY = re.compile(r"""'.'|"."|[^\s,]+""")
# A # starts a comment after a row, or alone in its line. A # before a comma is a wall.
_COMMENT = re.compile(
    r"(?:^|(?<=[\]})])|(?<=[\]})],))[ \t]*+#(?![ \t]*+,|define).*|//.*|/\*(?s:.*?\*/|.*)", re.M
)
_ELLIPSIS = re.compile(r"\[\[(?: *+[\d.-]++,?){3} \.\.\.,?(?: *+[\d.-]++,?){3}\]")
_LEAST_FLAT = 16  # A shorter flat list is likelier a list of moves.
_LEAST_DECLARED = 9  # A declaration gives the size, so a shorter list will do.
_SURELY_ROWS = 3  # Fewer lists are rows only if one list holds them.
_MOST_MOVES = 8


def without_comments(text: str) -> str:
    if cut := _ELLIPSIS.search(text):
        cause = "this array was printed with cells left out; save it with numpy.save"
        raise mistake(text.count("\n", 0, cut.start()) + 1, 1, cause)
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def runs_of_lists(code: str) -> list[list[Found]]:
    runs = (run for pattern in (_LIST, _TUPLE) for run in runs_of(code, pattern))
    return [run for run in runs if any(map(_cells_in, run)) and not _is_table_of_moves(run)]


def rows_in_lists(code: str, run: list[Found], source: Source) -> list[Line]:
    places = [place for place, match in enumerate(run) if _cells_in(match)]
    first = run[places[0]]
    is_declared = re.search(r"\] *= *$", code[: first.start()][-40:]) is not None
    is_flat = ";" in first[1] or _cells_in(first) >= (
        _LEAST_DECLARED if is_declared else _LEAST_FLAT
    )
    if len(places) == 1 and is_flat:
        return _folded(code, first, source)
    if len(places) < _SURELY_ROWS and not re.search(r"[\[{(]\s*[\[{(]", code[: first.start() + 1]):
        return []
    found = numbered_rows(code, _with_damaged_ends(code, run, places), source)
    return [Line(number, " ".join(match[1].split()).strip(", ")) for number, match in found]


def _is_table_of_moves(run: list[Found]) -> bool:
    """Whether the lists are a program's moves, such as (-1, 0), (0, 1), (1, 0), (0, -1)."""
    pairs = {"".join(match[1].split()) for match in run[:_MOST_MOVES]}
    return len(run) <= _MOST_MOVES and {"-1,0", "0,1", "1,0", "0,-1"} <= pairs


def _cells_in(match: Found) -> int:
    """Count the cells in a list, or return 0 if it is a list of something else."""
    content = match[1].replace(";", " ")
    if not _ROW_OF_CELLS.fullmatch(content):
        return 0
    words = set(re.findall("[A-Za-z]{3,}", content))
    return len(_ENTRY.findall(content)) if all(len(plain_entry(w)) == 1 for w in words) else 0


def _with_damaged_ends(code: str, run: list[Found], places: list[int]) -> list[Found]:
    """Add the lists that only a comma parts from the rows, so that their mistakes are named."""

    def is_joined(place: int) -> bool:
        gap = code[run[place].end() : run[place + 1].start()]
        are_filled = bool(run[place][1] and run[place + 1][1])
        return are_filled and re.fullmatch(r"\s*+,[\s\w.!]*+", gap) is not None

    first, last = places[0], places[-1]
    while first > 0 and is_joined(first - 1):
        first -= 1
    while last + 1 < len(run) and is_joined(last):
        last += 1
    return [match for match in run[first : last + 1] if match[1].strip()]


def _folded(code: str, match: Found, source: Source) -> list[Line]:
    first = code.count("\n", 0, match.start()) + 1
    if ";" in match[1]:
        rows = [" ".join(row.split()) for row in match[1].split(";")]
        return [Line(number, row) for number, row in enumerate(rows, first)]
    lines = [(n, _ENTRY.findall(text)) for n, text in enumerate(match[1].split("\n"), first)]
    entries = [entry for _, line in lines for entry in line]
    numbers = [number for number, line in lines for _ in line]
    lengths = [len(line) for _, line in lines if line]
    # One odd line among equal ones is a row with a mistake, which the reader of rows will name.
    usual = Counter(lengths).most_common(1)[0][1]
    if len(set(lengths[:-1])) > 1 and usual == len(lengths) - 1 >= _SURELY_ROWS:
        return [Line(number, ",".join(line)) for number, line in lines if line]
    per_line = lengths[0] if len(lengths) > 1 and len(set(lengths)) == 1 else None
    stated = list(_stated_widths(code[: match.start()][-4_000:], len(entries)))
    width = width_of([plain_entry(entry) for entry in entries], stated, per_line, source)
    starts = range(0, len(entries), width)
    return [Line(numbers[start], ",".join(entries[start : start + width])) for start in starts]


def _stated_widths(before: str, count: int) -> Iterator[int]:
    """Yield the widths that maze[5][9], maze[ROWS * COLS] or a named constant may state."""
    constants = {
        name: int(n) for name, n in re.findall(r"(\w{1,40})(?: {0,9}= ?| {1,9})(\d{1,9})\b", before)
    }

    def value(word: str) -> int:
        return int(word) if word.isascii() and word.isdigit() else constants.get(word, 0)

    if nested := re.search(r"\[\w{0,40}\] ?\[(\w{1,9})\][^\[\]]{0,40}$", before):
        yield value(nested[1])
    elif named := [n for name, n in constants.items() if re.search(r"(?i)width|col|(^|_)w$", name)]:
        yield named[0]
    elif product := re.search(r"\[(\w{1,9}) ?\* ?(\w{1,9})\][^\[\]]{0,40}$", before):
        sides = value(product[2]), value(product[1])
        yield from sides if sides[0] * sides[1] == count else ()
