"""Distances as lazy Dask arrays, for results that one machine cannot hold or compute in time."""

from functools import partial
from itertools import accumulate, product
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from asccpu import _native
from asccpu._distances import Method, Norm, choose_distance, common_float_dtype
from asccpu._launch import NativeOptions, options_for
from asccpu._operands import read
from asccpu._operators import Array, Form, Input, read_floats

try:
    import dask
    import dask.array as da
    from dask.base import tokenize
    from dask.highlevelgraph import HighLevelGraph
    from dask.utils import parse_bytes
except ImportError as error:
    raise ImportError("asccpu.dask needs Dask: install asccpu with its extra, [dask]") from error

if TYPE_CHECKING:
    from asccpu._native import _Distance

__all__ = ["cdist", "pdist"]

# A chunk is some tenths of a second of work, but spans enough rows to pay for packing the input.
_CHUNK_DIFFERENCES = 1 << 33
_LEAST_CHUNK_ROWS = 64


def _compute_chunk(
    distance: "_Distance",
    form: Form,
    options: NativeOptions,
    first: tuple[int, ...],
    shape: tuple[int, ...],
    a: Array,
    b: Array | None = None,
) -> Any:
    left, right = read(a), None if b is None else read(b).layout
    chunk, square = left.empty(shape), len(shape) == 2
    _native.distances(left.layout, right, square, distance, chunk.layout, form, options, *first)
    return chunk.array


def _gather_rows(x: "Input | da.Array") -> "da.Array":
    """The input as one chunk. A worker fetches it once for all its tasks, and since it is part of
    the graph, unlike scattered data, it outlives any worker."""
    if isinstance(x, da.Array):
        return x.astype(read_floats(np.empty(0, x.dtype)).array.dtype).rechunk(-1)
    return da.from_array(np.asarray(read_floats(x).array), chunks=-1)


def _automatic_length(rows: "da.Array") -> int:
    by_memory = parse_bytes(dask.config.get("array.chunk-size")) // rows.dtype.itemsize
    by_work = max(_CHUNK_DIFFERENCES // (rows.shape[1] + 1), _LEAST_CHUNK_ROWS * rows.shape[0])
    return int(max(min(by_memory, by_work), 1))


def _equal_lengths(total: int, most: int) -> tuple[int, ...]:
    count = max(-(-total // most), 1)
    length, longer = divmod(total, count)
    return (length + 1,) * longer + (length,) * (count - longer)


def _cut(shape: tuple[int, ...], most: int) -> tuple[tuple[int, ...], ...]:
    """A matrix goes in chunks as square as it allows, which pack the fewest rows."""
    if len(shape) == 1:
        return (_equal_lengths(shape[0], most),)
    rows = _equal_lengths(shape[0], max(isqrt(most), most // max(shape[1], 1)))
    return rows, _equal_lengths(shape[1], most // max(rows[0], 1))


def _lazy_distances(
    inputs: "list[da.Array]", square: bool, distance: "_Distance", chunks: int | None, form: Form
) -> "da.Array":
    if chunks is not None and chunks < 1:
        raise ValueError(f"chunks is {chunks}: use at least 1")
    compute = partial(_compute_chunk, distance, form, options_for(form))

    # The library judges the arguments now, by an empty range of inputs that take no memory.
    stand_ins = [np.broadcast_to(np.zeros((), x.dtype), x.shape) for x in inputs]
    second = read(stand_ins[1]).layout if len(inputs) == 2 else None
    shape = _native.distances_shape(read(stand_ins[0]).layout, second, square)
    meta = compute((0,) * len(shape), (0,) * len(shape), *stand_ins)

    lengths = _cut(shape, int(chunks or _automatic_length(inputs[-1])))
    name = f"asccpu-{'cdist' if second else 'pdist'}-" + tokenize(inputs, compute.args, lengths)
    firsts = [list(accumulate(axis, initial=0)) for axis in lengths]
    keys = [(x.name, 0, 0) for x in inputs]
    layer = {}
    for index in product(*(range(len(axis)) for axis in lengths)):
        first = tuple(axis[i] for axis, i in zip(firsts, index, strict=True))
        size = tuple(axis[i] for axis, i in zip(lengths, index, strict=True))
        layer[(name, *index)] = (partial(compute, first, size), *keys)
    graph = HighLevelGraph.from_collections(name, layer, dependencies=inputs)
    return da.Array(graph, name, chunks=lengths, meta=meta)


def pdist(
    x: "Input | da.Array",
    p_or_metric: Norm = None,
    *,
    p: Norm = None,
    metric: str | None = None,
    square: bool = False,
    method: Method = "auto",
    chunks: int | None = None,
    form: Form = "fused",
) -> "da.Array":
    """What `asccpu.pdist` gives, as a lazy array of equal chunks. Each worker must hold all of `x`.

    `chunks` is the most distances in a chunk. By default a chunk stays within Dask's
    "array.chunk-size". The launch options in force here travel with the array.
    """
    distance = choose_distance(p_or_metric, p, metric, method)
    return _lazy_distances([_gather_rows(x)], square, distance, chunks, form)


def cdist(
    a: "Input | da.Array",
    b: "Input | da.Array",
    p_or_metric: Norm = None,
    *,
    p: Norm = None,
    metric: str | None = None,
    method: Method = "auto",
    chunks: int | None = None,
) -> "da.Array":
    """What `asccpu.cdist` gives, as `pdist` here does. Each worker must hold both inputs."""
    distance = choose_distance(p_or_metric, p, metric, method)
    inputs = [_gather_rows(a), _gather_rows(b)]
    dtype = common_float_dtype(*(str(x.dtype) for x in inputs))
    return _lazy_distances([x.astype(dtype) for x in inputs], False, distance, chunks, "fused")
