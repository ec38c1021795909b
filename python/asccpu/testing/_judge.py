"""Running one case under the checker, and comparing its outputs."""

import math
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from .. import _abi
from .._abi import Goal, Stage, Status
from .._handle import Handle, Operand, Outcome
from .._loading import array_operand
from .._options import Options
from . import _arrays
from ._arrays import Array
from ._case import Case, Settings, Tolerance, Verdict, size_of
from ._reference import Reference

_DIFFERENCES_SHOWN = 4
REFERENCE_RAISED = "the reference raised an exception"
TOO_LARGE = "past --max-elements"


def differences(got: Operand, expected: Array, tolerance: Tolerance) -> str:
    """In words, or "" if they are tolerable. `got` may be the longer."""
    dtype, library = str(got.dtype), _abi.library()
    allowed = library.asc_tolerance_of(_abi.code_of("dtype", dtype))
    if tolerance.rtol is not None or tolerance.atol is not None:
        allowed.relative = allowed.relative if tolerance.rtol is None else tolerance.rtol
        allowed.absolute = allowed.absolute if tolerance.atol is None else tolerance.atol
        allowed.share, allowed.limit = tolerance.share, math.inf
    raw = got.array.reshape(-1)[: expected.size], _arrays.to_raw(expected, dtype).reshape(-1)
    found = _abi.Differences()
    tensors = [array_operand(0, dtype, array).packed().tensor for array in raw]
    _abi.require(library.asc_tensor_differences(*tensors, allowed, found))
    if found.are_tolerable:
        return ""
    lines = [f"in {found.count} of {expected.size} elements:"]
    ours, theirs = (_arrays.from_raw(array, dtype) for array in raw)
    for place in found.first[: min(found.count, _DIFFERENCES_SHOWN)]:
        index = tuple(map(int, np.unravel_index(place, expected.shape)))
        lines.append(f"  {index} is {ours[place]!s}, not {theirs[place]!s}")
    return "\n".join(lines)


def _failure(outcome: Outcome, outputs: Sequence[Operand]) -> Verdict:
    errors = [finding for finding in outcome.findings if finding.severity == "error"]
    checked = [error for error in errors if error.kind not in ("fault", "crash", "timeout")]
    reason = "it does not build" if outcome.status == Status.BUILD else outcome.message
    for error in (checked or errors)[:1]:
        reason = error.kind + (f" at {Path(error.file).name}:{error.line}" if error.file else "")
    return Verdict(
        "failed",
        reason,
        "\n".join(filter(None, (outcome.printed.rstrip()[-2000:], outcome.explanation))),
        outcome.findings,
        outcome.status == Status.CHECK or bool(checked),
        outcome.tiling_key if outcome.block_dim else None,
        list(outputs),
    )


def _refusal(outcome: Outcome) -> Verdict | None:
    if outcome.status == Status.DTYPE and outcome.stage != Stage.KERNEL:
        return Verdict("refused", "the definition lacks these dtypes", outcome.explanation)
    if outcome.status == Status.REFUSED:
        who = "the shape inference" if outcome.stage == Stage.SHAPES else "the tiling function"
        return Verdict("refused", f"{who} refused", outcome.explanation)
    if outcome.status == Status.ARGUMENT and outcome.stage in (Stage.ARGUMENTS, Stage.SHAPES):
        return Verdict("skipped", outcome.message, outcome.explanation)
    return None


def _asked(outputs: Sequence[Operand]) -> list[Operand]:
    return [Operand(x.port, x.dtype, x.shape, x.format, name=x.name) for x in outputs]


