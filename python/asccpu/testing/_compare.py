"""Whether an output is close enough to the reference's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from .. import _abi
from .._handle import Operand
from .._loading import array_operand
from . import _arrays
from ._arrays import Array
from ._case import Case, Tolerance

_DIFFERENCES_SHOWN = 4
_NUDGES, _ILL_CONDITIONED = 16, 8
_FLIPS_SHARE, _LEAST_FLIPS = 0.02, 2


def differences(got: Operand, expected: Array, tolerance: Tolerance) -> str:
    """In words, or "" if they are tolerable."""
    dtype, library = str(got.dtype), _abi.library()
    allowed = library.asc_tolerance_of(_abi.code_of("dtype", dtype))
    if tolerance.rtol is not None or tolerance.atol is not None:
        allowed.relative = allowed.relative if tolerance.rtol is None else tolerance.rtol
        allowed.absolute = allowed.absolute if tolerance.atol is None else tolerance.atol
        allowed.share, allowed.limit = tolerance.share, math.inf
    raw = got.array.reshape(-1), _arrays.to_raw(expected, dtype).reshape(-1)
    found = _abi.Differences()
    tensors = [array_operand(0, dtype, array).packed().tensor for array in raw]
    _abi.require(library.asc_tensor_differences(*tensors, allowed, found))
    if found.are_tolerable:
        return ""
    bounds = f"rtol {allowed.relative:.2g}, atol {allowed.absolute:.2g}"
    lines = [f"in {found.count} of {expected.size} elements ({bounds}):"]
    ours, theirs = (_arrays.from_raw(array, dtype) for array in raw)
    for place in found.first[: min(found.count, _DIFFERENCES_SHOWN)]:
        index = tuple(map(int, np.unravel_index(place, expected.shape)))
        lines.append(f"  {index} is {ours[place]!s}, not {theirs[place]!s}")
    return "\n".join(lines)


def _step(dtype: str) -> float:
    """The relative error that a sound kernel may be taken to have made in an input."""
    return {"float16": 2**-10, "bfloat16": 2**-7, "float32": 2**-18}.get(dtype, 0)


def nudged(case: Case) -> Iterator[Case]:
    """The same call, with its inputs off by a rounding error."""
    random = np.random.default_rng(0)
    for _ in range(_NUDGES if any(_step(x.dtype) for x in case.inputs) else 0):
        tensors = list(case.inputs)
        for index, x in enumerate(tensors):
            if _step(x.dtype):
                factors = 1 + _step(x.dtype) * random.uniform(-1.25, 1.25, x.array.shape)
                wide = x.array.astype(np.float64)
                tensors[index] = x._replace(array=_arrays.convert(wide * factors, x.dtype))
        yield replace(case, inputs=tensors)


def lost_to_rounding(case: Case, got: Array, expected: Array, others: Sequence[Array]) -> Array:
    """Marks the elements that no kernel can be held to, as where a sum cancels: rounding the inputs
    moves the reference as far, to `others`. A jump between two values does not count, since it is a
    comparison, which must be exact."""
    with np.errstate(all="ignore"):
        centre = expected.astype(np.float64)
        moves = np.stack([0 * centre, *(x.astype(np.float64) - centre for x in others)])
        moves[~np.isfinite(moves)] = 0
        least, most = moves.min(0), moves.max(0)
        spread = np.maximum(most, -least)
        step = max(_step(x.dtype) for x in case.inputs)
        is_smooth = ((least < moves) & (moves < most)).any(0)
        is_sensitive = spread > _ILL_CONDITIONED * step * abs(centre)
        return is_smooth & is_sensitive & (abs(got.astype(np.float64) - centre) <= 2 * spread)


def flipped_by_rounding(got: Array, expected: Array, dtype: str) -> Array:
    """Marks the few quantised values that lay on the edge between two steps."""
    raw, _address = _arrays.new_raw(dtype, (256,))
    raw.view(np.uint8)[:] = np.arange(256) % (16 if "4" in dtype.partition("_")[0] else 256)
    values = _arrays.convert(_arrays.from_raw(raw, dtype), "float32")
    steps = np.unique(values[np.isfinite(values)])
    ours, theirs = (_arrays.convert(x, "float32") for x in (got, expected))
    flipped = abs(np.searchsorted(steps, ours) - np.searchsorted(steps, theirs)) == 1
    flipped &= np.isfinite(ours) & np.isfinite(theirs)
    return flipped & (flipped.sum() <= max(_LEAST_FLIPS, _FLIPS_SHARE * flipped.size))
