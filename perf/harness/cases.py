"""A case of `bench -` as NumPy arrays. Every process makes the same ones."""

import math
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Call = Callable[[], Any]

EMBEDDINGS_VARIABLE = "ASC_BENCH_EMBEDDINGS"  # names the .npy file of data=real


def aligned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """A peer's best case: NumPy's huge pages and PyTorch's alignment."""
    size = math.prod(shape) * dtype.itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(shape)


class Case:
    """Beyond the words of `bench --help`: cdist with others=ROWS, metric=cosine, and
    data=normal|clusters|real."""

    def __init__(self, text: str) -> None:
        self.op, *words = text.split()
        settings = dict(word.split("=") for word in words)
        self.shape = tuple(int(length) for length in settings["shape"].split("x"))
        self.dtype_name = settings.get("dtype", "int32" if self.op == "gcd" else "float32")
        self.dtype = np.dtype("float32" if self.dtype_name == "bfloat16" else self.dtype_name)
        self.p = float(settings.get("p", 2))
        self.is_cosine = settings.get("metric") == "cosine"
        self.others = int(settings.get("others", 0))
        self.axis = int(settings.get("axis", 0))
        self.sections = int(settings.get("sections", 4))
        self.layout = settings.get("layout", "packed")
        self.data = settings.get("data", "random")
        self.random = np.random.default_rng(0)

    def _floats(self, shape: tuple[int, ...]) -> Any:
        if self.data == "real":
            return np.load(os.environ[EMBEDDINGS_VARIABLE])
        if self.data == "normal":
            return self.random.standard_normal(shape, np.float32)
        if self.data == "clusters":
            centres = self.random.standard_normal((10, shape[1]), np.float32)
            noise = self.random.standard_normal(shape, np.float32) / 100
            return centres[self.random.integers(0, 10, shape[0])] + noise
        values = self.random.random(shape, np.float32)
        np.subtract(1, values, out=values)
        return values * 2.0**100 if self.data == "huge" else values

    def values(self, shape: tuple[int, ...]) -> Array:
        array = aligned(shape, self.dtype)
        if self.dtype.kind == "f":
            array[...] = self._floats(shape)
        else:
            array[...] = np.frombuffer(self.random.bytes(array.nbytes), self.dtype).reshape(shape)
        return array

    def last_input(self) -> Array:
        if self.layout == "strided":
            return self.values((*self.shape[:-1], 2 * self.shape[-1]))[..., ::2]
        if self.layout == "transposed":
            return self.values(self.shape[::-1]).T
        return self.values((*self.shape[:-1], 1) if self.layout == "broadcast" else self.shape)

    def output(self, shape: tuple[int, ...] | None = None) -> Array:
        return aligned(shape or self.shape, self.dtype)
