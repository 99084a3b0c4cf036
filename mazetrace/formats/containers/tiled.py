"""Maps from the Tiled editor, as XML (.tmx) or JSON (.tmj), with tile layers stored as CSV."""

import re
from collections.abc import Iterator
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.containers.json_values import document_of
from mazetrace.formats.containers.refusal import refusal
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.containers.xml_tree import root_if_named
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS
from mazetrace.formats.source import Positions, Source
from mazetrace.wording import quoted

Node = dict[str, Any]  # A map, a group or a layer has the fields that Tiled's JSON gives it.

_TILE_BITS = 0x0FFFFFFF  # The bits above these flip and turn the tile.
_WALL_LAYER = re.compile(r"(?i)wall|colli|obstacle|solid|block")
_OFFSETS = ("offsetx", "offsety")


def read(source: Source) -> str | None:
    root = root_if_named("map", source)
    tiled: Any = document_of(source.text) if '"tilewidth"' in source.text else None
    if root is None and not (isinstance(tiled, dict) and {"layers", "tilewidth"} <= tiled.keys()):
        return None
    try:
        return _grid(tiled if root is None else _from_xml(root), source)
    except BadInput:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        needs = "set its Tile Layer Format to CSV, and turn Infinite off"
        raise refusal(f"a Tiled map is read only with whole layers of tiles; {needs}") from None


def _from_xml(element: Any) -> Node:
    layers = [_from_xml(each) for each in element if each.tag in ("layer", "objectgroup", "group")]
    objects = [each.attrib for each in element.findall("object")]
    tiles = {"data": element.findtext("data", "").split(",")} if element.tag == "layer" else {}
    return {**element.attrib, "layers": layers, "objects": objects, **tiles}


def _layers_in(group: Node) -> Iterator[Node]:
    """Yield the layers at any depth, each with the names and the offsets of its groups added."""
    for layer in group.get("layers", []):
        name = f"{group.get('name', '')}/{layer.get('name', '')}".lstrip("/")
        offsets = {key: float(group.get(key, 0)) + float(layer.get(key, 0)) for key in _OFFSETS}
        yield (placed := layer | offsets | {"name": name})
        yield from _layers_in(placed)


def _grid(tiled: Node, source: Source) -> str:
    if (orientation := str(tiled.get("orientation", "orthogonal"))) != "orthogonal":
        raise refusal(f"this map is {quoted(orientation)}, and not a square grid")
    layers, width = list(_layers_in(tiled)), int(tiled["width"])
    tiles_of = [(each, each["data"]) for each in layers if "data" in each]
    if not tiles_of or any(len(data) != width * int(tiled["height"]) for _, data in tiles_of):
        raise ValueError
    tiles_of = [(each, [int(tile) & _TILE_BITS for tile in data]) for each, data in tiles_of]
    varied = [(each, tiles) for each, tiles in tiles_of if len(set(tiles)) > 1]
    # A layer's own name counts for more than that of its group.
    named = [each for each in varied if _WALL_LAYER.search(each[0]["name"].rpartition("/")[2])]
    named = named or [each for each in varied if _WALL_LAYER.search(each[0]["name"])]
    if not varied:
        raise refusal("this map has no walls, since each of its layers is all one tile")
    if (count := len(named or varied)) > 1:
        raise refusal(
            f"{count} layers of this map could be the walls; name one, and no more, Walls"
        )
    [(walls, tiles)] = named or varied
    if len(varied) > 1:
        source.assume(f"only the layer {quoted(walls['name'])} has walls")
    source.positions = _positions(tiled, walls, source)
    if 0 in tiles and not source.options.wall:
        tiles = ["#" if tile else "." for tile in tiles]
        if not named and not source.options.invert:
            guess = "every tile is wall, and where there is none is floor"
            source.assume(guess, "--wall or --invert")
    return as_csv(tiles[start : start + width] for start in range(0, len(tiles), width))


def _positions(tiled: Node, walls: Node, source: Source) -> Positions | None:
    """Take the ends from objects with names such as Start and Exit."""
    entrances, exits = [], []
    for layer in _layers_in(tiled):
        left, top = (layer[key] - walls[key] for key in _OFFSETS)
        for each in layer.get("objects", []):
            label = " ".join(str(each.get(key, "")) for key in ("name", "type", "class"))
            x, y, wide, high = (float(each.get(key, 0)) for key in ("x", "y", "width", "height"))
            # An object that is a tile stands on its position. Any other hangs from it.
            x, y = left + x + wide / 2, top + y + (-high if "gid" in each else high) / 2
            cell = int(y // float(tiled["tileheight"])), int(x // float(tiled["tilewidth"]))
            if re.search(rf"(?i)\b(?:{ENTRANCE_WORDS}|spawn)", label):
                entrances.append(cell)
            elif re.search(rf"(?i)\b(?:{EXIT_WORDS})", label):
                exits.append(cell)
    if len(entrances) > 1:
        source.assume(f"the first of {len(entrances)} entrances is the one", "--entrance")
    ends = Positions(next(iter(entrances), None), tuple(exits), "the map", is_order_known=True)
    return ends if entrances or exits else None
