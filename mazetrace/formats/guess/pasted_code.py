"""The rows of a maze that was pasted from a program or a mail."""

import re

from mazetrace.formats.bounds import MAX_PARSED_BYTES
from mazetrace.formats.guess.code_lists import rows_in_lists
from mazetrace.formats.guess.literals import check_none_missed, numbered, runs_of
from mazetrace.formats.source import Line, Source

_STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")
_LONG_STRING = re.compile(r'"""|\'\'\'|`')
# How R numbers the columns and the rows of a matrix.
_R_HEADINGS = re.compile(r"\s*+\[,1\] ")
_R_LABEL = re.compile(r"\[(?:,\d++|\d++,)\]")
_QUOTING_PREFIXES = ("//", ">")


def without_code(source: Source) -> list[Line]:
    """Return the maze's rows if the text is code, and otherwise the text's lines as they are."""
    lines = source.untrimmed_lines
    for prefix in _QUOTING_PREFIXES:
        if all(text.lstrip().startswith(prefix) for _, text in lines if text.strip()):
            return [Line(number, text.lstrip().removeprefix(prefix)) for number, text in lines]
    if len(source.text) > MAX_PARSED_BYTES:
        return lines
    if _R_HEADINGS.match(source.text):
        return [Line(number, _R_LABEL.sub("", text).strip()) for number, text in lines]
    return _long_string(source.text) or rows_in_lists(source) or _strings(source.text) or lines


def _long_string(text: str) -> list[Line]:
    """The string of many lines that has most of one symbol. Any others are documentation."""
    parts = _LONG_STRING.split(text) if any(quote in text for quote in "\"'`") else []
    if len(parts) < 3 or len(parts) % 2 == 0:
        return []
    drawn = {place: sum(map(parts[place].count, "#%*+|█01X")) for place in range(1, len(parts), 2)}
    place = max(drawn, key=drawn.__getitem__)
    string = parts[place]
    if "\n" not in string or (drawn[place] < 4 and len(text) > 2 * len(string)):
        return []
    first = "".join(parts[:place]).count("\n") + 1
    return [Line(n, line.removesuffix("\\")) for n, line in enumerate(string.split("\n"), first)]


def _strings(text: str) -> list[Line]:
    if '"' not in text and "'" not in text:
        return []
    run = max(runs_of(text, _STRING), key=lambda run: sum(len(m[0]) - 2 for m in run), default=[])
    contents = [match[0][1:-1] for match in run]
    cells_and_headings = [each for each in contents if re.fullmatch(r".?|[VX]\d+", each)]
    is_quoted_csv = len(cells_and_headings) > len(contents) / 2
    # Quotation marks in a title leave the maze's own lines outside them.
    outside = _STRING.sub("", text).split("\n")
    bare_rows = sum(bool(re.search(r"[#%*|█01]{3}|[01#][ ,;\t][01#]", line)) for line in outside)
    if is_quoted_csv or bare_rows >= len(run) or len(run) + "".join(contents).count("\\n") < 2:
        return []
    found = list(numbered(text, run))
    check_none_missed(text, found)
    return [
        Line(number, row)
        for (number, _), content in zip(found, contents, strict=True)
        for row in content.replace("\\r", "").removesuffix("\\n").split("\\n")
    ]
