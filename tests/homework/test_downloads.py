"""A class as a course system downloads it, and work as students lay it out."""

import io
import shutil
import tarfile
import zipfile

import pytest

from mazetrace.homework.grading.java_project import java_project
from mazetrace.homework.grading.submissions import submissions_in
from mazetrace.homework.programs.command import Command
from tests.homework.classes import (
    NEVER_WEST,
    ONE_SEARCH,
    PROGRAMS,
    RIGHT,
    RUN,
    WRONG,
    grade,
    needs,
    rows_of,
)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def marks_of(download):
    grade(download, *ONE_SEARCH)
    rows = rows_of(download.parent / "out/grades.csv")
    return [(row["student"], row["id"], row["score"]) for row in rows]


def test_a_canvas_download(tmp_path):
    files = {
        "lovelaceada_101_9001_solver.py": "import search",
        "lovelaceada_101_9002_search.py": RIGHT,
        "hoppergrace_LATE_102_9003_solver-2.py": RIGHT,
        "smithjohn_103_9004_hw3.zip": zipped({"hw3/solver.py": RIGHT}),
        "smithjohn_103_9005_report.pdf": "%PDF",
        "smithjohn_104_9006_solver.py": RIGHT,
        "smithjohn_104_10007_solver-1.py": WRONG,
        "turingalan_105_text.html": "<p>It is on my own site.</p>",
        "anon_Ab3xZ_9008_solver.py": RIGHT,
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(files))
    assert marks_of(tmp_path / "submissions.zip") == [
        ("anon", "Ab3xZ", "1"),
        ("hoppergrace", "102", "1"),
        ("lovelaceada", "101", "1"),
        ("smithjohn", "103", "1"),
        ("smithjohn", "104", "0"),
        ("turingalan", "105", ""),
    ]


def test_a_moodle_download(tmp_path):
    files = {
        "Ada Lovelace_11_assignsubmission_file/solver.py": RIGHT,
        "Ada Lovelace_11_assignsubmission_onlinetext/onlinetext.html": "Done!",
        "Zoë Ng_12_assignsubmission_file_/solver.py": WRONG,
        "Zoë Ng_12_assignsubmission_file_/solver (1).py": RIGHT,
        "Zoë Ng__zoeATexample.org__13_assignsubmission_file_solver.py": WRONG,
    }
    marks = [("Ada Lovelace", "11", "1"), ("Zoë Ng", "12", "1"), ("Zoë Ng", "13", "0")]
    assert marks_of(write(tmp_path / "class", files)) == marks
    (tmp_path / "late.zip").write_bytes(zipped({"Al_14_assignsubmission_file/solver.py": RIGHT}))
    assert marks_of(tmp_path / "late.zip") == [marks[0], ("Al", "14", "1"), *marks[1:]]


def test_a_blackboard_download(tmp_path):
    first, second = "attempt_2026-03-01-09-00-00", "尝试_2026-03-02-08-00-00"
    renamed = f"Maze_3_a_lovelace_{second}_my20solver.py"
    receipt = "Name: Ada Lovelace (a_lovelace)\r\nAssignment: Maze_3\r\n\r\nFiles:\r\n"
    receipt += f"\tOriginal filename: ../../solver.py\r\n\tFilename: {renamed}\r\n"
    files = {
        f"Maze_3_a_lovelace_{first}_solver.py": WRONG,
        f"Maze_3_a_lovelace_{second}.txt": receipt,
        renamed: RIGHT,
        f"Maze_3_a_lovelace_{second}_notes.py": "",
        f"Maze_3_g_hopper_{first}_solver.py": RIGHT,
        f"Maze_3_g_hopper_{second}_solver.py": WRONG,
    }
    assert marks_of(write(tmp_path / "class", files)) == [
        ("Ada Lovelace", "a_lovelace", "1"),
        ("g_hopper", "g_hopper", "0"),
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["hw_3_1001_ada.zip", "hw_3_1002_bob.zip"],
        ["ada_2026_03_hw.zip", "bob_2026_04_hw.zip"],
    ],
)
def test_names_that_only_look_like_canvas_merge_no_students(tmp_path, names):
    found, _ = submissions_in(write(tmp_path, dict.fromkeys(names, "")), [])
    assert [f"{each.student}.zip" for each in found] == names


