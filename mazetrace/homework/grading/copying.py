"""Copying and unpacking what a student handed in, within limits and without following links."""

import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePath

from mazetrace.errors import BadInput
from mazetrace.wording import quoted

MOST_BYTES, MOST_FILES = 256 << 20, 20_000

_CLUTTER = {"__MACOSX", "__pycache__", ".git", ".venv", "venv", ".DS_Store"}
_ARCHIVE_ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz")
_ARCHIVE_ERRORS = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
    *(EOFError, RuntimeError, ValueError),
)


def copy_parts(parts: Mapping[str, Path], target: Path) -> list[Path]:
    """Copy each file or folder to its name in the target. Return the links that were left out."""
    target.mkdir()
    _check_size(path.stat().st_size for path in parts.values())
    left_out = []
    for name, path in parts.items():
        if path.is_dir():
            left_out += _copy_folder(path, target / name)
        else:
            _copy_file(path, target / name)
    return left_out


def innermost(folder: Path) -> Path:
    """The first folder on the way down that holds more than one folder alone."""
    entries = [path for path in folder.iterdir() if not path.name.startswith(".")]
    return innermost(entries[0]) if len(entries) == 1 and entries[0].is_dir() else folder


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVE_ENDINGS) and path.is_file()


def unpack(archive: Path, target: Path, times_the_limit: int = 1) -> None:
    unpack_kind = _unzip if archive.suffix.lower() == ".zip" else _untar
    try:
        unpack_kind(archive, target, times_the_limit)
    except BadInput:
        raise
    except _ARCHIVE_ERRORS:
        raise BadInput(f"{quoted(archive.name)} is damaged, or needs a password") from None


def is_clutter(name: str) -> bool:
    return any(part in _CLUTTER or part.startswith("._") for part in PurePath(name).parts)


def _unzip(archive: Path, target: Path, times_the_limit: int) -> None:
    with zipfile.ZipFile(archive) as opened:
        for member in opened.infolist():
            member.filename = member.filename.replace("\\", "/")  # As PowerShell writes them.
        members = [each for each in opened.infolist() if not is_clutter(each.filename)]
        _check_size((member.file_size for member in members), times_the_limit)
        for member in members:
            path = Path(opened.extract(member, target))  # This keeps it within the target.
            if member.external_attr >> 16 & stat.S_IXUSR:
                path.chmod(0o755)


def _untar(archive: Path, target: Path, times_the_limit: int) -> None:
    with tarfile.open(archive) as opened:
        _check_size((member.size for member in opened), times_the_limit)
        for member in opened.getmembers():
            path = Path(os.path.normpath(target / member.name))
            if member.isreg() and path.is_relative_to(target) and not is_clutter(member.name):
                data = opened.extractfile(member)
                assert data is not None
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data.read())
                path.chmod(0o755 if member.mode & stat.S_IXUSR else 0o644)


def _copy_folder(source: Path, target: Path) -> list[Path]:
    """Copy a folder, and return the links that lead out of it, which are not followed."""

    def fail(error: OSError) -> None:
        raise error

    files, folders = [], []
    for folder, inner, names in os.walk(source, onerror=fail):
        inner[:] = [name for name in inner if not is_clutter(name)]
        folders.append(Path(folder))
        files += [Path(folder, name) for name in names if not is_clutter(name)]
    top = source.resolve()
    outward = [file for file in files if not Path(os.path.realpath(file)).is_relative_to(top)]
    files = [file for file in files if file not in outward and file.is_file()]
    _check_size(file.stat().st_size for file in files)
    for each in folders:
        (target / each.relative_to(source)).mkdir(exist_ok=True)
    for file in files:
        _copy_file(file, target / file.relative_to(source))
    return outward


def _copy_file(file: Path, copy: Path) -> None:
    shutil.copy2(file, copy)
    copy.chmod(file.stat().st_mode & 0o777 | stat.S_IWUSR)


def _check_size(sizes: Iterable[int], times: int = 1) -> None:
    total = 0
    for count, size in enumerate(sizes, 1):
        total += size
        if total > MOST_BYTES * times or count > MOST_FILES * times:
            limit = f"{MOST_BYTES * times >> 20:,} MiB or {MOST_FILES * times:,} files"
            raise BadInput(f"it holds more than {limit}")
