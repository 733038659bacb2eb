"""Start Solar: `python main.py`. The first run installs what it needs, inside this folder."""

import sys

from solar.bootstrap import ensure_packages

if __name__ == "__main__":
    ensure_packages([__file__])

    from solar.cli import main

    sys.exit(main())
