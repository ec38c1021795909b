"""How a folder's test came out: as text, as JUnit and as JSON."""

import collections
import dataclasses
import itertools
import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree

from .._handle import Finding

FAILED, CHECK_FAILED = 1, 3
_KEYS_SHOWN = 24


@dataclass
class Entry:
    """One case."""

    name: str
    state: str
    reason: str
    detail: str = ""
    seconds: float = 0


@dataclass
class Report:
    folder: str
    title: str = ""
    entries: list[Entry] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # one of each kind, with its command
    findings: list[Finding] = field(default_factory=list)
    by_checker: bool = False
    error: str = ""  # why the test could not be run
    notes: list[str] = field(default_factory=list)
    keys_reached: set[int] = field(default_factory=set)
    keys_known: tuple[int, ...] = ()
    lines: dict[str, dict[int, bool]] | None = None  # of each file: whether it ran
    seconds: float = 0
    tried: int = 0  # cases so far

    @property
    def has_run(self) -> bool:
        return any(entry.state in ("passed", "failed") for entry in self.entries)

    def count(self, state: str) -> int:
        return sum(entry.state == state for entry in self.entries)

    @property
    def status(self) -> int:
        if self.by_checker:
            return CHECK_FAILED
        return FAILED if self.error or self.count("failed") or not self.count("passed") else 0

    def tally(self) -> str:
        counts = {state: self.count(state) for state in ("passed", "failed", "refused", "skipped")}
        return ", ".join(f"{n} {state}" for state, n in counts.items() if n or state == "passed")

    def __str__(self) -> str:
        lines = [self.title or self.folder, *(f"  {note}" for note in self.notes)]
        for failure in self.failures:
            lines += ["", failure]
        lines += [""] if self.failures else []
        warnings = [
            shorten_paths(str(finding))
            for finding in self.findings
            if finding.severity == "warning"
        ]
        lines += [f"  {warning}" for warning in warnings[:5]]
        reasons = collections.Counter((x.state, x.reason) for x in self.entries if x.reason)
        lines += [f"  {count} {state}: {reason}" for (state, reason), count in reasons.items()]
        if self.keys_reached:
            missed = [key for key in self.keys_known if key not in self.keys_reached]
            lines.append(f"  tiling keys reached: {_some(sorted(self.keys_reached))}")
            lines += [f"  tiling keys never reached: {_some(missed) or 'none'}"] * bool(
                self.keys_known
            )
        for file, ran in (self.lines or {}).items():
            lines.append(f"  {file}: {sum(ran.values())} of {len(ran)} lines ran{_never_ran(ran)}")
        lines += [f"  error: {self.error}"] if self.error else []
        verdict = "FAILED" if self.status else "ok"
        return "\n".join([*lines, f"{verdict}: {self.tally()} in {self.seconds:.1f} s"])


def shorten_paths(text: str) -> str:
    """Those below the working folder."""
    return re.sub(rf"(?<!\S){re.escape(os.getcwd())}/", "", text)


def _some(keys: Sequence[int]) -> str:
    more = f" and {len(keys) - _KEYS_SHOWN} more" if len(keys) > _KEYS_SHOWN else ""
    return ", ".join(map(str, keys[:_KEYS_SHOWN])) + more


def _never_ran(ran: dict[int, bool]) -> str:
    runs = [list(run) for did, run in itertools.groupby(sorted(ran), ran.get) if not did]
    spans = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"; never ran: {', '.join(spans)}" if spans else ""


def _xml(text: str) -> str:
    """XML 1.0 cannot hold the other characters, even as references."""
    return re.sub("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", "\ufffd", text)


def junit(reports: Iterable[Report]) -> bytes:
    root = ElementTree.Element("testsuites")
    tags = {"failed": "failure", "refused": "skipped", "skipped": "skipped", "error": "error"}
    for report in reports:
        entries = list(report.entries)
        if report.error:
            entries.append(Entry("setup", "error", report.error.partition("\n")[0], report.error))
        counts = collections.Counter(tags.get(entry.state) for entry in entries)
        name = _xml(report.folder)
        suite = ElementTree.SubElement(root, "testsuite", name=name, time=f"{report.seconds:.3f}")
        suite.attrib |= {"tests": str(len(entries)), "skipped": str(counts["skipped"])}
        suite.attrib |= {"failures": str(counts["failure"]), "errors": str(counts["error"])}
        for entry in entries:
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=_xml(entry.name))
            case.set("time", f"{entry.seconds:.3f}")
            if entry.state in tags:
                outcome = ElementTree.SubElement(
                    case, tags[entry.state], message=_xml(entry.reason)
                )
                outcome.text = _xml(entry.detail)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def findings_json(reports: Sequence[Report], status: int) -> bytes:
    findings = [dataclasses.asdict(finding) for report in reports for finding in report.findings]
    operators = [
        {"folder": report.folder, "status": report.status, "error": report.error or None}
        | {state: report.count(state) for state in ("passed", "failed", "refused", "skipped")}
        | {"tiling_keys": sorted(report.keys_reached)}
        for report in reports
    ]
    whole = {"status": status, "findings": findings, "operators": operators}
    return json.dumps(whole, indent=2).encode() + b"\n"
