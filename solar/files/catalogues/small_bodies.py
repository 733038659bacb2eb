"""Asteroids and comets, which join the real solar system. JPL's Small-Body Database is read here."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from solar.base.arrays import Floats
from solar.base.constants import AU, DAY, SUN_MASS, G
from solar.base.errors import SolarError
from solar.base.keys import inside
from solar.files.catalogues.catalogue import Catalogue, distinct
from solar.files.catalogues.rows import Cells, Row, key, keys_of, rows_under
from solar.files.dates import julian_day, unmodified
from solar.files.notes import Notes
from solar.files.questions import Offered
from solar.files.tables.headers import read_heading
from solar.files.tables.placement import ORBIT_SIZES
from solar.physics.orbits import at_periapsis, coasted
from solar.scenarios import ephemeris
from solar.scenarios.document import Document, start_of_today
from solar.scenarios.epochs import brought_to
from solar.scenarios.known import PLANETS, known_body
from solar.scenarios.listed_bodies import ROCK_DENSITY
from solar.simulation.state.bodies import Meteors, sphere_volume

_GM = G * SUN_MASS
_NAMES = ("full_name", "name", "pdes", "spkid")
_ONLY_JPLS = {"full_name", "pdes", "spkid", "tp_cal", "epoch_cal", "epoch_mjd", "per_y"}
_HEADINGS = {*_NAMES, *_ONLY_JPLS, "class", "e", "a", "q", "i", "om", "w", "ma", "tp", "epoch"}
_JETS = ("a1", "a2", "a3")
_HEADINGS |= {"diameter", "gm", "h", "albedo", "equinox", *_JETS}
_SYNONYMS = {"node": "om", "peri": "w", "m": "ma", "incl": "i"}  # as JPL's pages and the MPC label them
_COLUMNS_FOR = {  # each of a table's fields
    "e": ("e",),
    "inclination": ("i",),
    "node": ("om",),
    "epoch": ("epoch", "epoch_cal", "epoch_mjd"),
    **dict.fromkeys((*ORBIT_SIZES, "x"), ("a", "q")),
    **dict.fromkeys(("argument", "periapsis_longitude"), ("w",)),
    **dict.fromkeys(("anomaly", "mean_anomaly", "mean_longitude", "periapsis_date"), ("ma", "tp", "tp_cal")),
}
JETS = "its orbit was fitted with the push of jets or of sunlight, which Solar leaves out."
_BETWEEN_PARTS = re.compile(r"[()]|(?<=\d[PDI])/|(?<=\d) (?=.[a-z])")  # of a full name
_USUAL_ALBEDO, _USUAL_RADIUS = 0.14, 1e3
_EPOCH_RANGE = (-1e7, 1e7)  # Julian days: some 30,000 years back


@dataclass(frozen=True)
class SmallBody:
    """An orbit round the Sun, in SI and the ecliptic axes of J2000. NaN is not given."""

    periapsis: float
    e: float
    angles: tuple[float, float, float]  # inclination, node and argument
    epoch: float  # Julian days, as the next is
    periapsis_day: float
    mean_anomaly: float = math.nan
    radius: float = math.nan
    mass: float = math.nan
    magnitude: float = math.nan
    albedo: float = math.nan
    remarks: Sequence[str] = ()  # for the notes

    def __post_init__(self) -> None:
        dates = (self.epoch, self.periapsis_day)
        sane = 1e7 < self.periapsis < 1e5 * AU and 0 <= self.e < 1e3 and not abs(self.angles[0]) > math.pi
        if not sane or any(day < _EPOCH_RANGE[0] or day > _EPOCH_RANGE[1] for day in dates):
            raise SolarError("Its figures are not an orbit round the Sun, in AU and degrees.")


class SmallBodies(Catalogue):
    plural = "asteroids and comets"

    def __init__(self, offered: Sequence[Offered], read: Callable[[int], SmallBody], source: str) -> None:
        self.offered, self._read, self._source = offered, read, source

    def document(self, picks: Sequence[str], date: datetime | None, notes: Notes) -> Document:
        date = date or start_of_today()
        notes.add(f"Read as orbits from {self._source}, in AU and degrees, and brought to {date:%Y-%m-%d}.")
        bodies, meteors = self.chosen(picks, self._read, notes)
        for place, body in (bodies | meteors).items():
            for remark in body.remarks:
                notes.add(remark, self.offered[place].name)
        names = [self._body_name(place) for place in bodies]
        states = self._states(bodies, date, notes).tolist()
        entries = [
            {"name": name, "position": state[:3], "velocity": state[3:]} | _size(name, body, notes)
            for name, body, state in zip(names, bodies.values(), states, strict=True)
        ]
        title = names[0] if len(names) == 1 and not meteors else "Asteroids and comets"
        document: Document = {
            "base": "solar-system-full",
            "name": f"{title}, from {self._source}",
            "summary": f"{title} among the planets.",
            "date": date,
            "bodies": entries,
        }
        if meteors:
            swarm = self._states(meteors, date, notes)
            extent = 1.5 * float(np.median(np.linalg.norm(swarm[:, :3], axis=1)))
            document |= {
                "summary": f"{len(swarm):,} asteroids and comets, as meteors among the planets.",
                "instruments": {"belt": True},
                "meteors": Meteors.of(swarm[:, :3], swarm[:, 3:]),
                "boundary": 1e17,
                "view": {
                    "scale": "true",
                    "extent": max(extent, 2 * AU),
                    "elevation": 80,
                    "meteor_lines": False,
                },
            }
        return document

    def _body_name(self, place: int) -> str:
        """1566 Icarus (1949 MA) is Icarus, but 52 Europa is not Jupiter's."""
        full = self.offered[place].name
        name = re.sub(r"^\d+ ([^(]+?)(?: \(.*\))?$|^\((.*)\)$", lambda match: match[1] or match[2], full)
        known = known_body(name)
        if known and (known.primary != "Sun" or known.name in PLANETS):
            return full if full != name else f"{name} (asteroid)"
        return name if re.search(r"[^\W\d]", name) and not self.offered[place].tagged else full

    def _states(self, bodies: dict[int, SmallBody], date: datetime, notes: Notes) -> Floats:
        """From the Sun, on the date."""
        if not bodies:
            return np.zeros((0, 6))

        def note(which: Any, sentence: str) -> None:
            if which.any():
                notes.add(sentence, *(self.offered[place].name for place in np.array(list(bodies))[which]))

        figures = [
            (b.periapsis, b.e, *b.angles, b.epoch, b.periapsis_day, b.mean_anomaly) for b in bodies.values()
        ]
        q, e, inclination, node, argument, epoch, passage, mean = np.array(figures).T
        rate = np.sqrt(_GM * (np.abs(1 - e) / q) ** 3) * DAY  # radians a day; a parabola has none
        passage = np.where(np.isnan(passage), epoch - mean / np.where(rate > 0, rate, np.nan), passage)
        unplaced = np.isnan(inclination + node + argument + passage)
        note(
            unplaced,
            "the orbit's size and shape are real, but the place is made up. For the real one, download the "
            "columns i, om, w, ma and epoch too.",
        )
        note(np.isnan(epoch) & ~unplaced, "no epoch was given, so the orbit was taken to hold at perihelion.")
        today, made_up = julian_day(date), np.random.default_rng(0).uniform(-math.pi, math.pi, (3, len(q)))
        passage = np.where(np.isnan(passage), today + made_up[0] / np.where(e < 1, rate, 0.01), passage)
        epoch = np.where(unplaced, today, np.where(np.isnan(epoch), passage, epoch))
        first, last = ephemeris.FIRST_YEAR, ephemeris.LAST_YEAR
        note(
            (epoch < julian_day(datetime(first, 1, 1))) | (epoch > julian_day(datetime(last + 1, 1, 1))),
            f"the planets' pull was left out before {first} and after {last}, so the place is rough.",
        )
        node, argument = np.where(np.isnan([node, argument]), made_up[1:], [node, argument])
        nearest = at_periapsis(_GM, q, e, np.nan_to_num(inclination), node, argument)
        at_epoch = coasted(nearest, _GM, (epoch - passage) * DAY)
        return brought_to(date, at_epoch, (epoch - today) * DAY, without=["Pluto"])  # which may be among them


