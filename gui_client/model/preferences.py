"""What the window remembers from one start to the next."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from gui_client.model.evented import Evented
from shared.errors import BadInput
from shared.system.disk import data_dir, write_atomically

_MOST_RECENT_FILES = 8


@dataclass
class Preferences(Evented):
    geometry: bytes = b""
    theme: str = "system"
    inspector: bool = False
    recent: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Preferences":
        """Nothing here is worth refusing to start for."""
        try:
            return msgspec.json.decode(_file().read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, BadInput, UnicodeError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_file(), msgspec.json.encode(self))

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        return Path(self.recent[0]).parent if self.recent else Path()

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        self.recent = [name, *(each for each in self.recent if each != name)][:_MOST_RECENT_FILES]


def _file() -> Path:
    return data_dir() / "window.json"
