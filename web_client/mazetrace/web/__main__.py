from mazetrace.web.main import main

raise SystemExit(main())
