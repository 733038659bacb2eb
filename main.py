"""Start Solar: `python main.py`. The first run installs what it needs, inside this folder."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036 (too old even to read the code that would say so)
        sys.exit("Solar needs 64-bit Python 3.11 to 3.15. See python.org.")

    from solar.bootstrap import ensure_packages

    ensure_packages([__file__])

    from solar.cli import main

    sys.exit(main())
