"""One call to test, how it came out, and the settings of a whole test."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .._handle import Finding, Operand
from ._arrays import Array


class TestError(Exception):
    """The test itself cannot go on, which says nothing of the operator."""

    __test__ = False


@dataclass(frozen=True)
class Settings:
    """Each is an option of `asccpu test`, and docs/testing.md explains it."""

    attributes: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, str] = field(default_factory=dict)
    cores: tuple[int, ...] = ()
    platform: str | None = None
    timeout: float = 30
    allow: tuple[str, ...] = ()
    rtol: float | None = None
    atol: float | None = None
    cases: int | None = None
    max_elements: int = 1 << 22
    seed: int = 0
    generate: bool = False
    coverage: bool = False
    save: str = "asccpu-failures"
    jobs: int = 1  # cases at once


class Tensor(NamedTuple):
    port: int
    dtype: str
    array: Array
    format: str | None = None


class Tolerance(NamedTuple):
    """What is None follows the vendor's standard."""

    rtol: float | None = None
    atol: float | None = None
    share: float = 0


@dataclass
class Case:
    name: str
    inputs: list[Tensor]
    attributes: dict[str, Any]
    cores: int | None = None
    outputs: list[Operand] = field(default_factory=list)  # what replaces the inference
    tolerances: dict[int, Tolerance] = field(default_factory=dict)  # by port
    shortened: frozenset[int] = frozenset()  # ports whose length depends on the values
    remarks: dict[str, Any] = field(default_factory=dict)  # more for a shipped reference
    is_repaired: bool = False

    @property
    def size(self) -> int:
        return sum(tensor.array.size for tensor in self.inputs)


def size_of(operands: list[Operand]) -> int:
    return sum(math.prod(operand.shape or ()) for operand in operands)


@dataclass
class Verdict:
    state: Literal["passed", "failed", "refused", "skipped"]
    reason: str = ""  # a few words, the same for all cases that end alike
    detail: str = ""
    findings: list[Finding] = field(default_factory=list)
    by_checker: bool = False
    tiling_key: int | None = None
    # What it takes to repeat a failure.
    outputs: list[Operand] = field(default_factory=list)
    expected: list[Array] = field(default_factory=list)
    cores: tuple[int, ...] = ()
    tolerance: Tolerance = field(default_factory=Tolerance)
    seconds: float = 0  # that the kernel ran
    has_right_values: bool = False  # though the checker objects
