"""Excel's .xlsx, through openpyxl."""

import io
import warnings
import zipfile
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.bounds import check_parsed_size
from mazetrace.formats.containers.sheet import Colour, SheetCell, check_sheet_size, sheet_as_text
from mazetrace.formats.source import Source, plain_text
from mazetrace.wording import quoted

# The colours of Excel's usual theme. Only how dark or how green one is matters here.
_THEME = [
    "ffffff",
    "000000",
    "e7e6e6",
    "44546a",
    "4472c4",
    "ed7d31",
    "a5a5a5",
    "ffc000",
    "5b9bd5",
    "70ad47",
]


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
        raise BadInput(
            "this is not a whole .xlsx workbook; export the sheet as CSV or .xlsx"
        ) from None
    if not sheets:
        raise BadInput("the workbook is empty")
    # A sheet of notes has few cells beside a maze's.
    sizes = {
        name: sum(cell != SheetCell() for row in rows for cell in row)
        for name, rows in sheets.items()
    }
    name = next(name for name, size in sizes.items() if size > max(sizes.values()) / 4)
    if len(sheets) > 1:
        source.assume(f"the sheet {quoted(name)} is the maze, out of {len(sheets)}")
    text, assumed = sheet_as_text(sheets[name])
    source.assumptions += assumed
    return plain_text(text.encode())


def _sheets(source: Source) -> dict[str, list[list[SheetCell]]]:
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
    sheets, cells = {}, 0
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        sheet.reset_dimensions()  # The dimensions that a file states can be wrong.
        rows = []
        for row in sheet.iter_rows():
            check_sheet_size(cells := cells + len(row) + 1)
            rows.append([_cell(cell) for cell in row])
        while rows and all(cell == SheetCell() for cell in rows[-1]):
            rows.pop()
        if rows:
            sheets[sheet.title] = rows
    return sheets


def _cell(cell: Any) -> SheetCell:
    text = "" if cell.value is None else str(cell.value).strip()
    if not getattr(cell, "has_style", False):
        return SheetCell(text)
    border, fill = cell.border, cell.fill
    edges = zip("NESW", (border.top, border.right, border.bottom, border.left), strict=True)
    styles = {side: edge.style for side, edge in edges if edge is not None and edge.style}
    heavy = "".join(side for side in styles if styles[side] in ("medium", "thick", "double"))
    is_filled = getattr(fill, "patternType", None) == "solid"
    return SheetCell(text, _colour(fill.fgColor) if is_filled else None, "".join(styles), heavy)


def _colour(colour: Any) -> Colour:
    from openpyxl.styles.colors import COLOR_INDEX

    digits = colour.value
    if colour.type != "rgb":
        palette = _THEME if colour.type == "theme" else COLOR_INDEX
        digits = palette[colour.value] if colour.value in range(len(palette)) else "000000"
    # A tint moves the colour toward white, or if negative toward black.
    target, share = 255 if colour.tint > 0 else 0, abs(colour.tint)
    red, green, blue = (
        round(part + (target - part) * share) for part in bytes.fromhex(digits[-6:])
    )
    return red, green, blue
