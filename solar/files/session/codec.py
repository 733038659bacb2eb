"""Solar's values as plain data under the schema's keys, and back.

Reading is led by the type annotations in our code, never by the file, so a file can only supply data.
"""

from collections.abc import Mapping
from dataclasses import is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from solar.base.arrays import Bools, Floats, Ints, Objects
from solar.files.session.schema import FILLED_IN, KEYS, KINDS
from solar.simulation.state.bodies import Look

# Known by our own names for them, since what NDArray is made of varies with NumPy's version.
_ELEMENTS: dict[Any, Any] = {Floats: np.float64, Ints: np.int64, Bools: np.bool_}
_KIND_OF = {record: {"kind": kind} for kind, (record, _) in KINDS.items()}
_hints = cache(get_type_hints)


class Writer:
    def __init__(self) -> None:
        self._labels: dict[str | Look, int] = {}  # every name and look, each stored once
        self._numbered: dict[int, tuple[Objects, Ints]] = {}  # worlds share most of their arrays

    def labels(self) -> list[Any]:
        return [self.write(label) for label in self._labels]

    def write(self, value: Any) -> Any:
        if is_dataclass(value):
            stored = {key: self.write(getattr(value, name)) for key, name in KEYS[type(value)].items()}
            return _KIND_OF.get(type(value), {}) | stored
        if isinstance(value, Mapping):
            return {str(key): self.write(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.write(item) for item in value]
        if isinstance(value, np.ndarray) and value.dtype == object:
            if id(value) not in self._numbered:
                numbers = [self._labels.setdefault(label, len(self._labels)) for label in value]
                self._numbered[id(value)] = value, np.array(numbers, np.int64)
            return self._numbered[id(value)][1]
        return value


class Reader:
    """Raises ValueError, TypeError or LookupError for data of the wrong form."""

    def __init__(self, labels: list[Any]) -> None:
        self._labels = np.empty(len(labels), dtype=object)
        self._labels[:] = [label if isinstance(label, str) else self.read(label, Look) for label in labels]

    def read(self, data: Any, hint: Any) -> Any:
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if hint is Any or (data is None and NoneType in arguments):
            return data
        if origin in (Union, UnionType):
            kinds = [kind for kind in arguments if kind is not NoneType]
            return self.read(data, kinds[0] if len(kinds) == 1 else Any)
        if hint == Objects:
            return self._labels[self.read(data, Ints)]
        if hint in _ELEMENTS:
            return _of_type(data, np.ndarray).astype(_ELEMENTS[hint], casting="equiv", copy=False)
        if origin in (tuple, list):
            hints = arguments if origin is tuple and ... not in arguments else arguments[:1] * len(data)
            return origin(self.read(*pair) for pair in zip(_of_type(data, list), hints, strict=True))
        if origin in (dict, Mapping):
            items = _of_type(data, dict).items()
            return {arguments[0](key): self.read(item, arguments[1]) for key, item in items}
        if hint is datetime:
            return datetime.fromisoformat(data)
        if issubclass(hint, str | int | float):
            return hint(_of_type(data, str if issubclass(hint, str) else int | float))
        return _of_type(self._record(_of_type(data, dict), hint), hint)

    def _record(self, data: dict[str, Any], hint: type) -> Any:
        record = hint if hint in KEYS else KINDS[data["kind"]][0]
        hints = _hints(record)
        read = {name: self.read(data[key], hints[name]) for key, name in KEYS[record].items() if key in data}
        filled = {name: fill(read) for name, fill in FILLED_IN.get(record, {}).items() if name not in read}
        return record(**read, **filled)


def _of_type(data: Any, kind: Any) -> Any:
    if not isinstance(data, kind):
        raise TypeError(f"expected {kind}")
    return data
