"""Marking a class of Java submissions, against only building and running them."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mazetrace.cli.marking_mazes import DEFAULT_MAZES

_SOURCE = (Path(__file__).parents[1] / "tests/homework/programs/Solver.java").read_text()
# How many students make each change to the correct program.
_CLASS = [
    (80, "", ""),
    (10, ", {0, -1}", ""),
    (10, "node.length + ", ""),
    (8, "row < 0 || ", ""),
    (6, "retrieved++;", "retrieved++"),
    (3, " || seen[row][col]", ""),
    (3, "retrieved++;", "while (retrieved == 0) System.out.println(last);"),
]


def run() -> None:
    if shutil.which("javac") is None:
        print("This needs a JDK.")
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "class")
        sources = [_SOURCE.replace(old, new) for count, old, new in _CLASS for _ in range(count)]
        for number, source in enumerate(sources):
            (folder / str(number)).mkdir(parents=True)
            (folder / str(number) / "Solver.java").write_text(source)
        command = [
            sys.executable,
            "-m",
            "mazetrace.cli",
            "grade",
            folder,
            "--out",
            f"{scratch}/out",
        ]
        command += ["--build", "javac Solver.java", "--run", "java Solver {maze} {algorithm}"]
        started = time.perf_counter()
        subprocess.run(command, check=True)
        seconds = time.perf_counter() - started
        by_hand = _seconds_by_hand(folder / "0") * len(sources)
    print(f"{len(sources)} submissions: {seconds:.0f} s")
    print(f"That is {seconds / by_hand:.2f}× the time to build and run as many right ones in turn")


def _seconds_by_hand(folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run(["javac", "Solver.java"], cwd=folder, check=True)
    for maze in DEFAULT_MAZES:
        for algorithm in ("stack", "queue", "heap"):
            command = ["java", "Solver", str(maze), algorithm]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started
