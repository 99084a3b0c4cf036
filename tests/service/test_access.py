"""Links, roles and limits."""

from dataclasses import replace
from typing import get_args

import pytest
import zmq

from mazetrace import load_maze
from mazetrace.client import connection
from mazetrace.client.client import Client
from mazetrace.errors import Refused, Unreachable
from mazetrace.protocol import messages as m
from mazetrace.protocol.address import reachable_host
from mazetrace.protocol.curve import client_secret_key, public_key
from mazetrace.protocol.links import to_base32
from mazetrace.protocol.presentation import Presentation
from mazetrace.service.requests import maze_cache
from mazetrace.specs.experiment import Experiment
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from tests.processes import as_release, mazetrace, mazetrace_json
from tests.service.in_memory import InMemory
from tests.support import drawn

LOOPS = load_maze("loops")
HEAP = (SearchSpec("heap"),)


def test_a_view_link_can_change_nothing(service):
    changes = [
        m.PutMaze(LOOPS.id, 1, 0, b"x"),
        m.PutSteps("mine", 0, b"", b""),
        m.Generate(Recipe(5, 5)),
        m.StartRun(LOOPS.id, HEAP),
        m.StartMaking(Recipe(5, 5)),
        m.Present("me", Presentation()),
        m.GetViewToken(),
        m.Analyze(Experiment()),
        *(kind(1) for kind in (m.Play, m.Pause, m.StepBy, m.Seek, m.CancelRun)),
        m.SetDelay(1, 0),
        m.SaveMaze(LOOPS.id, "name"),
        m.RemoveMaze("name"),
        m.ClearHistory(),
    ]
    assert set(map(type, changes)) == set(get_args(m.Request)) - set(get_args(m.ViewRequest))
    viewer = service.client("view")
    for request in changes:
        with pytest.raises(Refused, match="view link"):
            viewer.ask(request, m.Message)
    assert mazetrace("solve", "loops", "--connect", service.view).returncode == 3
    assert mazetrace_json("mazes", "--connect", service.view, "list") == []


def test_each_way_of_failing_to_connect_has_its_own_message(service, monkeypatch):
    wrong_token = replace(service.view, token=bytes(15))
    with pytest.raises(Unreachable, match="does not know the link's token"):
        Client(wrong_token)
    with pytest.raises(Unreachable, match="did not accept the link's key"):
        Client(replace(service.view, service_key=public_key(b"x" * 32)))
    monkeypatch.setattr(connection, "VERSION", 99)
    with pytest.raises(Refused, match="protocol version 1 and the client version 99"):
        Client(service.view)
    secrets = [to_base32(link.token) for link in (service.control, service.view, wrong_token)]
    assert not any(secret in service.log.read_text() + repr(service.control) for secret in secrets)


def test_the_events_socket_gives_nothing_without_a_valid_link(service):
    port = service.client().welcome.events_port
    with zmq.Context() as context:
        listeners = [context.socket(zmq.SUB) for _ in range(3)]
        for listener, token in zip(listeners, [None, bytes(15), service.view.token], strict=True):
            if token is not None:
                listener.curve_secretkey = client_secret_key(token)
                listener.curve_publickey = public_key(client_secret_key(token))
                listener.curve_serverkey = service.view.service_key
            listener.subscribe(b"")
            listener.connect(f"tcp://127.0.0.1:{port}")
        for _ in range(4):
            listeners[2].recv_multipart()
        heard = [listener.poll(0) for listener in listeners[:2]]
        context.destroy(linger=0)
    assert heard == [0, 0]


def test_rotating_the_keys_revokes_both_links(start_service):
    old = start_service()
    old.kill()
    new = start_service("--rotate-keys")
    for link in (old.control, old.view):
        for service_key in (link.service_key, new.view.service_key):
            with pytest.raises(Unreachable, match=r"rotated|token"):
                Client(replace(new.view, service_key=service_key, token=link.token))


