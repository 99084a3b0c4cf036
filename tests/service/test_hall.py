"""A full hall: more viewers than fit, viewers who ask for much, and connections that are cut."""

import json
import socket
from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import psutil
import pytest

from mazetrace import Maze, solve
from mazetrace.client import handshake
from mazetrace.client.client import Client
from mazetrace.client.connection import Connection
from mazetrace.client.subscriber import Subscriber
from mazetrace.errors import Refused, ServiceError, Unreachable
from mazetrace.protocol import messages as m
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from tests.processes import restartable_port, start, wait_until
from tests.service.in_memory import InMemory
from tests.service.test_sockets import LOOPS, start_run
from tests.tunnel import Tunnel


def with_open_files(soft, hard=None):
    resource = pytest.importorskip("resource")
    limits = soft, hard or resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits)}


def test_a_low_limit_on_open_files_is_raised(start_service):
    service = start_service(**with_open_files(32))
    viewers = [Subscriber(service.client("view")) for _ in range(30)]
    wait_until(lambda: psutil.Process(service.process.pid).num_fds() > 2 * len(viewers))
    assert service.client().list_runs() == ()


def test_viewers_past_a_hard_limit_are_told_why_and_leave_room_for_the_teacher(start_service):
    service = start_service(**with_open_files(110, 110))
    assert "only 7 viewers fit" in service.log.read_text()
    seated = [Subscriber(service.client("view")) for _ in range(7)]
    with pytest.raises(Refused, match="is full: it takes 7 viewers"):
        Client(service.view)
    with ExitStack() as lingering:
        with pytest.raises(Unreachable, match="is full"):
            list(
                map(
                    lingering.enter_context, (closing(Connection(service.view)) for _ in range(110))
                )
            )
        teacher = service.client()
        teacher.save_maze(LOOPS, "still works", replace=False)
        assert teacher.stored_maze("still works") == LOOPS
    seated[0].client.close()
    assert wait_until(lambda: joined(service)).welcome.role == "view"


def joined(service):
    try:
        return service.client("view")
    except ServiceError:
        return None


def test_viewers_searches_do_not_hold_up_the_presenters(service):
    presenter, room = service.client(), Maze.from_blocks(np.zeros((99, 99), bool), (0, 0), [(0, 1)])
    start_run(presenter, room)
    hours_long = m.Evaluate(
        room.id, SearchSpec("iddfs"), np.array([0, 9_800] * 2_000, "<u4").tobytes()
    )
    viewer = service.client("view")

    def exchange(request):
        return viewer.connection.exchange(request, viewer.welcome.instance)

    jobs = [exchange(hours_long).job for _ in range(8)]
    assert presenter.generate(Recipe(5, 5))[0].size == 25
    assert all(isinstance(exchange(m.AwaitJob(job)), m.Working) for job in jobs)


def test_an_outcome_that_every_window_asks_for_is_worked_out_once():
    memory = InMemory()
    memory.start(LOOPS, "heap")
    fixed, random = (m.Evaluate(LOOPS.id, SearchSpec(name)) for name in ("queue", "walker"))
    first = [memory.ask(request, role="view") for request in (fixed, random)]
    memory.held = []
    assert memory.ask(fixed, role="view") == first[0]
    assert isinstance(memory.ask(random, role="view"), m.Working)


@pytest.mark.parametrize("release", ["fetched", "abandoned"])
def test_a_run_is_not_dropped_before_its_owner_has_fetched_it(release):
    memory = InMemory(trace_memory=5_000)
    memory.put(LOOPS)
    request = m.StartRun(LOOPS.id, (SearchSpec("heap"),), recorded=False)
    run = memory.ask(request, sender=b"first").run
    assert "try again soon" in memory.ask(request, sender=b"second").message
    assert isinstance(memory.ask(m.FetchPath(run), sender=b"a viewer"), m.Piece)
    assert memory.ask(request, sender=b"second").code == "limit"
    if release == "fetched":
        memory.ask(m.FetchPath(run), sender=b"first")
    else:
        memory.now += 31
    assert memory.ask(request, sender=b"second").run > run


def test_runs_that_are_still_to_be_fetched_may_be_more_than_are_usually_kept():
    memory = InMemory(max_kept_runs=2)
    memory.put(LOOPS)
    request = m.StartRun(LOOPS.id, (SearchSpec("heap"),), recorded=False)
    replies = [memory.ask(request, sender=b"%d" % number) for number in range(11)]
    assert [state.run for state in memory.ask(m.ListRuns()).runs] == list(range(1, 11))
    assert replies[-1].code == "limit"


def test_a_full_hall_gets_fewer_bursts_with_the_same_steps():
    def published(listeners):
        memory = InMemory()
        run, events = memory.start(LOOPS, "queue", delay_ms=1).run, []
        while memory.now < 0.9:
            memory.ask(m.SetDelay(run, 1))  # As when the presenter holds the slider.
            events += memory.handler.events(memory.now, listeners)
            memory.now += 0.01
        return [len(event.masks) for event in events if isinstance(event, m.Steps)]

    few, many = published(10), published(1_000)
    assert sum(few) == sum(many) == solve(LOOPS, "queue").retrieved
    assert len(few) > 3 * len(many)


def test_a_dead_tunnel_is_not_called_a_wrong_key(service, monkeypatch):
    monkeypatch.setattr(handshake, "CONNECT_SECONDS", 0.5)
    with Tunnel(service.view.port) as tunnel:
        tunnel.cut()
        with pytest.raises(Unreachable, match="if it is a tunnel"):
            Client(replace(service.view, port=tunnel.port))


def test_a_listener_that_says_nothing(service, monkeypatch):
    monkeypatch.setattr(handshake, "CONNECT_SECONDS", 0)
    monkeypatch.setattr(handshake, "SILENCE_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(Unreachable, match="answer"):
        Client(replace(service.view, port=mute.getsockname()[1]))


def test_watch_survives_a_cut(service):
    presenter = service.client()
    run = start_run(presenter, playing=False).run
    with Tunnel(service.view.port) as tunnel:
        link = replace(service.view, port=tunnel.port)
        with start("mazetrace", "watch", "--json", "--connect", link) as watcher:
            assert "Watching" in watcher.stderr.readline()
            tunnel.cut()
            assert "Trying again" in watcher.stderr.readline()
            presenter.ask(m.Play(run), m.RunState)
            tunnel.is_open = True
            seen = json.loads(watcher.communicate()[0])
    assert seen["retrieved"] == solve(LOOPS, "queue").retrieved


def test_after_a_restart_watch_takes_the_next_run_unless_it_was_given_a_number(start_service):
    first = start_service(port=restartable_port())
    start_run(first.client(), playing=False)
    options = "--json", "--retry-seconds", 100, "--connect", first.view
    with (
        start("mazetrace", "watch", *options) as any_run,
        start("mazetrace", "watch", 1, *options) as one,
    ):
        assert all("Watching" in each.stderr.readline() for each in (any_run, one))
        first.kill()
        presenter = start_service(port=first.view.port).client()
        start_run(presenter, algorithm="stack")
        assert json.loads(any_run.communicate()[0])["algorithm"] == "stack"
        assert ("was restarted" in one.communicate()[1], one.returncode) == (True, 3)
