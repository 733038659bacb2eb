"""Where to stand, and what the clocks say there."""

import csv
import math
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo

import numpy as np

from solar.base.arrays import Floats
from solar.base.clocks import J2000, to_utc
from solar.base.errors import SolarError
from solar.base.paths import DATA
from solar.simulation.state.world import World

_SHARES_A_ZONE = math.radians(5)  # with the nearest town, if it is within this angle: 550 km
_DEGREES = r"([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:°|deg)?\s*"
_COORDINATES = re.compile(rf"{_DEGREES}([NS]?)\s*[,;\s]\s*{_DEGREES}([EW]?)", re.IGNORECASE)
_COUNTRY_ALIASES = {"uk": "united kingdom", "usa": "united states", "us": "united states"}


@dataclass(frozen=True)
class Place:
    latitude: float  # degrees north, as on a map: the slope of the vertical
    longitude: float  # degrees east
    body: str = "Earth"
    town: str = ""
    country: str = ""
    zone_name: str = "UTC"

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.zone_name)

    @property
    def coordinates(self) -> str:
        north, east = round(self.latitude, 2), round(self.longitude, 2)
        return f"{abs(north):g}° {'S' if north < 0 else 'N'}, {abs(east):g}° {'W' if east < 0 else 'E'}"

    @property
    def name(self) -> str:
        return self.town or self.coordinates + ("" if _is_earth(self.body) else f" on {self.body}")

    @property
    def text(self) -> str:
        """What `find_place` reads back as this place, for keeping in a file."""
        if self.town and find_place(named := f"{self.town}, {self.country}") == self:
            return named
        return f"{self.body}:{self.latitude:.6f},{self.longitude:.6f}"

    @property
    def vertical(self) -> Floats:
        """Straight up, in the body's own axes."""
        return _verticals(self.latitude, self.longitude)

    def local_time(self, world: World, time: float | None = None) -> datetime | None:
        """What its clocks say, now or at a time of the run. None beyond the calendar's ends."""
        return civil_time(world, world.time if time is None else time, self.zone)


def civil_time(world: World, time: float, zone: tzinfo = UTC) -> datetime | None:
    """To the nearest second. A world with no date starts at J2000."""
    try:
        moment = to_utc((world.epoch or J2000) + timedelta(seconds=time + 0.5))
        return moment.replace(microsecond=0).astimezone(zone)
    except OverflowError:
        return None


def iso_time(world: World, time: float | None) -> str | None:
    """In UTC, like 2027-08-02T10:06:41Z."""
    moment = None if time is None else civil_time(world, time)
    return moment.isoformat().replace("+00:00", "Z") if moment else None


def place_at(latitude: float, longitude: float, body: str = "Earth") -> Place:
    """On Earth it keeps the time of the nearest town or, far from any, of its longitude. Elsewhere, UTC."""
    if not -90 <= latitude <= 90:
        raise SolarError(
            f"There is no latitude {latitude:g}°. Give one from −90 (the South Pole) to 90 (the North Pole), "
            "and then the longitude."
        )
    if not -180 <= longitude <= 360:
        raise SolarError(f"There is no longitude {longitude:g}°. Give one from −180 (west) to 180 (east).")
    longitude = math.remainder(longitude, 360)
    if not _is_earth(body):
        return Place(latitude, longitude, body)
    town, angle = nearest_town(latitude, longitude)
    at_sea = f"Etc/GMT{-round(longitude / 15):+d}"  # these names count westwards
    return Place(latitude, longitude, zone_name=town.zone_name if angle < _SHARES_A_ZONE else at_sea)


def place_under(vertical: Floats, body: str) -> Place:
    """Where this direction, in the body's own axes, is straight up."""
    x, y, z = vertical.tolist()
    return place_at(math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x)), body)


def find_place(text: str) -> Place:
    """From "Luxor", "London, Canada", "51.5,-0.1", "33.9 S, 18.4 E" or "Mars:18.4,77.5"."""
    body, _, where = (part.strip() for part in text[:300].replace("−", "-").rpartition(":"))
    if match := _COORDINATES.fullmatch(where):
        north, east = float(match[1]), float(match[3])
        north, east = (
            (-north if match[2].upper() == "S" else north),
            (-east if match[4].upper() == "W" else east),
        )
        return place_at(north, east, body or "Earth")
    if body and not _is_earth(body):
        raise SolarError(f"Only Earth has towns. Give a latitude and longitude, like {body[:40]}:18.4,77.5.")
    if not re.search(r"[^\W\d]{2}", where):
        raise SolarError(
            f'"{text[:40]}" is not a place. Give a town, or degrees north and east, like 51.5,-0.1.'
        )
    return _town_named(where)


def _town_named(text: str) -> Place:
    """Of several with one name, the largest."""
    by_name, (name, _, country) = _towns_by_name(), text.rpartition(",")
    if alike := by_name.get(_plain(text)):
        return alike[0]
    if alike := by_name.get(_plain(name)):
        country = _COUNTRY_ALIASES.get(_plain(country), _plain(country))
        if there := [town for town in alike if _plain(town.country) == country]:
            return there[0]
        known = " or ".join(dict.fromkeys(f'"{town.town}, {town.country}"' for town in alike))
        raise SolarError(f'Unknown town "{text[:80]}". Did you mean {known}?')
    nearest = get_close_matches(_plain(name or text), by_name, n=1, cutoff=0.8)
    guess = f'Did you mean "{by_name[nearest[0]][0].town}"? ' if nearest else ""
    raise SolarError(
        f'Unknown town "{text[:80]}". {guess}Solar knows the larger towns. '
        "For any other, give degrees north and east, like 51.5,-0.1."
    )


def towns_starting(text: str, most: int = 8) -> list[Place]:
    """For a search box: the largest first, in any letter case, with or without accents."""
    start = _plain(text)
    return [town for name, alike in _towns_by_name().items() if name.startswith(start) for town in alike][
        :most
    ]


def nearest_town(latitude: float, longitude: float) -> tuple[Place, float]:
    """And how far off it is, as an angle at Earth's centre."""
    cosines = town_verticals() @ _verticals(latitude, longitude)
    return towns()[int(cosines.argmax())], math.acos(min(1.0, cosines.max()))


@cache
def towns() -> tuple[Place, ...]:
    """The largest first."""
    with (DATA / "towns" / "towns.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return tuple(
        Place(float(north), float(east), "Earth", town, land, zone) for town, land, north, east, zone in rows
    )


@cache
def town_verticals() -> Floats:
    return _verticals(*np.array([(town.latitude, town.longitude) for town in towns()]).T)


@cache
def _towns_by_name() -> dict[str, list[Place]]:
    by_name: dict[str, list[Place]] = {}
    for town in towns():
        by_name.setdefault(_plain(town.town), []).append(town)
    return by_name


def _verticals(latitude: Floats | float, longitude: Floats | float) -> Floats:
    north, east = np.radians(latitude), np.radians(longitude)
    return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], axis=-1)


def _is_earth(body: str) -> bool:
    return body.casefold() == "earth"


def _plain(name: str) -> str:
    """Without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(str.maketrans("øłđı-", "oldi ")))
    return " ".join(re.sub(r"[^\w\s]", "", letters).split())
