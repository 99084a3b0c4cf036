import re
import shlex
import shutil
import zipfile

import pytest

from tests.homework.classes import (
    AS_IT_CAN,
    ONE_SEARCH,
    PROGRAMS,
    PYTHON,
    RIGHT,
    RUN,
    grade,
    posix_only,
    write_class,
)
from tests.processes import ROOT, mazetrace, mazetrace_json, short_limit


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_example_class_is_marked_as_the_page_says(tmp_path):
    page = (ROOT / "docs/marking.md").read_text("utf-8")
    [(command, printed)] = re.findall(r"```console\n\$ mazetrace (grade .*?)\n(.*?)```", page, re.S)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    words = [word.replace("python3", PYTHON) for word in shlex.split(command)]
    assert mazetrace(*words, *AS_IT_CAN, cwd=tmp_path).stdout == printed
    feedback = (tmp_path / "marks/feedback/no-length.html").read_text("utf-8")
    assert ("the key has no path length" in feedback, feedback.count("<img")) == (True, 1)


def test_trouble_costs_only_its_own_marks_and_changes_no_submission(tmp_path):
    folder = write_class(
        tmp_path / "class",
        {
            "writes": RIGHT + "Path(sys.argv[1]).write_text('#'); Path('solver.py').touch()",
            "hangs": f"import sys\nwhile 'edges' in sys.argv[1]: pass\n{RIGHT}",
            "floods": "while True: print('-' * 999)",
            "nested/homework 3/src": RIGHT,
        },
    )
    (folder / "empty").mkdir()
    (folder / "damaged.zip").write_text("PK")
    with zipfile.ZipFile(folder / "zipped.zip", "w") as archive:
        archive.writestr("__MACOSX/hw/solver.py", "")
        archive.writestr("hw/old/solver.py", "")
        archive.writestr("hw/src/solver.py", RIGHT)
        archive.writestr("../outside.txt", "")
    before = everything_in(folder)
    rows = grade(folder, "--algorithms", "queue", "--seconds", short_limit(2))
    scores = {"hangs": "4", "writes": "5", "nested": "5", "zipped": "5"}
    assert {name: row["score"] for name, row in rows.items()} == (
        dict.fromkeys(["floods", "empty", "damaged"], "0") | scores
    )
    assert "damaged" in rows["damaged"]["first_fault"]
    assert rows["empty"]["first_fault"] == "It has no solver.py, nor any file."
    assert everything_in(folder) == before


@pytest.mark.usefixtures("java_folder")
def test_java_is_built_and_a_compilers_error_is_passed_on(tmp_path):
    source = (PROGRAMS / "Solver.java").read_text()
    for name, text in {"right": source, "typo": source.replace("retrieved++;", "x++;")}.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "Solver.java").write_text(text)
    rows = grade(
        tmp_path / "class", "--build", "javac *.java", run="java Solver {maze} {algorithm}"
    )
    assert [(row["score"], row["max_score"]) for row in rows.values()] == [
        ("15", "15"),
        ("0", "15"),
    ]
    assert "cannot find symbol" in (tmp_path / "out/feedback/typo.html").read_text("utf-8")


@pytest.mark.usefixtures("any_service")
def test_strict_marking_asks_for_the_conventions_given(tmp_path):
    folder = write_class(tmp_path / "class", {"a": RIGHT})
    options = "--strict", "--mazes", "open-room", "loops", "--algorithms", "bfs"
    run = RUN.replace("{algorithm}", "queue")
    assert grade(folder, *options, run=run)["a"]["score"] == "0"
    assert grade(folder, *options, "--order", "SNEW", "--force", run=run)["a"]["score"] == "2"


def test_the_whole_summary_can_be_required(tmp_path):
    folder = write_class(tmp_path / "class", {"a": RIGHT.replace('print("Path:", path)', "")})
    options = "--algorithms", "queue", "--mazes", ROOT / "mazes/corridor.txt"
    row = grade(folder, *options)["a"]
    assert (row["score"], row["not_printed"]) == ("1", "path")
    assert grade(folder, *options, "--require-summary", "--force")["a"]["score"] == "0"


@posix_only
def test_names_and_output_stay_text(tmp_path):
    names = ["=1+1", "<img src=x>", "Łódź #1", "00123"]
    folder = write_class(tmp_path / "class", dict.fromkeys(names, "print('<script>')"))
    rows = grade(folder, "--algorithms", "queue", "--mazes", ROOT / "mazes/corridor.txt")
    assert rows.keys() == {"'=1+1", *names[1:]}
    pages = [page.read_text("utf-8") for page in (tmp_path / "out").rglob("*.html")]
    assert len(pages) == 5
    assert not any("<script" in page or "<img src=x" in page for page in pages)
    assert sum("&lt;script&gt;" in page for page in pages) == 5


def test_results_among_the_submissions_are_no_student(tmp_path):
    write_class(tmp_path, {"a": RIGHT})
    options = "--run", RUN, *ONE_SEARCH, *AS_IT_CAN
    for out in ("marks", "again", "again"):
        rows = mazetrace_json("grade", ".", "--out", out, *options, cwd=tmp_path)
        assert [row["student"] for row in rows] == ["a"]
    assert mazetrace("grade", ".", "--out", "a/x", *options, cwd=tmp_path).returncode == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--run", f"{PYTHON} solver.py {{maze}}"], "no {algorithm}"),
        (["--run", RUN, "--build", "cmake . && make"], "&& would do nothing"),
        (["--run", RUN, "--algorithms", "guess"], "not as 'guess'"),
        pytest.param(["--run", RUN, "--build", "javacc"], "no program 'javacc'", marks=posix_only),
    ],
)
def test_a_teachers_mistake_is_refused_before_anyone_is_marked(tmp_path, options, cause):
    folder = write_class(tmp_path / "class", {"a": RIGHT})
    done = mazetrace("grade", folder, "--out", tmp_path / "out", *options, *AS_IT_CAN)
    assert (done.returncode, cause in done.stderr, (tmp_path / "out").exists()) == (2, True, False)


def test_a_search_from_the_exit_is_legal_if_it_is_so_in_every_maze(tmp_path):
    swap = """
import sys
text = open(sys.argv[1]).read()
if {}: open(sys.argv[1], "w").write(text.translate(str.maketrans("SE", "ES")))
"""
    sources = {"always": swap.format(True), "once": swap.format("'loops' in sys.argv[1]")}
    folder = write_class(tmp_path / "class", {name: s + RIGHT for name, s in sources.items()})
    rows = grade(folder, "--algorithms", "queue")
    assert (rows["always"]["score"], rows["once"]["score"]) == ("5", "4")
    rows = grade(folder, "--algorithms", "queue", "--strict", "--force")
    assert rows["always"]["score"] == "0"
