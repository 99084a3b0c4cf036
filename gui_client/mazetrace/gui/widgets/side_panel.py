"""All that stands beside the mazes. It never takes more width than they can spare."""

from collections.abc import Set

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QWidget

from mazetrace.gui.model.lesson import LessonPlayer
from mazetrace.gui.model.panels import Panel
from mazetrace.gui.model.readouts import caveats, code_lines, narration, readout
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.menus import Menus
from mazetrace.gui.widgets.counts_panel import CountsPanel
from mazetrace.gui.widgets.inspector import Inspector
from mazetrace.gui.widgets.log_panel import LogPanel
from mazetrace.gui.widgets.narration import Caveat, LessonNote, Narration
from mazetrace.gui.widgets.parts import column, row
from mazetrace.gui.widgets.pseudocode import Pseudocode
from mazetrace.gui.widgets.review_panel import ReviewPanel

_NARROWEST = 250  # Pixels, for one column.
_NARROWEST_ON_A_PROJECTOR = 210  # Nobody can scroll there, so two narrow columns are better.
_LETTERS_WIDE = 22  # A column likes to be this many times as wide as its text is high.
_LETTERS_WIDE_FOR_COUNTS = 19
_FEWEST_LETTERS_WIDE = 13
_SHARE_OF_A_COLUMN = 0.27
_MOST_IN_A_COLUMN = 3  # On a projector, more panels than this would need scrolling.
_HEIGHT_FOR_LARGE_COUNTS = 430
_USUAL_PIXELS = 14  # Only text that is larger than this makes way for a list.
_TAKE_WHAT_IS_LEFT = "review", "log", "inspector"


class SidePanel(QScrollArea):
    """Words and lists have a column each where there is room, and share one where there is not."""

    def __init__(self, bench: Workbench, lesson: LessonPlayer, menus: Menus) -> None:
        super().__init__()
        self._bench, self._lesson = bench, lesson
        self.note, self.counts = LessonNote(menus), CountsPanel()
        self.narration, self.caveat = Narration(), Caveat()
        self.review = ReviewPanel(menus.named["fault"])
        self.mouse_log = LogPanel(menus.named["mouse reset"])
        self.inspector, self.pseudocode = Inspector(bench), Pseudocode()
        self._words: dict[Panel, QWidget] = {
            "note": self.note,
            "counts": self.counts,
            "narration": self.narration,
            "caveat": self.caveat,
        }
        self._lists: dict[Panel, QWidget] = {
            "review": self.review,
            "log": self.mouse_log,
            "inspector": self.inspector,
            "pseudocode": self.pseudocode,
        }
        self._word_column, self._list_column = _column_of(self._words), _column_of(self._lists)
        self._columns = row(self._word_column, self._list_column, spacing=0)
        content = QWidget()
        content.setLayout(self._columns)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self, shown: Set[Panel], pixels: int, window_width: int, spare: QSize) -> None:
        for name, part in (self._words | self._lists).items():
            part.setVisible(name in shown)
        words, lists = self._words.keys() & shown, self._lists.keys() & shown
        self._word_column.setVisible(bool(words))
        self._list_column.setVisible(bool(lists))
        self.setVisible(bool(words or lists))

        least = max(_NARROWEST, _FEWEST_LETTERS_WIDE * pixels)
        liked = max(least, min(_LETTERS_WIDE * pixels, round(_SHARE_OF_A_COLUMN * window_width)))
        if words | lists == {"counts"}:
            liked = min(liked, _LETTERS_WIDE_FOR_COUNTS * pixels)
        if "menus" not in shown and len(words | lists) > _MOST_IN_A_COLUMN:
            least = _NARROWEST_ON_A_PROJECTOR
        count = 2 if words and lists and spare.width() >= 2 * least else 1
        width = max(min(least, _NARROWEST), min(liked, spare.width() // count))
        self.setFixedWidth(count * width)
        way = QBoxLayout.Direction
        self._columns.setDirection(way.LeftToRight if count == 2 else way.TopToBottom)
        self._columns.setStretch(0, int(count == 2))
        self._columns.setStretch(1, int(count == 2 or not lists.isdisjoint(_TAKE_WHAT_IS_LEFT)))

        has_column_alone = words <= {"counts", "caveat"} and (count == 2 or not lists)
        is_roomy = has_column_alone and spare.height() >= _HEIGHT_FOR_LARGE_COUNTS
        pixels = min(pixels, width // _FEWEST_LETTERS_WIDE)
        self._fill(shown, pixels, QSize(width, spare.height()), is_roomy)

    def _fill(self, shown: Set[Panel], pixels: int, room: QSize, is_roomy: bool) -> None:
        bench, width = self._bench, room.width()
        if "note" in shown:
            self.note.show_scene(self._lesson, pixels, room, has_buttons="menus" in shown)
        if "counts" in shown:
            is_crowded = width == self.width() and not self._lists.keys().isdisjoint(shown)
            size = max(min(pixels, _USUAL_PIXELS), round(0.8 * pixels)) if is_crowded else pixels
            self.counts.show_readout(readout(bench), size, is_roomy=is_roomy)
        if "narration" in shown:
            self.narration.show_text(*narration(bench), pixels, width)
        if "caveat" in shown:
            self.caveat.show_text(caveats(bench), round(0.85 * pixels), width)
        if "review" in shown:
            self.review.show_frame(next(p.frame for p in bench.panes if p.frame.review is not None))
        if "log" in shown:
            self.mouse_log.show_pane(bench.pane)
        if "inspector" in shown:
            self.inspector.refresh(round(0.9 * pixels), width)
        if "pseudocode" in shown:
            self.pseudocode.show_lines(code_lines(bench), round(0.9 * pixels), width)


def _column_of(parts: dict[Panel, QWidget]) -> QFrame:
    frame, layout = QFrame(), column(spacing=0)
    frame.setObjectName("panel")
    layout.setContentsMargins(1, 0, 0, 0)  # The column's border is drawn there.
    for name, part in parts.items():
        layout.addWidget(part, stretch=int(name in _TAKE_WHAT_IS_LEFT))
    layout.addStretch()
    frame.setLayout(layout)
    return frame
