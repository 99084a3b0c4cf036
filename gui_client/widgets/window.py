"""The main window: it lays the widgets out, and keeps them in step with the model."""

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PyQt6.QtWidgets import QApplication, QMainWindow, QStatusBar, QToolButton, QWidget

from gui_client.model.activity import Notice
from gui_client.model.readouts import caveats, readout
from gui_client.model.workbench import Workbench
from gui_client.widgets import theme
from gui_client.widgets.actions.clipboard import maze_in
from gui_client.widgets.actions.file_commands import FileCommands
from gui_client.widgets.actions.menus import Menus
from gui_client.widgets.banner import Banner
from gui_client.widgets.bars import ChoiceBar, EditBar, ExploreBar, TransportBar
from gui_client.widgets.counts_panel import CountsPanel
from gui_client.widgets.inspector import Inspector
from gui_client.widgets.maze.canvas import Canvas
from gui_client.widgets.maze.legend import Legend
from gui_client.widgets.maze.stage import Stage
from gui_client.widgets.parts import column, label, row
from gui_client.widgets.speed import SpeedControl
from gui_client.widgets.work_bar import WorkBar
from shared.render.palette import LIGHT, PALETTES
from shared.wording import printable

_POLL_MS = 16


class Window(QMainWindow):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.colours = LIGHT
        self.files = FileCommands(self)
        self.speed = SpeedControl(bench.set_delay)
        self.menus = Menus(self)
        self.choice_bar = ChoiceBar(bench, self.menus)
        self.edit_bar = EditBar(bench, self.menus)
        self.explore_bar = ExploreBar(bench, self.menus)
        self.transport = TransportBar(bench, self.menus, self.speed)
        self.banner = Banner(bench.activity.dismiss)
        self.stage, self.legend = Stage(bench), Legend()
        self.inspector, self.counts = Inspector(bench), CountsPanel()
        self.work_bar, self.about_maze = WorkBar(), label(role="caption")
        self.caveat = label(role="caveat", wrap=True)
        self.caveat.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.connection = label()
        self.connection.setAccessibleName("Connection")
        self._algorithms_listed: object = None
        self._lay_out()

        self.setAcceptDrops(True)
        if not self.restoreGeometry(bench.preferences.geometry):
            self.resize(1200, 680)
        self.set_theme(bench.preferences.theme)
        if (hints := QApplication.styleHints()) is not None:
            hints.colorSchemeChanged.connect(self._apply_theme)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.refresh)
        self._timer.start(_POLL_MS)
        self.refresh(force=True)
        self.view.setFocus()

    @property
    def view(self) -> Canvas:
        return self.stage.lanes[0].canvas

    @property
    def buttons(self) -> dict[str, QToolButton]:
        bars = self.choice_bar, self.edit_bar, self.explore_bar, self.transport
        return {name: each for bar in bars for name, each in bar.buttons.items()}

    def refresh(self, *, force: bool = False) -> None:
        bench = self.bench
        if not bench.poll() and not force:
            return
        if self._algorithms_listed != bench.service.welcome.algorithms:
            self._algorithms_listed = bench.service.welcome.algorithms
            self.menus.list_algorithms()
            self.choice_bar.list_algorithms()
        self._show_what_the_mode_needs()
        for part in (self.menus, self.choice_bar, self.transport, self.stage):
            part.refresh()
        trouble = bench.service.trouble and Notice(f"Reconnecting: {bench.service.trouble}", True)
        self.banner.show_notice(trouble or bench.activity.notice)
        self.connection.setText(f"   {bench.classroom.connection}")
        self.work_bar.show_work(bench.activity.work)
        if bench.maze is None:
            return
        unsaved = " (edited)" * bench.document.is_unsaved
        self.setWindowTitle(f"{printable(bench.document.title)}{unsaved} – Mazetrace")
        self.about_maze.setText(f"{bench.maze.rows:,} × {bench.maze.cols:,} cells")
        self.caveat.setText(caveats(bench))
        self.caveat.setVisible(bool(self.caveat.text()))
        self.counts.show_readout(readout(bench))
        if not self.inspector.isHidden():
            self.inspector.refresh()

    def set_theme(self, name: str) -> None:
        self.bench.preferences.theme = name
        self._apply_theme()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event is not None:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event is not None:
            self.files.take(maze_in(event.mimeData()))

    def closeEvent(self, event: QCloseEvent | None) -> None:
        if event is not None and not self.files.may_discard():
            event.ignore()
            return
        self.bench.preferences.geometry = self.saveGeometry().data()
        self.bench.preferences.save()

    def _lay_out(self) -> None:
        middle = row(
            column(self.stage, self.caveat, self.legend, spacing=0),
            self.inspector,
            self.counts,
            spacing=0,
        )
        above, below = (
            [self.choice_bar, self.edit_bar, self.banner],
            [self.transport, self.explore_bar],
        )
        centre, status = QWidget(), QStatusBar()
        layout = column(*above, middle, *below, spacing=0)
        layout.setStretch(len(above), 1)
        centre.setLayout(layout)
        status.setSizeGripEnabled(False)
        status.setContentsMargins(8, 0, 12, 0)
        status.addPermanentWidget(self.work_bar)
        status.addPermanentWidget(self.about_maze)
        status.addPermanentWidget(self.connection)
        self.setMenuBar(self.menus)
        self.setCentralWidget(centre)
        self.setStatusBar(status)

    def _show_what_the_mode_needs(self) -> None:
        bench = self.bench
        is_exploring = bench.mode == "explore"
        if (is_exploring and self.explore_bar.isHidden()) or (
            bench.mode == "edit" and self.edit_bar.isHidden()
        ):
            self.view.setFocus()  # The arrow keys are about to matter.
        self.edit_bar.setVisible(bench.mode == "edit")
        self.explore_bar.setVisible(is_exploring)
        self.transport.setVisible(not is_exploring)
        self.inspector.setVisible(bench.preferences.inspector and not is_exploring)
        self.counts.setVisible(len(bench.panes) < 2)

    def _apply_theme(self) -> None:
        colours = self.colours = (
            PALETTES.get(self.bench.preferences.theme) or theme.system_palette()
        )
        QApplication.setPalette(theme.qt_palette(colours))
        self.setStyleSheet(theme.style_sheet(colours))
        self.inspector.entries.colours = colours
        for part in (self.choice_bar, self.transport, self.stage, self.legend):
            part.set_colours(colours)
