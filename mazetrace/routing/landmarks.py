"""Landmarks: a few far-apart nodes, whose costs to every other bound any route's from below."""

from collections.abc import Callable

import numpy as np

from mazetrace.system.arrays import F64, I64

_SEEDS = 4


def costs_from_landmarks(
    costs_from: Callable[[int], F64], nodes: I64, count: int
) -> dict[int, F64]:
    """Choose landmarks, and return the costs from each of them to every node.

    They lie in the largest region that a few of `nodes` lead to, each the farthest from the others.
    """
    nearest = np.empty(0)
    for seed in nodes[len(nodes) // (2 * _SEEDS) :: max(1, len(nodes) // _SEEDS)]:
        nearest = max(nearest, costs_from(int(seed)), key=lambda each: np.isfinite(each).sum())
        if 2 * np.isfinite(nearest).sum() >= len(nodes):
            break
    nearest[np.isinf(nearest)] = -1
    found: dict[int, F64] = {}
    for _ in range(count):
        landmark = int(nearest.argmax())
        costs = costs_from(landmark)
        nearest = np.where(nearest < 0, -1, np.minimum(nearest, costs) if found else costs)
        found[landmark] = costs
    return found


def as_table(columns: list[F64]) -> F64:
    """Lay each node's numbers side by side. An unreachable node gets 0, which bounds nothing."""
    return np.nan_to_num(np.column_stack(columns), copy=False, posinf=0, neginf=0).ravel()
