"""Searches as PNG, SVG or animated GIF: side by side, each under its name and counts."""

import io
from collections.abc import Callable, Sequence
from pathlib import PurePath

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from shared.errors import BadInput
from shared.protocol.run_mirror import RunMirror
from shared.render.captions import caption
from shared.render.frame import Frame
from shared.render.image import draw_image, png_bytes
from shared.render.palette import Palette, blend, rgb
from shared.render.run_frames import frames_at
from shared.render.svg import to_svg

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
    panels = [(caption(name, frame), frame) for name, frame in frames]
    if kind == "svg":
        return to_svg(panels, colours, side or USUAL_SIDE[kind])
    return png_bytes(_sheet(panels, colours, side or USUAL_SIDE[kind]))


def animation(
    mirror: RunMirror,
    colours: Palette,
    delay_ms: float,
    progress: Callable[[int, int], None],
    side: int | None = None,
    last_step: int | None = None,
) -> bytes:
    """A long search is sampled at even intervals. The first and the last step always show."""
    length = mirror.state.length if last_step is None else min(mirror.state.length, last_step)
    steps = np.unique(np.linspace(0, length, _MOST_GIF_FRAMES).round().astype(int)).tolist()
    palette = _gif_palette(colours)
    images: list[Image.Image] = []
    # Every frame of a GIF has one size, so each leaves room for the widest caption of all.
    captions_width = 0
    for step in steps:
        progress(0, len(steps))
        texts = [caption(name, frame) for name, frame in named_frames(mirror, step)]
        captions_width = max(captions_width, _width_of(texts))
    for step in steps:
        progress(len(images), len(steps))
        panels = [(caption(name, frame), frame) for name, frame in named_frames(mirror, step)]
        sheet = _sheet(panels, colours, side or USUAL_SIDE["gif"], captions_width)
        images.append(sheet.quantize(palette=palette, dither=Image.Dither.NONE))
    first, *rest = images
    durations = [min(max(delay_ms, _SHORTEST_GIF_FRAME_MS), 60_000)] * len(rest) + [_LAST_FRAME_MS]
    buffer = io.BytesIO()
    duration = durations if rest else durations[0]
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)
    return buffer.getvalue()


def named_frames(mirror: RunMirror, step: int) -> list[Named]:
    names = [search.spec.label for search in mirror.state.searches]
    return list(zip(names, frames_at(mirror, step), strict=True))


def _width_of(texts: Sequence[str]) -> int:
    font = ImageFont.load_default(_FONT_SIZE)
    return max(int(font.getlength(text)) for text in texts)


def _sheet(
    panels: Sequence[Named], colours: Palette, side: int, captions_width: int | None = None
) -> Image.Image:
    font, texts = ImageFont.load_default(_FONT_SIZE), [text for text, _ in panels]
    pictures = [draw_image(frame, colours, side) for _, frame in panels]
    slot = max(pictures[0].width, captions_width or _width_of(texts))
    top = _MARGIN + (_FONT_SIZE + 10) * any(texts)
    size = _MARGIN + (slot + _MARGIN) * len(panels), top + pictures[0].height + _MARGIN
    sheet = Image.new("RGB", size, colours.background)
    for place, (picture, text) in enumerate(zip(pictures, texts, strict=True)):
        left = _MARGIN + (slot + _MARGIN) * place
        sheet.paste(picture, (left, top))
        ImageDraw.Draw(sheet).text((left, _MARGIN - 1), text, colours.text, font)
    return sheet


def _gif_palette(colours: Palette) -> Image.Image:
    """One palette for all frames, with the shades that the edges of letters need."""
    pairs = [(colours.background, colours.text)]
    pairs += [(end, colours.on_terminal) for end in (colours.entrance, colours.exit)]
    pairs += [(colours.floor, colours.fault)]
    shades = [blend(rgb(a), rgb(b), n / 5) for a, b in pairs for n in range(6)]
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for ink in [*colours.inks, *shades] for channel in ink])
    return holder
