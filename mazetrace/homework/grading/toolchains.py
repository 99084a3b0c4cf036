"""What a confined submission may read, and the variables that it gets: enough to build and run."""

import os
import re
import shutil
import site
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mazetrace.homework.programs.command import Command

_SYSTEM_PATHS = [
    *("usr", "bin", "sbin", "lib*", "snap", "nix/store"),
    *("etc/alternatives", "etc/ld.so.*", "etc/localtime", "etc/os-release", "etc/debian_version"),
    *("etc/passwd", "etc/group", "etc/nsswitch.conf", "etc/ssl/openssl.cnf", "etc/crypto-policies"),
    *(
        "etc/java*",
        "etc/maven",
        "etc/fonts",
        "etc/python*",
        "etc/perl",
        "etc/php",
        "etc/mono",
        "etc/R",
    ),
    *("proc/cpuinfo", "proc/meminfo", "proc/stat", "proc/sys/vm"),
    *("sys/devices/system/cpu", "sys/fs/cgroup", "sys/kernel/mm"),
]
# A script or a Makefile may call any of these, though the teacher's commands do not name it.
_USUAL_PROGRAMS = ["python3", "python", "java", "gcc", "g++", "clang", "go", "rustc", "node"]
# Each of these variables names the folders of a toolchain or of its libraries.
_FOLDER_VARIABLES = [
    *("JAVA_HOME", "CLASSPATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYENV_ROOT"),
    *("GOROOT", "RUSTUP_HOME", "NODE_PATH", "DOTNET_ROOT"),
    *("LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"),
]
_OTHER_VARIABLES = [
    *("PATH", "PYENV_VERSION", "RUSTUP_TOOLCHAIN", "SDKROOT", "DEVELOPER_DIR"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "INCLUDE", "LIB"),
]
# These lie beside toolchains in a home folder, and hold the user's own data.
_PRIVATE_AT_HOME = [".local/share", ".cargo/credentials.toml"]


def toolchain_variables() -> dict[str, str]:
    """The few of our variables that a submission gets."""
    # These are found from the home folder by default, and a submission has another.
    homes = {"PYTHONUSERBASE": site.getuserbase(), "RUSTUP_HOME": str(Path.home() / ".rustup")}
    kept = [name for name in (*_FOLDER_VARIABLES, *_OTHER_VARIABLES) if name in os.environ]
    return homes | {name: os.environ[name] for name in kept} | {"LANG": "C.UTF-8"}


def readable_paths(commands: Sequence[Command], private: Iterable[Path]) -> list[str]:
    """The system, the toolchains and what the commands name, but nothing with a private path."""
    at_home = [Path.home() / name for name in ["", *_PRIVATE_AT_HOME]]
    hidden = {path.resolve() for path in (*private, *at_home)}
    paths = []
    for pattern in _SYSTEM_PATHS:
        for path in Path("/").glob(pattern):
            paths += _parts_without(path.resolve(), hidden)
    for path in {path.resolve() for path in _toolchain_paths(commands) if path.exists()}:
        paths += [path / "bin", path / "lib"] if _holds_any(path, hidden) else [path]
    return sorted({str(path) for path in paths if not _holds_any(path.resolve(), hidden)})


def _toolchain_paths(commands: Sequence[Command]) -> Iterator[Path]:
    for name in [*(command.words[0] for command in commands), *_USUAL_PROGRAMS]:
        if (found := shutil.which(name)) and Path(found).is_absolute():
            # A virtual environment's Python is a link, and needs the folders round both ends.
            for program in (Path(found), Path(found).resolve()):
                is_installed = program.parent.name in ("bin", "shims")
                yield program.parent.parent if is_installed else program
    variables = toolchain_variables()
    texts = [variables.get(name, "") for name in _FOLDER_VARIABLES]
    texts += [word for command in commands for word in command.words[1:]]
    for text in texts:
        # As in `-I/opt/include`, `--module-path=/opt/lib` and `-cp /opt/jars/*:.`
        yield from map(Path, re.findall(r"(?:^|^-\w|[:=])(/[^:*]+)", text))


def _parts_without(path: Path, hidden: set[Path]) -> list[Path]:
    if not _holds_any(path, hidden):
        return [path]
    inner = [] if path in hidden else [each for each in path.iterdir() if not each.is_symlink()]
    return [part for each in inner for part in _parts_without(each, hidden)]


def _holds_any(folder: Path, paths: set[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in paths)
