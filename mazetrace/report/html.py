"""The report as one HTML file with its pictures inside."""

import base64
from collections.abc import Sequence

import jinja2

from mazetrace.render.captions import caption
from mazetrace.render.frame import Frame, State
from mazetrace.render.image import draw_image, png_bytes
from mazetrace.render.palette import LEGEND, LIGHT, legend_for
from mazetrace.report.document import Block, Heading, Pictures

_PICTURE_PIXELS = 720


def to_html(blocks: Sequence[Block]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mazetrace.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"inline": _inline, "picture": _picture}
    # Each heading starts a section, which lets a printer keep a maze and its table on one page.
    sections: list[list[tuple[str, Block]]] = []
    for block in blocks:
        if isinstance(block, Heading):
            sections.append([])
        sections[-1].append((type(block).__name__, block))
    pictures = [block for block in blocks if isinstance(block, Pictures)]
    frames = [frame for block in pictures for frame in block.frames.values()]
    states = legend_for(frames)
    names = LEGEND | {State.PATH: "Path found"}
    template = environment.get_template("report.html.jinja")
    return template.render(
        sections=sections,
        legend=[(names[state], state) for state in states],
        has_costs=any(frame.maze.costs is not None for frame in frames),
        first_pictures=pictures[0] if pictures else None,
        colours=LIGHT,
        caption=caption,
    )


def _inline(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def _picture(frame: Frame) -> bytes:
    return png_bytes(draw_image(frame, LIGHT, _PICTURE_PIXELS))
