"""The runs whose results are still to be fetched by the clients that started them."""

from dataclasses import dataclass

from mazetrace.protocol import messages as m


@dataclass
class _Claim:
    owner: bytes
    searches: int
    asked_at: float
    has_outcomes: bool = False


class Claims:
    def __init__(self, abandon_seconds: float) -> None:
        self._abandon_seconds = abandon_seconds
        self._claims: dict[int, _Claim] = {}

    def add(self, run: int, searches: int, owner: bytes, now: float) -> None:
        self._claims[run] = _Claim(owner, searches, now)

    def remove(self, run: int) -> None:
        self._claims.pop(run, None)

    def note(self, sender: bytes, request: m.Request, reply: m.Reply, now: float) -> None:
        """Learn from an exchange how far a run's owner has come."""
        about = reply if isinstance(reply, m.RunState) else request
        if not isinstance(about, m.RunState | m.RunRequest):
            return
        claim = self._claims.get(about.run)
        if claim is None or claim.owner != sender:
            return
        claim.asked_at = now
        claim.has_outcomes |= isinstance(reply, m.RunState) and reply.computed
        if isinstance(request, m.FetchPath) and isinstance(reply, m.Piece):
            is_last_piece = 4 * request.first + len(reply.data) >= reply.size
            if is_last_piece and request.search == claim.searches - 1:
                self.remove(about.run)

    def claimant(self, run: int, newcomer: bytes, now: float) -> bytes | None:
        """Who still waits for this run, when `newcomer` starts another."""
        claim = self._claims.get(run)
        if claim is None or now - claim.asked_at > self._abandon_seconds:
            return None
        has_moved_on = claim.owner == newcomer and claim.has_outcomes
        return None if has_moved_on else claim.owner
