"""Finding a student's row in a gradebook. A row that is not surely theirs is never given."""

import re
import unicodedata
from collections import defaultdict

from mazetrace.homework.headings import name_and_id_columns, plain_heading
from mazetrace.homework.roster import plain_id

MOODLES_ID = re.compile(r"(?:\D{6,}|[^ -~]+ ?)(\d+)")  # As in "Participant 123".


class RowFinder:
    def __init__(self, headings: list[str], rows: list[list[str]], is_a_worksheet: bool) -> None:
        self._rows, self._is_a_worksheet = rows, is_a_worksheet
        self._by_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        plain = list(map(plain_heading, headings))
        names, ids = ([1], []) if is_a_worksheet else name_and_id_columns(plain) or ([0], [])
        # Canvas and Blackboard put these ids in the names of the files that they give us.
        own_ids = [plain.index(heading) for heading in ("id", "username") if heading in plain][:1]
        for place, row in enumerate(rows):
            texts = row + [""] * len(headings)
            participant = MOODLES_ID.findall(texts[0]) if is_a_worksheet else []
            for id in participant or [plain_id(texts[column]) for column in own_ids]:
                self._by_id[id.casefold()].add(place)
            logins = [plain_id(texts[column]).partition("@")[0] for column in ids]
            for name in [*_orders_of(" ".join(texts[column] for column in names)), *logins]:
                self._by_name[_squeezed(name)].add(place)

    def rows_with_id(self, student: str, id: str) -> set[int]:
        places = self._by_id[id.casefold()] if id else set()
        if self._is_a_worksheet:
            # Moodle numbers groups as it does students, so the name must agree too.
            places = {place for place in places if self._names(place, student, id)}
        return places if len(places) == 1 else set()

    def rows_named(self, student: str) -> set[int]:
        places = self._by_name[_squeezed(student)] if _squeezed(student) else set()
        return places if len(places) == 1 else set()

    def rows_of_group(self, name: str) -> set[int]:
        rows = self._rows if self._is_a_worksheet else []
        return {place for place, row in enumerate(rows) if name in row[2:]}

    def _names(self, place: int, student: str, id: str) -> bool:
        """Under blind marking a worksheet has no names, and the folder is called "Participant"."""
        participant, name = self._rows[place][:2]
        own_words = set(map(_squeezed, student.split()))  # A site may add a username to them.
        is_named = bool(name) and own_words.issuperset(map(_squeezed, name.split()))
        return is_named or _squeezed(participant) == _squeezed(student + id)


def _orders_of(name: str) -> set[str]:
    """The name with each of its words first, since the family name may come first or last."""
    words = name.split()
    return {" ".join(words[first:] + words[:first]) for first in range(len(words))}


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", name).casefold()))
