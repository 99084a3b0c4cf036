"""The SQLite file: its schema, its migrations, and transactions that fail with a clear message."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mazetrace.errors import Refused
from mazetrace.wording import cause_of

_APPLICATION_ID = int.from_bytes(b"MAZE")
USUAL_WAIT = 10.0  # The seconds that another program has to unlock the file.
DAMAGED = "is damaged; restore a backup, or move it away to start a new one"

# Entry n takes the schema from version n to n + 1. A released entry is never edited: add another.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE mazes (
            id TEXT PRIMARY KEY,
            height INTEGER NOT NULL,
            width INTEGER NOT NULL,
            style TEXT NOT NULL,
            data BLOB NOT NULL  -- The protocol's bytes of the maze, through zlib.
        )""",
        """CREATE TABLE names (
            name TEXT PRIMARY KEY,
            maze TEXT NOT NULL REFERENCES mazes,
            saved_at TEXT NOT NULL
        )""",
        """CREATE TABLE history (
            entry INTEGER PRIMARY KEY AUTOINCREMENT,
            finished_at TEXT NOT NULL,
            title TEXT NOT NULL,
            maze TEXT NOT NULL,
            searches TEXT NOT NULL  -- JSON: a spec and an outcome for each.
        )""",
        "CREATE INDEX history_by_maze ON history (maze)",
    ],
    [
        # Whether a shared service made the row, so that a view link may see it. Earlier rows may
        # be a private service's.
        "ALTER TABLE names ADD COLUMN is_shared INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE history ADD COLUMN is_shared INTEGER NOT NULL DEFAULT 0",
        # Version 1 ignored the tie rule in these searches. With the default, they repeat exactly.
        """UPDATE history SET searches = (
            SELECT json_group_array(json(CASE
                WHEN json_extract(value, '$.spec.algorithm') IN ('astar', 'dijkstra', 'greedy')
                THEN json_set(value, '$.spec.ties', 'shorter') ELSE value END))
            FROM json_each(history.searches)
        ) WHERE json_valid(searches)""",
    ],
    [
        # Until version 3, "shorter" stood for each search's own tie rule, which is now null.
        """UPDATE history SET searches = (
            SELECT json_group_array(json(CASE
                WHEN json_extract(value, '$.spec.ties') = 'shorter'
                THEN json_set(value, '$.spec.ties', NULL) ELSE value END))
            FROM json_each(history.searches)
        ) WHERE json_valid(searches)""",
    ],
]


class Locked(Refused):
    """Another program holds the file, so a later try may work."""


class Database:
    """Each transaction has its own connection, so threads and other services can share the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "library.sqlite3"
        self._is_checked = False

    @contextmanager
    def transaction(self, *, write: bool, wait: float = USUAL_WAIT) -> Iterator[sqlite3.Connection]:
        """Open a transaction, whose changes are on disk once its `with` block has ended."""
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if not self.path.exists():  # It may hold exams, so only its owner can read it.
                    self.path.touch(0o600)
            # Reading a library that is not there yet must not make one.
            place = self.path if write or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(place, timeout=wait, isolation_level=None)) as db:
                db.execute("PRAGMA synchronous = EXTRA")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if not write and self._version(db) < len(MIGRATIONS):
                    db.execute("ROLLBACK")
                    db.execute("BEGIN IMMEDIATE")
                    write = True
                if write and place == self.path:
                    self._check_once(db)
                self._migrate(db)
                yield db
                db.execute("COMMIT")
        except sqlite3.Error as error:
            if _code_of(error) == sqlite3.SQLITE_BUSY:
                message = f"the library {self.path} is locked by another program"
                raise Locked("storage", message) from None
            raise self.problem(_explanation(error)) from None
        except OSError as error:
            raise self.problem(f"cannot be used: {cause_of(error)}") from None

    def check(self) -> None:
        with self.transaction(write=False) as db:
            self._check_once(db)

    def problem(self, what: str) -> Refused:
        return Refused("storage", f"the library {self.path} {what}. The file is left as it is")

    def _version(self, db: sqlite3.Connection) -> int:
        [(version,)] = db.execute("PRAGMA user_version")
        [(owner,)] = db.execute("PRAGMA application_id")
        if version > len(MIGRATIONS):
            raise self.problem("is from a newer Mazetrace; upgrade, or use another data folder")
        is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchall()
        if owner != _APPLICATION_ID and not is_empty:
            raise self.problem("is another program's database")
        return int(version)

    def _migrate(self, db: sqlite3.Connection) -> None:
        for version in range(self._version(db), len(MIGRATIONS)):
            for statement in MIGRATIONS[version]:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {version + 1}")
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")

    def _check_once(self, db: sqlite3.Connection) -> None:
        """Writing to a damaged file could ruin what might still be rescued from it."""
        if not self._is_checked and db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise self.problem(DAMAGED)
        self._is_checked = True


def _code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explanation(error: sqlite3.Error) -> str:
    code = _code_of(error)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DAMAGED
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return f"cannot be written ({error}); check that the disk is not full"
    return f"cannot be used: {error}"
