"""A homework as an autograder for Gradescope, with the judge's source inside."""

import io
import re
import shlex
import stat
import zipfile
from pathlib import Path

import msgspec

from mazetrace.homework.grading.homework import Homework

_SCRIPTS = Path(__file__).with_name("gradescope")
_PACKAGE = Path(__file__).parents[2]
# Ubuntu's package for each program that a command may name.
_PACKAGES = {
    **dict.fromkeys(["gcc", "g++", "cc", "c++", "make"], "build-essential"),
    "python": "python-is-python3",
    "node": "nodejs",
    "go": "golang-go",
    **{name: name for name in ["clang", "rustc", "cargo", "ruby", "ghc"]},
}

INSTALLS = (
    "It installs Java 21 if your commands use Java, and Python 3.13 unless 3.11 or newer is there."
)


def autograder_zip(homework: Homework) -> bytes:
    texts = " ".join(command.text for command in homework.commands)
    # A command such as `sh -c 'javac *.java && ...'` names its programs inside a word.
    programs = dict.fromkeys(re.findall(r"(?<![\w./{])[\w+]+(?![\w./])", texts))
    needs = [
        f"need {shlex.quote(name)} {_PACKAGES[name]}" for name in programs if name in _PACKAGES
    ]
    needs += ["need_java"] if programs.keys() & {"java", "javac"} else []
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