def test_links_carry_an_address_that_others_can_reach(start_service):
    service = start_service("--advertise", "maze.example")
    assert service.view.host == "maze.example"
    nearby = {"MAZETRACE_CONNECT": str(service.link_file), "MAZETRACE_HOST": "127.0.0.1"}
    assert mazetrace_json("status", env=nearby)["role"] == "control"
    assert not reachable_host("0.0.0.0").startswith(("0.", "127."))


def test_a_maze_past_the_services_limit_is_refused(start_service):
    service = start_service("--max-cells", 100)
    for command in (["solve", "loops"], ["generate", "--size", "11x11"]):
        done = mazetrace(*command, "--connect", service.control)
        assert (done.returncode, "limit of 100" in done.stderr) == (3, True)
    with pytest.raises(Refused, match="2 MiB"):
        service.client().ask(m.PutMaze(LOOPS.id, 1, 0, bytes(3 << 20)), m.Done)


def test_only_so_many_runs_compute_at_once():
    memory = InMemory(max_computing_runs=1)
    memory.put(LOOPS)
    memory.held = []
    assert memory.start(LOOPS, "heap").run == 1
    assert memory.start(LOOPS, "heap").code == "limit"
    memory.held.pop()()
    assert isinstance(memory.start(LOOPS, "heap"), m.RunState)


def test_the_oldest_finished_runs_make_room_before_a_paused_one():
    memory = InMemory(trace_memory=9_000)
    paused = memory.start(LOOPS, "heap", playing=False).run
    for _ in range(9):
        newest = memory.start(LOOPS, "heap").run
        memory.play_for(1)
    kept = [state.run for state in memory.ask(m.ListRuns()).runs]
    assert kept == [paused, newest - 2, newest - 1, newest]
    assert "memory for traces" in memory.start(LOOPS, "heap", "heap", "heap").message


def test_only_so_many_runs_are_kept_and_the_viewers_of_a_dropped_one_are_told():
    memory, events = InMemory(max_kept_runs=3), []
    for _ in range(5):
        memory.start(LOOPS, "heap")
        events += memory.play_for(1)
    assert [state.run for state in memory.ask(m.ListRuns()).runs] == [3, 4, 5]
    dropped = [event for event in events if isinstance(event, m.RunState) and event.error]
    assert [state.run for state in dropped] == [1, 2]
    assert "to make room" in dropped[0].error.message
    assert memory.ask(m.GetRun(2)).code == "not_found"


@pytest.mark.parametrize("limit", ["memory", "count"])
def test_the_maze_that_was_used_longest_ago_is_forgotten_unless_a_run_has_it(limit, monkeypatch):
    first, second, third, fourth = (drawn(row) for row in ("SE..", "S.E.", "S..E", "E..S"))
    if limit == "count":
        monkeypatch.setattr(maze_cache, "_MOST_MAZES", 2)
    memory = InMemory(maze_memory=(2 if limit == "memory" else 99) * len(first.to_bytes()))

    def is_there(maze):
        return isinstance(memory.ask(m.GetMaze(maze.id)), m.Piece)

    memory.put(first)
    memory.put(second)
    assert is_there(first)
    memory.put(third)
    assert [is_there(second), is_there(first), is_there(third)] == [False, True, True]
    memory.start(first, "heap")
    memory.put(second)
    memory.put(fourth)
    assert [is_there(first), is_there(third)] == [True, False]


def test_viewers_cannot_use_up_the_presenters_jobs():
    memory = InMemory(max_jobs=4)
    memory.held = []
    replies = [memory.ask(m.ListMazes(), role="view") for _ in range(3)]
    assert [type(reply) for reply in replies] == [m.Working, m.Working, m.Error]
    assert isinstance(memory.ask(m.ListMazes()), m.Working)


@pytest.mark.parametrize(
    ("theirs", "older"), [("0.1.0", "the service"), ("0.10.0", "Mazetrace here")]
)
def test_a_service_of_another_release_is_refused(start_service, tmp_path, theirs, older):
    link = start_service(env=as_release(theirs, tmp_path)).control
    done = mazetrace("solve", "loops", "--connect", link)
    assert (done.returncode, theirs in done.stderr) == (3, True)
    assert done.stderr.endswith(f"update {older}\n")
