"""What a teacher's window shows to a class, beyond the run itself."""

from typing import Annotated

from msgspec import Meta, Struct

from mazetrace.specs.look import PLAIN, Look
from mazetrace.specs.search import Name

MAX_NOTE_LENGTH = 2_000
MAX_TRAIL = 5_000

Count = Annotated[int, Meta(ge=0, le=2**53)]
MazeId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class Asked(Struct, frozen=True):
    """The question "which cell comes out next?", put at one step of one search of the run."""

    number: Count  # The number is random, so that an answer never counts for another question.
    search: Count
    step: Count
    answer_step: Count = 0  # The step that settles it. It is 0 until the teacher reveals that.

    @property
    def is_open(self) -> bool:
        return not self.answer_step

    @property
    def shown_at(self) -> int:
        """The step at which the playhead must be for the question to show."""
        return self.answer_step or self.step


class Walk(Struct, frozen=True):
    """A person who explores the maze, which is shown with no run."""

    trail: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=MAX_TRAIL)]  # Cells' indices.
    counts: Name = ""
    remark: Name = ""


_Row = Annotated[tuple[Name, ...], Meta(max_length=8)]


class Presentation(Struct, frozen=True):
    run: Count | None = None
    maze: MazeId | None = None  # This maze is shown bare while there is no run.
    title: Name = ""
    note: Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)] = ""
    look: Look = PLAIN
    question: Asked | None = None
    # The first row and column in view, and those past the last, if the teacher has zoomed in.
    area: tuple[Count, Count, Count, Count] | None = None
    walk: Walk | None = None
    table: Annotated[tuple[_Row, ...], Meta(max_length=5)] = ()  # A header, and each racer's row.
