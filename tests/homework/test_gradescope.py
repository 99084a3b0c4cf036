"""The autograder, in a folder that is laid out as Gradescope's."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata

from tests.homework.classes import NEVER_WEST, RIGHT, RUN, needs, posix_only, write_class
from tests.processes import mazetrace, wait_until

pytestmark = posix_only

LIBRARIES = ["numpy", "msgspec", "psutil", "chardet", "lazy-loader", "py-landlock", "pyseccomp"]


def autograder(tmp_path, source, *options, run=RUN):
    """The judge's Python has only the libraries that setup.sh installs."""
    archive, root = tmp_path / "a.zip", write_class(tmp_path / "autograder", {"submission": source})
    assert mazetrace("grade", "--run", run, "--gradescope", archive, *options).returncode == 0
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(root / "source")
        assert opened.getinfo("run_autograder").external_attr >> 16 & 0o111
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)
    python = root / "source/judge-python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", python], check=True)
    for name in LIBRARIES:
        assert name in (root / "source/setup.sh").read_text()
        installed = metadata.distribution(name)
        for part in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            (next(python.glob("lib/*/site-packages")) / part).symlink_to(
                installed.locate_file(part)
            )
    shutil.copy(root / "source/run_autograder", root)
    return root


def results_of(root, **settings):
    subprocess.run(["bash", root / "run_autograder"], check=True, **settings)
    return json.loads((root / "results/results.json").read_text())


def test_right_wrong_and_unread_work(tmp_path):
    root = autograder(tmp_path, RIGHT, "--algorithms", "queue")
    assert results_of(root)["score"] == 5
    (root / "submission/solver.py").write_text(NEVER_WEST)
    first = results_of(root)["tests"][0]
    assert (first["score"], first["status"]) == (0, "failed")
    assert "never moves west" in first["output"]
    (root / "submission/solver.py").write_text("print('Ta-da!')")
    results = results_of(root)
    assert results["output"].startswith("This score is not final: 5 of the 5")
    assert ("score" in results["tests"][0], "Ta-da!" in results["tests"][0]["output"]) == (
        False,
        True,
    )
    (root / "submission/solver.py").unlink()
    (root / "submission/solver.py").symlink_to(root / "source/homework.json")
    assert "is a link to a file outside" in results_of(root)["tests"][0]["output"]


def test_a_search_without_rules_needs_no_other_library(tmp_path):
    queue = f"import sys; sys.argv[2] = 'queue'\n{RIGHT}"
    assert results_of(autograder(tmp_path, queue, "--algorithms", "left-hand"))["score"] == 5


def test_results_are_written_as_they_come(tmp_path):
    waits = f"import sys, time\nif 'lure' in sys.argv[1]: time.sleep(150)\n{RIGHT}"
    root = autograder(tmp_path, waits, "--algorithms", "queue", "--seconds", 150)
    file = root / "results/results.json"
    with subprocess.Popen(["bash", root / "run_autograder"]) as running:
        wait_until(lambda: file.exists() and json.loads(file.read_text())["score"] == 2)
        running.kill()
    assert json.loads(file.read_text())["extra_data"] == {"unjudged": 3}


def test_marking_ends_before_gradescope_would_end_it(tmp_path):
    root = autograder(tmp_path, "import time; time.sleep(170)", "--seconds", 170)
    script = root / "run_autograder"
    script.write_text(script.read_text().replace("seconds=540", "seconds=0"))
    assert "time ran out" in results_of(root)["tests"][-1]["output"]


def test_a_submission_is_kept_within_gradescopes_memory(tmp_path):
    greedy = "import time; held = b'x' * (600 << 20); time.sleep(150)"
    root = autograder(tmp_path, greedy, "--algorithms", "queue", "--mazes", "corridor")
    assert "more than 512 MiB" in results_of(root)["tests"][0]["output"]


def test_go_builds_where_there_is_no_home_folder(tmp_path):
    needs("go")
    options = "--build", "go build -o solver main.go", "--algorithms", "queue"
    root = autograder(tmp_path, "", *options, "--mazes", "no-path", run="./solver {maze}")
    source = 'package main\nimport "fmt"\nfunc main() { fmt.Println("No path") }'
    (root / "submission/main.go").write_text(source)
    assert "need go golang-go" in (root / "source/setup.sh").read_text()
    assert results_of(root, env={"PATH": os.environ["PATH"]})["score"] == 1
