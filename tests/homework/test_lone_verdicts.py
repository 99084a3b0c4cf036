"""A program that only says whether there is a path."""

import pytest

from tests.homework.classes import grade, posix_only, write_class

pytestmark = posix_only

WITH_A_PATH = {"a.txt": "S...\n.##.\n...E\n", "b.txt": "S#E\n.#.\n...\n"}
WITHOUT = {"c.txt": "S.#.\n..#E\n"}
RIGHT = """maze=$1
if grep -q 'S.#' "$maze"; then echo 'The maze cannot be solved.'; else echo 'It is solvable.'; fi
"""


def marked(folder, solvers, mazes, *options):
    for name, text in mazes.items():
        (folder / name).write_text(text)
    options += "--algorithms", "dfs", "--mazes", *(folder / name for name in mazes)
    return grade(write_class(folder / "class", solvers), *options, run="sh solver.py {maze}")


def test_a_verdict_alone_counts_only_if_it_is_always_right(tmp_path):
    solvers = {
        "right": RIGHT,
        "echoes": f'echo "Maze: $1"; cat "$1"\n{RIGHT}',
        "yes": "echo 'It is solvable.'",
        "no": "echo 'The maze cannot be solved.'",
        "more": f'{RIGHT}cksum < "$1" | tr 0-9 g-p',
    }
    rows = marked(tmp_path, solvers, WITH_A_PATH | WITHOUT)
    scores = {name: row["score"] for name, row in rows.items()}
    assert scores == {"right": "3", "echoes": "3", "yes": "", "no": "0", "more": ""}
    for page in ("summary.html", "feedback/right.html"):
        assert "no path or length could be checked" in (tmp_path / "out" / page).read_text()


def test_a_verdict_in_another_language_is_told_by_its_negation(tmp_path):
    def saying(without, with_a_path):
        size = 'echo "Tem $(grep -c . "$1") linhas e $(head -1 "$1" | tr -d "\\n" | wc -c) colunas"'
        return f"{size}; if grep -q 'S.#' \"$1\"; then echo {without}; else echo {with_a_path}; fi"

    solvers = {
        "right": saying("Nao existe caminho", "Existe caminho"),
        "backwards": saying("Existe caminho", "Nao existe caminho"),
        "yes": saying("Existe caminho", "Existe caminho"),
    }
    rows = marked(tmp_path, solvers, WITH_A_PATH | WITHOUT)
    scores = {name: row["score"] for name, row in rows.items()}
    assert scores == {"right": "3", "backwards": "", "yes": ""}


@pytest.mark.parametrize(
    ("mazes", "options", "score"),
    [
        (WITH_A_PATH, (), ""),
        (WITH_A_PATH | WITHOUT, ("--require-summary",), "0"),
        (WITH_A_PATH | WITHOUT, ("--strict",), ""),
    ],
)
def test_a_verdict_alone_is_not_always_enough(tmp_path, mazes, options, score):
    assert marked(tmp_path, {"right": RIGHT}, mazes, *options)["right"]["score"] == score
