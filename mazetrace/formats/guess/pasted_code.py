"""The literals of a program that may be mazes: its lists of cells, and its strings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import mode

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import MAX_PARSED_BYTES
from mazetrace.formats.guess.cell_words import are_cell_words, plain_entry
from mazetrace.formats.guess.flat_list import width_of, widths_stated_in
from mazetrace.formats.guess.rows import rows_among
from mazetrace.formats.source import Line, Source, mistake

_LIST = re.compile(r"[\[{]([^\[\]{}]++)[\]}]")
_TUPLE = re.compile(r"\(([^()]++)\)")
_STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")
_LONG_STRING = re.compile(r"""(?s)("{3}|'{3}|`)(.*?)\1""")
_ENTRY = re.compile(r"""'.'|".?"|[^\s,;]+""")
_CELL = re.compile(r"""'.'|".?"|-?\d{1,3}|[^'"=]""")
# A # starts a comment after a row, or alone in its line. A # before a comma is a wall.
_COMMENT = re.compile(
    r"(?:^|(?<=[\]})])|(?<=[\]})],))[ \t]*+#(?![ \t]*+,| ?define).*|//.*|/\*(?s:.*?\*/|.*)", re.M
)
_ELLIPSIS = re.compile(r"\[\[(?: *+[\d.-]++,?){3} \.\.\.,?(?: *+[\d.-]++,?){3}\]")
_ASSIGNMENT = re.compile(r"""(\w+) *= *[\[("']""")
_WORD = re.compile(r"\b[A-Za-z][a-z]{0,12}[aeiu][a-z]{1,12} ")  # Sentences add nothing to a size.
_THREE_LETTERS = re.compile(r"[^\W\d]{3}")  # A line that has them is code or a comment.
_BARE_ROW = re.compile(r"(?:[#%*|█01]{3}|[01#][ ,;\t][01#]).*")

_RUNS_KEPT, _LITERALS_TRIED, _SAMPLED_ROWS = 20, 6, 20  # These bound the work.
_SHARE_OF_THE_LARGEST = 0.25  # A smaller literal is likelier a toy example, or no maze at all.
_MEASURED = 10_000  # So much of a row shows well enough how large its literal is.
_LEAST_SIDE = 3  # Lists of two numbers are positions or moves.
_SHARE_OF_A_ROW = 0.6  # A list or a line with so much of a row in it was meant as one.


def unquoted(lines: list[Line]) -> list[Line]:
    """Remove the marks of a mail or a comment, if all the lines have them."""
    for prefix in ("//", ">"):
        if all(text.lstrip().startswith(prefix) for _, text in lines if text.strip()):
            return [Line(number, text.lstrip().removeprefix(prefix)) for number, text in lines]
    return lines


def literals_in(source: Source) -> list[tuple[list[Line], Source]]:
    """List the largest literals' rows, each with a fork of the source. The likeliest is first."""
    text = source.text
    if len(text) > MAX_PARSED_BYTES or not any(sign in text for sign in "[{(\"'`"):
        return []
    if cut := _ELLIPSIS.search(text):
        cause = "this array was printed with cells left out; save it with numpy.save"
        raise mistake(text.count("\n", 0, cut.start()) + 1, 1, cause)
    found = [*_long_strings(source), *_lists(source), *_strings(source)]
    found = [(lines, own) for lines, own in found if any(rows_among(lines[:_SAMPLED_ROWS]))]
    least = _SHARE_OF_THE_LARGEST * max((_size_of(lines) for lines, _ in found), default=0)

    def rank(literal: tuple[list[Line], Source]) -> tuple[bool, bool, int]:
        lines = literal[0]
        # A game's first level may be far smaller than its last, but it has rows of one length.
        is_a_level = len(lines) > _LEAST_SIDE and len({len(line.text) for line in lines}) == 1
        is_a_toy = _size_of(lines) < least and not is_a_level
        return is_a_toy, _is_assigned_again(lines, source), lines[0].number

    return sorted(found, key=rank)[:_LITERALS_TRIED]


def _size_of(lines: list[Line]) -> int:
    return sum(len(_WORD.sub("", line.text[:_MEASURED])) for line in lines)


def _is_assigned_again(lines: list[Line], source: Source) -> bool:
    """Whether a later literal replaces this one, so that the program never solves it."""
    before = source.untrimmed_lines[max(0, lines[0].number - 2) : lines[0].number]
    names = [found[1] for line in before if (found := _ASSIGNMENT.match(line.text))]
    later = (_ASSIGNMENT.match(line.text) for line in source.untrimmed_lines[lines[-1].number :])
    return any(found and [found[1]] == names[-1:] for found in later)


def _runs(code: str, pattern: re.Pattern[str]) -> list[tuple[int, list[Line]]]:
    """Group the matches by the literal that holds them. Each run comes after its start."""
    runs: list[tuple[int, list[Line]]] = []
    number, end = 1, 0
    for match in pattern.finditer(code):
        gap = code[end : match.start()].replace("[]", "")
        if not runs or pattern is _LONG_STRING or re.search(r"[\]}=:]", gap):
            runs.append((match.start(), []))
        runs[-1][1].append(Line(number := number + gap.count("\n"), match[0][1:-1]))
        number, end = number + match[0].count("\n"), match.end()
    least = _SHARE_OF_THE_LARGEST * max((_size_of(lines) for _, lines in runs), default=0)
    return sorted(runs, key=lambda run: _size_of(run[1]) < least)[:_RUNS_KEPT]


