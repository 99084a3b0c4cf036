"""The inside of a Markdown or HTML page. Lines keep their numbers where they can."""

import html
import re
from collections import Counter
from itertools import pairwise

from mazetrace.formats.bounds import check_parsed_size
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.source import Source

_HTML_TAG = re.compile(r"(?i)<(pre|br|td|div|p|code)\b")
_TABLE_RULE = re.compile(r"(?m)^[ |:]*+-[-: ]*+\|[-|: ]*+$")
_FULL_RULE = re.compile(r"[-=+\u2500-\u257f]++")
# tabulate puts a dashed rule above and below a table. Where floor is a dash, the rows have it too.
_BETWEEN_RULES = re.compile(r"([-=]++(?:  [-=]++)++)\n([^-=]++)\1\s*+")
_CELL_OF_A_GRID = re.compile(r"[|│] ++[#01Xx] ++[|│]")
_LEAST_COLUMNS = 3  # A narrower table is likelier a key to the symbols.
_TOKEN_BYTES = 8  # Markdown's tokens take this many times the room that parsed JSON does.


def unwrap(source: Source) -> str | None:
    """Return the maze's text from a Markdown or HTML page, or None if this is no such page."""
    text = source.text
    if "`" in text and len(parts := re.split(r"(?m)^ *+```.*$", text)) % 2 and len(parts) > 1:
        place = _likeliest(parts[1::2], "code block", source) * 2 + 1
        if _TABLE_RULE.search("".join(parts[::2])):
            source.assume("the maze is in a code block, and not in a table")
        return "\n" * "".join(parts[:place]).count("\n") + parts[place]
    if "<" in text and _HTML_TAG.search(text):
        return _html(source)
    if "|" in text and "+" not in text[:2_000] and _TABLE_RULE.search(text[:65_536]):
        return _markdown_table(source)
    if table := _ruled_table(text):
        return table
    if between := _BETWEEN_RULES.fullmatch(text):
        return "\n" + between[2]
    if "&" in text and ";" in text and re.search(r"&(nbsp|#\d{2,5}|quot);", text):
        # Python refuses to convert a number of thousands of digits.
        return html.unescape(re.sub(r"&#\d{9,}", "", text)).replace("\xa0", " ")
    return None


def _ruled_table(text: str) -> str | None:
    """Read a table with a bar beside every cell, which as thin walls would have no opening."""
    if not _CELL_OF_A_GRID.search(text[:4_096]):
        return None
    lines = [line.strip() for line in text.strip().split("\n")]
    rows = [re.split("[|│]", line)[1:-1] for line in lines if not _FULL_RULE.fullmatch(line)]
    is_a_grid = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) >= _LEAST_COLUMNS
    is_ruled = is_a_grid and _FULL_RULE.fullmatch(lines[0])
    return as_csv(map(str.strip, row) for row in rows) if is_ruled else None


def _likeliest(texts: list[str], kind: str, source: Source) -> int:
    """Pick the first text that has much of one symbol, as a maze has and prose has not."""
    counts = [Counter(re.sub(r"[\sa-z,]", "", text[:100_000])) for text in texts]
    most = [max(count.values(), default=0) for count in counts]
    place = next(place for place, count in enumerate(most) if 2 * count >= max(most))
    if len(texts) > 1:
        source.assume(f"{kind} {place + 1} of {len(texts)} is the maze")
    return place


def _html(source: Source) -> str:
    from mazetrace.formats.containers import html_page
    from mazetrace.formats.containers.sheet import sheet_as_text

    check_parsed_size(len(source.text), "HTML")
    root = html_page.parse(source.text)
    if blocks := html_page.preformatted(root):
        if root.xpath("//table[not(.//pre)]"):
            source.assume("the maze is in a <pre>, and not in a table")
        return blocks[_likeliest(blocks, "<pre>", source)]
    if tables := list(filter(any, html_page.tables(root))):
        texts = (sheet_as_text(table, source.fork()) for table in tables)
        place = _likeliest(list(texts), "table", source) if len(tables) > 1 else 0
        return sheet_as_text(tables[place], source)
    return html_page.text_of(root)


def _markdown_table(source: Source) -> str | None:
    from markdown_it import MarkdownIt

    # Thin walls can be drawn with the same characters, but have many such rules.
    if len(_TABLE_RULE.findall(source.text)) > 1 + source.text.count("\n\n"):
        return None
    check_parsed_size(_TOKEN_BYTES * len(source.text), "a Markdown table, once parsed")
    tables: list[list[list[str]]] = []
    for opener, token in pairwise(MarkdownIt("zero").enable("table").parse(source.text)):
        if token.type == "thead_open":
            tables.append([])
        elif token.type == "tr_open":
            tables[-1].append([])
        elif opener.type in ("th_open", "td_open"):
            tables[-1][-1].append(_plain(token.content))
    # Markdown needs a row of headings, so a table that has none leaves it empty.
    texts = [as_csv(rows if any(rows[0]) else rows[1:]) for rows in tables]
    return texts[_likeliest(texts, "table", source)] if texts else None


def _plain(cell: str) -> str:
    """Remove Markdown's marks for code, bold and escapes from around a symbol."""
    symbol = re.fullmatch(r"(`|\*\*|\*|__|)\\?(.{1,8}?)\1", cell)
    return html.unescape(symbol[2]) if symbol else cell
