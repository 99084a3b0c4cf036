"""The arrays that one search at a time works in. A search resets only what the last one touched."""

from typing import NamedTuple

import numpy as np

from mazetrace.routing.least_costs.frontier import Frontier, add, clear, new_frontier
from mazetrace.system.arrays import F64, I32, I64, U8
from mazetrace.system.jit import helper, unsigned

OUT_OF_ROOM = -1.0  # In place of a cost: the frontier is too small for this search.
UNSEEN, WAITING, DONE = 0, 1, 2

# Estimates are stretched by this, so that of equal keys the one nearest the goal comes out first.
# A cost can then be too high by the same share, which is about that of rounding.
STRETCH = 1 + 2.0**-42

# What `totals` holds.
TOUCHED, EXPANDED = 0, 1


class Workspace(NamedTuple):
    frontier: Frontier
    states: U8
    costs: F64  # The cost of an UNSEEN node is unset.
    parents: I32
    touched: I32
    totals: I64


def new_workspace(nodes: int, per_key: float) -> Workspace:
    frontier = new_frontier(min(8 * nodes + 16, 1 << 15), per_key)
    parents, touched = np.empty((2, nodes + 1), np.int32)
    states, totals = np.zeros(nodes, np.uint8), np.zeros(2, np.int64)
    return Workspace(frontier, states, np.empty(nodes), parents, touched, totals)


def with_more_room(space: Workspace) -> Workspace:
    old = space.frontier
    return space._replace(frontier=new_frontier(4 * len(old.heap_keys), old.per_key))


def costs_found(space: Workspace) -> F64:
    return np.where(space.states == DONE, space.costs, np.inf)


@helper
def reset(space: Workspace) -> None:
    clear(space.frontier)
    for place in range(space.totals[TOUCHED]):
        space.states[unsigned(space.touched[place])] = UNSEEN
    space.totals[TOUCHED] = 0


@helper
def is_better(space: Workspace, node: int, cost: float) -> bool:
    state = space.states[unsigned(node)]
    return bool(state == UNSEEN or (state == WAITING and cost < space.costs[unsigned(node)]))


@helper
def reach(space: Workspace, node: int, parent: int, cost: float, to_go: float) -> None:
    space.touched[unsigned(space.totals[TOUCHED])] = node
    space.totals[TOUCHED] += space.states[unsigned(node)] == UNSEEN
    space.states[unsigned(node)] = WAITING
    space.costs[unsigned(node)], space.parents[unsigned(node)] = cost, parent
    add(space.frontier, cost + STRETCH * to_go, node)


@helper
def landmark_bound(landmarks: F64, width: int, node: int, goal: int) -> float:
    """A lower bound on a node's cost to the goal, from the `width` numbers that each has.

    None of those numbers falls along a path by more than the path costs.
    """
    bound = 0.0
    for column in range(width):
        gap = (
            landmarks[unsigned(node * width + column)] - landmarks[unsigned(goal * width + column)]
        )
        bound = max(bound, gap)
    return bound
