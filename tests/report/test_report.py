import csv
import os
import re
import shlex
import signal
from contextlib import suppress

import psutil
import pytest

from mazetrace.client.analysis import analyze
from mazetrace.errors import Cancelled
from mazetrace.report.files import report_files
from mazetrace.report.study import Study
from mazetrace.service.analysis import executors, experiments
from mazetrace.specs.experiment import Experiment
from mazetrace.system import jit
from mazetrace.wording import GUESS_MAY_BE_THE_CAUSE
from tests.processes import ROOT, has_ended, mazetrace, mazetrace_json, start, wait_until
from tests.report.test_experiments import OFFERED, findings_of


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.usefixtures("workers_here")
def test_the_figures_in_our_own_answer_are_current(monkeypatch):
    # The page quotes nothing from the chart of sizes, which is nearly half of the work.
    monkeypatch.setattr(experiments, "_GROWTH_SAMPLES", 1)
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)  # Real workers soon use kernels too.
    findings = findings_of(Experiment(seed=1))
    files = report_files(Study(findings, OFFERED))
    report = files["report.md"].decode()

    # The page's command is one of the blocks, so it must be the one that makes this report.
    page = (ROOT / "docs/analysis.md").read_text("utf-8")
    blocks = r"```.*?```|^(?:\||- )[^\n]*"
    phrases = (
        r"[\d,]+ of [\d,]+ mazes|all \d+ mazes|up to \d+ moves|\d+% of the cells"
        r"|[\d.]+ (?:nodes retrieved|paths waiting at the peak) on average"
    )
    prose = " ".join(re.sub(blocks, "", page, flags=re.S | re.M).split())
    figures = re.findall(blocks, page, re.S | re.M) + re.findall(phrases, prose)
    assert len(figures) > 50
    assert [figure for figure in figures if figure not in report] == []
    assert not re.search(r"\d", re.sub(phrases, "", prose)), "an unchecked figure"

    html = files["report.html"].decode()
    assert html.count('src="data:image/png') == html.count("src=") == 5 * 3 + 2 * 2
    rows = csv.DictReader(files["searches.csv"].decode().splitlines())
    assert sum(row["series"] == "main" for row in rows) == 5 * 200 * 3


@pytest.mark.usefixtures("any_service")
def test_the_reports_own_command_makes_it_again_byte_for_byte(tmp_path):
    options = ["--samples", 3, "--size", "9x12", "--ties", "newest", "--algorithms", "heap,walker"]
    mazetrace("analyze", "--out", tmp_path / "first", *options)
    command = re.search(r"```sh\n(.*)\n", (tmp_path / "first/report.md").read_text("utf-8"))[1]
    mazetrace(*shlex.split(command)[1:], cwd=tmp_path)
    assert contents(tmp_path / "report") == contents(tmp_path / "first")


@pytest.mark.skipif(os.name != "posix", reason="Windows does not allow such a file name")
@pytest.mark.usefixtures("any_service")
def test_given_mazes_are_analysed_and_their_names_stay_text(tmp_path):
    name = "=1+1 <img src=x> [a](b) ```|é.txt"
    (tmp_path / name).write_text("S..\n..E\n")
    mazetrace_json("analyze", "--out", "out", name, "no-path", cwd=tmp_path)
    written = {
        name: data.decode("utf-8-sig", "replace")
        for name, data in contents(tmp_path / "out").items()
    }
    assert "<img src=x>" not in written["report.html"]
    assert "&lt;img src=x&gt;" in written["report.html"]
    assert r"### =1+1 &lt;img src=x&gt; \[a\](b) \`\`\`\|é.txt" in written["report.md"]
    assert "````sh" in written["report.md"]
    rows = list(csv.DictReader(written["searches.csv"].splitlines()))
    assert [(row["file"], row["retrieved"]) for row in rows[1::3]] == [
        (f"'{name}", "6"),
        ("no-path", "42"),
    ]
    assert [row["above_cheapest"] for row in rows[1::3]] == ["0", ""]
    assert "- queue: no path (last attempt shown), 42 created, 42 retrieved" in written["report.md"]
    assert "Last attempt" in written["report.html"]


