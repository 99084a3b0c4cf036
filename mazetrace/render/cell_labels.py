"""What is written in the cells: the ends' letters, costs, a search's marks, and numbers."""

from collections.abc import Iterator

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.render.cell_values import can_have_values, values_of
from mazetrace.render.frame import Frame, State
from mazetrace.render.ground import ground_inks
from mazetrace.render.palette import MARK_OPACITY, Palette, mixed
from mazetrace.render.shapes import UNPAINTED, Discs, Polygons, Shape, Text
from mazetrace.system.arrays import U8, Window

# Letters fade in between these heights, in pixels.
_LEAST_LETTER, _CLEAR_LETTER = 5.0, 8.0
_DIGIT_WIDTH = 0.62  # A digit's width, as a share of the font's size.
# Where g, h and f stand in a cell that has all three, and how high each may be.
_GHF_PLACES = {"g": (0.27, 0.2, 0.25), "h": (0.73, 0.2, 0.25), "f": (0.5, 0.55, 0.4)}
# In print the path is a black line through the middle, so f keeps clear of that too.
_GHF_PLACES_IN_PRINT = {"g": (0.28, 0.24, 0.23), "h": (0.72, 0.24, 0.23), "f": (0.73, 0.69, 0.3)}
_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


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
        self._is_taken = np.zeros(
            self._inks.shape, bool
        )  # Whether a cell has more than a cost in it.
        self.has_text = False  # Whether `shapes` has written any number or mark.

    def shapes(self) -> list[Shape]:
        texts = [*self._numbers(), *self._marks()]
        self.has_text = bool(texts)
        costs, letters = list(self._costs()), list(self._letters())
        return [*self._backings([*texts, *letters]), *texts, *costs, *letters]

    def _backings(self, texts: list[Text]) -> Iterator[Shape]:
        """In print a diagonal path crosses the corners of its cells, so it passes behind text."""
        frame = self._frame
        has_corner_text = self.has_text and frame.look.labels == "ghf"
        if not (self._colours.is_for_print and frame.spec.diagonals and has_corner_text):
            return
        path = set(zip(*(each.tolist() for each in frame.path_cells), strict=True))
        boxes = [
            _SQUARE * (_DIGIT_WIDTH * _width_in_digits(text.text), 1) * text.size + (text.x, text.y)
            for text in texts
            if (int(text.y), int(text.x)) in path
        ]
        if boxes:
            yield Polygons(np.array(boxes), self._colours.floor)

    def _numbers(self) -> Iterator[Text]:
        look = self._frame.look
        if not look.has_numbers or not can_have_values(self._frame.maze):
            return
        is_for_print = self._colours.is_for_print
        three_places = _GHF_PLACES_IN_PRINT if is_for_print else _GHF_PLACES
        places = three_places if look.labels == "ghf" else {look.labels: (0.5, 0.5, 0.42)}
        if not self._opacity(max(size for _, _, size in places.values())):
            return
        values = {name: values_of(self._frame, name, self._window) for name in places}
        cells = np.argwhere(~np.isnan(values[list(places)[-1]])).tolist()
        texts, sizes = {}, {}
        for name, (x, _, size) in places.items():
            texts[name] = [f"{values[name][row, col]:.1f}".removesuffix(".0") for row, col in cells]
            room = 0.38 if x != 0.5 else 0.56 if is_for_print else 0.86
            digits = max(map(_width_in_digits, texts[name]), default=1)
            sizes[name] = min(size, room / _DIGIT_WIDTH / digits)
        if is_for_print and look.labels == "ghf":  # There f has no more room, but must stand out.
            sizes["g"] = sizes["h"] = min(sizes["g"], sizes["h"], 0.88 * sizes["f"])
        for name, (x, y, _) in places.items():
            if self._opacity(sizes[name]):
                for (row, col), text in zip(cells, texts[name], strict=True):
                    yield self._text((row, col), text, x, y, sizes[name])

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

    def _costs(self) -> Iterator[Shape]:
        costs, colours = self._frame.maze.costs, self._colours
        is_beside_text = self.has_text or self._frame.look.has_numbers
        size = 0.22 if is_beside_text else 0.33
        if costs is None or not self._opacity(size):
            return
        cells = np.argwhere(costs[self._window] > 1)
        digits = [str(cost) for cost in costs[self._window][tuple(cells.T)]]
        if not is_beside_text:
            ends = {cell for cell, _, _ in self._frame.labelled_ends()}
            for (row, col), digit in zip(cells.tolist(), digits, strict=True):
                if colours.is_for_print and (self._top + row, self._left + col) not in ends:
                    yield from self._cost_in_print((row, col), digit)
                else:
                    yield self._text((row, col), digit, 0.17, 0.22, size)
            return
        # Beside numbers, a cost is on a disc, so that it is never read as one of their digits.
        centres = cells[:, ::-1] + (self._left + 0.17, self._top + 0.83)
        fill = colours.text if colours.is_for_print else colours.costly
        yield Discs(centres, 0.14, fill)
        for (x, y), digit in zip(centres.tolist(), digits, strict=True):
            yield Text(x, y, digit, size, colours.text_on(fill), opacity=self._opacity(size))

    def _cost_in_print(self, cell: Cell, digit: str) -> Iterator[Shape]:
        """A large digit on a disc, which fits inside a ring and is a bead on the path's line."""
        colours = self._colours
        fill = colours.line if self._states[cell] == self._frame.path_state else colours.floor
        x, y = self._left + cell[1] + 0.5, self._top + cell[0] + 0.5
        yield Discs(np.array([[x, y]]), 0.32, fill)
        yield Text(x, y, digit, 0.58, colours.text_on(fill), opacity=self._opacity(0.58))

    def _letters(self) -> Iterator[Text]:
        for (row, col), letter, _ in self._frame.labelled_ends():
            cell = row - self._top, col - self._left
            if 0 <= cell[0] < len(self._inks) and 0 <= cell[1] < self._inks.shape[1]:
                # In print, f has the bottom right corner.
                has_f = self._colours.is_for_print and self._frame.look.labels == "ghf"
                in_corner = 0.3 if has_f else 0.85, 0.72 if has_f else 0.83, 0.28
                x, y, size = in_corner if self._is_taken[cell] else (0.5, 0.5, 0.62)
                yield self._text(cell, letter, x, y, size)._replace(is_bold=True, opacity=1)

    def _text(
        self, cell: Cell, text: str, x: float, y: float, size: float, tint: str | None = None
    ) -> Text:
        colours = self._colours
        under = colours.floor if colours.is_for_print else colours.ink_names[self._inks[cell]]
        if self._heat is not None and self._heat[cell] != UNPAINTED:
            under = colours.heat[self._heat[cell]]
        is_on_line = x == 0.5 and self._states[cell] == State.PATH and not self._frame.is_of_a_mouse
        under = colours.pale_line if is_on_line and not colours.is_for_print else under
        self._is_taken[cell] |= x >= 0.5
        x, y = self._left + cell[1] + x, self._top + cell[0] + y
        under = under if tint is None else mixed(under, tint, MARK_OPACITY)
        return Text(x, y, text, size, colours.text_on(under), opacity=self._opacity(size))

    def _opacity(self, size: float) -> float:
        share = (size * self._pixels - _LEAST_LETTER) / (_CLEAR_LETTER - _LEAST_LETTER)
        return min(max(round(share, 2), 0), 1)


def _width_in_digits(text: str) -> float:
    return len(text) - 0.5 * ("." in text)
