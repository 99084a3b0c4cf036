"""Choosing the trace class and the replay class for each kind of trace."""

from mazetrace.maze.maze import Maze
from mazetrace.specs.search import TraceKind
from mazetrace.trace.mask_replay import OpenListReplay, TwoEndedReplay, WalkReplay
from mazetrace.trace.noted.replay import NotedReplay
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.replay import Replay
from mazetrace.trace.trace import Trace

_MASK_REPLAYS = {"open_list": OpenListReplay, "walk": WalkReplay, "two_ended": TwoEndedReplay}


def new_trace(maze: Maze, kind: TraceKind) -> Trace:
    return NotedTrace(maze) if kind == "noted" else Trace(maze, kind)


def new_replay(maze: Maze, kind: TraceKind) -> Replay:
    trace = new_trace(maze, kind)
    return NotedReplay(trace) if isinstance(trace, NotedTrace) else _MASK_REPLAYS[kind](trace)


def replay_of(trace: Trace) -> Replay:
    replay = new_replay(trace.maze, trace.kind)
    replay.extend(trace.batch(0, len(trace)))
    return replay
