"""The mouse simulator, against a loop that only answers each line."""

import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ms, print_table
from mazetrace.generators.from_recipe import generate
from mazetrace.mouse.mouse_program import Mouse, MouseLimits, run_mouse
from mazetrace.mouse.simulator import Simulator
from mazetrace.specs.recipe import Recipe

_MAZE = generate(Recipe(16, 16, style="walls", loops=0.1, seed=1, contest=True))
_LIMITS = MouseLimits(steps=10**6)
_ROUNDS = 7

# It sends a file's lines, waits for the reply to each that has one, and logs how long that took.
_MOUSE = """
import os, sys, time
def ask(data):
    while data:
        data = data[os.write(1, data):]
    os.read(0, 100)
messages = open(sys.argv[1], "rb").read().split(b"|")
ask(b"mazeWidth\\n")
started = time.perf_counter()
for message in messages:
    ask(message)
print(time.perf_counter() - started, file=sys.stderr)
"""


def _wall_following(moves: int) -> Iterator[str]:
    simulator, sent = Simulator(_MAZE, 10**6, 10**7), []

    def says_true(line: str) -> bool:
        sent.append(line)
        return simulator.feed(f"{line}\n".encode()) == b"true\n"

    for _ in range(moves):
        if not says_true("wallLeft"):
            says_true("turnLeft")
        while says_true("wallFront"):
            says_true("turnRight")
        says_true("moveForward")
    return (f"{line}\n" for line in sent)


def _drawing(different_texts: int) -> str:
    forms = ["setText {} {} {}", "setColor {} {} g", "setText {} {} {}", "setWall {} {} n"]
    lines = (
        forms[n // 256 % 4].format(n % 16, n // 16 % 16, n % different_texts)
        for n in range(200_000)
    )
    return "\n".join(lines) + "\nmazeWidth\n"


def _simulated(words: list[str]) -> float:
    mouse = Mouse.of(shlex.join(words), Path(), _LIMITS)
    return float(run_mouse(mouse, _MAZE, keeps_log=True).log)


def _recorded(words: list[str]) -> float:
    mouse = Mouse.of(shlex.join(words), Path(), _LIMITS)
    return float(run_mouse(mouse, _MAZE, keeps_log=True, records=True).log)


def _echoed(words: list[str]) -> float:
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, bufsize=0, **pipes) as process:
        read, write = process.stdout.read, process.stdin.write
        while data := read(1 << 16):
            write(data)
        return float(process.stderr.read())


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program, script = Path(folder, "mouse.py"), Path(folder, "lines")
        program.write_text(_MOUSE)
        words = [sys.executable, str(program), str(script)]

        lines = list(_wall_following(15_000))
        script.write_text("|".join(lines))
        turns = [(_echoed(words), _simulated(words)) for _ in range(_ROUNDS)]
        echo, ours = (statistics.median(times) / len(lines) for times in zip(*turns, strict=True))
        row = [f"{len(lines):,} lines", ms(echo), ms(ours), f"{ours / echo:.2f}×"]
        print_table(["A wall follower", "A line, echoed", "Simulated", "Ratio"], [row])

        rows = []
        for name, texts in [("100 different texts", 100), ("No text twice", 200_000)]:
            script.write_text(_drawing(texts))
            times = [
                statistics.median(way(words) for _ in range(3)) for way in (_simulated, _recorded)
            ]
            rows.append([name, *map(ms, times)])
        print_table(["200,000 drawing lines", "Headless", "For the window"], rows)
