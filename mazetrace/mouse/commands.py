"""The lines that a mouse may send."""

import difflib
import re
from typing import NamedTuple

from mazetrace.mouse.drawing import COLOURS, SIDES
from mazetrace.mouse.stats import STAT_NAMES

# Sensors and turns are given in eighths of a full turn, clockwise.
SENSORS = {
    "wallFront": 0,
    "wallFrontRight": 1,
    "wallRight": 2,
    "wallBackRight": 3,
    "wallBack": 4,
    "wallBackLeft": 5,
    "wallLeft": 6,
    "wallFrontLeft": 7,
}
TURNS = {
    "turnRight": 2,
    "turnRight90": 2,
    "turnRight45": 1,
    "turnLeft": -2,
    "turnLeft90": -2,
    "turnLeft45": -1,
}
HALF_STEPS = {"moveForward": 2, "moveForwardHalf": 1}

# These two tables give the arguments that follow each command's name.
_WITH_A_REPLY = {
    **dict.fromkeys([*SENSORS, *HALF_STEPS], "[N]"),
    **dict.fromkeys([*TURNS, "mazeWidth", "mazeHeight", "wasReset", "ackReset"], ""),
    "getStat": "NAME",
}
_DRAWING = {
    "setWall": "X Y n|e|s|w",
    "clearWall": "X Y n|e|s|w",
    "setColor": "X Y COLOR",
    "clearColor": "X Y",
    "setText": "X Y TEXT",
    "clearText": "X Y",
    "clearAllColor": "",
    "clearAllText": "",
}
_INTEGER = re.compile(r"\s*[+-]?0*[0-9]{1,10}\s*")
_NOT_ASCII = re.compile(r"[^ -~]")
_LONGEST_TEXT = 10


class Command(NamedTuple):
    name: str
    arguments: tuple[int | str, ...] = ()


def parse(line: str) -> Command | None:
    """The command that a line gives, or None if the line is invalid."""
    if line.startswith("setText "):
        return _parse_text(line)
    name, *words = [word for word in line.split(" ") if word] or [""]
    if name in _DRAWING and line.startswith(name):
        return _parse_drawing(name, words)
    match _WITH_A_REPLY.get(name), words:
        case "", []:
            return Command(name)
        case "[N]", []:
            return Command(name, (1,))
        case "[N]", [count]:
            return Command(name, (_integer(count) or 0,))
        case "NAME", [stat] if stat in STAT_NAMES:
            return Command(name, (stat,))
    return None


def nearest_command(line: str) -> str:
    """The form of the command that an invalid line is most like."""
    forms, words = _WITH_A_REPLY | _DRAWING, line[:200].split() or [""]
    name = _nearest("".join(words) if words[0] not in forms else words[0], list(forms))
    if name == "getStat":
        return f"getStat {_nearest(words[-1], list(STAT_NAMES))}"
    return f"{name} {forms[name]}".strip().replace("COLOR", "|".join(COLOURS))


def text_shown(text: str) -> str:
    return _NOT_ASCII.sub("?", text[:_LONGEST_TEXT])


def _nearest(word: str, names: list[str]) -> str:
    def likeness(name: str) -> float:
        return difflib.SequenceMatcher(None, word.lower(), name.lower()).ratio()

    return max(names, key=likeness)


def _parse_drawing(name: str, words: list[str]) -> Command | None:
    if name == "setText" or len(words) != len(_DRAWING[name].split()):
        return None
    if not words:
        return Command(name)
    x, y, rest = _integer(words[0]), _integer(words[1]), words[2:]
    choices = COLOURS if name == "setColor" else SIDES
    if x is None or y is None or (rest and rest[0] not in choices):
        return None
    return Command(name, (x, y, *rest))


def _parse_text(line: str) -> Command | None:
    """Read a setText line, whose text may hold spaces or be empty."""
    parts = line.split(" ", 3)
    if len(parts) < 4 or (x := _integer(parts[1])) is None or (y := _integer(parts[2])) is None:
        return None
    return Command("setText", (x, y, text_shown(parts[3])))


def _integer(word: str) -> int | None:
    if len(word) > 40 or not _INTEGER.fullmatch(word):
        return None
    return number if -(2**31) <= (number := int(word)) < 2**31 else None
