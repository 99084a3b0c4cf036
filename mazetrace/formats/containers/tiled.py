"""Maps from the Tiled editor, as XML (.tmx) or JSON (.tmj), with tile layers stored as CSV."""

import re
from collections.abc import Iterator
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.formats.containers.json_values import document_of
from mazetrace.formats.containers.rows import as_csv, give_ends
from mazetrace.formats.containers.xml_tree import root_if_named
from mazetrace.formats.contest import refusal
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS
from mazetrace.formats.source import Source
from mazetrace.maze.direction import Cell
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
    width, layers = int(tiled["width"]), [each for each in _layers_in(tiled) if "data" in each]
    if {len(layer["data"]) for layer in layers} != {width * int(tiled["height"])}:
        raise ValueError
    for layer in layers:
        layer["data"] = [int(tile) & _TILE_BITS for tile in layer["data"]]
    if not (varied := [layer for layer in layers if len(set(layer["data"])) > 1]):
        raise refusal("this map has no walls, since each of its layers is all one tile")
    # A layer's own name counts for more than that of its group.
    named = [layer for layer in varied if _WALL_LAYER.search(layer["name"].rpartition("/")[2])]
    named = named or [layer for layer in varied if _WALL_LAYER.search(layer["name"])]
    walls, *rivals = named or varied
    if rivals:
        raise refusal(f"{1 + len(rivals)} layers could be the walls; name one, and no more, Walls")
    if len(varied) > 1:
        source.assume(f"only the layer {quoted(walls['name'])} has walls")
    tiles, objects = walls["data"], list(_objects(tiled, walls))
    entrances, exits = (
        [cell for label, cell in objects if re.search(rf"(?i)\b(?:{words})", label)]
        for words in (f"{ENTRANCE_WORDS}|spawn", EXIT_WORDS)
    )
    give_ends(source, entrances, [cell for cell in exits if cell not in entrances], "the map")
    source.may_have_costs = False
    if 0 in tiles and not source.options.wall:
        tiles = ["#" if tile else "." for tile in tiles]
        if not named and not source.options.invert:
            guess = "every tile is wall, and where there is none is floor"
            source.assume(guess, "--wall or --invert")
    return as_csv(tiles[start : start + width] for start in range(0, len(tiles), width))


def _objects(tiled: Node, walls: Node) -> Iterator[tuple[str, Cell]]:
    """Yield what each object is called, and the cell of the walls' layer that it is on."""
    for layer in _layers_in(tiled):
        left, top = (layer[key] - walls[key] for key in _OFFSETS)
        for each in layer.get("objects", []):
            x, y, wide, high = (float(each.get(key, 0)) for key in ("x", "y", "width", "height"))
            # An object that is a tile stands on its position. Any other hangs from it.
            x, y = left + x + wide / 2, top + y + (-high if "gid" in each else high) / 2
            cell = int(y // float(tiled["tileheight"])), int(x // float(tiled["tilewidth"]))
            yield " ".join(str(each.get(key, "")) for key in ("name", "type", "class")), cell
