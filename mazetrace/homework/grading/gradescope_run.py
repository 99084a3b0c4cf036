"""Marking the one submission in a folder that is laid out as Gradescope's /autograder."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from mazetrace.errors import Cancelled
from mazetrace.homework.grading.homework import Homework
from mazetrace.homework.grading.marking import Marker
from mazetrace.homework.grading.result import NOT_RUN, Result
from mazetrace.homework.grading.sandbox import prepared_sandbox, why_confinement_fails
from mazetrace.homework.judge.findings import Fault
from mazetrace.system.disk import write_atomically

_USER = "mazetrace-student"
# Gradescope gives 768 MB by default, which the judge and the submission share.
_MEMORY = 512 << 20
_NOT_REACHED = Fault(NOT_RUN, "the autograder's time ran out before this search had ended")


def main(root: Path, seconds: float) -> None:
    homework = msgspec.json.decode((root / "source/homework.json").read_bytes(), type=Homework)
    started, report_file = time.monotonic(), root / "results/results.json"
    by_title = {case.title: Result(case, _NOT_REACHED) for case in homework.cases}

    def keep(*results: Result) -> None:
        by_title.update({result.case.title: result for result in results})
        report = _report(list(by_title.values()), _versions_in(root), time.monotonic() - started)
        write_atomically(report_file, json.dumps(report, indent=1).encode())

    def stop_in_time(done: int, total: int) -> None:
        if time.monotonic() - started > seconds:
            raise Cancelled("out of time")

    # Each submission has a container to itself, so another user will do where Landlock is missing.
    confines, user = why_confinement_fails() is None, _user_for_students()
    with (
        prepared_sandbox(
            homework.commands, [root], confines=confines, user=user, memory=_MEMORY
        ) as sandbox,
        suppress(Cancelled),
    ):
        keep()
        keep(*Marker(homework, sandbox, stop_in_time, keep).mark({"": root / "submission"}))
    for result in by_title.values():
        if result.is_unjudged and not result.is_unread:
            report_file.unlink()  # With no results, Gradescope reports an error and gives no score.
            sys.exit(result.sentences[0])


def _report(results: list[Result], versions: str, seconds: float) -> dict[str, object]:
    unjudged = sum(result.is_unjudged for result in results)
    warning = (
        f"This score is not final: {unjudged} of the {len(results)} searches could not be judged, "
        "and may well be right. Follow the advice below, or ask your teacher to read them."
    )
    lines = [warning if unjudged else "", *results[0].notes, versions]
    return {
        "score": sum(result.fault is None for result in results),
        "execution_time": round(seconds),
        "output": "\n".join(filter(None, lines)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {"unjudged": unjudged},
        "tests": [_test(result) for result in results],
    }


def _test(result: Result) -> dict[str, object]:
    parts = ["\n".join(result.sentences), result.advice]
    if result.fault is not None and result.printed:
        parts.append(f"What it printed:\n{result.printed}")
    output = "\n\n".join(filter(None, parts))
    if result.is_unjudged:
        return {"name": f"{result.case.title} (not judged)", "tags": ["unread"], "output": output}
    return {
        "name": result.case.title,
        "score": int(result.fault is None),
        "max_score": 1,
        "status": "failed" if result.fault else "passed",
        "output": output,
    }


def _versions_in(root: Path) -> str:
    """The compilers and interpreters that setup.sh installed."""
    file = root / "source/versions.txt"
    return f"Marked with:\n{file.read_text('utf-8').strip()}" if file.exists() else ""


def _user_for_students() -> str | None:
    if sys.platform != "win32" and os.geteuid() == 0:
        import pwd

        with suppress(KeyError):
            return pwd.getpwnam(_USER).pw_name
    return None


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), float(sys.argv[2]))
