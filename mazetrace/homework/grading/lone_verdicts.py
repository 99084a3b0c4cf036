"""Accepting the work of a program that only says whether a maze has a path."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazetrace.homework.grading.homework import Case
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.by_summary import NO_PATH_SHOWN, NOTHING_SHOWN
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.other_runs import TIMING
from mazetrace.homework.programs.runner import Output
from mazetrace.homework.verdict import AnyBoard

_ONLY_A_VERDICT = "it prints only a verdict, so no path or length could be checked"
# These are the words for "no", "not", "without" and "impossible" in some languages of courses.
_NEGATION = re.compile(
    r"\b(?:no|not|n[aã]o|sem|sin|ning[uú]n\w*|nenhuma?|non|nessun\w*|pas|aucune?|nicht|kein\w*|nein"
    r"|niet|geen|nie|brak|nu|ne|nen[ií]|nem|nincs|ingen|inte|ikke|ei|yok\w*|tidak|không"
    r"|нет?|немає|δεν|imposs?[ií][bv]\w+|un(?:lös|mög)\w+)\b|[没沒无無不]|ません|ない|없"
)


class JudgedRun(NamedTuple):
    case: Case
    board: AnyBoard
    output: Output
    judged: Judgement


def with_lone_verdicts_accepted(runs: Sequence[JudgedRun]) -> list[Judgement]:
    """The judgements, with a bare "yes" made legal for each search that has earned it.

    A case with a key asks for exactly our search, which a verdict cannot show.
    """
    accepted = {
        name
        for name in {run.case.algorithm for run in runs}
        if _gives_only_right_verdicts([run for run in runs if run.case.algorithm == name])
    }
    return [
        replace(judged, fault=None, conventions=[_ONLY_A_VERDICT])
        if case.algorithm in accepted and judged.fault and not case.key
        else judged
        for case, _, _, judged in runs
    ]


def _gives_only_right_verdicts(runs: Sequence[JudgedRun]) -> bool:
    """One verdict may be right by chance, so the mazes must be of both kinds."""
    without = [run for run in runs if run.board.best("length") is None]
    with_a_path = [run for run in runs if run.board.best("length") is not None]
    if not with_a_path or not without:
        return False
    if not (_says_so_in_english(with_a_path, without) or _adds_a_negation(with_a_path, without)):
        return False
    # Whatever changes with the maze may be a path that we could not read, and a wrong one.
    first, *others = map(_own_lines, with_a_path)
    return all(each == first for each in others) if others else len(first) == 1


def _says_so_in_english(with_a_path: Sequence[JudgedRun], without: Sequence[JudgedRun]) -> bool:
    return all(
        run.judged.fault == NO_PATH_SHOWN and run.judged.reading.summary.solved
        for run in with_a_path
    ) and all(run.judged.is_legal and run.judged.reading.summary.solved is False for run in without)


def _adds_a_negation(with_a_path: Sequence[JudgedRun], without: Sequence[JudgedRun]) -> bool:
    """Whether each output for a maze with no path has more negations than any with a path."""

    def negations(run: JudgedRun) -> int:
        return len(_NEGATION.findall(" ".join(_own_lines(run)).lower()))

    is_unknown = all(run.judged.fault == NOTHING_SHOWN for run in with_a_path)
    is_faultless = all(run.judged.fault in (None, NOTHING_SHOWN) for run in without)
    denies_more = min(map(negations, without)) > max(map(negations, with_a_path))
    return is_unknown and is_faultless and denies_more


def _own_lines(run: JudgedRun) -> list[str]:
    """What a program printed or wrote, less timings and the maze's name, rows, size and ends."""
    case, output, echoed = run.case, run.output, _size_and_ends(run.board)
    for data in output.written.values():
        output = output.followed_by(data)
    rows = {"".join(row.split()) for row in case.file.decode(errors="replace").splitlines()}
    own = []
    for line in TIMING.sub("", output.coloured or output.text).splitlines():
        words = [word for word in line.split() if case.file_name not in word]
        if words and "".join(words) not in rows:
            text = " ".join(words)
            is_an_echo = tuple(map(int, re.findall(r"\d{1,9}", text))) in echoed
            own.append(re.sub(r"\d", "", text) if is_an_echo else text)
    return own


def _size_and_ends(board: AnyBoard) -> set[tuple[int, ...]]:
    if not isinstance(board, Board):
        return set()
    ends = [board.maze.entrance, *board.maze.exits]
    pairs = [board.maze.cells.shape, *ends, *((row + 1, col + 1) for row, col in ends)]
    return {*pairs, *(pair[::-1] for pair in pairs)}
