"""Where in a picture the maze may be, among margins, captions, frames and a window's bars."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazetrace.formats.pictures.colours import brightness
from mazetrace.formats.pictures.decoding import Picture
from mazetrace.system.arrays import U8, Bools, Window

_MOST_REGIONS = 7
_LEAST_SHARE_OF_EDGES = 0.15


class _Cut(NamedTuple):
    at_lines: bool  # Whether to cut at long lines, such as a plot's frame, as at blank rows.
    least_share: float  # A band stays if it has this share of the busiest band's edges.


# The gentlest cut is first. The next is used only where the last cuts nothing off.
_CUTS = [_Cut(False, 0.4), _Cut(False, 1.0), _Cut(True, 0.4)]


def regions(picture: Picture) -> Iterator[Window]:
    """The whole picture, and then ever smaller parts of it, each the busiest part of the last."""
    height, width = picture.codes.shape
    window = slice(0, height), slice(0, width)
    yield window
    greys = brightness(picture.colours).astype(np.uint8)[picture.codes]
    step = 40 if picture.is_lossy else 12
    upright, level = _edges(greys, step), _edges(greys.T, step).T
    del greys
    all_edges = np.count_nonzero(upright)
    for _ in range(_MOST_REGIONS - 1):
        parts = (_busiest_part(upright, level, window, cut) for cut in _CUTS)
        smaller = next((part for part in parts if part != window), window)
        is_a_detail = np.count_nonzero(upright[smaller]) < _LEAST_SHARE_OF_EDGES * all_edges
        if smaller == window or is_a_detail:
            return
        window = smaller
        yield window


def _edges(greys: U8, step: int) -> Bools:
    """Which pixels differ from the one on their left."""
    is_edge = np.zeros_like(greys, bool)
    difference = np.maximum(greys[:, 1:], greys[:, :-1])
    difference -= np.minimum(greys[:, 1:], greys[:, :-1])
    np.greater(difference, step, out=is_edge[:, 1:])
    return is_edge


def _busiest_part(upright: Bools, level: Bools, window: Window, cut: _Cut) -> Window:
    rows, cols = window
    rows = _busiest_rows(upright, level, (rows, cols), cut)
    return rows, _busiest_rows(level.T, upright.T, (cols, rows), cut)


def _busiest_rows(upright: Bools, level: Bools, window: Window, cut: _Cut) -> slice:
    """Cut the rows into bands at blank rows, and keep the bands that have the most edges."""
    rows, cols = window
    edges = np.count_nonzero(upright[window][:, 1:], axis=1)
    busy = np.flatnonzero(edges)
    if not len(busy):
        return rows
    is_cut = edges == 0
    if cut.at_lines:
        is_cut |= np.count_nonzero(level[window], axis=1) >= 0.9 * (cols.stop - cols.start)
    bands = np.cumsum(is_cut)[busy]
    totals = np.bincount(bands, edges[busy])
    kept = busy[totals[bands] >= cut.least_share * totals.max()]
    return slice(rows.start + int(kept[0]), rows.start + int(kept[-1]) + 1)
