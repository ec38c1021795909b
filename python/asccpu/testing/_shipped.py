"""The reference that a folder ships in tests/assets, in the public repositories' conventions."""

import inspect
import pkgutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from .._definition import Definition
from . import _kit
from ._case import TestError, Tolerance
from ._reference import Callee, Function, Reference, import_file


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


def _by_name(module: ModuleType, names: Sequence[str], suffix: str) -> Any:
    wanted = suffix, *(_plain(name) + suffix for name in names)
    found = (value for name, value in vars(module).items() if _plain(name) in wanted)
    return next(filter(callable, found), None)


def _spec(module: ModuleType, names: Sequence[str]) -> Any:
    """A class that gathers the reference, the tolerances and the hooks."""
    return _pick(module, module.__spec__, names) or _by_name(module, names, "testspec")


def _member(spec: Any, name: str) -> Function | None:
    """It may be a function, a method, a class to call an object of, or a dotted name."""
    member = getattr(spec, name, None)
    if isinstance(member, str):
        member = pkgutil.resolve_name(member)
    elif inspect.isclass(member):
        member = member()
    elif inspect.isfunction(member) and list(inspect.signature(member).parameters)[:1] == ["self"]:
        member = getattr(spec(), name)
    return member if callable(member) else None


def _function(module: ModuleType, table: str, member: str, names: Sequence[str]) -> Function | None:
    listed = _pick(module, getattr(module, table, {}).get("kernel"), names)
    return listed or _member(_spec(module, names), member)


def _tolerances(spec: Any) -> dict[str, Tolerance]:
    """Standards that need a second device or statistics fall back on the usual one."""
    found = {}
    for dtype, rule in (getattr(spec, "tolerance", None) or {}).items():
        if rule.get("standard") == "binary_equal":
            found[dtype] = Tolerance(0, 0)
        elif rule.get("standard") == "quant":
            found[dtype] = Tolerance(0, 1, rule.get("ptol", 0))
        elif "rtol" in rule or "atol" in rule:
            share = 1 - rule.get("required_matched_ratio", 0.99)
            found[dtype] = Tolerance(rule.get("rtol"), rule.get("atol"), share)
    return found


def shipped(folder: Path, definition: Definition) -> Reference | None:
    path = folder / "tests/assets/golden.py"
    if not path.exists():
        return None
    _kit.stand_in()
    module = import_file(path, register_golden=_kit.register_golden)
    names = definition.name, folder.name
    compute = _function(module, "__golden__", "golden", names) or _by_name(module, names, "golden")
    compute = compute or _by_name(module, names, "")  # a table may misspell it
    if not callable(compute):
        raise TestError(f"{path} names no function for the kernel in __golden__ or __spec__")
    repair = _function(module, "__input__", "customize_inputs", names)
    for other in sorted(path.parent.glob("input*.py")):
        repair = repair or _function(import_file(other), "__input__", "customize_inputs", names)
    spec = _spec(module, names)
    return Reference(
        str(path.relative_to(folder)),
        Callee.of(compute),
        Callee.of(repair) if repair else None,
        is_shipped=True,
        tolerances=_tolerances(spec),
        prepare=_member(spec, "pre_compare"),
        compare=_member(spec, "compare"),
    )
