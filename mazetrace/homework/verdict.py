"""From all that a run of a program gave, its errors and its status too, to a judgement."""

import re
from collections.abc import Collection
from functools import partial

from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judge import judge
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.output.summary import says_no_path
from mazetrace.homework.judge.steps import STOPS_EARLY
from mazetrace.homework.programs.runner import CRASHES, Output
from mazetrace.specs.search import SearchSpec
from mazetrace.wording import printable

_NO_SUCH_FILE = re.compile(
    r"(?im)^.*(?:file.?not.?found|no.?such.?file|file.{0,30}(?:not (?:be )?(?:found|open)|exist)"
    r"|(?:not|n't|unable to|failed to|error|fail) ?(?:to )?(?:open|find (?:the )?file)).*"
)
_FILE_NAME = re.compile(r"[\w./-]*\w\.(?:txt|in|dat|maze?|csv|map|lay|mz)\b")
_END_OF_INPUT = re.compile(r"EOFError|NoSuchElementException(?s:.*)Scanner|No line found")
_PROMPT = re.compile(r"(?im)^\W*(?:please )?(?:enter|input|type|choose|select|which|what|press)\b")
_LINES_OF_A_PROMPT = 3
_USAGE = re.compile(
    r"(?im)^\W*(?:error\W+)?usage\b|IndexError(?s:.*)\bargv\b|\bargv\b.*\n.*\n?IndexError"
)
_RAISED_ON_PURPOSE = re.compile(r": (?:java\.lang\.)?(?:Runtime(?:Error|Exception)|Exception)\b")
_LACKING = re.compile(
    r"No module named '[\w.]+'|no display name|[Cc]ould(?: not|n't) connect to display"
    r"|HeadlessException|Error opening terminal|No available video device"
    r"|package (?:org|com|javafx|edu|lombok)\b[\w.]* does not exist"
    r"|(?<=fatal error: )[\w./]+(?=: No such file)"
)


def judge_output(
    graph: Graph, spec: SearchSpec, output: Output, known_forms: Collection[str] = ()
) -> Judgement:
    """Work is wrong only where the program ran as it was meant to, and was surely understood."""
    judge_text = partial(judge, graph, spec, known_forms=known_forms)
    text = output.coloured or output.text
    judged = judge_text(text, output.stop)
    has_an_answer = judged.is_legal and judged.reading.summary.solved is not False
    if has_an_answer:
        return judged
    has_crashed = output.stop is not None and output.stop.kind == CRASHES
    last_words = output.stop.rule if output.stop else output.errors
    has_crashed_with_no_path = has_crashed and graph.best("length") is None
    is_about_a_file = _NO_SUCH_FILE.search(last_words)
    if has_crashed_with_no_path and says_no_path(last_words) and not is_about_a_file:
        return judge_text(f"{text}\nNo path")  # It got this far, whatever else it logged.
    if trouble := _trouble_in_starting(output, judged):
        # A program may print its whole answer, and only then wait for a key or open a window.
        unstopped = judge_text(text) if output.stop else judged
        if unstopped.is_legal and not _NO_SUCH_FILE.search(output.errors + output.text):
            return unstopped
        return judged.as_unread(trouble)
    if (has_crashed or not judged.is_understood) and says_no_path(last_words):
        return judge_text(f"{text}\nNo path")
    if has_crashed_with_no_path and _RAISED_ON_PURPOSE.search(last_words):
        doubt = f"it {last_words}, which may be its way to say that there is no path"
        return judged.as_unread(doubt)
    if not judged.is_understood and not output.status and output.errors.strip():
        with_errors = judge_text(f"{text}\n{output.errors}")  # Loggers write there.
        judged = with_errors if with_errors.is_legal else judged
    fault = judged.fault
    is_unfinished = fault is not None and (fault.kind == STOPS_EARLY or not judged.is_understood)
    if is_unfinished and judged.reading.summary.is_empty and output.status and not output.stop:
        return judge_text(text, output.failure)
    return judged


def lack_shown_by(output: Output) -> str:
    """A library or a screen that the program may well have had on the student's own machine."""
    lacking = _LACKING.search(
        f"{output.text[-4_000:]}\n{output.errors[:4_000]}{output.errors[-4_000:]}"
    )
    return f"it needs what this machine lacks: {printable(lacking[0])}" if lacking else ""


def _trouble_in_starting(output: Output, judged: Judgement) -> str:
    """What the program needs that it was not given, with the option that helps."""
    said = f"{output.text[-4_000:]}\n{output.errors[-4_000:]}"
    missing = _NO_SUCH_FILE.search(said)
    has_failed = output.stop is not None or not judged.is_understood or missing is not None
    name = missing and _FILE_NAME.search(re.sub(r"\\+", "/", missing[0]))
    if lack := lack_shown_by(output):
        return lack
    if "Could not find or load main class" in said:
        return "Java finds no such class where the command looks; check --build and --run"
    last_lines = "\n".join(output.text[-4_000:].strip().split("\n")[-_LINES_OF_A_PROMPT:])
    if has_failed and output.was_typed_to and _END_OF_INPUT.search(said):
        return "it asks for more to be typed than --input gives it"
    is_asking = _END_OF_INPUT.search(said) or _PROMPT.search(last_lines)
    if has_failed and is_asking and not name and not output.was_typed_to:
        return r'it asks for something to be typed; give that with --input, such as "{maze}\n"'
    if missing:
        return (
            f"it opens a file of its own; give --maze-as {printable(name[0]) if name else 'NAME'}"
        )
    if has_failed and _USAGE.search(said):
        return "it wants other arguments than the command gives it"
    if not judged.is_understood and output.written:
        return f"it writes a file; to read that, give --output {printable(output.written[0])}"
    return ""