@pytest.mark.usefixtures("blank_charts")
def test_others_are_served_meanwhile_and_cancelling_keeps_the_earlier_report(service, tmp_path):
    folder = tmp_path / "out"
    analyze(service.client(), Experiment(1, 1, 7, 7), folder, lambda done, total: None)
    earlier, other = contents(folder), service.client("view")

    def cancel_once_under_way(done, total):
        assert other.list_runs() == ()
        if 0 < done < total:
            raise Cancelled

    with pytest.raises(Cancelled):
        analyze(service.client(), Experiment(2, 2000), folder, cancel_once_under_way, force=True)
    assert contents(folder) == earlier
    wait_until(lambda: not workers_of(psutil.Process(service.process.pid)))


def workers_of(process):
    while True:
        assert process.is_running()
        with suppress(psutil.Error, OSError):  # A child is starting or ending.
            return [c for c in process.children(recursive=True) if "spawn_main" in str(c.cmdline())]


def busy_workers_of(process):
    """None until all have started work. Before that, Python itself reports a lost parent."""
    workers = workers_of(process)
    are_all_there = len(workers) == min(os.cpu_count(), executors._MOST_PROCESSES)
    return are_all_there and all(w.nice() > psutil.Process().nice() for w in workers) and workers


by_signal = pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")


@pytest.mark.parametrize("victim", [pytest.param("client", marks=by_signal), "worker", "service"])
def test_an_interrupted_analysis_leaves_no_files_and_no_processes(tmp_path, victim):
    with start("mazetrace", "analyze", "--out", tmp_path / "out", "--samples", 2000) as client:
        worker = wait_until(lambda: busy_workers_of(psutil.Process(client.pid)))[0]
        family = psutil.Process(client.pid).children(recursive=True)
        if victim == "client":
            client.send_signal(signal.SIGINT)
        else:
            (worker if victim == "worker" else worker.parent()).kill()
        assert "Traceback" not in client.communicate()[1]
    assert client.returncode == (130 if victim == "client" else 3)
    assert not (tmp_path / "out").exists()
    wait_until(lambda: all(map(has_ended, family)))


@pytest.mark.usefixtures("any_service")
@pytest.mark.parametrize("rule", ["--visit-all", "--tree-search"])
def test_a_rule_that_a_report_would_not_follow_is_refused(tmp_path, rule):
    done = mazetrace("analyze", "--out", tmp_path / "out", "four-corners", rule)
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "an analysis cannot compare" in done.stderr


@pytest.mark.usefixtures("any_service")
def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    done = mazetrace("analyze", "--out", tmp_path / "file" / "out")
    assert done.returncode == 2
    assert "not a directory" in done.stderr


@pytest.mark.usefixtures("any_service")
@pytest.mark.usefixtures("blank_charts")
def test_guesses_are_stated_with_their_maze_and_blamed_only_for_no_path(tmp_path):
    (tmp_path / "open.txt").write_text("#.###\n#...#\n###.#\n")
    (tmp_path / "shut.txt").write_text("#.###\n#.#.#\n###.#\n")
    done = mazetrace("analyze", "--out", "out", "open.txt", "shut.txt", "no-path", cwd=tmp_path)
    notes = dict(line.split(": ", 1) for line in done.stderr.splitlines())
    report = (tmp_path / "out/report.md").read_text("utf-8")
    _, with_path, without_path, not_guessed = report.split("\n### ")
    assert f"Mazetrace {notes['open.txt']}." in with_path
    assert f"Mazetrace {notes['shut.txt']}." in without_path
    assert "assumed" not in not_guessed
    assert GUESS_MAY_BE_THE_CAUSE in without_path
    assert report.count(GUESS_MAY_BE_THE_CAUSE) == 1
    assert GUESS_MAY_BE_THE_CAUSE in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.usefixtures("any_service")
@pytest.mark.parametrize(
    ("maze", "has_costs"), [("S...E\n####9\n#9999\n", True), ("S...E\n", False)]
)
@pytest.mark.usefixtures("blank_charts")
def test_costs_and_who_ignores_them_are_explained_where_there_are_any(tmp_path, maze, has_costs):
    (tmp_path / "maze.txt").write_text(maze)
    mazetrace("analyze", "--out", ".", "maze.txt", "--algorithms", "heap,astar", cwd=tmp_path)
    report = (tmp_path / "report.md").read_text("utf-8")
    heap, astar = re.findall(r"^\| (?:heap|astar) .*", report, re.M)
    assert ("Ignores costs, so it does not promise a cheapest path." in heap) == has_costs
    assert "Ignores costs" not in astar
    assert ("2 to 9 the cost of a cell not reached" in report) == has_costs
    assert "shaded" not in report
    html = (tmp_path / "report.html").read_text("utf-8")
    assert ("Darker ground costs more" in html) == has_costs
