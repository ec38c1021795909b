"""A reference: a Python function that gives what the operator should."""

import importlib.util
import inspect
import math
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from .._definition import Definition
from .._handle import Operand
from .._loading import group
from . import _arrays
from ._case import Case, Tensor, TestError, Tolerance

Function = Callable[..., Any]

_SOC_NAMES = {"ascend910b": "Ascend910B", "ascend310p": "Ascend310P", "ascend310b": "Ascend310B"}
# References share NumPy's seed and their own globals, so only one runs at a time.
_turn = threading.RLock()


def soc_name(definition: Definition) -> str:
    return _SOC_NAMES.get(definition.chip, definition.chip.capitalize())


def spellings(attribute: str) -> tuple[str, ...]:
    """For one whose name Python or NumPy has taken."""
    return attribute, f"{attribute}_", f"{attribute}_in__"


def import_file(path: Path, **given: object) -> ModuleType:
    """As a script would be, it can import what lies beside it."""
    name = f"asccpu_reference_{abs(hash(path.resolve()))}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or not spec or not spec.loader:
        raise TestError(f"{path} is no Python file")
    with _turn:
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        vars(module).update(given)
        folder = str(path.resolve().parent)
        sys.path.insert(0, folder)
        before = set(sys.modules)
        try:
            spec.loader.exec_module(module)
        except ModuleNotFoundError as error:
            raise TestError(f"{path} needs {error.name}, which {sys.executable} lacks") from None
        except (Exception, SystemExit):
            raise TestError(f"{path} cannot be imported:\n{traceback.format_exc(-2)}") from None
        finally:
            sys.path.remove(folder)
            sys.path.append(folder)
            # The next folder's helpers may have the same names.
            for added in set(sys.modules) - before:
                if Path(getattr(sys.modules[added], "__file__", None) or "").parent == Path(folder):
                    del sys.modules[added]
    return module


