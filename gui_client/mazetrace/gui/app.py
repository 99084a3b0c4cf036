"""Starting Qt so that trouble is reported, and never aborts the process."""

import logging
import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PyQt6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PyQt6.QtWidgets import QApplication

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.preflight import NO_DISPLAY_ADVICE
from mazetrace.gui.widgets.window import Window
from mazetrace.system.gc_tuning import keep_main_loop_quick

_log = logging.getLogger(__name__)


def run_window(bench: Workbench, lesson: Path | None = None) -> int:
    qInstallMessageHandler(_exit_if_fatal)
    app = QApplication(["mazetrace-gui"])
    qInstallMessageHandler(None)
    app.setApplicationName("Mazetrace")
    app.setStyle("Fusion")

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        _log.error("unexpected error in the window", exc_info=error)
        bench.activity.report(error)

    # Without a hook, PyQt aborts on any exception in a slot.
    sys.excepthook = report
    keep_main_loop_quick()

    window = Window(bench)

    def stop() -> None:
        try:
            window.wind_up(keep_unsaved=True)
        finally:
            app.exit(0)

    # A signal can arrive in the middle of an edit, so the stop waits for the event loop.
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: QTimer.singleShot(0, stop))
    if lesson is not None:
        window.lesson.open(lesson)
    window.show()
    return app.exec()


def _exit_if_fatal(kind: QtMsgType, context: QMessageLogContext, message: str | None) -> None:
    if kind == QtMsgType.QtFatalMsg:
        platform, display = os.environ.get("QT_QPA_PLATFORM"), os.environ.get("DISPLAY")
        where = f"platform {platform}" if platform else f"display {display}"
        print(f"mazetrace-gui: Qt cannot open {where}.\n{NO_DISPLAY_ADVICE}", file=sys.stderr)
        os._exit(2)  # Qt aborts as soon as this handler returns.
