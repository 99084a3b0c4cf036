"""A file may hold a maze or a graph. This decides which, and hands it to the right reader."""

from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.formats.detect import Reading, read_maze
from mazetrace.formats.read_options import GRAPH_FORMATS, ReadOptions
from mazetrace.formats.writers import Written, write_maze
from mazetrace.graph.files import detect, text_form
from mazetrace.graph.graph import Graph
from mazetrace.maze.maze import as_maze
from mazetrace.maze.world import World
from mazetrace.wording import quoted


def read_world(data: bytes, options: ReadOptions, path: Path | None = None) -> Reading:
    format = options.format
    if format is None and not (options.wall or options.invert):
        format = detect.format_of(data, has_named_ends=bool(options.start or options.goals))
    if format is None or format not in GRAPH_FORMATS:
        _check_ends_are_cells(options)
        return read_maze(data, options, path)
    is_told = options.format or options.start or options.goals or format != "graph"
    if not is_told and (maze := _maze_beside_a_caption(data, options, path)):
        return maze
    draft = detect.read_draft(data, format)
    return Reading(draft.finish(*_named_ends(options)), draft.assumptions, format)


def _maze_beside_a_caption(data: bytes, options: ReadOptions, path: Path | None) -> Reading | None:
    """A caption can pass for edges, and walls for comments. The larger of the two readings wins."""
    if not (words := detect.words_if_a_caption(data)):
        return None
    try:
        reading = read_maze(data, options, path)
    except BadInput as error:
        # Only a refusal that found no maze at all has advice. Any other names a maze's fault.
        if not error.advice and data.count(b"\n#") > words:
            raise
        return None
    return reading if reading.maze.size > words else None


def with_ends_asked(world: World, options: ReadOptions) -> World:
    if isinstance(world, Graph):
        return world.with_ends(*_named_ends(options))
    _check_ends_are_cells(options)
    return as_maze(world).with_ends(options.entrance, options.exits)


def write_world(world: World, kind: str = "txt") -> Written:
    if not isinstance(world, Graph):
        return write_maze(as_maze(world), kind)
    if kind != "txt":
        raise BadInput(f"a graph is written in our text form, so name it .txt, and not .{kind}")
    return Written(text_form.write(world).encode(), [])


def _named_ends(options: ReadOptions) -> tuple[str | None, list[str]]:
    """A node may have a name such as 1,2, which the command line has taken for a cell."""
    start = options.start or (options.entrance and "{},{}".format(*options.entrance))
    return start, [*options.goals, *(f"{row},{col}" for row, col in options.exits)]


def _check_ends_are_cells(options: ReadOptions) -> None:
    if name := options.start or next(iter(options.goals), None):
        raise BadInput(f"in a maze, a cell is ROW,COL, such as 0,3, not {quoted(name)}")
