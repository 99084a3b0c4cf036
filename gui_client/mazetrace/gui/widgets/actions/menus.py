"""Every action, with its menu entry, its shortcut and its tooltip."""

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
        """The service says what there is, so a new algorithm needs no change here."""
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
            self._is_possible[entry] = lambda: bench.classroom.can_control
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

    def _file(self) -> None:
        add, files, bench = self.add, self._files, self._bench
        sample_menu = QMenu("Sa&mples", self)
        for name, path in samples().items():
            sample_menu.addAction(
                self.make(
                    f"{name}:  {SUMMARIES[name]}", "", "Open this sample", partial(files.take, path)
                )
            )
        add("new", "&New blank maze…", "Ctrl+N", "Draw a maze of your own", files.new)
        add("generate", "Ran&dom maze…", "Ctrl+G", "Generate a maze", files.generate)
        add("open", "&Open…", "Ctrl+O", "Open a maze file or a picture", files.open)
        self.menu.addMenu(self._recent_menu)
        self.menu.addMenu(sample_menu)
        add(
            "again",
            "Read a&gain…",
            "Ctrl+Shift+O",
            "Override what was guessed about the file",
            files.read_again,
            when=lambda: bench.document.last_read,
        )
        add(
            "recover",
            "Reco&ver unsaved work",
            "Ctrl+Shift+V",
            "Open what was unsaved when a window was stopped or crashed",
            files.recover,
            when=lambda: bench.recovery.offer,
        )
        self.menu.addSeparator()
        add("save", "&Save…", "Ctrl+S", "Save the maze", files.save, when=lambda: bench.maze)
        add(
            "export",
            "&Export picture…",
            "Ctrl+P",
            "Save what is shown as PNG, SVG, PDF or TikZ, or the run as a GIF",
            self._exports.export,
            when=lambda: bench.maze,
        )
        add(
            "figure",
            "Export &figure…",
            "Ctrl+Shift+P",
            "Save the bare maze, the solution or the search, for slides or an exam",
            self._exports.export_figure,
            when=lambda: bench.maze,
        )
        add(
            "analyze",
            "&Analysis report…",
            "Ctrl+Shift+A",
            "Compare the open lists on many mazes",
            self._exports.analyze,
        )
        self.menu.addSeparator()
        add("quit", "&Quit", "Ctrl+Q", "Close the window", self._window.close)
        self.named["quit"].setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self) -> None:
        add, files, bench = self.add, self._files, self._bench
        document, editor = bench.document, bench.editor

        def editing() -> bool:
            return bench.mode == "edit"

        def add_tool(tool: Tool, text: str, shortcut: str, tip: str) -> None:
            choose = partial(setattr, editor, "tool", tool)
            add(tool, text, shortcut, tip, choose, on=lambda: editor.tool == tool, when=editing)

        add(
            "undo",
            "&Undo",
            "Ctrl+Z",
            "Take back the last edit",
            document.undo,
            when=lambda: document.can_undo,
        )
        add(
            "redo",
            "&Redo",
            "Ctrl+Shift+Z Ctrl+Y",
            "Make the edit again",
            document.redo,
            when=lambda: document.can_redo,
        )
        self.menu.addSeparator()
        add(
            "copy",
            "&Copy picture",
            "Ctrl+C",
            "Copy what is shown as a picture",
            self._exports.copy_picture,
            when=lambda: bench.maze,
        )
        add(
            "copy text",
            "Copy &text",
            "Ctrl+Shift+C",
            "Copy what is shown as text",
            self._exports.copy_text,
            when=lambda: bench.maze,
        )
        add(
            "paste",
            "&Paste a maze",
            "Ctrl+V",
            "Open the text or picture on the clipboard",
            files.paste,
        )
        self.menu.addSeparator()
        add(
            "edit",
            "&Edit",
            "Ctrl+E",
            "Draw walls and move the ends",
            partial(bench.toggle_mode, "edit"),
            on=editing,
        )
        add_tool("draw", "&Draw", "D", "Drag to draw walls; the right button erases")
        add_tool("erase", "Er&ase", "A", "Drag to erase walls")
        add_tool("cost", "C&ost", "C", "Drag to make floor cost more; the right button clears it")
        add_tool("exit", "E&xits", "X", "Click to add an exit, or to remove one")
        add(
            "live",
            "&Live",
            "L",
            "Show the result after every edit",
            bench.toggle_live,
            on=lambda: editor.live,
            when=editing,
        )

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
        add(
            "conventions",
            "&Conventions…",
            "Ctrl+,",
            "Match Berkeley's conventions, or set the order of neighbours and the tie rule",
            lambda: ask_for_conventions(self._window, bench),
        )
        add(
            "diagonals",
            "&Diagonals",
            "Ctrl+D",
            "Move in eight directions, in a maze of blocks",
            lambda: bench.set_options(diagonals=not bench.options.diagonals),
            on=lambda: bench.options.diagonals,
            when=lambda: (
                bench.classroom.can_control and bench.maze and bench.maze.style == "blocks"
            ),
        )
        add(
            "heuristic",
            "&Heuristic",
            "H",
            "Choose the heuristic and its weight",
            flip(bench, "shows_heuristic"),
            on=lambda: bench.shows_heuristic,
            when=lambda: bench.classroom.can_control,
        )
        add(
            "another",
            "Race a&nother setting",
            "Shift+H",
            "Race this search against itself with another heuristic or weight",
            bench.race_another_estimate,
            when=lambda: bench.classroom.can_control and bench.estimated is not None,
        )
        add(
            "race",
            "R&ace",
            "Ctrl+R",
            "Run two to four searches side by side",
            bench.toggle_race,
            on=lambda: bench.is_race,
        )
        self.menu.addSeparator()
        add("run", "&Run", "Space", "Run or pause the search", bench.run_or_pause)
        add("step", "&Step", ". PgDown", "Take one step", bench.step)
        add(
            "back",
            "Step &back",
            ", PgUp",
            "Go back one step",
            partial(bench.step, -1),
            when=lambda: bench.playback,
        )
        add(
            "backwards",
            "Play back&wards",
            "B",
            "Play the search backwards",
            backwards,
            when=lambda: bench.playback,
        )
        add(
            "start",
            "Jump to the s&tart",
            "Home",
            "Go back to step 0",
            partial(bench.seek, 0),
            when=lambda: bench.playback,
        )
        add("end", "Jump to the &end", "End", "Show the result", partial(bench.seek, None))
        add("reset", "Rese&t", "R", "Clear the search, or start your walk again", bench.reset)
        add("faster", "&Faster", "]", "Play faster", partial(speed.nudge, 1))
        add("slower", "S&lower", "[", "Play slower", partial(speed.nudge, -1))
        add(
            "alone",
            "On &my own",
            "O",
            "Leave the shared playhead, or rejoin it",
            toggle_alone,
            on=is_alone,
            when=lambda: bench.playback,
        )
        self.menu.addSeparator()
        add(
            "explore",
            "E&xplore",
            "Ctrl+K",
            "Walk the maze yourself",
            partial(bench.toggle_mode, "explore"),
            on=lambda: bench.mode == "explore",
        )
        add(
            "trail",
            "Tra&il",
            "T",
            "Show where you have walked",
            flip(bench, "shows_trail"),
            on=lambda: bench.shows_trail,
            when=lambda: bench.explorer,
        )

    def _view(self) -> None:
        add, bench, window = self.add, self._bench, self._window
        preferences, camera = bench.preferences, bench.camera

        def toggle_full_screen() -> None:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

        def add_theme(name: str, text: str, shortcut: str) -> None:
            choose = partial(setattr, preferences, "theme", name)
            add(
                name,
                text,
                shortcut,
                "Choose the colours",
                choose,
                on=lambda: preferences.theme == name,
            )

        add(
            "inspect",
            "&Inspect",
            "I",
            "List the open list, and explain each step",
            flip(preferences, "inspector"),
            on=lambda: preferences.inspector,
        )
        fill_cells_menu(self, bench)
        self.menu.addSeparator()
        add(
            "zoom in",
            "Zoom i&n",
            "+ =",
            "Look closer; the wheel zooms at the pointer",
            lambda: self._stage.view.zoom(_ZOOM_A_KEY),
        )
        add(
            "zoom out",
            "Zoom &out",
            "-",
            "Look from further away",
            lambda: self._stage.view.zoom(1 / _ZOOM_A_KEY),
        )
        add("fit", "&Fit", "0", "Show the whole maze", camera.fit)
        add(
            "follow",
            "Follo&w the search",
            "F",
            "Keep the search in view when zoomed in",
            flip(camera, "follows"),
            on=lambda: camera.follows,
        )
        self.menu.addSeparator()
        add_theme("system", "&System colours", "Ctrl+0")
        add_theme("light", "&Light", "Ctrl+1")
        add_theme("dark", "&Dark", "Ctrl+2")
        add("full screen", "F&ull screen", "F11", "Fill the screen", toggle_full_screen)

    def _service(self) -> None:
        add, files, room = self.add, self._files, self._bench.classroom

        def browse() -> None:
            LibraryDialog(self._window, self._bench, files.may_discard).exec()

        add(
            "connect",
            "&Connect…",
            "Ctrl+Shift+K",
            "Use a shared service",
            lambda: ask_for_link(self._window, room),
        )
        add("library", "&Library and runs…", "Ctrl+L", "Pick a stored maze or a run", browse)
        tip = "Show each new run on this service"
        add(
            "presenter",
            "&Follow the presenter",
            "P",
            tip,
            room.toggle_following,
            on=lambda: room.follows_presenter,
        )
        for name in ("generate", "analyze", "edit", "conventions", "race"):
            self._is_possible[self.named[name]] = lambda: room.can_control
        # A viewer's run is the presenter's, and cannot be started again once it is cleared.
        self._is_possible[self.named["reset"]] = lambda: (
            room.can_control or bool(self._bench.explorer)
        )

    def _help(self) -> None:
        def about() -> None:
            QMessageBox.about(self._window, "About Mazetrace", _ABOUT)

        self.add(
            "keys", "&Keys", "F1", "List every key", lambda: KeysDialog(self._window, self).exec()
        )
        self.add("about", "&About Mazetrace", "Shift+F1", "What this is, and its version", about)
        self.named["about"].setMenuRole(QAction.MenuRole.AboutRole)

    def _list_recent_files(self) -> None:
        for old in self._recent_menu.actions():
            self._recent_menu.removeAction(old)
            old.deleteLater()
        for name in self._bench.preferences.recent:
            open_it = partial(self._files.take, Path(name))
            self._recent_menu.addAction(self.make(literal(name), "", "Open this file", open_it))
