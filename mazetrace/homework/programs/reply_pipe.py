"""Writing to a program without waiting for it to read, which it may never do."""

import os
import queue
import sys
import threading
from contextlib import suppress
from typing import IO


class ReplyPipe:
    """A pipe that is written directly while it has room, and from then on by a thread."""

    def __init__(self, stream: IO[bytes]) -> None:
        """The stream must have no buffer."""
        self._stream = stream
        self._backlog: queue.SimpleQueue[bytes | None] | None = None
        if sys.platform == "win32" and sys.version_info < (3, 12):  # Its pipes always block.
            self._start_thread()
        else:
            os.set_blocking(stream.fileno(), False)

    def send(self, data: bytes) -> None:
        if self._backlog is not None:
            self._backlog.put(data)
            return
        try:
            written = self._stream.write(data) or 0
        except OSError:  # The program has closed its input, or has ended.
            return
        if written < len(data):
            os.set_blocking(self._stream.fileno(), True)
            self._start_thread()
            self.send(data[written:])

    def close(self) -> None:
        if self._backlog is None:
            self._stream.close()
        else:
            self._backlog.put(None)

    def _start_thread(self) -> None:
        backlog = self._backlog = queue.SimpleQueue()
        threading.Thread(target=self._write_backlog, args=(backlog,), daemon=True).start()

    def _write_backlog(self, backlog: "queue.SimpleQueue[bytes | None]") -> None:
        with suppress(OSError), self._stream:
            for data in iter(backlog.get, None):
                rest = memoryview(data)
                while rest:
                    rest = rest[self._stream.write(rest) :]
