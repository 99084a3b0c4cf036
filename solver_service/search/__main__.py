from _mazetrace_clash import put_our_shared_first

put_our_shared_first()

from solver_service.search.maze_solver import MazeSolver  # noqa: E402

raise SystemExit(MazeSolver.main())
