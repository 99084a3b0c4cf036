"""Who made a request."""

from typing import NamedTuple

from mazetrace.protocol.links import Role


class Sender(NamedTuple):
    identity: bytes
    role: Role
    viewer_limit: int | None = None  # The limit on viewers, if this one is past it.
