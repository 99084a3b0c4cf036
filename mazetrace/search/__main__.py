from mazetrace.search.maze_solver import MazeSolver

raise SystemExit(MazeSolver.main())
