"""Tables, CSV files, plots and progress."""

import csv
import importlib
import platform
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any


def cpu_name() -> str:
    text = Path("/proc/cpuinfo").read_text()
    found = [
        re.search(rf"^{key}\s*: (.*)", text, re.M) for key in ("model name", "cpu family", "model")
    ]
    name, family, model = (match[1] if match else None for match in found)
    return f"{name} (family {family}, model {model})" if name and family else platform.machine()


def duration(seconds: float) -> str:
    unit, scale = (
        ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.9995e-3 else ("µs", 1e6)
    )
    return f"{seconds * scale:.3g} {unit}"


def error(size: float) -> str:
    return f"{size:.0e}".replace("e-0", "e-") if size else "0"


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """In Markdown, padded so that it reads in a terminal too."""
    widths = [max(len(row[i]) for row in (header, *rows)) for i in range(len(header))]
    rule = ["-" * width for width in widths]
    return "\n".join(
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
        for row in (header, rule, *rows)
    )


def write_csv(path: Path, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)
    elif text:
        print(text, file=sys.stderr, flush=True)


def new_figure(width: float, height: float) -> Any:
    """None, with a note, if there is no matplotlib."""
    try:
        figure = importlib.import_module("matplotlib.figure")
    except ImportError:
        print("There is no plot, because matplotlib is not installed.", file=sys.stderr)
        return None
    return figure.Figure(figsize=(width, height), layout="constrained")


def save_figure(figure: Any, path: Path) -> None:
    """Text stays text, and nothing depends on the date, so the file is small and stable."""
    settings = {"svg.fonttype": "none", "svg.hashsalt": "asccpu"}
    with importlib.import_module("matplotlib").rc_context(settings):
        figure.savefig(path, metadata={"Date": None})
