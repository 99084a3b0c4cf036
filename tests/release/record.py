"""Records what a release does, for test_release.py to hold every later one to.

    PYTHONPATH=RELEASE:. python -P -m tests.release.record FOLDER

RELEASE is a folder with the release's code and no tests/. What is recorded is never edited.
"""

import contextlib
import json
import os
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

from shared import Maze, load_maze, save_maze
from tests.processes import RunningService, mazetrace, mazetrace_json
from tests.release import commands, python_names, raw_client

SAVED = {
    "swamp": ["txt", "csv"],
    "two-exits": ["txt", "csv", "png", "map"],
    "thin-walls": ["txt", "csv", "png", "num"],
}


def record_behaviour(folder, scratch):
    first, second = RunningService(scratch / "first"), RunningService(scratch / "second")
    with contextlib.chdir(scratch):
        write(folder / "python.json", python_names.observe())
        write(folder / "commands.json", commands.observe(first.control))
        write(folder / "protocol.json", raw_client.observe(second.control, second.view))
    first.kill()
    second.kill()


def record_files(stored):
    """Maze files, and the id of the maze that each opens as."""
    warnings.simplefilter("ignore")
    for name, kinds in SAVED.items():
        for kind in kinds:
            save_maze(load_maze(name), stored / f"{name}.{kind}")
    contest = "generate", "--size", "16x16", "--style", "walls", "--seed", 1
    mazetrace(*contest, "-o", stored / "contest.maz")
    mazetrace(*contest, "--costs", 0.3, "-o", stored / "thin-costs.txt")
    for kind in ("txt", "csv", "png"):
        open_room = Maze.from_blocks(np.eye(3, 4, 1, bool), (0, 0), [(0, 0), (2, 2)])
        save_maze(open_room, stored / f"no-border.{kind}")
    return {path.name: load_maze(path).id for path in sorted(stored.iterdir())}


def record_data_folder(stored, scratch):
    service = RunningService(scratch / "data")
    link = "--connect", service.control
    mazetrace("mazes", "add", "swamp", "--name", "Woche 3: Sumpf", *link)
    mazetrace("mazes", "add", "thin-walls", "--name", "thin", *link)
    mazetrace("compare", "swamp", "astar", "walker", "--diagonals", "--seed", 9, *link)
    mazetrace("solve", "no-path", "--ties", "newest", "--order", "WSEN", *link)
    facts = {
        "links": [str(each).split("/", 3)[3] for each in (service.control, service.view)],
        "mazes": mazetrace_json("mazes", "list", *link),
        "history": mazetrace_json("mazes", "history", *link),
    }
    service.kill()
    for name in ("library.sqlite3", "keys.json"):
        shutil.copyfile(service.folder / name, stored / name)
    return facts


def record_preferences(stored):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "MAZETRACE_DATA_DIR": str(stored)}
    from PyQt6.QtWidgets import QApplication, QMainWindow

    from gui_client.model.preferences import Preferences

    _app, window = QApplication([]), QMainWindow()
    window.setGeometry(10, 40, 780, 700)
    Preferences(window.saveGeometry().data(), "dark", True, ["/mazes/week 1.txt"]).save()


def write(path, facts):
    path.write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    (target / "stored").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["MAZETRACE_DATA_DIR"] = temporary
        record_behaviour(target, Path(temporary))
        facts = {"files": record_files(target / "stored")}
        facts |= record_data_folder(target / "stored", Path(temporary))
        write(target / "stored.json", facts)
        record_preferences(target / "stored")
