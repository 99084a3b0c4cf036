"""Which lines of a text may be its drawing, with an account of every line that is left out."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, product, takewhile
from typing import NamedTuple

from mazetrace.formats.guess.header import SIZE_AND_MORE, Header, numbers_in
from mazetrace.formats.guess.rows import RowStyle, rows_among
from mazetrace.formats.guess.rulers import without_rulers
from mazetrace.formats.guess.table import Cutter, cutters_for
from mazetrace.formats.source import Line, Source, is_blank, trimmed, without_blank_ends

_ROW_LEFT_OUT = 14.0  # A line that looks like the rows is one, unless it may be a size.
_STRANGER_KEPT = 12.0
_LINES_OF_A_HEADER = 3  # A size and two ends can look like rows.
_LAYOUTS_TRIED = 12  # Each takes a reading of the whole drawing.
_AS_LARGE = 0.8  # Of two such drawings the first is the maze, and the second its solution.
_SIZE_ALONE = re.compile(r" ?[1-9]\d{0,3}[ ,;x][1-9]\d{0,3} ?")


class Layout(NamedTuple):
    written: list[Line]  # These are untrimmed, with the blank lines among them and next to them.
    filled: list[Line]  # These are trimmed, and none is blank.
    cutters: list[Cutter]
    has_title: bool
    header: Header
    source: Source  # This is a fork, with what had to be assumed to take these lines.


def layouts_of(
    lines: list[Line], source: Source, is_within_reach: Callable[[Source], bool]
) -> Iterator[Layout]:
    """Yield each way to take the longest stretch without words as a drawing, likeliest first."""
    rows = rows_among(lines)
    prose = [line for line, row in zip(lines, rows, strict=True) if row is None]
    parts = [list(filter(None, run)) for _, run in groupby(rows, bool)]
    if not (parts := [part for part in parts if not all(map(is_blank, part))]):
        return
    sizes = [sum(len(line.text.strip()) for line in part) for part in parts]
    part = parts.pop(next(n for n, size in enumerate(sizes) if size >= _AS_LARGE * max(sizes)))
    body = _first_of_several(without_rulers(without_blank_ends(part)), source := source.fork())
    filled = [line for line in body if not is_blank(line)]
    if not filled:
        return
    without_labels = dict(body)
    part = [Line(number, without_labels.get(number, text)) for number, text in part]
    style = RowStyle(filled)
    numbers = [line for other in parts for line in _account_for(other, filled, style, source)]
    ways = product(_trims(filled, style), _trims(filled[::-1], style))
    ranked = sorted((above + below, top, bottom) for (top, above), (bottom, below) in ways)
    for doubt, top, bottom in ranked[:_LAYOUTS_TRIED]:
        if not (kept := filled[top : len(filled) - bottom]):
            continue
        if not is_within_reach(own := source.fork(doubt)):
            return
        first, last = kept[0].number, kept[-1].number
        drawing = body[body.index(kept[0]) : len(body) - body[::-1].index(kept[-1])]
        drawing = without_rulers(drawing) if top or bottom else drawing
        for line in prose:
            if line.number in (first - 1, last + 1) and style.resembles(line):
                own.assume(f"line {line.number} is a title or a remark, and not a row")
        for line in kept[1:-1]:
            if _SIZE_ALONE.fullmatch(line.text) and style.is_a_stranger(line):
                own.blame(line.number, 1, "a second maze starts here; a file must hold one")
        header = Header.of([*numbers, *filled[:top], *filled[top + len(kept) :]], first, own)
        # Blank lines next to the drawing may be rows, where floor is left blank.
        above = [*takewhile(is_blank, (line for line in part[::-1] if line.number < first))][::-1]
        below = takewhile(is_blank, (line for line in part if line.number > last))
        drawn = trimmed([line for line in drawing if not is_blank(line)])
        cutters, has_title = cutters_for(drawing), bool(prose) and prose[0].number < first
        yield Layout([*above, *drawing, *below], drawn, cutters, has_title, header, own)


def dedented(lines: list[Line], *, may_be_uneven: bool = True) -> list[Line]:
    """Remove the indentation that the lines share. A whole rectangle may lose an uneven one."""
    texts = [text.expandtabs() if "\t" in text else text for _, text in lines]
    bare = [text.lstrip() for text in texts]
    if not may_be_uneven or len({len(text) for text in bare if text}) != 1:
        indent = min((len(a) - len(b) for a, b in zip(texts, bare, strict=True) if b), default=0)
        bare = [text[indent:] for text in texts]
    return [Line(line.number, text) for line, text in zip(lines, bare, strict=True)]


def _trims(lines: list[Line], style: RowStyle) -> list[tuple[int, float]]:
    """List each count of first lines that may be numbers or underlines, with its doubt."""
    trims, doubt = [], 0.0
    for count, line in enumerate(lines):
        text = line.text.strip()
        is_an_underline = text[0] in "=-~_*" and not text.strip(text[0])
        may_go = is_an_underline or numbers_in(text) or SIZE_AND_MORE.fullmatch(text)
        trims.append((count, doubt + _STRANGER_KEPT * bool(may_go and style.is_a_stranger(line))))
        rows = range(max(_LINES_OF_A_HEADER, len(lines) - 1 - _LINES_OF_A_HEADER), len(lines))
        size = numbers_in(text) if count <= 1 and _SIZE_ALONE.fullmatch(text.rstrip(",;")) else []
        may_be_the_size = any(number in rows for number in size)
        doubt += _ROW_LEFT_OUT if may_go and not may_be_the_size and style.resembles(line) else 0
        if not may_go or doubt > _ROW_LEFT_OUT:
            break
    return trims[:1] + trims[1:][-2 * _LINES_OF_A_HEADER :]


def _first_of_several(lines: list[Line], source: Source) -> list[Line]:
    """A contest's input has one maze after another, each below a line with its size."""
    sizes = [place for place, line in enumerate(lines) if _SIZE_ALONE.fullmatch(line.text)]
    for first, second in pairwise(sizes[: _LINES_OF_A_HEADER + 1]):
        rows = sum(not is_blank(line) for line in lines[first + 1 : second])
        is_whole = rows > 1 and rows in numbers_in(lines[sizes[0]].text)
        if is_whole and lines[second + _LINES_OF_A_HEADER :]:
            other = lines[second].number
            source.assume(f"the first maze is meant, and not the one at line {other}")
            return without_blank_ends(lines[sizes[0] : second])
    return lines


