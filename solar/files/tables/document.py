"""A table of bodies as a scenario's document, or the question that stands in the way."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from solar.files.notes import Notes
from solar.files.picking import find, named, offered_star, picked_star
from solar.files.questions import Offered
from solar.files.tables import evidence, placement
from solar.files.tables.checking import conflicts
from solar.files.tables.grids import Grid
from solar.files.tables.preview import doubtful, headings_needed
from solar.files.tables.records import BodyTable
from solar.files.tables.systems import TableSystem
from solar.scenarios.document import Document, listed
from solar.scenarios.known import known_body
from solar.simulation.state.world import World


def table_document(
    grid: Grid, notes: Notes, picks: Sequence[str], headings: Mapping[int, str] | None
) -> tuple[Document, Callable[[World], list[str]]]:
    """The scenario, and a function that names what its world gets wrong. `headings` replace the table's."""
    table = BodyTable(grid, notes, headings or {})
    if len(table.headings) < (1 if headings else 2):
        raise headings_needed(
            table,
            "It has no headings that Solar knows. A table of bodies needs a row such as: "
            "Name, Mass (kg), Radius (km), Distance (AU).",
        )
    table.find_records()
    if table.places.get("radius") not in (headings or {}) and evidence.radius_is_of_orbit(table):
        notes.add(f'"{table.headings["radius"].text}" was read as the radius of the orbit.')
        table.read_radius_as_distance()
    _check_headings(table)
    _keep_picked(table, picks)
    for record in table.records:
        record.check_decimal_mark("period")  # the periods may be all that shows what the bodies orbit
    system = TableSystem(table)
    bodies = system.bodies()
    document: Document = {"gravity": grid.gravity or "mutual", "bodies": bodies}
    if epochs := [body["epoch"] for body in bodies if "epoch" in body]:
        document["date"] = max(epochs)  # unless a date is asked for
    if grid.gravity:
        notes.add(
            f'Each body starts from its x, y, z and vx, vy, vz, under "{grid.gravity}" gravity as before. '
            "Other settings, pins and meteors are not in the sheet: a saved session keeps those."
        )
    else:
        if unused := table.unneeded + list(filter(None, table.unknown.values())):
            notes.add(f"Not used: {listed(unused)}.")
        notes.add("Every body pulls on every other (mutual gravity).")
    if "x" not in table.headings:
        document["origin"] = "barycentre"
    return document, partial(conflicts, system.asked)


def _check_headings(table: BodyTable) -> None:
    given = table.headings.keys()
    if not given & {"x", *placement.ORBIT_SIZES}:
        others = f" These were not understood: {listed(table.unknown.values())}." if table.unknown else ""
        raise headings_needed(
            table,
            'It does not say where the bodies are. Add a heading such as "Distance (AU)", '
            f'"Semi-major axis (km)", or x, y, z, vx, vy and vz.{others}',
        )
    size = [field for field in ("radius", "diameter", "density") if field in given][:1]
    orbit = [field for field in placement.ORBIT_SIZES if field in given][:1]
    place = [*placement.POSITION, *placement.VELOCITY] if "x" in given else [*orbit, *placement.ANGLES]
    needed = [field for field in ("mass", "central_mass", *size, *place) if field in given]
    unitless = [field for field in needed if not table.headings[field].unit]
    if bare := [table.places[field] for field in unitless if any(r.is_bare(field) for r in table.records)]:
        cure = 'Put one in each heading, like "Mass (10^24 kg)" or "Distance (AU)", or after each number.'
        raise headings_needed(table, f"No unit is given for {_addresses(table, bare)}. {cure}", bare)
    if doubts := list(doubtful(table)):
        cure = (
            'Head each in full, like "Eccentricity" or "Mean anomaly (deg)", or delete its column. '
            "Leave out any figure that is only a limit."
        )
        raise headings_needed(table, f"Solar is not sure of {_addresses(table, doubts)}. {cure}", doubts)


def _addresses(table: BodyTable, places: list[int]) -> str:
    return ", ".join(f'"{table.titles[place][:40]}" ({table.heading_address(place)})' for place in places)


def _keep_picked(table: BodyTable, picks: Sequence[str]) -> None:
    """Of a table of several stars' planets, one star's. Of any other, the rows that are named."""
    names = {record.name.casefold() for record in table.records}
    hosts = Counter(record.text("primary") for record in table.records if record.has("primary"))
    stars = [
        offered_star(host, count)
        for host, count in hosts.items()
        if host.casefold().removeprefix("the ") not in names and not known_body(host)
    ]
    if len(stars) > 1 and "central_mass" in table.headings:
        star = picked_star(picks, stars)
        table.records = [record for record in table.records if record.text("primary") == star]
    elif picks and len(named(picks)) == len(picks):
        offered = [Offered(record.name) for record in table.records]
        wanted = {find(pick, offered, "body") for pick in picks}
        needed = {table.records[index].text("primary").casefold() for index in wanted}
        table.records = [
            record
            for index, record in enumerate(table.records)
            if index in wanted
            or record.name.casefold() in needed
            or not (record.has("x") or placement.has_orbit(record))
        ]
