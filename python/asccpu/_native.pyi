from typing import Any, Literal, SupportsIndex, TypeAlias

from numpy.typing import NDArray

_Shape: TypeAlias = tuple[int, ...]
# A dtype's name, then an array, or an address with a shape and strides in elements.
_Layout: TypeAlias = tuple[str, NDArray[Any]] | tuple[str, int, _Shape, _Shape]
_Cuts: TypeAlias = SupportsIndex | tuple[SupportsIndex, ...]
_Distance: TypeAlias = tuple[str, float, str]  # the metric, p and the method
_Check: TypeAlias = bool | Literal["strict"]
_Options: TypeAlias = tuple[int | None, str | None, _Check | None]

def distances_shape(a: _Layout, b: _Layout | None, square: bool, /) -> _Shape: ...
def distances(
    a: _Layout,
    b: _Layout | None,
    square: bool,
    distance: _Distance,
    out: _Layout,
    form: str,
    options: _Options,
    row: int = ...,
    column: int = ...,
    /,
) -> None: ...
def split_shapes(x: _Layout, cuts: _Cuts, axis: SupportsIndex, /) -> list[_Shape]: ...
def split(
    x: _Layout,
    cuts: _Cuts,
    axis: SupportsIndex,
    out: list[_Layout],
    form: str,
    options: _Options,
    /,
) -> None: ...
def gcd_shape(a: _Layout, b: _Layout, /) -> _Shape: ...
def gcd(a: _Layout, b: _Layout, out: _Layout, form: str, options: _Options, /) -> None: ...
def rsqrt(x: _Layout, precision: str, out: _Layout, form: str, options: _Options, /) -> None: ...
def describe_launch(options: _Options, /) -> tuple[str, str, int, int, str, _Check]: ...
def dtype_names() -> tuple[str, ...]: ...
def version() -> str: ...
