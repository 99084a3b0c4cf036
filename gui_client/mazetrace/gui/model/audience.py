"""Who else sees the window: the projector, the browsers that follow, and the class's question."""

from dataclasses import dataclass

from mazetrace.gui.model.activity import Activity
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.playback import Playback
from mazetrace.gui.model.poll import Poll
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.gui.model.sharing import Sharing


@dataclass(init=False, eq=False)
class Audience(Evented):
    poll: Poll
    sharing: Sharing
    is_presenting: bool = False

    def __init__(self, service: ServiceThread, activity: Activity) -> None:
        self._service, self._activity = service, activity
        self.poll, self.sharing = Poll(service, activity), Sharing(service, activity)

    @property
    def can_answer(self) -> bool:
        return self._service.link is not None or self.sharing.is_on

    def toggle_presenting(self) -> None:
        self.is_presenting = not self.is_presenting
        notice = self._activity.notice
        if self.is_presenting and notice is not None and not notice.is_error:
            self._activity.dismiss()  # It was meant for the teacher, and not for the class.

    def escape(self) -> None:
        """Hide the address if it is on show, and otherwise stop presenting."""
        if not self.sharing.shows_address:
            self.is_presenting = False
        self.sharing.shows_address = False

    def tick(self, playback: Playback | None) -> None:
        self.poll.tick(playback)
        if self.poll.is_mine and not self.can_answer:
            self.poll.drop()
        self.sharing.tick()
