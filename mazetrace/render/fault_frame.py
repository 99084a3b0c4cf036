"""The frame that shows a student's search at its first fault."""

from dataclasses import replace

from mazetrace.render.frame import Frame
from mazetrace.specs.search import Review
from mazetrace.trace.kinds import replay_of
from mazetrace.trace.trace import Trace


def frame_at_fault(trace: Trace, review: Review) -> Frame:
    return replace(Frame.at(replay_of(trace), review.fault_step or len(trace)), review=review)
