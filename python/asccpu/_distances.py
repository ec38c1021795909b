"""pdist and cdist."""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, overload

from numpy.typing import ArrayLike

from asccpu import _native
from asccpu._launch import options_for
from asccpu._operands import Operand, TorchOperand, is_recorded, write
from asccpu._operators import Array, Form, Input, Out, Tensor, read_floats

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from asccpu._native import _Distance

Method: TypeAlias = Literal["auto", "direct"]
Norm: TypeAlias = float | str | None


class _CdistOptions(TypedDict, total=False):
    p: Norm
    metric: str | None
    method: Method


class _PdistOptions(_CdistOptions, total=False):
    square: bool
    form: Form


def choose_distance(given: Norm, p: Norm, metric: str | None, method: Method) -> "_Distance":
    """`given` stands in p's place, as a number or as a metric's name."""
    if callable(given) or not (metric is None or isinstance(metric, str)):
        raise TypeError("a metric must be a name, such as 'cosine'")
    names = [value for value in (given, p, metric) if isinstance(value, str)]
    powers = [value for value in (given, p) if value is not None and not isinstance(value, str)]
    if len(names) > 1 or len(powers) > 1:
        raise TypeError(f"{'the metric' if len(names) > 1 else 'p'} is given twice")
    name, power = names[0] if names else "minkowski", powers[0] if powers else 2.0
    if name != "minkowski" and power != 2:
        raise ValueError(f"p is for the metric 'minkowski', not {name!r}")
    return name, power, method


def common_float_dtype(left: str, right: str) -> str:
    """What is no float stays, for the library to refuse."""
    floats = ("float16", "bfloat16", "float32", "float64")
    if left == right or left not in floats or right not in floats:
        return left if left not in floats else right
    return "float64" if "float64" in (left, right) else "float32"


def _read_both(a: Input, b: Input) -> tuple[Operand, Operand]:
    left, right = read_floats(a), read_floats(b)
    common = common_float_dtype(left.dtype, right.dtype)
    if common not in ("float32", "float64"):
        return left, right
    return (
        left if left.dtype == common else left.converted(common),
        right if right.dtype == common else right.converted(common),
    )


@overload
def pdist(x: Input, p_or_metric: Norm = None, *, out: Out, **_: "Unpack[_PdistOptions]") -> Out: ...
@overload
def pdist(
    x: Tensor, p_or_metric: Norm = None, *, out: None = None, **_: "Unpack[_PdistOptions]"
) -> Tensor: ...
@overload
def pdist(
    x: ArrayLike, p_or_metric: Norm = None, *, out: None = None, **_: "Unpack[_PdistOptions]"
) -> Array: ...
def pdist(
    x: Input,
    p_or_metric: Norm = None,
    *,
    p: Norm = None,
    metric: str | None = None,
    square: bool = False,
    method: Method = "auto",
    out: Any = None,
    form: Form = "fused",
) -> Any:
    """The distances between the rows of `x`, in SciPy's order: (0,1), (0,2), ..., (1,2), ...

    The distance is a p-norm, by default with p = 2, or a metric by SciPy's name: euclidean,
    sqeuclidean, cityblock, chebyshev, minkowski (with p), hamming, cosine or correlation. p = 0
    counts the columns that differ. `square` gives the full symmetric matrix. With method="direct",
    the last bits of a distance depend on its two rows alone. The result has the dtype of `x`, or
    float64 if `x` holds integers.

    >>> pdist([[0, 0], [3, 4], [6, 8]])
    array([ 5., 10.,  5.])
    >>> pdist([[1, 0], [0, 2], [-3, 0]], "cosine")
    array([1., 2., 1.])
    """
    distance = choose_distance(p_or_metric, p, metric, method)
    if is_recorded(x):
        from asccpu import torch

        return torch.pdist(x, distance, square, out, form)
    rows = read_floats(x)
    if out is None:
        result = rows.empty(_native.distances_shape(rows.layout, None, square))
    else:
        result = write(out)
    _native.distances(rows.layout, None, square, distance, result.layout, form, options_for(form))
    return result.array


@overload
def cdist(
    a: Input, b: Input, p_or_metric: Norm = None, *, out: Out, **_: "Unpack[_CdistOptions]"
) -> Out: ...
@overload
def cdist(
    a: Tensor, b: Input, p_or_metric: Norm = None, *, out: None = None, **_: "Unpack[_CdistOptions]"
) -> Tensor: ...
@overload
def cdist(
    a: ArrayLike,
    b: Tensor,
    p_or_metric: Norm = None,
    *,
    out: None = None,
    **_: "Unpack[_CdistOptions]",
) -> Tensor: ...
@overload
def cdist(
    a: ArrayLike,
    b: ArrayLike,
    p_or_metric: Norm = None,
    *,
    out: None = None,
    **_: "Unpack[_CdistOptions]",
) -> Array: ...
def cdist(
    a: Input,
    b: Input,
    p_or_metric: Norm = None,
    *,
    p: Norm = None,
    metric: str | None = None,
    method: Method = "auto",
    out: Any = None,
) -> Any:
    """The matrix of distances from each row of `a` to each row of `b`. See `pdist` for the rest.

    Of two dtypes the result has the wider.

    >>> cdist([[0, 0]], [[3, 4], [6, 8]], "cityblock")
    array([[ 7., 14.]])
    """
    distance = choose_distance(p_or_metric, p, metric, method)
    if is_recorded(a) or is_recorded(b):
        from asccpu import torch

        return torch.cdist(a, b, distance, out)
    left, right = _read_both(a, b)
    if out is None:
        kind = right if type(right) is TorchOperand else left
        result = kind.empty(_native.distances_shape(left.layout, right.layout, False))
    else:
        result = write(out)
    options = options_for("fused")
    _native.distances(left.layout, right.layout, False, distance, result.layout, "fused", options)
    return result.array
