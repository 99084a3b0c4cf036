"""A search's steps, and what can be seen at each of them."""

from shared.trace.trace import Trace

__all__ = ["Trace"]
