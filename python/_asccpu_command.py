"""The `asccpu` script of a pip install. It lies outside the package, so as not to import NumPy."""

import importlib.util
import os
import signal
import sys


def main() -> None:
    package = importlib.util.find_spec("asccpu")
    if not package or not package.origin:
        sys.exit("asccpu: the package is not installed")
    command = os.path.join(os.path.dirname(package.origin), "toolkit/bin/asccpu")
    os.environ.setdefault("ASC_PYTHON", sys.executable)
    for number in signal.SIGPIPE, signal.SIGXFSZ:  # Python ignores them, and exec would keep that
        signal.signal(number, signal.SIG_DFL)
    os.execv(command, [command, *sys.argv[1:]])
