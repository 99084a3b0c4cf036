"""How a child process learns that its parent has gone: its standard input ends."""

import os
import sys
import threading
import time
from collections.abc import Callable


def when_parent_ends(react: Callable[[], None]) -> None:
    def watch() -> None:
        _wait_for_end_of_input()
        react()

    threading.Thread(target=watch, name="parent watch", daemon=True).start()


def _wait_for_end_of_input() -> None:
    if sys.platform == "win32":
        # There, a thread that blocks on a pipe makes later imports of C extensions hang.
        import _winapi
        import msvcrt

        try:
            while True:
                _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))
                time.sleep(0.05)
        except OSError:
            return
    # Not sys.stdin: a buffered read aborts the interpreter at exit.
    while os.read(0, 1):
        pass
