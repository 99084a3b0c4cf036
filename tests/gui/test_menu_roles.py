from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu


def test_macos_may_move_only_quit_and_about_to_its_own_menu(gui):
    entries = {entry for menu in gui.window.findChildren(QMenu) for entry in menu.actions()}
    commands = [entry for entry in entries if entry.text() and entry.menu() is None]
    movable = [entry for entry in commands if entry.menuRole() != QAction.MenuRole.NoRole]
    assert {entry.iconText(): entry.menuRole() for entry in movable} == {
        "Quit": QAction.MenuRole.QuitRole,
        "About Mazetrace": QAction.MenuRole.AboutRole,
    }
