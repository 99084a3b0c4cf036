"""The random code that ends the address. It is made to be read off a wall and typed."""

import re
import secrets
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.system.disk import write_atomically

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # No two of these look alike.
_LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def code_kept_in(path: Path) -> str:
    if not path.exists():
        write_atomically(path, f"{new_code()}\n".encode(), owner_only=True)
    code = path.read_bytes().decode(errors="replace").strip()
    if not re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", code):
        raise BadInput(f"{path} does not hold a code; remove it to get a new one")
    return code


def is_code(typed: str, code: str) -> bool:
    return secrets.compare_digest(typed.lower().encode(errors="replace"), code.encode())
