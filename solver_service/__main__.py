from solver_service.main import main

raise SystemExit(main())
