"""The menus: what each entry does, and when it is possible. entries.py has their words."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QMessageBox, QWidget

from mazetrace.formats.samples import SUMMARIES, samples
from mazetrace.gui.model.editor import Tool
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.cells_menu import fill_cells_menu
from mazetrace.gui.widgets.actions.export_commands import ExportCommands
from mazetrace.gui.widgets.actions.file_commands import FileCommands
from mazetrace.gui.widgets.actions.menu_bar import MenuBar, flip, literal
from mazetrace.gui.widgets.actions.program_menu import fill_program_menu
from mazetrace.gui.widgets.actions.teach_menu import fill_teach_menu
from mazetrace.gui.widgets.dialogs.connect import ask_for_link
from mazetrace.gui.widgets.dialogs.conventions import ask_for_conventions
from mazetrace.gui.widgets.dialogs.keys import KeysDialog
from mazetrace.gui.widgets.dialogs.library import LibraryDialog
from mazetrace.gui.widgets.maze.stage import Stage
from mazetrace.gui.widgets.speed import SpeedControl
from mazetrace.version import __version__
from mazetrace.wording import printable

_ZOOM_A_KEY = 1.5
_ABOUT = f"""Mazetrace {__version__}

Choose an open list and press Run. Drag the timeline to any step, and press Inspect to see why it \
was taken. File > Samples has mazes that each show something, and Teach has ready lessons."""

_SEARCH_KEYS = [*"123456789", *(f"Ctrl+{digit}" for digit in "456789")]


class Menus(MenuBar):
    def __init__(
        self,
        window: QWidget,
        bench: Workbench,
        files: FileCommands,
        speed: SpeedControl,
        stage: Stage,
        after_each: Callable[[], None],
    ) -> None:
        super().__init__(window, bench.activity.report, after_each)
        self._window, self._bench, self._speed, self._stage = window, bench, speed, stage
        self._files, self._exports = files, ExportCommands(window, bench)
        self.algorithms: dict[str, QAction] = {}
        self._algorithm_menu = QMenu("&Open list", self)
        self._recent_menu = QMenu("Open &recent", self)
        self._recent_menu.aboutToShow.connect(self._list_recent_files)
        for title, fill in [
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Search", self._search),
            ("&Teach", lambda: fill_teach_menu(self, window, bench, files)),
            ("&Program", lambda: fill_program_menu(self, window, bench)),
            ("&View", self._view),
            ("Servi&ce", self._service),
            ("&Help", self._help),
        ]:
            self._begin(title)
            fill()

    def list_algorithms(self) -> None:
        """List the searches that the service offers, so that a new one needs no change here."""
        for old in self.algorithms.values():
            del self._is_on[old], self._is_possible[old]
            self._window.removeAction(old)
        self.algorithms, bench = {}, self._bench
        for number, info in enumerate(bench.classroom.algorithms):
            entry = self.make(
                literal(f"{info.title}:  {info.summary}"),
                _SEARCH_KEYS[number] if number < len(_SEARCH_KEYS) else "",
                info.summary,
                partial(bench.pick, info.name),
            )
            entry.setIconText(printable(info.title))
            entry.setCheckable(True)
            self._is_on[entry] = partial(lambda name: name in bench.chosen, info.name)
            self._is_possible[entry] = self._can_control
            self._window.addAction(entry)
            self.algorithms[info.name] = entry
        self.list_in_groups(self._algorithm_menu, list(self.algorithms))

    def list_in_groups(self, menu: QMenu, algorithms: list[str]) -> None:
        menu.clear()
        groups: dict[str, list[QAction]] = {}
        for name in algorithms:
            group = self._bench.classroom.info_of(name).group
            groups.setdefault(group, []).append(self.algorithms[name])
        for group, entries in groups.items():
            menu.addSeparator()
            if group:
                menu.addAction(heading := QAction(literal(group), menu))
                heading.setMenuRole(QAction.MenuRole.NoRole)
                heading.setEnabled(False)
            menu.addActions(entries)

    def _can_control(self) -> bool:
        return self._bench.classroom.can_control

    def _file(self) -> None:
        add, files, bench = self.add, self._files, self._bench
        sample_menu = QMenu("Sa&mples", self)
        for name, path in samples().items():
            text, open_it = f"{name}:  {SUMMARIES[name]}", partial(files.take, path)
            sample_menu.addAction(self.make(text, "", "Open this sample", open_it))
        add("new", files.new)
        add("generate", files.generate, when=self._can_control)
        add("open", files.open)
        self.menu.addMenu(self._recent_menu)
        self.menu.addMenu(sample_menu)
        add("again", files.read_again, when=lambda: bench.document.last_read)
        add("recover", files.recover, when=lambda: bench.recovery.offer)
        self.menu.addSeparator()
        add("save", files.save, when=lambda: bench.maze)
        add("export", self._exports.export, when=lambda: bench.maze)
        add("figure", self._exports.export_figure, when=lambda: bench.maze)
        add("analyze", self._exports.analyze, when=self._can_control)
        self.menu.addSeparator()
        add("quit", self._window.close)
        self.named["quit"].setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self) -> None:
        add, files, bench = self.add, self._files, self._bench
        document, editor = bench.document, bench.editor

        def editing() -> bool:
            return bench.mode == "edit"

        def add_tool(tool: Tool) -> None:
            choose = partial(setattr, editor, "tool", tool)
            add(tool, choose, on=lambda: editor.tool == tool, when=editing)

        add("undo", document.undo, when=lambda: document.can_undo)
        add("redo", document.redo, when=lambda: document.undone)
        self.menu.addSeparator()
        add("copy", self._exports.copy_picture, when=lambda: bench.maze)
        add("copy text", self._exports.copy_text, when=lambda: bench.maze)
        add("paste", files.paste)
        self.menu.addSeparator()
        add("edit", partial(bench.toggle_mode, "edit"), on=editing, when=self._can_control)
        add_tool("draw")
        add_tool("erase")
        add_tool("cost")
        add_tool("exit")
        add("live", bench.toggle_live, on=lambda: editor.live, when=editing)

    def _search(self) -> None:
        add, bench, speed = self.add, self._bench, self._speed

        def backwards() -> None:
            if bench.playback is not None:
                bench.playback.play_or_pause(backwards=True)

        def is_alone() -> bool:
            return bench.playback is not None and bench.playback.is_alone

        def toggle_alone() -> None:
            if bench.playback is not None:
                bench.playback.rejoin() if is_alone() else bench.playback.leave()

        self.menu.addMenu(self._algorithm_menu)
        add("conventions", lambda: ask_for_conventions(self._window, bench), when=self._can_control)
        add(
            "diagonals",
            lambda: bench.set_options(diagonals=not bench.options.diagonals),
            on=lambda: bench.options.diagonals,
            when=lambda: self._can_control() and bench.maze and bench.maze.style == "blocks",
        )
        add(
            "heuristic",
            flip(bench, "shows_heuristic"),
            on=lambda: bench.shows_heuristic,
            when=self._can_control,
        )
        add(
            "another",
            bench.race_another_estimate,
            when=lambda: self._can_control() and bench.place_with_heuristic is not None,
        )
        add("race", bench.toggle_race, on=lambda: bench.is_race, when=self._can_control)
        self.menu.addSeparator()
        add("run", bench.run_or_pause)
        add("step", bench.step)
        add("back", partial(bench.step, -1), when=lambda: bench.playback)
        add("backwards", backwards, when=lambda: bench.playback)
        add("start", partial(bench.seek, 0), when=lambda: bench.playback)
        add("end", partial(bench.seek, None))
        # A viewer's run is the presenter's, and cannot be started again once it is cleared.
        add("reset", bench.reset, when=lambda: self._can_control() or bench.explorer)
        add("faster", partial(speed.nudge, 1))
        add("slower", partial(speed.nudge, -1))
        add("alone", toggle_alone, on=is_alone, when=lambda: bench.playback)
        self.menu.addSeparator()
        add("explore", partial(bench.toggle_mode, "explore"), on=lambda: bench.mode == "explore")
        add(
            "trail",
            flip(bench, "shows_trail"),
            on=lambda: bench.shows_trail,
            when=lambda: bench.explorer,
        )

    def _view(self) -> None:
        add, bench, window = self.add, self._bench, self._window
        preferences, camera = bench.preferences, bench.camera

        def toggle_full_screen() -> None:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

        def add_theme(name: str) -> None:
            choose = partial(setattr, preferences, "theme", name)
            add(name, choose, on=lambda: preferences.theme == name)

        add("inspect", flip(preferences, "inspector"), on=lambda: preferences.inspector)
        fill_cells_menu(self, bench)
        self.menu.addSeparator()
        add("zoom in", lambda: self._stage.view.zoom(_ZOOM_A_KEY))
        add("zoom out", lambda: self._stage.view.zoom(1 / _ZOOM_A_KEY))
        add("fit", camera.fit)
        add("follow", flip(camera, "follows"), on=lambda: camera.follows)
        self.menu.addSeparator()
        add_theme("system")
        add_theme("light")
        add_theme("dark")
        add("full screen", toggle_full_screen)

    def _service(self) -> None:
        add, files, room = self.add, self._files, self._bench.classroom

        def browse() -> None:
            LibraryDialog(self._window, self._bench, files.may_discard).exec()

        add("connect", lambda: ask_for_link(self._window, room))
        add("library", browse)
        add("presenter", room.toggle_following, on=lambda: room.follows_presenter)

    def _help(self) -> None:
        def about() -> None:
            QMessageBox.about(self._window, "About Mazetrace", _ABOUT)

        self.add("keys", lambda: KeysDialog(self._window, self).exec())
        self.add("about", about)
        self.named["about"].setMenuRole(QAction.MenuRole.AboutRole)

    def _list_recent_files(self) -> None:
        for old in self._recent_menu.actions():
            self._recent_menu.removeAction(old)
            old.deleteLater()
        for name in self._bench.preferences.recent:
            open_it = partial(self._files.take, Path(name))
            self._recent_menu.addAction(self.make(literal(name), "", "Open this file", open_it))
