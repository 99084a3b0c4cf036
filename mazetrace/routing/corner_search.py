"""A* over the graph of corners, guided by each corner's distance from a few landmarks."""

import math
from typing import NamedTuple

import numpy as np

from mazetrace.routing.corners import (
    Corners,
    distance_between,
    find_links,
    gaps_between,
    is_in_sight,
    offset_of,
    way_toward,
)
from mazetrace.routing.least_costs.cost_map import D_COLS
from mazetrace.routing.least_costs.frontier import has_room, take, waiting
from mazetrace.routing.least_costs.workspace import (
    DONE,
    EXPANDED,
    OUT_OF_ROOM,
    Workspace,
    is_better,
    reach,
    reset,
)
from mazetrace.system.arrays import F64, I32, I64
from mazetrace.system.jit import Kernel, helper, unsigned

LANDMARKS = 16


class Query(NamedTuple):
    """The arrays that a search of the corners needs beside its workspace."""

    found: I32
    to_goal: F64  # Each corner's distance to the goal, or infinity if they are not linked.
    bounds: F64  # Each landmark's distance to the goal.


def new_query(corners: Corners, links: int) -> Query:
    to_goal = np.full(len(corners.cells), np.inf)
    return Query(np.empty(2 * links + 2, np.int32), to_goal, np.empty(LANDMARKS))


@Kernel
def search_corners(
    corners: Corners, space: Workspace, query: Query, landmarks: F64,
    starts: I64, goals: I64, answers: F64,
) -> None:  # fmt: skip
    """Fill `answers` with the least length for each pair. A goal of -1 reaches every corner.

    The goal is the node after the last corner. Its parent is -1 if it is in sight of the start.
    """
    for pair in range(len(starts)):
        answers[pair] = _search(corners, space, query, landmarks, starts[pair], goals[pair])


@helper
def _search(
    corners: Corners, space: Workspace, query: Query, landmarks: F64, start: int, goal: int
) -> float:
    reset(space)
    goal_node, of_goal = len(corners.cells), 0
    if goal >= 0:
        if is_in_sight(corners, start, goal):
            space.parents[goal_node] = -1
            return distance_between(corners, start, goal)
        of_goal = _entries(corners, goal, query.found, 0)
    for column in range(LANDMARKS):
        query.bounds[column] = math.inf if of_goal and len(landmarks) else 0.0
    for place in range(of_goal):
        corner = query.found[place]
        length = query.to_goal[corner] = distance_between(corners, corners.cells[corner], goal)
        for column in range(LANDMARKS if len(landmarks) else 0):
            through = landmarks[unsigned(corner * LANDMARKS + column)] + length
            query.bounds[column] = min(query.bounds[column], through)

    answer, end = math.inf, _entries(corners, start, query.found, of_goal)
    if not has_room(space.frontier, end):
        answer, end = OUT_OF_ROOM, 0
    for place in range(of_goal, end if of_goal or goal < 0 else 0):
        corner = query.found[place]
        length = distance_between(corners, start, corners.cells[corner])
        reach(space, corner, -1, length, _to_go(corners, query, landmarks, corner, goal))
    while waiting(space.frontier):
        node = take(space.frontier)
        if space.states[unsigned(node)] == DONE:
            continue
        space.states[unsigned(node)], so_far = DONE, space.costs[unsigned(node)]
        space.totals[EXPANDED] += 1
        if node == goal_node:
            answer = so_far
            break
        first, last = corners.first_links[unsigned(node)], corners.first_links[unsigned(node + 1)]
        if not has_room(space.frontier, last - first + 1):
            answer = OUT_OF_ROOM
            break
        whole = so_far + query.to_goal[unsigned(node)]
        if whole < math.inf and is_better(space, goal_node, whole):
            reach(space, goal_node, node, whole, 0.0)
        for link in range(first, last):
            corner, cost = corners.linked[unsigned(link)], so_far + corners.lengths[unsigned(link)]
            if is_better(space, corner, cost):
                reach(space, corner, node, cost, _to_go(corners, query, landmarks, corner, goal))
    for place in range(of_goal):
        query.to_goal[query.found[place]] = math.inf
    return answer


@helper
def _entries(corners: Corners, cell: int, found: I32, count: int) -> int:
    """Append the corners by which a route leaves or enters a cell."""
    if corners.numbers[unsigned(cell)] < 0:
        return find_links(corners, cell, found, count)
    found[unsigned(count)] = corners.numbers[unsigned(cell)]
    return count + 1


@helper
def _to_go(corners: Corners, query: Query, landmarks: F64, corner: int, goal: int) -> float:
    if goal < 0:
        return 0.0
    bound = distance_between(corners, corners.cells[unsigned(corner)], goal)
    if len(landmarks):
        first = corner * LANDMARKS
        for column in range(0, LANDMARKS, 4):  # Four at a time, which the processor can overlap.
            a = abs(landmarks[unsigned(first + column)] - query.bounds[column])
            b = abs(landmarks[unsigned(first + column + 1)] - query.bounds[column + 1])
            c = abs(landmarks[unsigned(first + column + 2)] - query.bounds[column + 2])
            d = abs(landmarks[unsigned(first + column + 3)] - query.bounds[column + 3])
            bound = max(bound, max(max(a, b), max(c, d)))
    return bound


@Kernel
def fill_in_path(corners: Corners, parents: I32, start: int, goal: int, path: I64) -> int:
    """Fill `path` with the last search's route, from its goal back. Returns its count of cells."""
    node, count, path[0] = len(corners.cells), 1, goal
    while node >= 0:
        node = parents[node]
        cell, other = path[count - 1], start if node < 0 else corners.cells[node]
        # A link is sure to be clear only from the end at which it was found.
        is_forward = is_in_sight(corners, cell, other)
        moves = _move_count(corners, cell, other)
        place, onward = (count - 1, 1) if is_forward else (count - 1 + moves, -1)
        cell, other = (cell, other) if is_forward else (other, cell)
        path[place] = cell
        while cell != other:
            way = way_toward(corners, cell, other)
            if way > 3 and corners.ways == 4:
                place += onward
                path[place] = cell + D_COLS[way]
            cell, place = cell + offset_of(corners, way), place + onward
            path[place] = cell
        count += moves
    return count


@helper
def _move_count(corners: Corners, cell: int, other: int) -> int:
    down, across = gaps_between(corners.cols, cell, other)
    return abs(down) + abs(across) if corners.ways == 4 else max(abs(down), abs(across))
