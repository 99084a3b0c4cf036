"""Programs and classes to mark."""

import csv
import os
import shutil
import sys
from pathlib import Path

import pytest

from mazetrace.homework.grading.sandbox import why_confinement_fails
from tests.processes import ROOT, mazetrace

PROGRAMS = Path(__file__).with_name("programs")
PYTHON = f'"{sys.executable}"'
RUN = f"{PYTHON} solver.py {{maze}} {{algorithm}}"
RIGHT = (ROOT / "examples/class/right/solver.py").read_text()
NEVER_WEST = RIGHT.replace(", (r, c - 1)]", "]")
WRONG = "print('No path')"
ONE_SEARCH = "--algorithms", "queue", "--mazes", str(ROOT / "mazes/corridor.txt")
AS_IT_CAN = ("--unconfined",) if why_confinement_fails() else ()

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX names and scripts")


def needs(program):
    if not shutil.which(program) and not os.environ.get("CI"):
        pytest.skip(f"needs {program}")


def grade(folder, *options, run=RUN):
    out = folder.parent / "out"
    done = mazetrace("grade", folder, "--run", run, "--out", out, *AS_IT_CAN, *options)
    assert done.returncode == 0, done.stderr
    return {row["student"]: row for row in rows_of(out / "grades.csv")}


def write_class(folder, solvers):
    for name, source in solvers.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "solver.py").write_text(source)
    return folder


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
