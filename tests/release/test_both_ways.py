"""The release's own code, taken from git, talks to today's."""

import io
import json
import os
import subprocess
import tarfile
from pathlib import Path

import msgpack
import pytest

from shared import load_maze
from tests.processes import ROOT, mazetrace, mazetrace_json, start
from tests.release.raw_client import RawClient
from tests.web.gateway import Gateway, join, paused_run, views_until, with_session

RELEASE = "9bf92fb"
PACKAGES = ["shared", "solver_service", "cli_client", "gui_client", "mazes"]


def release_archive():
    if folder := os.environ.get("MAZETRACE_ARCHIVES"):  # Set by scripts/test-windows.
        return Path(folder, f"{RELEASE}.tar").read_bytes()
    archive = subprocess.run(["git", "archive", RELEASE, *PACKAGES], cwd=ROOT, capture_output=True)
    if archive.returncode and not os.environ.get("CI"):
        pytest.skip(f"needs a git clone that has commit {RELEASE}")
    return archive.stdout


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The environment in which a command is the release's."""
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(release_archive())) as files:
        files.extractall(folder, filter="data")
    (folder / "shared/version.py").write_text('__version__ = "released"')
    environment = {"PYTHONPATH": str(folder)}
    assert "released" in mazetrace("--version", env=environment).stdout
    return environment


def counts(results):
    return [
        (each["algorithm"], each["created"], each["retrieved"], each["path"]) for each in results
    ]


@pytest.mark.parametrize("older", ["client", "service"])
def test_one_side_is_the_release(older, released, start_service, tmp_path):
    service = start_service(env=released if older == "service" else {})
    client = {"MAZETRACE_CONNECT": str(service.control)} | (released if older == "client" else {})
    searches = "swamp", "heap", "walker", "astar", "bidirectional", "--seed", 1
    compared = mazetrace("compare", *searches, "--json", env=client)
    assert counts(json.loads(compared.stdout)) == counts(mazetrace_json("compare", *searches))
    assert "Costs are ignored by heap, walker and bidirectional" in compared.stderr
    assert mazetrace_json("watch", env=client) == json.loads(compared.stdout)
    assert len(mazetrace_json("mazes", "history", env=client)) == 1
    assert mazetrace("analyze", "lure", "--out", tmp_path / "report", env=client).returncode == 0


def test_a_released_client_keeps_working_beside_a_run_with_notes(released, service):
    client = {"MAZETRACE_CONNECT": str(service.control)} | released
    mazetrace("solve", "corridor", "iddfs", "--connect", service.control)
    with start("mazetrace", "watch", "--json", env=client) as watcher:
        assert "Waiting" in watcher.stderr.readline()
        with RawClient(service.view) as raw:
            status = msgpack.unpackb(raw.subscribe(b"status/").recv_multipart()[1])
            assert (status["runs"], len(status["noted_runs"])) == ([], 1)
        solved = mazetrace_json("solve", "loops", env=client)
        assert json.loads(watcher.communicate()[0]) == solved
    assert [run["run"] for run in mazetrace_json("status", env=client)["runs"]] == [2]
    assert len(mazetrace_json("mazes", "history", env=client)) == 1
    mazetrace("solve", "corridor", "iddfs", "--connect", service.control)
    assert len(mazetrace_json("mazes", "history", "--last", 1, env=client)) == 1
    for command in (["solve", "loops", "iddfs"], ["watch", 1]):
        done = mazetrace(*command, env=client)
        assert (done.returncode, "iddfs needs a newer Mazetrace" in done.stderr) == (3, True)


def test_options_that_the_released_service_ignores_are_named(released, start_service):
    link = "--connect", start_service(env=released).control
    done = mazetrace("solve", "loops", "astar", "--conventions", "berkeley", *link)
    assert "without marking cells when they are retrieved and the tie rule" in done.stderr
    assert mazetrace("solve", "loops", "astar", "--ties", "newest", *link).stderr == ""


def test_browsers_follow_the_releases_service(released, start_service):
    service = start_service(env=released)
    paused_run(service.client(), load_maze("loops"), "queue", step=7)
    gateway = Gateway(service.control)

    async def talk(session):
        async with join(session, gateway.address) as browser:
            return (await views_until(browser, "Step 7"))[-1]

    try:
        assert "7 retrieved" in with_session(talk)["panels"][0]["counts"]
    finally:
        gateway.stop()