def _long_strings(source: Source) -> Iterator[tuple[list[Line], Source]]:
    for _, [(first, text)] in _runs(source.text, _LONG_STRING):
        if len(rows := text.strip("\"'").split("\n")) > 1:
            yield [Line(n, r.removesuffix("\\")) for n, r in enumerate(rows, first)], source.fork()


def _strings(source: Source) -> Iterator[tuple[list[Line], Source]]:
    # Quotation marks in a title leave the maze's own lines outside them.
    bare_rows = len(_BARE_ROW.findall(_STRING.sub("", source.text)))
    for _, run in _runs(source.text, _STRING):
        texts = [(n, text.replace("\\r", "").removesuffix("\\n")) for n, text in run]
        rows = [Line(number, row) for number, text in texts for row in text.split("\\n")]
        cells_and_headings = sum(bool(re.fullmatch(r".?|[VX]\d+", text)) for _, text in run)
        if 2 * cells_and_headings <= len(run) and len(rows) > max(1, bare_rows):
            yield rows, _checked_for_lost_rows(source.text, run, source)


def _lists(source: Source) -> Iterator[tuple[list[Line], Source]]:
    code = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.text)
    for start, run in [*_runs(code, _LIST), *_runs(code, _TUPLE)]:
        counts = [_count_cells(line.text) for line in run]
        whole = [line for line, count in zip(run, counts, strict=True) if count >= _LEAST_SIDE]
        is_nested = re.search(r"[\[{(]\s*[\[{(]$", code[: start + 1][-80:]) is not None
        if len(whole) >= _LEAST_SIDE - is_nested:
            # A damaged row is kept, so that its mistake is named.
            usual, least = set(_ENTRY.findall(whole[0].text)), _SHARE_OF_A_ROW * max(counts)
            known = [sum(map(usual.__contains__, _ENTRY.findall(text))) for _, text in run]
            kept = [
                n for n, count in enumerate(counts) if count >= _LEAST_SIDE or known[n] >= least
            ]
            run = run[kept[0] : kept[-1] + 1]
            rows = [Line(number, " ".join(text.split()).strip(", ")) for number, text in run]
            yield rows, _checked_for_lost_rows(code, run, source)
        elif len(whole) == 1 and max(counts) >= _LEAST_SIDE**2:
            with suppress(BadInput):
                yield _folded(whole[0], code[:start], own := source.fork()), own


def _count_cells(text: str) -> int:
    """Count the cells in a list, or return 0 if it is a list of something else."""
    entries = _ENTRY.findall(text)
    odd = {e for e in set(entries) if not (_CELL.fullmatch(e) or _CELL.fullmatch(plain_entry(e)))}
    are_cells = not odd or ("".join(odd).isalpha() and are_cell_words(entries))
    return len(entries) if are_cells else 0


def _folded(flat: Line, before: str, source: Source) -> list[Line]:
    """Cut one list into rows: at MATLAB's semicolons, at its line ends, or at a likely width."""
    parts = enumerate(flat.text.split(";" if ";" in flat.text else "\n"), flat.number)
    rows = [(number, entries) for number, text in parts if (entries := _ENTRY.findall(text))]
    lengths = [len(entries) for _, entries in rows]
    # One odd line among equal ones is a row with a mistake, which the reader of rows will name.
    has_a_slip = len(set(lengths[:-1])) > 1 and lengths.count(mode(lengths)) == len(rows) - 1
    if not (";" in flat.text or (has_a_slip and len(rows) > _LEAST_SIDE)):
        cells = [entry for _, entries in rows for entry in entries]
        numbers = [number for number, entries in rows for _ in entries]
        per_line = lengths[0] if len(rows) > 1 and len(set(lengths)) == 1 else None
        width = width_of(cells, widths_stated_in(before), per_line, source)
        rows = [(numbers[n], cells[n : n + width]) for n in range(0, len(cells), width)]
    return [Line(number, ",".join(entries)) for number, entries in rows]


def _checked_for_lost_rows(code: str, rows: list[Line], source: Source) -> Source:
    """Return a fork that blames any row that has lost a bracket, as that must not just vanish."""
    source, lines = source.fork(), code.split("\n")
    covered = {number + more for number, text in rows for more in range(text.count("\n") + 1)}
    typical = rows[len(rows) // 2].text
    symbols = set("".join(text[:500] for _, text in rows[:50])) - set(" \t\n'\"")
    least = max(_LEAST_SIDE, _SHARE_OF_A_ROW * sum(map(typical.count, symbols)))
    first, last = min(covered), max(covered)
    for number in range(max(first - 1, 1), min(last + 1, len(lines)) + 1):
        text = lines[number - 1].rpartition("=")[2]
        if number in covered or _THREE_LETTERS.search(text):
            continue
        unclosed = sum(map(text.count, "[{(")) - sum(map(text.count, "]})"))
        is_astray = first < number < last or unclosed or text.count('"') % 2
        if is_astray and sum(map(text.count, symbols)) >= least:
            cause = "this looks like a row of the maze, but lacks a bracket or a quotation mark"
            source.blame(number, 1, cause)
    return source
