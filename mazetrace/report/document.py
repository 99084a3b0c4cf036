"""A report as plain data. All text is plain: each output format escapes it."""

from dataclasses import dataclass

from mazetrace.render.frame import Frame


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # The lead is set in bold before the text.


@dataclass(frozen=True)
class Bullets:
    items: list[str]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1  # The columns after these hold numbers.


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Chart:
    file_name: str
    name: str  # The name stands in for the picture where that cannot be seen.
    description: str
    png: bytes
    narrow_png: bytes  # The same chart for a phone, with its panels one above another.


@dataclass(frozen=True)
class Pictures:
    """One maze, as each algorithm left it."""

    frames: dict[str, Frame]


Block = Heading | Paragraph | Bullets | Table | Command | Chart | Pictures


def number(value: float) -> str:
    """The value to one decimal, or to more where a small one would otherwise read as 0."""
    return f"{value:.1g}" if 0 < value < 0.1 else f"{value:,.1f}".removesuffix(".0")
