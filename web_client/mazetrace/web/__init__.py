"""The gateway to browsers: `mazetrace-web`."""
