"""The frame that shows a student's search at its first fault."""

from shared.render.frame import Frame
from shared.specs.search import Review
from shared.trace.kinds import new_replay
from shared.trace.trace import Trace


def frame_at_fault(trace: Trace, review: Review) -> Frame:
    step = review.fault_step or len(trace)
    replay = new_replay(trace.maze, trace.kind)
    replay.extend(trace.batch(0, step))
    return Frame.at(replay, step).reviewed(review)
