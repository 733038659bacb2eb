"""The Minor Planet Center's one line for each comet, as in its CometEls.txt."""

import math
import re
from collections.abc import Sequence

from solar.base.constants import AU
from solar.base.errors import SolarError
from solar.files.catalogues.catalogue import check_row_count
from solar.files.catalogues.small_bodies import SmallBodies, SmallBody, offer
from solar.files.dates import calendar_day, read_day

# The columns are fixed, but mail and word processors change runs of spaces, so only their order is used.
_FIGURE = r"\s+(\d{1,3}\.\d{4,7})"
_LINE = re.compile(
    rf"[\w\s]{{1,20}}?\s(-?\d{{1,4}})\s+(\d\d?){_FIGURE * 6}"  # the perihelion's date, q, e, ω, Ω and i
    r"(?:\s+(\d{8}))?(?:\s+-?\d\d?\.\d+){0,2}"  # the epoch, and two figures for the brightness
    r"\s+(\d*[PCDXIA][-/].*)"
)
_REFERENCE = re.compile(r"\s{2,}.*|\t.*| (?:MPC|MPEC|NK)\b.*| MPC\d+$")


def _match(line: str) -> re.Match[str] | None:
    return _LINE.match(line[:250].strip(' "').replace("\xa0", " "))


def is_comet_line(line: str) -> bool:
    return bool(_match(line))


def comets(lines: Sequence[str]) -> SmallBodies:
    numbered = [(number, line) for number, line in enumerate(lines, 1) if len(line.split()) > 3]
    check_row_count(len(numbered))
    # A damaged line is kept, so that it is reported. A title has no such run of figures.
    found = [(n, _match(line)) for n, line in numbered if re.search(r"\d\.\d{4}", line[:250])]

    def read(place: int) -> SmallBody:
        number, match = found[place]
        try:
            if not match:
                raise SolarError("It is not a whole line of a comet's orbit. Download it again.")
            day, q, e, argument, node, inclination = map(float, match.groups()[2:8])
            angles = (math.radians(inclination), math.radians(node), math.radians(argument))
            epoch = read_day(match[9]) if match[9] else math.nan
            return SmallBody(q * AU, e, angles, epoch, calendar_day(int(match[1]), int(match[2]), day))
        except SolarError as error:
            raise SolarError(f"Line {number}: {error}") from None

    offered = offer(
        [_REFERENCE.sub("", match[10]).strip()[:100] if match else f"Line {n}" for n, match in found],
        (f"perihelion {match[1]}-{match[2]}" if match else "" for _, match in found),
        [()] * len(found),
    )
    return SmallBodies(offered, read, "the Minor Planet Center")
