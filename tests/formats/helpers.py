from shared.formats.detect import read_maze
from shared.formats.options import ReadOptions


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_maze(data, ReadOptions(**options))
