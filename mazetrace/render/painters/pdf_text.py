"""A line of text in a PDF, in any script.

ReportLab sets most text. It neither joins letters, nor writes from right to left, nor looks for
a missing letter in other fonts, so a line that needs any of those is drawn by matplotlib.
"""

import unicodedata
import warnings
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from mazetrace.render.painters.pixels import bundled_font
from mazetrace.system.arrays import F64

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
for _name in (REGULAR, BOLD):
    pdfmetrics.registerFont(TTFont(_name, str(bundled_font(_name))))

_RIGHT_TO_LEFT = ("R", "AL", "AN")
_LAST_TWO_BYTE_LETTER = 0xFFFF
_INVISIBLE = 3  # This is one of a PDF's modes for rendering text.


def width_of(text: str, size: float, font: str = REGULAR) -> float:
    if _is_simple(text, font):
        return float(pdfmetrics.stringWidth(text, font, size))
    return size * max((float(outline[:, 0].max()) for outline in _outlines(text)), default=0)


def write(canvas: Canvas, x: float, y: float, text: str, size: float, font: str = REGULAR) -> None:
    """Write in the canvas's fill colour, with the baseline starting at (x, y)."""
    if _is_simple(text, font):
        canvas.setFont(font, size)
        canvas.drawString(x, y, text)
        return
    canvas.saveState()
    canvas.transform(size, 0, 0, size, x, y)
    _fill_outlines(canvas, text)
    # Unseen text lies over the outlines, so that the line can be searched for and copied.
    canvas.addLiteral(f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC")
    canvas.setFont(REGULAR, 1)
    canvas.drawString(0, 0, "x" * len(text), mode=_INVISIBLE)
    canvas.addLiteral("EMC")
    canvas.restoreState()


def lacks_a_font(text: str) -> bool:
    """Whether the text has a letter that no font on this machine has, which is drawn as a box."""
    return not _is_simple(text, REGULAR) and not all(map(_family_with, text))


def _is_simple(text: str, font: str) -> bool:
    glyphs = pdfmetrics.getFont(font).face.charToGlyph
    return text.isascii() or all(
        ord(each) in glyphs
        and ord(each) <= _LAST_TWO_BYTE_LETTER
        and unicodedata.bidirectional(each) not in _RIGHT_TO_LEFT
        for each in text
    )


def _fill_outlines(canvas: Canvas, text: str) -> None:
    path = canvas.beginPath()
    for outline in _outlines(text):
        first, *rest = outline.tolist()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        path.close()
    canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)


@lru_cache(maxsize=16)
def _outlines(text: str) -> list[F64]:
    """The polygons that make up a line whose font's size is 1."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path
    from matplotlib.textpath import text_to_path

    families = list(dict.fromkeys(["DejaVu Sans", *filter(None, map(_family_with, text))]))
    with warnings.catch_warnings(action="ignore"):  # `lacks_a_font` tells of a missing letter.
        points, codes = text_to_path.get_text_path(FontProperties(families), text)
    polygons = Path(points, codes).to_polygons() if len(points) else []
    return [np.asarray(each) / text_to_path.FONT_SCALE for each in polygons]


@cache
def _family_with(letter: str) -> str | None:
    """The name of the first font that has a letter: ours, or else one of this machine's."""
    from matplotlib import font_manager

    for file in _font_files():
        with suppress(OSError, RuntimeError):  # A font may be damaged, or hold only bitmaps.
            font = font_manager.get_font(file)
            if (
                font.get_char_index(ord(letter))
                and "lastresort" not in font.postscript_name.lower()
            ):
                font_manager.fontManager.addfont(file)  # Its cached list may predate the font.
                return font.family_name
    return None


@cache
def _font_files() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    return [str(bundled_font(REGULAR)), *sorted(findSystemFonts())]
