"""The findings, arranged for questions: a value for each maze, search and measure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from statistics import fmean

from mazetrace.maze.maze import Maze
from mazetrace.report.measures import COST, EFFORT, GIVING_UP, MEMORY, MOVES, Measure
from mazetrace.report.statistics import Comparison
from mazetrace.specs.experiment import Findings, Measurement
from mazetrace.specs.search import AlgorithmInfo

_MOST_MAZES_APART = 6
_LONGEST_LABEL = 20


class Study:
    """The main series of an experiment.

    Its mazes fall into groups: the families, or a few given mazes one by one, or else all the
    given mazes together.
    """

    def __init__(
        self,
        findings: Findings,
        offered: Sequence[AlgorithmInfo],
        file_names: Sequence[str] = (),
        reading_notes: Mapping[int, str] | None = None,
    ) -> None:
        self.findings = findings
        self.file_names = file_names
        self.reading_notes = reading_notes or {}  # What was guessed, by a given maze's number.
        self.algorithms = list(findings.experiment.algorithms)
        by_name = {info.name: info for info in offered}
        self.info = {name: by_name[name.partition(":")[0]] for name in self.algorithms}
        self.each_maze_is_a_group = 0 < len(file_names) <= _MOST_MAZES_APART
        self.path_measure = self._path_measure()
        self.gave_up = {findings.measurements[place] for place in findings.gave_up}
        # Paths are compared only on the mazes in which every search found one.
        given_up = set(map(_maze_of, self.gave_up))
        judges_giving_up = any(row.series == "main" for row in self.gave_up)

        self._values: dict[tuple[str, Measure, str], list[float]] = defaultdict(list)
        for row, above_cheapest in zip(findings.measurements, findings.above_cheapest, strict=True):
            if row.series != "main":
                continue
            excess = row.above_shortest if self.path_measure == MOVES else above_cheapest
            counts = {self.path_measure: excess, EFFORT: self.effort(row), MEMORY: row.peak_open}
            if _maze_of(row) in given_up:
                counts[self.path_measure] = None
            if judges_giving_up:
                counts[GIVING_UP] = 100 if row in self.gave_up else 0
            for measure, count in counts.items():
                if count is not None:
                    self._values[row.algorithm, measure, self.group_of(row)].append(count)
        self.groups = list(dict.fromkeys(group for _, _, group in self._values))
        self.maze_count = self.mazes_in(None)

    @property
    def has_give_ups(self) -> bool:
        return GIVING_UP in self.measures()

    def mazes_in(self, group: str | None) -> int:
        return len(self.values(self.algorithms[0], EFFORT, group))

    def measures(self, group: str | None = None) -> list[Measure]:
        """The measures that apply, the most important first. With no path, none is judged."""
        measures = GIVING_UP, self.path_measure, EFFORT, MEMORY
        return [measure for measure in measures if self.values(self.algorithms[0], measure, group)]

    def values(self, algorithm: str, measure: Measure, group: str | None = None) -> list[float]:
        """A search's value on each maze that has the measure, in the group or in all groups."""
        groups = self.groups if group is None else [group]
        return [v for each in groups for v in self._values.get((algorithm, measure, each), [])]

    def mean(self, algorithm: str, measure: Measure, group: str | None = None) -> float:
        return fmean(self.values(algorithm, measure, group))

    def compare(
        self, first: str, second: str, measure: Measure, group: str | None = None
    ) -> Comparison:
        return Comparison.of(*(self.values(name, measure, group) for name in (first, second)))

    def effort(self, row: Measurement) -> int:
        """A walk retrieves only to back out, so its work is the cells that it pushed."""
        return row.created if self.info[row.algorithm].kind == "walk" else row.retrieved

    def group_of(self, row: Measurement) -> str:
        if not self.file_names:
            return row.group
        return self.label_of(row.sample) if self.each_maze_is_a_group else "your mazes"

    def label_of(self, sample: int) -> str:
        """A given maze's short name, or its number if a chart could not show the name."""
        names = [PurePath(name).name for name in self.file_names]
        name = names[sample - 1]
        fits = name.isascii() and 1 < len(name) <= _LONGEST_LABEL and not name.startswith("maze ")
        return name if fits and names.count(name) == 1 else f"maze {sample}"

    def _path_measure(self) -> Measure:
        findings = self.findings
        rows = findings.measurements
        costs_matter = (
            findings.experiment.diagonals
            or any(row.cost != row.path_length for row in rows)
            or any(
                row.above_shortest != above
                for row, above in zip(rows, findings.above_cheapest, strict=True)
            )
            or any(Maze.from_bytes(each.maze).costs is not None for each in findings.examples)
        )
        return COST if costs_matter else MOVES


def _maze_of(row: Measurement) -> tuple[str, str, int, int, int]:
    return row.series, row.group, row.sample, row.rows, row.cols
