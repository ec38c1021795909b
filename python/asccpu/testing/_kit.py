"""What shipped references take from the repositories' own test tool, `ttk`."""

import importlib.util
import sys
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import Any

from .._dtypes import PACKAGED_DTYPES, numpy_dtype, our_name, torch_dtype
from . import _arrays


def register_golden(_operators: Sequence[str]) -> Callable[[Any], Any]:
    """Older files use this decorator without importing it."""
    return lambda function: function


def _to_torch(array: _arrays.Array) -> Any:
    dtype = our_name(str(array.dtype))
    values = _arrays.convert(array, _arrays.widened(dtype))
    return importlib.import_module("torch").from_numpy(values).to(torch_dtype(dtype))


def _to_numpy(tensor: Any) -> _arrays.Array:
    return _arrays.convert(tensor, our_name(str(tensor.dtype)))


def stand_in() -> None:
    """Unless the tool is installed, its conversions between dtypes are ours."""
    if "ttk" in sys.modules or importlib.util.find_spec("ttk"):
        return
    names: dict[str, Any] = {f"numpy_{x}": partial(numpy_dtype, x) for x in PACKAGED_DTYPES}
    names |= {"numpy_to_torch_tensor": _to_torch, "torch_to_numpy_tensor": _to_numpy}
    for name in "ttk.utilities.dtypes", "ttk.utilities", "ttk":
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(names)
        names = names | {name.rpartition(".")[2]: module}
