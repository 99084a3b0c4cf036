"""Which of a submission's files or folders is likeliest to be the work that the student meant."""

import re
from collections.abc import Iterable
from pathlib import Path

_STALE = re.compile(r"(?i)(?<![a-z])(old|backups?|bak|copy|starter|tests?)(?![a-z])")


def likeliest_first(paths: Iterable[Path], top: Path) -> list[Path]:
    return sorted(paths, key=lambda path: (is_stale(path, top), len(path.parts), path))


def is_stale(path: Path, top: Path) -> bool:
    return _STALE.search(str(path.relative_to(top))) is not None
