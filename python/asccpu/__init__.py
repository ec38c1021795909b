"""Ascend C operators from their sources, and fast pdist, cdist, split, gcd and rsqrt, for
NumPy arrays and PyTorch CPU tensors."""

import importlib
from typing import TYPE_CHECKING

from asccpu import _native
from asccpu._distances import cdist, pdist
from asccpu._handle import BuildError, Finding, KernelError
from asccpu._launch import LaunchInfo, launch_info, launch_options
from asccpu._loading import Operator, Output, Result, load
from asccpu._operators import gcd, rsqrt, split

__all__ = [
    "BuildError",
    "Finding",
    "KernelError",
    "LaunchInfo",
    "Operator",
    "Output",
    "Result",
    "cdist",
    "gcd",
    "launch_info",
    "launch_options",
    "load",
    "pdist",
    "rsqrt",
    "split",
]
__version__ = _native.version()

if TYPE_CHECKING:
    from asccpu import dask as dask
    from asccpu import testing as testing
else:

    def __getattr__(name):
        if name in ("dask", "testing"):  # slow to import
            return importlib.import_module(f"asccpu.{name}")
        raise AttributeError(f"module 'asccpu' has no attribute {name!r}")
