"""A line of output as its cells, its numbers and its words."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from mazetrace.maze.direction import Cell

_LONGEST_RECORD = 1 << 20
_LAST_LINES = 200

_WHOLE = r"(-?\d{1,9})"
_PAD = r"\s{0,4}"
_AXIS = r"(?:row|col|column|line|[rcxyij])"
_EQUALS = r"""["']?\s?[=:]?\s?"""
_CELL = re.compile(
    # The two axes differ, as in "row=1, col=2", so a drawing's "X 1 X 1" is no cell.
    rf"""(?<![a-z])["']?(?P<axis>{_AXIS}){_EQUALS}{_WHOLE}[\s,;]{{0,3}}"""
    rf"""["']?(?!(?P=axis)){_AXIS}{_EQUALS}{_WHOLE}(?!\d)"""
    rf"|[(\[{{<]{_PAD}{_WHOLE}(?:\s?[,;\s]{_PAD}|\]\[){_WHOLE}{_PAD}[)\]}}>]"  # (1, 2)
    rf"|(?<![\d.])(?<!\d,){_WHOLE},{_WHOLE}(?!\d|[,.]\d)",  # 1,2
    re.IGNORECASE,
)
_TRIPLE = re.compile(rf"\({_PAD}{_WHOLE},{_PAD}{_WHOLE},{_PAD}{_WHOLE}{_PAD}\)")
_DIGITS_OF_A_WORD = re.compile(r"(?<=[^\W\d]{2})\d+")  # As in "maze4".
_CLASS_NAME = re.compile(
    r"\b(?:[a-z]+\.){0,3}(?:Point|Cell|Pos|Position|Coord|Coordinate|Location|Node|Square|Pair|State)"
    r"(?=[(\[{])"
)
_NUMPY_NUMBER = re.compile(r"np\.u?int\d+\((-?\d+)\)")
_OBJECTS_HASH = re.compile(r"(?<=\w)@[0-9a-f]{5,8}\b")  # Java prints it for lack of toString.
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|_|(?i:(?<=path)(?=len|cost|size))")
_TOKEN = re.compile(r"[^\W\d]+|(?:(?<!\w)-)?\d+(?:\.\d+)?|@")
# On a terminal, the user's Enter would have ended the prompt's line before a drawing began.
_PROMPT_BEFORE_A_ROW = re.compile(
    r"(?m)^(.{0,200}\b(?i:enter|file|filename)\b[^:?\n]{0,80}[:?] ?)"
    r"(?!.*(?:[a-z]{3}|[(,]))(?=.{5})"
)
COLOUR_CODE = r"\x1b\[[0-9;]{0,40}m"
SURELY_RETRIEVING = re.compile(r"\b(?:retriev|pop|dequeu|poll|remov|extract|expand)")
CELL_MARK, NUMBER_MARK = "@", "#"


class Line(NamedTuple):
    number: int  # From 1.
    text: str
    coloured: str  # The text with the codes that colour it on a terminal.
    cells: list[Cell]  # Those that are written as pairs.
    numbers: list[int]  # The whole numbers outside those.
    tokens: tuple[str, ...]  # Its words in lower case, with a mark for each cell and number.
    prose: str  # In lower case, with a mark for each cell.
    words: list[str]
    lead: tuple[str, ...]  # The words before its first cell or, if it has none, its first number.
    form: tuple[str, ...]  # Its first tokens, which are alike in all lines of one print statement.


def lines_of(text: str, most_of_a_form: int) -> list[Line]:
    """The output's lines. An endless program's are cut short once one form is seen too often."""
    texts = list(_with_record_spread(_PROMPT_BEFORE_A_ROW.sub("\\1\n", text)))
    lines, seen = [], Counter[tuple[str, ...]]()
    # Drawings and endless programs repeat their lines.
    parsed = cache(partial(_parsed, _triple_as_a_pair(text)))
    for number, each in enumerate(texts, 1):
        lines.append(line := Line(number, *parsed(each)[1:]))
        seen[line.form] += 1
        if seen[line.form] > most_of_a_form:
            rest = range(max(number, len(texts) - _LAST_LINES), len(texts))
            return lines + [Line(place + 1, *parsed(texts[place])[1:]) for place in rest]
    return lines


def without_digits_of_words(text: str) -> str:
    return _DIGITS_OF_A_WORD.sub("", text)


def _triple_as_a_pair(text: str) -> str:
    """What replaces each triple. A last or first part that never changes is the maze's floor."""
    triples = set(_TRIPLE.findall(text))
    for place, pair in [(2, r"(\1, \2)"), (0, r"(\2, \3)")]:
        if len(triples) > 1 and len({triple[place] for triple in triples}) == 1:
            return pair
    return r"\g<0>"


def _parsed(triple_as_a_pair: str, coloured: str) -> Line:
    """Parse one line of output. Its number is left at 0, since equal lines share the result."""
    text = re.sub(COLOUR_CODE, "", coloured)
    cells: list[Cell] = []

    def take(match: re.Match[str]) -> str:
        *_, row, col = filter(None, match.groups())
        cells.append((int(row), int(col)))
        return f" {CELL_MARK} "

    plain = _CLASS_NAME.sub("", _NUMPY_NUMBER.sub(r"\1", _OBJECTS_HASH.sub("", text)))
    plain = _TRIPLE.sub(triple_as_a_pair, plain).replace(CELL_MARK, " ")
    prose = _CELL.sub(take, _WORD_BREAK.sub(" ", plain)).lower()
    found = _TOKEN.findall(without_digits_of_words(prose))
    numbers = [int(each) for each in found if re.fullmatch(_WHOLE, each)]
    tokens = tuple(NUMBER_MARK if each[-1].isdecimal() else each for each in found)
    words = [token for token in tokens if token not in (CELL_MARK, NUMBER_MARK)]
    mark = CELL_MARK if cells else NUMBER_MARK
    before = tokens[: tokens.index(mark)] if mark in tokens else tokens
    lead = tuple(token for token in before if token != NUMBER_MARK)
    marks = (place for place, token in enumerate(tokens) if not token.isalpha())
    form = tokens[: (next(marks, len(tokens)) or 1) + 2]
    return Line(0, text, coloured, cells, numbers, tokens, prose, words, lead, form)


def _with_record_spread(text: str) -> Iterator[str]:
    """The lines, with a JSON object or a Python dict at the end given a line for each key."""
    text = text.strip("\n")
    start = text.rfind("\n{") + 1
    record: object = None
    if text.startswith("{", start) and len(text) - start < _LONGEST_RECORD:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                record = record or parse(text[start:].strip())
    if isinstance(record, dict) and len(record) > 2:
        yield from text[:start].splitlines()
        yield from (f"{key}: {value}" for key, value in record.items())
    else:
        yield from text.split("\n") if text else ()
