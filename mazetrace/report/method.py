"""How the report's figures were counted, and the command that makes it again."""

import shlex
from collections.abc import Iterator, Sequence

from mazetrace.report.document import Block, Bullets, Command, Heading, Paragraph
from mazetrace.report.generalising import is_tested
from mazetrace.report.measures import MOVES
from mazetrace.report.study import Study
from mazetrace.specs.experiment import Experiment
from mazetrace.specs.search import TIE_WINNERS
from mazetrace.wording import listed


def method(study: Study, flags: Sequence[str]) -> Iterator[Block]:
    yield Heading(2, "How things are counted")
    yield Bullets(list(_rules(study)))
    yield Paragraph("The file searches.csv lists every search. This makes the same report again:")
    yield Command(_command(study.findings.experiment, study.file_names, flags))


def _rules(study: Study) -> Iterator[str]:
    experiment = study.findings.experiment
    yield (
        "Nodes created counts the paths added to the open list, the entrance included, and nodes "
        "retrieved those taken out. The peak is the most paths that waited after any step. These "
        "are counts, not times: a step takes longer with an open list that ranks its paths."
    )
    if on_foot := [name for name, info in study.info.items() if info.group == "On foot"]:
        yield (
            f"There is no open list in {listed(on_foot)}. Each cell that is entered counts as "
            "retrieved, and marks on the ground do not count as memory."
        )
    neighbours = f"Neighbours are taken in the order {', '.join(experiment.order)}."
    if "heap" in study.algorithms:
        distance = experiment.heuristic or ("octile" if experiment.diagonals else "Manhattan")
        neighbours += f" The heap uses {distance} distance."
    yield neighbours
    specs = [(study.info[name], experiment.spec_for(name)) for name in study.algorithms]
    if tie_rules := [
        f"Of paths that tie, {spec.label} takes {TIE_WINNERS[spec.tie_rule]}."
        for _, spec in specs
        if spec.has_ties
    ]:
        yield " ".join(tie_rules)
    estimated = [spec.label for info, spec in specs if info.takes and spec.settings]
    if estimated:
        yield f"Estimates of the distance to go are as named: {listed(estimated)}."
    if experiment.marking == "retrieved":
        yield "A cell is marked visited when it is retrieved, and a later path to it is dropped."
    if study.path_measure == MOVES:
        yield "A path's length is its number of moves."
    else:
        yield (
            "A path's length is its number of moves. It is judged by its cost, which adds up the "
            "cells that it enters: 1 for plain floor, and up to 9 for costly ground."
        )
    if experiment.diagonals:
        yield "Diagonal moves come last, cut no corners, and cost √2 times as much."
    if not study.file_names:
        yield (
            "The entrance and the exit are random floor cells, at least a third of rows + columns "
            "apart. Fixed corners would favour one order of neighbours."
        )
    if is_tested(study):
        yield "A lead holds when the Wilson interval of its share of untied mazes lies above 50%."


def _command(experiment: Experiment, names: Sequence[str], flags: Sequence[str]) -> str:
    words, usual = ["mazetrace analyze --out report", f"--seed {experiment.seed}"], Experiment()
    if not names:
        words.append(f"--samples {experiment.samples} --size {experiment.rows}x{experiment.cols}")
    if experiment.algorithms != usual.algorithms:
        words.append(f"--algorithms {shlex.quote(','.join(experiment.algorithms))}")
    marks_late = experiment.marking == "retrieved"
    if marks_late:
        words.append("--conventions berkeley")
    if marks_late or experiment.order != usual.order:
        words.append(f"--order {experiment.order}")
    if experiment.ties is not None:
        words.append(f"--ties {experiment.ties}")
    if experiment.diagonals:
        words.append("--diagonals")
    if experiment.heuristic:
        words.append(f"--heuristic {experiment.heuristic}")
    if experiment.weight != 1:
        words.append(f"--weight {experiment.weight:g}")
    files = [f"./{name}" if name.startswith("-") and name != "-" else name for name in names]
    return " ".join([*words, *map(shlex.quote, [*flags, *files])])
