"""A priority queue for keys that seldom fall, made for kernels.

A binary heap holds the entries that are about to come out, and any that are far off. The others
wait unsorted in a ring of buckets, so that the heap stays small.
"""

from typing import NamedTuple

import numpy as np

from mazetrace.system.arrays import F64, I32, I64
from mazetrace.system.jit import helper, unsigned

BUCKETS = 2_048

_SMALL_HEAP = 24  # A heap of this size is quicker than looking through empty buckets.
# What `counts` holds.
_IN_HEAP, _IN_RING, _BUCKET, _FREE, _USED = range(5)


class Frontier(NamedTuple):
    per_key: float  # Buckets for each unit of a key.
    counts: I64
    heap_keys: F64
    heap_nodes: I32
    firsts: I32  # Each bucket is a linked list in the three arrays below. -1 ends a list.
    ring_keys: F64
    ring_nodes: I32
    ring_nexts: I32


def new_frontier(room: int, per_key: float) -> Frontier:
    keys, nodes = np.empty((2, room)), np.empty((3, room), np.int32)
    counts, firsts = np.zeros(5, np.int64), np.full(BUCKETS, -1, np.int32)
    return Frontier(per_key, counts, keys[0], nodes[0], firsts, keys[1], nodes[1], nodes[2])


@helper
def clear(frontier: Frontier) -> None:
    if frontier.counts[_IN_RING]:
        for bucket in range(BUCKETS):
            frontier.firsts[bucket] = -1
    for place in range(len(frontier.counts)):
        frontier.counts[place] = 0
    frontier.counts[_FREE] = -1


@helper
def waiting(frontier: Frontier) -> int:
    count: int = frontier.counts[_IN_HEAP] + frontier.counts[_IN_RING]
    return count


@helper
def has_room(frontier: Frontier, more: int) -> bool:
    return waiting(frontier) + more <= len(frontier.heap_keys)


@helper
def add(frontier: Frontier, key: float, node: int) -> None:
    counts = frontier.counts
    ahead = key * frontier.per_key - counts[_BUCKET]
    if not (1 <= ahead < BUCKETS and waiting(frontier) > _SMALL_HEAP):
        _add_to_heap(frontier, key, node)
        return
    place, bucket = counts[_FREE], unsigned(counts[_BUCKET] + int(ahead) & BUCKETS - 1)
    if place < 0:
        place = counts[_USED]
        counts[_USED] += 1
    else:
        counts[_FREE] = frontier.ring_nexts[unsigned(place)]
    frontier.ring_keys[unsigned(place)], frontier.ring_nodes[unsigned(place)] = key, node
    frontier.ring_nexts[unsigned(place)], frontier.firsts[bucket] = frontier.firsts[bucket], place
    counts[_IN_RING] += 1


@helper
def take(frontier: Frontier) -> int:
    """Remove and return the node with the least key. The frontier must not be empty."""
    counts, keys, nodes = frontier.counts, frontier.heap_keys, frontier.heap_nodes
    while counts[_IN_RING] and (
        not counts[_IN_HEAP] or keys[0] * frontier.per_key >= counts[_BUCKET] + 1
    ):
        _empty_next_bucket(frontier)
    if not counts[_IN_RING]:
        counts[_BUCKET] = int(min(keys[0] * frontier.per_key, 2.0**52))

    least, size = int(nodes[0]), counts[_IN_HEAP] - 1
    key, place, child = keys[unsigned(size)], 0, 1
    while child < size:
        child += keys[unsigned(child + 1)] < keys[unsigned(child)]
        if keys[unsigned(child)] >= key:
            break
        keys[unsigned(place)], nodes[unsigned(place)] = (
            keys[unsigned(child)],
            nodes[unsigned(child)],
        )
        place, child = child, 2 * child + 1
    keys[unsigned(place)], nodes[unsigned(place)] = key, nodes[unsigned(size)]
    counts[_IN_HEAP] = size
    return least


@helper
def _empty_next_bucket(frontier: Frontier) -> None:
    counts = frontier.counts
    counts[_BUCKET] += 1
    bucket = unsigned(counts[_BUCKET] & BUCKETS - 1)
    while frontier.firsts[bucket] >= 0:
        place = frontier.firsts[bucket]
        frontier.firsts[bucket] = frontier.ring_nexts[unsigned(place)]
        _add_to_heap(
            frontier, frontier.ring_keys[unsigned(place)], frontier.ring_nodes[unsigned(place)]
        )
        frontier.ring_nexts[unsigned(place)], counts[_FREE] = counts[_FREE], place
        counts[_IN_RING] -= 1


@helper
def _add_to_heap(frontier: Frontier, key: float, node: int) -> None:
    keys, nodes, place = frontier.heap_keys, frontier.heap_nodes, frontier.counts[_IN_HEAP]
    frontier.counts[_IN_HEAP] += 1
    while place and keys[unsigned(place - 1 >> 1)] > key:
        above = unsigned(place - 1 >> 1)
        keys[unsigned(place)], nodes[unsigned(place)] = keys[above], nodes[above]
        place = place - 1 >> 1
    keys[unsigned(place)], nodes[unsigned(place)] = key, node
