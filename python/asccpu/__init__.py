"""Fast pdist, cdist, split, gcd and rsqrt for NumPy arrays and PyTorch CPU tensors."""

import importlib
from typing import TYPE_CHECKING

from asccpu import _native
from asccpu._distances import cdist, pdist
from asccpu._launch import LaunchInfo, launch_info, launch_options
from asccpu._operators import gcd, rsqrt, split

__all__ = ["LaunchInfo", "cdist", "gcd", "launch_info", "launch_options", "pdist", "rsqrt", "split"]
__version__ = _native.version()

if TYPE_CHECKING:
    from asccpu import dask as dask
else:

    def __getattr__(name):
        if name == "dask":  # optional, and slow to import
            return importlib.import_module("asccpu.dask")
        raise AttributeError(f"module 'asccpu' has no attribute {name!r}")
