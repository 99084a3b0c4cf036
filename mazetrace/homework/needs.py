"""Telling from what a program said that it needs something which it was not given."""

import re

from mazetrace.homework.programs.runner import Output
from mazetrace.wording import printable

_CHARACTERS_READ = 4_000
_NO_SUCH_FILE = re.compile(
    r"(?i)file.?not.?found|no.?such.?file|file.{0,30}(?:not (?:be )?(?:found|open)|exist)"
    r"|(?:not|n't|unable to|failed to|error|fail) ?(?:to )?(?:open|find (?:the )?file)"
)
_FILE_NAME = re.compile(r"[\w./-]{0,200}\w\.(?:txt|in|dat|maze?|csv|map|lay|mz)\b")
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException(?s:.*)Scanner|No line found")
_PROMPT = re.compile(r"(?im)^\W*(?:please )?(?:enter|input|type|choose|select|which|what|press)\b")
_LINES_OF_A_PROMPT = 3
# A number after "Usage" tells of memory.
_USAGE = re.compile(
    r"(?im)^\W*(?:error\W+)?usage\b(?!\W*\d)|IndexError(?s:.*)\bargv\b|\bargv\b.*\n.*\n?IndexError"
)
_NOT_A_NUMBER = re.compile(
    r"NumberFormatException|InputMismatchException|invalid literal for int|what\(\): +sto[id]"
    r"|could not convert string to float|strconv\.Atoi"
)
_LACKING = re.compile(
    r"No module named '?[\w.]+'?|no display name|[Cc]ould(?: not|n't) connect to display"
    r"|HeadlessException|Error opening terminal|No available video device"
    r"|package (?:org|com|javafx|edu|lombok)\b[\w.]* does not exist"
    r"|(?<=fatal error: )[\w./]+(?=: No such file)"
)
_OTHER_TOOLS = re.compile(
    r"Missing parentheses in call to 'print'|name '(?:xrange|raw_input)' is not defined"
    r"|UnsupportedClassVersionError|multiple definition of .main.|-std=(?:c|gnu)\+\+\d\d"
    r"|undefined reference to .(?:main|sqrtf?|pow|floor|ceil|pthread_\w+)'"
)


def misses_a_file(said: str) -> bool:
    return _NO_SUCH_FILE.search(said) is not None


def lack_shown_by(output: Output) -> str:
    """A library, a screen or a tool that the program may well have had on the student's machine."""
    said = f"{_last_words_of(output)}\n{output.errors[:_CHARACTERS_READ]}"
    if lacking := _LACKING.search(said):
        return f"it needs what this machine lacks: {printable(lacking[0])}"
    if sign := _OTHER_TOOLS.search(said):
        return f"it may need another command or version of its language: {printable(sign[0])}"
    return ""


def unmet_need(output: Output, *, has_failed: bool) -> str:
    """What the program needs that it was not given, with the option that helps."""
    said = _last_words_of(output)
    missing = next(filter(misses_a_file, said.split("\n")), "")
    name = _FILE_NAME.search(re.sub(r"\\+", "/", missing))
    if lack := lack_shown_by(output):
        return lack
    if "Could not find or load main class" in said:
        return "Java finds no such class where the command looks; check --build and --run"
    if not has_failed and not missing:
        return ""
    if output.was_typed_to and _END_OF_INPUT.search(said):
        return "it asks for more to be typed than --input gives it"
    last_lines = output.text[-_CHARACTERS_READ:].strip().split("\n")[-_LINES_OF_A_PROMPT:]
    is_asking = _END_OF_INPUT.search(said) or any(map(_PROMPT.search, last_lines))
    if is_asking and not name and not output.was_typed_to:
        return r'it asks for something to be typed; give that with --input, such as "{maze}\n"'
    if missing and output.maze_as:
        wanted = printable(name[0]) if name else "a file"
        return f"it cannot open {wanted}, though it was given {printable(output.maze_as)}"
    if missing:
        wanted = printable(name[0]) if name else "NAME"
        return f"it opens a file of its own; give --maze-as {wanted}"
    if _USAGE.search(said):
        return "it wants other arguments than the command gives it"
    if _NOT_A_NUMBER.search(output.errors):
        return "it wants a number where it was given none; check the command and the maze's format"
    return ""


def _last_words_of(output: Output) -> str:
    return f"{output.text[-_CHARACTERS_READ:]}\n{output.errors[-_CHARACTERS_READ:]}"
