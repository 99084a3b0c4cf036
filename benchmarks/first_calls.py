"""A new process with an empty cache, against release 0.1, whose calls waited for the compiler."""

import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks.measure import ms, print_table, ratio

_RELEASE, _ROUNDS = "2a920b2", 3
_ROOT = Path(__file__).parent.parent

# Each program prints its seconds, and then its answers, which must be the same in both releases.
_ROUTES = """
import time, numpy as np, mazetrace as mt
dice = np.random.default_rng(1)
ground = {ground}
floor = np.argwhere(ground < np.inf)
pairs, router_class = floor[dice.integers(len(floor), size=(200, 2))], mt.Router
started = time.perf_counter()
router = router_class(ground)
routes = [router.route(start, goal) for start, goal in pairs]
print(time.perf_counter() - started, [route and round(route.cost, 6) for route in routes])
"""
_SMALL_MAZES = """
import time, mazetrace as mt
generate, solve, longest, steps = mt.generate, mt.solve, 0, 0
for seed in range(3000):
    started = time.perf_counter()
    maze = generate(10, 10, style="walls", seed=seed)
    generated = time.perf_counter()
    steps += solve(maze, "astar").retrieved
    longest = max(longest, generated - started, time.perf_counter() - generated)
print(longest, steps)
"""
_PROGRAMS = {
    "The first 200 routes on 256², among 20% walls": _ROUTES.format(
        ground="np.where(dice.random((256, 256)) < 0.2, np.inf, 1)"
    ),
    "The same on float costs from 1 to 10": _ROUTES.format(
        ground="dice.uniform(1, 10, (256, 256))"
    ),
    "The same on whole numbers": _ROUTES.format(ground="dice.integers(1, 10, (256, 256))"),
    "The longest call in a loop of 3,000 10x10 mazes": _SMALL_MAZES,
}


def _from_cold(program: str, source: Path) -> tuple[float, str]:
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache}
        # The working directory comes first on the path, and so decides which release is imported.
        output = subprocess.check_output([sys.executable, "-c", program], cwd=source, env=env)
    seconds, answers = output.decode().split(maxsplit=1)
    return float(seconds), answers


def _row(name: str, release: Path) -> list[str]:
    ours, theirs = [], []
    for _ in range(_ROUNDS):
        ours.append(_from_cold(_PROGRAMS[name], _ROOT))
        theirs.append(_from_cold(_PROGRAMS[name], release))
    assert len({answers for _, answers in ours + theirs}) == 1
    now, then = (statistics.median(seconds for seconds, _ in runs) for runs in (ours, theirs))
    return [name, ms(now), ms(then), ratio(then / now)]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive, release = Path(folder, "release.tar"), Path(folder, "release")
        subprocess.run(["git", "archive", "--output", archive, _RELEASE], cwd=_ROOT, check=True)
        with tarfile.open(archive) as files:
            files.extractall(release, filter="data")
        rows = (_row(name, release) for name in _PROGRAMS)
        print_table(["With an empty cache", "Now", "In 0.1", "Ratio"], rows)
