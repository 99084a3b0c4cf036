"""A file on its way through a reader: its bytes, its lines, and what had to be assumed."""

import codecs
import html
import re
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from shared.errors import BadInput
from shared.formats.options import ReadOptions
from shared.wording import cause_of, printable

Parsed = TypeVar("Parsed")

_MOST_TEXT_BYTES = 64 << 20

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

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


class Line(NamedTuple):
    number: int
    text: str


class Source:
    def __init__(self, data: bytes, options: ReadOptions, path: Path | None = None) -> None:
        self.path = path
        self.data = data
        self.options = options
        self.assumptions: list[str] = []

    def assume(self, what: str, override: str = "") -> None:
        self.assumptions.append(f"{what} ({override} overrides)" if override else what)

    @cached_property
    def text(self) -> str:
        """The text with plain characters and plain line ends, and without a page around it."""
        text = _decode(self.data)
        if not text.isascii():
            for code, plain in _PLAIN.items():
                text = text.replace(chr(code), plain or "")
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if "\x1b" in text:
            text = re.sub(r"\x1b\[[0-9;]{0,40}[mK]", "", text)
        text = text.rstrip("\x1a\x00").replace("\f", "")
        if re.search(r"[\x00-\x08\x0e-\x1f]", text[:65_536]):
            hint = "; export the sheet as CSV" if self.data[:2] in (b"PK", b"\xd0\xcf") else ""
            raise BadInput(f"this is neither text nor a picture that Mazetrace can read{hint}")
        text = _without_markup(text)
        if not text or text.isspace():
            raise BadInput("the file is empty")
        return text

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(number, text.rstrip()) for number, text in enumerate(self.text.split("\n"), 1)]


def mistake(line: int, column: int, cause: str) -> BadInput:
    return BadInput(f"line {line}, column {column}: {cause}")


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # In DOS text these are the block and the box lines. In Windows text they are rare.
        is_dos = sum(map(data.count, b"\xdb\xb2\xb1\xc4\xb3\xcd\xba")) > len(data) / 20
        return data.decode("cp437" if is_dos else "cp1252", "replace")


def _without_markup(text: str) -> str:
    """The inside of a Markdown fence or of HTML. Lines keep their numbers where they can."""
    if "`" in text and len(parts := re.split(r"(?m)^ *```.*$", text)) == 3:
        return "\n" * parts[0].count("\n") + parts[1]
    if "<" in text and re.search(r"(?i)<(pre|br|td|div|p|code)\b", text):
        if opening := re.search(r"(?i)<pre\b[^<>]*>", text):
            inside = re.split(r"(?i)</pre", text[opening.end() :], maxsplit=1)[0]
            text = "\n" * text.count("\n", 0, opening.end()) + inside
        elif re.search(r"(?i)<td\b", text):
            text = re.sub(r"(?i)</t[dh]>", ",", re.sub(r">\s+<", "><", text))
        text = re.sub(r"(?i)(<br\s*/?>|</(tr|div|p|h\d|title)>)\n?", "\n", text)
        text = re.sub(r"<[^<>]*>", "", text)
    elif "&" not in text or ";" not in text or not re.search(r"&(nbsp|#\d{2,5}|quot);", text):
        return text
    return html.unescape(re.sub(r"&#\d{9,}", "", text)).replace("\xa0", " ")


def parse_text_file(name: str, parse: Callable[[Source], Parsed]) -> Parsed:
    """For text that goes with a maze, such as scenarios or steps. - is standard input."""
    shown = "standard input" if name == "-" else printable(name)
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(_MOST_TEXT_BYTES + 1)
        if len(data) > _MOST_TEXT_BYTES:
            raise BadInput(f"the file is past the limit of {_MOST_TEXT_BYTES >> 20} MiB")
        return parse(Source(data, ReadOptions()))
    except OSError as error:
        raise BadInput(f"cannot read {shown}: {cause_of(error)}") from error
    except BadInput as error:
        raise BadInput(f"{shown}: {error}") from None
