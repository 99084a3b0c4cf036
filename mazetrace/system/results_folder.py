"""A folder of results that a command writes, and may add to later without losing anything.

A record in the folder holds the settings, and a checksum of each file as it was written. So we can
tell our own files from those that the user put there or has edited since.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from mazetrace.errors import BadInput
from mazetrace.system.disk import check_writable, write_together
from mazetrace.wording import cause_of, listed, printable


class _Record(msgspec.Struct):
    settings: dict[str, Any]
    checksums: dict[str, str]
    kept: Any = None
    version: int = 1


class ResultsFolder:
    def __init__(
        self, folder: Path, record_name: str, settings: dict[str, Any], *, force: bool = False
    ) -> None:
        """Raises at once if the folder cannot be written, or was made with other settings."""
        self.path, self._record_name, self._force = folder, record_name, force
        self._settings = msgspec.json.decode(msgspec.json.encode(settings))
        self._checksums: dict[str, str] = {}
        self.kept: Any = None  # What the last writing with these settings kept for the next.
        _check_can_be_made(folder)
        record = _record_in(folder / record_name)
        if record is None:
            self.check_can_write({record_name: None})
            return
        self._checksums = record.checksums
        others = [name for name in settings if record.settings.get(name) != self._settings[name]]
        if not others:
            self.kept = record.kept
        elif not force:
            then = [_described(name, record.settings.get(name)) for name in others]
            raise BadInput(
                f"{printable(str(folder))} holds results that differ in their {listed(then)}"
            ).with_advice("Choose another folder. --force would delete all of those results.")

    def check_can_write(self, files: dict[str, bytes | None]) -> None:
        """None stands for the bytes of a file that is not made yet."""
        for name, data in files.items():
            path = self.path / name
            if self._force or not path.is_file() or self._is_as_we_wrote_it(name):
                continue
            if path.read_bytes() != data:
                how = "has been edited" if name in self._checksums else "is already there"
                refusal = BadInput(f"{printable(str(path))} {how}, and would be replaced")
                raise refusal.with_advice("Move that file away, or give --force to replace it.")

    def take_as_ours(self, files: dict[str, bytes]) -> None:
        """Treat these as written by us, in a folder from a release that kept no record."""
        self._checksums |= {name: _checksum(data) for name, data in files.items()}

    def write(self, files: dict[str, bytes], kept: object = None) -> None:
        """Write all of the files or none. With new settings, our files for the old ones go."""
        self.check_can_write({**files})
        earlier = self._checksums if self.kept is not None else {}
        checksums = earlier | {name: _checksum(data) for name, data in files.items()}
        record = _Record(self._settings, dict(sorted(checksums.items())), kept)
        record_text = msgspec.json.format(msgspec.json.encode(record))
        paths = {self.path / name: data for name, data in files.items()}
        for folder in {self.path, *(path.parent for path in paths)}:
            folder.mkdir(parents=True, exist_ok=True)
        write_together(paths | {self.path / self._record_name: record_text})
        for name in filter(self._is_as_we_wrote_it, self._checksums.keys() - checksums.keys()):
            (self.path / name).unlink()
            with suppress(OSError):  # The folder stays while it holds anything else.
                (self.path / name).parent.rmdir()

    def _is_as_we_wrote_it(self, name: str) -> bool:
        path = self.path / name
        is_inside = path.is_file() and path.resolve().is_relative_to(self.path.resolve())
        return is_inside and self._checksums.get(name) == _checksum(path.read_bytes())


def recorded_settings(record_file: Path) -> dict[str, Any]:
    record = _record_in(record_file)
    return record.settings if record else {}


def _record_in(file: Path) -> _Record | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=_Record)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        return None


def _described(name: str, value: object) -> str:
    return f"{name} (it was {value!r})" if isinstance(value, str | float | int) else name


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _check_can_be_made(folder: Path) -> None:
    try:
        check_writable(next(each for each in (folder, *folder.absolute().parents) if each.exists()))
    except OSError as error:
        raise BadInput(f"cannot write in {printable(str(folder))}: {cause_of(error)}") from error
