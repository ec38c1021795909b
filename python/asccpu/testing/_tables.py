"""The case tables that the public repositories keep under tests/st."""

import math
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _abi
from .._definition import Definition, Port
from .._dtypes import our_name
from .._handle import Operand
from . import _arrays
from ._case import Case, Settings, Tensor, Tolerance, size_of
from ._judge import TOO_LARGE
from ._reference import soc_name, spellings
from ._sheets import MalformedError, Row

OTHER_CHIP = "it is for another chip"
_DTYPE_ALIASES = {
    **dict.fromkeys(("fp16", "half"), "float16"),
    **dict.fromkeys(("fp32", "float"), "float32"),
    **dict.fromkeys(("fp64", "double"), "float64"),
    "bf16": "bfloat16",
    "int": "int32",
    "c32": "complex32",
    "c64": "complex64",
    "c128": "complex128",
}
_ULPS = {"float16": 2**-10, "bfloat16": 2**-7}
_SOC_ALIASES = {"ascend910_95": "ascend950", "ascend910d": "ascend950"}


class UnusableError(Exception):
    """A row that cannot be run here. The message says why."""


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if _is_sequence(value) else 0


def _entry(cell: Any, leaf_depth: int, port: int, place: int = 0) -> Any:
    """A cell has an entry for each port, and in that for each tensor of a list. The last repeats,
    and authors leave out the brackets around a single one."""
    for index in port, place:
        if _depth(cell) > leaf_depth:
            cell = cell[min(index, len(cell) - 1)] if cell else None
    return cell


def _dtype(name: Any) -> str:
    if not isinstance(name, str):
        raise MalformedError("a tensor has no dtype")
    dtype = _DTYPE_ALIASES.get(name.lower(), our_name(name.lower()))
    try:
        _abi.code_of("dtype", dtype)
    except (TypeError, ValueError):
        raise UnusableError(f"there is no dtype {dtype} here") from None
    return dtype


def _unshaped_outputs(row: Row, ports: Sequence[Port]) -> list[tuple[Operand, int]]:
    dtypes = row.get("output_dtypes")
    if not dtypes or any(port.presence == "list" for port in ports):
        return []
    return [(Operand(port, _dtype(_entry(dtypes, 0, port))), 0) for port in range(len(ports))]


def _operands(row: Row, side: str, ports: Sequence[Port]) -> list[tuple[Operand, int]]:
    """Each with its place in its port."""
    shapes = row.get(f"{side}_shapes")
    if side == "output" and (isinstance(shapes, str) or not shapes):  # such as ELEWISE
        return _unshaped_outputs(row, ports)
    if not _is_sequence(shapes):
        raise MalformedError(f"its {side}_shapes is no tuple of shapes")
    if _depth(shapes) == 1 and any(isinstance(length, int) for length in shapes):
        shapes = [shapes]
    if len(ports) == 1 and ports[0].presence == "list" and _depth(shapes) == 2:
        shapes = [shapes]
    dtypes, formats = row.get(f"{side}_dtypes"), row.get(f"{side}_formats")
    found = []
    for port, entry in enumerate(shapes[: len(ports)]):
        for place, shape in enumerate(entry if _depth(entry) > 1 else [entry]):
            if shape is None:
                continue
            lengths = tuple(shape) if _is_sequence(shape) else (shape,)
            if len(lengths) > _abi.MAX_RANK or not all(
                isinstance(n, int) and n >= 0 for n in lengths
            ):
                raise UnusableError(f"an {side} has an open shape, or too many axes")
            dtype, layout = _dtype(_entry(dtypes, 0, port, place)), _entry(formats, 0, port, place)
            found.append((Operand(port, dtype, lengths, layout), place))
    return found


def is_for_chip(row: Row, definition: Definition) -> bool:
    """A minus before a chip's name excludes it."""
    listed = row.get("soc_series")
    names = [str(name).lower() for name in (listed if _is_sequence(listed) else [listed])]
    chips = {_SOC_ALIASES.get(x.lstrip("-"), x.lstrip("-")): not x.startswith("-") for x in names}
    return chips.get(soc_name(definition).lower(), not any(chips.values()))


