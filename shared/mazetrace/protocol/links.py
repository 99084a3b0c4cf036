"""Links: mazetrace://HOST:PORT/KEY/TOKEN says where a service is, proves it, and grants a role."""

import base64
import re
from dataclasses import dataclass, field
from typing import Literal

from mazetrace.errors import BadInput
from mazetrace.wording import quoted

Role = Literal["control", "view"]

WEB_PORT = 7430  # Where browsers find the gateway, unless it is told otherwise.

KEY_BYTES = 32
TOKEN_BYTES = 15

_ADDRESS = r"(\[[0-9A-Fa-f:.]+\]|[A-Za-z0-9_][A-Za-z0-9._-]*)(?::([0-9]{1,5}))?"
_LINK = re.compile(r"mazetrace://([^/]+)/([a-z2-7]{52})/([a-z2-7]{24})/?", re.I | re.A)


@dataclass(frozen=True)
class Link:
    host: str
    port: int
    service_key: bytes = field(repr=False)
    token: bytes = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Link":
        # The message never repeats the text, which may hold most of a token.
        match = _LINK.fullmatch(text.strip().strip("<>\"'"))
        if match is None:
            raise BadInput(
                "that is not a whole link; it looks like mazetrace://HOST:PORT/KEY/TOKEN, "
                "and mazetrace-service prints it"
            )
        host, port = parse_address(match[1])
        if not port:
            raise BadInput("the link has no port")
        return cls(host, port, from_base32(match[2]), from_base32(match[3]))

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"mazetrace://{self.address}/{to_base32(self.service_key)}/{to_base32(self.token)}"


def parse_address(text: str) -> tuple[str, int | None]:
    """Read HOST or HOST:PORT. An IPv6 host keeps its brackets."""
    match = re.fullmatch(_ADDRESS, text)
    if match is None or int(match[2] or 0) > 65_534:
        raise BadInput(f"an address is HOST:PORT, with a port up to 65534, not {quoted(text)}")
    return match[1], None if match[2] is None else int(match[2])


def to_base32(data: bytes) -> str:
    """Base32 has only letters and digits, so a link is safe in a shell, a URL and a chat."""
    return base64.b32encode(data).decode().rstrip("=").lower()


def from_base32(text: str) -> bytes:
    return base64.b32decode(text.upper() + "=" * (-len(text) % 8))
