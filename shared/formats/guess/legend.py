"""What the words around a drawing say about it: `0 = wall`, or `start: 1,3`."""

import re
from typing import NamedTuple

from shared.formats.source import Positions

ENTRANCE_WORDS = "start|entrance|entry|source|begin"
EXIT_WORDS = "end|exit|goal|finish|target|dest"
_WALL_WORDS = "wall|blocked|obstacle"

_SYMBOL = r"""['"]?(\S)['"]?"""
_PAIR = r"""\w{0,9}["']?[ :=(\[{]{1,6}([0-9]{1,9})[ ,]{1,3}([0-9]{1,9})\b"""
_SEARCHED = 2_000  # Characters, at either end of the text.


class Legend(NamedTuple):
    wall: str = ""
    entrance: str = ""
    exit: str = ""


def legend_in(text: str) -> Legend:
    ends = _ends_of(text)
    return Legend(
        *(_symbol_for(words, ends) for words in (_WALL_WORDS, ENTRANCE_WORDS, EXIT_WORDS))
    )


def positions_in(text: str) -> Positions | None:
    found = [
        re.search(rf"(?i)\b(?:{w}){_PAIR}", _ends_of(text)) for w in (ENTRANCE_WORDS, EXIT_WORDS)
    ]
    entrance, exit_ = (match and (int(match[1]), int(match[2])) for match in found)
    return Positions(entrance, (exit_,) if exit_ else (), "the text") if any(found) else None


def _ends_of(text: str) -> str:
    return f"{text[:_SEARCHED]}\n{text[_SEARCHED:][-_SEARCHED:]}"


def _symbol_for(words: str, text: str) -> str:
    means = r"(?: ?[=:] ?| (?:-|->|is|are|means|marks|represents|for) )"
    symbol_first = rf"(?<![^\s,;(]){_SYMBOL}{means}(?:an? |the )?(?:{words})"
    # Not followed by a second number, which would make it a position.
    word_first = rf"\b(?:{words})s? ?[=:] ?{_SYMBOL}(?![^\s,;)]|[ ,]{{1,3}}[0-9])"
    match = re.search(f"(?i){symbol_first}|{word_first}", text)
    return (match[1] or match[2]).upper() if match else ""
