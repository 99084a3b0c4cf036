"""Searches as PNG, SVG or animated GIF: side by side, each under its name and counts."""

import io
from collections.abc import Callable, Sequence
from pathlib import PurePath

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from shared.errors import BadInput
from shared.render.frame import Frame
from shared.render.image import draw_image, png_bytes
from shared.render.palette import Palette, blend, rgb
from shared.render.svg import to_svg
from shared.trace.replay import Replay

KINDS = ("png", "svg", "gif")
USUAL_SIDE = {"png": 1_200, "svg": 900, "gif": 640}

_MOST_GIF_FRAMES = 150
_SHORTEST_GIF_FRAME_MS = 20  # Browsers slow down anything quicker.
_LAST_FRAME_MS = 2_000
_MARGIN = 12
_FONT_SIZE = 16

Named = tuple[str, Frame]


def kind_of(path: PurePath) -> str:
    if (kind := path.suffix.lower().removeprefix(".")) not in KINDS:
        raise BadInput(f"a picture's name must end in .png, .svg or .gif, and {path.name} does not")
    return kind


def still(frames: Sequence[Named], kind: str, colours: Palette, side: int | None = None) -> bytes:
    panels = [(_caption(*named), named[1]) for named in frames]
    if kind == "svg":
        return to_svg(panels, colours, side or USUAL_SIDE[kind])
    return png_bytes(_sheet(panels, colours, side or USUAL_SIDE[kind]))


def animation(
    replays: Sequence[tuple[str, Replay]],
    colours: Palette,
    delay_ms: float,
    progress: Callable[[int, int], None],
    side: int | None = None,
    last_step: int | None = None,
) -> bytes:
    """A long search is sampled at even intervals. The first and the last step always show."""
    length = max(len(replay) for _, replay in replays)
    length = length if last_step is None else min(length, last_step)
    steps = np.unique(np.linspace(0, length, _MOST_GIF_FRAMES).round().astype(int)).tolist()
    palette = _gif_palette(colours)
    images: list[Image.Image] = []
    # From the end, where captions are widest, so that every frame can be given that width.
    for step in reversed(steps):
        progress(len(images), len(steps))
        frames = [(name, Frame.at(replay, step)) for name, replay in replays]
        panels = [(_caption(*named), named[1]) for named in frames]
        width = images[0].width if images else None
        sheet = _sheet(panels, colours, side or USUAL_SIDE["gif"], width)
        images.append(sheet.quantize(palette=palette, dither=Image.Dither.NONE))
    first, *rest = reversed(images)
    durations = [min(max(delay_ms, _SHORTEST_GIF_FRAME_MS), 60_000)] * len(rest) + [_LAST_FRAME_MS]
    buffer = io.BytesIO()
    duration = durations if rest else durations[0]
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)
    return buffer.getvalue()


def _caption(name: str, frame: Frame) -> str:
    if frame.replay is None:
        return ""
    return (
        f"{name}: {frame.created:,} created, {frame.retrieved:,} retrieved, "
        f"path {frame.path_length:,}"
    )


def _sheet(
    panels: Sequence[Named], colours: Palette, side: int, width: int | None = None
) -> Image.Image:
    font = ImageFont.load_default(_FONT_SIZE)
    pictures = [draw_image(frame, colours, side) for _, frame in panels]
    if width is None:
        slot = max(pictures[0].width, *(int(font.getlength(caption)) for caption, _ in panels))
        width = _MARGIN + (slot + _MARGIN) * len(panels)
    top = _MARGIN + (_FONT_SIZE + 10) * any(caption for caption, _ in panels)
    sheet = Image.new("RGB", (width, top + pictures[0].height + _MARGIN), colours.background)
    for place, (picture, (caption, _)) in enumerate(zip(pictures, panels, strict=True)):
        left = _MARGIN + (width - _MARGIN) // len(panels) * place
        sheet.paste(picture, (left, top))
        ImageDraw.Draw(sheet).text((left, _MARGIN - 1), caption, colours.text, font)
    return sheet


def _gif_palette(colours: Palette) -> Image.Image:
    """One palette for all frames, with the shades that the edges of letters need."""
    pairs = [(colours.background, colours.text)]
    pairs += [(end, colours.on_terminal) for end in (colours.entrance, colours.exit)]
    shades = [blend(rgb(a), rgb(b), n / 5) for a, b in pairs for n in range(6)]
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for ink in [*colours.inks, *shades] for channel in ink])
    return holder
