"""A ROS map is read by its YAML file, or by its greys where it has none."""

import numpy as np
import pytest
from PIL import Image

from mazetrace import BadInput
from mazetrace.formats.files import read_file
from mazetrace.formats.read_options import ReadOptions
from mazetrace.maze.cells import SOLID

GREYS = np.pad(np.pad(np.full((20, 30), 254, np.uint8), 3), 4, constant_values=205)
GREYS[10, 10:12] = 128, 253


def saved_map(folder, greys, settings=None, image="map.pgm"):
    Image.fromarray(greys).save(folder / "map.pgm")
    if settings is not None:
        (folder / "map.yaml").write_text(f"image: {image}\nresolution: 0.05\n{settings}\n", "utf-8")


def floor_of(file):
    return read_file(file, ReadOptions()).maze.cells != SOLID


def test_stray_greys_do_not_shrink_a_map_that_has_no_yaml_file(tmp_path):
    saved_map(tmp_path, GREYS)
    assert np.array_equal(floor_of(tmp_path / "map.pgm"), GREYS > 205)


@pytest.mark.parametrize("name", ["map.pgm", "map.yaml"])
def test_the_yaml_file_gives_the_threshold(tmp_path, name):
    saved_map(tmp_path, GREYS, "free_thresh: 0.6  # Generous.", '"/home/robot/map.pgm"')
    assert np.array_equal(floor_of(tmp_path / name), (GREYS > 0) & (GREYS != 205))


def test_a_negated_map_says_that_light_is_wall(tmp_path):
    saved_map(tmp_path, 255 - GREYS, "negate: 1")
    assert np.array_equal(floor_of(tmp_path / "map.yaml"), GREYS > 205)
    assert "light is wall" in read_file(tmp_path / "map.yaml", ReadOptions()).note


@pytest.mark.parametrize(
    ("settings", "image", "cause"),
    [("", "lost.pgm", "lost.pgm.* is not beside it"), ("free_thresh: low", "map.pgm", "a number")],
)
def test_a_faulty_yaml_file_is_refused_by_its_fault(tmp_path, settings, image, cause):
    saved_map(tmp_path, GREYS, settings, image)
    with pytest.raises(BadInput, match=cause):
        floor_of(tmp_path / "map.yaml")
