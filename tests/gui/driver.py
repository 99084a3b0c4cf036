"""A real window on a real service, worked as a person would."""

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QApplication, QMenu

from gui_client.model.service_thread import ServiceThread
from gui_client.model.workbench import Workbench
from gui_client.widgets.window import Window
from shared import load_maze


class Driver:
    def __init__(self, qtbot, maze, link=None):
        self.qtbot = qtbot
        self.service = ServiceThread(link)
        self.bench = Workbench(self.service)
        self.window = Window(self.bench)
        self.window.resize(1280, 720)
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        if maze is not None:
            self.show(load_maze(maze) if isinstance(maze, str) else maze)

    def close(self):
        self.window.hide()
        self.window.deleteLater()
        self.service.stop()

    @property
    def view(self):
        return self.window.view

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def show(self, maze):
        self.bench.show(maze, "a maze")
        self.until(lambda: self.view.frame is not None and self.view.frame.maze == maze)

    def click(self, *names):
        for name in names:
            self.qtbot.mouseClick(self.window.buttons[name], Qt.MouseButton.LeftButton)

    def counts(self):
        return [int(figure.text().replace(",", "")) for figure in self.window.counts.figures]

    def verdict(self):
        return self.window.counts.verdict.text()

    def until_step(self, step):
        self.until(lambda: self.view.frame.replay is not None and self.view.frame.step == step)

    def colour_at(self, cell, down=0.36, across=0.36):
        """The colour painted this far, in cells, from a cell's centre."""
        scale = self.view.viewport().scale
        x, y = self.view.viewport().centre_of(cell)
        image = self.view.grab().toImage()
        return image.pixelColor(int(x + across * scale), int(y + down * scale)).name()

    def menu(self, text):
        entries = {entry for menu in self.window.findChildren(QMenu) for entry in menu.actions()}
        [chosen] = [a for a in entries if a.iconText().rstrip("…") == text]
        return chosen

    def choose(self, text, answer=None):
        """Use a menu entry. `answer` is given the dialog that it opens, and must close it."""
        if answer is not None:
            self.on_next_dialog(answer)
        assert self.menu(text).isEnabled()
        self.menu(text).trigger()

    def on_next_dialog(self, answer):
        def look():
            if (dialog := QApplication.activeModalWidget()) is None:
                QTimer.singleShot(5, look)
                return
            try:
                answer(dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, look)
