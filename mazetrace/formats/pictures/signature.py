"""Telling a picture by its first bytes, without the wait for Pillow to load."""

import re

from mazetrace.errors import BadInput
from mazetrace.formats.catalog import function_at
from mazetrace.formats.draft import Draft
from mazetrace.formats.source import Source

_PICTURE = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\x00\x00\x00\x00|RIFF.{4}WEBPVP8"
    rb"|II[*+]\x00|MM\x00[*+]",
    re.S,
)

# PBM, PGM and PPM begin as text does, so their whole header must be there: the kind, the width,
# the height and, in all but PBM, the value of white.
_GAP = rb"(?:\s|#[^\r\n]*+)++"
_SIZE = _GAP + rb"[0-9]{1,9}" + _GAP + rb"[0-9]{1,9}"
_WHITE = _GAP + rb"(?![01]{5})[0-9]{1,5}"
_PLAIN_BITS = re.compile(rb"P1" + _SIZE + _GAP + rb"[01][01\s]*+(?:#|\Z)")
_PLAIN_SHADES = re.compile(rb"P[23]" + _SIZE + _WHITE + _GAP + rb"[0-9][0-9\s]*+(?:#|\Z)")
_RAW = re.compile(rb"(?:P4" + _SIZE + rb"|P[56]" + _SIZE + _WHITE + rb")\s")
_NOT_ASCII_TEXT = re.compile(rb"[^\t\n\r -~]")
_YAML_KEY = re.compile(r"""^(\w+):[ \t]*["']?([^\r\n"'#]*)""", re.M)
HEADER_BYTES = 1 << 16  # As much of a file as `is_picture` looks at.


def is_picture(data: bytes) -> bool:
    start = data[:HEADER_BYTES]
    if header := _RAW.match(start):
        return _NOT_ASCII_TEXT.search(start, header.end()) is not None
    return any(pattern.match(start) for pattern in (_PICTURE, _PLAIN_BITS, _PLAIN_SHADES))


def ros_settings(data: bytes) -> dict[str, str] | None:
    """The flat keys of the YAML file of a robot's map, or None for any other file."""
    if len(data) > HEADER_BYTES or b"resolution:" not in data:
        return None
    pairs = _YAML_KEY.findall(data.decode("utf-8-sig", "replace"))
    settings = {key: value.strip() for key, value in pairs}
    return settings if settings.get("image") else None


def read_ros_yaml(source: Source) -> Draft | None:
    if (settings := ros_settings(source.data)) is None:
        return None
    draft: Draft = function_at("pictures.robot_map:read_yaml")(settings, source)
    return draft


def read(source: Source) -> Draft | None:
    if not is_picture(source.data):
        return None
    if source.options.wall:
        raise BadInput("--wall is for text; --invert swaps a picture's walls and floor")
    draft: Draft = function_at("pictures.reader:read")(source)  # Pillow is slow to load.
    return draft
