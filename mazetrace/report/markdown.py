"""The report as Markdown."""

import re
from collections.abc import Sequence
from typing import assert_never

from tabulate import tabulate

from mazetrace.render.captions import caption
from mazetrace.render.text import draw_text, key_to
from mazetrace.report import document as doc

_WIDEST_LINE = 125
_TALLEST_PICTURE = 125
_GUTTER = "   "


def to_markdown(blocks: Sequence[doc.Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(level, text):
            return f"{'#' * level} {_escaped(text)}"
        case doc.Paragraph(text, lead):
            return f"**{_escaped(lead)}** {_escaped(text)}".strip() if lead else _escaped(text)
        case doc.Bullets(items):
            return "\n".join(f"- {_escaped(item)}" for item in items)
        case doc.Table(header, rows, text_columns):
            sides = ["left" if place < text_columns else "right" for place in range(len(header))]
            lines = [list(map(_escaped, line)) for line in (header, *rows)]
            # Left to parse numbers, tabulate would rewrite a maze's name such as 1e3 or 007.
            return tabulate(lines, "firstrow", "pipe", colalign=sides, disable_numparse=True)
        case doc.Command(text):
            return _fenced(text, "sh")
        case doc.Chart(file_name, name, description):
            return f"![{_escaped(name)}]({file_name})\n\n{_escaped(description)}"
        case doc.Pictures():
            captions = [caption(name, frame) for name, frame in block.frames.items()]
            return f"{_pictures(block)}\n\n{_block(doc.Bullets(captions))}"
        case _:
            assert_never(block)


def _pictures(block: doc.Pictures) -> str:
    maze = next(iter(block.frames.values())).maze
    too_large = "This maze is too large to draw as text; the HTML report has its pictures."
    if maze.size > _WIDEST_LINE * _TALLEST_PICTURE:
        return too_large
    panels = [[name, *draw_text(frame).split("\n")] for name, frame in block.frames.items()]
    width = max(len(line) for panel in panels for line in panel)
    if width > _WIDEST_LINE:
        return too_large
    abreast = (_WIDEST_LINE + len(_GUTTER)) // (width + len(_GUTTER))
    strips = [
        "\n".join(
            _GUTTER.join(line.ljust(width) for line in lines).rstrip()
            for lines in zip(*panels[first : first + abreast], strict=True)
        )
        for first in range(0, len(panels), abreast)
    ]
    key = key_to(list(block.frames.values()))
    if any(re.search(r"\d", line) for _name, *drawing in panels for line in drawing):
        key += ", 2 to 9 the cost of a cell not reached"
    return _fenced("\n\n".join([*strips, key]), "text")


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]#|~$])", r"\\\1", " ".join(text.split()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
