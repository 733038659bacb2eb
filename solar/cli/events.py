"""List the coming phases, eclipses, equinoxes, solstices, oppositions and transits."""

import json
from argparse import ArgumentParser, Namespace

from solar.base.constants import YEAR
from solar.base.report import printable
from solar.cli import console, flags, source
from solar.simulation.state.world import World
from solar.sky.events import EventSearch, SkyEvent
from solar.sky.places import Place, iso_time


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--for",
        dest="duration",
        type=flags.duration,
        default=YEAR,
        metavar="TIME",
        help="how far ahead; default: 1yr",
    )
    flags.add_json(parser)
    flags.add_source(parser, flags.MOST_ACCURATE)


def main(args: Namespace) -> int:
    place = source.place(args) or Place(0.0, 0.0)
    simulation = source.start_accurately(args, until=args.duration)
    world = simulation.world_without_meteors
    search = EventSearch(world, args.duration, place.body, simulation.scheduled)
    with console.deferred_interrupt() as stop, console.progress("Searching") as show:
        while not (search.work(console.TIME_SLICE) or stop.is_set()):
            show(search.progress)
    if args.json:
        records = [
            {
                "time": iso_time(world, event.time),
                "kind": event.kind,
                "type": event.type,
                "bodies": event.bodies,
            }
            for event in search.events
        ]
        print(json.dumps({"events": records}))
    else:
        rows = [_row(event, world, place) for event in search.events]
        header = ["Event", f"Time ({place.zone_name})", "Deepest at"]
        print(console.table(header, rows) if rows else "Nothing happens in that time.")
    if search.note:
        console.tell(search.note)
    return console.INTERRUPTED if stop.is_set() else console.DONE


def _row(event: SkyEvent, world: World, place: Place) -> list[str]:
    local = place.local_time(world, event.time + 30)  # rounded to the minute
    where = event.place.coordinates if event.kind == "solar-eclipse" else ""
    return [printable(event.text), f"{local:%Y-%m-%d %H:%M}" if local else "—", where]
