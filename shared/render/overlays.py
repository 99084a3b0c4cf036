"""The shapes of marks, an agent and a fault, in cells, for every painter to scale."""

import math

from shared.trace.replay import Agent

# Below this many pixels a cell, a mark could not be read.
MARKS_FROM = 12
MARK_OPACITY = 0.55


def mark_text_size(text: str) -> float:
    """The height of letters at which the text fits across its cell."""
    return min(0.45, 1.5 / max(1, len(text)))


def arrowhead(agent: Agent) -> list[tuple[float, float]]:
    """The corners of an arrowhead along the heading, as (x, y) from the centre of the cell."""
    length = math.hypot(agent.heading.d_row, agent.heading.d_col)
    x, y = agent.heading.d_col / length, agent.heading.d_row / length
    ahead_and_right = [(0.42, 0.0), (-0.32, 0.32), (-0.14, 0.0), (-0.32, -0.32)]
    return [(ahead * x - right * y, ahead * y + right * x) for ahead, right in ahead_and_right]


# A fault is a ring round its cell, with a cross inside. Lengths are in cells.
FAULT_RADIUS, FAULT_ARM, FAULT_PEN = 0.62, 0.24, 0.13
LEAST_FAULT_SIDE = 18  # In pixels. On smaller cells it is drawn larger than its cell.