def _size(name: str, body: SmallBody, notes: Notes) -> dict[str, Any]:
    if known_body(name):
        return {}
    radius, mass = body.radius, body.mass
    if not 0 < radius < 1e7 and -5 < body.magnitude < 40:
        # Fowler and Chillemi's D = 1329 km / √albedo × 10^(−H/5).
        albedo = body.albedo if 0.001 < body.albedo < 2 else _USUAL_ALBEDO
        radius = 1329e3 / 2 / math.sqrt(albedo) * 10 ** (-body.magnitude / 5)
        notes.add("the size was worked out from the brightness.", name)
    elif not 0 < radius < 1e7:
        radius = _USUAL_RADIUS
        notes.add(f"no size was given, so the radius is a token {radius / 1e3:g} km.", name)
    if not 0 < mass < 1e24:
        mass = ROCK_DENSITY * sphere_volume(radius)
        notes.add(f"no mass was given, so a density of {ROCK_DENSITY:.0f} kg/m³ was assumed.", name)
    return {"mass": mass, "radius": radius, "kind": "asteroid"}


def offer(
    full_names: Sequence[str], details: Iterable[str], others: Iterable[Iterable[str]]
) -> list[Offered]:
    """1P/Halley also answers to 1P and Halley, and 1 Ceres (A801 AA) to each of its three parts."""
    names = distinct(full_names, [f"row {number}" for number in range(1, len(full_names) + 1)])
    return [
        Offered(name, detail, (*filter(None, _BETWEEN_PARTS.split(name)), *more), tagged=name != full)
        for name, full, detail, more in zip(names, full_names, details, others, strict=True)
    ]


