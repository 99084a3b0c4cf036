"""The words that go with a picture of a search."""

from mazetrace.render.frame import Frame
from mazetrace.wording import counted, figure


def path_caption(frame: Frame) -> str:
    """What the path on show amounts to. Only a path that was found has a length to report."""
    outcome = frame.outcome
    if outcome is None:
        return f"path so far {counted(frame.path_length, 'move')}"
    if not outcome.solved:
        return outcome.verdict
    has_cost = frame.maze.costs is not None or outcome.cost != outcome.path_length
    length = counted(outcome.path_length, "move")
    return f"path of {length}" + f", cost {figure(outcome.cost)}" * has_cost


def fault_caption(frame: Frame) -> str:
    """A summary alone is shown as one step, which is not the program's own."""
    has_steps = frame.replay is not None and len(frame.replay) > 1
    return f"first fault at step {frame.fault_step:,}" if has_steps else "faulty"


def figure_phrases(frame: Frame) -> list[str]:
    return [f"{name.lower()} {value}" for name, value in frame.figures]


def work_verdict(frame: Frame) -> str:
    """For work that is no search. Nothing, until it has achieved something or has ended."""
    assert frame.replay is not None
    return frame.replay.achievement(frame.step) or "Not solved" * (frame.outcome is not None)


def caption(name: str, frame: Frame) -> str:
    """One line to go with a picture. A maze with no search has none."""
    if frame.replay is None or frame.look.show == "maze":
        return ""
    if frame.figures:
        parts = [*figure_phrases(frame), work_verdict(frame).lower()]
        return f"{name}: {', '.join(filter(None, parts))}"
    if frame.look.show == "solution":
        return f"{name}: {path_caption(frame)}"
    counts = f"{frame.created:,} created, {frame.retrieved:,} retrieved"
    counts = ", ".join(filter(None, [frame.current_pass, counts]))
    if frame.fault_step is not None:
        return f"{name}: {counts}, {fault_caption(frame)}"
    if not frame.has_failed:
        return f"{name}: {counts}, {path_caption(frame)}"
    key = " (last attempt shown)" if frame.path_length and not frame.look.has_numbers else ""
    return f"{name}: {path_caption(frame)}{key}, {counts}"
