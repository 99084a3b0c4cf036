"""The frames of a run's searches."""

from dataclasses import replace

from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.render.frame import Frame
from mazetrace.specs.look import PLAIN, Look


def frames_at(mirror: RunMirror, step: int, look: Look = PLAIN) -> list[Frame]:
    """Each search of a run at one step, with its outcome if it has ended by then."""
    return [
        replace(
            Frame.at(replay, step),
            outcome=search.outcome if step >= search.length else None,
            review=search.review,
            spec=search.spec,
            ranking=search.ranking,
            look=look,
        )
        for replay, search in zip(mirror.replays, mirror.state.searches, strict=True)
    ]


def named_frames(mirror: RunMirror, step: int, look: Look = PLAIN) -> list[tuple[str, Frame]]:
    return [(frame.spec.label, frame) for frame in frames_at(mirror, step, look)]
