"""A file on its way through a reader: its bytes, its lines, and what had to be assumed."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.read_options import ReadOptions
from mazetrace.system.text import DRAWING_ENCODINGS, decoded

# What word processors, web pages and East Asian keyboards make of plain characters.
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([0xA0, 0x2002, 0x2003, 0x2007, 0x2009, 0x202F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200C, 0x200D, 0x200E, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF], None),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([0x2010, 0x2011, 0x2013, 0x2212], "-"),
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
    0x2014: "--",
    0x2026: "...",
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},
}

_A_SLIP = 4.0  # The doubt about a reading in which a line has a mistake.


class Line(NamedTuple):
    number: int
    text: str


class Positions(NamedTuple):
    """Ends that a file gives as pairs of numbers, which may be row col or x y, from 0 or from 1."""

    entrance: tuple[int, int] | None
    exits: tuple[tuple[int, int], ...]
    given_by: str  # Messages name the giver, such as "the header".
    x_first: bool | None = None  # This is None if nothing makes one order the likelier.
    is_order_known: bool = False
    is_a_guess: bool = False  # Whether nothing but their place says that these are the ends.


class Legend(NamedTuple):
    """The symbols that a file names in words, as in `0 = wall`."""

    wall: str = ""
    entrance: str = ""
    exit: str = ""


class Source:
    most_lines = 2_100_000

    def __init__(self, data: bytes, options: ReadOptions, path: Path | None = None) -> None:
        self.path = path
        self.data = data
        self.options = options
        self.assumptions: list[str] = []
        self.positions: Positions | None = None
        self.legend = Legend()
        self.unsure_ends = ""  # This says what is open, if the ends could as well be others.
        self.spare_marks = ""  # This lists the marks, if one end has a mark and the other might.
        self.outer_text = ""  # What stood around the text on hand, and may hold a legend.
        self.doubt = 0.0  # evidence.py explains these points.
        self.mistake: BadInput | None = None
        self.may_have_costs = True  # The numbers of an editor's tiles are no costs.
        self.floor = ""  # The symbol that was taken for floor, which --invert makes wall.

    def fork(self, doubt: float = 0) -> "Source":
        """A copy for trying one reading, whose guesses leave this source as it is."""
        other = Source.__new__(Source)
        vars(other).update(vars(self), assumptions=[*self.assumptions], doubt=self.doubt + doubt)
        return other

    def assume(self, what: str, override: str = "", doubt: float = 0) -> None:
        self.assumptions.append(f"{what} ({override} overrides)" if override else what)
        self.doubt += doubt

    def blame(self, line: int, column: int, cause: str, doubt: float = _A_SLIP) -> None:
        """Note a mistake and read on. It is reported only if this reading is still the best."""
        if self.mistake is None:  # A second is often only the first again, seen in another way.
            self.mistake, self.doubt = mistake(line, column, cause), self.doubt + doubt

    @cached_property
    def text(self) -> str:
        text = plain_text(self.data)
        if not text or text.isspace():
            raise BadInput("the file is empty")
        return text

    def replace_text(self, text: str) -> None:
        """Go on with what a container holds, in place of the file's own text."""
        if not text or text.isspace():
            raise BadInput("this is not a maze: it has no cells")
        self.outer_text = vars(self).get("text", "")
        self.text = text
        for name in ("untrimmed_lines", "lines"):
            vars(self).pop(name, None)

    @cached_property
    def untrimmed_lines(self) -> list[Line]:
        if len(self.text) > self.most_lines and self.text.count("\n") > self.most_lines:
            raise BadInput(f"the text is past the limit of {self.most_lines:,} lines")
        return [Line(number, text) for number, text in enumerate(self.text.split("\n"), 1)]

    @cached_property
    def lines(self) -> list[Line]:
        return trimmed(self.untrimmed_lines)


def trimmed(lines: list[Line]) -> list[Line]:
    return [Line(number, text.rstrip()) for number, text in lines]


def is_blank(line: Line) -> bool:
    return not line.text.strip(' \t,;"')


def without_blank_ends(lines: list[Line]) -> list[Line]:
    filled = [place for place, line in enumerate(lines) if not is_blank(line)]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def plain_text(data: bytes) -> str:
    """Decode a file, and give it plain characters and plain line ends."""
    # DOS ends a text file with the byte 1A, which is no part of the text.
    text = decoded(data.rstrip(b"\x1a"), DRAWING_ENCODINGS)
    if not text.isascii():
        for code, plain in _PLAIN.items():
            text = text.replace(chr(code), plain or "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]{0,40}[mK]", "", text)
    text = text.rstrip("\x1a\x00").replace("\f", "").replace("\v", "\n")  # Word breaks lines so.
    if re.search(r"[\x00-\x08\x0e-\x1f]", text[:65_536]) or (data and not data.strip(b"\x00")):
        hint = "; export the sheet as CSV or .xlsx" if data[:2] in (b"PK", b"\xd0\xcf") else ""
        raise BadInput(f"this is neither text nor a picture that Mazetrace can read{hint}")
    return text


def mistake(line: int, column: int, cause: str) -> BadInput:
    return BadInput(f"line {line}, column {column}: {cause}")
