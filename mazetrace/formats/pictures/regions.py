"""Where in a picture the maze may be, among margins, captions, frames and a window's bars."""

from collections.abc import Iterator

import numpy as np

from mazetrace.formats.pictures.colours import brightness
from mazetrace.formats.pictures.decoding import Picture
from mazetrace.system.arrays import Bools, Window

_MOST_CUTS = 6
_DETAIL = 0.15  # A part with a smaller share of the picture's edges is not its subject.
_EDGE, _EDGE_IF_LOSSY = 6, 20  # Neighbours that are fewer of 128 greys apart are one colour.
_LONG_LINE, _NO_LINE = 0.9, np.inf  # A frame runs along this share of a row.
# Each cut is the length of line at which it parts bands, and the share of the busiest band's edges
# that a band needs to stay. The gentlest is first, and the next is for where it cuts nothing off.
_CUTS = [(_NO_LINE, 0.4), (_NO_LINE, 1.0), (_LONG_LINE, 0.4)]


def regions(picture: Picture) -> Iterator[Window]:
    """List the whole picture, and then ever smaller parts, each the busiest part of the last."""
    yield (window := picture.whole)
    # Greys of seven bits, and their differences, take only a byte for each pixel.
    greys = (brightness(picture.colours) / 2).astype(np.int8)[picture.codes]
    step = _EDGE_IF_LOSSY if picture.is_lossy else _EDGE
    upright = np.pad(np.abs(np.diff(greys, axis=1)) > step, [(0, 0), (1, 0)])
    level = np.pad(np.abs(np.diff(greys, axis=0)) > step, [(1, 0), (0, 0)])
    del greys
    for _ in range(_MOST_CUTS):
        for cut in _CUTS:
            rows = _busiest_rows(upright, level, window, *cut)
            part = rows, _busiest_rows(level.T, upright.T, (window[1], rows), *cut)
            if part != window:
                break
        if part == window or np.count_nonzero(upright[part]) < _DETAIL * np.count_nonzero(upright):
            return
        yield (window := part)


def _busiest_rows(upright: Bools, level: Bools, window: Window, line: float, share: float) -> slice:
    """Cut the rows into bands at blank rows and long lines, and keep the bands with most edges."""
    rows, edges = window[0], np.count_nonzero(upright[window][:, 1:], axis=1)
    if not len(busy := np.flatnonzero(edges)):
        return rows
    bands = np.cumsum((edges == 0) | (level[window].mean(axis=1) >= line))[busy]
    totals = np.bincount(bands, edges[busy])
    kept = busy[totals[bands] >= share * totals.max()]
    return slice(rows.start + int(kept[0]), rows.start + int(kept[-1]) + 1)
