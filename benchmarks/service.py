"""A real service for a benchmark, with a data folder of its own."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mazetrace.protocol.links import Link


@contextmanager
def running_service(*options: str, folder: Path | None = None) -> Iterator[tuple[int, Link, Link]]:
    """Its process id, its control link and its view link."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch)
        file = Path(scratch) / "links.json"
        command = [sys.executable, "-m", "mazetrace.service", "--listen", "127.0.0.1:0", "--quiet"]
        process = subprocess.Popen([*command, "--data-dir", folder, "--link-file", file, *options])
        try:
            while not file.exists() and process.poll() is None:
                time.sleep(0.02)
            links = json.loads(file.read_text())
            yield process.pid, Link.parse(links["control"]), Link.parse(links["view"])
        finally:
            process.terminate()
            process.wait()
