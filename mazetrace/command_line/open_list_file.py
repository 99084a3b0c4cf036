"""A student's open list class, as `--open-list FILE.py:CLASS` names it."""

import os
from argparse import ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.wording import printable, quoted


class OpenListFile(NamedTuple):
    path: Path
    class_name: str
    as_typed: str

    @classmethod
    def parse(cls, text: str) -> "OpenListFile":
        file, _, class_name = text.rpartition(":")
        if not file or not class_name.isidentifier():
            raise ArgumentTypeError(f"give FILE.py:CLASS, not {quoted(text)}")
        if not os.path.isfile(file):  # noqa: PTH113 (Path raises on a long name)
            raise ArgumentTypeError(f"there is no file {quoted(file)}")
        return cls(Path(file).absolute(), class_name, printable(text))

    @property
    def algorithm(self) -> str:
        """The name on the service includes the file, to keep a student's Stack apart from ours."""
        return printable(f"{self.path.stem}.{self.class_name}".lower())


def service_options(files: Sequence[OpenListFile], link: str | None) -> list[str]:
    """List the options that make a private service load the files. A shared one gets no code."""
    if files and link is not None:
        advice = f"Start it with --open-list, and ask for the algorithm {files[0].algorithm}."
        refusal = BadInput("a shared service loads open lists only from its own command line.")
        raise refusal.with_advice(advice)
    return [f"--open-list={file.path}:{file.class_name}" for file in files]
