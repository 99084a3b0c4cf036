"""The searches. Read path.py, open_lists.py and maze_solver.py first, in that order."""
