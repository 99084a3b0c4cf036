"""Excel's .xlsx, through openpyxl."""

import io
import warnings
import zipfile
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import check_parsed_size
from mazetrace.formats.containers.sheet import (
    Sheet,
    SheetCell,
    check_sheet_size,
    is_drawn,
    sheet_as_text,
)
from mazetrace.formats.contest import refusal
from mazetrace.formats.source import Source, plain_text
from mazetrace.wording import quoted

# Cells number a theme's colours in this order, which is not that of the theme's own file.
_THEME = ["lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in "123456"), "hlink", "folHlink"]
_LEAST_CELLS = 16  # A sheet with fewer symbols and painted cells holds notes, if another has more.


def is_zipped(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(source: Source) -> str | None:
    if not is_zipped(source.data):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of features it drops.
            sheets = _sheets(source)
    except BadInput:
        raise
    except Exception:  # Damage can show anywhere in zipfile, the XML parser or openpyxl.
        raise refusal(
            "this is not a whole .xlsx workbook; export the sheet as CSV or .xlsx"
        ) from None
    if not sheets:
        raise refusal("the workbook is empty")
    sizes = {name: sum(sum(map(is_drawn, row)) for row in rows) for name, rows in sheets.items()}
    name = max(sizes, key=lambda name: min(_LEAST_CELLS, sizes[name]))  # The first of equals wins.
    if len(sheets) > 1:
        source.assume(f"the sheet {quoted(name)} is the maze, out of {len(sheets)}")
    return plain_text(sheet_as_text(sheets[name], source).encode())


def _sheets(source: Source) -> dict[str, Sheet]:
    """Read the sheets that have anything in them, beginning with the one on show."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        # zipfile never unpacks a part beyond the size that it claims.
        unpacked_size = sum(part.file_size for part in archive.infolist())
        check_parsed_size(unpacked_size, "an unpacked spreadsheet")
        names = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        if any(b"<mergeCell " in archive.read(name) for name in names):
            source.assume("merged cells have their value only in the first of them")
    book = openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
    sheets, cells, palettes = {}, 0, _palettes(book)
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        sheet.reset_dimensions()  # The dimensions that a file states can be wrong.
        rows = []
        for row in sheet.iter_rows():
            check_sheet_size(cells := cells + len(row) + 1)
            rows.append([_cell(cell, palettes) for cell in row])
        while rows and not any(map(any, rows[-1])):
            rows.pop()
        if rows:
            sheets[sheet.title] = rows
    return sheets


def _palettes(book: Any) -> dict[str, dict[int, str]]:
    """The workbook's own numbered colours, by the type of colour that refers to them."""
    from defusedxml import ElementTree
    from openpyxl.writer.theme import theme_xml

    theme = ElementTree.fromstring(book.loaded_theme or theme_xml)
    colours = [theme.find(f".//{{*}}clrScheme/{{*}}{name}/*") for name in _THEME]
    digits = {n: c.get("lastClr", c.get("val", "")) for n, c in enumerate(colours) if c is not None}
    # A system colour may come without its digits, and is then white for a window and else black.
    digits = {n: {"window": "ffffff", "windowText": "000000"}.get(d, d) for n, d in digits.items()}
    return {"theme": digits, "indexed": dict(enumerate(book._colors))}


def _cell(cell: Any, palettes: dict[str, dict[int, str]]) -> SheetCell:
    text = "" if cell.value is None else str(cell.value).strip()
    if not getattr(cell, "has_style", False):
        return SheetCell(text)
    border, fill = cell.border, None
    edges = zip("NESW", (border.top, border.right, border.bottom, border.left), strict=True)
    styles = {side: edge.style for side, edge in edges if edge is not None and edge.style}
    heavy = "".join(side for side in styles if styles[side] in ("medium", "thick", "double"))
    if getattr(cell.fill, "patternType", None) == "solid":
        colour = cell.fill.fgColor
        numbered = palettes.get(colour.type, {}).get(colour.value, "000000")
        parts = bytes.fromhex((colour.value if colour.type == "rgb" else numbered)[-6:])
        # A tint moves the colour toward white, or if negative toward black.
        target, share = 255 if colour.tint > 0 else 0, abs(colour.tint)
        fill = bytes(round(part + (target - part) * share) for part in parts)
    return SheetCell(text, fill, "".join(styles), heavy)
