"""A sheet as a Pillow image."""

from functools import lru_cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazetrace.render.palette import rgb
from mazetrace.render.shapes import (
    UNPAINTED,
    Bitmap,
    Cells,
    Discs,
    Group,
    Line,
    Polygons,
    Shape,
    Sheet,
    Strokes,
    Text,
    turning_points,
)
from mazetrace.system.arrays import F64

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_MOST_PIXELS_SMOOTHED = 12_000_000


def painted(sheet: Sheet) -> Image.Image:
    """Pillow does not smooth edges, so the sheet is drawn at twice its size and then reduced."""
    times = 2 if sheet.width * sheet.height <= _MOST_PIXELS_SMOOTHED else 1
    image = Image.new("RGB", (sheet.width * times, sheet.height * times), sheet.background)
    for group in sheet.groups:
        painter = _Painter(image, group, times)
        for shape in group.shapes:
            painter.paint(shape)
    return image.reduce(times)


@lru_cache(maxsize=1024)
def text_width(text: str, size: float) -> float:
    """Measuring is slow, and every frame of an animation measures the same texts."""
    return _font_for(text, size).getlength(text)


def _font_for(text: str, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return _font(max(1, size), text.isascii())


@lru_cache(maxsize=32)
def _font(size: float, is_for_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's font has little but ASCII, so other text is set in a font of matplotlib's."""
    if is_for_ascii:
        return ImageFont.load_default(size)
    return ImageFont.truetype(bundled_font("DejaVuSans"), size)


def bundled_font(name: str) -> Path:
    matplotlib = find_spec("matplotlib")  # Importing it would take half a second.
    assert matplotlib is not None
    return Path(str(matplotlib.origin)).parent / f"mpl-data/fonts/ttf/{name}.ttf"


class _Painter:
    def __init__(self, image: Image.Image, group: Group, times: int) -> None:
        self._image, self._times = image, times
        self._pen = ImageDraw.Draw(image, "RGBA")
        self._corner = np.array([group.left, group.top]) * times
        self._scale = group.scale * times

    def paint(self, shape: Shape) -> None:
        match shape:
            case Bitmap(image):
                self._paste(image, 0, 0, self._times)
            case Cells():
                self._cells(shape)
            case Line(points, colour, width):
                corners = turning_points(points)
                ends = np.array([[*a, *b] for a, b in pairwise(corners)]).reshape(-1, 4)
                self._strokes(Strokes(ends, colour, width))
                self._discs(Discs(corners, width / 2, colour))
            case Strokes():
                self._strokes(shape)
            case Discs():
                self._discs(shape)
            case Polygons(corners, fill, opacity):
                outlines = (self._placed(corners) - 0.5).reshape(-1, 2 * corners.shape[1])
                for outline in outlines.tolist():
                    self._pen.polygon(outline, (*rgb(fill), round(255 * opacity)))
            case Text():
                self._text(shape)

    def _placed(self, points: F64) -> F64:
        return np.asarray(points * self._scale + self._corner)

    def _paste(self, image: Image.Image, left: int, top: int, scale: float) -> None:
        size = round(image.width * scale), round(image.height * scale)
        image = image.resize(size, Image.Resampling.NEAREST)
        x, y = map(round, self._placed(np.array([left, top])))
        self._image.paste(image, (x, y), image if image.mode == "RGBA" else None)

    def _cells(self, cells: Cells) -> None:
        table = np.zeros((UNPAINTED + 1, 4), np.uint8)
        table[: len(cells.colours)] = [(*rgb(c), round(255 * cells.opacity)) for c in cells.colours]
        self._paste(Image.fromarray(table[cells.inks]), cells.left, cells.top, self._scale)

    def _strokes(self, strokes: Strokes) -> None:
        starts, stops = self._placed(strokes.ends[:, :2]), self._placed(strokes.ends[:, 2:])
        half = max(strokes.width * self._scale - 1, 0.01) / 2  # Pillow fills a polygon's edge too.
        ahead = (stops - starts) * (half / np.maximum(np.hypot(*(stops - starts).T), 1e-9))[:, None]
        aside, cap = ahead[:, ::-1] * (1, -1), 0 if strokes.cap == "butt" else ahead
        starts, stops = starts - cap, stops + cap
        corners = np.hstack([starts + aside, stops + aside, stops - aside, starts - aside])
        for each in np.round(corners - 0.501).tolist():
            self._pen.polygon(each, strokes.colour)

    def _discs(self, discs: Discs) -> None:
        width = round(discs.width * self._scale)
        radius = max(discs.radius * self._scale + width / 2 - 0.5, 0)
        for x, y in (self._placed(discs.centres) - 0.501).tolist():
            box = [round(edge) for edge in (x - radius, y - radius, x + radius, y + radius)]
            self._pen.ellipse(box, discs.fill, discs.outline, width)

    def _text(self, text: Text) -> None:
        x, y = self._placed(np.array([text.x, text.baseline]))
        size, ink = round(text.size * self._scale), (*rgb(text.colour), round(255 * text.opacity))
        font, bold = _font_for(text.text, size), size / 40 if text.is_bold else 0
        self._pen.text((x, y), text.text, ink, font, _ANCHORS[text.anchor], stroke_width=bold)
