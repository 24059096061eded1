from voicecmd.cli.main import main

raise SystemExit(main())
