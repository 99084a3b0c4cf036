"""What the words around a drawing say about it: `0 = wall`, or `start: 1,3`."""

import re

from mazetrace.formats.source import Legend, Positions

ENTRANCE_WORDS = "start|entrance|entry|source|begin|initial|player"
EXIT_WORDS = "end|exit|goal|finish|target|dest"
_WALL_WORDS = "wall|blocked|obstacle"
# People also write these, as do speakers of Spanish, Portuguese, French and German.
_ENTRANCE = ENTRANCE_WORDS + "|src|orig|entrada|in[ií]cio|entr[ée]e|d[ée]part|eingang"
_EXIT = EXIT_WORDS + "|dst|salida|sa[ií]da|fim|meta|sortie|arriv[ée]e|ziel|ausgang"

_SYMBOL = r"""['"]?(\S)['"]?"""
_CONSTRUCTOR = r"(?:\[2?\])?(?: ?= ?(?:new )?[\w.\[\]]{1,12} ?(?=[({]))?"
_PAIR = r"([0-9]{1,9})[ ,]{1,3}([0-9]{1,9})\b"
# This matches solve(maze, 0, 0, 4, 4), solve(maze, (0, 0), (4, 4), seen) and solve(0, 0).
_CALL = re.compile(
    rf"(?i)(?:solve|path|search|bfs|dfs|star)\w{{0,12}}\((?:[a-z_]\w*, ?|(?=[01], ?[01]\)))"
    rf"[(\[]?{_PAIR}[)\]]?"
    rf"(?:, ?[(\[]?{_PAIR}[)\]]?)?(?<=[\d)\]])(?:, ?[a-z_]\w*)*\)"
)
# A solver that is given no exit may test for it, as in `if (x == 9 && y == 0)`.
_ARRIVAL = re.compile(
    r"\b(?:x|r|i|row) ?== ?([0-9]{1,9}) (?:&&|and) (?:y|c|j|col) ?== ?([0-9]{1,9})\b"
)
# This matches `start, goal = (1, 1), (3, 5)` and `start_x, start_y = 1, 1`.
_TWO_AT_ONCE = re.compile(r"\b(\w{1,20}), ?(\w{1,20}) ?= ?(\([\d, ]+\)|\d+), ?(\([\d, ]+\)|\d+)")
_CODE_OR_AXES = re.compile(r"(?i)=|#define|row|[ry]['\"]? ?: ?[0-9]")
_SEARCHED = 10_000  # This many characters are searched at either end of the text.
_HAS_A_WORD = re.compile("[a-z]|[A-Z]{3}")


def legend_in(text: str) -> Legend:
    words = _lines_with_words(text)
    return Legend(*(_symbol_for(each, words) for each in (_WALL_WORDS, _ENTRANCE, _EXIT) if words))


def positions_in(text: str) -> Positions | None:
    if not re.search("[0-9]", words := _lines_with_words(text)):
        return None
    words = _TWO_AT_ONCE.sub(r"\1 = \3\n\2 = \4", words)
    entrance, exit_ = _position(_ENTRANCE, "s", words), _position(_EXIT, "[egtf]", words)
    if entrance or exit_:
        # Code and named axes favour row col. It is not sure, as programs often call the row x.
        x_first = False if _CODE_OR_AXES.search(words) else None
        return Positions(entrance, (exit_,) if exit_ else (), "the text", x_first)
    if call := _CALL.search(words):
        pairs = [(call[3], call[4])] if call[3] else _ARRIVAL.findall(words)[:1]
        exits = tuple((int(row), int(col)) for row, col in pairs)
        return Positions((int(call[1]), int(call[2])), exits, "the call", False, is_a_guess=True)
    return None


def _lines_with_words(text: str) -> str:
    ends = f"{text[:_SEARCHED]}\n{text[max(_SEARCHED, len(text) - _SEARCHED) :]}"
    return "\n".join(filter(_HAS_A_WORD.search, ends.split("\n")))


def _position(words: str, initial: str, text: str) -> tuple[int, int] | None:
    """Find `startRow = 1` and `startCol = 2`, `sy` and `sx`, `start = {x: 2, y: 1}` or a pair."""

    def number(axis: str) -> int | None:
        field = rf"(?:{words})(?:[_.]?|\w{{0,9}}['\"]? ?[=:] ?\{{[^{{}}]{{0,30}}?\b)(?:{axis})"
        name = rf"{field}|{initial}(?:{axis})|(?:{axis})_?(?:{words})"
        match = re.search(rf"""(?i)\b(?:{name})["']? ?[=: ] ?([0-9]{{1,9}})\b(?!\.)""", text)
        return None if match is None else int(match[1])

    row, col = number("row|r|y"), number("column|col|c|x")
    if row is not None and col is not None:
        return row, col
    pair = rf"""(?i)\b(?:{words})\w{{0,9}}["']?{_CONSTRUCTOR}[ :=(\[{{]{{1,6}}{_PAIR}"""
    match = re.search(pair, text)
    return None if match is None else (int(match[1]), int(match[2]))


def _symbol_for(words: str, text: str) -> str:
    if not re.search(words, text.lower()):
        return ""
    means = r"""(?: ?[=:] ?"?| (?:-|->|is|are|means|marks|represents|for) )"""
    symbol_first = rf"(?<![^\s,;({{]){_SYMBOL}{means}(?:an? |the )?(?:{words})"
    is_written = r"""(?:"? ?[=:] ?| (?:is|are) (?:\w{1,11}(?:ed|n) (?:with|by|as) )?)"""
    name = rf"(?:\b(?:{words})s?{is_written}|#define (?:{words}) +)"
    # The symbol must not be followed by a second number, which would make it a position.
    word_first = rf"{name}{_SYMBOL}(?![^\s,;)}}.]|\.\S|[ ,]{{1,3}}[0-9])"
    match = re.search(f"(?i){symbol_first}|{word_first}", text)
    return (match[1] or match[2]).upper() if match else ""
