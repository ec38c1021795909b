"""The script that `asccpu test` runs: _start.py LIBRARY ARGUMENT...

`make install` builds no extension module, so the package is imported without its __init__.py."""

import importlib
import importlib.util
import os
import signal
import sys
import types
from pathlib import Path


def start() -> int:
    if sys.version_info < (3, 10):  # noqa: UP036 (nothing has checked this yet)
        sys.exit(f"asccpu: test needs Python 3.10, and {sys.executable} is older")
    if sys.path[0] == str(Path(__file__).resolve().parent):
        del sys.path[0]
    missing = [name for name in ("numpy", "hypothesis") if not importlib.util.find_spec(name)]
    if missing:
        sys.exit(
            f"asccpu: test needs {' and '.join(missing)}, which {sys.executable} lacks: run "
            "'pip install numpy hypothesis ml_dtypes', or set ASC_PYTHON to a Python that has them"
        )
    # Helpers end, and clean up, when this process does.
    for number in signal.SIGINT, signal.SIGPIPE:
        if number == signal.SIGPIPE or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    sys.dont_write_bytecode = True  # a test leaves nothing in the operator's folder
    sys.stdout.reconfigure(errors="surrogateescape")  # type: ignore[union-attr]
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", f"{cache}/asccpu-hypothesis")

    package = sys.modules["_asccpu"] = types.ModuleType("_asccpu")
    package.__path__ = [str(Path(__file__).resolve().parents[1])]
    importlib.import_module("_asccpu._abi").library_path = sys.argv[1]  # type: ignore[attr-defined]
    return int(importlib.import_module("_asccpu.testing._command").main(sys.argv[2:]))


if __name__ == "__main__":
    sys.exit(start())
