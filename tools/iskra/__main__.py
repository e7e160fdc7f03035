"""`python -m iskra` is the `iskra` command."""

import sys

from iskra.cli import main

sys.exit(main())
