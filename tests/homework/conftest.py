import subprocess

import pytest

from tests.homework.classes import PROGRAMS, needs


def compiled(folder, compiler, *arguments):
    needs(compiler)
    subprocess.run([compiler, *arguments], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def java_folder(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("java"), "javac", "-d", ".", PROGRAMS / "Solver.java")


@pytest.fixture(scope="session")
def c_folder(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("c"), "gcc", "-o", "queue", PROGRAMS / "queue.c")
