"""Checks that Qt can start. Left to itself it aborts, and often blames the wrong library.

`python -m mazetrace.gui.preflight [offscreen]` runs them alone, for the set-up scripts.
"""

import ctypes
import os
import sys
from importlib.util import find_spec

from mazetrace.command_line.program import run_command
from mazetrace.errors import MazetraceError

# Each library that Qt links to on Linux, and the Debian or Ubuntu package that holds it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
}

NO_DISPLAY_ADVICE = "Run it on a desktop, or use the terminal: mazetrace solve loops --delay 50"


class CannotOpenWindow(MazetraceError):
    pass


def check(platform: str | None = None) -> None:
    """`platform` is the name of a Qt platform plugin. By default it is the one Qt would pick."""
    if find_spec("PyQt6") is None:
        raise CannotOpenWindow("the window needs PyQt6, which is not installed.").with_advice(
            "Install it with: pip install PyQt6"
        )
    if sys.platform == "linux":
        _check_linux(platform or os.environ.get("QT_QPA_PLATFORM") or _usual_platform())
    try:
        import PyQt6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise CannotOpenWindow(f"Qt cannot be loaded: {error}").with_advice(
            "Install what it names, or reinstall PyQt6."
        ) from None


def _usual_platform() -> str:
    if os.environ.get("WAYLAND_DISPLAY"):
        return "wayland"
    if os.environ.get("DISPLAY"):
        return "xcb"
    raise CannotOpenWindow("there is no display to open a window on.").with_advice(
        NO_DISPLAY_ADVICE
    )


def _check_linux(platform: str) -> None:
    needed = _ALWAYS | (_FOR_X11 if platform == "xcb" else {})
    if missing := [library for library in needed if not _loads(library)]:
        packages = " ".join(needed[library] for library in missing)
        raise CannotOpenWindow(
            f"Qt needs system libraries that are missing: {', '.join(missing)}"
        ).with_advice(f"On Debian or Ubuntu: sudo apt-get install {packages} fonts-dejavu-core")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _main() -> int:
    check(*sys.argv[1:2])
    return 0


if __name__ == "__main__":
    raise SystemExit(run_command("mazetrace", _main))
