import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec import structs

from mazetrace import load_maze, solve
from mazetrace.errors import Refused
from mazetrace.generators.from_recipe import generate
from mazetrace.protocol import messages as m
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.recorded_search import Search
from mazetrace.service.library import database, store
from mazetrace.service.library.store import Store
from mazetrace.service.requests.library_requests import LibraryRequests
from mazetrace.service.requests.maze_cache import MazeCache
from mazetrace.service.runs.run import Run
from mazetrace.service.settings import Settings
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.system.disk import data_dir
from tests.processes import ROOT, mazetrace, mazetrace_json, run, start, wait_until
from tests.support import drawn

LOOPS = load_maze("loops")
FIRST_VERSION = ROOT / "tests/data/library-v1.sqlite3"


def test_add_list_solve_get_and_remove(tmp_path):
    name = "../week 1'; DROP TABLE names; -- é"
    assert mazetrace("mazes", "add", "wander", "--name", name).returncode == 0
    taken = mazetrace("mazes", "add", "lure", "--name", name)
    assert (taken.returncode, "--replace" in taken.stderr) == (2, True)
    assert [each["name"] for each in mazetrace_json("mazes", "list")] == [name]
    assert mazetrace_json("solve", name)["path_length"] == 4
    mazetrace("mazes", "get", name, "-o", tmp_path / "got.txt")
    assert load_maze(tmp_path / "got.txt") == load_maze("wander")
    assert [mazetrace("mazes", "remove", name).returncode for _ in range(2)] == [0, 2]
    assert [path.name for path in data_dir().iterdir()] == ["library.sqlite3"]


def test_a_past_run_is_made_again_from_its_record():
    first = mazetrace_json("compare", "loops", "walker", "heap", "--ties", "newest")
    [past] = mazetrace_json("mazes", "history")
    assert [each["outcome"]["retrieved"] for each in past["searches"]] == [
        r["retrieved"] for r in first
    ]
    assert mazetrace_json("mazes", "rerun", past["entry"]) == first
    assert mazetrace_json("mazes", "history", "--clear") == []


def test_what_was_acknowledged_survives_kill_9(start_service):
    service = start_service()
    client = service.client()
    client.save_maze(LOOPS, "kept", replace=False)
    request = m.StartRun(LOOPS.id, (SearchSpec("heap"),), shown=True)
    client.await_outcomes(client.ask(request, m.RunState))
    service.kill()
    again = start_service().client("view")
    assert again.stored_maze("kept") == LOOPS
    assert again.ask(m.ListHistory(), m.History).runs[0].searches[0].outcome == solve(LOOPS).outcome


def test_private_services_share_a_new_folder():
    adding = [start("mazetrace", "mazes", "add", "loops", "--name", n) for n in range(5)]
    assert [each.communicate()[1] for each in adding] == [""] * 5
    assert len(Store(data_dir()).mazes()) == 5


def test_the_first_versions_database_opens_whole(tmp_path):
    shutil.copy(FIRST_VERSION, tmp_path / "library.sqlite3")
    library = Store(tmp_path)
    assert [each.name for each in library.mazes()] == ["blocks", "thin walls é"]
    assert library.load("blocks", None) == drawn("S.#", "..E")
    assert library.load("thin walls é", None) == generate(Recipe(4, 5, style="walls", seed=1))
    [past] = library.history(10, 99)
    maze = library.load(None, past.maze)
    assert [s.spec.algorithm for s in past.searches] == ["heap", "walker"]
    for each in past.searches:
        spec = each.spec
        again = solve(maze, spec.algorithm, order=spec.order, ties=spec.ties, seed=spec.seed)
        assert structs.replace(again.outcome, expanded=None) == each.outcome  # It stored none.


def test_a_tie_rule_that_the_first_version_ignored_does_not_change_a_past_run(tmp_path):
    shutil.copy(ROOT / "tests/data/library-v1.sqlite3", tmp_path / "library.sqlite3")
    with closing(sqlite3.connect(tmp_path / "library.sqlite3")) as old, old:
        as_astar = "replace(replace(searches, 'walker', 'astar'), 'shorter', 'oldest')"
        old.execute(f"UPDATE history SET searches = {as_astar}")
    [past] = Store(tmp_path).history(9, 9)
    assert [(each.spec.algorithm, each.spec.ties) for each in past.searches] == [
        ("heap", "newest"),
        ("astar", None),
    ]


def test_the_second_versions_database_opens_whole(tmp_path):
    shutil.copy(ROOT / "tests/data/library-v2.sqlite3", tmp_path / "library.sqlite3")
    library = Store(tmp_path)
    assert [each.name for each in library.mazes()] == ["blocks", "for the class", "thin walls é"]
    assert [each.name for each in library.mazes(shared_only=True)] == ["for the class"]
    assert library.load("for the class", None, shared_only=True) == drawn("S.E")
    # That release marked a rendered exam just as it marked a run that the class watched.
    assert [len(library.history(9, 9, shared_only=only)) for only in (False, True)] == [2, 0]
    for past in library.history(9, 9):
        is_stored_for_the_class = past.maze == drawn("S.E").id
        assert bool(library.load(None, past.maze, shared_only=True)) == is_stored_for_the_class


