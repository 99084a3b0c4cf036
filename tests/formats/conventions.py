"""Writing a maze as other people's programs do. None of this uses Mazetrace's own writers."""

import io
import json

import numpy as np

from mazetrace.maze.cells import SOLID, walls_of


def cells_of(maze, symbols):
    """Rows of entries. `symbols` has the wall, the floor, the entrance and the exit."""
    wall, floor, entrance, exit_ = symbols
    rows = [[wall if cell == SOLID else floor for cell in row] for row in maze.cells]
    for (row, col), mark in [(maze.entrance, entrance), (maze.exits[0], exit_)]:
        rows[row][col] = mark
    return rows


def joined(symbols, separator, before="", after=""):
    def write(maze):
        rows = cells_of(maze, symbols)
        return "".join(f"{before}{separator.join(map(str, row))}{after}\n" for row in rows)

    return write


def with_header(write, form):
    return lambda maze: form.format(rows=maze.rows, cols=maze.cols) + "\n" + write(maze)


def with_ends_in_header(maze):
    ends = "".join(f"{row} {col}\n" for row, col in (maze.entrance, *maze.exits))
    return f"{maze.rows} {maze.cols}\n{ends}" + joined("1000", " ")(maze)


def markdown(maze):
    rule = "|" + ":-:|" * maze.cols
    return "|" + "   |" * maze.cols + f"\n{rule}\n" + joined("# SE", " | ", "| ", " |")(maze)


def html(maze):
    cells = [f'<td class="{name}"></td>' for name in ("wall", "open", "start", "goal")]
    return f"<table>{joined(cells, '', '<tr>', '</tr>')(maze)}</table>"


def flat_c(maze):
    cells = ", ".join(cell for row in cells_of(maze, "1023") for cell in row)
    return f"#define COLS {maze.cols}\nint maze[{maze.rows}][COLS] = {{ {cells} }};"


def npy(array):
    data = io.BytesIO()
    np.save(data, array)
    return data.getvalue()


def xlsx(rows, dress=lambda sheet: None):
    import openpyxl

    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    dress(book.active)
    book.save(data)
    return data.getvalue()


def json_ends(maze):
    names = {"start": maze.entrance, "goal": maze.exits[0]}
    return {name: {"x": col, "y": row} for name, (row, col) in names.items()}


def json_flat(maze):
    cells = (maze.cells == SOLID).astype(int).ravel().tolist()
    return json.dumps({"width": maze.cols, "height": maze.rows, "data": cells} | json_ends(maze))


def tiled(maze):
    objects = "".join(
        f'<object name="{name}" x="{16 * col + 8}" y="{16 * row + 8}"/>'
        for name, (row, col) in [("Start", maze.entrance), ("Exit", maze.exits[0])]
    )
    layers = {"Ground": [3] * maze.size, "Walls": (maze.cells == SOLID).ravel() * 17}
    tiles = "".join(
        f'<layer name="{name}"><data encoding="csv">{",".join(map(str, data))}</data></layer>'
        for name, data in layers.items()
    )
    size = f'width="{maze.cols}" height="{maze.rows}" tilewidth="16" tileheight="16"'
    return f"<map {size}>{tiles}<objectgroup>{objects}</objectgroup></map>"


BLOCKS = {
    "dots": joined("#.SG", ""),
    "spaces": joined("# SE", ""),
    "ones and spaces": joined("1 SE", ""),
    "crosses": joined("XOAB", ""),
    "bits": joined("10SE", ""),
    "bits with 2 and 3": joined("1023", " "),
    "spaced": joined("#.SE", " ", " "),
    "csv": joined("10SE", ","),
    "csv with an ending comma": joined("10SE", ", ", "", ","),
    "sheet": joined(["1", "", "S", "E"], ","),
    "sheet with semicolons": joined(["x", "", "s", "e"], ";"),
    "sheet with tabs": joined(["1", "", "S", "E"], "\t"),
    "sheet with a size": with_header(joined(["1", "", "S", "E"], ","), "{rows},{cols}"),
    "bars": joined("10SE", "|"),
    "minus one": joined(["-1", "0", "S", "E"], " "),
    "words": joined(["wall", "path", "start", "end"], ","),
    "size": with_header(joined("# SE", ""), "{cols} {rows}"),
    "size and legend": with_header(joined("* 12", ""), "{rows}x{cols}* o12"),
    "legend in words": with_header(joined("0123", " "), "0 = wall, 1 = path, 2 = start, 3 = end"),
    "ends in the header": with_ends_in_header,
    "markdown": markdown,
    "html": html,
    "python lists": lambda maze: f"maze = {cells_of(maze, [1, 0, 'S', 'E'])}",
    "java strings": lambda maze: "String[] m = {\n" + joined("# SE", "", '  "', '",')(maze) + "};",
    "flat c": flat_c,
    "json strings": lambda maze: json.dumps({"maze": joined("# SE", "")(maze).splitlines()}),
    "json flat": json_flat,
    "json objects": lambda maze: json.dumps(
        cells_of(maze, [{"isWall": True}, {"isWall": False}, {"isStart": 1}, {"isFinish": 1}])
    ),
    "npy": lambda maze: npy(np.array(cells_of(maze, [1.0, 0, 2, 3]))),
    "xlsx": lambda maze: xlsx(cells_of(maze, [1, 0, "S", "E"])),
    "tiled": tiled,
}


