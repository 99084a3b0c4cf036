"""Our package `shared` has a name that a user's own module may have too."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).resolve().parent


def other_shared() -> str | None:
    """Where the `shared` that Python would import lies, if it is not ours."""
    loaded = sys.modules.get("shared")
    spec = None if loaded else find_spec("shared")
    origin = getattr(loaded, "__file__", None) or (spec and spec.origin)
    if origin and Path(origin).resolve() == _ROOT / "shared" / "__init__.py":
        return None
    return origin or repr(loaded or spec)


def refuse_other_shared() -> None:
    if other := other_shared():
        raise ImportError(
            f"Mazetrace has a package called `shared`, and {other} hides it. Rename that module, "
            "or move it into a package of your own."
        )


def put_our_shared_first() -> None:
    """For our commands, which need nothing from the user's."""
    if other_shared():
        sys.path.insert(0, str(_ROOT))
        if inherited := os.environ.get("PYTHONPATH"):  # For the processes that they start.
            os.environ["PYTHONPATH"] = f"{_ROOT}{os.pathsep}{inherited}"
