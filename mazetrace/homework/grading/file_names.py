"""Students' names as the names of files."""

import re
from collections.abc import Iterable

_NOT_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


def distinct_file_names(names: Iterable[str]) -> list[str]:
    """File names that every system allows, of which no two differ only in case."""
    taken: dict[str, str] = {}
    for name in names:
        safe = "".join("_" if c in '<>:"/\\|?*' or not c.isprintable() else c for c in name)
        safe = safe.encode()[:200].decode(errors="ignore").strip(". ") or "_"
        safe = ("_" if _NOT_ON_WINDOWS.match(safe) else "") + safe
        free, number = safe, 1
        while free.casefold() in taken:
            number += 1
            free = f"{safe} ({number})"
        taken[free.casefold()] = free
    return list(taken.values())
