"""The part of an HTML page that can hold a maze: a <pre>, a table, or else all its text."""

import re
from contextlib import suppress
from html.parser import HTMLParser

from mazetrace.formats.containers.sheet import Colour, SheetCell, check_sheet_size
from mazetrace.formats.guess.cell_words import CELL_WORDS

_LINE_ENDS = {"br", "tr", "div", "p", "li", "title", "h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN = {"script", "style"}


class Page(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text: list[str] = []
        self.preformatted: list[list[str]] = []  # Each starts with the line ends above it.
        self.tables: list[list[list[SheetCell]]] = []
        self._inside: set[str] = set()
        self._cells = 0
        self._has_ended_line = False
        # Never closed, since on a tag with no end `close` takes quadratic time in older Pythons.
        self.feed(f"{text}<br>")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._end_line()
        elif tag == "pre":
            self.preformatted.append(["\n" * (self.getpos()[0] - 1) * (not self.preformatted)])
        elif tag == "table" or (tag in ("tr", "td", "th") and not self.tables):
            self.tables.append([])
        if tag == "tr" or (tag in ("td", "th") and not self.tables[-1]):
            self.tables[-1].append([])
        if tag in ("td", "th"):
            self._start_cell({name: value or "" for name, value in attrs})
        self._inside.add("td" if tag == "th" else tag)

    def handle_endtag(self, tag: str) -> None:
        self._inside -= {"td"} if tag in ("th", "tr", "table") else {tag}
        if tag in _LINE_ENDS - {"br"}:
            self._end_line()

    def handle_data(self, data: str) -> None:
        if self._inside & _HIDDEN:
            return
        data = data.replace("\xa0", " ")
        if "td" in self._inside and data.strip() and self.tables[-1] and self.tables[-1][-1]:
            row = self.tables[-1][-1]
            row[-1] = row[-1]._replace(text=data.strip())
        # The line end that follows a <br> in the page's source is the same line end.
        self._write(data.removeprefix("\n") if self._has_ended_line else data)
        self._has_ended_line = False

    def _write(self, text: str) -> None:
        self.text.append(text)
        if "pre" in self._inside:
            self.preformatted[-1].append(text)

    def _end_line(self) -> None:
        self._write("\n")
        self._has_ended_line = True

    def _start_cell(self, attributes: dict[str, str]) -> None:
        classes = re.findall("[A-Z]+", attributes.get("class", "").upper())
        symbols = [CELL_WORDS[name] for name in classes if name in CELL_WORDS]
        style = attributes.get("style", "").lower()
        paint = re.search(r"background(?:-color)? ?: ?([^;]{1,40})", style)
        sides = zip("NESW", ("top", "right", "bottom", "left"), strict=True)
        ruled = "".join(
            side for side, name in sides if re.search(rf"border-{name} ?:[^;]{{0,30}}solid", style)
        )
        fill = _colour(paint[1] if paint else attributes.get("bgcolor", ""))
        span = attributes.get("colspan", "")
        count = int(span) if span.isascii() and span.isdigit() and len(span) < 5 else 1
        self._cells += count
        check_sheet_size(self._cells)
        self.tables[-1][-1] += [SheetCell(max(symbols, default=""), fill, ruled)] * count


def _colour(name: str) -> Colour | None:
    from PIL import ImageColor

    with suppress(ValueError):
        red, green, blue = (min(part, 255) for part in ImageColor.getrgb(name.strip())[:3])
        return red, green, blue
    return None
