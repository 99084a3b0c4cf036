"""No command replaces its own input, or a file of the user's."""

import pytest

from tests.processes import mazetrace

pytestmark = pytest.mark.usefixtures("any_service")


@pytest.mark.parametrize("command", [["render", "m.png", "-o"], ["convert", "m.png"]])
def test_an_input_is_replaced_only_by_force(tmp_path, command):
    mazetrace("convert", "lure", tmp_path / "m.png")
    before = (tmp_path / "m.png").read_bytes()
    done = mazetrace(*command, tmp_path / "m.png", cwd=tmp_path)
    assert (done.returncode, "--force" in done.stderr) == (2, True)
    assert (tmp_path / "m.png").read_bytes() == before
    assert mazetrace(*command, "m.png", "--force", cwd=tmp_path).returncode == 0


def test_a_report_replaces_only_its_own_files_for_the_same_settings(tmp_path):
    def analyze(*options):
        return mazetrace("analyze", "lure", "--out", tmp_path, *options)

    (tmp_path / "report.md").write_text("My answers")
    assert "report.md is already there" in analyze().stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["My answers"]
    assert [analyze("--force").returncode, analyze().returncode] == [0, 0]
    assert "differ in their algorithms" in analyze("--algorithms", "astar,queue").stderr
    (tmp_path / "report.md").write_text("My answers")
    assert "report.md has been edited" in analyze().stderr
