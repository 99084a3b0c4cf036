"""What we write for LaTeX is compiled by the real pdflatex."""

import os
import shutil
import subprocess

import pytest

from mazetrace.render.painters.tikz import to_tikz
from mazetrace.render.shapes import Group, Sheet, Text
from tests.exam.pages import text_of
from tests.processes import mazetrace

pytestmark = pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.environ.get("CI"),
    reason="needs pdflatex: sudo apt-get install texlive-latex-base texlive-pictures",
)


def pages_of(file):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    done = subprocess.run([*command, file.name], cwd=file.parent, capture_output=True)
    log = file.with_suffix(".log").read_text("latin-1")
    assert done.returncode == 0, log[-2_000:]
    assert "Missing character" not in log
    assert "Overfull" not in log
    return int(log.partition(f"Output written on {file.stem}.pdf (")[2].split()[0])


def document(folder, pages):
    lines = [r"\documentclass{article}", r"\usepackage{tikz}", r"\begin{document}"]
    lines += ["\n\\newpage\n".join(pages), r"\end{document}"]
    (folder / "document.tex").write_text("\n".join(lines))
    return folder / "document.tex"


@pytest.mark.usefixtures("any_service")
def test_a_figure_compiles_alone_on_one_page_and_inside_a_document(tmp_path):
    figures = {
        "costs": "swamp astar --theme print --step 9 --tree --labels f --axes",
        "race": "thin-walls stack queue --labels distance --heat",
    }
    for name, options in figures.items():
        assert mazetrace("render", *options.split(), "-o", tmp_path / f"{name}.tex").returncode == 0
    assert pages_of(tmp_path / "costs.tex") == 1
    assert pages_of(document(tmp_path, [r"\input{race}", r"\input{costs}"])) == 2


def test_any_text_in_a_figure_stays_text(tmp_path):
    text = "".join(map(chr, range(32, 127))) + r" é→ж \undefined"
    sheet = Sheet(900, 40, "#ffffff", [Group([Text(450, 20, text, 10, "#000000")])])
    (tmp_path / "text.tex").write_bytes(to_tikz(sheet, 1))
    assert pages_of(tmp_path / "text.tex") == 1


@pytest.mark.usefixtures("any_service")
def test_a_table_of_steps_compiles(tmp_path):
    tables = [
        mazetrace("solve", "-", search, "--table", "tex", stdin="S.4\n..E").stdout
        for search in ("queue", "astar:euclidean:1.5")
    ]
    assert pages_of(document(tmp_path, tables)) == 2


def test_a_long_table_breaks_across_pages_and_keeps_every_row(tmp_path):
    table = mazetrace("solve", "-", "queue", "--table", "tex", stdin=f"S{'.' * 120}E").stdout
    assert pages_of(document(tmp_path, [table])) > 2
    text = text_of(tmp_path / "document.pdf")
    assert [col for col in range(122) if f"{col + 1} (0,{col})" not in text] == []
