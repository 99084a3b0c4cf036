"""Deciding where the entrance and the exits are, when a file says so badly or not at all."""

from mazetrace.errors import BadInput
from mazetrace.formats.border import border_gaps, first_and_last
from mazetrace.formats.draft import Draft
from mazetrace.formats.rooms import micromouse_ends
from mazetrace.formats.source import Positions, Source
from mazetrace.limits import MAX_EXITS
from mazetrace.maze.cells import SOLID, block_cells
from mazetrace.maze.direction import Cell
from mazetrace.maze.maze import Maze
from mazetrace.maze.reach import fewest_moves
from mazetrace.system.arrays import Bools

_GAPS_TRIED = 4  # Each takes a search of the maze.
_BLIND, _BY_GAPS = "for want of markers", "by the gaps in the border"
_EXITS_NAMED = 4  # A note only counts more exits than these, so that it stays one line.
EITHER_END = "--entrance or --exit"
_ASK = "give --entrance R,C and --exit R,C"


def draft_from_blocks(solid: Bools) -> Draft:
    return Draft(block_cells(solid), "blocks", gaps=lambda: border_gaps(~solid))


def finish(draft: Draft, source: Source) -> Maze:
    options = source.options
    entrance, exits, is_blind = ends_of(draft, source)
    spare = which_are_the_ends(source.spare_marks) if is_blind and source.spare_marks else ""
    question = source.unsure_ends or spare
    if question and not (options.entrance or options.exits or options.for_a_mouse):
        raise BadInput(question)
    return Maze(draft.cells, entrance, exits, draft.style, draft.costs)


def which_are_the_ends(marks: str) -> str:
    return f"nothing shows which of {marks} are the ends; {_ASK}"


def either_of(one: list[Cell], other: list[Cell], has_entrance: bool = True) -> str:
    """Ask for the options that give one of two lists of ends, each with its entrance first."""
    flags = ["--entrance"] * has_entrance + ["--exit"] * (len(one) - has_entrance)
    options = (
        " ".join(f"{flag} {named([cell])}" for flag, cell in zip(flags, cells, strict=True))
        for cells in (one, other)
    )
    return f"give {', or '.join(options)}"


def ends_of(draft: Draft, source: Source) -> tuple[Cell, list[Cell], bool]:
    """Return the entrance, the exits, and whether nothing at all pointed to one of them."""
    options = source.options
    entrances = [options.entrance] if options.entrance else draft.entrances
    exits = list(options.exits) or draft.exits
    if (positions := source.positions) is not None and not (entrances and exits):
        cells = _cells_at(positions, draft, source)
        is_the_other_end = positions.is_a_guess and len(cells) == 1 and entrances
        first_exit = 0 if is_the_other_end or positions.entrance is None else 1
        entrances, exits = entrances or cells[:first_exit], exits or cells[first_exit:]
        if (positions.is_a_guess or draft.exits) and not options.exits:
            exits = [cell for cell in exits if cell not in entrances]  # E may stand for entrance.
    if len(entrances) > 1:
        what = f"the first of {len(entrances)} entrances, at {named(entrances[:1])}, is the one"
        source.assume(what, "--entrance")
    if options.for_a_mouse and draft.style == "walls":
        start, centre, _ = micromouse_ends(*draft.cells.shape)
        entrances, exits = entrances or [start], exits or centre
    if entrances and exits:
        return entrances[0], exits, False
    entrance, guessed, why = _guess(draft, entrances, exits)
    # A wide gap may be only a ragged edge, so it takes a door to outweigh two like marks.
    has_a_door = why != _BLIND and all(len(gap) == 1 for gap in draft.gaps())
    if len(exits) == len("SE") and not (has_a_door or options.exits):
        entrance, exits, guessed, why = exits[0], [], exits[1:], "since one mark stands at both"
    guesses = {} if entrances else {"--entrance": f"the entrance is {named([entrance])}"}
    some = named(guessed) if len(guessed) <= _EXITS_NAMED else f"any of {len(guessed):,} cells"
    guesses |= {} if exits else {"--exit": f"the exit is {some}"}
    source.assume(f"{' and '.join(guesses.values())}, {why}", " or ".join(guesses))
    return (entrances or [entrance])[0], exits or guessed, why == _BLIND


