"""The window: `mazetrace-gui`. Its state is in model/, which has no Qt; widgets/ shows it."""

from _mazetrace_clash import put_our_shared_first

put_our_shared_first()
