"""Where Mazetrace keeps things, and writing a file so that it is never seen half-written."""

import errno
import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.wording import cause_of


def data_dir() -> Path:
    if chosen := os.environ.get("MAZETRACE_DATA_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("mazetrace", appauthor=False)


def write_atomically(path: Path, data: bytes, *, owner_only: bool = False) -> None:
    write_together({path: data}, owner_only=owner_only)


def write_together(files: dict[Path, bytes], *, owner_only: bool = False) -> None:
    """Replace all of the files, once every one of them is safely on disk, or else none."""
    drafts: dict[Path, Path] = {}
    backups: dict[Path, Path] = {}
    replaced: list[Path] = []
    try:
        for path, data in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(data)  # A device or a pipe must not be replaced by a file.
                continue
            drafts[path] = _temporary_name(path.resolve().parent)
            _write_draft(drafts[path], data, like=path, owner_only=owner_only)
            if len(files) > 1 and path.exists():
                backups[path] = _temporary_name(path.resolve().parent)
                shutil.copy2(path, backups[path])
        for path, draft in drafts.items():
            draft.replace(path.resolve())
            replaced.append(path)
    except OSError as error:
        _restore(replaced, backups)
        # Windows cannot replace a file that a spreadsheet has open.
        may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
        hint = "; if another program has it open, close it there" if may_be_open else ""
        raise BadInput(f"cannot write {path}: {cause_of(error)}{hint}") from error
    finally:
        for leftover in (*drafts.values(), *backups.values()):
            with suppress(OSError):
                leftover.unlink()


def check_writable(folder: Path) -> None:
    """Raise OSError if a folder takes no new file. On Windows, `tempfile` would try for ever."""
    if not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "Not a directory")
    probe = _temporary_name(folder)
    probe.touch(exist_ok=False)
    probe.unlink()


def _temporary_name(folder: Path) -> Path:
    return folder / f".mazetrace-{secrets.token_hex(6)}.tmp"


def _restore(replaced: list[Path], backups: dict[Path, Path]) -> None:
    for path in replaced:
        with suppress(OSError):
            if path in backups:
                backups.pop(path).replace(path.resolve())
            else:
                path.resolve().unlink()


def _write_draft(draft: Path, data: bytes, like: Path, owner_only: bool) -> None:
    mode = 0o600 if owner_only else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.exists() and not owner_only:
        draft.chmod(like.stat().st_mode)