def test_a_program_is_found_under_another_name_or_is_left_to_the_teacher(tmp_path):
    files = {
        "capitals/Solver.py": RIGHT,
        "capitals/helper.py": "",
        "renamed/src/maze.py": RIGHT,
        "renamed/tests/test_maze.py": "",
        "copy-is-older/solver.py": RIGHT,
        "copy-is-older/solver (1).py": NEVER_WEST[:99],
        "tar.tar.gz": tarred({"hw/solver.py": RIGHT, "../../outside.py": ""}),
        "two/a.py": RIGHT,
        "two/b.py": RIGHT,
        "rar/hw.rar": "Rar!",
    }
    rows = grade(write(tmp_path / "class", files), *ONE_SEARCH)
    assert {name: row["score"] for name, row in rows.items()} == (
        dict.fromkeys(["capitals", "renamed", "copy-is-older", "tar"], "1") | {"two": "", "rar": ""}
    )
    assert rows["two"]["first_fault"] == "It has no solver.py, only a.py, b.py."
    assert "./maze.py" in (tmp_path / "out/feedback/renamed.html").read_text("utf-8")


def test_no_layout_of_java_costs_marks(tmp_path):
    needs("javac")
    solver = (PROGRAMS / "Solver.java").read_text()
    unit_test = "import org.junit.Test;\npublic class SolverTest { @Test public void a() {} }"
    in_package = f"/* package old; */\npackage edu.maze;\n{solver}\nclass A extends edu.util.B {{}}"
    helper = "package edu.util; public class B {}"
    files = {
        "maven/pom.xml": "<project/>",
        "maven/src/main/java/module-info.java": "module maze { requires javafx.base; }",
        "maven/src/main/java/edu/maze/Solver.java": in_package,
        "maven/src/main/java/edu/util/B.java": helper,
        "maven/src/test/java/edu/maze/SolverTest.java": f"package edu.maze;\n{unit_test}",
        "flat/Solver (1).java": in_package,
        "flat/B.java": helper,
        "flat/SolverTest.java": unit_test,
        "flat/Window.java": "import javafx.stage.Stage; class Window { Solver solver; }",
        "windows/Main.java": f"// Écrit à Besançon\n{solver.replace('Solver', 'Main')}".encode(
            "cp1252"
        ),
        "split/given/Solver.java": f"{solver}\nclass A extends Mine {{}}",
        "split/mine/Mine.java": "public class Mine {}",
        "split/old/Mine.java": "public class Mine { broken }",
        "library/Solver.java": f"import org.apache.logging.log4j.Logger;\n{solver}",
    }
    folder = write(tmp_path / "class", files)
    run = "java Solver {maze} {algorithm}"
    rows = grade(folder, *ONE_SEARCH, "--build", "javac *.java", run=run)
    scores = {"maven": "1", "flat": "1", "windows": "1", "split": "1", "library": ""}
    assert {name: row["score"] for name, row in rows.items()} == scores
    assert "org.apache.logging.log4j" in rows["library"]["first_fault"]

    for other in scores.keys() - {"maven", "flat"}:
        shutil.rmtree(folder / other)
    build, run = "javac -d bin src/Solver.java", "java -cp bin Solver {maze} {algorithm}"
    assert grade(folder, *ONE_SEARCH, "--build", build, "--force", run=run)["maven"]["score"] == "1"
    run = "java edu.maze.Solver {maze} {algorithm}"
    rows = grade(folder, *ONE_SEARCH, "--build", "javac *.java", "--force", run=run)
    assert (rows["maven"]["score"], rows["flat"]["score"]) == ("1", "1")


def test_a_students_main_never_stands_in_for_the_teachers_harness(tmp_path):
    harness = (tmp_path / "Harness.java").as_posix()
    top = write(tmp_path / "work", {"Main.java": "class Main { static void main() {} }"})
    commands = [Command.parse(text) for text in (f"javac *.java '{harness}'", "java Harness")]
    assert java_project(top, commands) is None
    assert java_project(top, [Command.parse("javac *.java"), commands[1]])[1][1].text == "java Main"


def test_a_file_that_the_command_names_is_no_copy(tmp_path):
    write(tmp_path / "class", {"a/hw-1.py": RIGHT, "a/hw.py": WRONG, "b/hw-1-1.py": RIGHT})
    write(tmp_path / "class", {"a/notes.py": "", "c/hw-1.py": RIGHT, "c/notes.py": ""})
    rows = grade(tmp_path / "class", *ONE_SEARCH, run=RUN.replace("solver", "hw-1"))
    assert [row["score"] for row in rows.values()] == ["1", "1", "1"]
