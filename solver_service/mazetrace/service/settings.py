"""How the service is set up. Past one of its limits, a request is refused at once."""

from dataclasses import dataclass

from mazetrace.limits import MAX_CELLS

MIB = 1 << 20


@dataclass(frozen=True)
class Settings:
    max_cells: int = MAX_CELLS
    max_computing_runs: int = 64
    max_kept_runs: int = 200
    trace_memory: int = 4_096 * MIB
    maze_memory: int = 1_024 * MIB
    max_uploads: int = 32
    max_jobs: int = 128
    max_viewers: int = 5_000
    # An upload, a job or a result that nobody has asked after for this long has lost its client.
    abandon_seconds: float = 30.0
    open_list_seconds: float = 10.0
    open_list_memory: int = 2_048 * MIB
    # The most steps a second that one run publishes. Each costs every viewer 5 bytes.
    publish_rate: int = 500_000
    # The address of a Dask scheduler for analyses. Without one, they use local processes.
    scheduler: str | None = None
