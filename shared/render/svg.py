"""Frames as SVG."""

from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

import numpy as np

from shared.errors import BadInput
from shared.maze import MAX_COST, Maze, walls_of
from shared.render.frame import Frame, State
from shared.render.overlays import (
    FAULT_ARM,
    FAULT_PEN,
    FAULT_RADIUS,
    MARK_OPACITY,
    arrowhead,
    mark_text_size,
)
from shared.render.palette import Palette, cost_shade
from shared.system.arrays import I64, Bools
from shared.system.bulk_text import filled_in

_MOST_CELLS = 1_100_000
_MARGIN = 12
_CAPTION = 26
_CAPTION_LETTER = 8  # About how wide a letter of the caption is.


def check_fits_svg(maze: Maze) -> None:
    if maze.size > _MOST_CELLS:
        raise BadInput(f"an SVG holds mazes of up to {_MOST_CELLS:,} cells; use PNG for this one")


def to_svg(panels: Sequence[tuple[str, Frame]], colours: Palette, longest_side: int) -> bytes:
    maze = panels[0][1].maze
    check_fits_svg(maze)
    pitch = min(48.0, longest_side / max(maze.rows, maze.cols))
    slot = max(maze.cols * pitch, *(len(caption) * _CAPTION_LETTER for caption, _ in panels))
    top = _MARGIN + _CAPTION * any(caption for caption, _ in panels)
    width, height = _MARGIN + (slot + _MARGIN) * len(panels), top + maze.rows * pitch + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="sans-serif">',
        f'<rect width="100%" height="100%" fill="{colours.background}"/>',
    ]
    for place, (caption, frame) in enumerate(panels):
        left = _MARGIN + (slot + _MARGIN) * place
        parts += [
            f'<text x="{left:g}" y="{top - 10}" font-size="14" fill="{colours.text}">'
            f"{escape(caption)}</text>",
            f'<g transform="translate({left:g} {top}) scale({pitch:g})">',
            *_maze(frame, colours),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"]).encode()


def _maze(frame: Frame, colours: Palette) -> Iterator[str]:
    """In units of one cell."""
    maze, states = frame.maze, frame.states(path_as=frame.state_under_line)

    def area(cells: Bools, colour: str, opacity: float = 1) -> str:
        y, x, length = _runs(cells)
        boxes = filled_in("M{} {}h{}v1h-{}z", x, y, length, length)
        paint = f'fill="{colour}" opacity="{opacity:g}" shape-rendering="crispEdges"'
        return f'<path d="{boxes}" {paint}/>'

    def filled(state: State) -> str:
        return area(states == state, colours.of(state))

    yield f'<rect width="{maze.cols}" height="{maze.rows}" fill="{colours.floor}"/>'
    yield from map(filled, [State.WAITING, State.RETRIEVED, State.PATH, State.WALL])
    if maze.costs is not None:
        for cost in range(2, MAX_COST + 1):
            yield area(maze.costs == cost, colours.costly, cost_shade(cost))
    if frame.has_failed:
        rows, cols = frame.path_cells
        dots = filled_in("M{}.5 {}.5h0", cols, rows)
        pen = f'stroke="{colours.attempt}" stroke-width=".36" stroke-linecap="round"'
        yield f'<path d="{dots}" {pen}/>'
    elif len(frame.path):
        rows, cols = frame.path_cells
        points = filled_in("{}.5,{}.5 ", cols, rows).rstrip()
        yield (
            f'<polyline points="{points}" fill="none" stroke="{colours.line}" stroke-width=".24" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )
        yield f'<circle cx="{cols[-1]}.5" cy="{rows[-1]}.5" r=".28" fill="{colours.line}"/>'
    yield from map(filled, [State.EXIT, State.ENTRANCE])
    if maze.style == "walls":
        upright, level = walls_of(frame.walls())
        y, x, length = _runs(level)
        lines = filled_in("M{} {}h{}", x, y, length)
        lines += filled_in("M{} {}v{}", *_runs(upright.T))
        pen = f'stroke="{colours.wall}" stroke-width=".11" stroke-linecap="square"'
        yield f'<path d="{lines}" {pen}/>'
    for (row, col), letter, _ in frame.labelled_ends():
        yield (
            f'<text transform="translate({col}.5 {row}.73) scale(.04)" font-size="16" '
            f'font-weight="bold" text-anchor="middle" fill="{colours.on_terminal}">{letter}</text>'
        )
    yield from _overlays(frame, colours)


def _overlays(frame: Frame, colours: Palette) -> Iterator[str]:
    for (row, col), text, colour in frame.marks():
        if colour:
            yield f'<path d="M{col} {row}h1v1h-1z" fill="{colour}" opacity="{MARK_OPACITY}"/>'
        if text:
            size = mark_text_size(text)
            place = f"translate({col}.5 {row + 0.5 + size / 3:g}) scale({size / 16:g})"
            yield (
                f'<text transform="{place}" '
                f'font-size="16" text-anchor="middle" fill="{colours.text}">{escape(text)}</text>'
            )
    if (agent := frame.agent) is not None:
        row, col = agent.cell
        points = " ".join(f"{col + 0.5 + x:g},{row + 0.5 + y:g}" for x, y in arrowhead(agent))
        yield f'<polygon points="{points}" fill="{colours.text}"/>'
    if frame.fault_cell is not None:
        (row, col), arm = frame.fault_cell, FAULT_ARM
        yield (
            f'<g class="fault" transform="translate({col}.5 {row}.5)" stroke="{colours.fault}" '
            f'stroke-width="{FAULT_PEN}"><circle r="{FAULT_RADIUS}" fill="{colours.floor}"/>'
            f'<path d="M-{arm} -{arm}L{arm} {arm}M-{arm} {arm}L{arm} -{arm}"/></g>'
        )


def _runs(mask: Bools) -> tuple[I64, I64, I64]:
    """The row, the first column and the length of each horizontal run."""
    rows, cols = np.nonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))), axis=1))
    return rows[::2], cols[::2], cols[1::2] - cols[::2]
