"""The frame that shows a student's search at its first fault."""

from shared.render.frame import Frame
from shared.specs.search import Review
from shared.trace.kinds import replay_of
from shared.trace.trace import Trace


def frame_at_fault(trace: Trace, review: Review) -> Frame:
    return Frame.at(replay_of(trace), review.fault_step or len(trace)).reviewed(review)