@dataclass
class Judge:
    handle: Handle
    reference: Reference | None
    settings: Settings
    platform: str

    def call(self, goal: Goal, case: Case, cores: int | None = None) -> Outcome:
        inputs = [
            array_operand(x.port, x.dtype, _arrays.to_raw(x.array, x.dtype), x.format)
            for x in case.inputs
        ]
        settings = self.settings
        options = Options(
            cores or case.cores, self.platform, True, settings.timeout, settings.allow
        )
        return self.handle.call(
            goal, inputs, case.outputs, case.attributes, options=options, allocate=_arrays.new_raw
        )

    def repair(self, case: Case) -> None:
        if self.reference:
            case.inputs = self.reference.repaired(self.handle.definition, case)

    def judge(self, case: Case) -> Verdict:
        if case.size > self.settings.max_elements:
            return Verdict("skipped", TOO_LARGE)
        try:
            self.repair(case)
        except Exception:
            return Verdict("skipped", REFERENCE_RAISED, traceback.format_exc(-2).rstrip())
        verdict = self._judge(case)
        verdict.cores = verdict.cores or ((case.cores,) if case.cores else ())
        return verdict

    def _judge(self, case: Case) -> Verdict:
        tiled = self.call(Goal.TILE, case)
        lacks_shapes = tiled.status == Status.ARGUMENT and tiled.stage == Stage.SHAPES
        if tiled.status and not (lacks_shapes and self.reference):
            return _refusal(tiled) or _failure(tiled, case.outputs)
        if case.size + size_of(tiled.outputs) > self.settings.max_elements:
            return Verdict("skipped", TOO_LARGE)
        if not self.reference:
            return self._compare_core_counts(case)
        try:
            outputs = [
                x._replace(format=asked.format)
                for x, asked in zip(tiled.outputs, case.outputs or tiled.outputs, strict=False)
            ]
            expected = self.reference.expected(
                self.handle.definition, case, outputs or case.outputs
            )
        except Exception:
            return Verdict("skipped", REFERENCE_RAISED, traceback.format_exc(-2).rstrip())
        if all(value is None for value in expected):
            return Verdict("skipped", "the reference returned None")
        case.outputs = self._fit_outputs(case, tiled, expected, lacks_shapes)
        return self._compare_with(case, expected)

    def _fit_outputs(
        self, case: Case, tiled: Outcome, expected: Sequence[Array], lacks_shapes: bool
    ) -> list[Operand]:
        """The reference says what the operator does not: a list's length, and missing shapes."""
        ports = self.handle.definition.outputs
        outputs = case.outputs
        known = tiled.outputs or outputs or [Operand(port) for port in range(len(ports))]
        lists = sum(port.presence == "list" for port in ports)
        if lists and len(expected) != len(known) and not any(x.shape for x in outputs):
            length = max(1, (len(expected) - len(ports)) // lists + 1)
            known = outputs = [
                Operand(index)
                for index, port in enumerate(ports)
                for _ in range(length if port.presence == "list" else 1)
            ]
        if lacks_shapes:
            shapes = [None if value is None else tuple(np.shape(value)) for value in expected]
            shapes += [None] * len(known)
            outputs = [x._replace(shape=shape) for x, shape in zip(known, shapes, strict=False)]
        return outputs

    def _tolerance(self, case: Case, port: int) -> Tolerance:
        if self.settings.rtol is not None or self.settings.atol is not None:
            return Tolerance(self.settings.rtol, self.settings.atol)
        return case.tolerances.get(port, Tolerance())

    def _run(self, case: Case, cores: int | None = None) -> tuple[Outcome, Verdict]:
        outcome = self.call(Goal.RUN, case, cores)
        formats = [x.format for x in case.outputs] or [None] * len(outcome.outputs)
        outputs = [
            x._replace(format=f) for x, f in zip(_asked(outcome.outputs), formats, strict=False)
        ]
        if outcome.status:
            verdict = _refusal(outcome) or _failure(outcome, outputs or case.outputs)
        else:
            verdict = Verdict("passed", findings=outcome.findings, outputs=outputs)
            verdict.tiling_key = outcome.tiling_key
        verdict.cores = (outcome.cores,) if outcome.cores else ()
        return outcome, verdict

    def _compare_with(self, case: Case, values: Sequence[Array]) -> Verdict:
        outcome, verdict = self._run(case)
        if verdict.state != "passed":
            return verdict
        for got, value in zip(outcome.outputs, values, strict=False):
            dtype = str(got.dtype)
            expected = (
                _arrays.from_raw(got.array, dtype)
                if value is None
                else _arrays.convert(value, dtype)
            )
            if got.port in case.shortened and expected.size <= got.array.size:
                whole = _arrays.from_raw(got.array, dtype).copy()
                whole.reshape(-1)[: expected.size] = expected.reshape(-1)
                expected = whole
            if expected.size != got.array.size:
                verdict.expected.append(expected)
                detail = f"{got.name} has the shape {got.shape}, and the reference {expected.shape}"
                return replace(verdict, state="failed", reason="a wrong shape", detail=detail)
            verdict.expected.append(expected.reshape(got.array.shape))
            tolerance = self._tolerance(case, got.port)
            if text := differences(got, verdict.expected[-1], tolerance):
                detail = f"{got.name} differs from the reference {text}"
                return replace(
                    verdict,
                    state="failed",
                    reason="wrong values",
                    detail=detail,
                    tolerance=tolerance,
                )
        return replace(verdict, expected=[])

    def _compare_core_counts(self, case: Case) -> Verdict:
        outcome, verdict = self._run(case)
        if verdict.state != "passed":
            return verdict
        others = [count for count in self.settings.cores or (1, 2) if count != outcome.cores]
        for cores in others:
            baseline, other = self._run(case, cores)
            if other.state == "failed":
                return other
            if other.state != "passed":
                continue
            for got, first in zip(outcome.outputs, baseline.outputs, strict=True):
                tolerance = self._tolerance(case, got.port)
                if text := differences(
                    got, _arrays.from_raw(first.array, str(got.dtype)), tolerance
                ):
                    verdict.state, verdict.reason = "failed", "the result depends on the core count"
                    verdict.detail = (
                        f"{got.name} with {outcome.cores} cores differs from {cores} {text}"
                    )
                    verdict.cores, verdict.tolerance = (cores, outcome.cores), tolerance
                    return verdict
            break
        return verdict
