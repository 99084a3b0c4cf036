"""A homework as an autograder for Gradescope, with the judge's source inside."""

import io
import shlex
import stat
import zipfile
from pathlib import Path

import msgspec

from mazetrace.homework.grading.homework import Homework

_SCRIPTS = Path(__file__).with_name("gradescope")
_PACKAGE = Path(__file__).parents[2]
# Ubuntu's package for each program that a command may begin with.
_PACKAGES = {
    **dict.fromkeys(["java", "javac"], "default-jdk-headless"),
    **dict.fromkeys(["gcc", "g++", "cc", "c++", "make"], "build-essential"),
    "python": "python-is-python3",
    "node": "nodejs",
    "go": "golang-go",
    **{name: name for name in ["python3", "clang", "rustc", "cargo", "ruby", "ghc"]},
}


def autograder_zip(homework: Homework) -> bytes:
    programs = [command.words[0] for command in homework.commands]
    needs = [
        f"need {shlex.quote(name)} {_PACKAGES[name]}" for name in programs if name in _PACKAGES
    ]
    setup = (_SCRIPTS / "setup.sh").read_text("utf-8") + "".join(f"{line}\n" for line in needs)
    files = {
        "setup.sh": setup.encode(),
        "run_autograder": (_SCRIPTS / "run_autograder").read_text("utf-8").encode(),
        "homework.json": msgspec.json.encode(homework),
    }
    for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.glob("*.pyi")]):
        files[path.relative_to(_PACKAGE.parent).as_posix()] = path.read_bytes()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = (stat.S_IFREG | (0o755 if data[:2] == b"#!" else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
