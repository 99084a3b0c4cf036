"""What the searches are judged on, with the words for each measure. Less is always better."""

from typing import NamedTuple


class Measure(NamedTuple):
    title: str  # The title heads a chart or a table, and gives the unit.
    topic: str  # As in "if ... matters most".
    less: str  # As in "it ... than the stack".
    more: str  # As in "and ... in 3 mazes".


MOVES = Measure(
    "Moves above the shortest path", "path length", "found a shorter path", "a longer one"
)
COST = Measure("Cost above the cheapest path", "path cost", "found a cheaper path", "a dearer one")
EFFORT = Measure("Nodes retrieved", "effort", "retrieved fewer nodes", "more")
MEMORY = Measure("Peak open list, in paths", "memory", "needed a smaller open list", "a larger one")
GIVING_UP = Measure(
    "Gave up, in % of mazes", "reliability", "reached an answer more surely", "less surely"
)
