"""What is shown of one search."""

from dataclasses import dataclass

from shared.render.frame import Frame
from shared.searches import Outcome, SearchSpec


@dataclass(frozen=True)
class Pane:
    spec: SearchSpec
    frame: Frame
    outcome: Outcome | None = None  # Set only when the frame shows the search's last step.

    @property
    def label(self) -> str:
        return label_of(self.spec.algorithm)

    @property
    def verdict(self) -> str:
        if self.outcome is None:
            return "Ready" if self.frame.replay is None else "Searching…"
        return "Found a path" if self.outcome.solved else "No path"


def label_of(algorithm: str) -> str:
    return algorithm[:1].upper() + algorithm[1:]
