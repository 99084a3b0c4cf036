"""Deciding where the entrance and the exits are, when a file says so badly or not at all."""

from mazetrace.errors import BadInput
from mazetrace.formats.border import border_gaps, first_and_last
from mazetrace.formats.draft import Draft
from mazetrace.formats.positions import ends_from
from mazetrace.formats.rooms import micromouse_ends
from mazetrace.formats.source import Source
from mazetrace.maze.cells import SOLID, block_cells
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.maze.reach import fewest_moves
from mazetrace.system.arrays import Bools

_GAPS_TRIED = 4  # Each takes a search of the maze.


def finish(draft: Draft, source: Source) -> Maze:
    options = source.options
    entrances = [options.entrance] if options.entrance else draft.entrances
    exits = list(options.exits) or draft.exits
    if (positions := source.positions) is not None and not (entrances and exits):
        if positions.is_one_end and positions.entrance and entrances:
            positions = positions._replace(entrance=None, exits=(positions.entrance,))
        given = ends_from(positions, draft.cells != SOLID, source)
        entrances, exits = entrances or list(given.entrances), exits or list(given.exits)
    if len(entrances) > 1:
        what = f"the first of {len(entrances)} entrances, at {_named(entrances[:1])}, is the one"
        source.assume(what, "--entrance")
    if options.for_a_mouse and draft.style == "walls":
        start, centre, _ = micromouse_ends(*draft.cells.shape)
        entrances, exits = entrances or [start], exits or centre
    if not entrances or not exits:
        entrance, guessed, why = _guess(draft, [*entrances, *exits])
        guesses = {} if entrances else {"--entrance": f"the entrance is {_named([entrance])}"}
        guesses |= {} if exits else {"--exit": f"the exit is {_named(guessed)}"}
        source.assume(f"{' and '.join(guesses.values())}, {why}", " or ".join(guesses))
        entrances, exits = entrances or [entrance], exits or guessed
    return Maze(draft.cells, entrances[0], exits, draft.style, draft.costs)


def draft_from_blocks(solid: Bools) -> Draft:
    return Draft(block_cells(solid), "blocks", gaps=lambda: border_gaps(~solid))


def _guess(draft: Draft, known: list[Cell]) -> tuple[Cell, list[Cell], str]:
    gaps = [gap for gap in draft.gaps() if not set(gap) & set(known)]
    if len(gaps) >= (1 if known else 2):
        return (
            gaps[0][0],
            [_last_gap_joined_to([*known, gaps[0][0]][0], gaps, draft)],
            "by the gaps in the border",
        )
    if draft.custom is not None:
        return draft.custom
    floor = draft.cells != SOLID
    if not floor.any():
        raise BadInput("every cell is wall; --wall or --invert changes what counts as wall")
    first, last = first_and_last(floor)
    if gaps:
        return gaps[0][0], [first if gaps[0][-1] == last else last], "by the one gap in the border"
    # Where one end is known, the other must not land on it.
    entrance, exit_ = last if first in known else first, first if last in known else last
    return entrance, [exit_], "for want of markers"


def _last_gap_joined_to(start: Cell, gaps: list[list[Cell]], draft: Draft) -> Cell:
    """Of several gaps, one may only open into a closed pocket."""
    others = [gap[-1] for gap in gaps if start not in gap][::-1][:_GAPS_TRIED]
    is_inside = all(0 <= place < side for place, side in zip(start, draft.cells.shape, strict=True))
    tried = others if others[1:] and is_inside else []
    joined = (cell for cell in tried if fewest_moves(draft.cells, start, [cell]) is not None)
    return next(joined, gaps[-1][-1])


def _named(cells: list[Cell]) -> str:
    return " or ".join(f"{row},{col}" for row, col in cells)
