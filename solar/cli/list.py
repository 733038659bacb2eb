"""List the built-in scenarios, one on each line."""

from argparse import ArgumentParser, Namespace

from solar.cli import console
from solar.scenarios import built_in_listings


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def main(args: Namespace) -> int:
    listings = built_in_listings()
    width = max(len(listing.name) for listing in listings)
    for listing in listings:
        print(f"{listing.name:<{width}}  {listing.title}")
    return console.DONE
