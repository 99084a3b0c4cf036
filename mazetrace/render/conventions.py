"""The rules that fix a search's steps, in words. Figures, tables and exam sheets all say these."""

from mazetrace.maze.direction import directions_for
from mazetrace.render.frame import Frame
from mazetrace.specs.search import SearchSpec

# These searches are one loop round an open list, and so heed when a cell is marked.
IN_ONE_LOOP = ("stack", "queue", "heap", "greedy", "dijkstra", "astar")

_TIE_WINNERS = {
    "shorter": "the path of fewest moves, and then to the oldest entry",
    "oldest": "the oldest entry",
    "newest": "the newest entry",
}


def conventions_of(frame: Frame) -> str:
    """A search's rules in words. They are empty for a mouse, a generator or a student's program."""
    spec = frame.spec
    if frame.replay is None or not spec.algorithm or frame.figures or frame.review is not None:
        return ""
    rules = neighbour_rule(frame), tie_rule(spec), estimate_rule(frame), cost_rule(frame)
    return " ".join(filter(None, rules))


def neighbour_rule(frame: Frame) -> str:
    spec = frame.spec
    order = ", ".join(way.name for way in directions_for(spec.order, spec.diagonals))
    if spec.algorithm not in IN_ONE_LOOP:
        return f"Neighbours are taken in the order {order}."
    at_exit = "adds none" if spec.marking == "retrieved" else "still adds them"
    return (
        f"Neighbours are added in the order {order}. "
        f"The step that retrieves {exit_in_words(frame)} {at_exit}. {_adding_again(frame)}"
    )


def tie_rule(spec: SearchSpec) -> str:
    return f"A tie goes to {_TIE_WINNERS[spec.tie_rule]}." if spec.has_ties else ""


def estimate_rule(frame: Frame) -> str:
    if not _ranks_by(frame, "distance"):
        return ""
    name, weight = heuristic_of(frame.spec), frame.spec.weight
    if name == "zero":
        return "h is 0."
    times = "" if weight == 1 else f"{weight:g} times "
    distance = f"the {name if name == 'octile' else name.capitalize()} distance"
    goal = "the exit" if len(frame.maze.exits) == 1 else "the nearest exit"
    return f"h is {times}{distance} to {goal}, ignoring walls."


def cost_rule(frame: Frame) -> str:
    """What moves cost. It is empty where there are neither costs nor diagonals."""
    heeds_costs, is_one_loop = _ranks_by(frame, "cost"), frame.spec.algorithm in IN_ONE_LOOP
    sentences = []
    if frame.maze.costs is not None and is_one_loop:
        sentences.append(
            "A move costs the digit in the cell that it enters, or 1 if there is none."
            if heeds_costs
            else "Digits in the maze are costs, which this search ignores."
        )
    elif frame.spec.diagonals and heeds_costs:
        sentences.append("A straight move costs 1.")
    if frame.spec.diagonals:
        price = "costs sqrt(2) times as much" if heeds_costs else "counts as one move"
        start = f"A diagonal {price}, and" if heeds_costs or is_one_loop else "A diagonal"
        sentences.append(f"{start} needs floor on both sides.")
    return " ".join(sentences)


def exit_in_words(frame: Frame) -> str:
    return "the exit" if len(frame.maze.exits) == 1 else "any exit"


def heuristic_of(spec: SearchSpec) -> str:
    return spec.heuristic or ("octile" if spec.diagonals else "manhattan")


def _adding_again(frame: Frame) -> str:
    if frame.spec.marking == "retrieved":
        when = "if the new entry would come out first"
    elif _ranks_by(frame, "cost"):
        when = "only with a lower g"
    else:
        return "No cell is added twice."
    return (
        "A retrieved cell is never added again. "
        f"A waiting cell is added again {when}, and its old entry then goes."
    )


def _ranks_by(frame: Frame, quantity: str) -> bool:
    return any(quantity in key for key in frame.ranking)
