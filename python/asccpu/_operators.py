"""split, gcd and rsqrt: each converts its inputs as NumPy would, finds an output and calls C."""

import functools
from collections.abc import Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from asccpu import _native
from asccpu._launch import options_for
from asccpu._operands import NumpyOperand, Operand, TorchOperand, is_recorded, read, write


class _Tensor(Protocol):
    """Matches torch.Tensor, also for a type checker that has no PyTorch."""

    def data_ptr(self) -> int: ...


Tensor = TypeVar("Tensor", bound=_Tensor)
Out = TypeVar("Out", bound=NDArray[Any] | _Tensor)
Array: TypeAlias = NDArray[Any]
Input: TypeAlias = ArrayLike | _Tensor
Cuts: TypeAlias = SupportsIndex | Sequence[SupportsIndex] | Array
Form: TypeAlias = Literal["fused", "staged"]
Precision: TypeAlias = Literal["default", "high"]

_DTYPES = frozenset(_native.dtype_names())
_RANGES = {n: range(np.iinfo(n).min, np.iinfo(n).max + 1) for n in _DTYPES if "int" in n}
_WHOLE_DTYPES = frozenset(("bool", *_RANGES))
_DTYPE_OF_SIZE = {1: "int8", 2: "int16", 4: "int32", 8: "int64", 16: "complex128"}


def read_floats(value: Input) -> Operand:
    operand = read(value)
    return operand.converted("float64") if operand.dtype in _WHOLE_DTYPES else operand


def _read_cuts(cuts: Any) -> SupportsIndex | tuple[SupportsIndex, ...]:
    is_one_number = not hasattr(cuts, "__len__") or getattr(cuts, "ndim", 1) == 0
    return cuts if is_one_number else tuple(cuts)


def _split_as_bits(source: Operand, cuts: Cuts, axis: SupportsIndex, out: Any, form: Form) -> Any:
    """For dates, float8 and other dtypes that the library can move but has no name for."""
    dtype = source.array.dtype
    stand_in = _DTYPE_OF_SIZE.get(dtype.itemsize)
    if stand_in is None or getattr(dtype, "hasobject", False):
        raise TypeError(f"split: the input is {source.dtype}, not plain data of 1 to 16 bytes")
    bits = source.reinterpreted(stand_in).array
    if out is None:
        return [part.view(dtype) for part in split(bits, cuts, axis, form=form)]
    parts = [write(part) for part in out]
    if any(part.dtype != source.dtype for part in parts):
        raise TypeError(f"split: every output must be {source.dtype}")
    split(bits, cuts, axis, out=[part.reinterpreted(stand_in).array for part in parts], form=form)
    return [part.array for part in parts]


@overload
def split(
    x: Input,
    indices_or_sections: Cuts,
    axis: SupportsIndex = 0,
    *,
    out: Sequence[Out],
    form: Form = "fused",
) -> list[Out]: ...
@overload
def split(
    x: Tensor,
    indices_or_sections: Cuts,
    axis: SupportsIndex = 0,
    *,
    out: None = None,
    form: Form = "fused",
) -> list[Tensor]: ...
@overload
def split(
    x: ArrayLike,
    indices_or_sections: Cuts,
    axis: SupportsIndex = 0,
    *,
    out: None = None,
    form: Form = "fused",
) -> list[Array]: ...
def split(
    x: Input,
    indices_or_sections: Cuts,
    axis: SupportsIndex = 0,
    *,
    out: Any = None,
    form: Form = "fused",
) -> Any:
    """The parts that `numpy.array_split` gives, but as contiguous copies, not views.

    >>> split([1, 2, 3, 4, 5], 2)
    [array([1, 2, 3]), array([4, 5])]
    >>> split([1, 2, 3, 4, 5], [1, 4])
    [array([1]), array([2, 3, 4]), array([5])]
    """
    if is_recorded(x):
        from asccpu import torch

        return torch.split(x, _read_cuts(indices_or_sections), axis, out, form)
    source = read(x)
    if source.dtype not in _DTYPES:
        return _split_as_bits(source, indices_or_sections, axis, out, form)
    cuts = _read_cuts(indices_or_sections)
    if out is None:
        parts = [source.empty(shape) for shape in _native.split_shapes(source.layout, cuts, axis)]
    else:
        parts = [write(part) for part in out]
    layouts = [part.layout for part in parts]
    _native.split(source.layout, cuts, axis, layouts, form, options_for(form))
    return [part.array for part in parts]


