"""A slider over the run's steps, with the open list's size plotted along it."""

from PyQt6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PyQt6.QtWidgets import QAbstractSlider, QSizePolicy

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.theme import chrome
from mazetrace.render.palette import LIGHT

_INSET = 7
_DASHES = [
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
]


class Timeline(QAbstractSlider):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.colours = LIGHT
        self.curves: list[list[tuple[int, int]]] = []
        self._pixmap = QPixmap()
        self._drawn_for: object = None
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setToolTip("Drag to any step. The plot is the size of the open list.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(160, 56)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(self._scrub)

    def refresh(self) -> None:
        playback = self.bench.playback
        with QSignalBlocker(self):
            self.setMaximum(playback.length if playback else 0)
            self.setPageStep(max(1, self.maximum() // 10))
            self.setValue(playback.position if playback else 0)
        has_open_list = any(map(self.bench.has_open_list, self.bench.panes))
        self.curves = playback.open_list_sizes() if playback and has_open_list else []
        self.update()

    def x_of(self, step: int) -> float:
        return _INSET + (self.width() - 2 * _INSET) * step / max(1, self.maximum())

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self.bench.ready_playback()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event is not None:
            share = (event.position().x() - _INSET) / (self.width() - 2 * _INSET)
            self.setValue(round(min(max(share, 0), 1) * self.maximum()))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        accent, floor = chrome(self.colours, "accent"), self.height() - 8
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawPixmap(0, 0, self._plot(floor - 3))
            x = self.x_of(self.value())
            track = QRectF(_INSET, floor - 2, self.width() - 2 * _INSET, 4)
            painter.fillRect(track, chrome(self.colours, "edge"))
            painter.fillRect(QRectF(_INSET, floor - 2, x - _INSET, 4), accent)
            if self.bench.playback and (fault := self.bench.playback.fault_step):
                mark = QRectF(self.x_of(fault) - 1.5, 15, 3, floor - 9)
                painter.fillRect(mark, QColor(self.colours.fault))
            if self.maximum():
                painter.fillRect(QRectF(x - 1, 15, 2, floor - 15), accent)
                painter.setBrush(accent)
                painter.setPen(QPen(QColor(self.colours.text if self.hasFocus() else accent), 2))
                painter.drawEllipse(QPointF(x, floor), 5.5, 5.5)

    def _plot(self, floor: float) -> QPixmap:
        """The plot is kept between frames, since scrubbing does not change it."""
        ratio = self.devicePixelRatioF()
        drawn_for = self.curves, self.maximum(), self.size(), ratio, self.colours
        if drawn_for != self._drawn_for:
            self._drawn_for, self._pixmap = drawn_for, QPixmap(self.size() * ratio)
            self._pixmap.setDevicePixelRatio(ratio)
            self._pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(self._pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_curves(painter, floor)
        return self._pixmap

    def _paint_curves(self, painter: QPainter, floor: float) -> None:
        peak = max([1, *(size for curve in self.curves for _, size in curve)])
        shades = [self.colours.waiting, self.colours.text, self.colours.entrance, self.colours.line]
        has_room = len(self.curves) == 1 or self.width() > 600
        title = "Size of the open list" if has_room else "Waiting"
        left = self._paint_key(painter, _INSET, title if self.curves else "", None)
        for place, (curve, pane) in enumerate(zip(self.curves, self.bench.panes, strict=False)):
            points = [
                QPointF(self.x_of(at), floor - (floor - 15) * size / peak) for at, size in curve
            ]
            pen = QPen(QColor(shades[place % 4]), 1.5, _DASHES[place % 4])
            if len(self.curves) == 1:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor("#55" + self.colours.waiting[1:]))
                ends = [QPointF(points[-1].x(), floor + 1), QPointF(_INSET, floor + 1)]
                painter.drawPolygon(QPolygonF([*points, *ends]))
            else:
                left = self._paint_key(painter, left, pane.label, pen)
            painter.setPen(pen)
            painter.drawPolyline(QPolygonF(points))

    def _paint_key(self, painter: QPainter, left: float, text: str, sample: QPen | None) -> float:
        """Paint one key of the plot, if it fits, and return where the next one goes."""
        if left + 25 + self.fontMetrics().horizontalAdvance(text) > self.width():
            return self.width()
        if sample is not None:
            painter.setPen(sample)
            painter.drawLine(QPointF(left, 7), QPointF(left + 20, 7))
            left += 25
        painter.setPen(chrome(self.colours, "muted"))
        painter.drawText(QPointF(left, 11), text)
        return left + self.fontMetrics().horizontalAdvance(text) + 14

    def _scrub(self, position: int) -> None:
        if self.bench.playback is not None:
            self.bench.playback.scrub(position)
