"""The runner for other people's code."""

import subprocess
import sys

import psutil
import pytest

from mazetrace.homework.programs.program import Ending, Limits, Program
from tests.processes import ROOT, has_ended, wait_until

MIB = 1 << 20

# Leaves a grandchild behind, in a session of its own, whose parent has already ended.
ORPHAN = """
import subprocess, sys
start = '''import subprocess, sys
sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
print(subprocess.Popen(sleeper, start_new_session=True).pid, flush=True)'''
subprocess.run([sys.executable, "-c", start])
"""
HANG = "sum(range(10**15))"
needs_more_than_macos = pytest.mark.skipif(sys.platform == "darwin", reason="it loses such orphans")


def python(code, seconds=100, memory=500 * MIB, output=MIB, **options):
    return Program([sys.executable, "-c", code], Limits(seconds, memory, output), **options)


def is_gone(pid):
    try:
        return has_ended(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return True


def test_input_output_errors_and_status(tmp_path):
    errors = bytearray()
    code = (
        "import os, sys; open('made', 'w'); print(input()[::-1], end=''); sys.exit(os.environ['A'])"
    )
    options = {"folder": tmp_path, "environment": {"A": "why"}, "on_errors": errors.extend}
    with python(code, given=b"ab" * 99_000, **options) as program:
        assert program.wait() == Ending("ended", 1)
    assert (program.output, errors.strip()) == (b"ba" * 99_000, b"why")
    assert (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("code", "limits", "cause"),
    [
        (HANG, {"seconds": 0.2}, "time"),
        (f"a = b'x' * {200 * MIB}; {HANG}", {"memory": 100 * MIB}, "memory"),
        ("while True: print('x' * 999)", {"output": 5_000}, "output"),
    ],
    ids=["time", "memory", "output"],
)
def test_each_limit_ends_it(code, limits, cause):
    with python(code, **limits) as program:
        assert program.wait().cause == cause
    assert len(program.output) == limits.get("output", 0)


def test_a_command_that_does_not_exist():
    with Program(["no-such-program"], Limits(100, MIB, MIB)) as program:
        ending = program.wait()
    assert (ending.cause, bool(ending.detail)) == ("not started", True)


@needs_more_than_macos
@pytest.mark.parametrize("then", ["", HANG], ids=["it ends", "it is stopped"])
def test_no_process_is_left(then):
    with python(ORPHAN + then) as program:
        orphan = int(wait_until(lambda: program.output.endswith(b"\n") and program.output))
        if not then:
            assert program.wait().cause == "ended"
    assert wait_until(lambda: is_gone(orphan))


@needs_more_than_macos
def test_no_process_is_left_when_the_runner_itself_is_killed():
    code = f"""
from tests.homework.test_programs import *
program = python({ORPHAN + HANG!r})
print(int(wait_until(lambda: program.output.endswith(b"\\n") and program.output)), flush=True)
program.wait()
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=ROOT) as runner:
        orphan = int(runner.stdout.readline())
        runner.kill()
    assert wait_until(lambda: is_gone(orphan))
