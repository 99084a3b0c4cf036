"""The protocol, in memory."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazetrace.formats.detect import read_maze
from mazetrace.formats.files import read_file
from mazetrace.formats.read_options import ReadOptions
from mazetrace.mouse.commands import HALF_STEPS, SENSORS, TURNS
from mazetrace.mouse.recording import Recorder
from mazetrace.mouse.simulator import LimitReached, Simulator
from mazetrace.render.frame import Frame
from mazetrace.trace.kinds import replay_of
from tests.support import graph_of, mazes

FOR_A_MOUSE = ReadOptions(for_a_mouse=True)
TEXT = b"""
+---+---+---+
|           |
+   +   +   +
|   |       |
+   +---+   +
|   |       |
+---+---+---+
"""
MAZE = read_maze(TEXT, FOR_A_MOUSE).maze
TO_THE_GOAL = "moveForward 2; turnRight; moveForward; turnRight; moveForward"


def simulator(maze=MAZE, **settings):
    return Simulator(maze, **{"most_steps": 10**6, "most_lines": 10**6} | settings)


def replies(mouse, lines):
    return mouse.feed(lines.replace("; ", "\n").encode() + b"\n").decode().split()


@pytest.mark.parametrize(
    ("exchange", "maze"),
    [
        ("small-random.txt", "mouse/small.maze.txt"),
        ("apec2018-diagonals.txt", "corpus/thin-ascii/classic_apec2018.txt"),
        ("apec2018-dstar-lite.txt", "corpus/thin-ascii/classic_apec2018.txt"),
    ],
)
def test_it_matches_exchanges_with_mms_reply_for_reply(corpus, exchange, maze):
    mouse = simulator(read_file(corpus.parent / maze, FOR_A_MOUSE).maze)
    recorded, ours = (corpus.parent / "mouse" / exchange).read_bytes().splitlines(), []
    for line in (line for line in recorded if line.startswith(b">")):
        ours += [line, *(b"< " + reply for reply in mouse.feed(line[2:] + b"\n").splitlines())]
    assert ours == recorded


def test_ends_are_the_marks_or_the_options_or_else_as_in_mms():
    assert (MAZE.entrance, MAZE.exits) == ((2, 0), ((1, 1),))
    marked = read_maze(TEXT.replace(b"|           |", b"| G         |"), FOR_A_MOUSE).maze
    assert (marked.entrance, marked.exits) == ((2, 0), ((0, 0),))
    assert read_maze(TEXT, FOR_A_MOUSE._replace(entrance=(0, 2))).maze.entrance == (0, 2)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "wallFront 4; wallFront 5; wallFront 0; wallRight; wallFrontLeft",
            "false true false true true",
        ),
        (
            "moveForward 0; moveForward x; moveForward 1.5; getStat total-distance",
            "crash crash crash 0",
        ),
        ("moveForward 9; getStat total-distance; getStat total-effective-distance", "crash 18 10"),
        (
            "moveForwardHalf 3; wallLeft; turnRight45; moveForwardHalf; moveForward",
            "ack true ack ack crash",
        ),
        ("turnLeft; turnRight; getStat current-run-turns; getStat total-turns", "ack ack 0 2"),
        ("getStat score; getStat best-run-distance", "2000 -1"),
        (f"{TO_THE_GOAL}; getStat score; turnLeft; getStat score", "ack " * 5 + "9.9 ack 10"),
        (
            "ackReset; ackReset; moveForward; getStat current-run-effective-distance",
            "ack ack ack 17",
        ),
        ("moveForward 500000; getStat total-distance", "crash -1"),
        (" mazeWidth ; mazeHeight\r", "3 3"),
    ],
)
def test_replies(lines, expected):
    assert replies(simulator(), lines) == expected.split()


def test_driving_through_the_goal_does_not_count():
    maze = MAZE.with_ends(None, [(1, 0)])
    assert replies(simulator(maze), "moveForward 2; getStat score") == ["ack", "2000"]
    assert replies(simulator(maze), "moveForwardHalf; getStat score") == ["ack", "1.1"]


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("wallfront", "wallFront [N]"),
        ("move forward", "moveForward [N]"),
        ("turnLeft 1", "turnLeft"),
        ("moveForward 1 2", "moveForward [N]"),
        ("getStat total_turns", "getStat total-turns"),
        (" setWall 0 0 n", "setWall X Y n|e|s|w"),
        ("setWall 0 0 N", "setWall X Y n|e|s|w"),
        ("setText 0 0", "setText X Y TEXT"),
        ("clearColour 0 0", "clearColor X Y"),
    ],
)
def test_an_invalid_line_gets_no_reply_and_is_reported(line, nearest):
    mouse = simulator()
    assert replies(mouse, f"mazeWidth; {line}; {line}; mazeWidth") == ["3", "3"]
    [invalid] = mouse.invalid.values()
    assert (invalid.line, invalid.nearest, invalid.times) == (2, nearest, 2)


def test_reset_is_pressed_until_it_is_acknowledged():
    lines = "wasReset; moveForward; wasReset; turnLeft; wasReset; ackReset; wasReset; wallRight"
    expected = "false ack true ack true ack false true"
    assert replies(simulator(resets=[2]), lines) == expected.split()


@pytest.mark.parametrize(
    ("settings", "data", "cause"),
    [
        ({"most_steps": 5}, b"turnLeft\n" * 6, "more than 5 steps"),
        ({"most_lines": 5}, b"hello\n" * 6, "more than 5 lines"),
        ({}, b"x" * 70_000, "no end of line"),
        ({}, b"wasReset\n" * 1_001, "only waited for Reset"),
    ],
    ids=["steps", "lines", "one line", "polling"],
)
def test_limits(settings, data, cause):
    with pytest.raises(LimitReached, match=cause):
        simulator(**settings).feed(data)


COMMANDS = st.lists(st.sampled_from([*SENSORS, *TURNS, *list(HALF_STEPS) * 6]), max_size=80)


@given(mazes(5), COMMANDS, st.integers(1, 30))
def test_no_commands_lead_through_a_wall_however_the_bytes_arrive(maze, commands, size):
    data, graph = "".join(f"{each}\r\n" for each in commands).encode(), graph_of(maze)
    whole, in_pieces = simulator(maze), simulator(maze)

    def check_place(deed):
        cell, _, side = whole.body.agent
        assert cell in graph if side is None else graph.has_edge(cell, side.step_from(cell))

    whole.on_step = check_place
    pieces = [in_pieces.feed(data[at : at + size]) for at in range(0, len(data), size)]
    assert b"".join(pieces) == whole.feed(data)


def test_each_step_shows_what_was_drawn_and_logged_there():
    mouse, log = simulator(), [b"first\nsec", b"ond\n"]
    recorder = Recorder(mouse, lambda: log.pop(0) if log else b"")
    replies(
        mouse, "setWall 0 0 n; setWall 0 0 e; setText 2 2 a b é 12345678; setColor 9 9 r; hello"
    )
    replies(mouse, "moveForward; clearWall 0 1 s; clearAllText; setColor 1 0 r")
    replay = replay_of(recorder.finish("ended"))
    start, edge, end = (Frame.at(replay, step) for step in (1, 2, 3))
    assert start.walls().tolist() == [[15] * 3, [11, 15, 15], [12, 7, 15]]
    assert end.walls()[:, 0].tolist() == [15, 15, 13]
    assert start.marks() == [((0, 2), "a b ? 1234", None)]
    assert end.marks() == [((2, 1), "", "#cc0000")]
    assert (edge.agent.cell, edge.agent.side.name, end.agent.side) == ((1, 0), "S", None)
    assert [line[:19] for line in replay.log(2, 9)] == ["first", "[Mazetrace] Line 5,", "second"]
    assert dict(end.figures)["Distance"] == "2"


def test_later_texts_for_a_cell_are_read_as_the_first_was():
    mouse = simulator()
    replies(mouse, "setText 2 2 first; setText 2 2 a b é 12345678; setText 2 2; setText 9 2 x")
    assert (mouse.drawing.texts, mouse.invalid_count) == ({(0, 2): "a b ? 1234"}, 1)
