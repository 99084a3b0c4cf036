"""A PDF of questions, and one of their keys."""

import io
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate

from mazetrace.errors import BadInput
from mazetrace.exam.layout import laid_out
from mazetrace.exam.question import Question
from mazetrace.render.painters.pdf_text import REGULAR, lacks_a_font, width_of, write
from mazetrace.specs.sheet import Paper
from mazetrace.wording import counted, quoted

_PAGE_SIZES = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_MARGIN, _HEADER = 36, 22  # In points.
_KEY_CREATOR = "Mazetrace exam key"


class Sheets(NamedTuple):
    questions: bytes
    key: bytes


def sheets_of(questions: Sequence[Question], paper: Paper, student: str = "") -> Sheets:
    """With no student, each page of questions has a line for a name."""
    student = _as_one_line(student)
    return Sheets(
        _pdf(questions, paper, f"Name: {student or '_' * 50}", is_key=False),
        _pdf(questions, paper, f"KEY for {student}" if student else "KEY", is_key=True),
    )


def key_beside(path: Path) -> Path:
    if path.suffix.lower() != ".pdf":
        raise BadInput(f"a sheet's name must end in .pdf, and {quoted(path.name)} does not")
    return path.with_stem(f"{path.stem}-key")


def is_someone_elses(key: Path) -> bool:
    """Whether a file is where the key would go, and is not an earlier key."""
    return key.is_file() and f"/Creator ({_KEY_CREATOR})".encode() not in key.read_bytes()


def note_on_steps(questions: Sequence[Question]) -> str:
    lengths = [each.ending.step for each in questions if each.is_cut_short]
    return note_on_long_searches(lengths, questions[0].steps) if lengths else ""


def note_on_long_searches(lengths: Sequence[int], table_steps: int) -> str:
    return (
        f"In {counted(len(lengths), 'question')} the search goes on past the table's "
        f"{counted(table_steps, 'step')}. The longest takes {max(lengths):,}."
    )


def note_on_fonts(names: Iterable[str]) -> str:
    if not (unwritten := [name for name in names if lacks_a_font(_as_one_line(name))]):
        return ""
    return (
        f"No font here has all the letters of {counted(len(unwritten), 'name')}, such as "
        f"{quoted(unwritten[0])}, so boxes are printed. Install one, such as Noto, and do it again."
    )


def _as_one_line(text: str) -> str:
    words = unicodedata.normalize("NFC", text).encode(errors="replace").decode().split()
    return "".join(each for each in " ".join(words) if unicodedata.category(each) != "Cc")


def _pdf(questions: Sequence[Question], paper: Paper, header: str, *, is_key: bool) -> bytes:
    page_width, page_height = _PAGE_SIZES[paper]
    width, top = page_width - 2 * _MARGIN, page_height - _MARGIN

    def write_header(canvas: Canvas, _: BaseDocTemplate) -> None:
        write(canvas, _MARGIN, top - 8, header, min(11, (width - 60) / width_of(header, 1)))
        canvas.setFont(REGULAR, 8)
        canvas.drawRightString(_MARGIN + width, top - 8, f"Page {canvas.getPageNumber()}")

    body = Frame(_MARGIN, _MARGIN, width, top - _HEADER - _MARGIN, 0, 0, 0, 0)
    buffer = io.BytesIO()
    document = BaseDocTemplate(
        buffer,
        pagesize=(page_width, page_height),
        pageTemplates=[PageTemplate(frames=[body], onPage=write_header)],
        title="Key" if is_key else "Questions",
        author="",
        subject="",
        creator=_KEY_CREATOR if is_key else "Mazetrace",
        invariant=True,  # With no date inside, the same questions give the same bytes.
        initialFontName=REGULAR,
    )
    numbered = enumerate(questions, 1)
    document.build(
        [part for n, each in numbered for part in laid_out(each, n, width, is_key=is_key)]
    )
    return buffer.getvalue()
