"""Running a student's program to its end, and putting into words how it ended."""

import os
import re
import signal
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.output.lines import COLOUR_CODE
from mazetrace.homework.programs.command import Command
from mazetrace.homework.programs.program import Limits, Program
from mazetrace.homework.programs.supervised import Ending, Isolation
from mazetrace.system.progress import Progress, no_progress
from mazetrace.system.text import DRAWING_ENCODINGS, decoded
from mazetrace.wording import quoted

if TYPE_CHECKING:
    from mazetrace.search.function.record import Record

MEMORY = 2 << 30
CRASHES, ENDLESS, NOT_STARTED = "crashes", "does not end", "does not start"
STOPPED = "was stopped"

# A C program prints its messages in the encoding of its source, which in China is often GBK.
_OUTPUT_ENCODINGS = (*DRAWING_ENCODINGS, "gb18030")
_MOST_ERRORS = 1 << 18
_SHARE_FILLED_BY_A_LOOP = 0.5
_BYTES_FOR_ONE_KEPT, _BYTES_FOR_A_LINE_KEPT = 16, 1_024
# Unbuffered, so that a crash loses no step. UTF-8, so that an arrow is no error.
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
# A short run is mostly Java's own start, which these halve.
_JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dfile.encoding=UTF-8"
# Under those, each call takes more of the stack. Only JDK_JAVA_OPTIONS sets the main thread's.
_JAVAS_STACK = "-Xss4m"
_JAVAS_NOTICE = re.compile(r"(?m)^(?:NOTE: )?Picked up \w*JAVA_\w*OPTIONS.*\n")
_OF_NO_WIDTH = re.compile("[\\u200b-\\u200d\\ufe0e\\ufe0f]")  # An emoji may end in one.
_NEW_SCREEN = re.compile(r"(?:\x1b\[(?:[23]J|(?:[01];[01])?H)|\x1bc|\f)+")
_EXCEPTION = re.compile(
    r"(?m)^(?:Exception in thread .*?\" |Unhandled exception\. )?"
    r"((?:[\w.]*(?:Error|Exception)\b|panic: |thread '.*panicked).*)"
)
_SIGNS_OF_A_CRASH = re.compile(r"(?m)^Traceback \(most recent|^\s+at \S|^panic: |panicked at")
_PYTHONS_PLACE = re.compile(
    r'File "(?![^"\n]*[/\\]lib[/\\]python\d)(?:[^"\n]*[/\\])?([^"\n]+)", line (\d+)'
)
_JAVAS_PLACE = re.compile(r"(?m)^\s+at (?!java[.x]|jdk\.|sun\.)\S+\((\w+\.\w+):(\d+)\)")


@dataclass(frozen=True)
class Output:
    text: str
    errors: str = ""
    stop: Fault | None = None  # Why it surely did not end as it should.
    status: int = 0  # One that is not 0 may only mean "no path".
    coloured: str = ""  # The text with its colours, if it has any.
    written: Mapping[str, bytes] = field(default_factory=dict)  # Text files that it wrote, by name.
    was_typed_to: bool = False
    maze_as: str = ""  # The name under which the maze was put in its folder.
    was_still_printing: bool = False  # When its time ran out, as a slow animation would be.
    function: "Record | None" = None  # A function's calls, from which we wrote the text.

    @classmethod
    def of(
        cls, data: bytes, errors: str = "", stop: Fault | None = None, status: int = 0
    ) -> "Output":
        coloured = _with_colours(data)
        text = re.sub(COLOUR_CODE, "", coloured)
        return cls(text, errors, stop, status, "" if text == coloured else coloured)

    def followed_by(self, data: bytes) -> "Output":
        """The output with the text of a file that the program wrote at its end."""
        more = f"\n{printed_text(data)}"
        return replace(self, text=self.text + more, coloured=self.coloured and self.coloured + more)

    @property
    def failure(self) -> Fault | None:
        """Why the program failed, if any status but 0 is taken as a failure."""
        if self.stop is not None or not self.status:
            return self.stop
        last_words = self.errors.strip().splitlines()[-1:]
        saying = f", saying {quoted(last_words[0], 120)}" if last_words else ""
        return Fault(CRASHES, f"ended with the status {self.status}{saying}")


