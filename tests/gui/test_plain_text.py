"""Users' text is shown as it is, and never as HTML."""

from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtGui import QHelpEvent, QTextDocument
from PyQt6.QtWidgets import QApplication, QLabel, QToolTip

from mazetrace.gui.widgets.parts import action
from tests.gui.test_mice import CONTEST, go_to_end, running
from tests.mouse.test_command import PYTHON


def as_shown(tip):
    document = QTextDocument()
    (document.setHtml if Qt.mightBeRichText(tip) else document.setPlainText)(tip)
    return document.toPlainText()


def test_a_mouses_text_stays_text(open_window, tmp_path):
    (tmp_path / "mouse.py").write_text("print('setText 0 0 <b>x</b>', flush=True)")
    gui = open_window(CONTEST)
    gui.choose("Run a micromouse", running(f"{PYTHON} mouse.py", tmp_path))
    go_to_end(gui)
    point = gui.point(5.5, 0.5)
    QApplication.sendEvent(gui.view, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert as_shown(QToolTip.text()).endswith("marked <b>x</b>")
    QToolTip.hideText()


def test_no_label_or_entry_of_the_window_takes_html(gui):
    labels = [each for each in gui.window.findChildren(QLabel) if each.window() is gui.window]
    assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    for text in ["<i>least</i> first", "a &lt; b", "a < b & c"]:
        assert as_shown(action(gui.window, "Mine", "", text, print).toolTip()) == text
