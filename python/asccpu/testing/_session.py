"""Testing one folder."""

import ast
import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._abi import Flag, Goal
from .._definition import Attribute
from .._handle import Handle, Sources
from .._options import Options
from . import _reference, _repeat, _tables
from ._case import Case, Settings, TestError, Verdict
from ._generator import Column, Generator, columns_of
from ._judge import REFERENCE_RAISED, Judge
from ._reference import Reference
from ._report import Entry, Report

_CASES, _LEAST_CASES, _FAILURES_SHOWN = 120, 12, 3
# A generated case is skipped if, going by the smaller ones, it would take this share of the timeout.
_SLOW_SHARE = 0.1


def _attribute_value(attribute: Attribute, value: Any) -> Any:
    """Text is read as `asccpu run --attr` reads it."""
    if isinstance(value, str) and attribute.type is not str:
        words = value.translate(str.maketrans("[](),", "     ")).lower().split()
        try:
            items = [
                float(word) if attribute.type is float else ast.literal_eval(word.capitalize())
                for word in words
            ]
        except (ValueError, SyntaxError):
            raise TestError(f"--attr {attribute.name} must be {attribute.type_name}") from None
        value = items if attribute.is_list or len(items) != 1 else items[0]
    return attribute.checked(value)


class _Session:
    def __init__(
        self, sources: Sources, settings: Settings, report: Report, progress: Callable[[], None]
    ) -> None:
        self.sources, self.report, self.progress = sources, report, progress
        opening = Options(platform=settings.platform, timeout=settings.timeout)
        self.handle = Handle(sources, opening, Flag.COVERAGE if settings.coverage else 0)
        self.definition = definition = self.handle.definition
        for name in settings.attributes.keys() - definition.attributes.keys():
            known = ", ".join(definition.attributes) or "none"
            raise TestError(f"{definition.name} has no attribute '{name}'; it has {known}")
        values = {
            name: _attribute_value(definition.attributes[name], value)
            for name, value in settings.attributes.items()
        }
        self.settings = replace(settings, attributes=values)
        # `host` forgives what a chip does not, so it is taken only when asked for.
        is_open = definition.platform == "host" and not (
            settings.platform or os.getenv("ASC_PLATFORM")
        )
        self.platform = "910b4" if is_open else definition.platform
        self.shown: dict[str, str] = {}
        report.keys_known = definition.tiling_keys
        report.notes += self.handle.notes.splitlines()

    def run(self, reference: Reference | None) -> None:
        folder = Path(self.sources.folder)
        generates = reference or self.settings.generate or self.settings.inputs
        rows = [] if generates else list(_tables.rows(folder))
        reference = reference or _reference.shipped(folder, self.definition)
        judge = Judge(self.handle, reference, self.settings, self.platform)
        against = f"against {reference.title}" if reference else "without a reference"
        cases = "the cases of tests/st" if rows else "generated cases"
        self.report.title = (
            f"{self.report.folder}: {self.definition.name} on {self.platform}, {cases} {against}"
        )
        if rows:
            self._run_rows(judge, rows[: self.settings.cases])
        else:
            self._run_generated(judge)
        if self.settings.coverage:
            self._read_coverage()

    def _is_new(self, verdict: Verdict) -> bool:
        return verdict.reason not in self.shown and len(self.shown) < _FAILURES_SHOWN

    def _record(self, name: str, case: Case, verdict: Verdict, seconds: float) -> None:
        report, detail = self.report, verdict.detail
        if verdict.state == "failed":
            title = f"FAILED {case.name}: {_repeat.describe(self.definition, case, verdict)}"
            detail = f"{title}\n{detail}"
            if self._is_new(verdict):
                command = _repeat.save(
                    self.sources, self.definition, self.settings, self.platform, (case, verdict)
                )
                detail = self.shown[verdict.reason] = f"{detail}\nTo repeat it:\n{command}"
                report.failures.append(detail)
        report.entries.append(Entry(name, verdict.state, verdict.reason, detail, seconds))
        report.by_checker |= verdict.by_checker
        known = {(x.kind, x.file, x.line) for x in report.findings}
        report.findings += [x for x in verdict.findings if (x.kind, x.file, x.line) not in known]
        if verdict.tiling_key is not None and verdict.reason != "it does not build":
            report.keys_reached.add(verdict.tiling_key)
        self.progress()

    def _run_rows(self, judge: Judge, rows: list[_tables.Row]) -> None:
        for row in rows:
            name, start = row["testcase_name"], time.monotonic()
            try:
                case = _tables.read_case(row, self.definition, self.settings)
            except (_tables.UnusableError, TypeError, ValueError) as error:
                self.report.entries.append(Entry(name, "skipped", str(error)))
                continue
            for cores in self.settings.cores or [None]:
                each = replace(case, cores=cores)
                verdict = judge.judge(each)
                title = f"{name} with {cores} cores" if len(self.settings.cores) > 1 else name
                self._record(title, each, verdict, time.monotonic() - start)
        self._explain_silence("--generate makes cases from the definition")

    def _run_generated(self, judge: Judge) -> None:
        columns, lacking = columns_of(self.definition)
        self.report.entries += [
            Entry("dtypes", "skipped", "asccpu lacks one of the dtypes")
        ] * lacking
        if not columns:
            raise TestError("asccpu lacks a dtype in each of the definition's combinations")
        # The most exact dtype says best whether a layout is right.
        generator = Generator(judge, min(columns, key=lambda x: x.inputs[:1] != ("float32",)))
        if assumed := generator.describe():
            self.report.notes.append(f"assuming that {assumed}; --input can say otherwise")
        count = self.settings.cases or max(_LEAST_CASES, min(_CASES // len(columns), _CASES // 3))
        for column in columns:
            self._run_column(generator, column, count)
        self._explain_silence("--input and --attr can say what is valid", generator.obstacle)

    def _run_column(self, generator: Generator, column: Column, count: int) -> None:
        recipes, refused = generator.recipes(column, count)
        refusal = Entry(column.name, "refused", "the operator's host side refused")
        self.report.entries += [refusal] * refused
        rates: dict[int | None, float] = {}  # the latest seconds an element, once a key is compiled
        rate = 0.0
        for recipe in recipes:
            name = f"{column.name} {recipe.shape} on {recipe.cores} cores, #{recipe.seed}"
            if self.settings.timeout and rate * recipe.size > _SLOW_SHARE * self.settings.timeout:
                self.report.entries.append(Entry(name, "skipped", "too slow for --timeout"))
                continue
            start = time.monotonic()
            case, verdict = generator.run(column, recipe)
            seconds = time.monotonic() - start
            if verdict.state == "failed" and self._is_new(verdict):
                case, verdict = generator.shrink(column, recipe, case, verdict)
            self._record(name, case, verdict, seconds)
            if verdict.state == "failed":
                return
            if verdict.tiling_key in rates and recipe.size > 1000:
                rate = min(rates[verdict.tiling_key], seconds / recipe.size)
            rates[verdict.tiling_key] = seconds / recipe.size

    def _explain_silence(self, advice: str, obstacle: str = "") -> None:
        entries = self.report.entries
        raised = [entry.detail for entry in entries if entry.reason == REFERENCE_RAISED]
        if self.report.count("passed") or self.report.count("failed"):
            self.report.notes += [f"the reference raised {x.splitlines()[-1]}" for x in raised[:1]]
            return
        details = [*raised, obstacle, *(entry.detail for entry in entries)]
        self.report.error = f"no case ran; {advice}\n{next(filter(None, details), '')}".rstrip()

    def _read_coverage(self) -> None:
        outcome = self.handle.call(Goal.COVERAGE, options=Options())
        if outcome.status:
            raise outcome.error()
        self.report.lines = {}
        for row in outcome.coverage.splitlines():
            count, line, file = row.split(" ", 2)
            ran = self.report.lines.setdefault(os.path.relpath(file, self.sources.folder), {})
            ran[int(line)] = ran.get(int(line), False) or count != "0"


def test_folder(
    sources: Sources,
    reference: Reference | None,
    settings: Settings,
    report: Report,
    progress: Callable[[], None] = lambda: None,
) -> Report:
    """Fills in `report`, and calls `progress` after each case."""
    start, session = time.monotonic(), None
    try:
        session = _Session(sources, settings, report, progress)
        session.run(reference)
    except (TestError, ValueError, TypeError, MemoryError, OSError) as error:
        report.error = str(error)
    finally:
        if session:
            session.handle.close()
    report.seconds = time.monotonic() - start
    return report
