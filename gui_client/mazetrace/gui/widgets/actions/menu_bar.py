"""A menu bar whose entries ask the model whether they are on, and whether they are possible."""

from collections.abc import Callable

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QMenuBar, QWidget

from mazetrace.errors import MazetraceError
from mazetrace.gui.model.commands import Commands
from mazetrace.gui.widgets.actions.entries import ENTRIES
from mazetrace.gui.widgets.parts import action
from mazetrace.wording import printable


class MenuBar(QMenuBar):
    def __init__(
        self,
        owner: QWidget,
        commands: Commands,
        report: Callable[[Exception], None],
        after_each: Callable[[], None],
    ) -> None:
        super().__init__(owner)
        self.named: dict[str, QAction] = {}
        self._owner = owner
        self._commands = commands
        self._report = report
        self._after_each = after_each
        self._is_on: dict[QAction, Callable[[], bool]] = {}
        self._is_possible: dict[QAction, Callable[[], bool]] = {}

    def refresh(self) -> None:
        for entry, is_on in self._is_on.items():
            entry.setChecked(is_on())
        for entry, is_possible in self._is_possible.items():
            entry.setEnabled(is_possible())

    def _begin(self, title: str) -> None:
        """Start the menu to which `add` adds."""
        self.menu = QMenu(title, self)
        self.menu.setToolTipsVisible(True)
        self.addMenu(self.menu)

    def make(self, text: str, shortcut: str, tip: str, react: Callable[[], object]) -> QAction:
        def perform() -> None:
            try:
                react()
            except MazetraceError as error:
                self._report(error)
            self._after_each()

        return action(self, text, shortcut, tip, perform)

    def add(
        self,
        name: str,
        react: Callable[[], object],
        *,
        on: Callable[[], bool] | None = None,
        when: Callable[[], object] | None = None,
        menu: QMenu | None = None,
    ) -> None:
        """Add the entry of this name in ENTRIES. `on` says if it is ticked, and `when` enabled."""
        entry = self.named[name] = self.make(*ENTRIES[name], react)
        (menu or self.menu).addAction(entry)
        self._owner.addAction(entry)  # Its key then works while the menus are hidden.
        if on is not None:
            entry.setCheckable(True)
            self._is_on[entry] = on
        if when is not None:
            self._is_possible[entry] = lambda: bool(when())

    def add_commands(self, *names: str, menu: QMenu | None = None) -> None:
        for name in names:
            do, on, when = self._commands[name]
            self.add(name, do, on=on, when=when, menu=menu)


def literal(text: str) -> str:
    """Escape a text for a menu, where & would underline the next letter."""
    return printable(text).replace("&", "&&")
