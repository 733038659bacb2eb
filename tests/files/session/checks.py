"""Ways of looking at a session, and of changing its file."""

import json
import zipfile

from solar.files.session import file
from tests.scenarios.checks import contents


def observed(simulation):
    """All that a user could see of a run."""
    ids = simulation.bodies.ids.tolist()
    tables = (*simulation.recording.path_table(ids), *simulation.recording.energy_table())
    periods = [simulation.timers.period(body) for body in ids]
    log = simulation.changes, simulation.events, simulation.energy_drift()
    return simulation.time, contents(simulation.world), [table.tobytes() for table in tables], periods, log


def edited(path, change, folder=None):
    """A copy of a session with its JSON changed."""
    with zipfile.ZipFile(path) as archive:
        document, arrays = json.loads(archive.read(file.DOCUMENT)), archive.read(file.ARRAYS)
    change(document)
    with zipfile.ZipFile(copy := (folder or path.parent) / "edited.solar", "w") as archive:
        archive.writestr(file.DOCUMENT, json.dumps(document))
        archive.writestr(file.ARRAYS, arrays)
    return copy


def leaves(data, path=""):
    """Every value in a document, by its path."""
    if not isinstance(data, dict | list):
        return {path: data.tobytes() if hasattr(data, "shape") else data}
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return {at: leaf for key, item in items for at, leaf in leaves(item, f"{path}/{key}").items()}
