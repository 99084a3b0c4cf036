"""`check` and `render` on real programs."""

import json
import sys

import pytest

from mazetrace.homework.programs.command import Command
from mazetrace.homework.programs.runner import Runner
from tests.homework.classes import NEVER_WEST, PYTHON, RIGHT, RUN, needs
from tests.processes import mazetrace, mazetrace_json, short_limit

pytestmark = pytest.mark.usefixtures("any_service")


def check(folder, source, *options, maze="loops", algorithm="queue"):
    (folder / "solver.py").write_text(source)
    return mazetrace("check", maze, algorithm, "--program", RUN, *options, cwd=folder)


@pytest.mark.parametrize("verbose", ["", "-v"])
def test_javas_priority_queue_is_legal_though_it_is_not_ours(java_folder, verbose):
    command = "check", "loops", "heap", "--program", f"java Solver {{maze}} {{algorithm}} {verbose}"
    done = mazetrace(*command, cwd=java_folder)
    assert (done.returncode, done.stdout[:19]) == (1, "A legal heap search")
    assert ("x and y are swapped" in done.stdout, "differs" in done.stdout) == (True, False)
    done = mazetrace(*command, "--any-convention", "--json", cwd=java_folder)
    facts = json.loads(done.stdout)
    assert (done.returncode, facts["legal"], facts["matches"]) == (0, True, False)


def test_a_c_program_reads_its_input_and_keeps_its_steps_through_a_crash(c_folder):
    def facts(maze, command):
        return mazetrace_json("check", maze, "bfs", "--program", command, cwd=c_folder)

    assert facts("loops", "./queue")["legal"]
    assert facts("no-path", "./queue")["legal"]  # Though it exits with 1.
    fault = facts("loops", "./queue 30")["fault"]
    assert (fault["kind"], fault["step"]) == ("crashes", 30 if sys.platform == "linux" else None)


def test_right_steps_do_not_excuse_a_wrong_verdict(tmp_path):
    ours = RIGHT.replace("(r + 1, c), (r - 1, c), (r, c + 1)", "(r - 1, c), (r, c + 1), (r + 1, c)")
    assert check(tmp_path, ours).returncode == 0
    done = check(tmp_path, ours.replace('"Success"', '"Failure"'), "--json")
    facts = json.loads(done.stdout)
    assert (done.returncode, facts["matches"], facts["legal"]) == (1, True, False)


def test_an_endless_program_gets_its_first_fault(tmp_path):
    endless = RIGHT.replace(" and cell not in seen", "")
    done = check(tmp_path, endless, "--seconds", short_limit(1), algorithm="stack")
    assert done.returncode == 1
    assert "Step 4: retrieved (1,1) again" in done.stdout
    assert "nothing is marked" in done.stdout


def test_a_crash_is_told_with_its_line(tmp_path):
    done = check(tmp_path, RIGHT.replace("retrieved += 1", "retrieved += 1; 1 / (9 - retrieved)"))
    assert "Step 8: crashed at line 22 of solver.py: ZeroDivisionError" in done.stdout


def test_what_cannot_be_understood_or_started_is_no_verdict(tmp_path):
    done = check(tmp_path, "print('hello')")
    assert (done.returncode, done.stdout, "Nodes retrieved: 2" in done.stderr) == (2, "", True)
    done = mazetrace("check", "loops", "queue", "--program", "no-such-program")
    assert (done.returncode, "cannot start 'no-such-program'" in done.stderr) == (2, True)


def test_a_program_gets_the_users_own_file_unless_that_marks_other_ends(tmp_path):
    name = "a maze; $HOME {algorithm}.txt"
    (tmp_path / name).write_text("S...\n.#..\n...E\n")
    source = RIGHT + "Path('given').write_text(Path(sys.argv[1]).name)"
    for options, given in [([], name), (["--exit", "0,3"], "maze.txt")]:
        assert check(tmp_path, source, "--any-convention", *options, maze=name).returncode == 0
        assert (tmp_path / "given").read_text() == given


def test_a_program_is_drawn_beside_ours_with_its_fault(tmp_path):
    (tmp_path / "solver.py").write_text(NEVER_WEST)
    done = mazetrace("render", "loops", "queue", "--program", RUN, "-o", "a.svg", cwd=tmp_path)
    picture = (tmp_path / "a.svg").read_text("utf-8")
    assert (done.returncode, "never moves west" in done.stderr) == (0, True)
    assert picture.count('class="fault"') == 1
    assert picture.index("your program: ") < picture.index("queue: ")


def test_the_search_is_recognised_if_none_is_named(tmp_path):
    (tmp_path / "solver.py").write_text(RIGHT)
    command = f"{PYTHON} solver.py {{maze}} stack"
    done = mazetrace("render", "loops", "--program", command, "-o", "a.png", cwd=tmp_path)
    assert done.stderr.startswith("A legal stack search.")


def test_an_open_list_that_crashes_is_drawn_up_to_the_crash(tmp_path, monkeypatch):
    monkeypatch.delenv("MAZETRACE_CONNECT")
    (tmp_path / "mine.py").write_text(
        "class A(list):\n"
        "    add, is_empty = list.append, lambda self: not self\n"
        "    def retrieve(self): return self.pop(0) if self[0].length < 3 else None.cell\n"
    )
    done = mazetrace("render", "corridor", "--open-list", "mine.py:A", "-o", "a.svg", cwd=tmp_path)
    assert (done.returncode, "line 3, in retrieve: AttributeError" in done.stderr) == (2, True)
    assert "first fault at step 3" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_deep_recursion_in_java_has_room(tmp_path):
    needs("javac")
    (tmp_path / "Deep.java").write_text("""class Deep {
        static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
        public static void main(String[] words) { System.out.println(down(30000)); }
    }""")
    output = Runner(tmp_path).run(Command.parse("java Deep.java"), {}, b"", 30, 1 << 10)
    assert (output.text, output.errors, output.stop) == ("30000\n", "", None)
