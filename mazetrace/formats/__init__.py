"""Maze files. `files` reads and writes them, `detect` picks a reader, and the rest are formats."""
