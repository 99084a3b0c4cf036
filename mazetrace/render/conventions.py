"""The conventions that fix a search's steps, in the few words that go with a figure or a table."""

from mazetrace.maze.direction import directions_for
from mazetrace.render.frame import Frame
from mazetrace.specs.search import TIE_WINNERS, SearchSpec

# These searches are one loop round an open list, and so heed when a cell is marked.
IN_ONE_LOOP = ("stack", "queue", "heap", "greedy", "dijkstra", "astar")


def conventions_of(frame: Frame) -> str:
    """A mouse, a generator and a student's program keep their own conventions, so they get none."""
    spec = frame.spec
    if frame.replay is None or not spec.algorithm or frame.figures or frame.review is not None:
        return ""
    if spec.algorithm in IN_ONE_LOOP:
        phrases = [f"neighbours added {order_of(spec)}", f"marked when {spec.marking}"]
    else:
        phrases = [f"neighbours in the order {order_of(spec)}"]
    if spec.has_ties:
        phrases.append(f"ties to {TIE_WINNERS[spec.tie_rule]}")
    if any("distance" in key for key in frame.ranking):
        phrases.append(f"h is {estimate_of(spec)}")
    if frame.maze.costs is not None and spec.algorithm in IN_ONE_LOOP:
        heeds_costs = any("cost" in key for key in frame.ranking)
        phrases.append("costs paid on entering" if heeds_costs else "costs ignored")
    return "; ".join(phrases)


def order_of(spec: SearchSpec) -> str:
    return ", ".join(way.name for way in directions_for(spec.order, spec.diagonals))


def heuristic_of(spec: SearchSpec) -> str:
    return spec.heuristic or ("octile" if spec.diagonals else "manhattan")


def estimate_of(spec: SearchSpec) -> str:
    name = heuristic_of(spec)
    if name == "zero":
        return "0"
    times = "" if spec.weight == 1 else f"{spec.weight:g} times "
    return f"{times}the {name if name == 'octile' else name.capitalize()} distance"
