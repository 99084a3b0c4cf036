"""The main window: it lays the widgets out, and keeps them in step with the model."""

from PyQt6.QtCore import QSize, Qt, QTimer
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PyQt6.QtWidgets import QApplication, QFrame, QMainWindow, QStatusBar, QToolButton, QWidget

from mazetrace.gui.model.activity import Notice
from mazetrace.gui.model.lesson import LessonPlayer
from mazetrace.gui.model.presenter import Presenter
from mazetrace.gui.model.readouts import caveats, code_lines, conventions, narration, readout
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets import theme
from mazetrace.gui.widgets.actions.clipboard import maze_in
from mazetrace.gui.widgets.actions.file_commands import FileCommands
from mazetrace.gui.widgets.actions.menus import Menus
from mazetrace.gui.widgets.banner import Banner
from mazetrace.gui.widgets.bars import ChoiceBar, EditBar, ExploreBar, TransportBar
from mazetrace.gui.widgets.counts_panel import CountsPanel
from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.heuristic_bar import HeuristicBar
from mazetrace.gui.widgets.inspector import Inspector
from mazetrace.gui.widgets.log_panel import LogPanel
from mazetrace.gui.widgets.maze.canvas import Canvas
from mazetrace.gui.widgets.maze.legend import Legend
from mazetrace.gui.widgets.maze.stage import Stage
from mazetrace.gui.widgets.narration import LessonStrip, Narration
from mazetrace.gui.widgets.parts import column, label, row
from mazetrace.gui.widgets.pseudocode import Pseudocode
from mazetrace.gui.widgets.recovery_bar import RecoveryBar
from mazetrace.gui.widgets.review_panel import ReviewPanel
from mazetrace.gui.widgets.share_card import ShareCard
from mazetrace.gui.widgets.speed import SpeedControl
from mazetrace.gui.widgets.work_bar import WorkBar
from mazetrace.wording import printable

_POLL_MS = 16
_TITLE_BAR_PIXELS = 30
_PANEL_WIDTH = 268


