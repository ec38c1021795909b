"""<asccpu/loader.h> for ctypes, so that `asccpu test` runs on any Python, with no module built."""

import ctypes
import enum
import functools
import importlib
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_int64, c_void_p
from ctypes import c_uint16 as u16
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from typing import Any

MAX_RANK = 8
DIFFERENCES_LISTED = 8
MISHAP_CUT_SHORT = 1


class Status(enum.IntEnum):
    OK = 0
    ARGUMENT = 1
    DTYPE = 2
    MEMORY = 4
    CHECK = 10
    BUILD = 12
    REFUSED = 13
    CRASH = 14
    TIMEOUT = 15


class Goal(enum.IntEnum):
    RUN = 0
    DESCRIBE = 1
    INFER = 2
    TILE = 3
    COVERAGE = 6
    KEYS = 7


class Stage(enum.IntEnum):
    BUILD = 1
    ARGUMENTS = 3
    SHAPES = 5
    KERNEL = 7
    LISTS = 8


class Flag(enum.IntFlag):
    EXPLAIN = 1
    SANITIZE = 2
    COVERAGE = 4
    CAPTURE = 8


def _struct(title: str, /, **fields: Any) -> Any:
    return type(title, (ctypes.Structure,), {"_fields_": list(fields.items())})


# fmt: off
Tensor = _struct(
    "asc_tensor", data=c_void_p, dtype=c_int, rank=u32, shape=c_int64 * MAX_RANK,
    strides=c_int64 * MAX_RANK, reserved=u64 * 2)
LaunchOptions = _struct(
    "asc_launch_options", cores=u32, threads=u32, platform=c_int, isa=c_int, pin=c_int, check=c_int,
    stack_bytes=u64, workspace_bytes=u64, workspace=c_void_p, trace=c_char_p, buffers=c_void_p,
    buffer_count=u64, report=c_int, ub_bytes=u32, kind=c_int, allowed=u32, cube_kernel=c_void_p,
    reserved=u64 * 8)
OpenOptions = _struct(
    "asc_open_options", name=c_char_p, includes=POINTER(c_char_p), defines=POINTER(c_char_p),
    checkouts=POINTER(c_char_p), platform=c_int, flags=u32, reserved=u64 * 8)
Port = _struct(
    "asc_port", name=c_char_p, presence=c_int, in_any_column=u32, dtypes=POINTER(c_int),
    dtype_count=u64, reserved=u64 * 4)
Attribute = _struct(
    "asc_attribute", name=c_char_p, type=c_int, is_list=u16, is_required=u16, items=c_void_p,
    count=u64, reserved=u64 * 2)
Definition = _struct(
    "asc_definition", name=c_char_p, kernel_file=c_char_p, kernel_entry=c_char_p, chip=c_char_p,
    platform=c_int, inputs=POINTER(Port), outputs=POINTER(Port), input_count=u64, output_count=u64,
    attributes=POINTER(Attribute), attribute_count=u64, tiling_keys=POINTER(u64),
    tiling_key_count=u64)
Operand = _struct(
    "asc_operand", tensor=Tensor, port=u32, has_shape=u32, format=c_char_p, name=c_char_p,
    reserved=u64 * 2)
Call = _struct(
    "asc_call", goal=c_int, inputs=c_void_p, input_count=u64, outputs=c_void_p, output_count=u64,
    attributes=c_void_p, attribute_count=u64, launch=c_void_p, timeout=c_double,
    reserved=u64 * 8)
Finding = _struct(
    "asc_call_finding", kind=c_char_p, severity=c_char_p, file=c_char_p, line=u32, block=c_int32,
    message=c_char_p, fix=c_char_p, reserved=u64 * 4)
Result = _struct(
    "asc_call_result", status=c_int, stage=c_int, message=c_char_p, printed=c_char_p,
    logged=c_char_p, definition=POINTER(Definition), outputs=POINTER(Operand), output_count=u64,
    findings=POINTER(Finding), finding_count=u64, report=c_char_p, raw_pointers=u64, platform=c_int,
    cores=u32, block_dim=u32, has_data=u32, tiling_key=u64, workspace_bytes=u64,
    tiling_data=c_void_p, tiling_bytes=u64, tiling_fields=c_char_p, template_arguments=c_char_p,
    ub_map=c_char_p, coverage=c_char_p, seconds=c_double, mishaps=u64)
Tolerance = _struct(
    "asc_tolerance", relative=c_double, absolute=c_double, share=c_double, limit=c_double,
    reserved=u64 * 4)
Differences = _struct(
    "asc_differences", count=u64, first=u64 * DIFFERENCES_LISTED, are_tolerable=u64,
    reserved=u64 * 4)
# fmt: on

# The result's type, and then the arguments'.
_FUNCTIONS: dict[str, list[Any]] = {
    "asc_last_error": [c_char_p],
    "asc_dtype_name": [c_char_p, c_int],
    "asc_dtype_from_name": [c_int, c_char_p, POINTER(c_int)],
    "asc_dtype_size": [ctypes.c_size_t, c_int],
    "asc_dtype_widened": [c_int, c_int],
    "asc_storage_widen": [c_int, c_int, c_void_p, c_void_p, u64],
    "asc_storage_narrow": [c_int, c_int, c_void_p, c_void_p, u64],
    "asc_platform_name": [c_char_p, c_int],
    "asc_platform_from_name": [c_int, c_char_p, POINTER(c_int)],
    "asc_finding_name": [c_char_p, c_int],
    "asc_operator_open": [c_int, c_char_p, POINTER(OpenOptions), POINTER(c_void_p)],
    "asc_operator_close": [None, c_void_p],
    "asc_operator_start": [c_int, c_void_p, POINTER(Call), POINTER(c_void_p)],
    "asc_job_wait": [ctypes.c_bool, c_void_p, c_double],
    "asc_job_result": [POINTER(Result), c_void_p],
    "asc_job_free": [None, c_void_p],
    "asc_tolerance_of": [Tolerance, c_int],
    "asc_tensor_differences": [c_int, *map(POINTER, (Tensor, Tensor, Tolerance, Differences))],
}

# The command names its own library. The package reaches the one that its module is linked to.
library_path: str | None = None


@functools.cache
def library() -> Any:
    loaded = ctypes.CDLL(library_path or importlib.import_module("asccpu._native").__file__)
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded


def text(raw: bytes | None) -> str:
    return raw.decode(errors="replace") if raw else ""


def error_type(status: int) -> type[Exception]:
    return {Status.DTYPE.value: TypeError, Status.MEMORY.value: MemoryError}.get(status, ValueError)


def require(status: int) -> None:
    if status:
        raise error_type(status)(text(library().asc_last_error()))


@functools.cache
def code_of(kind: str, name: str) -> int:
    """Of a "dtype" or a "platform"."""
    code = c_int()
    require(getattr(library(), f"asc_{kind}_from_name")(name.encode(), code))
    return code.value


@functools.cache
def finding_bits(names: tuple[str, ...]) -> int:
    known = {name_of("finding", code): 1 << code for code in range(1, 32)}
    for name in names:
        if not name or name not in known:
            raise ValueError(f"'{name}' is none of the findings: {' '.join(filter(None, known))}")
    return sum({known[name] for name in names})


@functools.cache
def name_of(kind: str, code: int) -> str:
    return text(getattr(library(), f"asc_{kind}_name")(code))
