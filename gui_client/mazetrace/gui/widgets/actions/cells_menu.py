"""The part of the View menu that says what the cells show."""

from functools import partial

from msgspec.structs import replace
from PyQt6.QtWidgets import QMenu

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.menu_bar import MenuBar
from mazetrace.render.cell_values import can_have_values
from mazetrace.specs.look import Labels

_LABELS: dict[Labels, str] = {
    "": "&Nothing",
    "ghf": "g, h &and f",
    "g": "&g: the cost so far",
    "h": "&h: the estimate",
    "f": "&f: their sum",
    "order": "The &order of retrieval",
    "distance": "The true &distance to the exit",
}


def fill_cells_menu(menus: MenuBar, bench: Workbench) -> None:
    def change(**changes: object) -> None:
        bench.look = replace(bench.look, **changes)

    def has_values() -> bool:
        return bench.maze is not None and can_have_values(bench.maze)

    numbers = QMenu("&Numbers in the cells", menus)
    menus.menu.addMenu(numbers)
    for place, (labels, text) in enumerate(_LABELS.items()):
        menus.add(
            f"labels {labels}",
            text,
            f"Alt+{place}",
            "Write this in each cell",
            partial(change, labels=labels),
            on=partial(lambda own: bench.look.labels == own, labels),
            when=has_values,
            menu=numbers,
        )
    menus.add(
        "heat",
        "As &heat",
        "Alt+M",
        "Show the cells' numbers as colours",
        lambda: change(heat=not bench.look.heat, labels=bench.look.labels or "distance"),
        on=lambda: bench.look.heat,
        when=has_values,
    )
    menus.add(
        "tree",
        "Search t&ree",
        "W",
        "Draw an arrow from each cell to its parent",
        lambda: change(tree=not bench.look.tree),
        on=lambda: bench.look.tree,
        when=has_values,
    )
    menus.add(
        "axes",
        "&Axes",
        "G",
        "Number the rows and the columns",
        lambda: change(axes=not bench.look.axes),
        on=lambda: bench.look.axes,
    )
