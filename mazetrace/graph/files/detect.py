"""Telling a graph's file from a maze's, and reading it."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from mazetrace.errors import BadInput
from mazetrace.graph.files import edge_table, text_form
from mazetrace.graph.files.draft import Draft, is_a_number
from mazetrace.graph.files.text_form import (
    KEYWORD,
    ONE_WAY,
    Line,
    arrow_and_rest,
    lines_in,
    words_of,
)
from mazetrace.system.text import decoded

MOST_BYTES = 64 << 20

_START_BYTES = 8_192
_LEAST_SHARE_OF_EDGES = 0.6  # A graph's file may have a few mistaken lines, which get a message.
_LEAST_SHARE_OF_WORDS = 0.7
_LEAST_JOINED, _MOST_IN_A_CAPTION = 3, 30  # Fewer edges meet by chance, and more are no caption.
_WORD = re.compile(r"[^\W\d_][\w .'()-]*")
_ROW_OF_A_MAZE = re.compile(r"(?=.*(.)\1\1)|[01SEGXxOo.]{3,}$")
# Such lines describe a grid, in the YAML file of a robot's map and at the head of a Moving AI map.
_SETTING = re.compile(r"\s*(?:\w+:|height|width)\s+\S+\s*")
_COMMENT = r"\s+|//.*+|#.*+|/\*(?s:.*?)\*/"
_DOT = re.compile(rf'(?i)(?:{_COMMENT})*+(strict\s+)?(di)?graph\b\s*("[^"]*"|\w*)\s*\{{')


def format_of(data: bytes, *, has_named_ends: bool) -> str:
    """The format of a graph's file. It is empty for any other, such as a maze's.

    Three columns of numbers could be either, so they are a graph only if its ends are named.
    """
    start = _start_of(data)
    if re.search(r"<graphml\b", start):
        return "graphml"
    if _DOT.match(start):
        return "dot"
    lines = lines_in(start)[: -1 if len(data) > _START_BYTES else None]
    return "graph" if _lists_edges(lines, has_named_ends) else ""


def words_if_a_caption(data: bytes) -> int:
    """Count the edges' words if they could be a maze's title or legend, and else return 0.

    A graph's edges share their nodes, where the lines of a caption seldom share a word.
    """
    rows = [arrow_and_rest(words_of(line.text))[1] for line in lines_in(_start_of(data))]
    edges = [row[:2] for row in rows if _is_like_an_edge(row)]
    names = {name for edge in edges for name in edge}
    is_joined = len(edges) >= max(_LEAST_JOINED, len(names) - 1)
    is_a_graph = is_joined and not any(map(_ROW_OF_A_MAZE.match, names))
    return 0 if is_a_graph or len(rows) > _MOST_IN_A_CAPTION else sum(map(len, rows))


def _start_of(data: bytes) -> str:
    """Decode the start of a file roughly, since most are mazes. A graph's is read again later."""
    is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return data[:_START_BYTES].decode("utf-16" if is_wide else "utf-8-sig", "ignore")


def _lists_edges(lines: list[Line], has_named_ends: bool) -> bool:
    facts = [words_of(line.text) for line in lines if KEYWORD.match(line.text)]
    others = [line.text for line in lines if not KEYWORD.match(line.text)]
    if separator := edge_table.separator_of(lines):
        rows = [[field.strip(' "') for field in text.split(separator)] for text in others]
        if (place := edge_table.header_place(rows)) is not None:
            # A row of a maze may say start and end too, but then the other rows say little new.
            below = {field for row in rows[place + 1 :] for field in row}
            return len(below - set(rows[place])) > 1
        rows = [list(filter(None, row)) for row in rows]
    else:
        rows = [[] if _SETTING.fullmatch(text) else words_of(text) for text in others]
    edges = [row for _, row in map(arrow_and_rest, rows) if _is_like_an_edge(row)]
    if not edges or len(edges) < _LEAST_SHARE_OF_EDGES * len(rows):
        return False
    names = {name for row in edges for name in row[:2]}
    # A maze's entrance may be given too, but by two numbers.
    is_about_a_node = (
        len(f) > 1 and f[1] in names and (len(f) == 2 or f[0] in ("h", "at")) for f in facts
    )
    if has_named_ends or any(is_about_a_node):
        return True
    # The rows of a narrow maze repeat themselves, and hold numbers or runs of one symbol.
    at_arrows = {name for row in rows if len(row) > 2 and row[1] in ONE_WAY for name in row[:3:2]}
    names = at_arrows or names
    words = [name for name in names if _WORD.fullmatch(name) and not _ROW_OF_A_MAZE.match(name)]
    is_varied = len({(a, b) for a, b, *_ in edges if a != b}) >= max(2, 0.8 * len(edges))
    return bool(at_arrows or is_varied) and len(words) > _LEAST_SHARE_OF_WORDS * len(names)


def _is_like_an_edge(row: list[str]) -> bool:
    return len(row) == 2 or (len(row) == 3 and is_a_number(row[2]))


def read_draft(data: bytes, format: str) -> Draft:
    if len(data) > MOST_BYTES:
        raise BadInput(f"a graph's file is read up to {MOST_BYTES >> 20} MiB")
    if format == "graphml":  # The libraries for these two are slow to load.
        from mazetrace.graph.files import graphml

        return graphml.read(data)
    if format == "dot":
        from mazetrace.graph.files import dot

        return dot.read(decoded(data))
    lines = lines_in(decoded(data))
    separator = edge_table.separator_of(lines)
    return edge_table.read(lines, separator) if separator else text_form.read(lines)
