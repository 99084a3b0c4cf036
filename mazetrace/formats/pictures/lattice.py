"""Finding the regular spacing on which a picture's walls begin and end, one direction at a time."""

from typing import NamedTuple

import numpy as np

from mazetrace.system.arrays import F64, I64, Bools

_LINES_SAMPLED = 400
_MOST_AXES = 2
_MOST_PEAKS = 60
_LEAST_AGREEMENT = 0.55
_LEAST_SHARE_ON_LATTICE = 0.7
_EVEN = 1.4  # Walls and corridors that differ in width by less than this factor are blocks.
_EXACT = 0.99  # With this share of the edges on it, a lattice fits to the pixel.
_STRAY = 0.05  # A regular drawing has no more than this share of its edges off the lattice.
_FINE_PITCH = 4  # Any drawing lies near a lattice that is this fine.
_LEAST_PITCH = 2.0  # A finer lattice is the pixels themselves.
_LEAST_PLACES, _FEW_PLACES = 3, 16  # With these many edges, a spacing shows, and shows surely.
_HAIR = 0.2  # Places that are this close, in pixels, are the same place.


class Axis(NamedTuple):
    """Walls begin at `start` and end `wall` pixels later, give or take any number of pitches.

    Plain blocks begin and end on the same lines, so their `wall` is 0.
    """

    start: float
    pitch: float
    wall: float
    slack: float  # How far from its place an edge may be.

    @property
    def is_even(self) -> bool:
        thinner, thicker = sorted([self.wall, self.pitch - self.wall])
        return thicker <= _EVEN * thinner

    def halves(self, pixels: I64) -> Bools:
        """Which of these pixels have the edge of a wall running through their middles."""
        begin, end = (_error(pixels + 0.5 - self.start - at, self.pitch) for at in (0, self.wall))
        is_halved: Bools = np.minimum(np.abs(begin), np.abs(end)) < _HAIR
        return is_halved

    def strips(self, length: int) -> tuple[F64, F64]:
        """Where each strip begins and ends: a wall, a corridor, and so on, and a wall last.

        They reach past both ends of a picture of this length.
        """
        first = self.start % self.pitch - 2 * self.pitch
        starts = first + self.pitch * np.arange(int(length / self.pitch) + 5)
        cuts = np.column_stack([starts, starts + self.wall]).ravel()
        return cuts[:-1], cuts[1:]


def fit_axes(wall: Bools, origin: int) -> list[Axis]:
    """The spacings that fit the edges along the rows of `wall`, coarsest first.

    `origin` is the place of its first column in the picture.
    """
    sample = _some_rows(wall)
    # An edge at x lies between pixels x - 1 and x.
    begins = np.append(0, np.count_nonzero(sample[:, 1:] & ~sample[:, :-1], axis=0))
    ends = np.append(0, np.count_nonzero(sample[:, :-1] & ~sample[:, 1:], axis=0))
    places = np.flatnonzero(begins + ends)
    if len(places) < _LEAST_PLACES or not begins.any() or not ends.any():
        return []
    span = int(places[-1] - places[0])

    # At the lattice's frequency all beginnings are in phase, and so are all ends.
    size = 1 << min(22, (32 * len(begins)).bit_length())
    strength = np.abs(np.fft.rfft(begins, size)) + np.abs(np.fft.rfft(ends, size))
    agreement = np.append(strength / strength[0], 0)
    is_peak = (agreement[1:-1] > agreement[:-2]) & (agreement[1:-1] >= agreement[2:])
    peaks = np.flatnonzero(is_peak & (agreement[1:-1] >= _LEAST_AGREEMENT)) + 1

    rough: list[Axis] = []
    exact: list[Axis] = []
    for pitch in (size / peaks[size / peaks <= span + 1])[:_MOST_PEAKS].tolist():
        axis, share = _refined(begins, ends, pitch, span)
        if share >= _LEAST_SHARE_ON_LATTICE:
            (exact if share > _EXACT else rough).append(axis._replace(start=axis.start + origin))
        if len(exact) == _MOST_AXES:
            break
    # A few scattered blocks fit many spacings closely, but only one to the very pixel.
    step = int(np.gcd.reduce(np.diff(places)))
    is_new = step > _LEAST_PITCH and all(abs(axis.pitch - step) > _HAIR / 4 for axis in exact)
    if is_new and len(places) < _FEW_PLACES:
        exact.append(Axis(float(places[0] + origin), step, 0.0, 0.75))
    # A few long walls fit many spacings roughly, and these must not crowd out the true one.
    return sorted(rough[:_MOST_AXES] + exact, key=lambda axis: -axis.pitch)


