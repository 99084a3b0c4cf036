"""Fitting `javac` and `java` to a submission with packages, a Maven layout or unit tests."""

import os
import re
from collections import defaultdict
from pathlib import Path

from mazetrace.homework.grading.likeliest import is_stale, likeliest_first
from mazetrace.homework.programs.command import Command
from mazetrace.system.text import decoded

# A string is matched too, since it may hold what looks like the start of a comment.
_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*+"|'\\?.')|/\*(?s:.*?)(?:\*/|\Z)|//.*""")
_PACKAGE = re.compile(r"\s*package\s+([\w.]+)\s*;")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+(\w+)")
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
    sources = _sources_in(top)
    mains = [path for path, text in sources.items() if _MAIN.search(text)]
    named = [path for path in mains if re.search(rf"\bclass\s+{name}\b", sources[path])]
    current = [path for path in mains if not is_stale(path, top)]
    # The class may be the teacher's own harness, which no student's class can stand in for.
    has_harness = any(
        re.search(r"(^|[:;=])([A-Z]:)?[/\\]", word) for word in build.words[1:] + run.words[1:]
    )
    if not named and (len(current) != 1 or has_harness or "CLASSPATH" in os.environ):
        return None
    main = (named or current)[0]
    needed = _needed_by(main, sources)
    for path in sources.keys() - needed:
        if not any(word.endswith(path.name) for word in build.words):
            path.unlink()
    levels = _package_of(sources[main])
    main_class = ".".join([*levels, name if named else main.stem])
    root, pattern = _root_and_pattern(main.parent, levels, top)
    elsewhere = _classes_kept_elsewhere({p: t for p, t in sources.items() if p in needed}, root)
    # Java finds a class from the root of its packages, and never from a folder below that.
    is_placed = not levels or root != main.parent or "-d" in build.words
    for folder in [root, *root.parents] if main_class == wanted and is_placed else ():
        if folder.is_relative_to(top) and {main, *elsewhere} <= set(build.files_in(folder)):
            return folder, commands
    options = [word for word in build.words if Path(word).anchor or not word.endswith(".java")]
    options += [] if "-d" in options else ["-d", "."]
    words = [main_class if word == wanted else word for word in run.words]
    files = [pattern, *(os.path.relpath(path, root) for path in elsewhere)]
    return root, [Command.of([*options, "-sourcepath", ".", *files]), Command.of(words)]


def _package_of(source: str) -> list[str]:
    package = _PACKAGE.match(source)
    return package[1].split(".") if package else []


def _classes_kept_elsewhere(sources: dict[Path, str], root: Path) -> list[Path]:
    """The likeliest file of each class that is neither in the root nor in its package's folder."""
    places = {path: root.joinpath(*_package_of(text), path.name) for path, text in sources.items()}
    taken = {place for path, place in places.items() if path == place or path.parent == root}
    found = []
    for path, place in places.items():
        if place not in taken:
            taken.add(place)
            found.append(path)
    return found


def _class_run_by(run: Command) -> str | None:
    for before, word in zip(run.words, run.words[1:], strict=False):
        if before not in _OPTIONS_WITH_A_VALUE and not word.startswith("-"):
            return word if re.fullmatch(r"\w+(\.\w+)*", word) else None
    return None


def _sources_in(top: Path) -> dict[Path, str]:
    """Each source file without its comments. Its copy is saved as UTF-8, which `javac` expects."""
    sources = {}
    for path in likeliest_first(filter(Path.is_file, top.rglob("*.java")), top):
        text = decoded(path.read_bytes())
        path.write_bytes(text.encode())
        sources[path] = _COMMENT.sub(lambda found: found[1] or "", text)
    return sources


def _needed_by(main: Path, sources: dict[Path, str]) -> set[Path]:
    """The files whose classes the main one names, and so on. That leaves out tests and windows."""
    files_of_class = defaultdict(list)
    for path, text in sources.items():
        for name in _DECLARED.findall(text):
            files_of_class[name].append(path)
    needed, waiting = {main}, [main]
    while waiting:
        text = sources[waiting.pop()]
        for name in set(re.findall(r"\w+", text)) - set(_DECLARED.findall(text)):
            waiting += set(files_of_class[name]) - needed
            needed.update(files_of_class[name])
    return needed


def _root_and_pattern(folder: Path, levels: list[str], top: Path) -> tuple[Path, str]:
    """Where to compile, and which files. The compiler finds the other packages from the root."""
    inner = folder.relative_to(top).parts
    if not levels:
        return folder, "*.java"
    if list(inner[-len(levels) :]) == levels:
        return folder.parents[len(levels) - 1], "/".join([*levels, "*.java"])
    return folder, "**/*.java"  # Files that were uploaded one by one have lost their folders.
