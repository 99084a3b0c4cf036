"""Maps from the Tiled editor, as XML (.tmx) or JSON (.tmj), with tile layers stored as CSV."""

import re
from typing import Any, NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.containers.json_values import document_of
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.containers.xml_tree import root_if_named
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS
from mazetrace.formats.source import Positions, Source
from mazetrace.wording import quoted

_TILE_BITS = 0x0FFFFFFF  # The bits above these flip and turn the tile.
_WALL_LAYER = re.compile(r"(?i)wall|colli|obstacle|solid|block")
_NEEDS_CSV = "set the map's Tile Layer Format to CSV, turn Infinite off, and save it again"


class _Layer(NamedTuple):
    name: str
    tiles: list[int]  # 0 is no tile.


def read(source: Source) -> str | None:
    try:
        if (tiled_map := _from_xml(source) or _from_json(source)) is None:
            return None
        if (orientation := str(tiled_map.get("orientation", "orthogonal"))) != "orthogonal":
            raise BadInput(f"this map is {quoted(orientation)}, and not a square grid")
        width, height = int(tiled_map["width"]), int(tiled_map["height"])
        layers = [
            _Layer(str(layer.get("name", "")), [int(tile) & _TILE_BITS for tile in layer["data"]])
            for layer in tiled_map["layers"]
            if "data" in layer
        ]
        source.positions = _positions(tiled_map)
    except BadInput:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise BadInput(f"this Tiled map cannot be read; {_NEEDS_CSV}") from None
    if not layers or width < 1 or any(len(layer.tiles) != width * height for layer in layers):
        raise BadInput(f"this Tiled map has no whole layer of tiles; {_NEEDS_CSV}")
    cells = _cells(layers, source)
    return as_csv(cells[start : start + width] for start in range(0, len(cells), width))


def _from_json(source: Source) -> dict[str, Any] | None:
    document = document_of(source)
    is_map = isinstance(document, dict) and {"layers", "tilewidth"} <= document.keys()
    return document if is_map else None


def _from_xml(source: Source) -> dict[str, Any] | None:
    """Convert a .tmx map to the shape that Tiled's JSON has."""
    if (root := root_if_named("map", source)) is None:
        return None
    layers: list[dict[str, Any]] = [
        {"name": layer.get("name", ""), "data": layer.findtext("data", "").split(",")}
        for layer in root.iter("layer")
    ]
    objects = [each.attrib for each in root.iter("object")]
    return {**root.attrib, "layers": [*layers, {"objects": objects}]}


def _cells(layers: list[_Layer], source: Source) -> list[int] | list[str]:
    # A layer of one tile is only ground.
    varied = [layer for layer in layers if len(set(layer.tiles)) > 1]
    named = [layer for layer in varied if _WALL_LAYER.search(layer.name)]
    if len(named or varied) != 1:
        raise BadInput(
            f"{len(varied)} layers of this map could be the walls; name one of them Walls"
        )
    [layer] = named or varied
    if len(varied) > 1:
        source.assume(f"only the layer {quoted(layer.name)} has walls")
    if 0 not in layer.tiles or source.options.wall:
        return layer.tiles
    if not named and not source.options.invert:
        source.assume("every tile is wall, and where there is none is floor", "--wall or --invert")
    return ["#" if tile else "." for tile in layer.tiles]


def _positions(tiled_map: dict[str, Any]) -> Positions | None:
    """Take the ends from objects with names such as Start and Exit."""
    width, height = float(tiled_map["tilewidth"]), float(tiled_map["tileheight"])
    entrances, exits = [], []
    for each in (each for layer in tiled_map["layers"] for each in layer.get("objects", [])):
        label = " ".join(str(each.get(key, "")) for key in ("name", "type", "class"))
        # An object that is a tile stands on its position. Any other hangs from it.
        down = float(each.get("height", 0)) / 2 * (-1 if "gid" in each else 1)
        x = float(each.get("x", 0)) + float(each.get("width", 0)) / 2
        y = float(each.get("y", 0)) + down
        cell = int(y // height), int(x // width)
        if re.search(rf"(?i)\b(?:{ENTRANCE_WORDS}|spawn|player)", label):
            entrances.append(cell)
        elif re.search(rf"(?i)\b(?:{EXIT_WORDS})", label):
            exits.append(cell)
    if not (entrances or exits):
        return None
    entrance = entrances[0] if entrances else None
    return Positions(entrance, tuple(exits), "the map", is_order_known=True)
