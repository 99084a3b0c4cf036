"""The ways in which a table may spell out one cell."""

import re

CELL_WORDS = {
    "TRUE": "1",
    "FALSE": "0",
    **dict.fromkeys(["WALL", "BLOCK", "BLOCKED", "OBSTACLE", "INF", "INFINITY"], "#"),
    **dict.fromkeys(["PATH", "OPEN", "FLOOR", "EMPTY", "FREE", "SPACE", "PASSAGE"], "."),
    **dict.fromkeys(["START", "ENTRANCE", "ENTRY"], "S"),
    **dict.fromkeys(["END", "EXIT", "GOAL", "FINISH", "TARGET"], "E"),
}

_WHOLE_NUMBER = re.compile(r"(-?)0{0,3}([0-9]{1,10})(?:[.,]0*)?")
_WITH_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]{1,30})?[eE]\+0?[0-9]")
_HEX_NUMBER = re.compile(r"0[xX][0-9a-fA-F]{1,4}|0[a-f]")


def plain_entry(entry: str) -> str:
    """The entry as one symbol or a plain whole number, if it is either. Empty is a space."""
    entry = entry.strip()
    if len(entry) > 1 and entry[0] == entry[-1] and entry[0] in "'\"":
        entry = entry[1:-1].strip()
    if len(entry) <= 1:
        return entry or " "
    if number := _WHOLE_NUMBER.fullmatch(entry):
        return str(int(number[1] + number[2]))
    if _WITH_EXPONENT.fullmatch(entry) and float(entry).is_integer():
        return str(int(float(entry)))
    if _HEX_NUMBER.fullmatch(entry):
        return str(int(entry, 16))
    return CELL_WORDS.get(entry.upper(), entry)


def are_cell_words(words: list[str]) -> bool:
    """Whether words name cells. One may be unknown if some repeat, which headings do not."""
    kinds = set(map(str.upper, words))
    return len(kinds - CELL_WORDS.keys()) <= (1 if len(kinds) < len(words) else 0)


def is_number(entry: str) -> bool:
    return entry.isascii() and entry.removeprefix("-").isdigit()
