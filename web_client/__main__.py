from web_client.main import main

raise SystemExit(main())