def _strings(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _strings(constant)
        elif isinstance(constant, str):
            yield constant


def _as_shipped(tensor: Tensor) -> Any:
    """The repositories' references take a complex32 as two halves, and eight uint1 as a byte."""
    array = tensor.array
    if tensor.dtype == "complex32":
        return np.stack([array.real, array.imag], -1).astype(np.float16)
    return np.packbits(array, bitorder="little") if tensor.dtype == "uint1" else array.copy()


def _from_shipped(value: Any, dtype: str | None, shape: tuple[int, ...] | None) -> Any:
    """The reverse. They may also give an 8-bit float as its bits."""
    if not isinstance(value, np.ndarray) or not dtype:
        return value
    if dtype == "complex32" and value.dtype.kind == "f" and value.shape[-1:] == (2,):
        return value.astype(np.float32).copy().view(np.complex64)[..., 0]
    if value.dtype == np.uint8 and dtype == "uint1" and shape is not None:
        count = math.prod(shape)
        is_packed = value.size == -(-count // 8)
        return np.unpackbits(value, count=count, bitorder="little") if is_packed else value
    if value.dtype == np.uint8 and "float8" in dtype:
        raw, _address = _arrays.new_raw(dtype, ())
        return _arrays.from_raw(value.view(raw.dtype), dtype)
    return value


@dataclass(frozen=True)
class Callee:
    """A function, and the keywords that it takes."""

    function: Function
    named: frozenset[str]  # its parameters, and the strings that it may look up in **kwargs
    takes_any: bool
    required: tuple[str, ...]  # by position; past these, an absent input is left out
    derived: frozenset[str] = frozenset()  # parameters that are None unless given
    works_in_place: bool = False  # if it returns None

    @classmethod
    def of(cls, function: Function) -> "Callee":
        if isinstance(function, np.ufunc) or inspect.isbuiltin(function):
            return cls(function, frozenset(), False, ())
        parameters = inspect.signature(function).parameters.values()
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
        code = getattr(function, "__code__", None)
        named = {each.name for each in parameters} | set(
            _strings(code) if takes_any and code else ()
        )
        by_place = [x for x in parameters if x.kind in (x.POSITIONAL_ONLY, x.POSITIONAL_OR_KEYWORD)]
        required = tuple(x.name for x in by_place if x.default is x.empty)
        derived = frozenset(x.name for x in parameters if x.default is None)
        return cls(function, frozenset(named), takes_any, required, derived)

    def __call__(
        self, definition: Definition, case: Case, outputs: Sequence[Operand], is_shipped: bool
    ) -> Any:
        arrays = [(x.port, _as_shipped(x) if is_shipped else x.array.copy()) for x in case.inputs]
        inputs = list(group(definition.inputs, arrays))
        names = [port.name for port in definition.inputs]
        if is_shipped and set(self.required[: len(names)]) == set(names):  # in an order of its own
            inputs = [inputs[names.index(name)] for name in self.required[: len(names)]]
        defaults = {
            x.name: x.default
            for x in definition.attributes.values()
            if not x.is_required and not (is_shipped and x.name in self.derived)
        }
        keywords = {}
        for name, value in (defaults | case.attributes).items():
            word = next((x for x in spellings(name) if x in self.named), name)
            if self.takes_any or word in self.named:
                keywords[word] = value
        least = sum(name not in keywords for name in self.required)
        while len(inputs) > least and inputs[-1] is None:
            inputs.pop()
        for name, value in (_context(definition, case, outputs) | case.remarks).items():
            if name in self.named or (is_shipped and self.takes_any):
                keywords.setdefault(name, value)
        with _turn, np.errstate(all="ignore"):
            value = self.function(*inputs, **keywords)
        return inputs if value is None and self.works_in_place else value


def _context(definition: Definition, case: Case, outputs: Sequence[Operand]) -> dict[str, Any]:
    """What the repositories' own test tool tells a reference."""
    inputs = [Operand(x.port, x.dtype, x.array.shape, x.format) for x in case.inputs]
    soc = soc_name(definition)
    context: dict[str, Any] = {"short_soc_version": soc, "full_soc_version": soc}
    context["testcase_name"] = case.name
    for side, ports, operands in (
        ("input", definition.inputs, inputs),
        ("output", definition.outputs, outputs),
    ):
        context[f"{side}_dtypes"] = group(ports, [(x.port, x.dtype) for x in operands])
        for prefix in side, f"{side}_ori":
            context[f"{prefix}_shapes"] = group(ports, [(x.port, x.shape) for x in operands])
            context[f"{prefix}_formats"] = group(
                ports, [(x.port, x.format or "ND") for x in operands]
            )
    return context


def _flatten(value: Any) -> list[Any]:
    if isinstance(value, list | tuple) and not (value and all(map(np.isscalar, value))):
        return [leaf for item in value for leaf in _flatten(item)]
    return [value]


@dataclass(frozen=True)
class Reference:
    title: str
    compute: Callee
    repair: Callee | None = None  # makes random inputs valid
    is_shipped: bool = False
    tolerances: Mapping[str, Tolerance] = field(default_factory=dict)  # by dtype
    # Both take the outputs and then the expected values.
    prepare: Function | None = None
    compare: Function | None = None

    def review(self, ours: list[Any], wanted: list[Any]) -> tuple[list[Any], list[Any], str | None]:
        """Both sides as they are to be compared. If the reference compares them itself, also what
        it objects to, or ""."""
        if not self.prepare and not self.compare:
            return ours, wanted, None
        both = [array.copy() for array in (*ours, *wanted)]
        with _turn:
            both = list((self.prepare(*both) if self.prepare else None) or both)
            results = _flatten(self.compare(*both)) if self.compare else None
        failed = [f"its compare function gives {x}" for x in results or () if not x["pass"]]
        return both[: len(ours)], both[len(ours) :], "\n".join(failed) if results else None

    def expected(self, definition: Definition, case: Case, outputs: Sequence[Operand]) -> list[Any]:
        """A value for each output tensor, or None where the reference has no opinion."""
        value = self.compute(definition, case, outputs, self.is_shipped)
        is_split = isinstance(value, tuple) and len(outputs) > 1  # its items may be plain numbers
        values = (
            [leaf for item in value for leaf in _flatten(item)] if is_split else _flatten(value)
        )
        for index, output in enumerate(outputs[: len(values)] if self.is_shipped else ()):
            values[index] = _from_shipped(values[index], output.dtype, output.shape)
        return values

    def repaired(self, definition: Definition, case: Case) -> list[Tensor]:
        if not self.repair:
            return case.inputs
        repair = replace(self.repair, works_in_place=True)
        arrays = _flatten(repair(definition, case, case.outputs, self.is_shipped))
        return [
            tensor._replace(
                array=_arrays.convert(
                    _from_shipped(array, tensor.dtype, tensor.array.shape), tensor.dtype
                )
            )
            for tensor, array in zip(case.inputs, [x for x in arrays if x is not None], strict=True)
        ]


def from_function(function: Function, repair: Function | None = None) -> Reference:
    title = getattr(function, "__name__", repr(function))
    return Reference(title, Callee.of(function), Callee.of(repair) if repair else None)


def from_file(word: str) -> Reference:
    """FILE.py:FUNCTION. FUNCTION_inputs, if the file has it, repairs the inputs."""
    path, colon, name = word.rpartition(":")
    if not colon or not name.isidentifier():
        raise TestError(f"a reference is FILE.py:FUNCTION, not '{word}'")
    module = import_file(Path(path))
    if not callable(getattr(module, name, None)):
        raise TestError(f"{path} has no function {name}")
    return from_function(getattr(module, name), getattr(module, f"{name}_inputs", None))