def moves_between(draft: Draft, entrance: Cell, exits: list[Cell]) -> int | None:
    are_floor = all(_is_floor(draft, cell) for cell in (entrance, *exits))
    return fewest_moves(draft.cells, entrance, exits) if are_floor else None


def named(cells: list[Cell]) -> str:
    return " or ".join(f"{row},{col}" for row, col in cells)


def _is_floor(draft: Draft, cell: Cell) -> bool:
    (row, col), (rows, cols) = cell, draft.cells.shape
    return bool(0 <= row < rows and 0 <= col < cols and draft.cells[cell] != SOLID)


def _cells_at(positions: Positions, draft: Draft, source: Source) -> list[Cell]:
    """Read the pairs in the likeliest way that puts them all on the floor, the entrance first."""
    pairs = [*filter(None, [positions.entrance]), *positions.exits]
    likelier = bool(positions.x_first)
    orders = [likelier] if positions.is_order_known else [likelier, not likelier]
    readings = {}
    for origin, x_first in [(origin, x_first) for origin in (0, 1) for x_first in orders]:
        cells = [
            (b - origin, a - origin) if x_first else (a - origin, b - origin) for a, b in pairs
        ]
        if all(_is_floor(draft, cell) for cell in cells):
            readings[f"{'x y' if x_first else 'row col'} from {origin}"] = cells
    if positions.is_a_guess and (readings or len(pairs) == 1):
        meaning = "an end" if len(pairs) == 1 else "the ends"
        meaning = meaning if readings else "not about the maze"
        numbers = " and ".join(named([pair]) for pair in pairs)
        source.assume(f"the numbers {numbers} in {positions.given_by} are {meaning}", EITHER_END)
    elif not readings:
        rows, cols = draft.cells.shape
        cause = f"this has {positions.given_by}'s entrance or exit in a wall or off the grid"
        raise BadInput(f"read as a {rows}x{cols} maze, {cause}; {_ASK}")
    name, cells = next(iter(readings.items()), ("", []))
    swapped = readings.get(name.replace("row col", "x y"), cells)
    if positions.x_first is None and swapped != cells:
        cause = f"nothing shows whether {positions.given_by} gives positions as row col or x y"
        source.unsure_ends = f"{cause}; {either_of(cells, swapped, bool(positions.entrance))}"
    is_plain = positions.is_order_known and name.endswith("0")
    if not is_plain and any(other != cells for other in readings.values()):
        source.assume(f"{positions.given_by} gives positions as {name}", EITHER_END)
    return cells


def _guess(draft: Draft, entrances: list[Cell], exits: list[Cell]) -> tuple[Cell, list[Cell], str]:
    known = [*entrances, *exits]
    gaps = [gap for gap in draft.gaps() if not set(gap) & set(known)]
    if entrances and gaps:  # Any way out will do.
        return entrances[0], [cell for gap in gaps for cell in gap][:MAX_EXITS], _BY_GAPS
    if len(gaps) >= (1 if known else 2):
        # Of several gaps, one may only open into a closed pocket.
        start, others = [*known, gaps[0][0]][0], [gap[-1] for gap in gaps[0 if known else 1 :]]
        tried = others[::-1][:_GAPS_TRIED] if len(others) > 1 else []
        joined = (cell for cell in tried if moves_between(draft, start, [cell]) is not None)
        return gaps[0][0], [next(joined, others[-1])], _BY_GAPS
    if draft.custom is not None:
        return draft.custom
    floor = draft.cells != SOLID
    if not floor.any():
        raise BadInput("every cell is wall; --wall or --invert changes what counts as wall")
    first, last = first_and_last(floor)
    if gaps:
        return gaps[0][0], [first if gaps[0][-1] == last else last], "by the one gap in the border"
    # Where one end is known, the other must not land on it.
    return last if first in known else first, [first if last in known else last], _BLIND
