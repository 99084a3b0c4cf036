"""A file that is past a limit is refused before it has been read or unpacked."""

import io
import zipfile

import numpy as np
import pytest

from mazetrace import BadInput
from mazetrace.formats.files import read_stream
from mazetrace.formats.read_options import ReadOptions
from tests.formats.conventions import xlsx
from tests.formats.helpers import read


@pytest.mark.parametrize(
    ("start", "size", "limit"),
    [(b"#", 1 << 30, "128,000,000 cells"), (b"0,1,", 900 << 20, "cells"), (b"#", 1 << 31, "MiB")],
)
def test_a_huge_file_is_judged_by_its_start(tmp_path, start, size, limit):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.write(start * 100_000)
        file.truncate(size)
    with path.open("rb") as file:
        with pytest.raises(BadInput, match=f"past the limit of .*{limit}"):
            read_stream(file, "huge.txt", ReadOptions(), path)
        assert file.tell() < 100_000


def test_an_array_is_judged_by_its_header():
    header = io.BytesIO()
    claim = {"descr": "|u1", "fortran_order": False, "shape": (50_000, 50_000)}
    np.lib.format.write_array_header_1_0(header, claim)
    with pytest.raises(BadInput, match="past the limit"):
        read(header.getvalue())


def test_a_workbook_is_judged_by_its_unpacked_size():
    data = io.BytesIO(xlsx([[1, 0], [0, 1]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(40 << 20))
    with pytest.raises(BadInput, match="32 MiB for an unpacked spreadsheet"):
        read(data.getvalue())


def test_a_sheet_with_a_far_cell_is_not_filled_in():
    with pytest.raises(BadInput, match="4,000,000 cells"):
        read(xlsx([[1, 0]], lambda sheet: sheet.cell(100_000, 16_000, 1)))


def test_xml_entities_are_not_expanded():
    with pytest.raises(BadInput, match="defines entities"):
        read('<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><svg>&b;</svg>')


@pytest.mark.parametrize(
    "text",
    ["[" * 50_000 + "]" * 50_000, f"<svg>{'<g>' * 50_000}{'</g>' * 50_000}</svg>"],
    ids=["JSON", "SVG"],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(BadInput):
        read(text)


def test_html_that_is_nested_too_deeply_is_not_read_in_part():
    """Some builds of lxml have no limit, and read the whole page."""
    try:
        outcome = read(f"<pre>####\n#SE#\n{'<b>' * 5_000}####</pre>").maze.rows
    except BadInput as error:
        outcome = str(error)
    assert outcome == 3 or "nested too deeply" in outcome
