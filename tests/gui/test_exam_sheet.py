from PyQt6.QtWidgets import QMessageBox

from tests.exam.pages import text_of
from tests.gui.driver import saving_as
from tests.processes import ROOT


def test_the_menu_writes_both_sheets_and_asks_before_it_replaces_a_key(open_window, tmp_path):
    gui, key = open_window("swamp"), tmp_path / "exam-key.pdf"
    assert "Cost 6" in gui.window.legend.keys.values()
    gui.bench.choice.set_options(order="WSEN")
    key.write_text("mine")

    def write(reply):
        def name_the_file(dialog):
            saving_as(tmp_path / "exam.pdf")(dialog)
            gui.on_next_dialog(lambda box: box.button(reply).click())

        def fill_in(dialog):
            dialog.searches["stack"].setChecked(True)
            dialog.add_mazes([ROOT / "mazes/corridor.txt"])
            dialog.accept()
            gui.on_next_dialog(name_the_file)

        gui.choose("Exam sheet", fill_in)

    write(QMessageBox.StandardButton.No)
    assert (key.read_text(), (tmp_path / "exam.pdf").exists()) == ("mine", False)
    write(QMessageBox.StandardButton.Yes)
    gui.until(gui.window.banner.open_button.isVisible)
    for file in (key, tmp_path / "exam.pdf"):
        assert "3. Depth-first search (stack), in corridor" in text_of(file)
        assert text_of(file).count("order W, S, E, N") == 4
