from mazetrace.gui.main import main

raise SystemExit(main())
