"""Help answers at once, and a private service starts before the slow imports."""

import subprocess
import sys

from mazetrace.cli.commands import mazes
from mazetrace.cli.main import COMMANDS
from mazetrace.command_line.program import Parser

EVERY_PAGE = """
import sys
from contextlib import suppress
from mazetrace.cli.main import main

for words in sys.argv[1:]:
    with suppress(SystemExit):
        main([*words.split(), "--help"])
    assert "numpy" not in sys.modules, f"mazetrace {words} --help imports numpy"
"""

WHEN_THE_SERVICE_STARTS = """
import sys
from mazetrace.cli.main import main
from mazetrace.cli.service import Service

Service.start = lambda self: sys.exit(f"numpy is loaded: {'numpy' in sys.modules}")
main(["solve", "loops"])
"""


def python(code, *words):
    return subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)


def test_no_page_of_help_imports_numpy():
    pages = ["", *COMMANDS, *(f"mazes {action}" for action in mazes.Options.actions())]
    done = python(EVERY_PAGE, *pages)
    assert (done.returncode, done.stderr) == (0, "")
    for page in pages:
        assert f"usage: mazetrace {page}".strip() + " [-h]" in done.stdout


def test_the_private_service_starts_before_numpy_is_imported():
    assert python(WHEN_THE_SERVICE_STARTS).stderr == "numpy is loaded: False\n"


def test_a_link_counts_before_or_after_an_action(monkeypatch):
    def link(*words):
        return mazes.Options.parse(Parser(), words).link

    monkeypatch.setenv("MAZETRACE_CONNECT", "usual")
    assert link("--connect", "before", "list") == "before"
    assert link("list", "--connect", "after") == "after"
    assert link("list") == "usual"
