"""All that Solar uses of numba beyond its documented interface. requirements.txt bounds the version."""

import pickle
from typing import Any

from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from solar.kernels.cache import KernelFiles


def processor() -> str:
    """The system, processor and instructions that numba compiles for."""
    return str(cpu_target.target_context.codegen().magic_tuple())


class _Cache:
    """What a numba dispatcher asks of its cache."""

    def __init__(self, files: KernelFiles) -> None:
        self._files, self.cache_path = files, None

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (code := self._files.read(str(signature))) is None:
            return None
        context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # such code holds this process's addresses
            self._files.write(str(signature), dumps(compiled._reduce()))


def cache_in(files: KernelFiles, dispatcher: Any) -> None:
    """numba's own cache crashes on a damaged file, misses a change in a function that a kernel calls, and
    can hang on Windows in a read-only folder."""
    dispatcher._cache = _Cache(files)
