import json
import os
import stat

import pytest

from mazetrace import load_maze, solve
from mazetrace.client.subscriber import Subscriber
from mazetrace.generators.from_recipe import generate
from mazetrace.protocol import messages as m
from mazetrace.service.library.store import Store
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.system.disk import data_dir
from tests.processes import has_ended, mazetrace, mazetrace_json, python_of, run, start, wait_until
from tests.support import same_steps

LOOPS = load_maze("loops")


def start_run(client, maze=LOOPS, algorithm="queue", shown=True, **options):
    client.put_maze(maze)
    return client.ask(
        m.StartRun(maze.id, (SearchSpec(algorithm, seed=1),), shown=shown, **options), m.RunState
    )


def join(service, number):
    subscriber = Subscriber(service.client("view"))
    subscriber.follow(subscriber.client.ask(m.GetRun(number), m.RunState))
    return subscriber


def trace_at_end(subscriber):
    while not subscriber.mirror.at_end:
        subscriber.pump(0.05)
    return subscriber.mirror.replays[0].trace


def test_viewers_who_join_before_during_and_after_all_get_the_exact_trace(service):
    presenter = service.client()
    number = start_run(presenter, delay_ms=2, playing=False).run
    before = join(service, number)
    presenter.ask(m.StepBy(number, 100), m.RunState)
    wait_until(lambda: before.pump(0.05) or before.mirror.position == 100)
    during = join(service, number)
    presenter.ask(m.Play(number), m.RunState)
    traces = [trace_at_end(before), trace_at_end(during), trace_at_end(join(service, number))]
    assert all(same_steps(trace, solve(LOOPS, "queue").trace) for trace in traces)


def test_steps_really_travel_over_pub_sub(service):
    presenter = service.client()
    number = start_run(presenter, delay_ms=0, playing=False).run
    connection = join(service, number).client.connection

    def heard():
        presenter.ask(m.StepBy(number), m.RunState)
        return [event for event in connection.events(0.2) if isinstance(event, m.Steps)]

    steps = wait_until(heard)[0]
    assert steps.cells == solve(LOOPS, "queue").trace.cells[steps.first].tobytes()


def test_a_big_maze_crosses_the_wire_in_pieces(service):
    maze = generate(Recipe(1500, 1500, "scatter", seed=1))
    assert len(maze.to_bytes()) > m.MAX_MESSAGE_BYTES
    service.client().put_maze(maze)
    assert service.client().get_maze(maze.id) == maze


def test_watch_waits_for_a_run_and_prints_what_solve_prints(service):
    with start("mazetrace", "watch", "--json", "--connect", service.view) as watcher:
        assert "Waiting" in watcher.stderr.readline()
        solved = mazetrace_json("solve", "loops", "walker", "--connect", service.control)
        assert json.loads(watcher.communicate()[0]) == solved
    assert mazetrace_json("watch", 1, env={"MAZETRACE_CONNECT": str(service.view)}) == solved


def test_a_watcher_learns_that_the_service_died(service):
    start_run(service.client(), playing=False)
    with start("mazetrace", "watch", "--retry-seconds", 0, "--connect", service.view) as watcher:
        assert "Watching" in watcher.stderr.readline()
        service.kill()
        assert "was lost" in watcher.communicate()[1]
    assert watcher.returncode == 3


def test_a_service_that_is_not_there(service):
    service.kill()
    done = mazetrace("solve", "loops", "--connect", service.control)
    assert done.returncode == 3
    assert f"nobody is listening at {service.control.address}" in done.stderr


def test_a_port_that_is_taken(service):
    done = run("mazetrace-service", "--listen", service.control.address)
    assert done.returncode == 3
    assert ("address in use" if os.name == "nt" else "already in use") in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_keys_are_private(service):
    for path in (service.link_file, service.folder / "keys.json"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_keys_survive_a_restart(start_service):
    first = start_service()
    first.kill()
    second = start_service().control
    assert (second.service_key, second.token) == (first.control.service_key, first.control.token)


def test_a_private_service_ends_when_its_client_is_killed():
    with start("mazetrace", "solve", "loops", "--delay", 60_000) as client:
        try:
            wait_until(lambda: Store(data_dir()).history(1, 2**53))  # Its run has begun.
            [child] = python_of(client).children()
        finally:
            client.kill()
    assert wait_until(lambda: has_ended(child))


def test_a_folder_called_shared_does_not_confuse_the_private_service(tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared" / "__init__.py").write_text("raise SystemExit('the wrong one')")
    assert run("mazetrace", "solve", "loops", cwd=tmp_path).returncode == 0
