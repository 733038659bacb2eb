"""The command line. Each command is a module with `add_arguments(parser)` and `main(args) -> int`."""

from solar.cli.dispatch import main

__all__ = ["main"]
