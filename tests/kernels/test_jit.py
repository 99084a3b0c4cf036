"""When machine code is used, and how it is compiled, kept and loaded, in real processes."""

import os
import shutil
import subprocess
import sys

import numpy as np
import psutil
import pytest

from mazetrace import Maze, solve
from mazetrace.service import warm_up, warming
from mazetrace.system import jit
from tests.kernel_cache import without_bounds_checks
from tests.processes import has_ended, wait_until


def output_of(folder, code, env=os.environ):
    """The script has no `if __name__ == "__main__"`, as most users' have none."""
    (script := folder / "script.py").write_text(code)
    done = subprocess.run([sys.executable, script], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return (done.stdout + done.stderr).strip()


def with_cache_in(folder):
    return os.environ | {"NUMBA_CACHE_DIR": str(folder)}


BIG_SEARCH = """
import sys, numpy as np, mazetrace as mt
from mazetrace.system.jit import background
def search(side):
    room = mt.Maze.from_blocks(np.zeros((side, side), bool), (0, 0), [(side - 1, side - 1)])
    print(mt.solve(room, "astar").path_length, bool(sys.modules.get("numba")))
search(499)
sys.modules["numba.core.types"] = None
search(501)
sys.modules.pop("numba.core.types")
background._RETRY_SECONDS = 0
search(501)
"""


def test_only_big_mazes_import_numba_and_it_is_tried_again_after_a_failure(tmp_path):
    solve(Maze.from_blocks(np.zeros((501, 501), bool), (0, 0), [(500, 500)]), "astar")
    *answers, warning = output_of(tmp_path, BIG_SEARCH).splitlines()
    assert answers == ["996 False", "1000 False", "1000 True"]
    assert warning.startswith("big mazes will be slow")


OUT_OF_PATIENCE = """
import sys, numpy as np, mazetrace as mt
from mazetrace.system import jit
room = mt.Maze.from_blocks(np.zeros((301, 301), bool), (0, 0), [(300, 300)])
jit._seconds_interpreted = 1
mt.MazeSolver.next_step = None
print(mt.solve(room, "queue").path_length)
"""


def test_a_middling_job_stops_for_a_cached_kernel_once_patience_is_spent(tmp_path):
    solve(Maze.from_blocks(np.zeros((501, 501), bool), (0, 0), [(500, 500)]), "queue")
    assert output_of(tmp_path, OUT_OF_PATIENCE) == "600"


WITHOUT_NUMBA = """
import sys, numpy as np, mazetrace as mt
from mazetrace.system import jit
sys.modules["numba"] = None
jit.always_wait()
router = mt.Router(maze := mt.generate(21, 21, "scatter", density=0))
router.prepare()
print(mt.solve(maze, "astar").path_length, router.route((0, 0), (20, 20)).cost)
"""


def test_everything_works_without_numba_and_that_is_said_once(tmp_path):
    assert output_of(tmp_path, WITHOUT_NUMBA, with_cache_in(tmp_path)).splitlines() == [
        "40 40.0",
        "big mazes will be slow, because numba cannot be used: numba is not installed",
    ]


HANDED_OVER = """
import sys, time, mazetrace as mt
from mazetrace.kernels.unranked import breadth_first
from mazetrace.search.recorded_search import Search
from mazetrace.specs.search import SearchSpec
from mazetrace.system import jit

maze = mt.generate(101, 101, loops=0.1, seed=1)
readable = mt.solve(maze, mt.Queue())
jit._PATIENCE_SECONDS = jit._seconds_interpreted + 1e-9
chunks = (search := Search(maze, SearchSpec("queue"))).chunks()
next(chunks), next(chunks)
[variant] = breadth_first._variants.values()
print(len(search.trace) < len(readable.trace), "numba" in sys.modules)
while variant.machine_code is None:
    time.sleep(0.01)

mt.MazeSolver.next_step = None
list(chunks)
print(search.trace.cells.tolist() == readable.trace.cells.tolist(),
      search.result.outcome == readable.outcome, mt.solve(mt.load_maze("loops"), "queue").solved)
"""


def test_a_long_search_goes_on_until_its_kernel_is_compiled_and_then_every_size_uses_it(tmp_path):
    env = without_bounds_checks() | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert output_of(tmp_path, HANDED_OVER, env) == "True False\nTrue True True"


LEAVES_EARLY = """
import os, sys, time, numpy as np, mazetrace as mt
from mazetrace.system.jit import background
room = mt.Maze.from_blocks(np.zeros((501, 501), bool), (0, 0), [(500, 500)])
length = mt.solve(room, "astar").path_length
while background._worker._compiling is None:
    time.sleep(0.01)
print(length, "numba" in sys.modules, os.getpid(), flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_short_search_does_not_wait_and_the_compiler_ends_with_the_program(tmp_path, is_killed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-c", LEAVES_EARLY]
    with subprocess.Popen(command, env=with_cache_in(tmp_path), text=True, **pipes) as program:
        *answer, process_id = program.stdout.readline().split()
        python = psutil.Process(int(process_id))
        compilers = python.children(recursive=True)
        if is_killed:
            python.kill()
        assert program.communicate() == ("", "")
    assert answer == ["1000", "False"]
    assert compilers
    wait_until(lambda: all(map(has_ended, compilers)))
    assert [file.suffix for file in (tmp_path / "mazetrace").iterdir()] == [".claims"]


OUTER = """
from mazetrace.system.jit import Kernel
from inner import EXTRA, scaled
@Kernel
def kernel(number): return scaled(number) + EXTRA
"""
INNER = """
from mazetrace.system.jit import helper
EXTRA = {extra}
@helper
def scaled(number): return {factor} * number
"""
COMPILED_CALL = """
from mazetrace.system import jit
from outer import kernel
jit.always_wait()
print(jit.Handover(lambda: kernel.compiled(5), 0).attempt())
"""


def small_kernel_in(folder, factor=2, extra=0):
    shutil.rmtree(folder / "__pycache__", ignore_errors=True)  # Python may miss so quick a change.
    (folder / "outer.py").write_text(OUTER)
    (folder / "inner.py").write_text(INNER.format(factor=factor, extra=extra))


def test_a_cached_kernel_is_not_used_once_its_helper_or_a_constant_has_changed(tmp_path):
    def answer(factor, extra):
        small_kernel_in(tmp_path, factor, extra)
        return int(output_of(tmp_path, COMPILED_CALL, with_cache_in(tmp_path)))

    assert [answer(2, 0), answer(3, 0), answer(3, 1), answer(2, 0)] == [10, 15, 16, 10]
    assert len(list((tmp_path / "mazetrace").iterdir())) == 3


ABANDONED_TWICE = """
import time
from mazetrace.system.jit import background, cache
from outer import kernel
background._LOST_SECONDS = 0
for _ in range(2):
    cache.claim(kernel._variant_for((5,)).name)
kernel.expect(5)
while background._worker._compiling is None:
    time.sleep(0.01)
"""


def test_the_third_try_fills_the_cache_and_a_damaged_one_is_repaired(tmp_path):
    small_kernel_in(tmp_path)
    assert output_of(tmp_path, ABANDONED_TWICE, with_cache_in(tmp_path)) == ""
    [cached] = (tmp_path / "mazetrace").iterdir()
    assert cached.stat().st_size > 40
    cached.write_bytes(cached.read_bytes()[:40])
    assert output_of(tmp_path, COMPILED_CALL, with_cache_in(tmp_path)) == "10"
    assert cached.stat().st_size > 40


def test_a_cache_that_cannot_be_written_is_no_obstacle(tmp_path):
    small_kernel_in(tmp_path)
    assert output_of(tmp_path, COMPILED_CALL, with_cache_in(tmp_path / "outer.py")) == "10"


def test_warming_up_uses_every_kernel_but_the_rare_ones(monkeypatch):
    used, variant_for = set(), jit.Kernel._variant_for

    def noting(kernel, args):
        used.add(kernel)
        return variant_for(kernel, args)

    monkeypatch.setattr(jit.Kernel, "_variant_for", noting)
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    monkeypatch.setattr(jit, "_always_waits", False)  # This restores it afterwards.
    warm_up.use_the_usual_kernels()
    modules = [module for name, module in sys.modules.items() if name.startswith("mazetrace.")]
    values = [value for module in modules for value in vars(module).values()]
    unused = {value for value in values if type(value) is jit.Kernel} - used
    names = {kernel.__wrapped__.__name__ for kernel in unused}
    assert names == {"fill_manhattan_table"}


def test_an_idle_service_starts_to_warm_up_and_stops_that_when_it_stops(monkeypatch):
    def warmers():
        return set(psutil.Process().children()) - others

    others = set(psutil.Process().children())
    with warming.warming_when_idle():
        assert not warmers()
    monkeypatch.setattr(warming, "_IDLE_SECONDS", 0.01)
    monkeypatch.setattr(warming, "_IDLE_SHARE", 100)
    with warming.warming_when_idle():
        [warmer] = wait_until(warmers)
    assert has_ended(warmer)
