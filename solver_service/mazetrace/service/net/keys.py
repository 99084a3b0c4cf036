"""The service's secret key and its two tokens."""

import json
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.protocol.curve import client_secret_key, public_key
from mazetrace.protocol.links import KEY_BYTES, TOKEN_BYTES, Link, Role, from_base32, to_base32
from mazetrace.system.disk import write_atomically
from mazetrace.wording import cause_of

ROLES: tuple[Role, ...] = ("control", "view")


@dataclass(frozen=True)
class Keys:
    secret: bytes = field(repr=False)
    tokens: dict[Role, bytes] = field(repr=False)

    @classmethod
    def fresh(cls) -> "Keys":
        tokens = {role: secrets.token_bytes(TOKEN_BYTES) for role in ROLES}
        return cls(secrets.token_bytes(KEY_BYTES), tokens)

    @classmethod
    def kept_in(cls, folder: Path, *, rotate: bool = False) -> "Keys":
        """The keys in the data folder, made on first use, so that links survive a restart."""
        path = folder / "keys.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if rotate or not path.exists():
                write_atomically(path, cls.fresh()._to_json(), owner_only=True)
            return cls._from_json(path.read_bytes())
        except BadInput:
            raise
        except OSError as error:
            raise BadInput(f"cannot keep keys in {folder}: {cause_of(error)}") from error
        except (ValueError, KeyError, TypeError, AttributeError):
            raise BadInput(f"{path} is damaged; --rotate-keys makes new keys and links") from None

    def link(self, role: Role, host: str, port: int) -> Link:
        return Link(host, port, public_key(self.secret), self.tokens[role])

    def roles_by_client_key(self) -> dict[bytes, Role]:
        return {public_key(client_secret_key(token)): role for role, token in self.tokens.items()}

    def _to_json(self) -> bytes:
        values = {"secret": self.secret} | {str(role): self.tokens[role] for role in ROLES}
        return json.dumps({name: to_base32(value) for name, value in values.items()}).encode()

    @classmethod
    def _from_json(cls, data: bytes) -> "Keys":
        stored = json.loads(data)
        keys = cls(from_base32(stored["secret"]), {r: from_base32(stored[r]) for r in ROLES})
        if len(keys.secret) != KEY_BYTES or {len(t) for t in keys.tokens.values()} != {TOKEN_BYTES}:
            raise ValueError("a key has the wrong length")
        return keys
