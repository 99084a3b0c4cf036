import pytest

from mazetrace import BadInput, load_maze, save_maze
from tests.support import any_maze, drawn, for_cases


@for_cases(any_maze())
def test_saving_and_loading_gives_an_equal_maze(tmp_path, maze):
    save_maze(maze, tmp_path / "maze.txt")
    assert load_maze(tmp_path / "maze.txt") == maze


def test_a_failed_save_names_the_cause(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        save_maze(drawn("SE"), tmp_path / "missing" / "maze.txt")


def test_a_save_that_fails_midway_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "maze.txt"
    save_maze(drawn("SE"), path)

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(BadInput, match="no space"):
        save_maze(drawn("S..E"), path)
    assert list(tmp_path.iterdir()) == [path]
    assert load_maze(path) == drawn("SE")


def test_a_file_wins_over_the_sample_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_maze("loops") == load_maze("mazes/loops.txt")
    (tmp_path / "loops").write_text("SE")
    assert load_maze("loops") == drawn("SE")
