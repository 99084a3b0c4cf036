"""The analysis report. The service measures; this package does the statistics and the writing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from shared.client.client import Client
from shared.errors import BadInput, Refused
from shared.maze import Maze
from shared.protocol import messages as m
from shared.report.answers import verdict
from shared.report.phrases import left_out
from shared.report.study import Study
from shared.specs.experiment import MAX_GIVEN_MAZES, Experiment
from shared.system.disk import check_writable, write_together
from shared.system.progress import Progress
from shared.wording import cause_of, printable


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
) -> Written:
    """Have the service run an experiment, and write the report: all of its files, or none."""
    if len(given) > MAX_GIVEN_MAZES:
        raise BadInput(f"an analysis takes at most {MAX_GIVEN_MAZES} mazes, not {len(given)}")
    _check_folder(folder)
    for each in given:
        progress(0, 0)
        client.put_maze(each.maze)
    ids = tuple(each.maze.id for each in given)
    request = m.Analyze(replace(experiment, mazes=ids, judges_cost=True))
    findings = client.ask(request, m.Findings, progress)

    used = findings.experiment
    if used != used.with_options(replace(experiment.spec_for(""), order=used.order)):
        raise Refused("version", "the service is an older Mazetrace, which lacks these conventions")

    progress(1, 1)
    names = [printable(each.name) for each in given]
    notes = {sample: printable(each.note) for sample, each in enumerate(given, 1)}
    study = Study(findings, client.welcome.algorithms, names, notes)
    files = report_files(study, flags)
    progress(1, 1)  # The last chance to cancel.
    with suppress(OSError):  # If this fails, so does the writing, which says why.
        folder.mkdir(parents=True, exist_ok=True)
    write_together({folder / name: data for name, data in files.items()})
    paths = [folder / name for name in files]
    return Written(findings.experiment.seed, verdict(study), paths, left_out(study))


def report_files(study: Study, flags: Sequence[str] = ()) -> dict[str, bytes]:
    # Imported here, because matplotlib alone takes longer to load than bad input does to refuse.
    from shared.report.charts import growth_chart, measures_chart
    from shared.report.compose import compose
    from shared.report.html import to_html
    from shared.report.markdown import to_markdown
    from shared.report.spreadsheet import to_csv

    charts = measures_chart(study), growth_chart(study)
    blocks = compose(study, *charts, flags)
    return {
        "report.html": to_html(blocks).encode(),
        "report.md": to_markdown(blocks).encode(),
        "searches.csv": to_csv(study.findings, study.file_names),
        **{chart.file_name: chart.png for chart in charts},
    }


def _check_folder(folder: Path) -> None:
    """Find out now, not after the work is done."""
    try:
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        check_writable(nearest)
    except OSError as error:
        raise BadInput(f"cannot write a report in {folder}: {cause_of(error)}") from error
