"""The library: named mazes and the history of runs. Traces are recomputed, never stored."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import msgspec

from shared.errors import BadInput
from shared.maze import Maze
from shared.specs.library import PastRun, PastSearch, StoredMaze, check_name
from shared.wording import quoted
from solver_service.library.database import DAMAGED, Database

RUNS_KEPT = 10_000
# The history keeps the counts for a larger maze, but not the maze, unless it has a name.
LARGEST_UNNAMED_MAZE = 1_100_000


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)

    def save(self, name: str, maze: Maze, *, replace: bool) -> None:
        check_name(name)
        data = _packed(maze)
        with self.database.transaction(write=True) as db:
            old = _maze_named(db, name)
            if old not in (None, maze.id) and not replace:
                raise BadInput(f"another maze is stored as {quoted(name)}; --replace replaces it")
            _insert(db, maze, data)
            db.execute("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", (name, maze.id, _now()))
            _drop_unused_mazes(db)

    def remove(self, name: str) -> None:
        with self.database.transaction(write=True) as db:
            if not db.execute("DELETE FROM names WHERE name = ?", (name,)).rowcount:
                raise BadInput(f"no maze is stored as {quoted(name)}")
            _drop_unused_mazes(db)

    def mazes(self) -> tuple[StoredMaze, ...]:
        query = """SELECT name, id, height, width, style, saved_at
                   FROM names JOIN mazes ON id = maze ORDER BY name"""
        with self.database.transaction(write=False) as db:
            return tuple(StoredMaze(*row) for row in db.execute(query))

    def load(self, name: str | None, maze_id: str | None) -> Maze | None:
        with self.database.transaction(write=False) as db:
            maze_id = maze_id if name is None else _maze_named(db, name)
            row = db.execute("SELECT data FROM mazes WHERE id = ?", (maze_id,)).fetchone()
        try:
            maze = row and Maze.from_bytes(zlib.decompress(row[0]))
        except (zlib.error, BadInput, TypeError):
            raise self.database.problem(DAMAGED) from None
        return maze or None

    def record(self, title: str, maze: Maze, searches: list[PastSearch]) -> None:
        data = _packed(maze) if maze.size <= LARGEST_UNNAMED_MAZE else None
        with self.database.transaction(write=True) as db:
            if data is not None:
                _insert(db, maze, data)
            values = _now(), title, maze.id, msgspec.json.encode(searches).decode()
            entry = db.execute("INSERT INTO history VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
            if db.execute("DELETE FROM history WHERE entry <= ? - ?", (entry, RUNS_KEPT)).rowcount:
                _drop_unused_mazes(db)

    def history(
        self, most: int, up_to: int, is_wanted: Callable[[PastRun], bool] = lambda run: True
    ) -> tuple[PastRun, ...]:
        """Newest first."""
        query = """SELECT entry, finished_at, title, maze, maze IN (SELECT id FROM mazes), searches
                   FROM history WHERE entry <= ? ORDER BY entry DESC"""
        decode = msgspec.json.Decoder(tuple[PastSearch, ...]).decode
        with (
            self.database.transaction(write=False) as db,
            closing(db.execute(query, (up_to,))) as rows,
        ):
            runs = (
                PastRun(entry, at, title, maze, bool(has_maze), decode(searches))
                for entry, at, title, maze, has_maze, searches in rows
            )
            try:
                return tuple(islice(filter(is_wanted, runs), most))
            except msgspec.DecodeError:
                raise self.database.problem(DAMAGED) from None

    def clear_history(self) -> None:
        with self.database.transaction(write=True) as db:
            db.execute("DELETE FROM history")
            _drop_unused_mazes(db)


def _packed(maze: Maze) -> bytes:
    return zlib.compress(maze.to_bytes(), 1)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _maze_named(db: sqlite3.Connection, name: str) -> str | None:
    row = db.execute("SELECT maze FROM names WHERE name = ?", (name,)).fetchone()
    return None if row is None else str(row[0])


def _insert(db: sqlite3.Connection, maze: Maze, data: bytes) -> None:
    values = maze.id, maze.rows, maze.cols, maze.style, data
    db.execute("INSERT OR IGNORE INTO mazes VALUES (?, ?, ?, ?, ?)", values)


def _drop_unused_mazes(db: sqlite3.Connection) -> None:
    db.execute(
        """DELETE FROM mazes WHERE id NOT IN (SELECT maze FROM names)
           AND (height * width > ? OR id NOT IN (SELECT maze FROM history))""",
        (LARGEST_UNNAMED_MAZE,),
    )
