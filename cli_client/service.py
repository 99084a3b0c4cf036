"""The service that a command talks to: the one it was given a link to, or a private one."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from shared.cli.open_list_file import OpenListFile, service_options
from shared.client.given_link import given_link
from shared.client.private_service import PrivateService
from shared.errors import BadInput
from shared.protocol.links import Link

if TYPE_CHECKING:
    from shared.client.client import Client
    from shared.maze import Maze


class Service(ExitStack):
    def __init__(self, link: str | None, open_lists: Sequence[OpenListFile]) -> None:
        super().__init__()
        self._options = service_options(open_lists, link)
        self._target: Link | PrivateService | None = None if link is None else given_link(link)

    def shared_link(self, command: str) -> Link:
        """For a command that makes no sense with a private service."""
        if not isinstance(self._target, Link):
            raise BadInput(
                f"{command} needs a running service: give --connect or MAZETRACE_CONNECT"
            )
        return self._target

    def start(self) -> Link | PrivateService:
        """Start the private service, if one is needed, without waiting for it."""
        if self._target is None:
            self._target = self.enter_context(PrivateService(*self._options))
        return self._target

    def stored_maze(self, name: str) -> "Maze | None":
        return self.client.stored_maze(name)

    @cached_property
    def client(self) -> "Client":
        from shared.client.client import Client

        target = self.start()
        return self.enter_context(Client(target if isinstance(target, Link) else target.link))
