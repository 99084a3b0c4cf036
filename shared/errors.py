"""The errors that a user can meet, and help with wording. Each message is fit to show as it is."""


class MazetraceError(Exception):
    exit_status = 2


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


def quoted(text: str, limit: int = 60) -> str:
    """Someone's text, made short and printable for use in a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def printable(text: str) -> str:
    """A name such as a file's, without the characters that a terminal or UTF-8 cannot take."""
    return "".join(character if character.isprintable() else "?" for character in text)


def listed(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"
