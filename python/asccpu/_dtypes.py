"""The library's dtypes as NumPy and PyTorch have them."""

import functools
import importlib
import sys
from typing import Any

import numpy as np

# What NumPy lacks: the package that has it, and its name there.
PACKAGED_DTYPES = {
    "bfloat16": ("ml_dtypes", "bfloat16"),
    "float8_e4m3fn": ("ml_dtypes", "float8_e4m3fn"),
    "float8_e5m2": ("ml_dtypes", "float8_e5m2"),
    "float8_e8m0": ("ml_dtypes", "float8_e8m0fnu"),
    "float4_e2m1": ("ml_dtypes", "float4_e2m1fn"),
    "int4": ("ml_dtypes", "int4"),
    "hifloat8": ("en_dtypes", "hifloat8"),
    "float4_e1m2": ("en_dtypes", "float4_e1m2"),
}
_COMPLEX32 = np.dtype([("real", np.float16), ("imag", np.float16)])
_OUR_NAMES = {theirs: ours for ours, (_, theirs) in PACKAGED_DTYPES.items()} | {
    str(_COMPLEX32): "complex32"
}
_TORCH_NAMES = {"float8_e8m0": "float8_e8m0fnu", "uint1": "bool"}


def our_name(name: str) -> str:
    name = name.removeprefix("torch.")
    return _OUR_NAMES.get(name, name)


@functools.cache
def numpy_dtype(name: str) -> "np.dtype[Any]":
    stand_ins: dict[str, Any] = {"complex32": _COMPLEX32, "uint1": bool}
    spelling = stand_ins.get(name, name)
    if name in PACKAGED_DTYPES:
        package, theirs = PACKAGED_DTYPES[name]
        spelling = getattr(importlib.import_module(package), theirs)
    dtype: np.dtype[Any] = np.dtype(spelling)
    return dtype


def torch_dtype(name: str) -> Any:
    dtype = getattr(sys.modules["torch"], _TORCH_NAMES.get(name, name), None)
    if dtype is None or name == "int4":  # its int4 has no conversions
        raise TypeError(f"PyTorch has no tensors of {name}: pass NumPy arrays instead")
    return dtype
