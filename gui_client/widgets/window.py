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
from gui_client.widgets.review_panel import ReviewPanel
from gui_client.widgets.speed import SpeedControl
from gui_client.widgets.work_bar import WorkBar
from shared.wording import printable

_POLL_MS = 16


class Window(QMainWindow):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.files = FileCommands(self, bench)
        self.speed = SpeedControl(bench.set_delay)
        self.stage, self.legend = Stage(bench), Legend()
        self.menus = Menus(self, bench, self.files, self.speed, self.stage, self._after_action)
        self.choice_bar = ChoiceBar(bench, self.menus)
        self.edit_bar = EditBar(bench, self.menus)
        self.explore_bar = ExploreBar(bench, self.menus)
        self.transport = TransportBar(bench, self.menus, self.speed)
        self.banner = Banner(bench.activity.dismiss)
        self.inspector, self.counts = Inspector(bench), CountsPanel()
        self.review = ReviewPanel(self.menus.named["fault"])
        self.work_bar, self.about_maze = WorkBar(), label(role="caption")
        self.caveat = label(role="caveat", wrap=True)
        self.caveat.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.connection = label()
        self.connection.setAccessibleName("Connection")
        self._is_stale = True
        self._lay_out()

        self.setAcceptDrops(True)
        if not self.restoreGeometry(bench.preferences.geometry):
            self.resize(1200, 680)
        self._list_algorithms()
        self._apply_theme()
        bench.events.connect(self._mark_stale)
        bench.classroom.events.algorithms.connect(self._list_algorithms)
        bench.preferences.events.theme.connect(self._apply_theme)
        if (hints := QApplication.styleHints()) is not None:
            hints.colorSchemeChanged.connect(self._apply_theme)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.refresh)
        self._timer.start(_POLL_MS)
        self.refresh()
        self.view.setFocus()

    @property
    def view(self) -> Canvas:
        return self.stage.view

    @property
    def buttons(self) -> dict[str, QToolButton]:
        bars = self.choice_bar, self.edit_bar, self.explore_bar, self.transport
        return {name: each for bar in bars for name, each in bar.buttons.items()}

    def refresh(self) -> None:
        """Once a frame. However often the model has changed since the last, it is shown once."""
        self.bench.tick()
        if self._is_stale:
            self._show_model()

    def _after_action(self) -> None:
        self._mark_stale()  # Qt ticks or unticks an entry by itself, even if the model refuses.
        self.refresh()

    def _mark_stale(self) -> None:
        self._is_stale = True

    def _list_algorithms(self) -> None:
        self.menus.list_algorithms()
        self.choice_bar.list_algorithms()

    def _show_model(self) -> None:
        bench, self._is_stale = self.bench, False
        self._show_what_the_mode_needs()
        for part in (self.menus, self.choice_bar, self.transport, self.stage):
            part.refresh()
        trouble = bench.classroom.trouble and Notice(
            f"Reconnecting: {bench.classroom.trouble}", True
        )
        self.banner.show_notice(trouble or bench.activity.notice)
        self.connection.setText(f"   {bench.classroom.connection}")
        self.work_bar.show_work(bench.activity.work, bench.activity.share_done)
        if bench.maze is None:
            return
        unsaved = " (edited)" * bench.document.is_unsaved
        self.setWindowTitle(f"{printable(bench.document.title)}{unsaved} – Mazetrace")
        self.about_maze.setText(f"{bench.maze.rows:,} × {bench.maze.cols:,} cells")
        self.caveat.setText(caveats(bench))
        self.caveat.setVisible(bool(self.caveat.text()))
        self.legend.explain([pane.frame for pane in bench.panes])
        self.counts.show_readout(readout(bench))
        if not self.inspector.isHidden():
            self.inspector.refresh()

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
            self.review,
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
        reviewed = [pane.frame for pane in bench.panes if pane.frame.review is not None]
        self.review.setVisible(bool(reviewed) and self.counts.isHidden())
        if reviewed:
            self.review.show_frame(reviewed[0])

    def _apply_theme(self) -> None:
        colours = theme.palette_for(self.bench.preferences.theme)
        QApplication.setPalette(theme.qt_palette(colours))
        self.setStyleSheet(theme.style_sheet(colours))
        self.inspector.entries.colours = colours
        for part in (self.choice_bar, self.transport, self.stage, self.legend):
            part.set_colours(colours)
