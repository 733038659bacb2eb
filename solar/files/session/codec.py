"""Solar's values as JSON, and back. A dataclass becomes an object with the same field names.

Reading is led by the type annotations in our code, never by the file, so a file can only supply data.
A field that the file lacks takes its default, and one that we lack is passed over. Renaming a field, or
adding one with no default, therefore changes the format: see docs/files.md.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from solar.base.arrays import Bools, Floats, Ints, Objects
from solar.simulation.edits import scaling  # noqa: F401 (they define edits and processes)
from solar.simulation.edits.basic import Edit
from solar.simulation.state.bodies import Look
from solar.simulation.state.world import Process

_DTYPES = {"f": "<f8", "i": "<i8", "u": "<i8", "b": "|b1"}  # little-endian on every machine
# Known by our own names for them, since what NDArray is made of varies with NumPy's version.
_ELEMENTS: dict[Any, Any] = {Floats: np.float64, Ints: np.int64, Bools: np.bool_, Objects: object}
_ARRAY, _KIND = "$array", "$kind"


def _tag(kind: type) -> str:
    """How the file says which edit or process an object is."""
    return kind.name if issubclass(kind, Process) else kind.__name__


class Writer:
    def __init__(self) -> None:
        self.arrays: list[bytes] = []
        self._size = 0
        self._labels: dict[str | Look, int] = {}  # every name and look, each stored once
        self._written: dict[int, tuple[np.ndarray, dict[str, Any]]] = {}  # snapshots share most arrays

    def labels(self) -> list[Any]:
        return [self.write(label) for label in self._labels]

    def write(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, date | time):
            return value.isoformat()
        if isinstance(value, Mapping):
            return {str(key): self.write(item) for key, item in value.items()}
        if is_dataclass(value):
            tag = {_KIND: _tag(type(value))} if isinstance(value, Edit | Process) else {}
            return tag | {
                field.name: self.write(getattr(value, field.name)) for field in fields(value) if field.init
            }
        return [self.write(item) for item in value]

    def _array(self, array: np.ndarray) -> dict[str, Any]:
        if id(array) not in self._written:
            if array.dtype == object:
                numbers = [self._labels.setdefault(label, len(self._labels)) for label in array]
                dtype, data = "labels", np.array(numbers, "<i8").tobytes()
            else:
                dtype = _DTYPES[array.dtype.kind]
                data = array.astype(dtype, copy=False).tobytes()
            self._written[id(array)] = array, {_ARRAY: dtype, "shape": array.shape, "offset": self._size}
            self.arrays.append(data)
            self._size += len(data)
        return self._written[id(array)][1]


class Reader:
    """Raises ValueError, TypeError or LookupError for data of the wrong form."""

    def __init__(self, arrays: bytes, labels: list[Any]) -> None:
        self._arrays = arrays
        self._read: dict[tuple[Any, ...], np.ndarray] = {}
        self._labels = np.empty(len(labels), dtype=object)
        self._labels[:] = [label if isinstance(label, str) else self.read(label, Look) for label in labels]

    def read(self, data: Any, hint: Any) -> Any:
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if hint is Any:
            return self._array(data) if isinstance(data, dict) and _ARRAY in data else data
        if origin in (Union, UnionType):
            kinds = [kind for kind in arguments if kind is not NoneType]
            if data is None and NoneType in arguments:
                return None
            return self.read(data, kinds[0] if len(kinds) == 1 else Any)
        if hint in _ELEMENTS:
            return self._array(data, _ELEMENTS[hint])
        if origin in (tuple, list):
            hints = arguments if origin is tuple and ... not in arguments else arguments[:1] * len(data)
            return origin(self.read(*pair) for pair in zip(_of_type(data, list), hints, strict=True))
        if origin in (dict, Mapping):
            return {
                arguments[0](key): self.read(item, arguments[1]) for key, item in _of_type(data, dict).items()
            }
        if hint is datetime:
            return datetime.fromisoformat(data)
        if hint in (str, bool, int, float):
            return hint(_of_type(data, str if hint is str else int | float))
        return self._instance(_of_type(data, dict), hint)

    def _instance(self, data: dict[str, Any], kind: type) -> Any:
        if kind in (Edit, Process):
            kind = {_tag(option): option for option in _concrete(kind)}[data[_KIND]]
        return kind(
            **{name: self.read(data[name], hint) for name, hint in _hints(kind).items() if name in data}
        )

    def _array(self, data: dict[str, Any], element: Any = Any) -> np.ndarray:
        dtype, offset, *shape = key = data[_ARRAY], data["offset"], *data["shape"]
        if key not in self._read:
            stored = "<i8" if dtype == "labels" else _DTYPES[np.dtype(dtype).kind]
            array = np.frombuffer(self._arrays, stored, math.prod(shape), offset).reshape(shape)
            self._read[key] = self._labels[array] if dtype == "labels" else array.copy()
        if element is not Any and self._read[key].dtype != element:
            raise TypeError(f"expected an array of {element}")
        return self._read[key]


def _of_type(data: Any, kind: Any) -> Any:
    if not isinstance(data, kind):
        raise TypeError(f"expected {kind}")
    return data


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind) if field.init}


def _concrete(family: type) -> Iterator[type]:
    kinds: list[type] = family.__subclasses__()
    for kind in kinds:
        if not getattr(kind, "__abstractmethods__", None):
            yield kind
        yield from _concrete(kind)