def is_jpl(header: Cells, first_row: Cells) -> bool:
    """Its own names for a body, or else its `om` and `w` over plain numbers, with no mass beside them.

    If some other heading gives what JPL's do not, it is someone's own table, whose units must be asked.
    """
    keys = keys_of(header, _SYNONYMS)
    size = next((cell for one, cell in zip(keys, first_row, strict=False) if one in ("a", "q")), "0")
    plain = re.fullmatch(r'[-\d.,"\seE+]+', str(size))
    if not (_ONLY_JPLS & {*keys} or ({"om", "w", "e"} <= {*map(key, header)} and plain)):
        return False
    others = (
        read_heading(str(text).strip(' "')) for n, text in enumerate(header) if keys[n] not in _HEADINGS
    )
    fields = {heading.field for heading in others if heading} & _COLUMNS_FOR.keys()
    if any("mass" in one for one in keys) or any({*keys}.isdisjoint(_COLUMNS_FOR[field]) for field in fields):
        return False
    if plain and not ("e" in keys and {"a", "q"} & {*keys}):
        raise SolarError(
            "It lists small bodies, but not their orbits. Download it again from JPL's Small-Body Database, "
            "with the columns full_name, epoch, e, a, q, i, om, w and ma."
        )
    return "e" in keys


def from_jpl(header: Cells, lines: Iterable[tuple[int, Cells]]) -> SmallBodies:
    rows = rows_under(header, lines, lambda row: row.text("e", "a", "q"), _HEADINGS, _SYNONYMS)

    def full_name(row: Row) -> str:
        number, name = row.text("pdes"), row.text("name")
        if re.fullmatch(r"[\d.,\s]+", number):  # a spreadsheet may have made 1566 into 1,566.0
            number = re.sub(r"[.,]0{1,2}$|\D", "", number)
        joined = (" " if number.isdigit() else "/").join([number, name]) if number and name else ""
        return " ".join((row.text("full_name") or joined or row.text(*_NAMES) or row.where).split())[:100]

    offered = offer(
        [full_name(row) for row in rows],
        (f"{row.text('class')}  e {row.text('e')[:6]}".strip() for row in rows),
        (filter(None, map(row.text, _NAMES[1:])) for row in rows),
    )
    return SmallBodies(offered, lambda place: _read_jpl(rows[place]), "JPL")


def _read_jpl(row: Row) -> SmallBody:
    def number(heading: str) -> float:
        return math.nan if (value := row.number(heading)) is None else value

    def day(heading: str) -> float | None:
        value = row.number(heading)
        return unmodified(value) if value else None

    e, a, q = row.needed("e"), number("a") * AU, number("q") * AU
    # JPL rounds each figure by itself. The period follows a, so a is kept unless e leaves q in doubt.
    by_a = math.isnan(q) or (e < 0.9 and abs(a * (1 - e) - q) <= 0.02 * q)
    if (equinox := row.text("equinox")) and "2000" not in equinox:
        raise row.problem(f'Its angles are for the equinox "{equinox[:20]}". Download ones for J2000.')
    remarks = [JETS] if any(map(row.number, _JETS)) else []
    if e < 0.9 and not (by_a or math.isnan(a)):
        remarks.append("a, e and q disagree by over 2%, so q and e were used.")
    figures: dict[str, Any] = {
        "periapsis": a * (1 - e) if by_a else q,
        "e": e,
        "angles": tuple(math.radians(number(angle)) for angle in ("i", "om", "w")),
        "epoch": day("epoch") or day("epoch_mjd") or row.day("epoch_cal") or math.nan,
        "periapsis_day": day("tp") or row.day("tp_cal") or math.nan,
        "mean_anomaly": math.radians(number("ma")),
        "radius": number("diameter") * 1e3 / 2,
        "mass": number("gm") * 1e9 / G,
        "magnitude": number("h"),
        "albedo": number("albedo"),
        "remarks": remarks,
    }
    with inside(row.where):
        return SmallBody(**figures)
