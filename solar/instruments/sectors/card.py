"""The sectors' card: the time for each, and a table of their areas."""

from solar.base.errors import SolarError
from solar.base.readings import Reading
from solar.instruments.card import Card
from solar.instruments.sectors.measurement import Sector, sector_time
from solar.instruments.sectors.overlay import SectorsOverlay
from solar.ui.form import Form

_MOST_LISTED = 12


class SectorsCard(Card):
    title, icon, reads_orbit = "Equal areas", "sector", True
    tip = "The areas swept in equal times: Kepler's second law"

    @property
    def _finished(self) -> list[Sector]:
        return self.lab.overlays[SectorsOverlay].sectors(self.moment)[0]

    def _set_time(self, time: float) -> None:
        if time < 1e-3:
            raise SolarError("A sector needs some time to be swept. Give a time such as 10 d.")
        self.setter("sector_time")(time)

    def readings(self) -> list[Reading]:
        """Of the latest to be finished."""
        if not (finished := self._finished):
            return []
        sector = finished[-1]
        return [
            Reading("Number", sector.number),
            Reading("Time", sector.stop - sector.start, "time"),
            Reading("Area", sector.area, "area"),
            Reading("Arc", sector.arc, "length"),
        ]

    def build(self, form: Form) -> None:
        if not (subject := self.orbiting(form)):
            return
        form.quantity("time", "Time for each", sector_time(self.moment), self._set_time, "time")
        finished, show = self._finished, self.instruments.show
        if not finished:
            form.hint("Let time run, and the line to the body sweeps out the first sector.")
            return
        hidden, name = self.run.hidden, subject.name
        rows = [("No.", "Mean speed", "Area")] + [
            (
                str(sector.number),
                hidden.cell(show(sector.arc / (sector.stop - sector.start), "speed", 4), "speed", name),
                hidden.cell(show(sector.area, "area", 4), "area", name),
            )
            for sector in finished[-_MOST_LISTED:]
        ]
        form.table(rows, 100, 132)
