"""The sample mazes, which can be named wherever a maze file can."""

from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def samples() -> dict[str, Path]:
    # A wheel carries the checkout's mazes/ under a name that cannot clash with another package.
    installed = _ROOT / "mazetrace_samples"
    folder = installed if installed.is_dir() else _ROOT / "mazes"
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


def find_sample(name: str) -> Path | None:
    """The sample called `name`, `name.txt` or `mazes/name.txt`."""
    return samples().get(name.removeprefix("mazes/").removesuffix(".txt"))
