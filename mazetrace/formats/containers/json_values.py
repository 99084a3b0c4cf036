"""Parsing JSON, and the small things that its mazes have in common."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import check_parsed_size
from mazetrace.formats.contest import refusal
from mazetrace.formats.source import mistake

Pair = tuple[int, int]

_AXES = [("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"), ("y", "x"), ("posy", "posx")]
_WHOLE = r"(-?\d{1,9})(?:\.0*)?"
_TWO_NUMBERS = re.compile(f" *{_WHOLE} *, *{_WHOLE} *")
_PAIR = re.compile(rf"\W{{0,2}}?{_WHOLE}[\W_]{{1,2}}?{_WHOLE}\W{{0,2}}")
_GAP = re.compile(r"(?<!\d)[-_ ]")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = r"//.*+|/\*(?s:.*?\*/|.*)"
_OBJECT = re.compile(rf'(?:\s|{_COMMENT})*+\{{(?:\s|{_COMMENT})*+"[^"\n]*+"\s*+:')
_LIST = re.compile(r'\s*+\[\s*+[\[{"\d-]')
_DICT_OF_CELLS = re.compile(r"\{(?:\s|#[^{\n]*+)*+\(\d+, *\d+\) *:(?:[^{}]++|\{[^{}]*+\})*+\}")
_TREE_BYTES = 32  # Python's parser takes this many times the room that parsed JSON does.


def document_of(text: str) -> Any:
    """Parse the text as JSON, or return None. It may then still be a list in a program."""
    if not _OBJECT.match(text) and not _LIST.match(text):
        return _python_dicts(text) if "{" in text else None
    check_parsed_size(len(text), "JSON")
    try:
        return _parsed(text)
    except RecursionError:
        raise BadInput("this JSON is nested too deeply to be a maze") from None
    except json.JSONDecodeError as error:
        if _OBJECT.match(text) and error.msg.startswith("Unterminated"):
            raise mistake(error.lineno, error.colno, "the JSON is cut short") from None
        return None
    except ValueError:
        raise BadInput("this JSON has a number of thousands of digits") from None


def _parsed(text: str) -> Any:
    """Parse JSON, allowing the comments and last commas of an object that was edited by hand."""
    try:
        return json.loads(text, object_hook=_with_plain_keys)
    except json.JSONDecodeError:
        if not _OBJECT.match(text):
            raise
    for unwanted in (_COMMENT, r",(?=\s*+[\]}])"):
        text = re.sub(rf"({_STRING})|{unwanted}", r"\1", text)  # Strings are put back as they were.
    return json.loads(text, object_hook=_with_plain_keys)


def _python_dicts(text: str) -> Any:
    """Parse the dicts that are keyed by (row, col), if they make up most of the text."""
    literals = _DICT_OF_CELLS.findall(text)
    if 2 * sum(map(len, literals)) <= len(text):
        return None
    check_parsed_size(_TREE_BYTES * len(text), "a Python dict, once parsed")
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        dicts = [{str(key): room for key, room in ast.literal_eval(d).items()} for d in literals]
        return _parsed(json.dumps(dicts, default=list))
    raise refusal("this dict of cells holds more than plain lists of moves or neighbours")


def _with_plain_keys(mapping: dict[str, Any]) -> dict[str, Any]:
    """Put the keys in lower case, with nothing between their words. Positions stay as they are."""
    return {
        key.lower() if key.isalpha() or not key[:1].isalpha() else _GAP.sub("", key.lower()): value
        for key, value in mapping.items()
    }


def pair_in(value: Any) -> Pair | None:
    """Read two whole numbers from [0, 1], [0.0, "1"] or "(0, 1)". Either may be the row."""
    if isinstance(value, list) and len(value) == len("xy"):
        first, second = value
        if type(first) is type(second) is int:
            return first, second
        is_plain = {type(first), type(second)} <= {int, float, str}
        found = _TWO_NUMBERS.fullmatch(f"{first},{second}") if is_plain else None
    else:
        found = _PAIR.fullmatch(value) if isinstance(value, str) else None
    return (int(found[1]), int(found[2])) if found else None


def cell_in(value: Any, axes: list[tuple[str, str]] = _AXES) -> Pair | None:
    """The row and the column that an object names."""
    if isinstance(value, dict):
        for row, col in axes:
            if row in value and (pair := pair_in([value[row], value.get(col)])):
                return pair
    return None
