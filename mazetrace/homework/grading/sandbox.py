"""Where a submission is built and run: its own folders, and nothing of the teacher's."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.homework.grading.toolchains import readable_paths, toolchain_variables
from mazetrace.homework.programs.command import Command
from mazetrace.homework.programs.runner import MEMORY, Output, Runner
from mazetrace.homework.programs.supervised import SUPERVISOR, Isolation
from mazetrace.homework.programs.supervisor_server import SupervisorServer
from mazetrace.wording import quoted

BUILD_SECONDS, BUILD_OUTPUT = 120, 1 << 20

WITHOUT_CONFINEMENT = """\
With --unconfined, a submission can read and change all that you can, other submissions included.
To mark safely, use a container on a newer Linux. In Mazetrace's folder:
  docker build -t mazetrace .
  docker run --rm --network none -u $(id -u) -v CLASS:/work -w /work mazetrace mazetrace grade ...
"""

_LANDLOCK_WITH_SIGNALS = 6  # This version came with Linux 6.12.
# Go compiles its library into the home folder, which would take most of a search's time.
_GO_LIBRARY = "bufio container/heap container/list flag fmt io/ioutil log math/rand os regexp sort"


@dataclass(frozen=True)
class Sandbox:
    readable: list[str] | None  # With None, submissions are not confined.
    first_home: Path  # Each submission's home folder starts as a copy of this one.
    user: str | None
    memory: int
    server: SupervisorServer | None

    def isolation(self, home: Path, *own_folders: Path) -> Isolation:
        names = ["HOME", "TMPDIR", "USERPROFILE", "LOCALAPPDATA", "TEMP", "TMP"]
        variables = toolchain_variables() | dict.fromkeys(names, str(home))
        # Java ignores HOME and TMPDIR.
        variables["_JAVA_OPTIONS"] = f'"-Djava.io.tmpdir={home}" "-Duser.home={home}"'
        writable = [str(folder) for folder in (home, *own_folders)]
        return Isolation(variables, self.readable, writable, self.user, self.server)

    def hand_over(self, folder: Path) -> None:
        """Give a folder that only we have written in to the user who runs submissions."""
        if self.user is not None:
            folder.parent.chmod(0o711)
            for path in (folder, *folder.rglob("*")):
                shutil.chown(path, self.user)


def why_confinement_fails() -> str | None:
    if sys.platform != "linux":
        return "that needs Linux"
    try:
        import py_landlock
        import pyseccomp  # noqa: F401 (It raises RuntimeError where libseccomp is missing.)

        version: int = py_landlock.get_abi_version()
    except (ImportError, RuntimeError) as error:
        return str(error)
    except py_landlock.LandlockError:
        version = 0
    return None if version >= _LANDLOCK_WITH_SIGNALS else "that needs Linux 6.12, with Landlock on"


@contextmanager
def prepared_sandbox(
    commands: Sequence[Command],
    private: Iterable[Path],
    *,
    confines: bool,
    user: str | None = None,
    memory: int = MEMORY,
) -> Iterator[Sandbox]:
    """A sandbox in which the commands' programs have been seen to work."""
    with scratch_folder() as scratch, ExitStack() as stack:
        server = stack.enter_context(closing(SupervisorServer(SUPERVISOR))) if confines else None
        readable = readable_paths(commands, [*private, scratch, Path.cwd()]) if confines else None
        sandbox = Sandbox(readable, scratch / "home", user, memory, server)
        sandbox.first_home.mkdir()
        sandbox.hand_over(sandbox.first_home)
        for program in dict.fromkeys(command.words[0] for command in commands):
            if not is_in_submission(program):
                _check_works(program, sandbox)
        yield sandbox


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder whose clean-up follows no link, as Python's did before 3.11.8."""
    folder = Path(tempfile.mkdtemp(prefix="mazetrace-")).resolve()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def is_in_submission(program: str) -> bool:
    if Path(program).is_absolute():
        return False
    # Windows also looks for a bare name in the submission's folder.
    return program != Path(program).name or (sys.platform == "win32" and not shutil.which(program))


def _check_works(program: str, sandbox: Sandbox) -> None:
    """A toolchain that is missing, or that the sandbox breaks, must not cost a class its marks."""
    if shutil.which(program) is None:
        refusal = BadInput(f"there is no program {quoted(program)} on this machine")
        raise refusal.with_advice("For one in the student's folder, begin its name with ./")
    words = ["build", *_GO_LIBRARY.split()] if Path(program).stem == "go" else ["--version"]
    trial = Command(program, (program, *words))
    runner = Runner(sandbox.first_home, sandbox.isolation(sandbox.first_home))

    def run_with(runner: Runner) -> Output:
        return runner.run(trial, {}, b"", BUILD_SECONDS, BUILD_OUTPUT)

    # A program that has no --version fails outside the sandbox too, which tells nothing.
    failure = run_with(runner).failure
    if failure is not None and run_with(replace(runner, isolation=None)).failure is None:
        raise BadInput(
            f"{quoted(program)} does not work in a submission's sandbox: it {failure.rule}"
        ).with_advice("Name the program by its full path, or use one that the system installed.")
