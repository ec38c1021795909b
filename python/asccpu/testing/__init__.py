"""What `asccpu test` does, for pytest."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .. import _options
from .._handle import Sources
from .._loading import Operator, PathLike
from . import _reference
from ._case import Settings, TestError
from ._report import Report
from ._session import test_folder as _test_folder

__all__ = ["Report", "check"]


def check(
    op: Operator | PathLike,
    reference: Callable[..., Any] | str | None = None,
    *,
    attributes: Mapping[str, Any] | None = None,
    repair: Callable[..., Any] | None = None,
    cores: int | Iterable[int] | None = None,
    allow: str | Iterable[str] | None = None,
    **options: Any,
) -> Report:
    """Test a loaded operator, or the one in a folder, and raise AssertionError if it fails.

    `reference` takes the inputs as NumPy arrays, in order, and the attributes by name. It may also
    be "FILE.py:FUNCTION", or None for what the folder ships. `repair` takes the same and returns
    valid inputs. `attributes` fixes some; one that is named like no option can be a keyword too.
    The `options` are those of `asccpu test`: inputs, platform, timeout, rtol, atol, cases,
    max_elements, seed, generate, coverage, save and jobs.
    """
    __tracebackhide__ = True
    sources = op.sources if isinstance(op, Operator) else Sources(os.path.abspath(op))
    outer = _options.current.get()
    fixed = {**(attributes or {}), **options.pop("attrs", {})}
    for name in options.keys() - Settings.__dataclass_fields__.keys():
        fixed[name] = options.pop(name)
    cores, allow = cores or outer.cores or (), allow or outer.allow or ()
    inherited: dict[str, Any] = {"platform": outer.platform, "timeout": outer.timeout}
    settings = Settings(
        fixed,
        cores=(cores,) if isinstance(cores, int) else tuple(cores),
        allow=(allow,) if isinstance(allow, str) else tuple(allow),
        **{name: value for name, value in inherited.items() if value is not None} | options,
    )
    oracle: _reference.Reference | None
    try:
        if isinstance(reference, str):
            oracle = _reference.from_file(reference)
        else:
            oracle = _reference.from_function(reference, repair) if reference else None
    except TestError as error:
        raise ValueError(str(error)) from None
    report = _test_folder(sources, oracle, settings, Report(sources.folder))
    if report.status:
        raise AssertionError(str(report))
    return report
