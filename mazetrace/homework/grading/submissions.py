"""Finding a class's submissions, and copying each to where it can be built and run."""

import os
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.homework.programs.command import Command
from mazetrace.wording import printable, quoted

MOST_BYTES, MOST_FILES = 256 << 20, 20_000

_CLUTTER = {"__MACOSX", "__pycache__", ".git", ".venv", "venv", ".DS_Store"}
_STALE = re.compile(r"(?i)(?<![a-z])(old|backups?|bak|copy|starter)(?![a-z])")
_SOURCE_FILE = re.compile(r"[\w*]+\.(py|java|c|cc|cpp|js|rb|go|rs)")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Submission(NamedTuple):
    student: str
    path: Path


def submissions_in(folder: Path, ignored: Sequence[Path]) -> tuple[list[Submission], list[str]]:
    """A submission for each folder and each zip, and the names of the other files."""
    found: dict[str, Submission] = {}
    others = []
    for path in sorted(folder.iterdir(), key=lambda path: (not path.is_dir(), path.name)):
        if path.name.startswith(".") or path.name in _CLUTTER or path.resolve() in ignored:
            continue
        if not path.is_symlink() and (path.is_dir() or _is_zip(path)):
            student = path.name if path.is_dir() or path.stem in found else path.stem
            found[student] = Submission(student, path)
        else:
            others.append(path.name)
    return sorted(found.values(), key=lambda each: each.student.casefold()), others


def working_copy(source: Path, target: Path, commands: Sequence[Command]) -> Path:
    """The folder in the copy where the commands belong. Students often add a level or two."""
    if source.is_dir():
        left_out = _copy(source, target)
    else:
        left_out = []
        unzip(source, target)
    if _folder_with_files_of(commands, target) is None:
        for archive in sorted(filter(_is_zip, target.rglob("*")))[:1]:
            unzip(archive, archive.parent)
            archive.unlink()
    if (folder := _folder_with_files_of(commands, target)) is None:
        _refuse_if_source_is_missing(commands[0], target, left_out)
    return folder or innermost(target)


def innermost(folder: Path) -> Path:
    """The first folder on the way down that holds more than one folder alone."""
    entries = [path for path in folder.iterdir() if not path.name.startswith(".")]
    return innermost(entries[0]) if len(entries) == 1 and entries[0].is_dir() else folder


def unzip(archive: Path, target: Path, times_the_limit: int = 1) -> None:
    target.mkdir(exist_ok=True)
    try:
        with zipfile.ZipFile(archive) as opened:
            for member in opened.infolist():
                member.filename = member.filename.replace("\\", "/")  # As PowerShell writes them.
            members = [each for each in opened.infolist() if not _is_clutter(each.filename)]
            _check_size((member.file_size for member in members), times_the_limit)
            for member in members:
                path = Path(opened.extract(member, target))  # Which keeps it within the target.
                if member.external_attr >> 16 & stat.S_IXUSR:
                    path.chmod(0o755)
    except BadInput:
        raise
    except _ZIP_ERRORS:
        raise BadInput(f"{quoted(archive.name)} is damaged, or needs a password") from None


def _copy(source: Path, target: Path) -> list[Path]:
    """Copy a submission, and return the links that lead out of it, which are not followed."""

    def fail(error: OSError) -> None:
        raise error

    files, folders = [], []
    for folder, inner, names in os.walk(source, onerror=fail):
        inner[:] = [name for name in inner if not _is_clutter(name)]
        folders.append(Path(folder))
        files += [Path(folder, name) for name in names if not _is_clutter(name)]
    top = source.resolve()
    outward = [file for file in files if not Path(os.path.realpath(file)).is_relative_to(top)]
    files = [file for file in files if file not in outward and file.is_file()]
    _check_size(file.stat().st_size for file in files)
    for each in folders:
        (target / each.relative_to(source)).mkdir(exist_ok=True)
    for file in files:
        copy = shutil.copy2(file, target / file.relative_to(source))
        Path(copy).chmod(file.stat().st_mode & 0o777 | stat.S_IWUSR)
    return outward


def _check_size(sizes: Iterable[int], times: int = 1) -> None:
    total = 0
    for count, size in enumerate(sizes, 1):
        total += size
        if total > MOST_BYTES * times or count > MOST_FILES * times:
            limit = f"{MOST_BYTES * times >> 20:,} MiB or {MOST_FILES * times:,} files"
            raise BadInput(f"it holds more than {limit}")


def _folder_with_files_of(commands: Sequence[Command], top: Path) -> Path | None:
    def rank(folder: Path) -> tuple[bool, int, Path]:
        return _STALE.search(str(folder.relative_to(top))) is not None, len(folder.parts), folder

    folders = sorted((Path(each) for each, _, _ in os.walk(top)), key=rank)
    for command in commands:
        for folder in folders:
            if any(file.is_relative_to(folder) for file in command.files_in(folder)):
                return folder
    return None


def _refuse_if_source_is_missing(command: Command, top: Path, left_out: list[Path]) -> None:
    if wanted := next(filter(_SOURCE_FILE.fullmatch, command.words[1:]), None):
        if link := next((link for link in left_out if link.match(wanted)), None):
            raise BadInput(f"its {printable(link.name)} is a link to a file outside the submission")
        names = sorted(printable(path.name) for path in top.rglob("*") if path.is_file())
        found = (
            f"only {', '.join(names[:8])}" + (", …" if len(names) > 8 else "")
            if names
            else "nor any file"
        )
        raise BadInput(f"it has no {wanted}, {found}")


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _is_clutter(name: str) -> bool:
    return any(part in _CLUTTER or part.startswith("._") for part in PurePath(name).parts)
