"""Every action, with its menu entry, its shortcut and its tooltip."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu, QWidget

from gui_client.model.editor import Tool
from gui_client.model.workbench import Workbench
from gui_client.widgets.actions.export_commands import ExportCommands
from gui_client.widgets.actions.file_commands import FileCommands
from gui_client.widgets.actions.menu_bar import MenuBar, literal
from gui_client.widgets.dialogs.connect import ask_for_link
from gui_client.widgets.dialogs.conventions import ask_for_conventions
from gui_client.widgets.dialogs.library import LibraryDialog
from gui_client.widgets.dialogs.own_program import ask_for_output, ask_for_program
from gui_client.widgets.maze.stage import Stage
from gui_client.widgets.speed import SpeedControl
from shared.formats.samples import samples

_ZOOM_A_KEY = 1.5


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
            ("&Program", self._program),
            ("&View", self._view),
            ("Servi&ce", self._service),
        ]:
            self._begin(title)
            fill()

    def list_algorithms(self) -> None:
        """The service says what there is, so a new algorithm needs no change here."""
        for old in self.algorithms.values():
            del self._is_on[old], self._is_possible[old]
            self._algorithm_menu.removeAction(old)
        self.algorithms, bench = {}, self._bench
        for number, info in enumerate(bench.classroom.algorithms, 1):
            entry = self._make(
                literal(info.label),
                str(number) * (number < 10),
                info.summary,
                partial(bench.pick, info.name),
            )
            entry.setCheckable(True)
            self._is_on[entry] = partial(lambda name: name in bench.chosen, info.name)
            self._is_possible[entry] = lambda: bench.classroom.can_control
            self._algorithm_menu.addAction(entry)
            self.algorithms[info.name] = entry

    def _file(self) -> None:
        add, files, bench = self._add, self._files, self._bench
        sample_menu = QMenu("Sa&mples", self)
        for name, path in samples().items():
            sample_menu.addAction(
                self._make(name, "", "Open this sample", partial(files.take, path))
            )
        add("new", "&New blank maze…", "Ctrl+N", "Draw a maze of your own", files.new)
        add("generate", "Ran&dom maze…", "Ctrl+G", "Generate a maze", files.generate)
        add("open", "&Open…", "Ctrl+O", "Open a maze file or a picture", files.open)
        self._menu.addMenu(self._recent_menu)
        self._menu.addMenu(sample_menu)
        add(
            "again",
            "Read a&gain…",
            "Ctrl+Shift+O",
            "Override what was guessed about the file",
            files.read_again,
            when=lambda: bench.document.last_read,
        )
        self._menu.addSeparator()
        add("save", "&Save…", "Ctrl+S", "Save the maze", files.save, when=lambda: bench.maze)
        add(
            "export",
            "&Export picture…",
            "Ctrl+P",
            "Save a PNG, an SVG or an animated GIF",
            self._exports.export,
            when=lambda: bench.maze,
        )
        add(
            "analyze",
            "&Analysis report…",
            "Ctrl+Shift+A",
            "Compare the open lists on many mazes",
            self._exports.analyze,
        )
        self._menu.addSeparator()
        add("quit", "&Quit", "Ctrl+Q", "Close the window", self._window.close)
        self.named["quit"].setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self) -> None:
        add, files, bench = self._add, self._files, self._bench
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
        self._menu.addSeparator()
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
        self._menu.addSeparator()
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
        add, bench, speed = self._add, self._bench, self._speed

        def backwards() -> None:
            if bench.playback is not None:
                bench.playback.play_or_pause(backwards=True)

        def is_alone() -> bool:
            return bench.playback is not None and bench.playback.is_alone

        def toggle_alone() -> None:
            if bench.playback is not None:
                bench.playback.rejoin() if is_alone() else bench.playback.leave()

        self._menu.addMenu(self._algorithm_menu)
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
            "race",
            "R&ace",
            "Ctrl+R",
            "Run two to four searches side by side",
            bench.toggle_race,
            on=lambda: bench.is_race,
        )
        self._menu.addSeparator()
        add("run", "&Run", "Space", "Run or pause the search", bench.run_or_pause)
        add("step", "&Step", ".", "Take one step", bench.step)
        add(
            "back",
            "Step &back",
            ",",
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
        self._menu.addSeparator()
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
            _flip(bench, "shows_trail"),
            on=lambda: bench.shows_trail,
            when=lambda: bench.explorer,
        )

    def _program(self) -> None:
        add, bench, window = self._add, self._bench, self._window
        add(
            "program",
            "Watch your &program…",
            "Ctrl+U",
            "Run a solver of your own, in any language, beside ours",
            lambda: ask_for_program(window, bench),
            when=lambda: bench.classroom.can_control,
        )
        add(
            "steps",
            "Watch its &steps from a file…",
            "Ctrl+Shift+U",
            "Open what your solver printed",
            lambda: ask_for_output(window, bench),
            when=lambda: bench.classroom.can_control,
        )
        add(
            "fault",
            "&Jump to the first fault",
            "J",
            "Go to the first step that breaks a rule",
            bench.seek_fault,
            when=lambda: bench.own.search or (bench.playback and bench.playback.fault_step),
        )
        add(
            "no program",
            "&Close your program",
            "Ctrl+Shift+W",
            "Go back to our searches alone",
            partial(bench.use_own, None),
            when=lambda: bench.own.search,
        )

    def _view(self) -> None:
        add, bench, window = self._add, self._bench, self._window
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
            _flip(preferences, "inspector"),
            on=lambda: preferences.inspector,
        )
        self._menu.addSeparator()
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
            _flip(camera, "follows"),
            on=lambda: camera.follows,
        )
        self._menu.addSeparator()
        add_theme("system", "&System colours", "Ctrl+0")
        add_theme("light", "&Light", "Ctrl+1")
        add_theme("dark", "&Dark", "Ctrl+2")
        add("full screen", "F&ull screen", "F11", "Fill the screen", toggle_full_screen)

    def _service(self) -> None:
        add, files, room = self._add, self._files, self._bench.classroom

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

    def _list_recent_files(self) -> None:
        for old in self._recent_menu.actions():
            self._recent_menu.removeAction(old)
            old.deleteLater()
        for name in self._bench.preferences.recent:
            open_it = partial(self._files.take, Path(name))
            self._recent_menu.addAction(self._make(literal(name), "", "Open this file", open_it))


def _flip(owner: object, name: str) -> Callable[[], None]:
    return lambda: setattr(owner, name, not getattr(owner, name))
