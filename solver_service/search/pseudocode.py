"""The pseudocode that the window shows for the searches that are an open list in a loop.

After a # come the events that light a line. `@added` or `@retrieved` keeps a line to the searches
that mark cells then.
"""

import textwrap

from shared.specs.search import CodeLine

_LOOP = """
    add the entrance to the open list  # start
    while the open list is not empty:  # retrieve
        retrieve the {next}  # retrieve
        mark its cell visited  # retrieve @retrieved
        if it ends at an exit: solved  # exit
        for each unvisited neighbour:  # add again
            add the path to it, and mark it  # add @added
            add the path to it  # add again @retrieved
    there is no path  # fail
"""

_CHEAPEST = """
    add the entrance to the open list, with g = 0  # start
    while the open list is not empty:  # retrieve
        retrieve the path with the least {key}  # retrieve
        if it ends at an exit: solved  # exit
        for each neighbour not yet retrieved:  # add again
            g = this path's g + the move's cost  # add again
            if no path to it waits: add this one  # add
            else if g is less: replace that path  # again
    there is no path  # fail
"""

STACK = _LOOP.format(next="newest path")
QUEUE = _LOOP.format(next="oldest path")
HEAP = _LOOP.format(next="path with the least length + h")
GREEDY = _LOOP.format(next="path with the least h")
ASTAR = _CHEAPEST.format(key="f = g + h")
DIJKSTRA = _CHEAPEST.format(key="g")

WALKER = """
    push the entrance, and mark it  # start
    while the stack is not empty:  # look
        list the top cell's unvisited neighbours  # look
        if there is none: pop the cell  # pop
        else: push one at random, and mark it  # push
            if it is an exit: solved  # exit
    there is no path  # fail
"""

BIDIRECTIONAL = """
    put the entrance in one queue, the exits in another  # start
    while neither queue is empty:  # retrieve
        retrieve the shorter of their front paths  # retrieve
        if the other side has reached a neighbour:  # meet
            join the two paths: solved  # meet
        add each unvisited neighbour to its queue  # add
    there is no path  # fail
"""


def lines_of(pseudocode: str) -> tuple[CodeLine, ...]:
    lines = []
    for line in textwrap.dedent(pseudocode).strip().splitlines():
        text, _, comment = line.partition("  # ")
        events, _, marking = comment.partition("@")
        lines.append(CodeLine(text, tuple(events.split()), marking))
    return tuple(lines)
