from mazetrace.cli.main import main

raise SystemExit(main())
