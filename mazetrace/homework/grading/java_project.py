"""Fitting `javac` and `java` to a submission with packages, a Maven layout or unit tests."""

import re
from pathlib import Path

from mazetrace.homework.grading.likeliest import is_stale, likeliest_first
from mazetrace.homework.programs.command import Command
from mazetrace.system.text import decoded

_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|//[^\n]*")
_PACKAGE = re.compile(r"\s*package\s+([\w.]+)\s*;")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_UNIT_TEST = re.compile(r"(?m)^[ \t]*import\s+(?:static\s+)?(?:org\.junit|junit\.|org\.testng)")
_OPTIONS_WITH_A_VALUE = {"-cp", "-classpath", "--class-path", "-jar"}


def java_project(top: Path, commands: list[Command]) -> tuple[Path, list[Command]] | None:
    """The folder to run in and its commands, if those are Java's and a main class is found."""
    if [Path(command.words[0]).stem for command in commands] != ["javac", "java"]:
        return None
    build, run = commands
    wanted = _class_run_by(run)
    if wanted is None:
        return None
    name = wanted.rpartition(".")[2]
    sources = _sources_without_tests(top, name)
    mains = [path for path, text in sources.items() if _MAIN.search(text)]
    named = [path for path in mains if re.search(rf"\bclass\s+{name}\b", sources[path])]
    current = [path for path in mains if not is_stale(path, top)]
    if not named and len(current) != 1:
        return None
    main = (named or current)[0]
    package = _PACKAGE.match(_COMMENT.sub("", sources[main]))
    levels = package[1].split(".") if package else []
    main_class = ".".join([*levels, name if named else main.stem])
    for folder in main.parents if main_class == wanted else ():
        if folder.is_relative_to(top) and main in build.files_in(folder):
            return folder, commands
    root, pattern = _root_and_pattern(main.parent, levels, top)
    options = [word for word in build.words if not word.endswith(".java")]
    options += [] if "-d" in options else ["-d", "."]
    words = [main_class if word == wanted else word for word in run.words]
    return root, [Command.of([*options, "-sourcepath", ".", pattern]), Command.of(words)]


def _class_run_by(run: Command) -> str | None:
    for before, word in zip(run.words, run.words[1:], strict=False):
        if before not in _OPTIONS_WITH_A_VALUE and not word.startswith("-"):
            return word if re.fullmatch(r"\w+(\.\w+)*", word) else None
    return None


def _sources_without_tests(top: Path, main_name: str) -> dict[Path, str]:
    """Remove the files that need a test library or modules, and save the others as UTF-8."""
    sources = {}
    for path in likeliest_first(filter(Path.is_file, top.rglob("*.java")), top):
        text = decoded(path.read_bytes())
        if path.stem == "module-info" or (_UNIT_TEST.search(text) and path.stem != main_name):
            path.unlink()
        else:
            path.write_bytes(text.encode())
            sources[path] = text
    return sources


def _root_and_pattern(folder: Path, levels: list[str], top: Path) -> tuple[Path, str]:
    """Where to compile, and which files. The compiler finds the other packages from the root."""
    inner = folder.relative_to(top).parts
    if not levels:
        return folder, "*.java"
    if list(inner[-len(levels) :]) == levels:
        return folder.parents[len(levels) - 1], "/".join([*levels, "*.java"])
    return folder, "**/*.java"  # Files that were uploaded one by one have lost their folders.
