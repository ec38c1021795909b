"""A test's tensors: random values, and the two forms that they take.

A reference sees a dtype that NumPy lacks as ml_dtypes or en_dtypes has it or, without that package,
widened to one of NumPy's. The library sees the elements' own bytes."""

import functools
import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import _abi
from .._dtypes import numpy_dtype, our_name

Array: TypeAlias = Any
# The least and greatest value, and then any that must occur. None leaves an end open.
Range: TypeAlias = Sequence[float | None]

_USUAL_RANGE = (-2.0, 2.0)
_LARGEST = {"float16": 65504.0, "bfloat16": 3.38e38, "float32": 3.4e38, "complex64": 3.4e38}
_LARGEST |= {"float8_e4m3fn": 448, "float8_e5m2": 57344, "hifloat8": 32768, "float8_e8m0": 2.0**127}
_LARGEST |= {"float4_e2m1": 6, "float4_e1m2": 1.75, "complex32": 65504}
_INTEGER_ENDS = {"bool": (0, 1), "uint1": (0, 1), "int4": (-8, 7)}


def is_float(dtype: str) -> bool:
    return "float" in dtype or "complex" in dtype


@functools.cache
def widened(dtype: str) -> str:
    """A dtype of NumPy's own that holds its values."""
    code = _abi.library().asc_dtype_widened(_abi.code_of("dtype", dtype))
    return "float32" if dtype == "bfloat16" else _abi.name_of("dtype", code)


@functools.cache
def _is_widened(dtype: str) -> bool:
    try:
        return numpy_dtype(dtype).names is not None
    except ImportError:
        return True


def item_size(dtype: str) -> int:
    return int(_abi.library().asc_dtype_size(_abi.code_of("dtype", dtype)))


def _plain(values: Array, dtype: str) -> Array:
    """The dtypes of different packages meet only in NumPy's own."""
    if hasattr(values, "detach"):  # PyTorch's
        tensor, name = values.detach(), our_name(str(values.dtype))
        if name.startswith(("bfloat", "float8", "complex32")):
            tensor = tensor.cfloat() if name == "complex32" else tensor.float()
        values = tensor.numpy()
    array = np.array(values, order="C")
    is_foreign = array.dtype.isbuiltin == 2 and (
        _is_widened(dtype) or array.dtype != numpy_dtype(dtype)
    )
    return array.astype(np.float32) if is_foreign else array


def convert(values: Array, dtype: str) -> Array:
    """Packed, rounded to the dtype, and as a reference sees it."""
    with np.errstate(all="ignore"):
        array = _plain(values, dtype)
        if not _is_widened(dtype):
            return array.astype(numpy_dtype(dtype), copy=False)
        wide = array.astype(widened(dtype))
        if dtype != "bfloat16":
            return from_raw(to_raw(wide, dtype), dtype)
        bits = wide.view(np.uint32)
        rounded = np.asarray((bits + (0x7FFF + (bits >> 16 & 1))) & 0xFFFF0000, np.uint32)
        return np.where(np.isnan(wide), np.float32("nan"), rounded.view(np.float32))


def _recoded(function: Any, dtype: str, array: Array, result: Array) -> Array:
    source = np.array(array, order="C")
    code = _abi.code_of("dtype", dtype)
    _abi.require(function(code, result.ctypes.data, source.ctypes.data, source.size))
    return result


def to_raw(array: Array, dtype: str) -> Array:
    if not _is_widened(dtype):
        return array
    if dtype == "bfloat16":
        return np.asarray(array.view(np.uint32) >> 16, np.uint16)
    raw, _address = new_raw(dtype, array.shape)
    return _recoded(_abi.library().asc_storage_narrow, dtype, array, raw)


def from_raw(raw: Array, dtype: str) -> Array:
    if not _is_widened(dtype):
        return raw
    if dtype == "bfloat16":
        return np.asarray(raw.astype(np.uint32) << 16).view(np.float32)
    wide = np.empty(raw.shape, widened(dtype))
    return _recoded(_abi.library().asc_storage_widen, dtype, raw, wide)


def new_raw(dtype: str, shape: tuple[int, ...]) -> tuple[Array, int]:
    raw = np.empty(shape, f"u{item_size(dtype)}" if _is_widened(dtype) else numpy_dtype(dtype))
    return raw, raw.ctypes.data


def _integers(
    random: np.random.Generator, dtype: str, count: int, low: float, high: float
) -> Array:
    least, most = _INTEGER_ENDS.get(dtype) or (np.iinfo(dtype).min, np.iinfo(dtype).max)
    ends = sorted(int(min(max(0 if math.isnan(end) else end, least), most)) for end in (low, high))
    kind = np.uint64 if dtype == "uint64" else np.int64
    return random.integers(ends[0], ends[1], count, kind, endpoint=True)


def _reals(random: np.random.Generator, dtype: str, count: int, low: float, high: float) -> Array:
    if low == high or math.isnan(low) or math.isnan(high):
        return np.full(count, high if math.isnan(high) else low, np.float64)
    largest = _LARGEST.get(dtype, 8e307)
    least = 1 / largest if dtype == "float8_e8m0" else -largest
    first, last = (min(max(end, least), largest) for end in (low, high))
    values = first + (last - first) * random.random(count)
    return values + 1j * random.permutation(values) if "complex" in dtype else values


def sample(random: np.random.Generator, dtype: str, shape: tuple[int, ...], span: Range) -> Array:
    """Uniform in the range, as far as the dtype reaches."""
    low, high = span[0], span[min(1, len(span) - 1)]
    if low is None:
        low = _USUAL_RANGE[0] if high is None or high > _USUAL_RANGE[0] else 2 * high
    if high is None:
        high = _USUAL_RANGE[1] if low < _USUAL_RANGE[1] else 2 * low
    count = math.prod(shape)
    values = (_reals if is_float(dtype) else _integers)(random, dtype, count, low, high)
    special = [x for x in span[2:] if x is not None] + [x for x in (low, high) if math.isinf(x)]
    for place, value in zip(random.integers(0, max(count, 1), count and len(special)), special):  # noqa: B905
        values[place] = value if is_float(dtype) else _integers(random, dtype, 1, value, value)[0]
    return convert(values.reshape(shape), dtype)