def sides_of(maze):
    """For each room, whether it has a wall to the north, east, south and west."""
    return [[[not cell & bit for bit in (1, 2, 4, 8)] for cell in row] for row in maze.cells]


def bits(weights, of_walls, separator):
    def number(walls):
        return sum(weight for weight, wall in zip(weights, walls, strict=True) if wall == of_walls)

    return lambda maze: "\n".join(
        separator.join(str(number(room)) for room in row) for row in sides_of(maze)
    )


def matrices(choose):
    def write(maze):
        grids = [
            "\n".join(" ".join(map(str, row)) for row in grid.astype(int))
            for grid in choose(*walls_of(maze.cells))
        ]
        return f"{maze.rows} {maze.cols}\n" + "\n\n".join(grids)

    return write


def compact_boxes(maze):
    upright, level = walls_of(maze.cells)
    upright, level = np.pad(upright, ((1, 1), (0, 0))), np.pad(level, ((0, 0), (1, 1)))
    arms = upright[:-1] + 2 * level[:, 1:] + 4 * upright[1:] + 8 * level[:, :-1]
    glyphs = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
    return "\n".join("".join(glyphs[n] + " ─"[n >> 1 & 1] for n in row) for row in arms)


def svg_lines(maze):
    upright, level = walls_of(maze.cells)
    moves = [f"M{col} {row}v1" for row, col in np.argwhere(upright)]
    moves += [f"M{col} {row}h1" for row, col in np.argwhere(level)]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg"><g transform="translate(5 9) scale(13.3 20)">'
        f'<path d="{" ".join(moves)}" style="stroke:navy;stroke-width:0.1;fill:none"/></g></svg>'
    )


def json_rooms(describe):
    return lambda maze: json.dumps([[describe(room) for room in row] for row in sides_of(maze)])


def json_listed_from_the_bottom(maze):
    return json.dumps(
        [
            {
                "x": x,
                "y": y,
                "open": [side for side, wall in zip("NESW", room, strict=True) if not wall],
            }
            for y, row in enumerate(reversed(sides_of(maze)))
            for x, room in enumerate(row)
        ]
    )


def json_neighbours(maze):
    steps = [(-1, 0), (0, 1), (1, 0), (0, -1)]
    return json.dumps(
        {
            f"{row},{col}": [
                [row + down, col + across]
                for (down, across), wall in zip(steps, room, strict=True)
                if not wall
            ]
            for row, rooms in enumerate(sides_of(maze))
            for col, room in enumerate(rooms)
        }
    )


# None of these has markers, so only the walls are to be read back.
THIN_WALLS = {
    "wall bits": bits((1, 2, 4, 8), True, " "),
    "open bits in another order": bits((1, 4, 2, 8), False, ","),
    "a line a room": lambda maze: (
        f"{maze.rows} {maze.cols}\n"
        + "\n".join(
            " ".join(str(int(wall)) for wall in room) for row in sides_of(maze) for room in row
        )
    ),
    "right and down": matrices(lambda upright, level: (upright[:, 1:], level[1:])),
    "inner walls": matrices(lambda upright, level: (level[1:-1], upright[:, 1:-1])),
    "all walls": matrices(lambda upright, level: (level, upright)),
    "compact boxes": compact_boxes,
    "svg": svg_lines,
    "json flags": json_rooms(lambda room: {"walls": room}),
    "json sides": json_rooms(
        lambda room: dict(zip(["top", "right", "bottom", "left"], room, strict=True))
    ),
    "json two sides": json_rooms(lambda room: {"eastWall": room[1], "southWall": room[2]}),
    "json from the bottom": json_listed_from_the_bottom,
    "json neighbours": json_neighbours,
    "npy sides": lambda maze: npy(np.array(sides_of(maze))),
}
