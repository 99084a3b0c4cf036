"""Text in pictures of pixels."""

import pytest

from mazetrace.render.painters.pixels import painted
from mazetrace.render.shapes import Group, Sheet, Text


def picture_of(letter):
    return painted(Sheet(40, 40, "#ffffff", [Group([Text(20, 20, letter, 30, "#000000")])]))


@pytest.mark.parametrize("letter", "–×∞→Łж")
def test_a_letter_past_ascii_is_not_drawn_as_a_missing_one(letter):
    assert picture_of(letter).tobytes() != picture_of("\U0010fffd").tobytes()
