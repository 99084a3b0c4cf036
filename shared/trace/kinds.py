"""The classes for each kind of trace."""

from shared.maze import Maze
from shared.specs.search import TraceKind
from shared.trace.mask_replay import OpenListReplay, TwoEndedReplay, WalkReplay
from shared.trace.noted.replay import NotedReplay
from shared.trace.noted.trace import NotedTrace
from shared.trace.replay import Replay
from shared.trace.trace import Trace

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