@functools.cache
def common_integer_dtype(left: str, right: str) -> str | None:
    common = np.promote_types(left, right) if {left, right} <= _WHOLE_DTYPES else None
    return None if common is None or common.kind not in "iu" else common.name


def _read_beside(number: int, other: Operand) -> Operand:
    """As in NumPy 2, a Python int takes the dtype of the array beside it."""
    if other.dtype not in _RANGES:
        return read(number)
    if number not in _RANGES[other.dtype]:
        raise ValueError(f"gcd: {number} does not fit {other.dtype}, the other input's dtype")
    return NumpyOperand(np.array(number, other.dtype))


def _read_promoted(a: Input, b: Input) -> tuple[Operand, Operand]:
    """Inputs without a common integer dtype stay as they are, for the library to refuse."""
    if type(a) is int and type(b) is not int:
        right = read(b)
        left = _read_beside(a, right)
    else:
        left = read(a)
        right = _read_beside(b, left) if type(b) is int else read(b)
    if left.dtype == right.dtype or not (common := common_integer_dtype(left.dtype, right.dtype)):
        return left, right
    return (
        left if left.dtype == common else left.converted(common),
        right if right.dtype == common else right.converted(common),
    )


@overload
def gcd(a: Input, b: Input, *, out: Out, form: Form = "fused") -> Out: ...
@overload
def gcd(a: Tensor, b: Input, *, out: None = None, form: Form = "fused") -> Tensor: ...
@overload
def gcd(a: ArrayLike, b: Tensor, *, out: None = None, form: Form = "fused") -> Tensor: ...
@overload
def gcd(a: ArrayLike, b: ArrayLike, *, out: None = None, form: Form = "fused") -> Array: ...
def gcd(a: Input, b: Input, *, out: Any = None, form: Form = "fused") -> Any:
    """What `numpy.gcd` gives, with its broadcasting and promotion. `out` may be `a` or `b`.

    >>> gcd([12, -18, 0], 8)
    array([4, 2, 8])
    """
    if is_recorded(a) or is_recorded(b):
        from asccpu import torch

        return torch.gcd(a, b, out, form)
    left, right = _read_promoted(a, b)
    if out is None:
        kind = right if type(right) is TorchOperand else left
        result = kind.empty(_native.gcd_shape(left.layout, right.layout))
    else:
        result = write(out)
    _native.gcd(left.layout, right.layout, result.layout, form, options_for(form))
    return result.array


@overload
def rsqrt(x: Input, *, precision: Precision = "default", out: Out, form: Form = "fused") -> Out: ...
@overload
def rsqrt(
    x: Tensor, *, precision: Precision = "default", out: None = None, form: Form = "fused"
) -> Tensor: ...
@overload
def rsqrt(
    x: ArrayLike, *, precision: Precision = "default", out: None = None, form: Form = "fused"
) -> Array: ...
def rsqrt(
    x: Input, *, precision: Precision = "default", out: Any = None, form: Form = "fused"
) -> Any:
    """1 / sqrt(x), within 2 ulp, or for "high" with the bits of an IEEE root and division.

    The result has the dtype of `x`, or float64 if `x` holds integers. `out` may be `x`.

    >>> rsqrt([4, 16, 0], precision="high")
    array([0.5 , 0.25,  inf])
    """
    if is_recorded(x):
        from asccpu import torch

        return torch.rsqrt(x, precision, out, form)
    source = read_floats(x)
    result = source.empty(source.array.shape) if out is None else write(out)
    _native.rsqrt(source.layout, precision, result.layout, form, options_for(form))
    return result.array
