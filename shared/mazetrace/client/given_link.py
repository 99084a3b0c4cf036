"""The link that `--connect` or the environment gives."""

import json
import os
from dataclasses import replace
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.protocol.links import Link, parse_address


def given_link(text: str) -> Link:
    """A link, or the control link in a file that --link-file wrote."""
    if "://" not in text and os.path.isfile(text):  # noqa: PTH113 (Path raises on a long name)
        try:
            text = str(json.loads(Path(text).read_bytes())["control"])
        except (OSError, ValueError, KeyError, TypeError):
            raise BadInput("that file is not a readable --link-file of mazetrace-service") from None
    elif "://" not in text and text.endswith(".json"):
        raise BadInput(f"there is no link file {text}")
    link = Link.parse(text)
    # Through a tunnel, or inside a container, the service goes by another name.
    host = os.environ.get("MAZETRACE_HOST")
    return replace(link, host=parse_address(host)[0]) if host else link
