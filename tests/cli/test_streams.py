"""Commands under a shell's redirections. No failure may look like a path, or like none."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mazetrace import BadInput
from mazetrace.command_line.program import run_command
from mazetrace.system.disk import write_together
from tests.processes import mazetrace, run, script

# A limit on the size of files would cut cached bytecode short too.
UNBUFFERED = "PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1"

in_a_posix_shell = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


def shell(line, **settings):
    line = line.replace("mazetrace", script("mazetrace"))
    return subprocess.run(line, shell=True, capture_output=True, text=True, **settings)


@in_a_posix_shell
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("mazetrace solve loops >/dev/full", 2, "cannot write the output: no space left"),
        ("mazetrace solve no-path --json >/dev/full", 2, "cannot write the output"),
        ("PYTHONUNBUFFERED=1 mazetrace --help >/dev/full", 2, "cannot write the output"),
        ("mazetrace solve loops >&-", 2, "cannot write the output"),
        ("mazetrace solve - <&-", 2, "cannot read standard input"),
        ("mazetrace solve missing 2>/dev/full", 2, ""),
        ("mazetrace solve missing 2>&-", 2, ""),
        ("MAZETRACE_CONNECT= mazetrace render loops -o a.svg <&- >&- 2>&-", 0, ""),
        (f"ulimit -f 1; {UNBUFFERED} mazetrace generate --size 99x99 >a", 2, "too large"),
    ],
)
@pytest.mark.usefixtures("any_service")
def test_a_stream_that_fails(line, status, said, tmp_path):
    done = shell(line, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert said in done.stderr
    assert len(done.stderr.splitlines()) == bool(said)


def test_a_fault_of_our_own_has_its_own_status(capsys):
    assert run_command("mazetrace", lambda: 1 // 0) == 4
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["info {}", "convert loops {}/a", "analyze --out /dev/null/{}"])
@pytest.mark.usefixtures("any_service")
def test_control_characters_in_a_path_do_not_reach_the_terminal(command):
    done = mazetrace(*(word.format("a\x1b[2J\nb") for word in command.split()))
    assert (done.returncode, done.stderr[:-1].isprintable()) == (2, True)


def test_a_private_service_starts_whatever_the_encoding():
    done = run("mazetrace", "solve", "loops", env={"PYTHONIOENCODING": "utf-8-sig"})
    assert done.returncode == 0


def test_a_link_file_that_is_missing_is_named():
    assert "no link file gone.json" in mazetrace("status", "--connect", "gone.json").stderr


def test_a_name_is_listed_whatever_the_pipes_encoding():
    mazetrace("mazes", "add", "corridor", "--name", "Łódź")
    narrow = run("mazetrace", "mazes", "list", env={"PYTHONIOENCODING": "ascii"})
    assert r"\u0141\xf3d\u017a" in narrow.stdout
    assert "Łódź" in run("mazetrace", "mazes", "list", encoding="utf-8").stdout


@pytest.mark.usefixtures("any_service")
def test_analyze_expands_wildcards_that_the_shell_left(tmp_path):
    for name in ("a[1].txt", "a[2].txt", "b.txt"):
        (tmp_path / name).write_text("S.E")
    mazetrace("analyze", "a[*.txt", "--out", ".", cwd=tmp_path)
    table = (tmp_path / "searches.csv").read_text("utf-8")
    assert [name in table for name in ("a[1].txt", "a[2].txt", "b.txt")] == [True, True, False]


def test_files_are_all_kept_if_one_is_open_in_another_program(tmp_path, monkeypatch):
    def refuse_the_open_file(draft, target):
        if target.name == "open.csv":
            raise PermissionError(13, "Permission denied")
        os.replace(draft, target)  # noqa: PTH105

    if sys.platform != "win32":  # Only Windows refuses by itself.
        monkeypatch.setattr(Path, "replace", refuse_the_open_file)
    for name in ("old.md", "open.csv"):
        (tmp_path / name).write_text("old")
    files = {tmp_path / name: b"new" for name in ("old.md", "new.png", "open.csv")}
    with (tmp_path / "open.csv").open(), pytest.raises(BadInput, match=r"open\.csv"):
        write_together(files)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {
        "old.md": "old",
        "open.csv": "old",
    }