def any_is_for_chip(rows: Sequence[Row], definition: Definition) -> bool:
    try:
        return any(is_for_chip(row, definition) for row in rows)
    except MalformedError:  # which running the row reports
        return True


def _require_usable(row: Row) -> None:
    is_enabled = row.get("is_enabled", True)
    if is_enabled not in (True, False):
        raise MalformedError(f"its is_enabled is {is_enabled!r}, not True or False")
    if not is_enabled:
        raise UnusableError("the table disables it")
    if row.get("manual_input_binaries"):
        raise UnusableError("its inputs are files")


def _tolerances(row: Row, outputs: Sequence[Operand]) -> dict[int, Tolerance]:
    """A pair is the relative tolerance and the share of elements that may miss it. Tables give one
    pair for all dtypes, so it is not taken to ask for more than the last bit."""
    pairs, absolute = row.get("precision_tolerances"), row.get("absolute_precision", 1e-8)
    found = {}
    for output in outputs:
        pair = _entry(pairs, 1, output.port)
        if not _is_sequence(pair) or not pair or pair[0] is None:
            continue
        rtol, share, atol = pair[0], [*pair, 0][1] or 0, _entry(absolute, 0, output.port)
        if not all(isinstance(x, int | float) and x >= 0 for x in (rtol, share, atol or 0)):
            raise MalformedError("a tolerance is no number from 0 up")
        if _arrays.is_float(str(output.dtype)):
            rtol = rtol and max(rtol, _ULPS.get(str(output.dtype), 0))
            found[output.port] = Tolerance(rtol, atol, share)
    return found


def _attributes(given: dict[str, Any], definition: Definition) -> dict[str, Any]:
    values = {}
    for name, attribute in definition.attributes.items():
        value: Any = next((given[x] for x in spellings(name) if x in given), None)
        if attribute.type is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        if attribute.type is not str and not attribute.is_list and _is_sequence(value):
            value = value[0] if len(value) == 1 else value
        try:
            if value is not None:
                values[name] = attribute.checked(value)
        except (TypeError, ValueError):
            raise UnusableError(f"its attribute {name} is no {attribute.type_name}") from None
    return values


def read_case(row: Row, definition: Definition, settings: Settings) -> Case:
    _require_usable(row)
    inputs = _operands(row, "input", definition.inputs)
    outputs = [operand for operand, _place in _operands(row, "output", definition.outputs)]
    if size_of([operand for operand, _place in inputs] + outputs) > settings.max_elements:
        raise UnusableError(TOO_LARGE)

    name, given = row.name, row.get("attributes", {}) or {}
    if not isinstance(given, dict):
        raise MalformedError("its attributes are no dict")
    random = np.random.default_rng([settings.seed, zlib.crc32(ascii(name).encode())])
    ranges, tensors = row.get("input_data_ranges"), []
    for operand, place in inputs:
        dtype, shape = str(operand.dtype), operand.shape or ()
        span = _entry(ranges, 1, operand.port, place)
        array = _arrays.sample(
            random, dtype, shape, span if _is_sequence(span) and span else [None]
        )
        # An input that the host reads, such as a list of axes, has its value among the attributes.
        value = given.get(definition.inputs[operand.port].name)
        if value is not None:
            declared = definition.inputs[operand.port].dtypes
            dtype = dtype if dtype in declared else next(filter(None, declared), dtype)
            array = _arrays.convert(value, dtype)
            array = array.reshape(shape) if array.size == math.prod(shape) else array
        tensors.append(Tensor(operand.port, dtype, array, operand.format))

    known = {*definition.attributes, *(port.name for port in definition.inputs)}
    remarks = {key: value for key, value in given.items() if key not in known}
    remarks["input_ranges"] = ranges
    for column in row.cells:
        if column and "_ori_" in column and row.get(column):
            remarks[column] = row.get(column)
    return Case(
        name,
        tensors,
        _attributes(given, definition) | dict(settings.attributes),
        outputs=outputs,
        tolerances=_tolerances(row, outputs),
        shortened=frozenset(np.ravel(row.get("output_shape_unknown_indexes")).tolist()),
        remarks=remarks,
    )
