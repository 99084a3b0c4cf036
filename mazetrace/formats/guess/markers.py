"""Which symbols of a drawing mark its entrance and its exits."""

from collections.abc import Callable

from mazetrace.formats.ends import named, which_are_the_ends
from mazetrace.formats.source import Source
from mazetrace.maze.characters import ENTRANCE_AND_EXIT
from mazetrace.maze.direction import Cell

COMMON_MARKERS = "SE&ABGFP"

# Each pair is an entrance and an exit, and the likeliest come first. After the customary ones are
# the initials of words such as início and saída, in and out, or départ and arrivée.
_CUSTOMARY = ["SE", "SG", "SF", "AB"]
_PAIRS = [*_CUSTOMARY, "IS", "DS", "SD", "IO", "EX", "EF", "XY", "DA", "DF", "23", "29", "12", "34"]
# These pairs come before other lone symbols, but for a game's player and the ends of a count.
_KNOWN, _ALSO_ENDS = ["SG", "IF", "23"], "P@149"
_ENTRANCES = "SAP@MRIUO🚶🏃🐭🐁"
_EXITS = "EGFDTCX$*🏁🚩🎯🧀39"
_ENTRANCE_IF_ALONE = "X*"  # Beside another mark these are the exit. Alone they may be the walker.
_MOST_ODD_MARKS = 8  # More of one symbol are coins or a route.
_ODD_MARKER, _ODD_AMONG_RIVALS = 1.0, 2.0  # Some symbol is rare in any table, so these say less.


def choose_markers(
    counts: dict[str, int],
    cell_of: Callable[[str], Cell],
    is_early: Callable[[Cell], bool],
    source: Source,
    name_of: Callable[[str], str] = repr,
) -> tuple[str, str]:
    """Return the entrance's symbol and the exits', out of those that are neither wall nor floor.

    `is_early` says whether a lone mark in a cell is likelier to be the entrance than the exit.
    """
    legend, positions = source.legend, source.positions
    if ENTRANCE_AND_EXIT in counts and "S" not in counts:
        return ENTRANCE_AND_EXIT, ENTRANCE_AND_EXIT + "E"
    if legend.entrance in counts and legend.exit in counts and legend.entrance != legend.exit:
        return legend.entrance, legend.exit
    # A file that names both ends as numbers has no need of unusual marks.
    is_named = positions and positions.entrance and positions.exits and not positions.is_a_guess
    most = 0 if is_named else _MOST_ODD_MARKS
    counts = {s: count for s, count in counts.items() if count <= most or s in COMMON_MARKERS}
    entrance, exit_ = _likeliest(counts, cell_of, is_early)

    def as_written(symbol: str) -> str:
        """A grid holds its letters as capitals, whichever the file has."""
        is_a_letter = symbol.isupper() and name_of(symbol) == repr(symbol)
        is_small = is_a_letter and symbol not in source.text and symbol.lower() in source.text
        return repr(symbol.lower()) if is_small else name_of(symbol)

    if entrance + exit_ not in _CUSTOMARY:
        if entrance not in ("", "S") and source.options.entrance is None:
            source.assume(f"{as_written(entrance)} marks the entrance", "--entrance", _ODD_MARKER)
        if exit_ not in ("", "E", "G", "F") and not source.options.exits:
            source.assume(f"{as_written(exit_)} marks the exit", "--exit", _ODD_MARKER)
    # Beside S, several E are exits. Beside a game's player they may as well be its enemies.
    as_rare = 1 if entrance == "S" else counts.get(exit_, 1)
    rivals = [s for s, count in counts.items() if count <= as_rare and s not in entrance + exit_]
    rivals = [symbol for symbol in rivals if symbol.isalnum() or symbol in _ENTRANCES + _EXITS]
    is_known = entrance + exit_ in _KNOWN and not set(rivals) & set(_ALSO_ENDS)
    is_known = is_known or (exit_ == "E" and as_rare == 1)
    spare = [symbol for symbol in counts if symbol.isalpha() and symbol not in entrance + exit_]
    if rivals or (spare and len(entrance + exit_) == 1):
        marks = [*entrance, *exit_, *(rivals or spare)][:_MOST_ODD_MARKS]
        places = [f"{as_written(s)} at {named([cell_of(s)])}" for s in marks]
        if not rivals:
            source.spare_marks = ", ".join(places)
        elif not (entrance and is_known):
            source.unsure_ends = which_are_the_ends(", ".join(places))
        elif not source.options.entrance:
            what = f"{places[0]} and {places[1]} mark the ends, and not {', '.join(places[2:])}"
            source.assume(what, "--entrance or --exit", 0 if entrance == "S" else _ODD_AMONG_RIVALS)
    return entrance, exit_


def is_nearer_the_top_left(shape: tuple[int, ...], cell: Cell) -> bool:
    return 2 * sum(cell) < sum(shape) - len(shape)


def _likeliest(
    counts: dict[str, int], cell_of: Callable[[str], Cell], is_early: Callable[[Cell], bool]
) -> tuple[str, str]:
    for entrance, exit_ in map(tuple, _PAIRS):
        if {entrance, exit_} <= counts.keys() and counts.keys() & set("SE") <= {entrance, exit_}:
            is_either_way = exit_ + entrance in _PAIRS
            is_reversed = is_either_way and sum(cell_of(exit_)) < sum(cell_of(entrance))
            return (exit_, entrance) if is_reversed else (entrance, exit_)
    if len(counts) == 1 == sum(counts.values()):
        [symbol] = counts
        is_a_door = symbol == "E" and 0 in cell_of(symbol)  # E may stand for entrance.
        if (is_a_door or symbol in _ENTRANCE_IF_ALONE) and is_early(cell_of(symbol)):
            return symbol, ""
    entrance = next((symbol for symbol in _ENTRANCES if symbol in counts), "")
    exit_ = next((symbol for symbol in _EXITS if symbol in counts), "")
    # A symbol that is used once is there to mark something, if there is an end left to mark.
    single = [s for s, count in counts.items() if count == 1 and s not in entrance + exit_]
    if len(single) == (not entrance) + (not exit_) > 0:
        # Numbers count up from the entrance. Other marks follow the order of reading.
        single.sort(key=None if all(map(str.isdigit, single)) else cell_of)
        return entrance or single[0], exit_ or single[-1]
    if len(single) == 1 and not (entrance or exit_):
        return (single[0], "") if is_early(cell_of(single[0])) else ("", single[0])
    return entrance, exit_ or ("2" if "2" in counts else "")
