import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazetrace import Maze, load_maze, solve
from mazetrace.protocol import messages as m
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.service.runs.run import Phase
from mazetrace.specs.recipe import Recipe
from mazetrace.trace.playhead import END, Playhead
from tests.service.in_memory import InMemory
from tests.support import drawn, same_steps

LOOPS, WANDER = load_maze("loops"), load_maze("wander")


@pytest.fixture
def memory():
    return InMemory()


def batches(events):
    return [(event.first, len(event.masks)) for event in events if isinstance(event, m.Steps)]


def test_a_slow_run_publishes_each_step_alone_at_its_delay(memory):
    memory.start(LOOPS, "queue", delay_ms=100)
    assert batches(memory.play_for(0.45)) == [(step, 1) for step in range(5)]


def test_a_fast_run_publishes_every_step_in_bounded_batches(memory):
    room = Maze.from_blocks(np.zeros((220, 220), bool), (0, 0), [(219, 219)])
    memory.start(room, "queue")
    firsts, sizes = zip(*batches(memory.play_for(1)), strict=True)
    assert list(firsts) == [0, *np.cumsum(sizes)[:-1]]
    assert sum(sizes) == room.size
    assert max(sizes) == m.BATCH_STEPS
    assert len(sizes) < 10


def test_playhead_commands(memory):
    run = memory.start(LOOPS, "heap", delay_ms=100, playing=False).run

    def position_after(request, seconds=1.0):
        memory.ask(request)
        memory.play_for(seconds)
        return memory.ask(m.GetRun(run)).position

    assert position_after(m.StepBy(run)) == 1
    assert position_after(m.Play(run), 0.25) == 4
    assert position_after(m.Pause(run)) == 4
    assert position_after(m.Seek(run, 50)) == 50
    assert position_after(m.Play(run, backwards=True), 0.25) == 47
    assert position_after(m.SetDelay(run, 0)) == 0
    assert position_after(m.StepBy(run, -5)) == 0
    assert position_after(m.Seek(run, None)) == solve(LOOPS).retrieved
    assert memory.ask(m.GetRun(run)).at_end


def test_a_jump_to_the_end_waits_for_the_search(memory):
    memory.put(LOOPS)
    memory.held = []
    run = memory.start(LOOPS, "stack", playing=False).run
    assert memory.ask(m.Seek(run, None)).position == 0
    memory.held.pop()()
    memory.play_for(0.1)
    assert memory.ask(m.GetRun(run)).at_end


def test_a_jump_to_the_end_is_made_even_if_a_request_sees_the_result_first(memory):
    memory.put(LOOPS)
    memory.held = []
    run = memory.start(LOOPS, "stack", playing=False).run
    memory.ask(m.Seek(run, None))
    memory.held.pop()()
    assert memory.ask(m.GetRun(run)).computed
    memory.play_for(1)
    assert memory.ask(m.GetRun(run)).at_end


def test_a_step_back_during_a_jump_to_the_end_is_from_the_step_on_show():
    playhead = Playhead(delay_ms=0, top_rate=1_000)
    playhead.seek(END)
    playhead.advance(0, available=115, computed=False, most=1)
    playhead.step_by(-1)
    playhead.advance(0, available=115, computed=True, most=1)
    assert playhead.position == 114


def test_a_cancelled_run_stops_computing_and_says_so(memory):
    memory.put(LOOPS)
    memory.held = []
    number = memory.start(LOOPS, "queue").run
    run = memory.handler.runs[number]
    memory.ask(m.CancelRun(number))
    memory.held.pop()()
    assert len(run.searches[0].trace) == 0
    assert "cancelled" in memory.play_for(0.1)[0].error.message
    assert memory.ask(m.GetRun(number)).code == "not_found"


def test_a_run_goes_through_its_phases_and_a_dropped_one_stays_dropped(memory):
    memory.put(LOOPS)
    memory.held = []
    kept, dropped, failing = (memory.handler.runs[memory.start(LOOPS, "heap").run] for _ in "123")
    memory.ask(m.CancelRun(dropped.number))
    assert kept.phase is Phase.COMPUTING
    seen_by_the_history = []
    for run in (kept, dropped):
        run.compute(lambda run: seen_by_the_history.append((run.phase, run.refresh().computed)))
    assert seen_by_the_history == [(Phase.RECORDING, False)]
    failing.compute(lambda run: 1 / 0)
    assert [kept.phase, dropped.phase, failing.phase] == [Phase.READY, Phase.DROPPED, Phase.FAILED]
    assert (failing.refresh().error.code, failing.state.computed) == ("failed", False)


@pytest.fixture(scope="module")
def true_traces():
    return {name: solve(WANDER, name, seed=1).trace for name in ["stack", "walker", "iddfs"]}


@given(st.randoms(use_true_random=False), st.sampled_from([0, 0.5, 0.9, 1]))
def test_a_mirror_ends_exact_whatever_is_dropped_or_repeated(true_traces, random, loss):
    memory = InMemory()
    mirror = RunMirror(WANDER, memory.start(WANDER, *true_traces, delay_ms=5))
    for _ in range(20):
        for event in memory.play_for(0.1):
            if isinstance(event, m.Status) or random.random() >= loss:
                for _ in range(random.choice([1, 2])):
                    mirror.accept(event)
        while (request := mirror.next_request()) is not None:
            mirror.accept(memory.ask(request))
    assert mirror.at_end
    for replay, trace in zip(mirror.replays, true_traces.values(), strict=True):
        assert same_steps(replay.trace, trace)


def test_slow_work_is_collected_later_and_abandoned_work_is_cancelled(memory):
    memory.held = []
    first, second = (memory.ask(m.Generate(Recipe(9, 9))) for _ in range(2))
    assert memory.ask(m.AwaitJob(first.job)) == first
    memory.held[0]()
    assert memory.ask(m.AwaitJob(first.job)).recipe.seed is not None
    memory.play_for(31)
    assert memory.ask(m.AwaitJob(second.job)).code == "not_found"


def test_a_maze_that_is_not_what_it_claims_is_refused(memory):
    data = bytearray(drawn("S.E").to_bytes())
    assert "hash" in memory.ask(m.PutMaze("0" * 32, len(data), 0, bytes(data))).message
    data[-1] |= 2  # An opening off the right edge.
    assert "openings" in memory.ask(m.PutMaze("0" * 32, len(data), 0, bytes(data))).message


def request(**changes):
    return msgpack.packb({"version": 1, "id": 3, "body": {"type": "hello"}} | changes)


@pytest.mark.parametrize(
    ("frames", "code", "cause"),
    [
        ([b""], "malformed", "msgpack"),
        ([b"\x91" * 5_000 + b"\x01"], "malformed", "msgpack"),
        ([msgpack.packb([[{}] * 900] * 900)], "malformed", "msgpack"),
        ([msgpack.packb([1])], "malformed", "map"),
        ([request(), b"more"], "malformed", "one frame"),
        ([request(body={"type": "explode"})], "malformed", "explode"),
        ([request(body={"type": "get_run", "run": -1})], "malformed", "body.run"),
        (
            [request(body={"type": "set_delay", "run": 1, "delay_ms": float("nan")})],
            "malformed",
            "delay_ms",
        ),
        ([request(version=2)], "version", "version 2"),
        ([request(body={"type": "list_runs"}, instance="old")], "stale", "earlier start"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_an_error_and_the_next_is_served(memory, frames, code, cause):
    error = memory.send(frames).body
    assert error.code == code
    assert cause in error.message
    assert isinstance(memory.send([request(from_the_future=True)]).body, m.Welcome)
