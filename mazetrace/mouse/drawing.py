"""What a mouse has drawn: colours, texts, and the walls that it has declared."""

from mazetrace.maze.direction import EAST, NORTH, SOUTH, WEST, Cell

SIDES = {"n": (NORTH, SOUTH), "e": (EAST, WEST), "s": (SOUTH, NORTH), "w": (WEST, EAST)}
COLOURS = {
    "k": None,  # Black is the floor's colour in mms, so mice use it to erase.
    "b": 0x0000B3,
    "a": 0xB3B3B3,
    "c": 0x006666,
    "g": 0x00B300,
    "o": 0xB36600,
    "r": 0xCC0000,
    "w": 0xE4E4E4,  # White would not show on a white floor.
    "y": 0xB3B300,
    "B": 0x000033,
    "C": 0x003333,
    "A": 0x1A1A1A,
    "G": 0x004D00,
    "O": 0x331A00,
    "R": 0x4D0000,
    "V": 0x330033,
    "Y": 0x333300,
}


class Drawing:
    """A drawing's cells are (row, col). The simulator drops any that are off the maze."""

    def __init__(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols
        self.walls: dict[Cell, int] = {}  # The bits of the sides that are declared.
        self.colours: dict[Cell, int | None] = {}
        self.texts: dict[Cell, str] = {}
        self.touched: set[Cell] = set()  # The cells that changed since the recorder last took them.

    def set_wall(self, cell: Cell, side: str, stands: bool) -> None:
        way, back = SIDES[side]
        if bool(self.walls.get(cell, 0) & way.bit) == stands:
            return
        row, col = way.step_from(cell)
        sides = [(cell, way.bit)]
        if 0 <= row < self._rows and 0 <= col < self._cols:
            sides.append(((row, col), back.bit))
        for each, bit in sides:
            self.walls[each] = self.walls.get(each, 0) ^ bit
            self.touched.add(each)

    def set_colour(self, cell: Cell, colour: int | None) -> None:
        self.colours[cell] = colour
        self.touched.add(cell)

    def set_text(self, cell: Cell, text: str) -> None:
        self.texts[cell] = text
        self.touched.add(cell)

    def clear_colours(self) -> None:
        self.touched.update(self.colours)
        self.colours.clear()

    def clear_texts(self) -> None:
        self.touched.update(self.texts)
        self.texts.clear()