def share_off_lattice(wall: Bools, origin: int, axis: Axis) -> float:
    """The share of the edges along the rows of `wall` that miss the axis's lines."""
    sample = _some_rows(wall)
    edges = np.count_nonzero(sample[:, 1:] != sample[:, :-1], axis=0)
    places = np.arange(len(edges)) + origin + 1.0 - axis.start
    errors = np.minimum(*(np.abs(_error(places - side, axis.pitch)) for side in (0, axis.wall)))
    return float(edges[errors > axis.slack].sum() / max(1, edges.sum()))


def lies_on_a_lattice(wall: Bools) -> bool:
    """Whether the edges keep to a spacing of several pixels, both across and down."""
    return all(
        any(
            _FINE_PITCH < axis.pitch < view.shape[1] / 3
            and share_off_lattice(view, 0, axis) < _STRAY
            for axis in fit_axes(view, 0)
        )
        for view in (wall, wall.T)
    )


def usual_widths(wall: Bools) -> tuple[int, int]:
    """The least common widths, in pixels, of a wall and of a corridor."""
    widths = []
    rows, cols = _some_rows(wall), _some_rows(wall.T)
    for masks in [(rows, cols), (~rows, ~cols)]:
        counts = np.bincount(np.concatenate([_run_lengths(mask) for mask in masks]), None, 2)
        widths.append(max(1, int((counts >= 0.15 * counts.max()).argmax())))
    return widths[0], widths[1]


def _some_rows(mask: Bools) -> Bools:
    if len(mask) <= _LINES_SAMPLED:
        return mask
    return mask[np.random.default_rng(0).choice(len(mask), _LINES_SAMPLED, replace=False)]


def _run_lengths(mask: Bools) -> I64:
    edges = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))), axis=1))
    return edges[1::2] - edges[0::2]


def _error(places: F64, pitch: float) -> F64:
    """How far each place is past the nearest multiple of the pitch."""
    return places - np.round(places / pitch) * pitch


def _refined(begins: I64, ends: I64, pitch: float, span: int) -> tuple[Axis, float]:
    """The axis of about this pitch that fits best, and the share of the edges that lie on it."""
    places = np.concatenate([np.flatnonzero(begins), np.flatnonzero(ends)])
    weights = np.concatenate([begins[begins > 0], ends[ends > 0]])
    is_end = np.arange(len(places)) >= np.count_nonzero(begins)
    turns = weights * np.exp(2j * np.pi * places / pitch)
    start, end = (np.angle(turns[side].sum()) / (2 * np.pi) * pitch for side in (~is_end, is_end))
    slack = (
        0.6 if pitch < _LEAST_PITCH + 1 else max(0.75, min(pitch / 5, 1.1 + pitch / 25, span / 40))
    )

    # Least squares on the edges that are near a line, so that a frame or a letter has no pull.
    for reach in (2 * slack, slack):
        offsets = places - np.where(is_end, end, start)
        pull = np.sqrt(weights) * (np.abs(_error(offsets, pitch)) <= reach)
        terms = np.column_stack([~is_end, is_end, np.round(offsets / pitch)]) * pull[:, None]
        change = np.linalg.lstsq(terms, _error(offsets, pitch) * pull)[0]
        start, end, pitch = start + change[0], end + change[1], max(_LEAST_PITCH, pitch + change[2])

    errors = _error(places - np.where(is_end, end, start), pitch)
    share = weights[np.abs(errors) <= slack].sum() / weights.sum()
    wall = (end - start) % pitch
    if min(wall, pitch - wall) < 2 * _HAIR:
        wall = 0.0
    return Axis(float(start), float(pitch), float(wall), slack), float(share)
