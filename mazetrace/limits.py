"""Limits and defaults that the service and its clients agree on."""

from mazetrace.errors import BadInput

MAX_CELLS = 128_000_000
MAX_FILE_BYTES = 1 << 30
MAX_EXITS = 10_000
MAX_LISTED_RUNS = 2_000
MAX_SAMPLES = 2_000
MAX_SEED = 2**64 - 1
MAX_WATCHED_ROOMS = 10_000
MAX_WEIGHT = 1_000
MAX_DELAY_MS = 3_600_000

DEFAULT_DELAY_MS = 50.0
PROGRAM_SECONDS = 10.0  # A student's program has this long to search one maze.
MOUSE_SECONDS, MOUSE_IDLE_SECONDS, MOUSE_LINES = 60.0, 10.0, 10_000_000
MAX_MOUSE_CELLS = 1_000_000


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise BadInput(f"a maze needs at least one row and one column, not {rows}x{cols}")
    if rows * cols > MAX_CELLS:
        raise BadInput(f"{rows}x{cols} is past the limit of {MAX_CELLS:,} cells")