def test_a_view_link_sees_only_what_a_shared_service_ran_or_stored(service, monkeypatch):
    monkeypatch.setenv("MAZETRACE_DATA_DIR", str(service.folder))
    for maze, where in [("lure", []), ("loops", ["--connect", service.control])]:
        mazetrace("mazes", "add", maze, "--name", f"my {maze}", *where)
        mazetrace("solve", maze, *where)
    mazetrace("mazes", "add", "loops", "--name", "my loops")  # The same again, privately.

    def seen_by(client):
        names = [each.name for each in client.ask(m.ListMazes(), m.MazeList).mazes]
        titles = [past.title for past in client.ask(m.ListHistory(), m.History).runs]
        by_name, by_id = (
            client._from_library(request) is not None
            for request in (m.LoadMaze("my lure"), m.LoadMaze(maze=load_maze("lure").id))
        )
        return names, titles, by_name, by_id

    assert seen_by(service.client("view")) == (["my loops"], ["loops"], False, False)
    assert seen_by(service.client()) == (["my loops", "my lure"], ["loops", "lure"], True, True)


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_library_holds_up_no_solve_and_gets_its_record_later(service, lock):
    client = service.client()
    client.save_maze(LOOPS, "kept", replace=False)
    with closing(sqlite3.connect(service.folder / "library.sqlite3")) as db:
        db.execute(f"BEGIN {lock}")
        done = mazetrace("solve", "loops", "--connect", service.control)
        assert (done.returncode, "took the sample" in done.stderr) == (0, lock == "EXCLUSIVE")
    wait_until(lambda: client.ask(m.ListHistory(), m.History).runs)


def test_a_run_is_recorded_however_often_it_finds_the_library_locked(tmp_path):
    tries = []

    class Impatient(Store):
        def record(self, *args, wait=None, **options):
            tries.append(wait)
            if len(tries) == 4:
                db.execute("ROLLBACK")
            super().record(*args, wait=0, **options)

    library = Impatient(tmp_path)
    library.save("kept", LOOPS, replace=False)
    requests = LibraryRequests(library, MazeCache(Settings()), lambda work: work())
    with closing(sqlite3.connect(tmp_path / "library.sqlite3")) as db:
        db.execute("BEGIN IMMEDIATE")
        requests.record(
            Run(
                1,
                LOOPS,
                [Search(LOOPS, SearchSpec("heap"), ALGORITHMS)],
                m.StartRun(LOOPS.id, ()),
                1,
            )
        )
    assert [past.maze for past in library.history(9, 9)] == [LOOPS.id]


def test_a_migration_is_all_or_nothing(tmp_path, monkeypatch):
    path = shutil.copy(FIRST_VERSION, tmp_path / "library.sqlite3")
    add_column = "ALTER TABLE names ADD COLUMN note"
    released = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*released, [add_column, "NOT SQL"]])
    with pytest.raises(Refused):
        Store(tmp_path).mazes()
    assert path.read_bytes() == FIRST_VERSION.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*released, [add_column]])
    assert len(Store(tmp_path).mazes()) == 2
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(released) + 1,)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"not a database at all" * 99, "damaged"),
        (lambda data: data[:4096] + b"\xff" * 4096 + data[8192:], "damaged"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer Mazetrace"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_alone(spoil, cause):
    path, spoiled = data_dir() / "library.sqlite3", spoil(FIRST_VERSION.read_bytes())
    path.write_bytes(spoiled)
    for done in (
        mazetrace("mazes", "add", "loops", "--name", "new"),
        run("mazetrace-service", "--listen", "127.0.0.1:0"),
    ):
        assert (done.returncode, cause in done.stderr) == (3, True)
    solved = run("mazetrace", "solve", "loops")
    assert (solved.returncode, cause in solved.stderr) == (0, True)
    assert path.read_bytes() == spoiled


def test_a_full_disk_loses_nothing(start_service):
    resource = pytest.importorskip("resource")
    limit = resource.RLIMIT_FSIZE, (100_000, 100_000)
    service = start_service(preexec_fn=lambda: resource.setrlimit(*limit))
    client = service.client()
    client.save_maze(LOOPS, "small", replace=False)
    before = (service.folder / "library.sqlite3").read_bytes()
    with pytest.raises(Refused, match="disk is not full"):
        client.save_maze(generate(Recipe(900, 900, "scatter", seed=1)), "small", replace=True)
    assert client.stored_maze("small") == LOOPS
    assert (service.folder / "library.sqlite3").read_bytes() == before


def test_the_history_drops_its_oldest_runs_but_no_named_maze(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "RUNS_KEPT", 1)
    library, named, unnamed = Store(tmp_path), drawn("SE"), drawn("ES")
    library.save("named", named, replace=False)
    for maze in (named, unnamed, LOOPS):
        library.record("", maze, [])
    assert [past.maze for past in library.history(9, 9)] == [LOOPS.id]
    assert [library.load(None, maze.id) for maze in (named, unnamed)] == [named, None]
