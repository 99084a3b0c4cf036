"""The errors that a user can meet. Each message is fit to show as it is."""

from typing import Self


class MazetraceError(Exception):
    """The base of all our errors."""

    exit_status = 2
    advice = ""  # A command prints it on a line of its own.

    def with_advice(self, advice: str) -> Self:
        self.advice = advice
        return self


class BadInput(MazetraceError, ValueError):
    """A file, an option or a value is wrong."""


class ServiceError(MazetraceError):
    exit_status = 3


class Unreachable(ServiceError):
    """There is no connection to the service, or it was lost."""


class Refused(ServiceError):
    """The service understood and said no. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Cancelled(MazetraceError):
    """Long work was stopped on request."""
