"""What an operator's definition declares."""

import ctypes
import numbers
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from . import _abi

_PRESENCES: tuple[Literal["required", "optional", "list"], ...] = ("required", "optional", "list")
_ITEM_TYPES: tuple[type, ...] = (bool, int, float, str)
_C_TYPES: tuple[Any, ...] = (ctypes.c_bool, ctypes.c_int64, ctypes.c_float, ctypes.c_char)


@dataclass(frozen=True)
class Port:
    """An input or an output."""

    name: str
    presence: Literal["required", "optional", "list"]
    dtypes: tuple[str | None, ...]  # one for each column; None is a dtype that asccpu lacks
    in_any_column: bool

    def dtypes_in(self, column: int) -> tuple[str | None, ...]:
        return self.dtypes if self.in_any_column else self.dtypes[column : column + 1]


@dataclass(frozen=True)
class Attribute:
    name: str
    type: type
    is_list: bool
    is_required: bool
    default: Any

    @property
    def type_name(self) -> str:
        return f"list[{self.type.__name__}]" if self.is_list else self.type.__name__

    def _item(self, value: Any) -> Any:
        if self.type is float and isinstance(value, numbers.Real):
            return float(value)
        if self.type is bool and value in (False, True):
            return bool(value)
        if self.type is int:
            whole = operator.index(value)
            if not -(2**63) <= whole < 2**63:
                raise ValueError(f"the attribute {self.name} is {whole}, which int64 cannot hold")
            return whole
        raise TypeError

    def checked(self, value: Any) -> Any:
        """The value in plain Python types. One item stands for a list of it."""
        try:
            plain = value.tolist() if hasattr(value, "tolist") else value
            if self.type is str and isinstance(plain, str):
                return plain
            if self.is_list:
                return [self._item(x) for x in (plain if isinstance(plain, Iterable) else [plain])]
            return self._item(plain)
        except TypeError:
            message = f"the attribute {self.name} must be {self.type_name}, not {value!r}"
            raise TypeError(message) from None

    def pack(self, value: Any) -> tuple[Any, Any]:
        """An asc_attribute, and the memory that it points to."""
        value = self.checked(value)
        items = value.encode() if self.type is str else value if self.is_list else [value]
        code = _ITEM_TYPES.index(self.type)
        memory = (_C_TYPES[code] * len(items))(*items)
        address = ctypes.addressof(memory)
        return _abi.Attribute(self.name.encode(), code, 0, 0, address, len(items)), memory


@dataclass(frozen=True)
class Definition:
    name: str
    kernel_file: str
    chip: str
    platform: str
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    attributes: dict[str, Attribute]
    tiling_keys: tuple[int, ...]

    @property
    def column_count(self) -> int:
        ports = self.inputs + self.outputs
        return max((len(port.dtypes) for port in ports if not port.in_any_column), default=1) or 1


def _read_port(raw: Any) -> Port:
    codes = raw.dtypes[: raw.dtype_count]
    dtypes = tuple(_abi.name_of("dtype", code) if code else None for code in codes)
    return Port(_abi.text(raw.name), _PRESENCES[raw.presence], dtypes, bool(raw.in_any_column))


def _read_attribute(raw: Any) -> Attribute:
    kind = _ITEM_TYPES[raw.type]
    items = ctypes.cast(raw.items, ctypes.POINTER(_C_TYPES[raw.type]))[
        : raw.count if raw.items else 0
    ]
    default: Any
    if kind is str:
        default = _abi.text(bytes(items))
    else:  # a float as its author wrote it, without the digits that float32 adds
        values = [float(str(np.float32(x))) if kind is float else x for x in items]
        default = values if raw.is_list else next(iter(values), None)
    return Attribute(_abi.text(raw.name), kind, bool(raw.is_list), bool(raw.is_required), default)


def read_definition(raw: Any) -> Definition:
    attributes = map(_read_attribute, raw.attributes[: raw.attribute_count])
    return Definition(
        _abi.text(raw.name),
        os.fsdecode(raw.kernel_file),
        _abi.text(raw.chip),
        _abi.name_of("platform", raw.platform),
        tuple(map(_read_port, raw.inputs[: raw.input_count])),
        tuple(map(_read_port, raw.outputs[: raw.output_count])),
        {attribute.name: attribute for attribute in attributes},
        tuple(raw.tiling_keys[: raw.tiling_key_count]),
    )
