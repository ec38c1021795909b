"""A reference: a function of the user's, or the one in the folder's tests/assets/golden.py."""

import importlib.util
import inspect
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from .._definition import Definition
from .._handle import Operand
from .._loading import group
from . import _arrays
from ._case import Case, Tensor, TestError

Function = Callable[..., Any]

_SOC_NAMES = {"ascend910b": "Ascend910B", "ascend310p": "Ascend310P", "ascend310b": "Ascend310B"}
_importing = threading.Lock()


def soc_name(definition: Definition) -> str:
    return _SOC_NAMES.get(definition.chip, definition.chip.capitalize())


def _import(path: Path) -> ModuleType:
    """As a script would be, it can import what lies beside it."""
    name = f"asccpu_reference_{abs(hash(path.resolve()))}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or not spec or not spec.loader:
        raise TestError(f"{path} is no Python file")
    with _importing:
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        folder = str(path.resolve().parent)
        sys.path.insert(0, folder)
        try:
            spec.loader.exec_module(module)
        except ModuleNotFoundError as error:
            raise TestError(f"{path} needs {error.name}, which {sys.executable} lacks") from None
        except (Exception, SystemExit):
            raise TestError(f"{path} cannot be imported:\n{traceback.format_exc(-2)}") from None
        finally:
            sys.path.remove(folder)
            sys.path.append(folder)
    return module


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _pick(module: ModuleType, table: Any, names: Sequence[str]) -> Any:
    """Of a table from operators to names in the module, the entry for this one."""
    if not isinstance(table, Mapping):
        return None
    entries = [value for key, value in table.items() if _plain(key) in map(_plain, names)]
    entries += [value for key, value in table.items() if not key.startswith(("aclnn", "torch"))]
    entry = next(iter(entries), None)
    return getattr(module, entry, None) if isinstance(entry, str) else entry


def _listed(module: ModuleType, table: str, method: str, names: Sequence[str]) -> Function | None:
    function = _pick(module, getattr(module, table, {}).get("kernel"), names)
    return function or getattr(
        _pick(module, getattr(module, "__spec__", None), names), method, None
    )


def _strings(code: CodeType) -> Iterator[str]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _strings(constant)
        elif isinstance(constant, str):
            yield constant


@dataclass(frozen=True)
class Callee:
    """A function, and the keywords that it takes."""

    function: Function
    named: frozenset[str]  # its parameters, and the strings that it may look up in **kwargs
    takes_any: bool
    required: tuple[str, ...]  # by position; past these, an absent input is left out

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
        return cls(function, frozenset(named), takes_any, required)

    def __call__(
        self, definition: Definition, case: Case, outputs: Sequence[Operand], is_shipped: bool
    ) -> Any:
        inputs = list(group(definition.inputs, [(x.port, x.array.copy()) for x in case.inputs]))
        defaults = {x.name: x.default for x in definition.attributes.values() if not x.is_required}
        keywords = {}
        for name, value in (defaults | case.attributes).items():
            word = name if name in self.named or f"{name}_" not in self.named else f"{name}_"
            if self.takes_any or word in self.named:
                keywords[word] = value
        least = sum(name not in keywords for name in self.required)
        while len(inputs) > least and inputs[-1] is None:
            inputs.pop()
        for name, value in (_context(definition, case, outputs) | case.remarks).items():
            if name in self.named or (is_shipped and self.takes_any):
                keywords.setdefault(name, value)
        with np.errstate(all="ignore"):
            return self.function(*inputs, **keywords)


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

    def expected(self, definition: Definition, case: Case, outputs: Sequence[Operand]) -> list[Any]:
        """A value for each output tensor, or None where the reference has no opinion."""
        value = self.compute(definition, case, outputs, self.is_shipped)
        if isinstance(value, tuple) and len(outputs) > 1:  # its items may be plain numbers
            return [leaf for item in value for leaf in _flatten(item)]
        return _flatten(value)

    def repaired(self, definition: Definition, case: Case) -> list[Tensor]:
        if not self.repair:
            return case.inputs
        arrays = _flatten(self.repair(definition, case, case.outputs, self.is_shipped))
        return [
            tensor._replace(array=_arrays.convert(array, tensor.dtype))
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
    module = _import(Path(path))
    if not callable(getattr(module, name, None)):
        raise TestError(f"{path} has no function {name}")
    return from_function(getattr(module, name), getattr(module, f"{name}_inputs", None))


def shipped(folder: Path, definition: Definition) -> Reference | None:
    path = folder / "tests/assets/golden.py"
    if not path.exists():
        return None
    module, names = _import(path), (definition.name, folder.name)
    compute = _listed(module, "__golden__", "golden", names)
    for name, value in vars(module).items():
        if not compute and _plain(name) in ("golden", *(f"{_plain(x)}golden" for x in names)):
            compute = value
    if not callable(compute):
        raise TestError(f"{path} names no function for the kernel in __golden__ or __spec__")
    repair = _listed(module, "__input__", "customize_inputs", names)
    for other in sorted(path.parent.glob("input*.py")):
        repair = repair or _listed(_import(other), "__input__", "customize_inputs", names)
    title = str(path.relative_to(folder))
    return Reference(title, Callee.of(compute), Callee.of(repair) if repair else None, True)
