"""An open operator, and one call of it in the library's terms."""

import ctypes
import os
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _abi
from ._abi import Flag, Goal, Status
from ._definition import Definition, read_definition
from ._options import Options

# How soon a thread notices a signal that went to another.
_WAIT_SECONDS = 0.1
_CHECK_MODES = {None: 0, True: 1, False: 2, "strict": 3}
_OFF = 2


@dataclass(frozen=True)
class Finding:
    """What the checker found, or what ended a call: a "fault", a "crash" or a "timeout"."""

    kind: str
    severity: str
    file: str | None
    line: int | None
    block: int | None
    message: str
    fix: str | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        return f"{place}{self.severity}: {self.kind}: {self.message}"


class KernelError(ValueError):
    """A fault, a crash, a time-out or an error of the checker."""

    __module__ = "asccpu"

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)


class BuildError(ValueError):
    """An operator's sources cannot be found, compiled or linked."""

    __module__ = "asccpu"


@dataclass(frozen=True)
class Sources:
    folder: str
    name: str | None = None
    include: tuple[str, ...] = ()
    define: tuple[str, ...] = ()
    checkouts: tuple[str, ...] = ()
    sanitize: bool = False


class Operand(NamedTuple):
    """An input, what is asked of an output, or an output."""

    port: int
    dtype: str | None = None
    shape: tuple[int, ...] | None = None
    format: str | None = None
    address: int = 0
    strides: tuple[int, ...] = ()  # in elements
    array: Any = None  # holds the memory at `address`
    name: str = ""

    def packed(self) -> Any:
        shape = self.shape or ()
        if len(shape) > _abi.MAX_RANK:
            raise ValueError(f"a tensor has {len(shape)} axes; the limit is {_abi.MAX_RANK}")
        dtype = _abi.code_of("dtype", self.dtype) if self.dtype else 0
        tensor = _abi.Tensor(self.address, dtype, len(shape), shape, self.strides)
        layout = self.format.encode() if self.format else None
        return _abi.Operand(tensor, self.port, self.shape is not None, layout)


# Gives a packed array of a dtype and shape, and its address.
Allocator = Callable[[str, tuple[int, ...]], tuple[Any, int]]


@dataclass
class Outcome:
    status: int
    stage: int
    message: str
    printed: str
    logged: str
    report: str
    outputs: list[Operand]
    has_data: bool
    findings: list[Finding]
    tiling_key: int
    block_dim: int
    cores: int
    seconds: float
    is_cut_short: bool
    coverage: str
    definition: Definition | None

    @property
    def explanation(self) -> str:
        """The failure, and then what the compiler, the operator or the checker said of it."""
        return "\n".join(filter(None, (self.message, self.logged.rstrip(), self.report.rstrip())))

    def error(self) -> Exception:
        if self.status in (Status.CRASH, Status.TIMEOUT) or self.stage == _abi.Stage.KERNEL:
            return KernelError(self.explanation, self.findings)
        kind = BuildError if self.status == Status.BUILD else _abi.error_type(self.status)
        return kind(self.explanation)


def _read_finding(raw: Any) -> Finding:
    return Finding(
        _abi.text(raw.kind),
        _abi.text(raw.severity),
        os.fsdecode(raw.file) if raw.file else None,
        raw.line if raw.file else None,
        None if raw.block < 0 else raw.block,
        _abi.text(raw.message),
        _abi.text(raw.fix) or None,
    )


def _read_output(raw: Any, allocate: Allocator | None) -> Operand:
    tensor = raw.tensor
    dtype, shape = _abi.name_of("dtype", tensor.dtype), tuple(tensor.shape[: tensor.rank])
    array, address = None, 0
    if allocate:
        array, address = allocate(dtype, shape)
        ctypes.memmove(address, tensor.data, array.nbytes)
    return Operand(raw.port, dtype, shape, None, address, (), array, _abi.text(raw.name))


