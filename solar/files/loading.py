"""The one way to get a Scenario: from a built-in name, or from any file that Solar reads."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from solar.base.errors import SolarError, unknown
from solar.base.keys import inside
from solar.files.horizons import horizons_document, is_horizons
from solar.files.reading import first_bytes, read_text
from solar.files.session import is_session, open_session
from solar.files.tables.grids import text_grid, workbook_grid
from solar.files.tables.systems import table_document
from solar.scenarios.assembly import assemble, checked_options
from solar.scenarios.builtin import built_in_document, built_in_paths
from solar.scenarios.document import parse_toml
from solar.scenarios.scenario import Scenario

OPENABLE = (".solar", ".toml", ".csv", ".tsv", ".txt", ".xlsx")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_TOML = re.compile(r"^[ \t]*(\[\[bodies\]\]|(format|base|builder)[ \xa0]*=)", re.MULTILINE)


def load_scenario(source: str | os.PathLike[str] = "solar-system", **options: Any) -> Scenario:
    """Options are `date`, `seed`, `meteors`, `planets`, `parameters` and any setting. None is not given."""
    options = checked_options(options)
    if not isinstance(source, str | os.PathLike):
        raise SolarError(f"A scenario is a built-in name or a file's path, not {repr(source)[:40]}.")
    if isinstance(source, str) and (name := source.strip().casefold()) in built_in_paths():
        return assemble(name, built_in_document(name), options)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (pathlib's raises for an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib's raises for a name that is too long)
        raise _not_found(path)
    with inside(path.name):
        return _load_file(path, options)


def _not_found(path: Path) -> SolarError:
    if os.path.isdir(path):  # noqa: PTH112
        return SolarError(f"{path} is a folder. Name a file in it, or a built-in scenario.")
    if path.suffix or len(path.parts) > 1:
        return SolarError(f"There is no file {path}. Check its name and folder.")
    return unknown("scenario", path, built_in_paths())


def _load_file(path: Path, options: Mapping[str, Any]) -> Scenario:
    """A file is known by what is in it, since Windows hides and adds suffixes."""
    suffix = path.suffix.casefold()
    if is_session(path):
        return open_session(path, options)
    if suffix in _OTHER_SPREADSHEETS:
        raise SolarError(f"Solar cannot read {suffix} files. Save it as .xlsx or .csv.")
    if suffix == ".xlsx" or first_bytes(path, 4) == b"PK\x03\x04":
        document, notes = table_document(workbook_grid(path))
    elif is_horizons(text := read_text(path)) and suffix != ".toml":
        return _horizons_scenario(path.stem, text, options)
    elif suffix == ".toml" or _TOML.search(text):
        document, notes = parse_toml(text), []
    else:
        document, notes = table_document(text_grid(text))
    return assemble(path.stem, document, options, notes)


def _horizons_scenario(name: str, text: str, options: Mapping[str, Any]) -> Scenario:
    """Each date is a row of its own, so the text is read again whenever the options change."""
    document, notes = horizons_document(text, options.get("date"))
    scenario = assemble(name, document, {key: options[key] for key in options if key != "date"}, notes)

    def rebuild(changes: Mapping[str, Any]) -> Scenario:
        return _horizons_scenario(name, text, {**options, **checked_options(changes)})

    return replace(scenario, dated=False, rebuild=rebuild)
