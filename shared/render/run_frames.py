"""The frames of a run's searches."""

from shared.protocol.run_mirror import RunMirror
from shared.render.frame import Frame


def frames_at(mirror: RunMirror, step: int) -> list[Frame]:
    """Each search of a run at one step, with its outcome if it has ended by then."""
    return [
        Frame.at(replay, step)
        .ending_in(search.outcome if step >= search.length else None)
        .reviewed(search.review)
        for replay, search in zip(mirror.replays, mirror.state.searches, strict=True)
    ]
