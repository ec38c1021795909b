"""asccpu.load: an Ascend C operator's sources as a Python function."""

import copy
import inspect
import keyword
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from . import _operands, _options
from ._abi import Goal, Stage, Status
from ._definition import Definition, Port
from ._dtypes import numpy_dtype, our_name, torch_dtype
from ._handle import Finding, Handle, Operand, Outcome, Sources
from ._options import Options

PathLike: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Output:
    """What replaces an output's inference, where that is missing or wrong."""

    shape: Sequence[int] | None = None
    dtype: Any = None


@dataclass(frozen=True)
class Result:
    outputs: tuple[Any, ...]
    findings: list[Finding]
    tiling_key: int
    block_dim: int


def array_operand(port: int, dtype: str, array: Any, layout: str | None = None) -> Operand:
    strides = tuple([stride // array.itemsize for stride in array.strides])
    return Operand(port, dtype, array.shape, layout, array.ctypes.data, strides, array)


def _new_array(dtype: str, shape: tuple[int, ...]) -> tuple[Any, int]:
    array = np.empty(shape, numpy_dtype(dtype))
    return array, array.ctypes.data


def _new_tensor(dtype: str, shape: tuple[int, ...]) -> tuple[Any, int]:
    torch = sys.modules["torch"]
    tensor = torch.empty(shape, dtype=torch_dtype(dtype), device="cpu")
    return tensor, tensor.data_ptr()


def _dtype_name(dtype: Any) -> str:
    name = str(dtype)
    return our_name(name if isinstance(dtype, str) or "torch" in name else str(np.dtype(dtype)))


def _read_input(definition: Definition, port: int, value: Any) -> Operand:
    given, declared = _operands.read(value), definition.inputs[port].dtypes
    is_mask = given.dtype == "bool" and "uint1" in declared and "bool" not in declared
    dtype = "uint1" if is_mask else our_name(given.dtype)
    if isinstance(given, _operands.NumpyOperand):
        return array_operand(port, dtype, given.array)
    tensor = given.array
    shape = tuple(tensor.shape)
    return Operand(port, dtype, shape, None, tensor.data_ptr(), tensor.stride(), tensor)


def _typed(definition: Definition, port: int, value: Any, others: Sequence[Operand]) -> Any:
    """Python's numbers have no dtype, and take the first that goes with the arrays."""
    array = np.asarray(value)
    for column in range(definition.column_count):
        if all(x.dtype in definition.inputs[x.port].dtypes_in(column) for x in others):
            for name in filter(None, definition.inputs[port].dtypes_in(column)):
                if array.dtype.kind != "f" or "float" in name or "complex" in name:
                    return np.array(value, numpy_dtype(name))
    return array


def _read_inputs(definition: Definition, values: Mapping[int, Any]) -> list[Operand]:
    operands: list[Operand] = []
    untyped: list[tuple[int, int, Any]] = []
    for index, port in enumerate(definition.inputs):
        value = values.get(index)
        if value is None:
            if port.presence == "required" or (port.presence == "list" and index not in values):
                raise TypeError(f"{definition.name}() is missing the input '{port.name}'")
            continue
        if port.presence == "list" and not isinstance(value, list | tuple):
            raise TypeError(f"the input '{port.name}' is a list, not {type(value).__name__}")
        for item in value if port.presence == "list" else [value]:
            if type(item) in (bool, int, float, complex, list, tuple):
                untyped.append((len(operands) + len(untyped), index, item))
            else:
                operands.append(_read_input(definition, index, item))
    arrays = list(operands)
    for place, index, item in untyped:
        array = _typed(definition, index, item, arrays)
        operands.insert(place, _read_input(definition, index, array))
    return operands


def group(ports: Sequence[Port], items: Iterable[tuple[int, Any]]) -> tuple[Any, ...]:
    """A value for each port: its item, a list of them, or None."""
    values: list[Any] = [[] if port.presence == "list" else None for port in ports]
    for index, item in items:
        if ports[index].presence == "list":
            values[index].append(item)
        else:
            values[index] = item
    return tuple(values)


def _identifier(name: str) -> str:
    word = "".join(letter if letter.isalnum() else "_" for letter in name)
    return f"{word}_" if keyword.iskeyword(word) else word if word.isidentifier() else f"_{word}"


def _signature(definition: Definition) -> inspect.Signature:
    kind = inspect.Parameter
    parameters: dict[str, inspect.Parameter] = {}
    for index, port in enumerate(definition.inputs):
        is_last = all(later.presence == "optional" for later in definition.inputs[index:])
        name = _identifier(port.name)
        parameters[name] = kind(
            name, kind.POSITIONAL_OR_KEYWORD, default=None if is_last else kind.empty
        )
    for attribute in definition.attributes.values():
        name = _identifier(attribute.name)
        default = kind.empty if attribute.is_required else attribute.default
        parameters.setdefault(name, kind(name, kind.KEYWORD_ONLY, default=default))
    return inspect.Signature(list(parameters.values()))


def _docstring(definition: Definition, signature: inspect.Signature, folder: str) -> str:
    lines = [f"{definition.name}{signature}", "", f"The Ascend C operator in {folder}."]
    marks = {"required": "", "optional": "optional; ", "list": "a list; "}
    for title, ports in ("Inputs", definition.inputs), ("Outputs", definition.outputs):
        lines += ["", f"{title}:"]
        for port in ports:
            dtypes = ", ".join(dict.fromkeys(filter(None, port.dtypes))) or "any dtype"
            lines.append(f"    {port.name}: {marks[port.presence]}{dtypes}")
    if definition.attributes:
        lines += ["", "Attributes:"]
    for each in definition.attributes.values():
        default = "required" if each.is_required else f"{each.default!r} by default"
        lines.append(f"    {each.name}: {each.type_name}, {default}")
    return "\n".join(lines)


class Operator:
    """What asccpu.load returns. Call it with the inputs by position or name, and the attributes
    by name."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._handles: dict[str | None, Handle] = {}
        self._outputs: dict[str, Any] = {}
        self._notes: set[str] = set()
        self.definition = self._handle(_options.current.get()).definition
        self.__name__ = self.__qualname__ = self.definition.name
        self.__signature__ = _signature(self.definition)
        self.__doc__ = _docstring(self.definition, self.__signature__, sources.folder)

    def __repr__(self) -> str:
        return f"<asccpu operator {self.__name__}{self.__signature__}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Operator, (self.sources,), {"_outputs": self._outputs}

    def __copy__(self) -> "Operator":
        twin = object.__new__(Operator)
        vars(twin).update(vars(self))
        return twin

    def __call__(self, /, *inputs: Any, **named: Any) -> Any:
        outcome, outputs = self._call(inputs, named, _options.current.get())
        if outcome.status:
            raise outcome.error()
        if outcome.findings:
            sys.stderr.write(outcome.report)
        return outputs[0] if len(outputs) == 1 else outputs

    def run(self, /, *inputs: Any, **named: Any) -> Result:
        """Call it under the checker, unless that is turned off. What it finds does not raise."""
        options = _options.current.get()
        if options.check is None and not os.environ.get("ASC_CHECK"):
            options = options._replace(check=True)
        outcome, outputs = self._call(inputs, named, options)
        if outcome.status not in (Status.OK, Status.CHECK):
            raise outcome.error()
        return Result(outputs, outcome.findings, outcome.tiling_key, outcome.block_dim)

    def with_outputs(self, /, **outputs: "Output | int | Sequence[Output] | None") -> "Operator":
        """The same operator, told about its outputs: an Output for one tensor, a length or a
        sequence of Output for a list, None for an optional one that is not wanted."""
        for name in outputs.keys() - {port.name for port in self.definition.outputs}:
            raise TypeError(f"{self.__name__} has no output '{name}'")
        twin = copy.copy(self)
        twin._outputs = self._outputs | outputs
        return twin

    def _handle(self, options: Options) -> Handle:
        handle = self._handles.get(options.platform)
        if handle is None:
            handle = self._handles.setdefault(options.platform, Handle(self.sources, options))
            self._relay(handle.notes)
        return handle

    def _relay(self, logged: str) -> None:
        """The loader's own notes are the same for every call, and are shown once."""
        for line in logged.splitlines(keepends=True):
            if line not in self._notes:
                sys.stderr.write(line)
            if line.startswith("asccpu: note: "):
                self._notes.add(line)

    def _bind(
        self, definition: Definition, inputs: Sequence[Any], named: Mapping[str, Any]
    ) -> tuple[dict[int, Any], dict[str, Any]]:
        if len(inputs) > len(definition.inputs):
            count = len(definition.inputs)
            raise TypeError(f"{self!r} takes {count} inputs by position, not {len(inputs)}")
        values, attributes = dict(enumerate(inputs)), {}
        ports = [port.name for port in definition.inputs] if named else []
        for word, value in named.items():
            name = (
                word if word in ports or word in definition.attributes else word.removesuffix("_")
            )
            if name in ports and ports.index(name) not in values:
                values[ports.index(name)] = value
            elif name in definition.attributes:
                attributes[name] = value
            else:
                trouble = "got two values for" if name in ports else "has no input or attribute"
                raise TypeError(f"{self!r} {trouble} '{word}'")
        for attribute in definition.attributes.values():
            if attribute.is_required and attribute.name not in attributes:
                raise TypeError(f"{self!r} is missing the attribute '{attribute.name}'")
        return values, attributes

    def _asked_outputs(self, definition: Definition) -> list[Operand]:
        operands = []
        for index, port in enumerate(definition.outputs if self._outputs else ()):
            if port.presence == "list" and port.name not in self._outputs:
                raise TypeError(f"with_outputs() must give the list '{port.name}' too")
            given = self._outputs.get(port.name, Output())
            many = [Output()] * given if isinstance(given, int) else given or []
            for each in [many] if isinstance(many, Output) else many:
                shape = None if each.shape is None else tuple(each.shape)
                dtype = None if each.dtype is None else _dtype_name(each.dtype)
                operands.append(Operand(index, dtype, shape))
        return operands

    def _call(
        self, inputs: Sequence[Any], named: Mapping[str, Any], options: Options
    ) -> tuple[Outcome, tuple[Any, ...]]:
        handle = self._handle(options)
        definition = handle.definition
        values, attributes = self._bind(definition, inputs, named)
        operands = _read_inputs(definition, values)
        gives_arrays = all(isinstance(operand.array, np.ndarray) for operand in operands)
        outcome = handle.call(
            Goal.RUN,
            operands,
            self._asked_outputs(definition),
            attributes,
            options=options,
            allocate=_new_array if gives_arrays else _new_tensor,
        )
        if outcome.printed:
            sys.stdout.write(outcome.printed)
        if outcome.logged and not outcome.status:
            self._relay(outcome.logged)
        if outcome.status == Status.ARGUMENT and outcome.stage in (Stage.SHAPES, Stage.LISTS):
            outcome.message += "; with_outputs() can say what the inference does not"
        return outcome, group(definition.outputs, [(x.port, x.array) for x in outcome.outputs])


def _paths(given: PathLike | Iterable[PathLike]) -> tuple[str, ...]:
    return tuple(map(os.path.abspath, [given] if isinstance(given, str | os.PathLike) else given))


def load(
    folder: PathLike,
    *,
    name: str | None = None,
    include: PathLike | Iterable[PathLike] = (),
    define: str | Iterable[str] | Mapping[str, object] = (),
    checkouts: PathLike | Iterable[PathLike] = (),
    sanitize: bool = False,
) -> Operator:
    """Compile the Ascend C operator in `folder`, which holds op_host/ and op_kernel/.

    `name` chooses among several operators. `include` are folders of headers, `define` are macros as
    "NAME" or "NAME=VALUE", and `checkouts` are other repositories that the sources depend on.
    Kernels are compiled when a call first needs them, and run in a helper process.
    """
    if isinstance(define, Mapping):
        define = [f"{macro}={value}" for macro, value in define.items()]
    macros = (define,) if isinstance(define, str) else tuple(define)
    whole = os.path.abspath(folder)
    return Operator(Sources(whole, name, _paths(include), macros, _paths(checkouts), sanitize))
