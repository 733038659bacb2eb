"""The Minor Planet Center's one line for each orbit, as in its CometEls.txt and MPCORB.DAT."""

import math
import re
from collections.abc import Sequence

from solar.base.constants import AU
from solar.base.errors import SolarError
from solar.base.keys import inside
from solar.files.catalogues.catalogue import check_row_count
from solar.files.catalogues.small_bodies import SmallBodies, SmallBody, offer
from solar.files.dates import calendar_day, read_day

# The columns are fixed, but mail and word processors change runs of spaces, so only their order is used.
_FIGURE = r"\s+(\d{1,5}\.\d{3,8})"
_COMET = re.compile(
    rf"[\w\s]{{1,20}}?\s(-?\d{{1,4}})\s+(\d\d?){_FIGURE * 6}"  # the perihelion's date, q, e, ω, Ω and i
    r"(?:\s+(\d{8}))?(?:\s+-?\d\d?\.\d+){0,2}"  # the epoch, and two figures for the brightness
    r"\s+(\d*[PCDXIA]\b.*)"
)
_ASTEROID = re.compile(
    r"(\S{5,7})(?:\s+(-?\d\d?\.\d*)(?=\s+-?\d\.))?(?:\s+-?\d\d?\.\d*)?"  # the packed designation, H and G
    rf"\s+([I-L]\d\d[1-9A-C][1-9A-V]){_FIGURE * 7}(\s.*|$)"  # the epoch, M, ω, Ω, i, e, n and a
)
_E_ASSUMED = "it was seen too briefly to measure e, which the Minor Planet Center assumed."
_REFERENCE = re.compile(r"\s{2,}.*|\t.*| (?:MPC|MPEC|NK)\b.*| MPC\d+$")
_DESIGNATION = re.compile(r"\((\d+)\)(.*?)(?:\s+\d{8})?$|\s(\d{4} (?:[A-Z]{2}\d*|[PT]-\w))(?:\s+\d{8})?$")


def orbit_in(line: str) -> re.Match[str] | None:
    line = line[:250].replace("\xa0", " ").strip(' \t",;')
    return _ASTEROID.match(line) or _COMET.match(line)


def orbits(lines: Sequence[str]) -> SmallBodies:
    numbered = [(number, line) for number, line in enumerate(lines, 1) if len(line.split()) > 3]
    check_row_count(len(numbered))
    # A damaged line is kept, so that it is reported. A title has no such run of figures.
    found = [(n, orbit_in(line)) for n, line in numbered if re.search(r"\d\.\d{3}", line[:250])]

    def read(place: int) -> SmallBody:
        number, match = found[place]
        with inside(f"Line {number}"):
            if not match:
                raise SolarError("It is not a whole line of an orbit. Download it again.")
            return _comet(match) if match.re is _COMET else _asteroid(match)

    labels = [_label(match) if match else (f"Line {number}", "") for number, match in found]
    names, details = [name[:100] for name, _ in labels], (detail for _, detail in labels)
    numbers = (re.findall(r"^\d+(?= \d)", name) for name in names)  # of one that has no name yet
    return SmallBodies(offer(names, details, numbers), read, "the Minor Planet Center")


def _label(match: re.Match[str]) -> tuple[str, str]:
    """Its name, and a detail for the list. An asteroid's line that is cut short has only its packed name."""
    if match.re is _COMET:
        return _REFERENCE.sub("", match[10]).strip(), f"perihelion {match[1]}-{match[2]}"
    name = match[1]
    if readable := _DESIGNATION.search(match[11]):  # written as JPL does: 1 Ceres, or (2007 TA418)
        name = f"({readable[3]})" if readable[3] else " ".join([readable[1], *readable[2].split()])
    return name, f"e {match[8][:6]}"


def _comet(match: re.Match[str]) -> SmallBody:
    day, q, e, argument, node, inclination = map(float, match.groups()[2:8])
    angles = (math.radians(inclination), math.radians(node), math.radians(argument))
    epoch = read_day(match[9]) if match[9] else math.nan
    return SmallBody(q * AU, e, angles, epoch, calendar_day(int(match[1]), int(match[2]), day))


def _asteroid(match: re.Match[str]) -> SmallBody:
    mean, argument, node, inclination = (math.radians(float(angle)) for angle in match.groups()[3:7])
    e, a = float(match[8]), float(match[10]) * AU
    century, month, day = (int(match[3][place], 36) for place in (0, 3, 4))  # K01AM is 2001-10-22
    epoch = calendar_day(100 * century + int(match[3][1:3]), month, day)
    is_assumed = match[11].split()[:1] in (["E"], ["F"])  # in the column of the orbit's uncertainty
    angles, magnitude = (inclination, node, argument), float(match[2] or math.nan)
    remarks = [_E_ASSUMED] if is_assumed else []
    return SmallBody(a * (1 - e), e, angles, epoch, math.nan, mean, magnitude=magnitude, remarks=remarks)
