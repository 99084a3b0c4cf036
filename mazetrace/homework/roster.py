"""A class's list, as a spreadsheet or a course system saves it. Every line is accounted for."""

import csv
import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.homework.headings import HEADINGS, name_and_id_columns, plain_heading
from mazetrace.system.text import encoding_of
from mazetrace.wording import cause_of, printable, quoted

MOST_STUDENTS = 10_000

_MOST_BYTES = 16 << 20
_LINES_ABOVE_A_HEADER = 10
_HEADINGS_THAT_ARE_NAMES = {"sid", "first", "last"}
_STAFF = {"instructor", "teacher", "ta", "teaching assistant", "grader", "reader", "observer"}
# Canvas puts these among the students.
_NOT_STUDENTS = {"points possible", "student, test", "test student"}

_LOOKS_LIKE_AN_ID = re.compile(r"[\d@]")
_FENCE = re.compile(r"\s*(```|~~~)")
_LIST_MARK = re.compile(r"^\s*([-*•]|\d+[.)])[ \t]+(?=[^\W\d])")


class Student(NamedTuple):
    name: str
    id: str = ""

    @property
    def identity(self) -> str:
        """What stays the same when a spreadsheet saves the roster again, dropping zeros."""
        return unicodedata.normalize("NFC", plain_id(self.id).lstrip("0") or self.name).casefold()


class LeftOut(NamedTuple):
    line: int
    text: str
    reason: str


class Roster(NamedTuple):
    students: list[Student]
    left_out: list[LeftOut]  # Every line with a letter or a digit that gives no student.
    encoding: str = ""


class _Row(NamedTuple):
    line: int
    entries: list[str]
    swallowing: list[int]  # The columns whose quote is closed only on a later line.

    def left_out(self, reason: str) -> LeftOut:
        return LeftOut(self.line, ", ".join(filter(None, self.entries)), reason)

    @property
    def headings(self) -> list[str]:
        return list(map(plain_heading, self.entries))

    @property
    def id_columns(self) -> list[int]:
        return [
            place for place, entry in enumerate(self.entries) if _LOOKS_LIKE_AN_ID.search(entry)
        ]


def read_roster(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise BadInput(f"the file is past the limit of {_MOST_BYTES >> 20} MiB")
        encoding = encoding_of(data)
        lines, around = _lines_of_the_list(data.decode(encoding, "replace"))
        students, left_out, _ = _roster_in(_rows_of(lines))
        if left_out and not students:
            line, text, reason = left_out[-1]
            raise BadInput(f"no line gives a student; line {line}, {quoted(text)}, is {reason}")
        if not 0 < len(students) <= MOST_STUDENTS:
            raise BadInput(f"a roster has 1 to {MOST_STUDENTS:,} students, not {len(students):,}")
    except OSError as error:
        raise BadInput(f"cannot read {printable(str(path))}: {cause_of(error)}") from None
    except (BadInput, csv.Error) as error:
        raise BadInput(f"{printable(str(path))}: {error}") from None
    return Roster(students, sorted(around + left_out), encoding)


def plain_id(text: str) -> str:
    """An id without what spreadsheets add, as in 1001.0, '007 and ="007"."""
    number = re.fullmatch(r"""(?:'|=")?(\d+)(?:[.,]0{1,2})?"?""", text)
    return number[1] if number else text


def _lines_of_the_list(text: str) -> tuple[list[str], list[LeftOut]]:
    """Lines that are not of the list become blank, so that the others keep their numbers."""
    if "\0" in text:
        raise BadInput("it is not text; save it from the spreadsheet as CSV")
    lines, left_out = re.split(r"\r\n?|\n", text), []
    is_inside = sum(bool(_FENCE.match(line)) for line in lines) < 2
    has_fences = not is_inside
    for place, line in enumerate(lines):
        if _FENCE.match(line) or re.fullmatch(r'"?sep=."?', line):
            is_inside ^= has_fences and bool(_FENCE.match(line))
            lines[place] = ""
        elif line.strip() and not is_inside:
            left_out.append(LeftOut(place + 1, line, "outside the fence"))
            lines[place] = ""
        elif re.match(r"#+ +[^\W\d]", line) and not HEADINGS & set(
            re.findall(r"\w+", line.lower())
        ):
            left_out.append(LeftOut(place + 1, line, "a comment"))
            lines[place] = ""
        else:
            lines[place] = _LIST_MARK.sub("", line)
    return lines, left_out


def _rows_of(lines: list[str]) -> list[_Row]:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines[:200]]
    # That of the most lines. A name may have a comma, so another wins a tie.
    separator = max("\t;|,", key=lambda each: sum(each in line for line in unquoted))
    text = io.StringIO("\n".join(lines) + "\n\n")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    for entries in reader:
        swallowing = [place for place, entry in enumerate(entries) if "\n" in entry.strip()]
        row = _Row(line, [" ".join(entry.split()) for entry in entries], swallowing)
        line = reader.line_num + 1
        # A remark may have several lines, but not lines that are as wide as a row.
        later = [each for place in swallowing for each in entries[place].split("\n")[1:]]
        if any(each.count(separator) >= len(entries) - 1 for each in later):
            raise _unclosed_quote(row)
        if any(each.isalnum() for entry in entries for each in entry):
            rows.append(row)
    if entries:  # The blank line that was added has become part of an entry.
        raise _unclosed_quote(row)
    return rows


