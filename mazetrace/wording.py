"""Values and names as they are written in messages."""

from datetime import datetime

# This follows a verdict of "no path" on a maze that was read with a guess.
GUESS_MAY_BE_THE_CAUSE = "A guess made in reading the file may be the cause."


def quoted(text: str, limit: int = 60) -> str:
    """Someone's text, made short and printable for use in a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def printable(text: str) -> str:
    """A name such as a file's, without the characters that a terminal or UTF-8 cannot take."""
    return "".join(character if character.isprintable() else "?" for character in text)


def escaped(text: str) -> str:
    """Spell out each control character, so that no name can steer a terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def listed(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def figure(value: float) -> str:
    return f"{value:,.2f}".removesuffix(".00")


def named(cell: tuple[int, int]) -> str:
    return f"({cell[0]},{cell[1]})"


def as_tex(text: str) -> str:
    """Escape text so that LaTeX prints it as it is. A letter that may have no font becomes ?."""
    special = {
        "\\": "backslash",
        "~": "asciitilde",
        "^": "asciicircum",
        "<": "less",
        ">": "greater",
    }
    spelled = {each: rf"\text{name}{{}}" for each, name in special.items()}
    spelled |= {each: f"\\{each}" for each in "#$%&_{}"} | {"|": r"\textbar{}"}
    return "".join(spelled.get(each, each if " " <= each <= "~" else "?") for each in text)


def local_time(utc: str) -> str:
    """A time such as 2026-01-31T09:30:00Z, as this machine's clock would have shown it."""
    try:
        return datetime.fromisoformat(utc).astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return printable(utc)
