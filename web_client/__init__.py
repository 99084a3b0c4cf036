"""The gateway to browsers: `mazetrace-web`."""

from _mazetrace_clash import put_our_shared_first

put_our_shared_first()
