import re
import subprocess
import sys
from typing import get_args

import pytest

from shared.protocol import messages as m
from solver_service import solve
from tests.formats.helpers import read
from tests.processes import ROOT, mazetrace

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_python_examples_run(code, service, monkeypatch, tmp_path):
    monkeypatch.setenv("MAZETRACE_CONNECT", str(service.control))
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_protocol_page_names_every_message_and_field():
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    messages = {*get_args(m.Request), *get_args(m.Reply), *get_args(m.Event)}
    names = {
        name for kind in messages for name in (kind.__struct_config__.tag, *kind.__struct_fields__)
    }
    assert {name for name in names if not re.search(f"`{name}[`=]", page)} == set()


def test_each_example_of_a_format_is_a_maze_with_a_path():
    examples = re.findall(r"```maze\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.S)
    assert [solve(read(text).maze).path_length for text in examples] == [6, 2, 4, 3, 0, 3, 1, 4]


def test_the_lessons_show_what_their_commands_print():
    page = (ROOT / "docs/teaching.md").read_text("utf-8")
    shown = re.findall(r"```console\n\$ mazetrace (.*?)\n(.*?)```", page, re.S)
    assert len(shown) == 3
    assert [mazetrace(*command.split()).stdout for command, _ in shown] == [out for _, out in shown]
