"""Whose each file is, in a class's folder or in a download from Canvas, Moodle or Blackboard."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple

from mazetrace.homework.grading.copying import is_archive, is_clutter
from mazetrace.homework.grading.later_copies import name_before_copying
from mazetrace.system.text import decoded

_CANVAS = re.compile(
    r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+|(?<=anon_)[^\W_]{5})_"
    r"(?:(?P<file_id>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_MOODLE = re.compile(
    r"(?P<name>.+?)_*(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)
# The word before the time is "attempt", in the language of the site.
_BLACKBOARD = re.compile(
    r"(?P<who>.+)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_NAME_ON_A_RECEIPT = re.compile(r"\A\w+ ?: (.+) \((.+)\)\s*$", re.MULTILINE)
_FILE_ON_A_RECEIPT = re.compile(r"Original filename: (.+?)\s+Filename: (.+?)\s*$", re.MULTILINE)
_LONGEST_RECEIPT = 1 << 16


class Submission(NamedTuple):
    student: str
    id: str  # The course system's, or empty.
    parts: dict[str, Path]  # By the name that the student gave. A whole folder's name is empty.


class _Part(NamedTuple):
    student: str
    id: str
    name: str
    path: Path
    is_outdated: bool = False  # Whether a later attempt has replaced it.


def submissions_in(folder: Path, ignored: Sequence[Path]) -> tuple[list[Submission], list[str]]:
    """Return each student's latest attempt, and the names of the files that are no one's."""
    paths = [
        path
        for path in sorted(folder.iterdir(), key=lambda path: (not path.is_dir(), path.name))
        if not (path.name.startswith(".") or is_clutter(path.name) or path.resolve() in ignored)
    ]
    left = [path for path in paths if not path.is_symlink()]
    found: dict[tuple[str, str], dict[str, Path]] = defaultdict(dict)
    layouts: list[Callable[[list[Path]], Iterator[_Part]]] = [_moodle, _blackboard, _canvas, _plain]
    taken = set[Path]()
    for parts_among in layouts:
        for part in parts_among([path for path in left if path not in taken]):
            taken.add(part.path)
            own = found[part.student, part.id]
            if not part.is_outdated:
                own[_within_a_folder(part.name)] = part.path
    submissions = [Submission(student, id, parts) for (student, id), parts in found.items()]
    submissions.sort(key=lambda each: (each.student.casefold(), each.id))
    return submissions, [path.name for path in paths if path not in taken]


def folder_of_the_class(unpacked: Path) -> Path:
    """An archive may wrap the class in a folder. A course system's folder is a student's."""
    entries = [path for path in unpacked.iterdir() if not path.name.startswith(".")]
    is_wrapped = len(entries) == 1 and entries[0].is_dir() and not any(_moodle(entries))
    return folder_of_the_class(entries[0]) if is_wrapped else unpacked


def _within_a_folder(name: str) -> str:
    """A student chooses the names on a receipt, so only a name's last part is kept."""
    last = PurePath(name.replace("\\", "/")).name
    return "_" if last == ".." else last


def _plain(paths: list[Path]) -> Iterator[_Part]:
    """Each folder and each archive is named after its student."""
    students = set[str]()
    for path in paths:
        if path.is_dir():
            students.add(path.name)
            yield _Part(path.name, "", "", path)
        elif is_archive(path):
            stem = path.stem.removesuffix(".tar")
            student = path.name if stem in students else stem
            students.add(student)
            yield _Part(student, "", path.name, path)


def _moodle(paths: list[Path]) -> Iterator[_Part]:
    for path in paths:
        if found := _MOODLE.fullmatch(path.name):
            is_the_folder_of_files = found["kind"] == "file" and path.is_dir()
            name = found["file"] or ("" if is_the_folder_of_files else found["kind"])
            student = re.sub(r"__.*AT.*", "", found["name"])  # Some sites add an email address.
            yield _Part(student, found["id"] or "", name, path)


def _canvas(paths: list[Path]) -> Iterator[_Part]:
    matches = [(found, path) for path in paths if (found := _CANVAS.fullmatch(path.name))]
    names, ids = ({found[group] for found, _ in matches} for group in ("name", "id"))
    # Names such as hw_3_1001_ada.zip, or ada_2026_03_hw.zip, only look like Canvas's.
    wholes = [path.stem for _, path in matches if path.is_dir() or is_archive(path)]
    if len(ids) < len(names) or (len(ids) == 1 and len(set(wholes)) > 1):
        return
    matches.sort(key=lambda each: -int(each[0]["file_id"] or 0))
    seen = set[tuple[str, str]]()
    for found, path in matches:
        name = found["file"] or found["page"]
        own_file = found["id"], name_before_copying(name)
        yield _Part(found["name"], found["id"], name, path, own_file in seen)
        seen.add(own_file)


def _blackboard(paths: list[Path]) -> Iterator[_Part]:
    attempts: dict[str, list[tuple[str, str, Path]]] = defaultdict(list)
    for path in paths:
        if found := _BLACKBOARD.fullmatch(path.name):
            attempts[found["who"]].append((found["time"], found["file"] or "", path))
    # Both the assignment's name and a username may hold underscores.
    words = zip(*(who.split("_")[:-1] for who in attempts), strict=False)
    assignment = "_".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, words))
    for who, files in attempts.items():
        latest = max(time for time, _, _ in files)
        receipts = [path for time, name, path in files if time == latest and not name]
        receipt = "".join(map(_text_of_receipt, receipts))
        username = who.removeprefix(f"{assignment}_")
        named = _NAME_ON_A_RECEIPT.search(receipt)
        student, id = named.groups() if named and who.endswith(named[2]) else (username, username)
        originals = {renamed: name for name, renamed in _FILE_ON_A_RECEIPT.findall(receipt)}
        for time, name, path in files:
            original = originals.get(path.name, name or "receipt.txt")
            yield _Part(student, id, original, path, time != latest)


def _text_of_receipt(path: Path) -> str:
    with path.open("rb") as file:
        return decoded(file.read(_LONGEST_RECEIPT))
