"""The rows and cells of a case table, as a spreadsheet or an editor saved it."""

import ast
import csv
import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._case import TestError

_WORDS = {"inf": math.inf, "nan": math.nan, "true": True, "false": False, "none": None}
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: lambda a, b: a**b if abs(b) <= 1024 and abs(a) < 2**64 else math.pow(a, b),
}
_HEADER = re.compile(r"\binput[_ ]shapes\b", re.IGNORECASE)
# Of tables for the aclnn call or a framework, and of an older tool's.
_OTHER_HEADER = re.compile(r"\b(api_name|stc_inputs)\b")
_DECIMAL_COMMA = re.compile(r"\d+,\d+(e[-+]?\d+)?", re.IGNORECASE)


class MalformedError(Exception):
    """A row that cannot be read. The message says why."""


class _Literals(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(_WORDS.get(node.id.lower(), node.id))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) == "float":
            return ast.Constant(float(ast.literal_eval(node.args[0])))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        left, right = (ast.literal_eval(self.visit(side)) for side in (node.left, node.right))
        if not all(isinstance(side, int | float | complex) for side in (left, right)):
            raise TypeError
        return ast.Constant(_ARITHMETIC[type(node.op)](left, right))


@dataclass(frozen=True)
class Row:
    place: str  # FILE:LINE
    cells: dict[str, str]
    surplus: int  # of cells past the header's

    @property
    def name(self) -> str:
        return self.cells.get("testcase_name") or self.place

    def get(self, column: str, default: Any = ()) -> Any:
        """A Python literal, in which inf and nan stand bare. Nothing in it is run."""
        if self.surplus:
            raise MalformedError("it has more cells than the header: quote those with commas")
        text = self.cells.get(column, "")
        if column == "absolute_precision" and _DECIMAL_COMMA.fullmatch(text):
            text = text.replace(",", ".")
        try:
            tree = _Literals().visit(ast.parse(text or "None", mode="eval"))
            value = ast.literal_eval(tree)
        except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
            raise MalformedError(f"its {column} is no Python literal: {text[:60]}") from None
        return default if value is None else value


def _rows_of(path: Path, name: str) -> Iterator[Row]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise TestError(f"{name} is not UTF-8: save it as CSV in that encoding")
    lines = text.split("\n")
    start = next((n for n, line in enumerate(lines) if _HEADER.search(line)), None)
    if _OTHER_HEADER.search(lines[start or 0]):
        return
    if start is None:
        raise TestError(f"{name} has no header with the column input_shapes")
    delimiter = max(",;\t|", key=lines[start].count)
    body = (f"{line}\n" for line in lines[start:])
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True)
    header = [cell.strip().lower().replace(" ", "_") for cell in next(reader)]
    for column in filter(None, header):
        if header.count(column) > 1:
            raise TestError(f"{name} has the column {column} twice")
    for record in reader:
        cells = [cell.strip() for cell in record]
        named = dict(zip(header, cells, strict=False))
        is_remark = sum(map(bool, cells)) <= 1 or cells[0].startswith("#")
        if not is_remark and not _HEADER.fullmatch(named.get("input_shapes", "")):
            yield Row(
                f"{name}:{start + reader.line_num}", named, sum(map(bool, cells[len(header) :]))
            )


def rows(folder: Path) -> list[Row]:
    """Those for the kernel, of all the tables under tests/st."""
    csv.field_size_limit(1 << 30)
    found: list[Row] = []
    for path in sorted(folder.glob("tests/st/**/*.[cC][sS][vV]")):
        if not path.name.startswith((".", "~")):  # an editor's own
            found += _rows_of(path, str(path.relative_to(folder)))
    return found
