"""Something long that is under way on another thread."""

from dataclasses import dataclass

from shared.errors import Cancelled


@dataclass(eq=False)
class Work:
    label: str
    done: int = 0
    total: int = 0
    cancelled: bool = False
    finished: bool = False

    @property
    def is_active(self) -> bool:
        return not (self.cancelled or self.finished)

    def progress(self, done: int, total: int) -> None:
        """For the other thread to call. Raises once the work is cancelled."""
        if self.cancelled:
            raise Cancelled("cancelled")
        self.done, self.total = done, total
