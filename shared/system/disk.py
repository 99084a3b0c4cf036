"""Where Mazetrace keeps things, and writing a file so that it is never seen half-written."""

import os
import secrets
from pathlib import Path

from shared.errors import BadInput
from shared.wording import cause_of


def data_dir() -> Path:
    if chosen := os.environ.get("MAZETRACE_DATA_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("mazetrace", appauthor=False)


def write_atomically(path: Path, data: bytes, *, owner_only: bool = False) -> None:
    write_together({path: data}, owner_only=owner_only)


def write_together(files: dict[Path, bytes], *, owner_only: bool = False) -> None:
    """Replace the files only once every one of them is safely on disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(data)  # A device or a pipe must not be replaced by a file.
                continue
            drafts[path] = path.resolve().with_name(f".mazetrace-{secrets.token_hex(6)}.tmp")
            _write_draft(drafts[path], data, like=path, owner_only=owner_only)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    except OSError as error:
        raise BadInput(f"cannot write {path}: {cause_of(error)}") from error
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def _write_draft(draft: Path, data: bytes, like: Path, owner_only: bool) -> None:
    mode = 0o600 if owner_only else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.exists() and not owner_only:
        draft.chmod(like.stat().st_mode)
