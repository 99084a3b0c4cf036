"""Faults that a correct program could show too, by printing or counting in a way of its own.

Such a fault makes work unread, and not wrong.
"""

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.output.printed_path import is_a_chain
from mazetrace.homework.judge.steps import GOES_PAST_THE_EXIT

# A length in characters may take in both ends, and the gaps in the outer wall.
_CHARACTERS_AT_THE_ENDS = 3
_STEPS_PAST_CHANCE = 3


def unless_in_doubt(board: Board, judged: Judgement) -> Judgement:
    fault = judged.fault
    if fault is None or not judged.is_understood:
        return judged
    if not judged.has_ended and fault.kind not in ("leaves the maze", "enters walls"):
        return judged
    has_a_known_bug = judged.rules_of_bug or (fault.likely and not judged.steps)
    doubts = [_of_units, _of_diagonals, _of_backtracking]
    doubts += [] if has_a_known_bug else [_of_steps, _of_counts, _of_a_path]
    doubt = next(filter(None, (each(board, judged) for each in doubts)), "")
    return judged.doubted(doubt) if doubt else judged


def _of_steps(board: Board, judged: Judgement) -> str:
    """Words such as "visiting" are also said of cells that are added, tried or backed up to."""
    reading = judged.reading
    if not judged.steps or judged.ending is not None or reading.says_retrieved:
        return ""
    # Bare numbers are surely steps if they begin well, or are most of the output.
    are_many = judged.progress > _STEPS_PAST_CHANCE or 2 * len(reading.steps) > len(reading.lines)
    is_sure = are_many and not reading.words_of_steps
    return "" if is_sure else "those lines may not be the cells that it retrieves"


def _of_backtracking(board: Board, judged: Judgement) -> str:
    """Courses also call it depth-first to try every path, which enters cells many times."""
    assert judged.fault is not None
    if judged.spec.algorithm != "stack" or not judged.steps or judged.reading.says_retrieved:
        return ""
    goes_on = judged.fault.kind == GOES_PAST_THE_EXIT
    return "it may try every path, to find the shortest" if goes_on else ""


def _of_counts(board: Board, judged: Judgement) -> str:
    """Only "retrieved" and "created" have one meaning. Others may count every neighbour tried."""
    assert judged.fault is not None
    names = judged.reading.summary.counts.keys()
    if judged.fault.kind == "wrong counts" and names.isdisjoint({"retrieved", "created"}):
        return "that number may mean something else"
    return ""


def _of_a_path(board: Board, judged: Judgement) -> str:
    """Some programs call the order of their visits a path. Each cell adjoins an earlier one."""
    path = judged.reading.summary.path
    if not path or not judged.walk or not judged.walk.fault or is_a_chain(path.cells):
        return ""
    reached = {board.maze.entrance}
    for cell in path.cells:
        if cell not in reached:
            return ""
        reached.update(board.neighbours(cell))
    return "that may be a list of the cells that it visited"


def _of_units(board: Board, judged: Judgement) -> str:
    length, shortest = judged.reading.summary.length, board.best("length")
    if board.maze.style != "walls" or judged.steps or not length or not shortest:
        return ""
    moves = len(judged.walk.cells) - 1 if judged.walk else shortest
    is_doubled = 0 <= length - 2 * moves <= _CHARACTERS_AT_THE_ENDS
    return "it may count the characters of the file, and not its rooms" if is_doubled else ""


def _of_diagonals(board: Board, judged: Judgement) -> str:
    """Courses differ on whether a diagonal may cut a corner, and on what it costs."""
    if not board.diagonals or judged.reading.summary.solved is False:
        return ""
    walk = judged.walk
    if walk is None or (not walk.fault and len(walk.cells) - 1 == board.best("length")):
        # Bare cells that we take for steps may be a path that cuts a corner.
        are_sure_steps = judged.steps and (judged.reading.says_retrieved or judged.rules_of_bug)
        return "" if are_sure_steps else "your course may have other rules for diagonals"
    return ""
