"""A robot's map as ROS saves it: a grey picture, and a YAML file that says how to read it."""

import os
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import numpy as np
from PIL import Image

from mazetrace.errors import BadInput
from mazetrace.formats import bounds
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.ends import draft_from_blocks
from mazetrace.formats.pictures.decoding import flatten, open_image
from mazetrace.formats.pictures.signature import ros_settings
from mazetrace.formats.source import Source
from mazetrace.wording import quoted

_OCCUPIED, _UNKNOWN, _FREE, _WHITE = 0, 205, 254, 255  # ROS saves its maps in the first three.
_MOST_STRAY = 0.02  # A map that was touched up by hand has a few pixels of other greys.
_SAMPLED_SIDE = 200
_USUAL_FREE_THRESH = 0.196


def read_picture(image: Image.Image, source: Source) -> Draft | None:
    """Read a picture that a YAML file beside it names, or that is in the greys of ROS."""
    if source.path and (settings := _settings_beside(source.path)):
        source.assume("the YAML file of the same name describes this picture")
        return _draft(image, source.data, settings, source)
    if image.format in ("JPEG", "MPO") or image.mode not in ("L", "P", "RGB", "RGBA"):
        return None
    size = min(image.width, _SAMPLED_SIDE), min(image.height, _SAMPLED_SIDE)
    sample = image.resize(size, Image.Resampling.NEAREST).convert("L")
    shares = np.array(sample.histogram()) / (sample.width * sample.height)
    stray = 1 - shares[[_OCCUPIED, _UNKNOWN, _FREE, _WHITE]].sum()
    # Blurred or compressed walls have these greys too, but as few among many.
    if stray > min(_MOST_STRAY, shares[_UNKNOWN], shares[_FREE]) or not shares[_UNKNOWN]:
        return None
    return _draft(image, source.data, {}, source) if shares[_FREE] else None


def read_yaml(settings: dict[str, str], source: Source) -> Draft:
    named = settings["image"]
    if source.path is None:
        raise BadInput(f"this describes a robot's map; give its picture, {quoted(named)}, instead")
    files = (source.path.parent / name for name in (named, _name_in(settings)))
    if (file := next(filter(os.path.isfile, files), None)) is None:
        raise BadInput(f"the picture of this robot's map, {quoted(named)}, is not beside it")
    bounds.check_file_size(file.stat().st_size)
    data = file.read_bytes()
    return _draft(open_image(data), data, settings, source)


def _settings_beside(picture: Path) -> dict[str, str] | None:
    file = picture.with_suffix(".yaml")
    with suppress(OSError):  # The picture can still be read without it.
        settings = ros_settings(file.read_bytes()) if file.is_file() else None
        return settings if settings and _name_in(settings) == picture.name else None
    return None


def _name_in(settings: dict[str, str]) -> str:
    """The picture's name without its folder, which is often stale on another machine."""
    return PureWindowsPath(settings["image"]).name


def _draft(image: Image.Image, data: bytes, settings: dict[str, str], source: Source) -> Draft:
    """Make floor of the pixels that ROS calls free. Occupied and unknown ground are both wall."""
    try:
        free = float(settings.get("free_thresh", _USUAL_FREE_THRESH))
    except ValueError:
        raise BadInput("free_thresh in the map's YAML file is not a number") from None
    is_negated = (settings.get("negate", "0").lower() in ("1", "true")) != source.options.invert
    greys = np.arange(256)
    is_solid = (greys if is_negated else _WHITE - greys) / _WHITE >= free
    is_solid[_UNKNOWN] |= not is_negated  # ROS 2 saves a threshold that would make it free.
    source.assume("this is a robot's map, with a cell for each pixel, and unknown grey is wall")
    if is_negated and not source.options.invert:
        source.assume("light is wall, as negate says")
    draft = draft_from_blocks(is_solid[np.asarray(flatten(image).convert("L"))])
    draft.placement = Placement(data, 0, 0, image.width, image.height)
    return draft
