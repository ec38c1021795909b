"""The case tables that the public repositories keep under tests/st."""

import ast
import csv
import math
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import _abi
from .._definition import Definition, Port
from .._handle import Operand
from . import _arrays
from ._case import Case, Settings, Tensor, Tolerance, size_of
from ._judge import TOO_LARGE
from ._reference import soc_name

Row = dict[str, str]

_WORDS = {"inf": math.inf, "nan": math.nan, "true": True, "false": False, "none": None}
_DTYPE_ALIASES = {
    **dict.fromkeys(("fp16", "half"), "float16"),
    **dict.fromkeys(("fp32", "float"), "float32"),
    **dict.fromkeys(("fp64", "double"), "float64"),
    "bf16": "bfloat16",
    "int": "int32",
}
_SOC_ALIASES = {"ascend910_95": "ascend950", "ascend910d": "ascend950"}


class UnusableError(Exception):
    """A row that cannot be run here. The message says why."""


def rows(folder: Path) -> Iterator[Row]:
    """Those for the kernel. Other tables are for the aclnn call or a framework."""
    csv.field_size_limit(1 << 30)
    for path in sorted(folder.glob("tests/st/**/*.csv")):
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            for number, row in enumerate(csv.DictReader(file, restval=""), 2):
                if row.get("input_shapes") and "api_name" not in row:
                    yield row | {
                        "testcase_name": row.get("testcase_name") or f"{path.name}:{number}"
                    }


class _Literals(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(_WORDS.get(node.id.lower(), node.id))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) == "float":
            return ast.Constant(float(ast.literal_eval(node.args[0])))
        return node


def _cell(row: Row, column: str, default: Any = ()) -> Any:
    """A Python literal, in which inf and nan stand bare. Nothing in it is run."""
    text = (row.get(column) or "").strip()
    try:
        value = ast.literal_eval(_Literals().visit(ast.parse(text, mode="eval"))) if text else None
    except (SyntaxError, ValueError, TypeError, IndexError, RecursionError):
        raise UnusableError(f"its {column} cannot be read") from None
    return default if value is None else value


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
    dtype = _DTYPE_ALIASES.get(str(name), str(name))
    try:
        _abi.code_of("dtype", dtype)
        _arrays.item_size(dtype)
    except (TypeError, ImportError):
        raise UnusableError(f"there is no dtype {dtype} here") from None
    return dtype


def _operands(row: Row, side: str, ports: Sequence[Port]) -> list[tuple[Operand, int]]:
    """Each with its place in its port."""
    shapes = _cell(row, f"{side}_shapes")
    if _depth(shapes) == 1 and any(isinstance(length, int) for length in shapes):
        shapes = [shapes]
    if len(ports) == 1 and ports[0].presence == "list" and _depth(shapes) == 2:
        shapes = [shapes]
    dtypes, formats = _cell(row, f"{side}_dtypes"), _cell(row, f"{side}_formats")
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


def _require_for_chip(row: Row, definition: Definition) -> None:
    if not _cell(row, "is_enabled", True):
        raise UnusableError("the table disables it")
    listed = _cell(row, "soc_series")
    chips = [str(name).lower() for name in ([listed] if isinstance(listed, str) else listed)]
    if chips and soc_name(definition).lower() not in (_SOC_ALIASES.get(x, x) for x in chips):
        raise UnusableError("it is for another chip")


def _tolerances(row: Row, outputs: Sequence[Operand]) -> dict[int, Tolerance]:
    """A pair is the relative tolerance and the share of elements that may miss it."""
    pairs, absolute = _cell(row, "precision_tolerances"), _cell(row, "absolute_precision", None)
    found = {}
    for output in outputs:
        pair = _entry(pairs, 1, output.port)
        if _is_sequence(pair) and len(pair) > 1 and pair[0] is not None:
            found[output.port] = Tolerance(pair[0], _entry(absolute, 0, output.port), pair[1] or 0)
    return found


def _attributes(given: dict[str, Any], definition: Definition) -> dict[str, Any]:
    values = {}
    for name, attribute in definition.attributes.items():
        value = given.get(name)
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
    _require_for_chip(row, definition)
    inputs = _operands(row, "input", definition.inputs)
    outputs = [operand for operand, _place in _operands(row, "output", definition.outputs)]
    if size_of([operand for operand, _place in inputs] + outputs) > settings.max_elements:
        raise UnusableError(TOO_LARGE)

    name, given = row["testcase_name"], dict(_cell(row, "attributes", {}))
    random = np.random.default_rng([settings.seed, zlib.crc32(name.encode())])
    ranges, tensors = _cell(row, "input_data_ranges"), []
    for operand, place in inputs:
        dtype, shape = str(operand.dtype), operand.shape or ()
        span = _entry(ranges, 1, operand.port, place)
        array = _arrays.sample(
            random, dtype, shape, span if _is_sequence(span) and span else [None]
        )
        # An input that the host reads, such as a list of axes, has its value among the attributes.
        value = given.get(definition.inputs[operand.port].name)
        if value is not None:
            array = _arrays.convert(value, dtype)
            array = array.reshape(shape) if array.size == math.prod(shape) else array
        tensors.append(Tensor(operand.port, dtype, array, operand.format))

    known = {*definition.attributes, *(port.name for port in definition.inputs)}
    remarks = {key: value for key, value in given.items() if key not in known}
    for column in row:
        if column and "_ori_" in column and _cell(row, column):
            remarks[column] = _cell(row, column)
    return Case(
        name,
        tensors,
        _attributes(given, definition) | dict(settings.attributes),
        outputs=outputs,
        tolerances=_tolerances(row, outputs),
        shortened=frozenset(np.ravel(_cell(row, "output_shape_unknown_indexes")).tolist()),
        remarks=remarks,
    )
