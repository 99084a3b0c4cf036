"""Named mazes and the history of runs, in SQLite."""
