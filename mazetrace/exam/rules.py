"""The words of a question. They say all that a student needs to get the key's very steps."""

from mazetrace.exam.question import Question
from mazetrace.render.captions import path_caption
from mazetrace.render.conventions import estimate_of, heuristic_of, order_of
from mazetrace.render.ends import places_of_ends
from mazetrace.render.frame import Frame
from mazetrace.render.step_rows import ranked_by
from mazetrace.specs.search import SearchSpec
from mazetrace.wording import counted

TITLES = {
    "stack": "Depth-first search (stack)",
    "queue": "Breadth-first search (queue)",
    "heap": "A* without costs (heap)",
    "greedy": "Greedy best-first search (greedy)",
    "dijkstra": "Uniform-cost search (dijkstra)",
    "astar": "A* (astar)",
}

# The letter for each number that an open list can be ranked by.
_LETTERS = {"length+distance": "f", "cost+distance": "f", "cost": "g", "distance": "h"}
_NEXT_OUT = {
    "newest": "the newest entry",
    "oldest": "the oldest entry",
    "length+distance": "the least f = g + h, where g is the moves so far",
    "cost+distance": "the least f = g + h, where g is the cost so far",
    "cost": "the least g, the cost so far",
    "distance": "the least h",
}
_TIE_WINNERS = {
    "shorter": "the path of fewest moves, and then to the oldest entry",
    "oldest": "the oldest entry",
    "newest": "the newest entry",
}
_FORMULAS = {
    "manhattan": "r + c",
    "euclidean": "√(r² + c²)",
    "octile": "max(r, c) + (√2 − 1) min(r, c)",
    "chebyshev": "max(r, c)",
}


def rules_of(question: Question) -> list[str]:
    frame = question.ending
    return [
        f"Go from S to the exit E. {places_of_ends(frame.maze)}, as (row,column). North is up.",
        f"A step retrieves {_NEXT_OUT[frame.ranking[0]]}. {_estimate(frame)}{_ties(frame.spec)}",
        f"It adds neighbours in the order {order_of(frame.spec)}, {_marking(frame)}",
        _costs(frame),
    ]


def task_of(question: Question) -> str:
    return (
        f"Fill in up to {counted(question.steps, 'step')}. If the exit is retrieved or the list "
        "is empty by then, stop there, and draw any path that was found."
    )


def answer_of(question: Question) -> str:
    frame = question.ending
    goes_on = "The search goes on past the table. " if question.is_cut_short else ""
    counts = f"{frame.created:,} created, {frame.retrieved:,} retrieved"
    return f"{goes_on}It ends at step {frame.step:,}: {path_caption(frame)}, {counts}."


def open_list_heading(question: Question) -> str:
    key = ranked_by(question.ending)
    return "Open list, next out first" + (f", as cell:{_LETTERS[key]}" if key else "")


def _estimate(frame: Frame) -> str:
    if "distance" not in frame.ranking[0]:
        return ""
    if (formula := _FORMULAS.get(heuristic_of(frame.spec))) is None:
        return "h is 0. "
    goal = "the exit" if len(frame.maze.exits) == 1 else "the nearest exit"
    estimate = f"h is {estimate_of(frame.spec)} to {goal}, ignoring walls"
    return f"{estimate}. Over r rows and c columns, that distance is {formula}. "


def _ties(spec: SearchSpec) -> str:
    return (
        f"A tie goes to {_TIE_WINNERS[spec.tie_rule]}." if spec.has_ties else "There are no ties."
    )


def _marking(frame: Frame) -> str:
    if frame.spec.marking == "retrieved":
        return (
            "except at the exit. A retrieved cell is never added again. A waiting cell is added "
            "again if the new entry would come out first, and the old entry then goes."
        )
    if "cost" in frame.ranking[0]:
        return (
            "at the exit too. A retrieved cell is never added again. A waiting cell is added "
            "again only with a lower g, and its old entry then goes."
        )
    return "at the exit too. No cell is added twice."


def _costs(frame: Frame) -> str:
    heeds_costs, has_costs = "cost" in frame.ranking[0], frame.maze.costs is not None
    if not has_costs:
        sentence = "Every move costs 1." if heeds_costs or not frame.spec.diagonals else ""
    elif heeds_costs:
        sentence = "A move costs the digit in the cell that it enters, or 1 if there is none."
    else:
        sentence = "The digits are the costs of entering cells, which this search ignores."
    if not frame.spec.diagonals:
        return sentence
    price = "costs √2 times as much" if heeds_costs else "counts as one move"
    return f"{sentence} A diagonal {price}, and needs floor on both sides.".strip()
