"""The rows of a maze that was pasted from a program: nested lists, or strings."""

import re
from collections.abc import Iterator

from shared.formats.source import Line, Source

_LIST = re.compile(r"[\[{]([^\[\]{}]*+)[\]}]")
_TUPLE = re.compile(r"\(([^()]*+)\)")
_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")
_LONG_STRING = re.compile(r'"""|\'\'\'|`')
_SHORT_CELL = r"""(?:'.'|".?"|\w|\d\.0?|[Tt]rue|[Ff]alse)"""
_ROW_OF_CELLS = re.compile(rf"\s*{_SHORT_CELL}(?:[\s,]+{_SHORT_CELL})++[\s,]*")
_QUOTING_PREFIXES = ("//", ">")


def without_code(source: Source) -> list[Line]:
    """The rows, if the text is code, and otherwise its lines as they are."""
    text = source.text
    for rows in (_long_string(text), _lists(text), _strings(text)):
        if found := list(rows):
            return found
    filled = [line.text.lstrip() for line in source.lines if line.text]
    for prefix in _QUOTING_PREFIXES:
        if all(line.startswith(prefix) for line in filled):
            return [Line(n, line.lstrip().removeprefix(prefix)) for n, line in source.lines]
    return source.lines


def _long_string(text: str) -> Iterator[Line]:
    if any(quote in text for quote in "\"'`") and len(parts := _LONG_STRING.split(text)) == 3:
        first = parts[0].count("\n") + 1
        for number, line in enumerate(parts[1].split("\n"), first):
            yield Line(number, line.rstrip().removesuffix("\\"))


def _lists(text: str) -> Iterator[Line]:
    for opener, pattern in [("[", _LIST), ("{", _LIST), ("(", _TUPLE)]:
        if opener not in text:
            continue
        found = list(pattern.finditer(text))
        rows = [place for place, match in enumerate(found) if _ROW_OF_CELLS.fullmatch(match[1])]
        is_nested = re.search(r"[\[{(]\s*[\[{(]", text) is not None
        if len(rows) > 2 or (rows and is_nested):
            # Whatever lies between two rows is a row too, so that a typing error is not skipped.
            for number, match in _numbered(text, found[rows[0] : rows[-1] + 1]):
                yield Line(number, " ".join(match[1].split()).strip(", "))
            return


def _strings(text: str) -> Iterator[Line]:
    if '"' not in text and "'" not in text:
        return
    found = list(_STRING.finditer(text))
    contents = [match[1] or match[2] or "" for match in found]
    is_quoted_csv = sum(len(content) <= 1 for content in contents) > len(contents) / 2
    # Quotation marks in a title leave the maze's own lines outside them.
    outside = _STRING.sub("", text).split("\n")
    bare_rows = sum(bool(re.search(r"[#%*|█01]{3}|[01#][ ,;\t][01#]", line)) for line in outside)
    if is_quoted_csv or bare_rows >= len(found) or len(found) + "".join(contents).count("\\n") < 2:
        return
    for (number, _), content in zip(_numbered(text, found), contents, strict=True):
        for row in content.replace("\\r", "").removesuffix("\\n").split("\\n"):
            yield Line(number, row.rstrip())


def _numbered(text: str, matches: list[re.Match[str]]) -> Iterator[tuple[int, re.Match[str]]]:
    number, counted_to = 1, 0
    for match in matches:
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        yield number, match
