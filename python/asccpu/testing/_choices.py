"""What a definition lets a case choose: its dtypes, and its attributes' values."""

import collections
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .._definition import Attribute, Definition
from ._case import TestError

AXIS_NAME = re.compile(r"(^|_)(axis|axes|dim|dims)$", re.IGNORECASE)
_DTYPE_NAME = re.compile(r"((dst|out|output|y)_?d?|^d)type$", re.IGNORECASE)
# As an attribute names a dtype.
_DTYPE_CODES = {
    **{"float32": 0, "float16": 1, "int8": 2, "int32": 3, "uint8": 4, "int16": 6, "uint16": 7},
    **{"uint32": 8, "int64": 9, "uint64": 10, "float64": 11, "bool": 12, "complex64": 16},
    **{"complex128": 17, "bfloat16": 27, "float8_e5m2": 35, "float8_e4m3fn": 36},
    **{"int4": 29, "uint1": 30, "complex32": 33, "hifloat8": 34, "float8_e8m0": 37},
    **{"float4_e2m1": 40, "float4_e1m2": 41},
}


@dataclass(frozen=True)
class Column:
    """One combination of the definition's dtypes."""

    inputs: tuple[str | None, ...]
    outputs: tuple[str | None, ...]  # none leaves them to the inference
    attributes: tuple[tuple[str, int], ...] = ()  # that name the output's dtype

    @property
    def name(self) -> str:
        inputs = list(filter(None, self.inputs))
        words = inputs[:1] if len(set(inputs)) == 1 else inputs
        outputs = ", ".join(filter(None, self.outputs))
        return ", ".join(words) + (f" -> {outputs}" if outputs else "") or "no inputs"


def _dtype_attributes(definition: Definition) -> list[str]:
    """Those whose default shows that they hold a dtype's code, and no enumeration of their own."""
    codes = {_DTYPE_CODES.get(str(x)) for port in definition.outputs[:1] for x in port.dtypes}
    return [
        name
        for name, each in definition.attributes.items()
        if _DTYPE_NAME.search(name) and each.type is int and not each.is_list and codes
        if each.is_required
        or each.default in codes
        or (each.default or 0) > _DTYPE_CODES["bfloat16"]
    ]


def columns_of(definition: Definition, fixed: Sequence[str]) -> tuple[list[Column], int]:
    """And how many have a dtype that asccpu lacks. `fixed` are the attributes that were given."""
    ports, split = definition.inputs + definition.outputs, len(definition.inputs)
    rows: dict[tuple[str | None, ...], None] = {}
    for column in range(definition.column_count):
        choices = [port.dtypes_in(column) or ("float32",) for port in ports]
        for index in range(max(map(len, choices), default=1)):
            rows[tuple(names[min(index, len(names) - 1)] for names in choices)] = None
    usable = [
        row
        for row in rows
        if all(x or port.presence == "optional" for x, port in zip(row, ports, strict=True))
    ]
    # Outputs are named only where the inputs leave them open, and no attribute settles them.
    by_inputs = collections.Counter(row[:split] for row in usable)
    is_settled = any("type" in name.lower() for name in definition.attributes)
    is_listed = any(port.in_any_column for port in definition.outputs)
    naming = [name for name in _dtype_attributes(definition) if name not in fixed]
    columns = []
    for row in usable:
        if naming and (code := _DTYPE_CODES.get(str(row[split]))) is not None:
            columns.append(Column(row[:split], row[split:], tuple((name, code) for name in naming)))
        else:
            is_open = by_inputs[row[:split]] > 1 and not (is_settled or is_listed)
            columns.append(Column(row[:split], row[split:] if is_open else ()))
    return list(dict.fromkeys(columns)), len(rows) - len(usable)


def values_of(attribute: Attribute, varies: bool) -> list[Any]:
    """The usual one first. A tuple stands for a list."""
    name = attribute.name.lower()
    others: Sequence[Any] = ()
    if attribute.type is bool:
        others = (False, True)
    elif attribute.type is float:
        more = (-1.5, 1.0) if attribute.is_required else ()
        others = (1e-5,) if "eps" in name else (0.5, 2.0, *more)
    elif attribute.type is int and AXIS_NAME.search(name):
        others = (-1, 0, 1)
    elif attribute.type is int:
        others = (2, 1) if "type" not in name else (0,) * attribute.is_required
    elif name == "reduction":
        others = ("none", "mean", "sum")
    if attribute.is_list:
        others = [(x,) for x in others] if attribute.is_required else ()
    default = tuple(attribute.default) if attribute.is_list else attribute.default
    if not attribute.is_required:
        values = dict.fromkeys([default, *(others if varies else ())])
        return [value for value in values if value is not None] or [None]  # None is left out
    if not others:
        raise TestError(
            f"the attribute {attribute.name} needs a value: give --attr {attribute.name}=..."
        )
    return list(others)
