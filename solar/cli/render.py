"""Draw the scene to a PNG file, or play it into a GIF. The same arguments give the same picture."""

import argparse
from pathlib import Path

from solar.base.errors import SolarError
from solar.cli import console, flags

FORMATS = (".png", ".gif", ".jpg")
MOST_FRAMES = 600
MOST_GIF_PIXELS = 1.5e8  # in all its frames together


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_source(parser, default="")
    add = parser.add_argument_group("the picture").add_argument
    add("--out", type=Path, required=True, metavar="FILE", help="a .png, .jpg or .gif file")
    add("--after", type=flags.duration, default=0.0, metavar="TIME", help="run this long first, such as 1yr")
    add("--for", type=flags.duration, dest="duration", metavar="TIME", help="how much time a GIF shows")
    add("--frames", type=int, default=100, metavar="N", help="in a GIF, at 25 a second; default: 100")
    add("--size", type=flags.size, metavar="WxH", help="default: 1280x720, or 800x450 for a GIF")
    add("--focus", metavar="NAME", help="a close-up of this body")
    add("--scale", choices=("log", "true"), type=str.lower, help="of distances")
    add("--theme", choices=("dark", "light"), type=str.lower, default="dark")
    add("--view", action="append", default=[], metavar="KEY=VALUE", help="any [view] key: elevation=90")


def _check(args: argparse.Namespace) -> None:
    """Refuse what cannot work before any time is spent."""
    suffix = args.out.suffix.lower()
    if suffix not in FORMATS:
        raise SolarError(
            f'Cannot tell what kind of picture "{args.out}" is. End its name in .png, .jpg or .gif.'
        )
    args.size = args.size or ((800, 450) if suffix == ".gif" else (1280, 720))
    if suffix != ".gif":
        if args.duration is not None:
            raise SolarError(
                "--for makes an animation. Name a .gif file, or use --after for a later picture."
            )
    elif args.duration == 0:
        raise SolarError("A GIF needs some time to show. Give more than zero, such as --for 1yr.")
    elif not 2 <= args.frames <= MOST_FRAMES:
        raise SolarError(f"A GIF cannot have {args.frames} frames. Give from 2 to {MOST_FRAMES}.")
    elif args.frames * args.size[0] * args.size[1] > MOST_GIF_PIXELS:
        raise SolarError("That GIF would be too large. Give a smaller --size, or fewer --frames.")


def main(args: argparse.Namespace) -> int:
    _check(args)
    args.source = args.source or flags.usual_source(args)
    from solar.cli import rendering  # only now, so that --help and a refusal are quick

    rendering.write_picture(args)
    print(args.out)
    return console.DONE
