"""How many viewers fit into the file descriptors that this process may have."""

import logging
import sys
from contextlib import suppress

_log = logging.getLogger(__name__)

# Some are kept for control links, the library, workers, and viewers who are being turned away.
_KEPT_FREE = 96
_FOR_A_VIEWER = 2


def make_room_for_viewers(wanted: int) -> int:
    """Raise the limit on open files as needed, if allowed, and return how many viewers fit."""
    if sys.platform == "win32":  # Its sockets have no such limit.
        return wanted
    import resource

    needed = _KEPT_FREE + _FOR_A_VIEWER * wanted
    soft, hard = (
        needed if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    attempt = min(needed, hard)
    while attempt > soft:
        # macOS has a ceiling of its own, which may lie below the hard limit.
        with suppress(ValueError, OSError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, ceiling))
            soft = attempt
        attempt //= 2
    fitting = max(0, min(wanted, (soft - _KEPT_FREE) // _FOR_A_VIEWER))
    if fitting < wanted:
        _log.warning("only %d viewers fit, as the system allows %d open files", fitting, soft)
    return fitting
