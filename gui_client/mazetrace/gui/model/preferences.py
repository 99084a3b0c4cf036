"""What the window remembers from one start to the next."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from mazetrace.errors import BadInput
from mazetrace.gui.model.evented import Evented
from mazetrace.system.disk import data_dir, write_atomically

LEAST_TEXT_SIZE, MOST_TEXT_SIZE = 0.75, 3.0

_MOST_RECENT_FILES = 8


@dataclass
class Preferences(Evented):
    geometry: bytes = b""
    theme: str = "system"
    inspector: bool = False
    pseudocode: bool = False
    text_size: Annotated[float, msgspec.Meta(ge=LEAST_TEXT_SIZE, le=MOST_TEXT_SIZE)] = 1.0
    recent: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Preferences":
        """A missing or damaged file gives the defaults, so that the window always starts."""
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
        """A file dialog starts in the folder of the most recent file."""
        return Path(self.recent[0]).parent if self.recent else Path()

    def enlarge_text(self, steps: int) -> None:
        self.text_size = min(max(self.text_size + 0.25 * steps, LEAST_TEXT_SIZE), MOST_TEXT_SIZE)

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        self.recent = [name, *(each for each in self.recent if each != name)][:_MOST_RECENT_FILES]


def _file() -> Path:
    return data_dir() / "window.json"
