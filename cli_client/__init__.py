"""The command line: `mazetrace`."""
