"""A suite's measurements as a table, a CSV file and a plot."""

import math
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from harness import report
from harness.suites import Row, Suite

FRESH = " output=fresh"
OURS = "asccpu"


@dataclass(frozen=True)
class Result:
    row: Row
    seconds: float
    rival: str
    rival_seconds: float
    preallocated_seconds: float | None = None
    fma_gain: float = 1.0
    # For distances: each library's time and error, and our share of the FMA peak.
    libraries: dict[str, tuple[float, float]] = field(default_factory=dict)
    peak_share: float | None = None

    @property
    def label(self) -> str:
        return label_of(self.row.case)

    @property
    def ratio(self) -> float:
        slowness = self.seconds / self.rival_seconds
        return slowness if self.row.baseline else 1 / slowness / self.fma_gain


def label_of(case: str) -> str:
    label = case.removesuffix(FRESH).replace(" data=normal", "").replace(" others=", " by ")
    for key in ("shape=", "dtype=", "data=", "metric=", "layout=", "form="):
        label = label.replace(key, "")
    return label


def headings(suite: Suite) -> tuple[str, str]:
    """Of the rival and the ratio."""
    if suite.kind == "scaling":
        return "One core", "Share of the FMA loop's gain"
    return ("Baseline", "Time ratio") if suite.rows[0].baseline else ("Peer", "Speed-up")


def time_and_error(seconds: float, error: float) -> str:
    return f"{report.duration(seconds)}, {report.error(error)}" if math.isfinite(seconds) else ""


def cells(suite: Suite, result: Result) -> dict[str, str]:
    rival, ratio = headings(suite)
    if suite.kind == "distances":
        measured = {name: time_and_error(*pair) for name, pair in result.libraries.items()}
    else:
        kept = result.preallocated_seconds
        measured = {
            OURS: report.duration(result.seconds),
            "Preallocated": report.duration(kept) if kept else "",
            rival: f"{report.duration(result.rival_seconds)} ({result.rival})",
        }
    share = f"{result.peak_share:.0%}" if result.peak_share else ""
    return {"Case": result.label, **measured, ratio: f"{result.ratio:.2f}", "Of peak": share}


def tabulate(suite: Suite, results: list[Result]) -> str:
    rows = [cells(suite, result) for result in results]
    header = [name for name in rows[0] if any(row[name] for row in rows)]
    mean = statistics.geometric_mean(result.ratio for result in results)
    rows.append({"Case": "geometric mean", headings(suite)[1]: f"{mean:.2f}"})
    return report.table(header, [[row.get(name, "") for name in header] for row in rows])


def plot_ratios(suite: Suite, results: list[Result], isa: str, path: Path) -> None:
    if not (figure := report.new_figure(9, 1.2 + 0.25 * len(results))):
        return
    axes = figure.subplots()
    bars = axes.barh([result.label for result in results], [result.ratio for result in results])
    axes.bar_label(bars, fmt="%.2f", padding=3)
    axes.axvline(1, color="grey", linestyle=":")
    axes.invert_yaxis()
    axes.margins(x=0.1, y=0.02)
    axes.set(title=suite.title, xlabel=f"{headings(suite)[1]} ({isa})")
    report.save_figure(figure, path)


def plot_speed_and_error(results: list[Result], isa: str, path: Path) -> None:
    """A panel for each case, where the lower left corner is best."""
    if not (figure := report.new_figure(0.8 + 2.3 * len(results), 3.2)):
        return
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for axes, result in zip(panels, results, strict=True):
        for (name, (seconds, error)), marker in zip(
            result.libraries.items(), "*osD^", strict=False
        ):
            size = 160 if name == OURS else 40
            axes.scatter(seconds * 1e3, max(error, 1e-8), size, marker=marker, label=name)
        axes.set_title(result.label, fontsize="medium")
        axes.set(xlabel=f"ms ({isa})", yscale="log")
        axes.margins(0.12)
        axes.set_xlim(left=0)
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("largest error")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    report.save_figure(figure, path)


def record(result: Result) -> dict[str, object]:
    errors = {name: error for name, (_, error) in result.libraries.items()}
    return {
        "case": result.row.case,
        "seconds": result.seconds,
        "preallocated_seconds": result.preallocated_seconds,
        "rival": result.rival,
        "rival_seconds": result.rival_seconds,
        "ratio": result.ratio,
        "peak_share": result.peak_share,
        "error": errors.get(OURS),
        "rival_error": errors.get(result.rival),
    }


def save(suite: Suite, results: list[Result], isa: str, stem: Path) -> None:
    records = [record(result) for result in results]
    report.write_csv(stem.with_suffix(".csv"), [*records[0]], [[*r.values()] for r in records])
    stem.with_suffix(".md").write_text(tabulate(suite, results))
    if suite.kind == "distances":
        plot_speed_and_error(results, isa, stem.with_suffix(".svg"))
    else:
        plot_ratios(suite, results, isa, stem.with_suffix(".svg"))
