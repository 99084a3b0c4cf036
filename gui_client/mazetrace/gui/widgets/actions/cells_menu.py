"""The part of the View menu that says what the cells show."""

from functools import partial

from msgspec.structs import replace
from PyQt6.QtWidgets import QMenu

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.menu_bar import MenuBar
from mazetrace.render.cell_values import can_have_values
from mazetrace.specs.look import Labels

_LABELS: tuple[Labels, ...] = ("", "ghf", "g", "h", "f", "order", "distance")


def fill_cells_menu(menus: MenuBar, bench: Workbench) -> None:
    def change(**changes: object) -> None:
        bench.look = replace(bench.look, **changes)

    def has_values() -> bool:
        return bench.maze is not None and can_have_values(bench.maze)

    numbers = QMenu("&Numbers in the cells", menus)
    menus.menu.addMenu(numbers)
    for labels in _LABELS:
        is_on = partial(lambda these: bench.look.labels == these, labels)
        choose = partial(change, labels=labels)
        menus.add(f"labels {labels}", choose, on=is_on, when=has_values, menu=numbers)
    menus.add(
        "heat",
        lambda: change(heat=not bench.look.heat, labels=bench.look.labels or "distance"),
        on=lambda: bench.look.heat,
        when=has_values,
    )
    menus.add(
        "tree",
        lambda: change(tree=not bench.look.tree),
        on=lambda: bench.look.tree,
        when=has_values,
    )
    menus.add("axes", lambda: change(axes=not bench.look.axes), on=lambda: bench.look.axes)
