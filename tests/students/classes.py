"""Programs and classes to mark."""

import csv
import sys
from pathlib import Path

from tests.processes import ROOT

PROGRAMS = Path(__file__).with_name("programs")
PYTHON = f'"{sys.executable}"'
RUN = f"{PYTHON} solver.py {{maze}} {{algorithm}}"
RIGHT = (ROOT / "examples/class/right/solver.py").read_text()
NEVER_WEST = RIGHT.replace(", (r, c - 1)]", "]")


def write_class(folder, solvers):
    for name, source in solvers.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "solver.py").write_text(source)
    return folder


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
