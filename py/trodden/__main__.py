"""`python -m trodden` is the `trodden` command."""

from trodden.cli import main

raise SystemExit(main())
