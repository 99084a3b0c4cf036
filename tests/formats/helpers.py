from typing import NamedTuple

from mazetrace.formats.mazes_or_graphs import read_world
from mazetrace.formats.read_options import ReadOptions


class Read(NamedTuple):
    maze: object
    assumptions: list

    @property
    def note(self):
        return "; ".join(self.assumptions)


def reading_of(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_world(data, ReadOptions(**options))


def read(content, **options):
    return Read(*reading_of(content, **options)[:2])
