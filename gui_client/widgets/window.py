"""The main window: it lays the widgets out, and keeps them in step with the model."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PyQt6.QtWidgets import QApplication, QFileDialog, QFrame, QMainWindow, QMenu, QWidget

from gui_client.model.pane import label_of
from gui_client.model.workbench import Notice, Workbench
from gui_client.widgets import theme
from gui_client.widgets.analysis_dialog import AnalysisDialog
from gui_client.widgets.banner import Banner
from gui_client.widgets.clipboard import maze_in
from gui_client.widgets.counts_panel import CountsPanel
from gui_client.widgets.generate_dialog import GenerateDialog
from gui_client.widgets.icons import icon
from gui_client.widgets.maze_view import MazeView
from gui_client.widgets.parts import STRETCH, action, button, column, label, row
from gui_client.widgets.read_again_dialog import ReadAgainDialog
from gui_client.widgets.speed import SpeedControl
from gui_client.widgets.work_bar import WorkBar
from shared.recipe import Recipe
from shared.render.palette import Palette
from shared.samples import samples

_POLL_MS = 16


class Window(QMainWindow):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.recipe = Recipe(21, 31)
        self.view = MazeView(bench.camera)
        self.counts = CountsPanel()
        self.banner = Banner(lambda: setattr(bench, "notice", None))
        self.speed = SpeedControl(bench.set_delay)
        self.work_bar = WorkBar()
        if (status := self.statusBar()) is not None:
            status.addPermanentWidget(self.work_bar)
        self._make_actions()
        bar = QFrame()
        bar.setObjectName("bar")
        self.buttons = {name: button(does, "choice") for name, does in self.choices.items()}
        self.buttons["run"] = button(self.transport["run"], "run")
        self.buttons["run"].setMinimumWidth(110)
        for name in ("step", "end", "reset"):
            self.buttons[name] = button(self.transport[name], icon_only=True)
        bar.setLayout(
            row(
                label("Open list", "caption"),
                *self.buttons.values(),
                12,
                self.speed,
                STRETCH,
                margins=(14, 8),
            )
        )
        centre = QWidget()
        centre.setLayout(
            column(bar, self.banner, row(self.view, self.counts, spacing=0), spacing=0)
        )
        self.setCentralWidget(centre)
        self.setAcceptDrops(True)
        self.resize(1180, 680)
        self.set_colours(theme.system_palette())
        if (hints := QApplication.styleHints()) is not None:
            hints.colorSchemeChanged.connect(self._follow_system_colours)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.refresh)
        self._timer.start(_POLL_MS)

    def set_colours(self, colours: Palette) -> None:
        QApplication.setPalette(theme.qt_palette(colours))
        self.setStyleSheet(theme.style_sheet(colours))
        self.view.colours = colours
        self.counts.set_colours(colours)
        for name in ("step", "end", "reset"):
            self.transport[name].setIcon(icon(name, QColor(colours.text)))
        self._run_icons = [
            icon(name, theme.chrome(colours, "on_accent")) for name in ("run", "pause")
        ]
        self.transport["run"].setIcon(self._run_icons[0])

    def refresh(self) -> None:
        bench = self.bench
        if not bench.poll():
            return
        trouble = bench.service.trouble
        self.banner.show_notice(
            Notice(f"Reconnecting: {trouble}", True) if trouble else bench.notice
        )
        self.work_bar.show_work(bench.work)
        self.speed.show_delay(bench.delay_ms)
        playing = bench.playback is not None and bench.playback.playing
        self.transport["run"].setText("Pause" if playing else "Run")
        self.transport["run"].setIcon(self._run_icons[playing])
        for name, choice in self.choices.items():
            choice.setChecked(name in bench.chosen)
        if bench.panes:
            pane = bench.panes[0]
            self.setWindowTitle(f"{bench.title} – Mazetrace")
            self.view.show_frame(pane.frame)
            summaries = {info.name: info.summary for info in bench.service.welcome.algorithms}
            self.counts.show_pane(pane, summaries[pane.spec.algorithm])

    def _follow_system_colours(self) -> None:
        self.set_colours(theme.system_palette())

    def _make_actions(self) -> None:
        bench, new = self.bench, partial(action, self)
        self.choices = {}
        for number, info in enumerate(bench.service.welcome.algorithms, 1):
            choose = partial(bench.choose, [info.name])
            self.choices[info.name] = new(label_of(info.name), str(number), info.summary, choose)
            self.choices[info.name].setCheckable(True)
        self.transport = {
            "run": new("Run", "Space", "Run or pause the search", bench.run_or_pause),
            "step": new("Step", ".", "Take one step", bench.step),
            "end": new("Jump to the end", "End", "Show the result", bench.jump_to_end),
            "reset": new("Reset", "R", "Clear the search", bench.reset),
        }
        file_menu, search_menu, sample_menu = (
            QMenu(name, self) for name in ("&File", "&Search", "Samples")
        )
        for name, path in samples().items():
            sample_menu.addAction(
                new(name, "", f"Open the sample {name}", partial(bench.open, path))
            )
        file_menu.addAction(new("&Open…", "Ctrl+O", "Open a maze file", self._open))
        file_menu.addMenu(sample_menu)
        file_menu.addAction(new("&Paste a maze", "Ctrl+V", "Open the clipboard", self._paste))
        file_menu.addAction(new("Read again…", "Ctrl+Shift+O", "Override a guess", self._again))
        file_menu.addAction(new("&Generate…", "Ctrl+G", "Make a random maze", self._generate))
        file_menu.addAction(new("&Save…", "Ctrl+S", "Save the maze", self._save))
        file_menu.addAction(
            new("&Analysis report…", "Ctrl+R", "Compare the open lists", self._analyze)
        )
        file_menu.addAction(new("&Quit", "Ctrl+Q", "Close the window", self.close))
        search_menu.addActions([*self.choices.values(), *self.transport.values()])
        search_menu.addAction(new("Faster", "]", "Play faster", partial(self.speed.nudge, 1)))
        search_menu.addAction(new("Slower", "[", "Play slower", partial(self.speed.nudge, -1)))
        if (menus := self.menuBar()) is not None:
            menus.addMenu(file_menu)
            menus.addMenu(search_menu)

    def _open(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a maze")[0]:
            self.bench.open(Path(name))

    def _save(self) -> None:
        if name := QFileDialog.getSaveFileName(self, "Save the maze", "maze.txt")[0]:
            self.bench.save(Path(name))

    def _generate(self) -> None:
        dialog = GenerateDialog(self, self.bench.service.welcome.generators, self.recipe)
        if dialog.exec():
            self.recipe = dialog.recipe()
            self.bench.generate(self.recipe)

    def _analyze(self) -> None:
        dialog = AnalysisDialog(self)
        if dialog.exec():
            folder, this_maze = (
                Path(dialog.folder.text()).expanduser(),
                dialog.this_maze.isChecked(),
            )
            self.bench.analyze(dialog.experiment(), folder, this_maze=this_maze)

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event is not None:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event is not None:
            self._take(maze_in(event.mimeData()))

    def _paste(self) -> None:
        if (clipboard := QApplication.clipboard()) is not None:
            self._take(maze_in(clipboard.mimeData()))

    def _take(self, content: Path | bytes | None) -> None:
        if isinstance(content, Path):
            self.bench.open(content)
        else:
            self.bench.paste(content or b"")

    def _again(self) -> None:
        if self.bench.last_read is not None:
            dialog = ReadAgainDialog(self, self.bench.last_read[0])
            if dialog.exec():
                self.bench.read_again(dialog.options())
