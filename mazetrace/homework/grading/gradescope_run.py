"""Marking the one submission in a folder that is laid out as Gradescope's /autograder."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from mazetrace.homework.grading.homework import Homework
from mazetrace.homework.grading.marking import Result, mark
from mazetrace.homework.grading.sandbox import prepared_sandbox, why_confinement_fails

_USER = "mazetrace-student"


def main(root: Path) -> None:
    homework = msgspec.json.decode((root / "source/homework.json").read_bytes(), type=Homework)
    started = time.monotonic()
    # Each submission has a container to itself, so another user will do where Landlock is missing.
    confines, user = why_confinement_fails() is None, _user_for_students()
    with prepared_sandbox(homework.commands, [root], confines=confines, user=user) as sandbox:
        results = mark(homework, root / "submission", sandbox)
    for result in results:
        if result.is_unjudged:  # With no results, Gradescope reports an error and gives no score.
            sys.exit(result.sentences[0])
    report = {
        "score": sum(result.fault is None for result in results),
        "execution_time": round(time.monotonic() - started),
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_test(result) for result in results],
    }
    (root / "results/results.json").write_text(json.dumps(report, indent=1))


def _test(result: Result) -> dict[str, object]:
    parts = ["\n".join(result.sentences), result.advice]
    if result.fault is not None and result.printed:
        parts.append(f"What it printed:\n{result.printed}")
    return {
        "name": result.case.title,
        "score": int(result.fault is None),
        "max_score": 1,
        "status": "failed" if result.fault else "passed",
        "output": "\n\n".join(filter(None, parts)),
    }


def _user_for_students() -> str | None:
    if sys.platform != "win32" and os.geteuid() == 0:
        import pwd

        with suppress(KeyError):
            return pwd.getpwnam(_USER).pw_name
    return None


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
