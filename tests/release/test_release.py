"""What was recorded from the release, commit 9bf92fb, holds for ever."""

import json
import shutil
import warnings
from pathlib import Path

import pytest

from shared import load_maze
from tests.release import commands, python_names, raw_client

RECORDED = Path(__file__).parent / "9bf92fb"
STORED = RECORDED / "stored"


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text("utf-8"))


def as_now_printed(then):
    """JSON now names the tie rule that was used, and gives a failed search no path."""
    if isinstance(then, list):
        return [as_now_printed(each) for each in then]
    if not isinstance(then, dict):
        return then
    now = {key: as_now_printed(value) for key, value in then.items()}
    if "ties" in then and then.get("algorithm", "heap") != "heap":
        usual = {"astar": "newest", "dijkstra": "oldest", "greedy": "oldest"}
        now["ties"] = usual.get(then["algorithm"])
    if then.get("solved") in (False, "False"):
        now |= {"last_path": then["path"]} if "path" in then else {}
        nothing = None if then["solved"] is False else ""
        now |= {key: nothing for key in ("path", "path_length", "cost") if key in then}
    return now


def breaks(then, now, place=""):
    """Where `now` differs from `then`. It may have more keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        missing = [f"{place}/{key} is gone" for key in then if key not in now]
        return missing + [
            fault
            for key in then
            if key in now
            for fault in breaks(then[key], now[key], f"{place}/{key}")
        ]
    if isinstance(then, list) and isinstance(now, list | tuple) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [fault for number, pair in pairs for fault in breaks(*pair, f"{place}/{number}")]
    is_same = type(then) is type(now) and then == now
    return [] if is_same else [f"{place} was {then!r}, and is {now!r}"]


def test_the_comparison_allows_new_keys_and_nothing_else():
    then = {"a": [1, {"b": 2}]}
    assert breaks(then, {"a": [1, {"b": 2, "c": 3}]}) == []
    for now in ({}, {"a": [1]}, {"a": [1, {"b": 3}]}, {"a": [True, {"b": 2}]}):
        assert len(breaks(then, now)) == 1


def test_python_names_keep_their_homes_signatures_and_results():
    assert breaks(recorded("python"), python_names.observe()) == [
        "/names/solver_service.solve/algorithm/default was 'heap', and is None",
        "/names/solver_service.solve/ties/default was 'shorter', and is None",
        "/names/shared.searches.SearchSpec/()/ties/default was 'shorter', and is None",
    ]


def test_commands_keep_their_flags_json_and_exit_statuses(service, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert breaks(as_now_printed(recorded("commands")), commands.observe(service.control)) == []


def test_a_raw_client_gets_the_same_replies_mazes_and_steps(service):
    found = breaks(recorded("protocol"), raw_client.observe(service.control, service.view))
    # A tie rule that a request leaves out is now nil.
    assert [each for each in found if not each.endswith("/ties was 'shorter', and is None")] == []


@pytest.mark.parametrize(("name", "maze_id"), recorded("stored")["files"].items())
def test_a_saved_maze_opens_as_it_did(name, maze_id):
    with warnings.catch_warnings(action="ignore"):
        assert load_maze(STORED / name).id == maze_id


def test_a_library_and_its_keys_open_whole(start_service, tmp_path):
    (tmp_path / "service").mkdir()
    for name in ("library.sqlite3", "keys.json"):
        shutil.copy(STORED / name, tmp_path / "service")
    service, then = start_service(), recorded("stored")
    assert [str(link).split("/", 3)[3] for link in (service.control, service.view)] == then["links"]

    def asked(action):
        return json.loads(
            commands.called(f"mazetrace mazes {action} --connect {service.control}")[1]
        )

    assert breaks(then["mazes"], asked("list --json")) == []
    assert breaks(as_now_printed(then["history"]), asked("history --json")) == []
    assert service.client().stored_maze("Woche 3: Sumpf") == load_maze("swamp")
    for past in then["history"]:
        searches = [each["spec"] | each["outcome"] for each in past["searches"]]
        assert breaks(as_now_printed(searches), asked(f"rerun {past['entry']} --json")) == []
