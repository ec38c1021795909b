"""Saving a failed case, and the command that repeats it."""

import re
import shlex
import shutil
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from .._definition import Definition
from .._handle import Sources
from ._arrays import Array
from ._case import Case, Settings, Verdict


def describe(definition: Definition, case: Case, verdict: Verdict) -> str:
    words = [f"{definition.inputs[x.port].name} {x.dtype} {x.array.shape}" for x in case.inputs]
    words += [f"{name}={value!r}" for name, value in case.attributes.items()]
    words += [f"{count} core{'s' * (count != 1)}" for count in verdict.cores[-1:]]
    if verdict.tiling_key is not None:
        words.append(f"tiling key {verdict.tiling_key}")
    return ", ".join(words)


def _safe(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name).strip("-.")[:80] or "case"


def _save(path: Path, array: Array) -> str:
    """.npy has none of the dtypes of ml_dtypes, and float32 holds them all."""
    np.save(path, array if array.dtype.isbuiltin == 1 else array.astype(np.float32))
    return str(path)


def _attribute_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(_attribute_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _file_words(folder: Path, definition: Definition, case: Case, verdict: Verdict) -> list[str]:
    words = []
    for number, tensor in enumerate(case.inputs):
        name = definition.inputs[tensor.port].name
        path = _save(folder / f"{number}-{_safe(name)}.npy", tensor.array)
        layout = f":{tensor.format}" if tensor.format else ""
        words.append(f"{name}={path}:{tensor.dtype}{layout}")
    for number, output in enumerate(verdict.outputs):
        name = definition.outputs[output.port].name
        shape = "" if output.shape is None else ",".join(map(str, output.shape)) or "()"
        suffixes = "".join(f":{word}" for word in (shape, output.dtype, output.format) if word)
        words += ["-o", f"{name}={folder / f'output-{number}.npy'}{suffixes}"]
    for number, array in enumerate(verdict.expected):
        words += ["--expect", _save(folder / f"expected-{number}.npy", array)]
    return words


def save(
    sources: Sources,
    definition: Definition,
    settings: Settings,
    platform: str,
    failure: tuple[Case, Verdict],
) -> str:
    """Gives the command."""
    case, verdict = failure
    # Folders that are tested together may define operators of one name.
    operator = f"{_safe(definition.name)}-{zlib.crc32(ascii(sources.folder).encode()):08x}"
    folder = Path(settings.save, operator, _safe(f"{case.name}-{verdict.reason}")).absolute()
    try:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / ".gitignore").write_text("*\n")
        words = ["asccpu", "run", sources.folder, *_file_words(folder, definition, case, verdict)]
    except OSError as error:
        return f"(the inputs were not saved: {error}; --save names another folder)"
    tolerance = verdict.tolerance
    options = {
        "--operator": [sources.name] if sources.name else [],
        "-I": sources.include,
        "-D": sources.define,
        "--with": sources.checkouts,
        "--attr": [f"{name}={_attribute_text(value)}" for name, value in case.attributes.items()],
        "--platform": [platform],
        "--cores": [",".join(map(str, verdict.cores))] if verdict.cores else [],
        "--allow": settings.allow,
        "--rtol": [] if tolerance.rtol is None else [str(tolerance.rtol)],
        "--atol": [] if tolerance.atol is None else [str(tolerance.atol)],
        "--timeout": [f"{settings.timeout:g}"] if verdict.reason.startswith("timeout") else [],
    }
    words += [
        word for option, values in options.items() for value in values for word in (option, value)
    ]
    return shlex.join([*words, "--check", *(["--sanitize"] if sources.sanitize else [])])
