"""Having the service run an experiment, and writing the report on its findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import asdict, replace

from mazetrace.client.client import Client
from mazetrace.errors import BadInput
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.report.answers import verdict
from mazetrace.report.phrases import left_out
from mazetrace.report.study import Study
from mazetrace.specs.experiment import MAX_GIVEN_MAZES, Experiment, Findings
from mazetrace.system.progress import Progress
from mazetrace.system.results_folder import ResultsFolder, recorded_settings
from mazetrace.wording import printable

_RECORD = ".report.json"
_TEXT_FILES = ["report.html", "report.md", "searches.csv"]


@dataclass(frozen=True)
class GivenMaze:
    name: str
    maze: Maze
    note: str = ""  # What was guessed in reading it, as in "Mazetrace assumed that ...".


@dataclass(frozen=True)
class Written:
    seed: int | None
    verdict: str
    files: list[Path]  # The HTML report comes first.
    left_out: list[str]  # A sentence for each family that could not be made.


def analyze(
    client: Client,
    experiment: Experiment,
    folder: Path,
    progress: Progress,
    given: Sequence[GivenMaze] = (),
    flags: Sequence[str] = (),
    *,
    force: bool = False,
) -> Written:
    """Have the service run an experiment, and write the report: all of its files, or none."""
    if len(given) > MAX_GIVEN_MAZES:
        raise BadInput(f"an analysis takes at most {MAX_GIVEN_MAZES} mazes, not {len(given)}")
    experiment = replace(experiment, mazes=tuple(each.maze.id for each in given))
    if experiment.seed is None and not force:  # A new seed would replace the earlier report.
        experiment = replace(experiment, seed=recorded_settings(folder / _RECORD).get("seed"))
    settings = asdict(experiment)
    results = ResultsFolder(folder, _RECORD, settings, force=force)
    results.check_can_write(dict.fromkeys(_TEXT_FILES))
    for each in given:
        progress(0, 0)
        client.put_maze(each.maze)
    findings = client.ask(m.Analyze(experiment), Findings, progress)

    progress(1, 1)
    from mazetrace.report.files import report_files  # Bad input is refused before this slow import.

    names = [printable(each.name) for each in given]
    notes = {sample: printable(each.note) for sample, each in enumerate(given, 1)}
    study = Study(findings, client.welcome.algorithms, names, notes)
    files = report_files(study, flags)
    progress(1, 1)  # The last chance to cancel.
    settings["seed"] = findings.experiment.seed
    ResultsFolder(folder, _RECORD, settings, force=force).write(files)
    paths = [folder / name for name in files]
    return Written(findings.experiment.seed, verdict(study), paths, left_out(study))
