"""`python -m solar` is the same as `solar`."""

import sys

from solar.cli import main

if __name__ == "__main__":
    sys.exit(main())