class Window(QMainWindow):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.lesson = LessonPlayer(bench)
        self._presenter = Presenter(bench, self.lesson, lambda: self.view.viewport())
        self.files = FileCommands(self, bench, self.lesson)
        self.speed = SpeedControl(bench.set_delay)
        self.stage, self.legend = Stage(bench), Legend()
        self.menus = Menus(self, bench, self.files, self.speed, self.stage, self._after_action)
        self.choice_bar = ChoiceBar(bench, self.menus)
        self.edit_bar = EditBar(bench, self.menus)
        self.explore_bar = ExploreBar(bench, self.menus)
        self.transport = TransportBar(bench, self.menus, self.speed)
        self.banner = Banner(bench.activity.dismiss)
        self.recovery_bar = RecoveryBar(bench.recovery, self.menus)
        self.inspector, self.counts = Inspector(bench), CountsPanel()
        self.review = ReviewPanel(self.menus.named["fault"])
        self.mouse_log = LogPanel(self.menus.named["mouse reset"])
        self.work_bar, self.about_maze = WorkBar(), label(role="caption")
        self.caveat, self._caveat_strip = FittedText(13, is_centred=True), QFrame()
        self.heuristic_bar, self.pseudocode = HeuristicBar(bench, self.menus), Pseudocode()
        self.narration, self.lesson_strip = Narration(), LessonStrip(self.menus)
        self.conventions, self._side = label(role="conventions"), QFrame()
        self._was_presenting, self._state_before = False, self.windowState()
        self.connection = label()
        self.connection.setAccessibleName("Connection")
        self._is_stale = True
        self._lay_out()
        self.share_card = ShareCard(self.centralWidget() or self, bench.sharing)

        self.setAcceptDrops(True)
        # With a fixed least size, no change of mode can make the window grow.
        self.setMinimumSize(480, 320)
        if not self.restoreGeometry(bench.preferences.geometry):
            self.resize(1200, 680)
        if (screen := self.screen()) is not None:
            self.resize(self.size().boundedTo(screen.availableSize() - QSize(0, _TITLE_BAR_PIXELS)))
        self._list_algorithms()
        self._apply_theme()
        bench.events.connect(self._mark_stale)
        self.lesson.events.connect(self._mark_stale)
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
        """This runs once a frame, and shows the model once however often it has changed."""
        self.bench.tick()
        self._presenter.tick()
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
        pixels = self.stage.text_pixels = self._text_pixels()
        self.lesson_strip.show_scene(
            self.lesson, round(0.9 * pixels), has_buttons=not bench.is_presenting
        )
        for part in (self.menus, self.choice_bar, self.heuristic_bar, self.transport, self.stage):
            part.refresh()
        trouble, notice = bench.classroom.trouble, bench.activity.notice
        self.banner.show_notice(Notice(f"Reconnecting: {trouble}", True) if trouble else notice)
        self.recovery_bar.refresh(has_room=not bench.is_presenting)
        shared_with = f"   Sharing: {bench.sharing.joined:,} joined" if bench.sharing.is_on else ""
        self.connection.setText(f"{shared_with}   {bench.classroom.connection}")
        self.share_card.refresh()
        self.work_bar.show_work(bench.activity.work, bench.activity.share_done)
        if bench.maze is None:
            return
        unsaved = " (unsaved)" if bench.document.is_unsaved else ""
        self.setWindowTitle(f"{printable(bench.document.title)}{unsaved} – Mazetrace")
        self.about_maze.setText(f"{bench.maze.rows:,} × {bench.maze.cols:,} cells")
        self.caveat.setText(caveats(bench))
        self.caveat.set_size(round(0.85 * pixels), 1 + len(self.caveat.text()) * 6 // self.width())
        self.caveat.setVisible(bool(self.caveat.text()))
        self._caveat_strip.setVisible(bool(self.caveat.text()))
        self.conventions.setText(conventions(bench))
        self.legend.explain([pane.frame for pane in bench.panes], round(0.85 * pixels))
        self.counts.show_readout(readout(bench))
        if not self.inspector.isHidden():
            self.inspector.refresh(round(0.9 * pixels), is_narrated=not self.narration.isHidden())
        if not self.narration.isHidden():
            self.narration.show_text(*narration(bench), pixels)
        if not self.pseudocode.isHidden():
            self.pseudocode.show_lines(code_lines(bench), pixels)

    def _text_pixels(self) -> int:
        """Text grows with the window, and is larger still while presenting."""
        usual = self.height() / 30 if self.bench.is_presenting else max(14, self.height() / 50)
        return round(min(usual * self.bench.preferences.text_size, self.height() / 16))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._mark_stale()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event is not None and event.key() == Qt.Key.Key_Escape:
            if not self.bench.sharing.shows_address:
                self.bench.is_presenting = False
            self.bench.sharing.shows_address = False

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
        self.wind_up(keep_unsaved=False)

    def wind_up(self, *, keep_unsaved: bool) -> None:
        """Do what must be done before the process ends, without asking the user anything."""
        self.bench.recovery.close(keep=keep_unsaved)
        self.bench.sharing.stop()
        if self._was_presenting:
            self.setWindowState(self._state_before)
        self.bench.preferences.geometry = self.saveGeometry().data()
        self.bench.preferences.save()

    def _lay_out(self) -> None:
        self._caveat_strip.setObjectName("caveat")
        self._caveat_strip.setLayout(row(self.caveat, margins=(12, 2)))
        self._side.setObjectName("panel")
        panels = self.counts, self.review, self.pseudocode, self.mouse_log
        self._side.setLayout(side := column(*panels, spacing=0))
        for place, share in enumerate((2, 2, 3, 3)):
            side.setStretch(place, share)
        mazes = column(self.stage, self.legend, spacing=0)
        middle = row(mazes, self.inspector, self._side, spacing=0)
        above = [self.choice_bar, self.edit_bar, self.heuristic_bar, self.lesson_strip]
        above += [self.recovery_bar, self.banner]
        below = [self._caveat_strip, self.narration, self.transport, self.explore_bar]
        centre, self._status = QWidget(), QStatusBar()
        layout = column(*above, middle, *below, spacing=0)
        layout.setStretch(len(above), 1)
        centre.setLayout(layout)
        self._status.setSizeGripEnabled(False)
        self._status.setContentsMargins(8, 0, 12, 0)
        for part in (self.work_bar, self.conventions, self.about_maze, self.connection):
            self._status.addPermanentWidget(part)
        self.setMenuBar(self.menus)
        self.setCentralWidget(centre)
        self.setStatusBar(self._status)

    def _show_what_the_mode_needs(self) -> None:
        bench, preferences = self.bench, self.bench.preferences
        is_exploring, is_editing = bench.mode == "explore", bench.mode == "edit"
        is_presenting, is_searching = bench.is_presenting, bench.mode == "search"
        mode_bar = self.explore_bar if is_exploring else self.edit_bar
        if not is_searching and mode_bar.isHidden():
            self.view.setFocus()  # The arrow keys are about to matter.
        if is_presenting != self._was_presenting:
            self._begin_or_end_presenting()
        reviewed = [pane.frame for pane in bench.panes if pane.frame.review is not None]
        is_asking = bench.quiz.is_on or bench.poll.is_on_show
        is_narrated = (is_presenting and not is_exploring) or (is_asking and is_searching)
        has_counts = len(bench.panes) < 2 and not is_narrated
        has_review = bool(reviewed) and not has_counts
        has_mice = bool(bench.panes and (bench.mice.racers or bench.pane.frame.is_of_a_mouse))
        has_log = has_mice and not is_exploring and not is_presenting
        has_code = preferences.pseudocode and is_searching and not (has_review or has_mice)
        for part, is_shown in [
            (self.menus, not is_presenting),
            (self._status, not is_presenting),
            (self.choice_bar, not is_presenting),
            (self.edit_bar, is_editing),
            (self.heuristic_bar, bench.shows_heuristic and not is_exploring),
            (self.explore_bar, is_exploring),
            (self.transport, not is_exploring and not is_presenting),
            (self.narration, is_narrated and bool(bench.panes)),
            (self.inspector, preferences.inspector and not is_exploring),
            (self.counts, has_counts),
            (self.review, has_review),
            (self.pseudocode, has_code),
            (self.mouse_log, has_log),
            (self._side, has_counts or has_review or has_code or has_log),
        ]:
            part.setVisible(is_shown)
        wide = max(_PANEL_WIDTH, min(24 * self._text_pixels(), self.width() * 3 // 10))
        self._side.setFixedWidth(wide if has_code or has_log else _PANEL_WIDTH)
        self.inspector.setFixedWidth(max(280, min(21 * self._text_pixels(), self.width() // 4)))
        if reviewed:
            self.review.show_frame(reviewed[0])
        if has_log:
            self.mouse_log.show_pane(bench.pane)

    def _begin_or_end_presenting(self) -> None:
        self._was_presenting = self.bench.is_presenting
        if self.bench.is_presenting:
            self._state_before = self.windowState()
            self.view.setFocus()
        full = self._state_before | Qt.WindowState.WindowFullScreen
        self.setWindowState(full if self.bench.is_presenting else self._state_before)

    def _apply_theme(self) -> None:
        colours = theme.palette_for(self.bench.preferences.theme)
        QApplication.setPalette(theme.qt_palette(colours))
        self.setStyleSheet(theme.style_sheet(colours))
        self.inspector.entries.colours = self.pseudocode.colours = colours
        for part in (self.choice_bar, self.transport, self.stage, self.legend):
            part.set_colours(colours)
