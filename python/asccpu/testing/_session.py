"""Testing one folder."""

import ast
import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .._abi import Flag, Goal
from .._definition import Attribute
from .._handle import Handle, Sources
from .._options import Options
from . import _repeat, _sheets, _tables
from ._case import Case, Settings, TestError, Verdict
from ._choices import Column, columns_of
from ._generator import Generator
from ._judge import LACKS_PACKAGE, NO_BUILD, REFERENCE_RAISED, Judge
from ._recipes import Recipe
from ._reference import Reference
from ._report import Entry, Report, shorten_paths
from ._shipped import shipped

_CASES, _FAILURES_SHOWN, _SMALL_ELEMENTS = 120, 3, 1 << 15
# A generated case is skipped if, going by smaller ones, it would take this share of the timeout.
_SLOW_SHARE = 0.25
_Item = TypeVar("_Item")


class _Trial(NamedTuple):
    name: str
    verdict: Verdict
    seconds: float = 0
    case: Case | None = None  # of a failure
    recipe: Recipe | None = None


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
        self.handle.threads = 1  # cases run side by side instead, and atomics keep one order
        definition = (
            self.handle.call(Goal.KEYS, options=opening).definition or self.handle.definition
        )
        self.definition = self.handle.definition = definition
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
        self.has_timed_out = False
        report.keys_known = definition.tiling_keys
        report.notes += self.handle.notes.splitlines()

    def run(self, reference: Reference | None) -> None:
        folder, report = Path(self.sources.folder), self.report
        generates = bool(reference or self.settings.generate or self.settings.inputs)
        rows = [] if generates else _sheets.rows(folder)
        reference = reference or shipped(folder, self.definition)
        judge = Judge(self.handle, reference, self.settings, self.platform)
        if rows:
            self._run_rows(judge, rows)
        lacks = [x.reason for x in report.entries if x.reason.startswith(LACKS_PACKAGE)]
        if lacks and not report.has_run:
            raise TestError(lacks[0])
        if generates := not report.has_run and not report.error:
            report.notes += ["no case of tests/st could run, so cases are generated"] * bool(rows)
            self._note_raised()
            self._run_generated(judge)
        against = f"against {reference.title}" if reference else "without a reference"
        cases = "generated cases" if generates else "the cases of tests/st"
        report.title = (
            f"{report.folder}: {self.definition.name} on {self.platform}, {cases} {against}"
        )
        report.notes += judge.remarks
        self._note_raised()
        if self.settings.coverage and report.has_run:
            self._read_coverage()

    def _note_raised(self) -> None:
        raised = [x.detail for x in self.report.entries if x.reason == REFERENCE_RAISED]
        notes = [f"the reference raised {x.splitlines()[-1]}" for x in raised[:1]]
        self.report.notes += [note for note in notes if note not in self.report.notes]

    def _map(
        self, work: Callable[[_Item], list[_Trial]], items: Iterable[_Item]
    ) -> Iterator[list[_Trial]]:
        """Each thread gets a helper of its own. Lines are counted in one helper."""
        if self.settings.jobs == 1 or self.settings.coverage:
            yield from map(work, items)
            return
        with ThreadPoolExecutor(self.settings.jobs) as pool:
            try:
                yield from pool.map(work, items)
            except BaseException:
                self.handle.is_cancelled = True
                raise

    def _try(self, judge: Judge, name: str, case: Case) -> _Trial:
        if self.has_timed_out:
            return _Trial(name, Verdict("skipped", "an earlier case timed out"))
        start = time.monotonic()
        verdict = judge.judge(case)
        self.has_timed_out |= verdict.reason.startswith("timeout")
        self.report.tried += 1
        self.progress()
        return _Trial(
            name, verdict, time.monotonic() - start, case if verdict.state == "failed" else None
        )

    def _is_new(self, verdict: Verdict) -> bool:
        return verdict.reason not in self.shown and len(self.shown) < _FAILURES_SHOWN

    def _record(self, trial: _Trial) -> None:
        report, verdict, detail = self.report, trial.verdict, trial.verdict.detail
        if case := trial.case:
            detail = (
                f"FAILED {case.name}: {_repeat.describe(self.definition, case, verdict)}\n{detail}"
            )
            detail = shorten_paths(detail)
            if self._is_new(verdict):
                command = _repeat.save(
                    self.sources, self.definition, self.settings, self.platform, (case, verdict)
                )
                detail = self.shown[verdict.reason] = f"{detail}\nTo repeat it:\n{command}"
                report.failures.append(detail)
        reason = verdict.reason + ", with the right values" * verdict.has_right_values
        report.entries.append(Entry(trial.name, verdict.state, reason, detail, trial.seconds))
        report.by_checker |= verdict.by_checker
        known = {(x.kind, x.file, x.line) for x in report.findings}
        report.findings += [x for x in verdict.findings if (x.kind, x.file, x.line) not in known]
        if verdict.tiling_key is not None and verdict.reason != NO_BUILD:
            report.keys_reached.add(verdict.tiling_key)

    def _try_row(self, judge: Judge, row: _sheets.Row, any_chip: bool) -> list[_Trial]:
        try:
            if not any_chip and not _tables.is_for_chip(row, self.definition):
                raise _tables.UnusableError(_tables.OTHER_CHIP)
            case = _tables.read_case(row, self.definition, self.settings)
        except _tables.UnusableError as error:
            return [_Trial(row.name, Verdict("skipped", str(error)))]
        except (_sheets.MalformedError, TypeError, ValueError, OverflowError) as error:
            self.report.error = self.report.error or f"{row.place}: {error}"
            return [_Trial(row.name, Verdict("skipped", "its row cannot be read"))]
        counts = self.settings.cores
        return [
            self._try(
                judge, row.name + f" with {n} cores" * (len(counts) > 1), replace(case, cores=n)
            )
            for n in counts or (None,)
        ]

    def _run_rows(self, judge: Judge, rows: list[_sheets.Row]) -> None:
        """With --cases, the first that can run."""
        any_chip = not _tables.any_is_for_chip(rows, self.definition)
        if any_chip:
            self.report.notes.append("the tables name only other chips, and are run all the same")
        wanted = self.settings.cases or len(rows)
        while rows and wanted > 0:
            batch, rows = rows[:wanted], rows[wanted:]
            for trials in self._map(lambda row: self._try_row(judge, row, any_chip), batch):
                wanted -= any(x.verdict.state in ("passed", "failed") for x in trials)
                for trial in trials:
                    self._record(trial)

    def _run_generated(self, judge: Judge) -> None:
        columns, lacking = columns_of(self.definition, list(self.settings.attributes))
        self.report.entries += [
            Entry("dtypes", "skipped", "asccpu lacks one of the dtypes")
        ] * lacking
        if not columns:
            raise TestError("asccpu lacks a dtype in each of the definition's combinations")
        # The most exact dtype says best whether a layout is right.
        generator = Generator(judge, min(columns, key=lambda x: x.inputs[:1] != ("float32",)))
        if assumed := generator.maker.describe():
            self.report.notes.append(f"assuming {assumed} (--input says otherwise)")
        count = _CASES // max(len(columns), 3)
        done = self._map(lambda column: self._try_column(generator, column, count), columns)
        for trials, column in zip(done, columns, strict=True):
            for trial in trials:
                if trial.case and trial.recipe and self._is_new(trial.verdict):
                    case, verdict = generator.shrink(
                        column, trial.recipe, trial.case, trial.verdict
                    )
                    self._record(trial._replace(case=case, verdict=verdict))
                else:
                    self._record(trial)
        if not self.report.has_run:
            self._explain_silence(generator.obstacle)

    def _try_column(self, generator: Generator, column: Column, count: int) -> list[_Trial]:
        """After a tiling key's first failure, only its small cases are run."""
        recipes, refused = generator.recipes(column, count)
        refusal = Verdict("refused", "the operator's host side refused")
        trials = [_Trial(column.name, refusal)] * refused
        failed: dict[int, str] = {}
        limit = _SLOW_SHARE * self.settings.timeout
        timed: dict[int, tuple[int, float]] = {}  # of a key's latest case, but for compiling
        for recipe, key in recipes:
            if key in failed and (failed[key] == NO_BUILD or recipe.size > _SMALL_ELEMENTS):
                continue
            name = f"{column.name} {recipe.shape} on {recipe.cores} cores, #{recipe.seed}"
            size, seconds = timed.get(key, (1, 0))
            if limit and seconds > limit / 10 and seconds * recipe.size / size > limit:
                trials.append(_Trial(name, Verdict("skipped", "too slow for --timeout")))
                continue
            trial = self._try(generator.judge, name, generator.maker.case(column, recipe))
            trials.append(trial._replace(recipe=recipe))
            if trial.case:
                failed[key] = trial.verdict.reason
            timed[key] = recipe.size, trial.verdict.seconds
        return trials

    def _explain_silence(self, obstacle: str) -> None:
        entries = self.report.entries
        raised = [entry.detail for entry in entries if entry.reason == REFERENCE_RAISED]
        raised += [entry.reason for entry in entries if entry.reason.startswith(LACKS_PACKAGE)]
        cause = next(filter(None, [*raised, obstacle, *(entry.detail for entry in entries)]), "")
        self.report.error = (
            f"no case ran; --input and --attr can say what is valid\n{cause}".rstrip()
        )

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
        if session and not session.handle.is_cancelled:  # else threads may still be in a call
            session.handle.close()
    report.seconds = time.monotonic() - start
    return report
