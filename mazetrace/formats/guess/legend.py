"""What the words around a drawing say about it: `0 = wall`, or `start: 1,3`."""

import re
from typing import NamedTuple

from mazetrace.formats.source import Positions

ENTRANCE_WORDS = "start|entrance|entry|source|begin|initial|player"
EXIT_WORDS = "end|exit|goal|finish|target|dest"
_WALL_WORDS = "wall|blocked|obstacle"

_SYMBOL = r"""['"]?(\S)['"]?"""
_CONSTRUCTOR = r"(?:\[2?\])?(?: ?= ?(?:new )?\w{1,12}(?=[({]))?"
_PAIR = (
    r"""\w{0,9}["']?""" + _CONSTRUCTOR + r"""[ :=(\[{]{1,6}([0-9]{1,9})[ ,]{1,3}([0-9]{1,9})\b"""
)
_SEARCHED = 2_000  # This many characters are searched at either end of the text.


class Legend(NamedTuple):
    wall: str = ""
    entrance: str = ""
    exit: str = ""


def legend_in(text: str) -> Legend:
    ends = _ends_of(text)
    meanings = _WALL_WORDS, ENTRANCE_WORDS, EXIT_WORDS
    return Legend(*(_symbol_for(words, ends) for words in meanings))


def positions_in(text: str) -> Positions | None:
    ends = _ends_of(text)
    named = [_named_position(words, ends) for words in (ENTRANCE_WORDS, EXIT_WORDS)]
    paired = [re.search(rf"(?i)\b(?:{w}){_PAIR}", ends) for w in (ENTRANCE_WORDS, EXIT_WORDS)]
    entrance, exit_ = named if any(named) else (m and (int(m[1]), int(m[2])) for m in paired)
    if not (entrance or exit_):
        return None
    # Programs often call the row x, so x and y leave the order open.
    return Positions(entrance, (exit_,) if exit_ else (), "the text")


def _named_position(words: str, text: str) -> tuple[int, int] | None:
    """The row and the column, from `startRow = 1` and `startCol = 2`, or `start = {x: 2, y: 1}`."""

    def number(names: str) -> int | None:
        before = r"(?:_?|\w{0,9}['\"]? ?[=:] ?\{[^{}]{0,30}?\b)"
        pattern = rf"""(?i)\b(?:{words}){before}(?:{names})["']? ?[=: ] ?([0-9]{{1,9}})\b(?!\.)"""
        match = re.search(pattern, text)
        return None if match is None else int(match[1])

    row, col = number("row|r|y"), number("column|col|c|x")
    return None if row is None or col is None else (row, col)


def _ends_of(text: str) -> str:
    return f"{text[:_SEARCHED]}\n{text[_SEARCHED:][-_SEARCHED:]}"


def _symbol_for(words: str, text: str) -> str:
    means = r"""(?: ?[=:] ?"?| (?:-|->|is|are|means|marks|represents|for) )"""
    symbol_first = rf"(?<![^\s,;({{]){_SYMBOL}{means}(?:an? |the )?(?:{words})"
    is_written = r"""(?:"? ?[=:] ?| (?:is|are) (?:\w{1,11}(?:ed|n) (?:with|by|as) )?)"""
    name = rf"(?:\b(?:{words})s?{is_written}|#define (?:{words}) +)"
    # The symbol must not be followed by a second number, which would make it a position.
    word_first = rf"{name}{_SYMBOL}(?![^\s,;)}}.]|\.\S|[ ,]{{1,3}}[0-9])"
    match = re.search(f"(?i){symbol_first}|{word_first}", text)
    return (match[1] or match[2]).upper() if match else ""