def _unclosed_quote(row: _Row) -> BadInput:
    return BadInput(f"line {row.line} opens a quote and does not close it")


def _roster_in(rows: list[_Row]) -> Roster:
    start = next((n + 1 for n in range(_LINES_ABOVE_A_HEADER) if _is_header(rows, n)), 0)
    headings = rows[start - 1].headings if start else []
    roster = Roster([], [row.left_out("above the headings") for row in rows[: max(start - 1, 0)]])
    roster.left_out.extend(row.left_out("the headings") for row in rows[start - 1 : start])
    first_with_id: dict[str, tuple[int, Student]] = {}
    for row in rows[start:]:
        student = _student_in(row, *(name_and_id_columns(headings) or _columns_by_content(row)))
        role = dict(zip(headings, row.entries, strict=False)).get("role", "").lower()
        line, first = first_with_id.get(student.identity, (row.line, student))
        if role in _STAFF or student.name.lower() in _NOT_STUDENTS:
            roster.left_out.append(row.left_out("not a student"))
        elif row.headings == headings:
            roster.left_out.append(row.left_out("the headings again"))
        elif not student.name:
            roster.left_out.append(row.left_out("without a name or an id"))
        elif first.name.casefold() != student.name.casefold():
            raise BadInput(f"lines {line} and {row.line} give two names the id {quoted(first.id)}")
        elif line != row.line:
            roster.left_out.append(row.left_out(f"the student of line {line} again"))
        else:
            roster.students.append(student)
            if student.id:
                first_with_id[student.identity] = row.line, student
    return roster


def _is_header(rows: list[_Row], place: int) -> bool:
    if place >= len(rows):
        return False
    row, below = rows[place], rows[place + 1 :]
    known = [heading for heading in row.headings if heading in HEADINGS]
    if len(known) > 1 or (known and known[0] not in _HEADINGS_THAT_ARE_NAMES):
        return True
    # Words that we do not know, or that may be a name, are headings if they stand above ids.
    words = [n for n, entry in enumerate(row.entries) if entry and n not in row.id_columns]
    has_ids_below = any(all(n in each.id_columns for each in below) for n in words)
    return bool(below) and has_ids_below and not row.id_columns and (bool(known) or len(words) > 1)


def _columns_by_content(row: _Row) -> tuple[list[int], list[int]]:
    ids = row.id_columns
    return [n for n, entry in enumerate(row.entries) if entry and n not in ids][:2], ids


def _student_in(row: _Row, names: list[int], ids: list[int]) -> Student:
    def entries(columns: list[int]) -> list[str]:
        return [row.entries[n] for n in columns if n < len(row.entries) and row.entries[n]]

    if set(row.swallowing) & {*names, *ids}:
        raise _unclosed_quote(row)
    own_id = plain_id(next(iter(entries(ids)), ""))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", own_id, re.IGNORECASE):
        raise BadInput(
            f"line {row.line} has the id {own_id}, which a spreadsheet has rounded; "
            "make that column text, and fill it in again"
        )
    return Student(" ".join(entries(names)) or own_id, own_id)
