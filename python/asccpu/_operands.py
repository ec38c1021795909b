"""NumPy arrays and PyTorch tensors as the library sees them. PyTorch is never imported here."""

import functools
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from asccpu._native import _Layout, _Shape


class Operand(ABC):
    """An array that the library can use in place. It keeps the memory of `layout` alive."""

    __slots__ = ("array", "dtype", "layout")
    array: Any
    dtype: str
    layout: "_Layout"

    @abstractmethod
    def converted(self, dtype: str) -> "Operand": ...

    @abstractmethod
    def reinterpreted(self, dtype: str) -> "Operand":
        """The same bytes as another dtype of the same size."""

    @abstractmethod
    def empty(self, shape: "_Shape") -> "Operand":
        """A new array of this kind and dtype."""


@functools.cache
def _dtype_name(dtype: object) -> str:
    return str(dtype).removeprefix("torch.")


class NumpyOperand(Operand):
    __slots__ = ()

    def __init__(self, array: Any) -> None:
        self.array = array
        self.dtype = _dtype_name(array.dtype)
        self.layout = (self.dtype, array)

    def converted(self, dtype: str) -> Operand:
        return NumpyOperand(self.array.astype(dtype))

    def reinterpreted(self, dtype: str) -> Operand:
        return NumpyOperand(self.array.view(dtype))

    def empty(self, shape: "_Shape") -> Operand:
        return NumpyOperand(np.empty(shape, self.array.dtype))


class TorchOperand(Operand):
    __slots__ = ()

    def __init__(self, tensor: Any, layout: "_Layout | None" = None) -> None:
        self.array = tensor
        self.layout = layout or (
            _dtype_name(tensor.dtype),
            tensor.data_ptr(),
            tensor.shape,
            tensor.stride(),
        )
        self.dtype = self.layout[0]

    def converted(self, dtype: str) -> Operand:
        try:
            return TorchOperand(self.array.to(getattr(sys.modules["torch"], dtype)))
        except RuntimeError as error:  # PyTorch has no narrower class for a failed allocation
            raise MemoryError(str(error)) from None

    def reinterpreted(self, dtype: str) -> Operand:
        return TorchOperand(self.array.view(getattr(sys.modules["torch"], dtype)))

    def empty(self, shape: "_Shape") -> Operand:
        try:
            tensor = self.array.new_empty(size=shape)
        except RuntimeError as error:
            raise MemoryError(str(error)) from None
        return TorchOperand(tensor, (self.dtype, tensor.data_ptr(), shape, tensor.stride()))


def _is_instance(value: object, module: str, name: str) -> bool:
    """Nothing is an instance of a class whose module has not been imported."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


class _Thread(threading.local):
    in_torch_operator = False


_thread = _Thread()


@contextmanager
def unrecorded() -> Iterator[None]:
    """For the body of a registered operator, which must not call itself."""
    _thread.in_torch_operator = True
    try:
        yield
    finally:
        _thread.in_torch_operator = False


def is_recorded(value: Any) -> bool:
    """Whether PyTorch must see a call on this value: it is tracing or compiling, or the tensor is
    of a subclass, which may have no memory."""
    if type(value) is np.ndarray:
        return False
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(value, torch.Tensor) or _thread.in_torch_operator:
        return False
    return bool(
        torch.compiler.is_compiling()
        or torch.jit.is_tracing()
        or type(value) not in (torch.Tensor, torch.nn.Parameter)
    )


def refuse_gradients(tensor: Any) -> None:
    torch = sys.modules["torch"]
    if (tensor.requires_grad and torch.is_grad_enabled()) or (
        torch.autograd.forward_ad.unpack_dual(tensor).tangent is not None
    ):
        raise ValueError("the tensor requires gradients, and asccpu computes none: use .detach()")


def _refuse_unusable_tensor(tensor: Any) -> None:
    refuse_gradients(tensor)
    if not tensor.is_cpu:
        raise ValueError(f"the tensor is on {tensor.device}: use .cpu()")
    if tensor.layout is not sys.modules["torch"].strided or tensor.is_nested or tensor.is_quantized:
        raise TypeError("the tensor is sparse, nested or quantized: use a dense one")


def _is_addressable(array: Any) -> bool:
    """Whether it has this machine's byte order, and strides of whole, aligned elements."""
    dtype = array.dtype
    if not (dtype.isnative and array.flags.aligned):
        return False
    size = dtype.itemsize
    return size <= dtype.alignment or not any(stride % size for stride in array.strides)


def _frame_values(frame: Any) -> Any:
    """A DataFrame or Series of nullable numbers, with NaN for a missing one."""
    dtypes = list(frame.dtypes) if frame.ndim == 2 else [frame.dtype]
    plain = [getattr(dtype, "numpy_dtype", dtype) for dtype in dtypes]
    if not plain or not all(isinstance(d, np.dtype) and d.kind in "biuf" for d in plain):
        return frame
    common = np.result_type(*plain)
    if all(isinstance(dtype, np.dtype) for dtype in dtypes) or not frame.isna().any(axis=None):
        return frame.to_numpy(common)
    return frame.to_numpy(common if common.kind == "f" else np.float64, na_value=np.nan)


def read(value: Any) -> Operand:
    """An input. It is copied only if the library cannot read it where it is."""
    if type(value) is not np.ndarray:
        if _is_instance(value, "torch", "Tensor"):
            _refuse_unusable_tensor(value)
            if value.is_conj() or value.is_neg():  # the memory does not hold the values yet
                value = value.resolve_conj().resolve_neg()
            return TorchOperand(value)
        if _is_instance(value, "numpy.ma", "MaskedArray"):
            raise TypeError("the array has a mask, which asccpu would ignore: use .filled()")
        if _is_instance(value, "pandas", "DataFrame") or _is_instance(value, "pandas", "Series"):
            value = _frame_values(value)
        value = np.asarray(value)
    if not _is_addressable(value):
        value = value.astype(value.dtype.newbyteorder("="))
    return NumpyOperand(value)


def write(out: Any) -> Operand:
    """An output that the caller gave."""
    if isinstance(out, np.ndarray):
        if not out.flags.writeable:
            raise ValueError("out is read-only")
        if not _is_addressable(out):
            raise ValueError("out must be aligned, and in this machine's byte order")
        return NumpyOperand(out)
    if not _is_instance(out, "torch", "Tensor"):
        raise TypeError(f"out must be a NumPy array or a PyTorch tensor, not {type(out).__name__}")
    _refuse_unusable_tensor(out)
    if out.is_conj() or out.is_neg():
        raise ValueError("out is a conjugated or negated view")
    if not out.is_inference():  # so that a backward pass that saved the old values notices
        sys.modules["torch"].autograd.graph.increment_version(out)
    return TorchOperand(out)
