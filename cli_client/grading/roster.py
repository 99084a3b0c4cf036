"""A class's list, as a spreadsheet or a course system saves it."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from shared.errors import BadInput
from shared.formats.source import decoded
from shared.wording import cause_of, printable

MOST_STUDENTS = 10_000

_MOST_BYTES = 16 << 20
_LINES_ABOVE_A_HEADER = 10
# Headings, in lower case and without punctuation. The likelier come first.
_NAMES = ["name", "fullname", "studentname", "student", "displayname", "sortablename", "nom"]
_FIRST_NAMES = ["firstname", "first", "givenname", "forename", "vorname", "prénom", "nombre"]
_LAST_NAMES = ["lastname", "last", "surname", "familyname", "nachname", "nom", "apellidos", "name"]
_IDS = [
    *("studentid", "sisuserid", "idnumber", "sid", "studentnumber", "orgdefinedid", "id", "userid"),
    *("matrikelnummer", "username", "netid", "sisloginid", "login", "emailaddress", "email"),
]
_STAFF = {"instructor", "teacher", "ta", "teaching assistant", "grader", "reader", "observer"}
# Canvas puts these among the students.
_NOT_STUDENTS = {"points possible", "student, test", "test student"}


class Student(NamedTuple):
    name: str
    id: str = ""


def read_roster(path: Path) -> list[Student]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise BadInput(f"the file is past the limit of {_MOST_BYTES >> 20} MiB")
        students = _students_in(_rows_of(decoded(data)))
        if not 0 < len(students) <= MOST_STUDENTS:
            raise BadInput(f"a roster has 1 to {MOST_STUDENTS:,} students, not {len(students):,}")
    except OSError as error:
        raise BadInput(f"cannot read {printable(str(path))}: {cause_of(error)}") from None
    except (BadInput, csv.Error) as error:
        raise BadInput(f"{printable(str(path))}: {error}") from None
    return students


def _rows_of(text: str) -> list[list[str]]:
    if "\0" in text:
        raise BadInput("it is not text; save it from the spreadsheet as CSV")
    text = re.sub(r"\Asep=.\r?\n", "", text)
    unquoted = re.sub(r'"[^"]*"', "", text[:20_000]).splitlines()
    # That of the most lines. A name may have a comma, so another wins a tie.
    separator = max("\t;,", key=lambda each: sum(each in line for line in unquoted))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    cleaned = [[" ".join(entry.split()) for entry in row] for row in rows]
    return [row for row in cleaned if any(row)]


def _students_in(rows: list[list[str]]) -> list[Student]:
    for place, row in enumerate(rows[:_LINES_ABOVE_A_HEADER]):
        headings = [re.sub(r"[\W_]", "", entry.lower()) for entry in row]
        names, ids = _columns_of(headings)
        if names or ids:
            below = (each for each in rows[place + 1 :] if not _is_staff(each, headings))
            students = (_student(each, names, ids) for each in below)
            return [each for each in students if each.name.lower() not in {"", *_NOT_STUDENTS}]
    return [_student_without_header(row) for row in rows]


def _is_staff(row: list[str], headings: list[str]) -> bool:
    return dict(zip(headings, row, strict=False)).get("role", "").lower() in _STAFF


def _columns_of(headings: list[str]) -> tuple[list[int], list[int]]:
    """Those that make up a name, and those that may hold an id."""

    def found(wanted: list[str]) -> list[int]:
        return [headings.index(each) for each in wanted if each in headings]

    first, last = found(_FIRST_NAMES)[:1], found(_LAST_NAMES)[:1]
    return first + last if first and last else found(_NAMES)[:1] or first + last, found(_IDS)


def _student(row: list[str], names: list[int], ids: list[int]) -> Student:
    def entries(columns: list[int]) -> list[str]:
        return [row[column] for column in columns if column < len(row) and row[column]]

    own_id = next(iter(entries(ids)), "")
    return Student(" ".join(entries(names)) or own_id, own_id)


def _student_without_header(row: list[str]) -> Student:
    ids = [column for column, entry in enumerate(row) if re.search(r"[\d@]", entry)]
    return _student(row, [column for column in range(len(row)) if column not in ids][:2], ids)
