"""The searches that are chosen, and the conventions that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from mazetrace.errors import BadInput
from mazetrace.gui.model.classroom import Classroom
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.lineup import Lineup, lineup_of, rival_of
from mazetrace.maze.direction import parse_order
from mazetrace.specs.search import SearchSpec
from mazetrace.wording import quoted


@dataclass(init=False, eq=False)
class Choice(Evented):
    options: SearchSpec
    searches: Lineup = (SearchSpec("heap"),)

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self.options = SearchSpec("")

    @property
    def is_race(self) -> bool:
        return len(self.searches) > 1

    def specs(self) -> tuple[SearchSpec, ...]:
        """Each chosen search, with the shared conventions filled in."""
        return tuple(
            replace(
                self.options,
                algorithm=each.algorithm,
                ties=each.ties or self.options.ties,
                heuristic=each.heuristic,
                weight=each.weight,
            )
            for each in self.searches
        )

    def check_offered(self, searches: Sequence[SearchSpec]) -> None:
        for name in (spec.algorithm for spec in searches):
            if name not in self._offered:
                raise BadInput(
                    f"unknown algorithm {quoted(name)}; choose from {', '.join(self._offered)}"
                )

    def line_up(self, searches: Sequence[SearchSpec]) -> None:
        self.check_offered(searches)
        self.searches = tuple(map(self._with_what_it_takes, searches))

    def set_options(self, **options: Any) -> None:
        changed = replace(self.options, **options)
        parse_order(changed.order)
        self.options = changed
        self.searches = tuple(replace(each, ties=None) for each in self.searches)

    def copy_from(self, specs: Sequence[SearchSpec]) -> None:
        """Set the controls as they were for another run."""
        seed = next((spec.seed for spec in specs if spec.seed is not None), None)
        ours = lineup_of([spec for spec in specs if spec.algorithm in self._offered])
        self.searches = ours or self.searches
        self.options = replace(specs[0], algorithm="", seed=seed, heuristic="", weight=1.0)

    def place_with_heuristic(self, preferred: int) -> int | None:
        """The place of the search whose heuristic the controls set, if any search has one."""
        having = [place for place, spec in enumerate(self.searches) if self._settings_of(spec)]
        return preferred if preferred in having else next(iter(having), None)

    def with_estimate(self, place: int, **settings: Any) -> Lineup:
        changed = replace(self.searches[place], **settings)
        return *self.searches[:place], changed, *self.searches[place + 1 :]

    def with_a_rival_of(self, place: int) -> Lineup:
        search = self.searches[place]
        return *self.searches, rival_of(search, self._settings_of(search))

    @property
    def _offered(self) -> list[str]:
        return [info.name for info in self._classroom.algorithms]

    def _settings_of(self, spec: SearchSpec) -> tuple[str, ...]:
        return self._classroom.info_of(spec.algorithm).takes

    def _with_what_it_takes(self, spec: SearchSpec) -> SearchSpec:
        settings = {name: getattr(spec, name) for name in self._settings_of(spec)}
        return SearchSpec(spec.algorithm, **settings)
