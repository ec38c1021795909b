"""A test's tensors: random values, and the two forms that they take.

A reference sees bfloat16 as ml_dtypes has it or, without that package, as float32. The library
sees the elements' own bytes."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .._loading import numpy_dtype

Array: TypeAlias = Any
# The least and greatest value, and then any that must occur. None leaves an end open.
Range: TypeAlias = Sequence[float | None]

_USUAL_RANGE = (-2.0, 2.0)
_LARGEST = {"float16": 65504.0, "bfloat16": 3.38e38, "float32": 3.4e38, "complex64": 3.4e38}


def is_float(dtype: str) -> bool:
    return "float" in dtype or "complex" in dtype


def _is_widened(dtype: str) -> bool:
    try:
        numpy_dtype(dtype)
    except ImportError:
        if dtype != "bfloat16":
            raise
        return True
    return False


def item_size(dtype: str) -> int:
    return 2 if dtype == "bfloat16" else numpy_dtype(dtype).itemsize


def convert(values: Array, dtype: str) -> Array:
    """Packed, rounded to the dtype, and as a reference sees it."""
    if hasattr(values, "detach"):  # PyTorch's
        tensor = values.detach()
        values = (tensor.float() if "bfloat16" in str(tensor.dtype) else tensor).numpy()
    with np.errstate(all="ignore"):
        if not _is_widened(dtype):
            return np.array(values, order="C").astype(numpy_dtype(dtype), copy=False)
        wide = np.array(values, np.float32, order="C")
        bits = wide.view(np.uint32)
        rounded = np.asarray((bits + (0x7FFF + (bits >> 16 & 1))) & 0xFFFF0000, np.uint32)
        return np.where(np.isnan(wide), np.float32("nan"), rounded.view(np.float32))


def to_raw(array: Array, dtype: str) -> Array:
    return np.asarray(array.view(np.uint32) >> 16, np.uint16) if _is_widened(dtype) else array


def from_raw(raw: Array, dtype: str) -> Array:
    return np.asarray(raw.astype(np.uint32) << 16).view(np.float32) if _is_widened(dtype) else raw


def new_raw(dtype: str, shape: tuple[int, ...]) -> tuple[Array, int]:
    raw = np.empty(shape, np.uint16 if _is_widened(dtype) else numpy_dtype(dtype))
    return raw, raw.ctypes.data


def _integers(
    random: np.random.Generator, dtype: str, count: int, low: float, high: float
) -> Array:
    least, most = (0, 1) if dtype == "bool" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    ends = sorted(int(min(max(0 if math.isnan(end) else end, least), most)) for end in (low, high))
    kind = np.uint64 if dtype == "uint64" else np.int64
    return random.integers(ends[0], ends[1], count, kind, endpoint=True)


def _reals(random: np.random.Generator, dtype: str, count: int, low: float, high: float) -> Array:
    if low == high or math.isnan(low) or math.isnan(high):
        return np.full(count, high if math.isnan(high) else low, np.float64)
    largest = _LARGEST.get(dtype, 8e307)
    first, last = (min(max(end, -largest), largest) for end in (low, high))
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
