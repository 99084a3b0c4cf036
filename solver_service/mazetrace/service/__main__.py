from mazetrace.service.main import main

raise SystemExit(main())
