"""A strip above the maze that offers the unsaved work of a window that was stopped."""

from PyQt6.QtWidgets import QFrame

from mazetrace.gui.model.recovery import Recovery
from mazetrace.gui.widgets.actions.menus import Menus
from mazetrace.gui.widgets.parts import action, button, confirm, label, row
from mazetrace.wording import local_time


class RecoveryBar(QFrame):
    def __init__(self, recovery: Recovery, menus: Menus) -> None:
        super().__init__()
        self._recovery = recovery
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.message.setAccessibleName("Unsaved work")
        menus.named["recover"].setIconText("Recover")
        self.recover = button(menus.named["recover"])
        self.discard = button(action(self, "Discard", "", "Delete that work", self._discard))
        self.later = button(action(self, "Later", "", "Keep it in the File menu", self._put_off))
        layout = row(self.message, self.recover, self.discard, self.later, margins=(14, 6))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self, *, has_room: bool) -> None:
        offer = self._recovery.offer
        self.setVisible(offer is not None and has_room and not self._recovery.is_put_off)
        if offer is not None:
            when = local_time(offer.kept_at)
            self.message.setText(f"A window ended with unsaved work on “{offer.title}” ({when}).")

    def _discard(self) -> None:
        offer = self._recovery.offer
        if offer is not None and confirm(self, f"Delete the unsaved work on “{offer.title}”?"):
            self._recovery.discard_offer()

    def _put_off(self) -> None:
        self._recovery.is_put_off = True
