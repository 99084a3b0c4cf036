"""What is written in the cells: the ends' letters, costs, a search's marks, and numbers."""

from collections.abc import Iterator

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.render.cell_values import can_have_values, values_of
from mazetrace.render.frame import Frame, State
from mazetrace.render.ground import ground_inks
from mazetrace.render.palette import MARK_OPACITY, Palette, mixed
from mazetrace.render.shapes import UNPAINTED, Discs, Shape, Text
from mazetrace.system.arrays import U8, Window

# Letters fade in between these heights, in pixels.
_LEAST_LETTER, _CLEAR_LETTER = 5.0, 8.0
_DIGIT_WIDTH = 0.62  # A digit's width, as a share of the font's size.
# Where g, h and f stand in a cell that has all three, and how high each may be.
_GHF_PLACES = {"g": (0.27, 0.2, 0.25), "h": (0.73, 0.2, 0.25), "f": (0.5, 0.62, 0.4)}


class Labeller:
    """Labels a window of a frame, at `pixels` a cell. `heat` has the heat map's inks, if any."""

    def __init__(
        self, frame: Frame, colours: Palette, window: Window, pixels: float, heat: U8 | None
    ) -> None:
        self._frame, self._colours, self._window, self._pixels = frame, colours, window, pixels
        self._top, self._left = window[0].start or 0, window[1].start or 0
        self._heat = heat
        self._inks = ground_inks(frame, window)
        self._states = frame.states(window)
        self._is_taken = np.zeros(self._inks.shape, bool)  # Whether a cell's middle has text.
        self._plates: dict[str, list[tuple[float, float]]] = {}

    def shapes(self) -> list[Shape]:
        texts = [*self._numbers(), *self._marks(), *self._costs(), *self._letters()]
        plates = [Discs(np.array(at), 0.31, colour) for colour, at in self._plates.items()]
        return [*plates, *texts]

    def _numbers(self) -> Iterator[Text]:
        look = self._frame.look
        if not look.has_numbers or not can_have_values(self._frame.maze):
            return
        places = _GHF_PLACES if look.labels == "ghf" else {look.labels: (0.5, 0.5, 0.42)}
        if not self._opacity(max(size for _, _, size in places.values())):
            return
        values = {name: values_of(self._frame, name, self._window) for name in places}
        cells = np.argwhere(~np.isnan(values[list(places)[-1]])).tolist()
        for name, (x, y, size) in places.items():
            texts = [f"{values[name][row, col]:.1f}".removesuffix(".0") for row, col in cells]
            room = 0.86 if x == 0.5 else 0.38
            size = min(size, room / _DIGIT_WIDTH / max(map(_width_in_digits, texts), default=1))
            for (row, col), text in zip(cells, texts, strict=True) if self._opacity(size) else ():
                yield self._text((row, col), text, x, y, size)

    def _marks(self) -> Iterator[Text]:
        if not self._opacity(0.45):
            return
        for (row, col), text, tint in self._frame.marks(self._window):
            cell = row - self._top, col - self._left
            # Programs for mms expect a cell to hold two lines of five characters.
            lines = [text[:5], text[5:]] if 5 < len(text) <= 10 else [text]
            size = min(0.45, 1.4 / max(1, len(lines[0])))
            if text and self._opacity(size) and not self._is_taken[cell]:
                for place, line in enumerate(lines):
                    y = 0.5 + 1.2 * size * (place - (len(lines) - 1) / 2)
                    yield self._text(cell, line, 0.5, y, size, tint)

    def _costs(self) -> Iterator[Text]:
        costs = self._frame.maze.costs
        if costs is not None and self._opacity(0.26):
            for row, col in np.argwhere(costs[self._window] > 1).tolist():
                # Beside numbers, a cost keeps to the bottom left, so that it is never taken for g.
                is_low = self._is_taken[row, col] or self._frame.look.has_numbers
                y, size = (0.76, 0.22) if is_low else (0.2, 0.33)
                if self._opacity(size):
                    yield self._text((row, col), str(costs[self._window][row, col]), 0.15, y, size)

    def _letters(self) -> Iterator[Text]:
        for (row, col), letter, _ in self._frame.labelled_ends():
            cell = row - self._top, col - self._left
            if 0 <= cell[0] < len(self._inks) and 0 <= cell[1] < self._inks.shape[1]:
                x, y, size = (0.85, 0.83, 0.28) if self._is_taken[cell] else (0.5, 0.5, 0.62)
                yield self._text(cell, letter, x, y, size)._replace(is_bold=True, opacity=1)

    def _text(
        self, cell: Cell, text: str, x: float, y: float, size: float, tint: str | None = None
    ) -> Text:
        colours, state = self._colours, self._states[cell]
        under = colours.floor if colours.is_for_print else colours.ink_names[self._inks[cell]]
        if self._heat is not None and self._heat[cell] != UNPAINTED:
            under = colours.heat[self._heat[cell]]
        is_middle, x, y = x == 0.5, self._left + cell[1] + x, self._top + cell[0] + y
        if is_middle and state in (State.PATH, State.ATTEMPT):  # A plate hides the path's line.
            self._plates.setdefault(under, []).append((x, y))
        self._is_taken[cell] |= is_middle
        under = under if tint is None else mixed(under, tint, MARK_OPACITY)
        return Text(x, y, text, size, colours.text_on(under), opacity=self._opacity(size))

    def _opacity(self, size: float) -> float:
        share = (size * self._pixels - _LEAST_LETTER) / (_CLEAR_LETTER - _LEAST_LETTER)
        return min(max(round(share, 2), 0), 1)


def _width_in_digits(text: str) -> float:
    return len(text) - 0.5 * ("." in text)
