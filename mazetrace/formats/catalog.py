"""Every format, on one line each. This module imports quickly, for the sake of `--help`."""

from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple


class Format(NamedTuple):
    """A reader returns None for a file of another format, and raises for a damaged one.

    What it `takes` is one of these, which are tried in this order:
      bytes      The `Source`. The first reader that knows the file by its signature has it.
      container  The same, but it may return the text inside, for the readers below.
      text       The `Source`, once any container is unpacked.
      drawing    A `Layout` and its `Source`. These readers compete, and the evidence decides.
      cells      A `Layout` and the `Contest`, in which it enters several readings.
    """

    name: str  # As --format has it.
    takes: Literal["bytes", "container", "text", "drawing", "cells"]
    reader: str
    suffix: str = ""
    writer: str = ""


CATALOG = [
    Format("image", "bytes", "pictures.signature:read", "png", "pictures.native_png:write"),
    Format("pixels", "bytes", "pictures.signature:read"),
    Format("image", "bytes", "pictures.signature:read_ros_yaml"),
    Format("maz", "bytes", "codecs.micromouse:read_maz", "maz", "codecs.micromouse:write_maz"),
    Format("blocks", "bytes", "codecs.native_text:read_bytes", "txt", "codecs.native_text:write"),
    Format("npy", "container", "containers.numpy_file:read"),
    Format("xlsx", "container", "containers.workbook:read"),
    Format("svg", "container", "containers.svg:read"),
    Format("tiled", "container", "containers.tiled:read"),
    Format("json", "container", "containers.json_file:read"),
    Format("map", "text", "codecs.moving_ai:read", "map", "codecs.moving_ai:write"),
    Format("pyamaze", "text", "codecs.pyamaze:read"),
    Format("num", "text", "codecs.micromouse:read_num", "num", "codecs.micromouse:write_num"),
    Format("blocks", "text", "codecs.native_text:read"),
    Format("blocks", "text", "codecs.native_csv:read", "csv", "codecs.native_csv:write"),
    Format("hex", "text", "codecs.hex_rows:read"),
    Format("matrices", "text", "codecs.wall_matrices:read"),
    Format("walls", "drawing", "codecs.box_drawing:read"),
    Format("walls", "drawing", "codecs.thin_walls:read", "mms", "codecs.thin_walls:write_for_mms"),
    Format("underscores", "drawing", "codecs.underscores:read"),
    Format("bits", "drawing", "codecs.wall_bits:read"),
    Format("blocks", "cells", "codecs.blocks:enter"),
]
FORMATS = tuple(sorted({each.name for each in CATALOG}))
WRITERS = {each.suffix: each.writer for each in CATALOG if each.suffix}


@cache
def function_at(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(f"mazetrace.formats.{module}"), name)
