from solver_service.search.maze_solver import MazeSolver

raise SystemExit(MazeSolver.main())
