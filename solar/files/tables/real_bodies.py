"""What a table's names say by themselves: which are planets, and whose moons the others are."""

import re

from solar.scenarios.known import PLANETS_AND_PLUTO, KnownBody, known_body

# The moons that school tables list. Solar need not have their figures to know where they belong.
_MOONS = {
    "Earth": "Moon",
    "Mars": "Phobos Deimos",
    "Jupiter": "Io Europa Ganymede Callisto Amalthea Himalia Thebe Elara Pasiphae Carme Sinope",
    "Saturn": "Mimas Enceladus Tethys Dione Rhea Titan Hyperion Iapetus Phoebe Janus Epimetheus",
    "Uranus": "Miranda Ariel Umbriel Titania Oberon Puck",
    "Neptune": "Triton Proteus Nereid Larissa",
    "Pluto": "Charon Nix Hydra Kerberos Styx",
}
_PLANET_OF = {moon.casefold(): planet for planet, moons in _MOONS.items() for moon in moons.split()}
_PLANET = f"({'|'.join(PLANETS_AND_PLUTO)})"
_SATELLITES = r"(?:\w+ ){0,2}(?:moons?|satellites?)"
_TITLE = re.compile(
    rf"^{_PLANET}(?: system)?:?$|{_SATELLITES} (?:of|a?round|orbiting) (?:the )?{_PLANET}"
    rf"|{_PLANET}(?:['’]s?)? {_SATELLITES}",
    re.IGNORECASE,
)


def planet_of(moon: str) -> str:
    """Empty if it is no real moon's name."""
    return _PLANET_OF.get(moon.casefold().removeprefix("the "), "")


def real_planet(name: str) -> KnownBody | None:
    return known if (known := known_body(name)) and known.name in PLANETS_AND_PLUTO else None


def planet_in_title(text: str) -> str:
    """Saturn, of "Moons of Saturn", "Saturn's moons" or the one word."""
    planets = {name.title() for name in re.findall(rf"\b{_PLANET}\b", text, re.IGNORECASE)}
    about_planets = re.search(r"\bplanets\b", text, re.IGNORECASE)
    return planets.pop() if len(planets) == 1 and not about_planets and _TITLE.search(text) else ""
