"""Running one case under the checker, and comparing its outputs."""

import math
import re
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from .._abi import Goal, Stage, Status
from .._handle import Handle, Operand, Outcome
from .._loading import array_operand
from .._options import Options
from . import _arrays, _compare
from ._arrays import Array
from ._case import Case, Settings, Tolerance, Verdict, size_of
from ._reference import Reference

REFERENCE_RAISED = "the reference raised an exception"
LACKS_PACKAGE = "the reference needs"
TOO_LARGE = "past --max-elements"
_LINES_SHOWN = 40
NO_BUILD = "it does not build"
WRONG_SHAPE, WRONG_VALUES = "a wrong shape", "wrong values"


def _head(text: str) -> str:
    lines = text.splitlines()
    more = [f"... and {len(lines) - _LINES_SHOWN} more lines"] * (len(lines) > _LINES_SHOWN)
    return "\n".join(lines[:_LINES_SHOWN] + more)


def _failure(outcome: Outcome, outputs: Sequence[Operand]) -> Verdict:
    errors = [finding for finding in outcome.findings if finding.severity == "error"]
    checked = [error for error in errors if error.kind not in ("fault", "crash", "timeout")]
    reason = NO_BUILD if outcome.status == Status.BUILD else outcome.message
    for error in (checked or errors)[:1]:
        reason = error.kind + (f" at {Path(error.file).name}:{error.line}" if error.file else "")
    said = outcome.report if outcome.status == Status.CHECK else outcome.explanation
    return Verdict(
        "failed",
        reason,
        "\n".join(filter(None, (outcome.printed[-2000:].rstrip(), _head(said or outcome.message)))),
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
    if outcome.status == Status.ARGUMENT and outcome.stage != Stage.KERNEL:
        return Verdict("skipped", outcome.message, outcome.explanation)
    return None


def _raised() -> Verdict:
    if isinstance(error := sys.exc_info()[1], ModuleNotFoundError):
        return Verdict("skipped", f"{LACKS_PACKAGE} {error.name}, which {sys.executable} lacks")
    return Verdict("skipped", REFERENCE_RAISED, traceback.format_exc(-2).rstrip())


def _asked(outputs: Sequence[Operand], case: Case) -> list[Operand]:
    """What makes another call give outputs like these."""
    formats = [x.format for x in case.outputs] or [None] * len(outputs)
    pairs = zip(outputs, formats, strict=False)
    return [Operand(x.port, x.dtype, x.shape, layout, name=x.name) for x, layout in pairs]


def _fits(outputs: Sequence[Operand], values: Sequence[Array]) -> bool:
    pairs = zip(outputs, values, strict=False)
    return all(value is None or size_of([x]) == math.prod(np.shape(value)) for x, value in pairs)


def _forgive_unwritten(outcome: Outcome, names: Sequence[str]) -> None:
    """Of outputs that the reference does not fill either."""
    words = "|".join(re.escape(f"the output {name}") for name in names)
    kept = [
        x
        for x in outcome.findings
        if not (
            names and x.kind == "unwritten-output" and re.search(rf"({words})(?!\w)", x.message)
        )
    ]
    if len(kept) < len(outcome.findings) and all(x.severity != "error" for x in kept):
        outcome.status, outcome.findings = Status.OK, kept


@dataclass
class Judge:
    handle: Handle
    reference: Reference | None
    settings: Settings
    platform: str
    remarks: dict[str, None] = field(default_factory=dict)  # for the report, each once
    _unbuilt: dict[object, Verdict] = field(default_factory=dict)

    def call(self, goal: Goal, case: Case, cores: int | None = None) -> Outcome:
        inputs = [
            array_operand(x.port, x.dtype, _arrays.to_raw(x.array, x.dtype), x.format)
            for x in case.inputs
        ]
        given = self.settings
        options = Options(cores or case.cores, self.platform, True, given.timeout, given.allow)
        return self.handle.call(
            goal, inputs, case.outputs, case.attributes, options=options, allocate=_arrays.new_raw
        )

    def repair(self, case: Case) -> None:
        if self.reference and not case.is_repaired:
            case.inputs = self.reference.repaired(self.handle.definition, case)
            case.is_repaired = True

    def judge(self, case: Case) -> Verdict:
        if case.size > self.settings.max_elements:
            return Verdict("skipped", TOO_LARGE)
        try:
            self.repair(case)
        except Exception:
            return _raised()
        verdict = self._judge(case)
        verdict.cores = verdict.cores or ((case.cores,) if case.cores else ())
        return verdict

    def _inferred(self, case: Case) -> list[Operand]:
        """Tables often list output shapes that are only large enough, so the inference is asked."""
        if not any(x.shape for x in case.outputs):
            return []
        bare = replace(case, outputs=[x._replace(shape=None) for x in case.outputs])
        outcome = self.call(Goal.INFER, bare)
        return [] if outcome.status else _asked(outcome.outputs, case)

    def _judge(self, case: Case) -> Verdict:
        tiled = self.call(Goal.TILE, case)
        if tiled.status == Status.REFUSED and (inferred := self._inferred(case)):
            case.outputs = inferred
            tiled = self.call(Goal.TILE, case)
        lacks_shapes = tiled.status == Status.ARGUMENT and tiled.stage == Stage.SHAPES
        if tiled.status and not (lacks_shapes and self.reference):
            return _refusal(tiled) or _failure(tiled, case.outputs)
        if case.size + size_of(tiled.outputs) > self.settings.max_elements:
            return Verdict("skipped", TOO_LARGE)
        inputs = ((x.port, x.dtype) for x in case.inputs)
        kernel = tiled.tiling_key, *inputs, *((x.port, x.dtype) for x in tiled.outputs)
        if kernel in self._unbuilt:
            return replace(self._unbuilt[kernel])
        if self.reference:
            verdict = self._judge_by(self.reference, case, tiled)
        else:
            verdict = self._compare_core_counts(case)
        if verdict.reason == NO_BUILD:
            self._unbuilt[kernel] = verdict
        return verdict

    def _judge_by(self, reference: Reference, case: Case, tiled: Outcome) -> Verdict:
        outputs = _asked(tiled.outputs, case) or case.outputs
        try:
            expected = reference.expected(self.handle.definition, case, outputs)
        except Exception:
            return _raised()
        if all(value is None for value in expected):
            return Verdict("skipped", "the reference returned None")
        if not tiled.status and not case.shortened and not _fits(outputs, expected):
            inferred = self._inferred(case)
            case.outputs = inferred if inferred and _fits(inferred, expected) else case.outputs
        case.outputs = self._fit_outputs(case, tiled, expected)
        return self._compare_with(reference, case, expected)

    def _fit_outputs(self, case: Case, tiled: Outcome, expected: Sequence[Array]) -> list[Operand]:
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
        if tiled.status:
            shapes = [(1,) if value is None else tuple(np.shape(value)) for value in expected]
            shapes += [(1,)] * len(known)
            outputs = [x._replace(shape=shape) for x, shape in zip(known, shapes, strict=False)]
        return outputs

    @property
    def _is_told_tolerance(self) -> bool:
        return self.settings.rtol is not None or self.settings.atol is not None

    def _tolerance(self, case: Case, output: Operand) -> Tolerance:
        if self._is_told_tolerance:
            return Tolerance(self.settings.rtol, self.settings.atol)
        declared = self.reference.tolerances if self.reference else {}
        return case.tolerances.get(output.port) or declared.get(str(output.dtype), Tolerance())

    def _verdict(self, case: Case, outcome: Outcome) -> Verdict:
        outputs = _asked(outcome.outputs, case)
        if outcome.status:
            verdict = _refusal(outcome) or _failure(outcome, outputs or case.outputs)
        else:
            verdict = Verdict("passed", findings=outcome.findings, outputs=outputs)
            verdict.tiling_key = outcome.tiling_key
        verdict.cores = (outcome.cores,) if outcome.cores else ()
        verdict.seconds = outcome.seconds
        return verdict

    def _compare_with(self, reference: Reference, case: Case, values: list[Array]) -> Verdict:
        outcome = self.call(Goal.RUN, case)
        outputs = outcome.outputs
        if outcome.has_data and any(x is not None for x in values[len(outputs) :]):
            self.remarks[f"the reference gives {len(values)} values for {len(outputs)} outputs"] = (
                None
            )
        values = (values + [None] * len(outputs))[: len(outputs)]
        unjudged = [x.name for x, value in zip(outputs, values, strict=True) if value is None]
        _forgive_unwritten(
            outcome, unjudged + [x.name for x in outputs if x.port in case.shortened]
        )
        verdict = self._verdict(case, outcome)
        if not outcome.has_data or outcome.is_cut_short:
            return verdict
        self.remarks |= dict.fromkeys(f"the reference gives no value for {x}" for x in unjudged)
        compared = self._compare_values(reference, case, outputs, values)
        if verdict.state == "failed":
            verdict.detail += f"\n{compared.detail or 'The values here match the reference.'}"
            verdict.has_right_values = compared.state == "passed"
        else:
            verdict.state, verdict.reason = compared.state, compared.reason
            verdict.detail = compared.detail
        verdict.expected, verdict.tolerance = compared.expected, compared.tolerance
        return verdict

    def _compare_values(
        self, reference: Reference, case: Case, outputs: Sequence[Operand], values: list[Array]
    ) -> Verdict:
        ours = [_arrays.from_raw(x.array, str(x.dtype)) for x in outputs]
        wanted: list[Array] = []
        for output, got, value in zip(outputs, ours, values, strict=True):
            expected = got if value is None else _arrays.convert(value, str(output.dtype))
            if output.port in case.shortened and expected.size <= got.size:
                expected = np.concatenate([expected.reshape(-1), got.reshape(-1)[expected.size :]])
            if expected.size != got.size:
                detail = (
                    f"{output.name} has the shape {got.shape}, and the reference {expected.shape}"
                )
                return Verdict("failed", WRONG_SHAPE, detail, expected=[*wanted, expected])
            wanted.append(expected.reshape(got.shape))
        try:
            ours, wanted, objection = reference.review(ours, wanted)
        except Exception:
            return _raised()
        if objection is not None:
            failure = Verdict("failed", WRONG_VALUES, objection, expected=wanted)
            return failure if objection else Verdict("passed")
        for index, output in enumerate(outputs):
            dtype, tolerance = str(output.dtype), self._tolerance(case, output)
            got = output._replace(array=_arrays.to_raw(_arrays.convert(ours[index], dtype), dtype))
            wanted[index] = _arrays.convert(wanted[index], dtype)
            text = _compare.differences(got, wanted[index], tolerance)
            if text and not self._is_told_tolerance:
                excused = self._excuse(reference, case, outputs, index, ours[index], wanted[index])
                wanted[index] = np.where(excused, ours[index], wanted[index])
                if not (text := _compare.differences(got, wanted[index], tolerance)):
                    self.remarks[f"some of {output.name} is only as close as rounding allows"] = (
                        None
                    )
            if text:
                detail = f"{output.name} differs from the reference {text}"
                if tolerance.rtol and not _compare.differences(got, wanted[index], Tolerance()):
                    detail += "\n  That is within the vendor's standard, but not this tolerance."
                return Verdict("failed", WRONG_VALUES, detail, expected=wanted, tolerance=tolerance)
        return Verdict("passed")

    def _excuse(
        self,
        reference: Reference,
        case: Case,
        outputs: Sequence[Operand],
        index: int,
        got: Array,
        expected: Array,
    ) -> Array:
        """Marks the elements of an output whose difference says nothing against the kernel."""
        definition, dtype = self.handle.definition, str(outputs[index].dtype)
        dtypes = [x.dtype for x in case.inputs] + [str(x.dtype) for x in outputs]
        has_scale = sum(map(_arrays.is_float, dtypes)) > 1
        if dtype not in ("bool", "uint1") and _arrays.item_size(dtype) == 1 and has_scale:
            return _compare.flipped_by_rounding(got, expected, dtype)
        others = []
        for each in _compare.nudged(case) if "float" in dtype else ():
            try:
                value = reference.expected(definition, each, _asked(outputs, case))[index]
                others.append(_arrays.convert(value, dtype).reshape(expected.shape))
            except Exception:  # a nudge may leave the reference's domain
                continue
        return _compare.lost_to_rounding(case, got, expected, others) if others else False

    def _compare_core_counts(self, case: Case) -> Verdict:
        outcome = self.call(Goal.RUN, case)
        verdict = self._verdict(case, outcome)
        if verdict.state != "passed":
            return verdict
        for cores in [count for count in self.settings.cores or (1, 2) if count != outcome.cores]:
            baseline = self.call(Goal.RUN, case, cores)
            other = self._verdict(case, baseline)
            if other.state == "failed":
                return other
            if other.state != "passed":
                continue
            for got, first in zip(outcome.outputs, baseline.outputs, strict=True):
                tolerance = self._tolerance(case, got)
                expected = _arrays.from_raw(first.array, str(got.dtype))
                if text := _compare.differences(got, expected, tolerance):
                    detail = f"{got.name} with {outcome.cores} cores differs from {cores} {text}"
                    verdict.state, verdict.reason = "failed", "the result depends on the core count"
                    verdict.detail, verdict.tolerance = detail, tolerance
                    verdict.cores = cores, outcome.cores
                    return verdict
            break
        return verdict
