"""The operators as PyTorch's own, `torch.ops.asccpu.*`, which it can trace, compile and export.

The package's functions come here by themselves when PyTorch is recording. Import this module before
loading a saved program that has them.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

import asccpu
from asccpu._distances import common_float_dtype
from asccpu._operands import refuse_gradients, unrecorded
from asccpu._operators import common_integer_dtype

if TYPE_CHECKING:
    from asccpu._native import _Distance

__all__: list[str] = []


def _register(
    name: str, schema: str, run: Callable[..., Any], describe: Callable[..., Any]
) -> None:
    """`describe` gives an empty result. Differentiating an operator raises PyTorch's own error."""

    def run_plainly(*arguments: Any) -> Any:
        with unrecorded(), torch.no_grad():
            return run(*arguments)

    made = torch.library.custom_op(f"asccpu::{name}", run_plainly, mutates_args=(), schema=schema)
    made.register_fake(describe)


def _name_of(dtype: Any) -> str:
    return str(dtype).removeprefix("torch.")


def _float_dtype(x: Any) -> Any:
    return x.dtype if x.is_floating_point() or x.is_complex() else torch.float64


def _rows_of(x: Any) -> Any:
    if x.dim() != 2:
        raise ValueError(f"an input has the shape {list(x.shape)} but must have 2 axes")
    return x.shape[0]


def _run_pdist(x: Any, metric: str, p: float, method: Any, square: bool, form: Any) -> Any:
    return asccpu.pdist(x, p, metric=metric, method=method, square=square, form=form)


def _describe_pdist(x: Any, _metric: str, _p: float, _method: str, square: bool, _form: str) -> Any:
    n = _rows_of(x)
    return x.new_empty((n, n) if square else (n * (n - 1) // 2,), dtype=_float_dtype(x))


def _run_cdist(a: Any, b: Any, metric: str, p: float, method: Any) -> Any:
    return asccpu.cdist(a, b, p, metric=metric, method=method)


def _describe_cdist(a: Any, b: Any, *_: Any) -> Any:
    dtype = common_float_dtype(_name_of(_float_dtype(a)), _name_of(_float_dtype(b)))
    return a.new_empty((_rows_of(a), _rows_of(b)), dtype=getattr(torch, dtype))


def _run_split(x: Any, sections: int, indices: list[int] | None, axis: int, form: Any) -> Any:
    return asccpu.split(x, sections if indices is None else indices, axis, form=form)


def _describe_split(x: Any, sections: int, indices: list[int] | None, axis: int, _: str) -> Any:
    parts = x.tensor_split(sections if indices is None else indices, axis)
    return [x.new_empty(part.shape) for part in parts]


def _describe_gcd(a: Any, b: Any, _form: str) -> Any:
    dtype = common_integer_dtype(_name_of(a.dtype), _name_of(b.dtype)) or _name_of(a.dtype)
    return a.new_empty(torch.broadcast_shapes(a.shape, b.shape), dtype=getattr(torch, dtype))


_register(
    "pdist",
    "(Tensor x, str metric, float p, str method, bool square, str form) -> Tensor",
    _run_pdist,
    _describe_pdist,
)
_register(
    "cdist",
    "(Tensor a, Tensor b, str metric, float p, str method) -> Tensor",
    _run_cdist,
    _describe_cdist,
)
_register(
    "split",
    "(Tensor x, int sections, SymInt[]? indices, int axis, str form) -> Tensor[]",
    _run_split,
    _describe_split,
)
_register(
    "gcd",
    "(Tensor a, Tensor b, str form) -> Tensor",
    lambda a, b, form: asccpu.gcd(a, b, form=form),
    _describe_gcd,
)
_register(
    "rsqrt",
    "(Tensor x, str precision, str form) -> Tensor",
    lambda x, precision, form: asccpu.rsqrt(x, precision=precision, form=form),
    lambda x, *_: x.new_empty(x.shape, dtype=_float_dtype(x)),
)


def _tensor(value: Any) -> Any:
    tensor = value if isinstance(value, torch.Tensor) else torch.tensor(np.asarray(value))
    refuse_gradients(tensor)
    return tensor


def _deliver(result: Any, out: Any) -> Any:
    if out is None:
        return result
    if not isinstance(out, torch.Tensor) or out.dtype != result.dtype:
        raise TypeError(f"out must be a tensor of {result.dtype} while PyTorch records the call")
    if not torch.jit.is_tracing() and out.shape != result.shape:
        raise ValueError(f"out has the shape {list(out.shape)} but must have {list(result.shape)}")
    return out.copy_(result)


def pdist(x: Any, distance: "_Distance", square: bool, out: Any, form: str) -> Any:
    metric, p, method = distance
    result = torch.ops.asccpu.pdist(_tensor(x), metric, float(p), method, bool(square), form)
    return _deliver(result, out)


def cdist(a: Any, b: Any, distance: "_Distance", out: Any) -> Any:
    metric, p, method = distance
    return _deliver(torch.ops.asccpu.cdist(_tensor(a), _tensor(b), metric, float(p), method), out)


def split(x: Any, cuts: Any, axis: Any, out: Any, form: str) -> Any:
    indices = [operator.index(cut) for cut in cuts] if isinstance(cuts, tuple) else None
    sections = operator.index(cuts) if indices is None else 0
    parts = torch.ops.asccpu.split(_tensor(x), sections, indices, operator.index(axis), form)
    outs = [None] * len(parts) if out is None else out
    return [_deliver(part, place) for part, place in zip(parts, outs, strict=True)]


def gcd(a: Any, b: Any, out: Any, form: str) -> Any:
    """As in NumPy 2, a Python int takes the dtype of the tensor beside it."""
    if type(a) is int and b.dtype != torch.bool:
        a = torch.full((), a, dtype=b.dtype)
    elif type(b) is int and a.dtype != torch.bool:
        b = torch.full((), b, dtype=a.dtype)
    return _deliver(torch.ops.asccpu.gcd(_tensor(a), _tensor(b), form), out)


def rsqrt(x: Any, precision: str, out: Any, form: str) -> Any:
    return _deliver(torch.ops.asccpu.rsqrt(_tensor(x), precision, form), out)
