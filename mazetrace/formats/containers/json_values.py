"""Parsing JSON, and the small things that its mazes have in common."""

import json
import re
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import check_parsed_size
from mazetrace.formats.source import Source, mistake

Pair = tuple[int, int]

_ROW_AND_COLUMN = [
    ("row", "col"),
    ("row", "column"),
    ("r", "c"),
    ("i", "j"),
    ("y", "x"),
    ("posy", "posx"),
]

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = r"//.*+|/\*(?s:.*?\*/|.*)"
_OBJECT = re.compile(rf'(?:\s|{_COMMENT})*+\{{(?:\s|{_COMMENT})*+"[^"\n]*+"\s*+:')
_LIST = re.compile(r'\s*+\[\s*+[\[{"\d-]')


def document_of(source: Source) -> Any:
    """Parse the text as JSON, or return None. It may then still be a list in a program."""
    if not _OBJECT.match(source.text) and not _LIST.match(source.text):
        return None
    check_parsed_size(len(source.text), "JSON")
    try:
        return _parsed(source.text)
    except RecursionError:
        raise BadInput("this JSON is nested too deeply to be a maze") from None
    except json.JSONDecodeError as error:
        if _OBJECT.match(source.text) and error.msg.startswith("Unterminated"):
            raise mistake(error.lineno, error.colno, "the JSON is cut short") from None
        return None
    except ValueError:
        raise BadInput("this JSON has a number of thousands of digits") from None


def _parsed(text: str) -> Any:
    """Parse JSON, allowing the comments and last commas of an object that was edited by hand."""
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        if not _OBJECT.match(text):
            raise
    # The first group of each pattern is a string, which is put back as it was.
    without_comments = re.sub(rf"({_STRING})|{_COMMENT}", r"\1", text)
    return json.loads(re.sub(rf"({_STRING})|,(?=\s*+[\]}}])", r"\1", without_comments))


def with_plain_keys(mapping: dict[str, Any]) -> dict[str, Any]:
    """Put the keys in lower case, with nothing between their words."""
    return {
        key.lower().replace("_", "").replace("-", "").replace(" ", ""): value
        for key, value in mapping.items()
    }


def pair_in(value: Any) -> Pair | None:
    """Read two whole numbers from a list, or from text such as "(0, 1)". Either may be the row."""
    if isinstance(value, str) and (
        match := re.fullmatch(r"\W{0,2}(\d{1,9})[\W_]{1,2}(\d{1,9})\W{0,2}", value)
    ):
        return int(match[1]), int(match[2])
    if isinstance(value, list) and len(value) == 2 and all(type(each) is int for each in value):
        return value[0], value[1]
    return None


def cell_in(value: Any) -> Pair | None:
    """The row and the column that an object names."""
    if isinstance(value, dict):
        fields = with_plain_keys(value)
        for row, col in _ROW_AND_COLUMN:
            if pair := pair_in([fields.get(row), fields.get(col)]):
                return pair
    return None
