import gc
import os
import random
import shutil
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from mazetrace.system.jit import background
from tests.fork_server import ForkServer
from tests.kernel_cache import check_bounds_and_compile_once
from tests.processes import RunningService

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # There, Qt finds no fonts by itself when it is offscreen.
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"]) / "Fonts")
os.environ.pop("MAZETRACE_CONNECT", None)
# Hundreds of processes start. Without cached bytecode, each would compile numpy's source afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Each would also start a spinning thread a core, for linear algebra that nothing here does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
check_bounds_and_compile_once()
gc.set_threshold(20_000)  # At the usual 700 objects, collecting takes a tenth of the time.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis would read all our source for numbers to try. That is slow, and the examples would
# change with any edit, and with the modules that a worker happens to have imported.
providers._get_local_constants = lambda: providers._local_constants


# The kernels' tests come first, to fill the cache for the rest. Quick folders come last, so that
# the workers end together.
_TURNS = {"kernels": 0, "routing": 0, "web": 1, "generators": 3, "render": 3, "trace": 3, "maze": 3}
_USUAL_TURN = 2
_GROUPS = {0: "kernels", 1: "browser"}  # The files of such a turn share a compiler or a browser.


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would put the files with the most tests first.


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Workers import in different orders, so that each finds bytecode that the others have made."""
    report = yield
    if isinstance(collector, pytest.Directory):
        random.Random(os.environ.get("PYTEST_XDIST_WORKER", "")).shuffle(report.result)
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give each file to one worker, so that what its tests share is made only once.

    Files go by name and not by folder, so that tests that wait run beside tests that compute.
    """

    def turn(item):
        return _TURNS.get(item.path.parent.name, _USUAL_TURN)

    items.sort(key=lambda item: (turn(item), item.path.name, item.path.parent.name))
    for item in items:
        group = _GROUPS.get(turn(item), f"{item.path.parent.name}.{item.path.stem}")
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish():
    gc.freeze()  # Otherwise every full collection would go through all that has been imported.


@contextmanager
def _forking_for(starter, *modules, **settings):
    """On Linux, each process that the module `starter` starts is forked. Elsewhere this is None."""
    if sys.platform != "linux":
        yield None
        return
    server = ForkServer(*modules, **settings)
    with pytest.MonkeyPatch.context() as patch:
        forking = SimpleNamespace(**vars(subprocess) | {"Popen": server.popen})
        patch.setattr(f"{starter}.subprocess", forking)
        yield server
    server.stop()


@pytest.fixture(scope="session", autouse=True)
def fork_server():
    with _forking_for("mazetrace.client.private_service", "mazetrace.service.main") as server:
        yield server


@pytest.fixture(scope="session")
def gateway_fork_server():
    modules = "mazetrace.web.main", "mazetrace.web.gateway"
    with _forking_for("mazetrace.gui.model.sharing", *modules, PYTHONIOENCODING="utf-8") as server:
        yield server


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    # To number a folder, pytest would list the thousands before it.
    (folder := tmp_path_factory.getbasetemp() / "data" / uuid.uuid4().hex[:12]).mkdir(parents=True)
    monkeypatch.setenv("MAZETRACE_DATA_DIR", str(folder))


@pytest.fixture(autouse=True)
def every_kernel_compiles():
    """A kernel that does not compile is interpreted, so no answer would show the fault."""
    yield
    failures, background.failures = background.failures, []
    assert not failures


@pytest.fixture
def blank_charts(monkeypatch):
    """For a test that never looks at a report's charts. They are built, and not painted."""
    monkeypatch.setattr("mazetrace.report.charts._png", lambda figure: b"")


@pytest.fixture
def corpus():
    folder = os.environ.get("MAZETRACE_CORPUS")
    if not folder:
        pytest.skip("MAZETRACE_CORPUS does not name a folder of other people's maze files")
    return Path(folder)


@pytest.fixture
def start_service(tmp_path, fork_server):
    started = []

    def start(*options, **settings):
        folder = tmp_path / "service"
        started.append(RunningService(folder, *options, fork_server=fork_server, **settings))
        return started[-1]

    yield start
    for service in started:
        service.kill()


@pytest.fixture
def service(start_service):
    return start_service()


@pytest.fixture(scope="session")
def lasting_service(tmp_path_factory, fork_server):
    service = RunningService(tmp_path_factory.mktemp("lasting"), fork_server=fork_server)
    yield service
    service.kill()


@pytest.fixture
def any_service(lasting_service, monkeypatch):
    """For a test that minds nothing of what a service holds. Commands connect to it unasked."""
    monkeypatch.setenv("MAZETRACE_CONNECT", str(lasting_service.control))
    return lasting_service


@pytest.fixture
def x_display():
    """The name of a real X display."""
    missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
    if missing and not os.environ.get("CI"):
        pytest.skip(f"needs {' and '.join(missing)}: sudo apt-get install xvfb xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield ":" + server.stdout.readline().decode().strip()
        server.terminate()
