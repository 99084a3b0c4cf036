"""The rows of a maze that was pasted from a program: nested lists, or strings."""

import re
from collections.abc import Iterator

from shared.formats.source import Line, Source

_LIST = re.compile(r"[\[{]([^\[\]{}]*+)[\]}]")
_TUPLE = re.compile(r"\(([^()]*+)\)")
_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")
_LONG_STRING = re.compile(r'"""|\'\'\'|`')
_SHORT_CELL = r"""(?:'.'|".?"|[Tt]rue|[Ff]alse|-1|255|\d\.0?|\w)"""
_ROW_OF_CELLS = re.compile(rf"\s*{_SHORT_CELL}(?:[\s,]+{_SHORT_CELL})++[\s,]*")
_COMMENT_AFTER_ROW = re.compile(r"(?<=[\]}),])[ \t]+(?:#|//)[^\n']*$", re.M)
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
        code = _COMMENT_AFTER_ROW.sub("", text)
        found = _largest_literal(code, list(pattern.finditer(code)))
        if len(found) == 1 and all(map(_ROW_OF_CELLS.fullmatch, rows := found[0][1].split(";"))):
            first = code.count("\n", 0, found[0].start()) + 1
            if len(rows) > 1:  # MATLAB's matrix.
                yield from (Line(n, " ".join(row.split())) for n, row in enumerate(rows, first))
                return
        places = [place for place, match in enumerate(found) if _ROW_OF_CELLS.fullmatch(match[1])]
        is_nested = re.search(r"[\[{(]\s*[\[{(]", code) is not None
        if len(places) > 2 or (places and is_nested):
            # Whatever lies between two rows is a row too, so that a typing error is not skipped.
            for number, match in _numbered(code, found[places[0] : places[-1] + 1]):
                yield Line(number, " ".join(match[1].split()).strip(", "))
            return


def _strings(text: str) -> Iterator[Line]:
    if '"' not in text and "'" not in text:
        return
    found = _largest_literal(text, list(_STRING.finditer(text)))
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


def _largest_literal(text: str, matches: list[re.Match[str]]) -> list[re.Match[str]]:
    """A program has other lists and strings too, such as its directions."""
    literals: list[list[re.Match[str]]] = [[]]
    for match in matches:
        if literals[-1] and re.search(r"[\]}=:]", text[literals[-1][-1].end() : match.start()]):
            literals.append([])
        literals[-1].append(match)

    def cells(literal: list[re.Match[str]]) -> int:
        is_list = bool(literal) and literal[0].re is not _STRING
        return sum(len(re.findall(r"[^\s,]+", m[0])) if is_list else len(m[0]) - 2 for m in literal)

    return max(literals, key=cells)


def _numbered(text: str, matches: list[re.Match[str]]) -> Iterator[tuple[int, re.Match[str]]]:
    number, counted_to = 1, 0
    for match in matches:
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        yield number, match
