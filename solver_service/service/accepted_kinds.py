"""Keeping from a client the kinds of trace that it cannot read.

A client of the first release rejects a whole reply that mentions one unknown kind.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from shared.errors import Refused
from shared.protocol import messages as m
from shared.specs.library import PastRun
from solver_service.search.catalog import Catalog


class AcceptedKinds:
    def __init__(self, kinds: Sequence[str], catalog: Catalog) -> None:
        self._kinds = kinds
        self._hidden = {name for name, entry in catalog.items() if entry.kind not in kinds}

    def reads(self, run: m.RunState | PastRun) -> bool:
        if isinstance(run, m.RunState):
            return all(search.kind in self._kinds for search in run.searches)
        return self._hidden.isdisjoint(search.spec.algorithm for search in run.searches)

    def check_run(self, run: m.RunState) -> None:
        for search in run.searches:
            if search.kind not in self._kinds:
                raise _too_new(search.spec.algorithm)

    def check(self, algorithms: Iterable[str]) -> None:
        for name in algorithms:
            if name.lower().partition(":")[0] in self._hidden:
                raise _too_new(name)

    def filtered(self, reply: m.Reply) -> m.Reply:
        """The reply without the algorithms and the runs that the client cannot read."""
        match reply:
            case m.Welcome():
                offered = [info for info in reply.algorithms if info.name not in self._hidden]
                return replace(reply, algorithms=tuple(offered))
            case m.RunList():
                return replace(reply, runs=tuple(filter(self.reads, reply.runs)))
        return reply


def _too_new(algorithm: str) -> Refused:
    return Refused("version", f"{algorithm} needs a newer Mazetrace than this client's")


def algorithms_named_by(request: m.Request) -> list[str]:
    match request:
        case m.StartRun():
            return [spec.algorithm for spec in request.searches]
        case m.Evaluate() | m.Check():
            return [request.spec.algorithm]
        case m.Analyze():
            return list(request.experiment.algorithms)
    return []
