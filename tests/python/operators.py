"""Operators to load, copies of them with faults, and the command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from asccpu import _native

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES, MISFIT = ROOT / "examples/operators", ROOT / "tests/compat/misfit"
BUILD = Path(_native.__file__).resolve().parents[2]
# Misfit's flaws.
NO_EVENT, WILD_POINTER, EMPTY_QUEUE, CRASHING_TILING, ENDLESS_LOOP, PAST_AN_ARRAY = (
    2,
    3,
    5,
    6,
    11,
    12,
)


def planted(folder, example, right=None, wrong=None):
    """A copy of an example, with one piece of its kernel replaced."""
    copy = shutil.copytree(EXAMPLES / example, folder / example, copy_function=shutil.copyfile)
    for path in copy, *copy.glob("**/"):
        path.chmod(0o755)  # `make distcheck` has read-only sources
    if right:
        kernel = copy / f"op_kernel/{example}.cpp"
        assert kernel.read_text().count(right) == 1
        kernel.write_text(kernel.read_text().replace(right, wrong))
    return copy


def shell(line, folder):
    variables = {"PATH": f"{BUILD}:{os.environ['PATH']}", "ASC_PYTHON": sys.executable}
    return subprocess.run(
        ["timeout", "300", "bash", "-c", line],
        cwd=folder,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