def _read_outcome(raw: Any, allocate: Allocator | None) -> Outcome:
    allocate = allocate if raw.has_data else None
    return Outcome(
        raw.status,
        raw.stage,
        _abi.text(raw.message),
        _abi.text(raw.printed),
        _abi.text(raw.logged),
        _abi.text(raw.report),
        [_read_output(raw.outputs[i], allocate) for i in range(raw.output_count)],
        bool(raw.has_data),
        [_read_finding(raw.findings[i]) for i in range(raw.finding_count)],
        raw.tiling_key,
        raw.block_dim,
        raw.cores,
        raw.seconds,
        bool(raw.mishaps & _abi.MISHAP_CUT_SHORT),
        os.fsdecode(raw.coverage or b""),
        read_definition(raw.definition[0]) if raw.definition else None,
    )


def _words(words: Sequence[str]) -> Any:
    encoded = [os.fsencode(word) for word in words]
    if any(b"\0" in word for word in encoded):
        raise ValueError("embedded null byte")
    return (ctypes.c_char_p * (len(words) + 1))(*encoded)


def _array(struct: Any, items: Sequence[Any]) -> Any:
    return (struct * len(items))(*items)


class Handle:
    """The host side is built by the time that this is made."""

    def __init__(self, sources: Sources, options: Options, flags: int = 0) -> None:
        self.threads = 0  # if it is set, they share the machine, and so are not pinned
        self.is_cancelled = False  # ends the calls of other threads
        self._library = _abi.library()
        self._pointer = ctypes.c_void_p()
        opening = _abi.OpenOptions(
            _words([sources.name])[0] if sources.name else None,
            _words(sources.include),
            _words(sources.define),
            _words(sources.checkouts),
            _abi.code_of("platform", options.platform) if options.platform else 0,
            flags | Flag.CAPTURE | (Flag.SANITIZE if sources.sanitize else 0),
        )
        folder = _words([sources.folder])[0]
        _abi.require(self._library.asc_operator_open(folder, opening, self._pointer))
        self.close = weakref.finalize(self, self._library.asc_operator_close, self._pointer)
        self.close.atexit = False  # a daemon thread may be in a call, and helpers end anyway
        outcome = self.call(Goal.DESCRIBE, options=options)
        if outcome.definition is None:
            raise outcome.error()
        self.definition = outcome.definition
        self.notes = outcome.logged

    def call(
        self,
        goal: Goal,
        inputs: Sequence[Operand] = (),
        outputs: Sequence[Operand] = (),
        attributes: Mapping[str, Any] | None = None,
        *,
        options: Options,
        allocate: Allocator | None = None,
    ) -> Outcome:
        values = [
            self.definition.attributes[name].pack(x) for name, x in (attributes or {}).items()
        ]
        arrays = (
            _array(_abi.Operand, [operand.packed() for operand in inputs]),
            _array(_abi.Operand, [operand.packed() for operand in outputs]),
            _array(_abi.Attribute, [value for value, _memory in values]),
        )
        launch = _abi.LaunchOptions(
            cores=options.cores or 0,
            platform=_abi.code_of("platform", options.platform) if options.platform else 0,
            check=_CHECK_MODES[options.check],
            threads=self.threads,
            pin=_OFF if self.threads else 0,
            report=_OFF,
            allowed=_abi.finding_bits(options.allow or ()),
        )
        call = _abi.Call(
            goal,
            *(word for array in arrays for word in (ctypes.addressof(array), len(array))),
            ctypes.addressof(launch),
            options.timeout or 0,
        )
        job = ctypes.c_void_p()
        try:
            _abi.require(self._library.asc_operator_start(self._pointer, call, job))
            while not self._library.asc_job_wait(job, _WAIT_SECONDS):
                if self.is_cancelled:
                    raise KeyboardInterrupt
            return _read_outcome(self._library.asc_job_result(job)[0], allocate)
        finally:
            self._library.asc_job_free(job)
