"""Run the tests: `python -m tests [pytest's options]`. The first run installs what it needs."""

import sys

from solar.bootstrap import ensure_packages

if __name__ == "__main__":
    ensure_packages(["-m", "tests"], group="test")

    import pytest

    sys.exit(pytest.main(sys.argv[1:]))
