"""The maze itself: its cells, directions, estimates and measures."""
