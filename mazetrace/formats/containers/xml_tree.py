"""Parsing XML, within limits."""

import re
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import check_parsed_size
from mazetrace.formats.source import Source, mistake

_PROLOGUE = re.compile(
    r"(?s)\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*+>)\s*+)*+<(?:\w+:)?(\w+)"
)


def root_if_named(name: str, source: Source) -> Any:
    """The parsed document, if it is XML whose outermost element has this name."""
    start = _PROLOGUE.match(source.text[:8_192])
    if start is None or start[1] != name:
        return None
    from defusedxml import DefusedXmlException, ElementTree

    check_parsed_size(len(source.text), "XML")
    try:
        return ElementTree.fromstring(source.text.lstrip(" \t\n"))
    except DefusedXmlException:
        raise BadInput("this XML defines entities, which could expand without limit") from None
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = str(error).partition(":")[0]
        raise mistake(line, column + 1, f"the XML is damaged: {cause}") from None
