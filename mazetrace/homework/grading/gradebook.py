"""A course system's exported gradebook, with one column filled in and all else as it was."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.homework.grading.gradebook_rows import MOODLES_ID, RowFinder
from mazetrace.homework.grading.marks import Marks
from mazetrace.homework.headings import plain_heading
from mazetrace.system.text import encoding_of
from mazetrace.wording import cause_of, printable, quoted

_MOST_BYTES = 16 << 20
_COLUMNS_SHOWN = 12
# Canvas, Blackboard and Moodle put these after a column's own name.
_AFTER_A_NAME = re.compile(r" ?(\(\d+\)|\[Total Pts:.*|\| ?\d+|\(Real\))$")
_MAXIMUM_IN_A_HEADING = re.compile(r"(?:Total Pts: (?:up to )?|MaxPoints:)([\d.,]+)")


class _Entry(NamedTuple):
    text: str
    start: int  # Its place in the file, with its quotes.
    end: int


class Gradebook:
    def __init__(self, path: Path, column: str) -> None:
        """Raises at once, before anyone is marked, if the file or the column will not do."""
        try:
            with path.open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
            if len(data) > _MOST_BYTES:
                raise BadInput(f"the file is past the limit of {_MOST_BYTES >> 20} MiB")
            self._encoding = encoding_of(data)
            self._text = data.decode(self._encoding, "surrogateescape")
            if "\0" in self._text or not self._text.strip():
                raise BadInput("it is no CSV file; export the gradebook as CSV")
            headings, *self._rows = _rows_of(self._text)
            self._headings = [entry.text for entry in headings]
            self._column = _column_called(column, self._headings)
        except OSError as error:
            raise BadInput(f"cannot read {printable(str(path))}: {cause_of(error)}") from None
        except (BadInput, UnicodeError) as error:
            raise BadInput(f"{printable(str(path))}: {error}") from None
        self._rows = [row for row in self._rows if len(row) > self._column]
        if self._is_a_worksheet and not self._maximum_for(0):
            raise BadInput(
                f"{printable(str(path))}: no maximum follows {quoted(column)} in this worksheet; "
                "name its column of grades, and have Moodle grade by points and not on a scale"
            )

    @property
    def _is_a_worksheet(self) -> bool:
        """Whether this is Moodle's grading worksheet, in any language."""
        return bool(self._rows) and all(MOODLES_ID.fullmatch(row[0].text) for row in self._rows)

    def filled_in(self, everyone: Sequence[Marks]) -> bytes:
        """The file with each score in its student's row. Every other entry keeps its bytes."""
        pieces, done = [], 0
        for place, marks in sorted(self._students_by_row(everyone).items()):
            if marks.score is not None:
                entry = self._rows[place][self._column]
                score = _scaled(marks.score, marks.max_score, self._maximum_for(place))
                is_quoted = self._text.startswith('"', entry.start) or "," in score
                pieces += [self._text[done : entry.start], f'"{score}"' if is_quoted else score]
                done = entry.end
        return "".join([*pieces, self._text[done:]]).encode(self._encoding, "surrogateescape")

    def report(self, everyone: Sequence[Marks]) -> list[str]:
        """Sentences that say what was filled in, and who was left out."""
        by_row = self._students_by_row(everyone)
        scored = [place for place, marks in by_row.items() if marks.score is not None]
        maximum = self._maximum_for(scored[0]) if scored else ""
        scale = f"out of {maximum}" if maximum else "not scaled, since it gives no maximum"
        heading = quoted(self._headings[self._column])
        sentences = [f"gradebook.csv has {len(scored):,} of the scores under {heading}, {scale}."]
        placed = {marks.who for marks in by_row.values()}
        if missing := [marks.student for marks in everyone if marks.who not in placed]:
            sentences.append(f"It has no row that is surely theirs for: {'; '.join(missing)}")
        for place, marks in by_row.items():
            if marks.score is None and (old := self._rows[place][self._column].text):
                sentences.append(
                    f"{marks.student} has no score, and keeps the entry {quoted(old)}."
                )
        return sentences

    def _maximum_for(self, place: int) -> str:
        """Blackboard gives it in the heading, Moodle in the next column, and Canvas in a row."""
        column, row = self._column, self._rows[place]
        texts = _MAXIMUM_IN_A_HEADING.findall(self._headings[column])
        if self._is_a_worksheet:
            texts += [entry.text for entry in row[column + 1 : column + 2]]
        for each in self._rows[:3]:
            if plain_heading(each[0].text) == "pointspossible":
                texts.append(each[column].text)
        return next((text for text in texts if _number_in(text)), "")

    def _students_by_row(self, everyone: Sequence[Marks]) -> dict[int, Marks]:
        rows = [[entry.text for entry in row] for row in self._rows]
        book = RowFinder(self._headings, rows, self._is_a_worksheet)
        # Where the ids are this gradebook's own, a student who is not in it has left the course.
        ids_fit = any(book.rows_with_id(*marks.who) for marks in everyone)
        pairs = []
        for marks in everyone:
            places = (
                book.rows_with_id(*marks.who)
                if marks.id and ids_fit
                else book.rows_named(marks.student)
            )
            pairs += [(place, marks) for place in places or book.rows_of_group(marks.student)]
        claims = Counter(place for place, _ in pairs)
        return {place: marks for place, marks in pairs if claims[place] == 1}


def _rows_of(text: str) -> Iterator[list[_Entry]]:
    """Split CSV into entries that know their place, which the csv module cannot tell us."""
    headings = re.sub(r'"[^"]*"', "", text.partition("\n")[0])
    separator = max(",;\t", key=headings.count)
    entry = rf'("(?:[^"]|"")*+"|(?!")[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)'
    pattern, row, start = re.compile(entry), list[_Entry](), 0
    while start < len(text) or row:
        found = pattern.match(text, start)
        if found is None:
            line = text.count("\n", 0, start) + 1
            raise BadInput(f"line {line} opens a quote and does not close it")
        row.append(_Entry(found[1].strip('"').replace('""', '"').strip(), *found.span(1)))
        start = found.end()
        if found[2] != separator:
            yield row
            row = []


def _column_called(name: str, headings: list[str]) -> int:
    own_names = [_AFTER_A_NAME.sub("", heading) for heading in headings]
    without_kind = [own.partition(": ")[2] for own in own_names]  # As in "Assignment: Maze".
    for names in (headings, own_names, without_kind):
        found = [n for n, each in enumerate(names) if each.casefold() == name.strip().casefold()]
        if len(found) == 1:
            return found[0]
        if found:
            both = " and ".join(quoted(headings[place]) for place in found)
            raise BadInput(f"{quoted(name)} may be {both}; give the whole heading")
    nearest = sorted(headings, key=lambda each: name.casefold() not in each.casefold())
    more = ", …" if len(headings) > _COLUMNS_SHOWN else ""
    shown = ", ".join(map(quoted, nearest[:_COLUMNS_SHOWN]))
    raise BadInput(f"no column is called {quoted(name)}; it has {shown}{more}")


def _number_in(text: str) -> float:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d{3})+|\d+)(?:[.,](\d{1,2}|\d{5}))?", text)
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else 0


def _scaled(score: int, out_of: int, maximum: str) -> str:
    """The score on the gradebook's scale, with the decimal mark that its maximum has."""
    if not maximum:
        return str(score)
    text = f"{score / out_of * _number_in(maximum):.2f}".rstrip("0").removesuffix(".")
    return text.replace(".", ",") if re.search(r",\d\d?$", maximum) else text
