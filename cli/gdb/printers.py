"""gdb's printers for tensors, queues and the 16-bit floats. `source` this file.

They read memory and call nothing in the program, so they work on a core dump too. A local tensor's
elements and a queue's state are found through the library's debug information."""

import struct
from collections.abc import Iterator
from typing import Any

import gdb

_MEMORIES = ("UB", "L1", "L0A", "L0B", "L0C", "the bias table", "the fixpipe buffer")
_MEMORY_SHIFT = 27  # ASC_MEMORY_SHIFT
_GLOBAL_ELEMENTS_SHOWN = 8  # a global tensor has no end
_NO_BLOCK = "its contents need a running block, and libasccpu built with -g"


def _word(constant: Any) -> str:
    return str(constant).rpartition("ASC_")[2].removeprefix("BUFFER_")


def _block() -> Any:
    try:
        pointer = gdb.parse_and_eval("asc_current_block")
        return pointer.dereference() if pointer else None
    except gdb.error:
        return None


class Float16:
    def __init__(self, value: Any) -> None:
        self.value = value

    def to_string(self) -> str:
        bits = int(self.value["bits_"])
        if int(self.value.type.strip_typedefs().template_argument(0)) == 10:
            return f"{struct.unpack('e', struct.pack('H', bits))[0]:.5g}"
        return f"{struct.unpack('f', struct.pack('I', bits << 16))[0]:.4g}"


class _Tensor:
    def __init__(self, value: Any) -> None:
        self.value = value
        self.element = value.type.strip_typedefs().template_argument(0)
        self.address, self.count = 0, 0

    def display_hint(self) -> str:
        return "array"

    def children(self) -> Iterator[tuple[str, Any]]:
        first = gdb.Value(self.address).cast(self.element.pointer())
        return ((f"[{index}]", first[index]) for index in range(self.count if self.address else 0))


class LocalTensor(_Tensor):
    def __init__(self, value: Any) -> None:
        super().__init__(value)
        self.memory, self.offset = divmod(int(value["asc"]["offset"]), 1 << _MEMORY_SHIFT)
        size = int(value["asc"]["bytes"])
        self.count = min(int(value["count_"]), size // self.element.sizeof)
        block = _block()
        if block is not None and self.memory < len(_MEMORIES):
            arena = block["arenas"][self.memory]
            if arena["data"] and self.offset + size <= int(arena["bytes"]):
                self.address = int(arena["data"]) + self.offset

    def to_string(self) -> str:
        if not self.count or self.memory >= len(_MEMORIES):
            return "a LocalTensor without memory"
        text = f"LocalTensor of {self.count} at {self.offset} in {_MEMORIES[self.memory]}"
        return text if _block() is not None else f"{text} ({_NO_BLOCK})"


class GlobalTensor(_Tensor):
    def __init__(self, value: Any) -> None:
        super().__init__(value)
        self.address, self.count = int(value["asc"]["address"]), _GLOBAL_ELEMENTS_SHOWN

    def to_string(self) -> str:
        if not self.address:
            return "a GlobalTensor before SetGlobalBuffer"
        return f"GlobalTensor at {self.address:#x}, starting"


class Queue:
    def __init__(self, value: Any) -> None:
        self.pointer = value["queue_"]

    def to_string(self) -> str:
        block = _block()
        if not self.pointer:
            return "a queue before InitBuffer"
        if block is None:
            return f"a queue ({_NO_BLOCK})"
        queue = self.pointer.cast(block["pipe"]["queues"][0].type.pointer()).dereference()
        first, words = int(queue["first_buffer"]), []
        for index in range(first, first + int(queue["buffer_count"])):
            buffer = block["pipe"]["buffers"][index]
            offset = int(buffer["offset"]) % (1 << _MEMORY_SHIFT)
            words.append(
                f"{int(buffer['bytes'])} bytes at {offset} {_word(buffer['state']).lower()}"
            )
        return f"{_word(queue['position'])} queue: {', '.join(words)}"


_PRINTERS = {
    "Float16": Float16,
    "LocalTensor": LocalTensor,
    "GlobalTensor": GlobalTensor,
    "TQue": Queue,
    "TQueBind": Queue,
}


def asccpu(value: Any) -> Any:
    if value.type.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    name = value.type.strip_typedefs().unqualified().tag or ""
    printer = _PRINTERS.get(name.partition("<")[0].rpartition("::")[2])
    is_ours = name.startswith(("AscendC::", "asc_compat::")) and name.endswith(">")
    return printer(value) if printer and is_ours else None


gdb.pretty_printers.append(asccpu)
