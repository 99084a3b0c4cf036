"""What the gateway and the page say to each other, as JSON. page/page.js has the same types."""

from typing import Annotated

from msgspec import Meta, Struct

from mazetrace.maze.direction import Cell
from mazetrace.protocol.presentation import Count

MAX_SAID_BYTES = 256

_Coordinate = Annotated[int, Meta(ge=0, le=2**31)]


class Picture(Struct, frozen=True):
    svg: str  # Empty for an overview,
    png: bytes  # which comes as this.
    width: int
    height: int
    # Where the maze lies in it, and the side of a cell.
    left: float
    top: float
    scale: float
    rows: int
    cols: int


class Panel(Struct, frozen=True):
    heading: str
    solved: bool | None
    counts: str
    sentence: str
    picture: Picture


class Prompt(Struct, frozen=True):
    question: int
    panel: int
    is_open: bool
    text: str


class View(Struct, frozen=True, tag="view"):
    title: str
    status: str
    note: str = ""
    panels: tuple[Panel, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()  # Colours and their meanings.
    prompt: Prompt | None = None


class Personal(Struct, frozen=True, tag="personal"):
    """For one browser. It is also sent now and then, to show that the connection stands."""

    question: int | None = None
    cell: Cell | None = None  # The answer that counts.
    was_right: bool | None = None
    text: str = ""


class Said(Struct, frozen=True):
    """All that a browser can say. With no field, it says that it is still there."""

    drawn: bool = False  # It is ready for the next view.
    question: Count | None = None
    cell: tuple[_Coordinate, _Coordinate] | None = None
