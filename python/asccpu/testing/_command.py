"""`asccpu test`. The command has checked the options, and hands them on as --NAME=VALUE."""

import argparse
import os
import shutil
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from .._handle import Sources
from . import _reference
from ._case import Settings, TestError
from ._report import FAILED, Report, findings_json, junit
from ._session import test_folder

_USAGE, _LOG_SECONDS = 2, 10


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("asccpu test")
    parser.add_argument("folders", nargs="+")
    for name in "attr", "input", "allow", "I", "D", "with":
        parser.add_argument(f"--{name}", action="append", default=[])
    for name in "reference", "operator", "junit", "report", "platform", "save", "cores":
        parser.add_argument(f"--{name}")
    for name in "timeout", "rtol", "atol":
        parser.add_argument(f"--{name}", type=float)
    for name in "cases", "max-elements", "seed", "jobs":
        parser.add_argument(f"--{name}", type=int)
    for name in "generate", "coverage", "sanitize", "check":
        parser.add_argument(f"--{name}", action="store_true")
    return parser.parse_args(words)


def _pairs(option: str, words: list[str]) -> dict[str, str]:
    for word in words:
        if "=" not in word:
            raise TestError(f"{option} takes NAME=VALUE, not '{word}'")
    return dict(word.split("=", 1) for word in words)


def _settings(given: argparse.Namespace) -> Settings:
    plain = {
        name: value
        for name, value in vars(given).items()
        if name in Settings.__dataclass_fields__ and value is not None
    }
    plain["allow"] = tuple(given.allow)
    plain["cores"] = tuple(map(int, given.cores.split(","))) if given.cores else ()
    return Settings(_pairs("--attr", given.attr), _pairs("--input", given.input), **plain)


class _Screen:
    """Finished reports go to standard output. On a terminal a last line shows what is running."""

    def __init__(self, total: int) -> None:
        self.total, self.done = total, 0
        self.shown_at = time.monotonic()
        self.lock = threading.Lock()
        self.is_terminal = sys.stderr.isatty()

    def show(self, report: Report) -> None:
        line = f"[{self.done}/{self.total}] {report.folder}: case {report.tried + 1}"
        with self.lock:
            if self.is_terminal:
                width = shutil.get_terminal_size().columns - 1
                print(f"\r\x1b[K{line[-width:]}", end="", file=sys.stderr, flush=True)
            elif time.monotonic() > self.shown_at + _LOG_SECONDS:
                self.shown_at = time.monotonic()
                print(line, file=sys.stderr, flush=True)

    def finish(self, report: Report) -> None:
        with self.lock:
            self.done += 1
            if self.is_terminal:
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            print(report, end="\n\n" if self.total > 1 else "\n", flush=True)


def _operator_folders(words: list[str]) -> list[str]:
    """A folder that is no operator stands for those below it. Files that * matched are left out."""
    found = []
    for word in [word for word in words if not os.path.isfile(word)] or words:
        below = []
        for folder, children, _files in os.walk(word):
            halves = {"op_host", "op_kernel"} & set(children)
            below += [folder] * (len(halves) == 2)
            others = [x for x in children if x[0] != "." and x not in ("build", "tests")]
            children[:] = [] if halves else sorted(others)
        found += below or [word]
    return list(dict.fromkeys(found))


def _write_whole(path: str, content: bytes) -> None:
    target = Path(path).resolve()
    if path == "-" or (target.exists() and not target.is_file()):
        Path("/dev/stdout" if path == "-" else path).write_bytes(content)
        return
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _run(given: argparse.Namespace, settings: Settings) -> list[Report]:
    reference = _reference.from_file(given.reference) if given.reference else None
    folders = _operator_folders(given.folders)
    jobs = given.jobs or len(os.sched_getaffinity(0))
    settings = replace(settings, jobs=max(1, jobs // len(folders)))
    screen = _Screen(len(folders))
    includes, checkouts = (tuple(map(os.path.abspath, vars(given)[x])) for x in ("I", "with"))

    def test(folder: str) -> Report:
        whole, report = os.path.abspath(folder), Report(folder)
        sources = Sources(
            whole, given.operator, includes, tuple(given.D), checkouts, given.sanitize
        )
        screen.show(report)
        try:
            test_folder(sources, reference, settings, report, lambda: screen.show(report))
        except (Exception, SystemExit):  # one folder's trouble must not hide the others' results
            report.error = traceback.format_exc()
        screen.finish(report)
        return report

    # The work is done in helper processes, so threads are enough.
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(test, folders))


def main(words: list[str]) -> int:
    given = _parse(words)
    try:
        settings = _settings(given)
    except TestError as error:
        print(f"asccpu: {error}", file=sys.stderr)
        return _USAGE
    try:
        for path in filter(None, (given.junit, given.report)):
            Path(path).parent.mkdir(parents=True, exist_ok=True)
        reports = _run(given, settings)
        status = max(report.status for report in reports)
        if len(reports) > 1:
            failed = [report.folder for report in reports if report.status]
            print(f"{len(reports) - len(failed)} of {len(reports)} operators passed", end="")
            print(f"; not {', '.join(failed)}" if failed else "")
        for path, content in (
            (given.junit, junit(reports)),
            (given.report, findings_json(reports, status)),
        ):
            if path:
                _write_whole(path, content)
    except (TestError, OSError) as error:
        print(f"asccpu: {error}", file=sys.stderr)
        return FAILED
    return status
