"""The parts of an HTML page that can hold a maze: a <pre>, a table, or else all its text."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lxml import etree
from PIL import ImageColor

from mazetrace.errors import BadInput
from mazetrace.formats.containers.sheet import Sheet, SheetCell, check_sheet_size
from mazetrace.formats.guess.cell_words import CELL_WORDS

_LINE_ENDS = {"br", "tr", "div", "p", "li", "title", "h1", "h2", "h3", "h4", "h5", "h6"}
# lxml reads these characters, but refuses to write them into a page.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPAN = re.compile("[0-9]{1,4}")
_SIDES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}


def parse(text: str) -> Any:
    """Return the page's root element, without its styles. A script may hold the maze."""
    check_sheet_size(len(re.findall(r"(?i)<(?=t[dh]\b)", text)))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # Within a body, the spaces that a page starts with are kept, and nothing ends the page early.
    body = "<body>" + re.sub(r"(?i)</(?:body|html)>", "", text)
    root = etree.fromstring(body.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # lxml has dropped the rest of the page.
        raise BadInput("this HTML is nested too deeply, or has too many tags that are not closed")
    etree.strip_elements(root, "style", with_tail=False)
    for element in root.iter(*_LINE_ENDS):
        # The line end that follows a <br> in the page's source is the same line end.
        tail = (element.tail or "").removeprefix("\n")
        element.tail = "\n" + _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", tail)
    return root


def preformatted(root: Any) -> list[str]:
    """Return the text of each <pre>. The lines of the first keep their numbers."""
    blocks = root.xpath("//pre[not(ancestor::pre)]")
    first = ["\n" * (block.sourceline - 1) + text_of(block) for block in blocks[:1]]
    return first + [text_of(block) for block in blocks[1:]]


def text_of(element: Any) -> str:
    text = "".join(element.itertext()) if len(element) else element.text or ""
    return text.replace("\xa0", " ")


def tables(root: Any) -> list[Sheet]:
    """Return each table's rows. A table inside another's cell is a table of its own."""
    found: dict[Any, dict[Any, list[SheetCell]]] = {}
    total = 0
    # A cell can hold later ones, so the last is read first, and emptied.
    for element in reversed(list(root.iter("td", "th"))):
        cell = _styled(*(element.get(name, "") for name in ("class", "style", "bgcolor")))
        if text := text_of(element).strip():
            cell = cell._replace(text=text)
        span = _SPAN.fullmatch(element.get("colspan", ""))
        count = int(span[0]) if span else 1
        check_sheet_size(total := total + count)
        table, row = (next(element.iterancestors(tag), None) for tag in ("table", "tr"))
        found.setdefault(table, {}).setdefault(row, []).extend([cell] * count)
        element.clear(keep_tail=True)
    return [[row[::-1] for row in reversed(rows.values())] for rows in reversed(found.values())]


@lru_cache
def _styled(classes: str, style: str, bgcolor: str) -> SheetCell:
    """Return the cell that these attributes describe. A class such as "wall" gives its symbol."""
    names, style = re.findall("[A-Z]+", classes.upper()), style.lower()
    symbol = max((CELL_WORDS.get(name, "") for name in names), default="")
    paint = re.search(r"background(?:-color)? ?: ?([^;]{1,40})", style)
    ruled = [s for s in _SIDES if re.search(rf"border-{_SIDES[s]} ?:[^;]{{0,30}}solid", style)]
    fill = None
    with suppress(ValueError):
        fill = bytes(ImageColor.getrgb((paint[1] if paint else bgcolor).strip())[:3])
    return SheetCell(symbol, fill, "".join(ruled))
