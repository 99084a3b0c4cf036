"""Which symbols of a drawing mark its entrance and its exits."""

from collections.abc import Callable

from mazetrace.formats.guess.legend import Legend
from mazetrace.formats.source import Source
from mazetrace.maze.characters import ENTRANCE_AND_EXIT

COMMON_MARKERS = "SE&ABGFP"

# The symbols are in order of preference.
_ENTRANCES = "S&AP@MRUO🚶🏃🐭🐁"
_EXITS = "EGFBDTCX$*🏁🚩🎯🧀329"
_CUSTOMARY = {("S", "E"), ("S", "G"), ("S", "F"), ("A", "B"), ("&", "E"), ("&", "")}
_MOST_ODD_MARKS = 8  # More of one symbol are coins or a route.
_ODD_MARKER = 1.0  # Some symbol is rare in any table, so such a mark says less.
_ODD_MARKER_BESIDE_NUMBERS = 4.0


def choose_markers(
    counts: dict[str, int], legend: Legend, source: Source, name_of: Callable[[str], str] = repr
) -> tuple[str, str]:
    """The entrance's symbol and the exits', out of those that are neither wall nor floor."""
    if legend.entrance in counts and legend.exit in counts:
        return legend.entrance, legend.exit
    counts = {s: n for s, n in counts.items() if n <= _MOST_ODD_MARKS or s in COMMON_MARKERS}
    entrance, exit_ = _by_custom(counts)
    # A symbol that is used once is there to mark something, if there is an end left to mark.
    single = sorted(s for s, count in counts.items() if count == 1 and s not in entrance + exit_)
    if len(single) == (not entrance) + (not exit_) and entrance != ENTRANCE_AND_EXIT:
        entrance, exit_ = entrance or single[0], exit_ or single[-1]
    if (entrance, exit_) in _CUSTOMARY and len(single) > 1 and not source.options.entrance:
        what = f"{entrance!r} and {exit_!r} mark the ends, and not the other rare symbols"
        source.assume(what, "--entrance or --exit")
    if (entrance, exit_) not in _CUSTOMARY:
        # A file that gives its ends as numbers has no need to mark them.
        is_odd = bool((entrance + exit_).strip(COMMON_MARKERS))
        source.doubt += _ODD_MARKER_BESIDE_NUMBERS if is_odd and source.positions else 0
        if entrance not in ("", "S") and source.options.entrance is None:
            source.assume(f"{name_of(entrance)} marks the entrance", "--entrance", _ODD_MARKER)
        if exit_ not in ("", "E", "G", "F") and not source.options.exits:
            source.assume(f"{name_of(exit_)} marks the exit", "--exit", _ODD_MARKER)
    return entrance, exit_ + entrance if entrance == ENTRANCE_AND_EXIT else exit_


def _by_custom(counts: dict[str, int]) -> tuple[str, str]:
    # These are the initials of in and out, entrance and exit or finish, départ and arrivée or fin.
    for entrance, exit_ in ("IO", "EX", "EF", "XY", "DA", "DF"):
        if not {"S", "B"} & counts.keys() and entrance in counts and exit_ in counts:
            return entrance, exit_
    for entrance in "ID" if "S" in counts and not {"E", "G", "F"} & counts.keys() else "":
        if entrance in counts:  # In Romance languages, S is for the way out.
            return entrance, "S"
    entrance = next((symbol for symbol in _ENTRANCES if symbol in counts), "")
    for first, second in ("23", "29", "12", "34"):
        if not entrance and first in counts and second in counts:
            return first, second
    return entrance, next((s for s in _EXITS if s in counts and s != entrance), "")
