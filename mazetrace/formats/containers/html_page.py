"""The parts of an HTML page that can hold a maze: a <pre>, a table, or else all its text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lxml import etree
from PIL import ImageColor

from mazetrace.errors import BadInput
from mazetrace.formats.containers.sheet import Sheet, SheetCell, check_sheet_size
from mazetrace.formats.guess.cell_words import CELL_WORDS

_LINE_ENDS = {"br", "tr", "div", "p", "li", "title", "h1", "h2", "h3", "h4", "h5", "h6"}
_CELLS = ("td", "th")
_SPAN = re.compile("[0-9]{1,4}")
_SIDES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}


def parse(text: str) -> Any:
    """Return the page's root element, without its scripts and styles."""
    check_sheet_size(len(re.findall(r"(?i)<(?=t[dh]\b)", text)))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # Within a body, the spaces that a page starts with are kept, and nothing ends the page early.
    body = "<body>" + re.sub(r"(?i)</(?:body|html)>", "", text)
    root = etree.fromstring(body.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # lxml has dropped the rest of the page.
        raise BadInput("this HTML is nested too deeply, or has too many tags that are not closed")
    etree.strip_elements(root, "script", "style", with_tail=False)
    return root


def preformatted(root: Any) -> list[str]:
    """Return the text of each <pre>. The lines of the first keep their numbers."""
    blocks = root.xpath("//pre[not(ancestor::pre)]")
    texts = [text_of(block) for block in blocks]
    if blocks:
        texts[0] = "\n" * (blocks[0].sourceline - 1) + texts[0]
    return texts


def text_of(element: Any, until: tuple[str, ...] = ()) -> str:
    """Return an element's text, up to the first tag in it that `until` names."""
    text = "".join(_pieces_of_text(element, until)) if len(element) else element.text or ""
    return text.replace("\xa0", " ")


def _pieces_of_text(outermost: Any, until: tuple[str, ...]) -> Iterator[str]:
    for event, element in etree.iterwalk(outermost, events=("start", "end")):
        if element.tag in until and element is not outermost:
            return
        if event == "start":
            yield element.text or ""
        elif element is not outermost:
            tail = element.tail or ""
            # The line end that follows a <br> in the page's source is the same line end.
            yield "\n" + tail.removeprefix("\n") if element.tag in _LINE_ENDS else tail


def tables(root: Any) -> list[Sheet]:
    """Return each table's rows. A table inside another's cell is a table of its own."""
    found: dict[Any, dict[Any, list[SheetCell]]] = {}
    total = 0
    for element in root.iter(*_CELLS):
        cell = _styled(*(element.get(name, "") for name in ("class", "style", "bgcolor")))
        if text := text_of(element, until=_CELLS).strip():
            cell = cell._replace(text=text)
        span = _SPAN.fullmatch(element.get("colspan", ""))
        count = int(span[0]) if span else 1
        check_sheet_size(total := total + count)
        table, row = (next(element.iterancestors(tag), None) for tag in ("table", "tr"))
        found.setdefault(table, {}).setdefault(row, []).extend([cell] * count)
    return [list(rows.values()) for rows in found.values()]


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