@dataclass(frozen=True)
class Runner:
    folder: Path
    isolation: Isolation | None = None
    progress: Progress = no_progress
    memory: int = MEMORY
    scratch: Path | None = None  # Where `folder` is only a copy, this is discarded with it.

    def run(
        self,
        command: Command,
        values: dict[str, str],
        given: bytes,
        seconds: float,
        output: int,
        *,
        is_typed: bool = False,
    ) -> Output:
        """Run a command with `given` as its input, letting it print at most `output` bytes."""
        words, errors = command.filled_in(values, self.folder), bytearray()
        limits = Limits(seconds, self.memory, output, _MOST_ERRORS)
        with Program(
            words,
            limits,
            given=given,
            is_typed=is_typed,
            folder=self.folder,
            environment=_environment_for(command, self.memory),
            on_errors=errors.extend,
            as_terminal=True,
            isolation=self.isolation,
        ) as program:
            started = printed_at = time.monotonic()
            printed = 0
            while (ending := program.wait(0.1)) is None:
                self.progress(0, 0)
                if len(program.output) > printed:
                    printed, printed_at = len(program.output), time.monotonic()
        # A loop that prints with no pause would have filled its room by now.
        is_slow = ending.cause == "time" and printed < output * _SHARE_FILLED_BY_A_LOOP
        is_printing = printed_at - started > time.monotonic() - printed_at
        data = bytes(program.output)
        if ending.cause == "output":
            data = _start_of_a_flood(data)
        if ending.cause != "ended" and b"\n" in data:
            data = data.rpartition(b"\n")[0]  # Its last line may be cut short.
        complaints = _JAVAS_NOTICE.sub("", printed_text(bytes(errors)))
        stop = _stop(ending, limits, words[0], self.folder, complaints)
        result = Output.of(data, complaints, stop, ending.status or 0)
        return replace(result, was_typed_to=is_typed, was_still_printing=is_slow and is_printing)


def _start_of_a_flood(data: bytes) -> bytes:
    """A program that prints without end goes wrong early, and the rest is slow to judge."""
    lines = data[: len(data) // _BYTES_FOR_ONE_KEPT].splitlines(keepends=True)
    return b"".join(lines[: len(data) // _BYTES_FOR_A_LINE_KEPT])


def printed_text(data: bytes) -> str:
    return Output.of(data).text


def _with_colours(data: bytes) -> str:
    """A program's output as text, with plain line ends and no other codes that steer a terminal."""
    # A few zero bytes, which C prints for an unset cell, would make the text pass for UTF-16.
    is_wide = data.count(0) > len(data) / 4
    text = (
        decoded(data if is_wide else data.replace(b"\0", b""), _OUTPUT_ENCODINGS)
        .replace("\r\n", "\n")
        .replace("\r", "\n")
        .replace("\u2212", "-")
    )
    text = _NEW_SCREEN.sub("\n", text)
    text = _OF_NO_WIDTH.sub("", text)
    return re.sub(
        rf"({COLOUR_CODE})|\x1b\[[0-9;?]{{0,40}}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]", r"\1", text
    )


def _environment_for(command: Command, memory: int) -> dict[str, str]:
    # Java refuses to start if two collectors are chosen.
    theirs = os.environ.get("JAVA_TOOL_OPTIONS", "")
    collector = "" if "GC" in command.text + theirs else "-XX:+UseSerialGC"
    # Java would otherwise let its garbage grow past our limit before collecting it.
    heap = f"-Xmx{memory * 2 // 3 >> 20}m"
    options = f"{_JAVA_OPTIONS} {heap} {collector} {theirs}"
    stack = f"{_JAVAS_STACK} {os.environ.get('JDK_JAVA_OPTIONS', '')}"
    return _ENVIRONMENT | {"JAVA_TOOL_OPTIONS": options.strip(), "JDK_JAVA_OPTIONS": stack.strip()}


def cannot_start(program: str, ending: Ending, folder: Path) -> str:
    is_in_folder = program == Path(program).name and os.path.isfile(folder / program)  # noqa: PTH113
    hint = f"; for the file in its folder, write {quoted(f'./{program}')}" if is_in_folder else ""
    return f"cannot start {quoted(program)}: {ending.detail.lower()}{hint}"


def _stop(ending: Ending, limits: Limits, program: str, folder: Path, errors: str) -> Fault | None:
    match ending.cause:
        case "not started":
            return Fault(NOT_STARTED, cannot_start(program, ending, folder))
        case "time":
            return Fault(ENDLESS, f"was still running after {limits.seconds:g} s")
        case "memory":
            return Fault(ENDLESS, f"took more than {limits.memory >> 20:,} MiB")
        case "output":
            return Fault(ENDLESS, f"printed more than {limits.output:,} bytes")
        case "stopped":
            return Fault(STOPPED, "was stopped from outside")
    return crash_of(ending.status or 0, errors)


def crash_of(status: int, errors: str) -> Fault | None:
    """How a program that ended by itself has crashed, if it surely has."""
    if status < 0:
        return Fault(CRASHES, f"crashed: {(signal.strsignal(-status) or 'a signal').lower()}")
    if status >= 0xC000_0000:  # Windows' codes for an access violation and the like.
        return Fault(CRASHES, f"crashed with the code {status:#X}")
    return _exception_in(errors) if status and _SIGNS_OF_A_CRASH.search(errors) else None


def _exception_in(errors: str) -> Fault:
    """The exception and its line. Python names the innermost call last, and Java first."""
    places = _PYTHONS_PLACE.findall(errors)[-1:] or _JAVAS_PLACE.findall(errors)[:1]
    place = "".join(f" at line {line} of {file[:80]}" for file, line in places)
    what = (_EXCEPTION.findall(errors) or errors.strip().splitlines())[-1]
    return Fault(CRASHES, f"crashed{place}: {what[:160].rstrip('. ')}")