def _account_for(part: list[Line], rows: list[Line], style: RowStyle, source: Source) -> list[Line]:
    """Account for lines that words cut off from the drawing. Returns them if they are numbers."""
    filled = [line for line in part if not is_blank(line)]
    # Another maze need not be as wide, but it has several rows in the same symbols.
    familiar = [line for line in filled if style.has_only_its_symbols(line)]
    alike = [line for line in filled if style.resembles(line)]
    alike = alike or (familiar if len(familiar) >= _LINES_OF_A_HEADER else [])
    is_solved_copy = len(alike) > 1 and any(style.foreign_in(line)[0] for line in filled)
    is_more = len(alike) > 1 or any(len(set(line.text.strip())) > 1 for line in alike)
    if is_more and not (is_solved_copy and len(filled) >= len(rows) - _LINES_OF_A_HEADER):
        first, second = sorted([rows[0].number, alike[0].number])
        cause = f"a second drawing starts here, and text parts it from the one at line {first}"
        source.blame(second, 1, f"{cause}; a file must hold one maze, in one piece")
    elif not is_more and all(numbers_in(line.text) for line in filled):
        return filled
    elif alike or sum(len(set(line.text.strip())) > 1 for line in filled) > 1:
        source.assume(f"line {filled[0].number} is not part of the maze")
    return []
