"""Who made a request."""

from typing import NamedTuple

from mazetrace.protocol.links import Role


class Sender(NamedTuple):
    identity: bytes
    role: Role
    viewer_limit: int | None = None  # Given if this viewer is past it.
