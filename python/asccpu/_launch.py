"""How the operators are launched."""

import numbers
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeAlias

from asccpu import _abi, _native
from asccpu._options import Check, Options
from asccpu._options import current as _current

NativeOptions: TypeAlias = tuple[int | None, str | None, Check | None]


def options_for(form: str) -> NativeOptions:
    options = _current.get()
    if options.check and form == "fused":
        warnings.warn("the fused form is not checked: use form='staged'", stacklevel=3)
    return options[:3]


@contextmanager
def launch_options(
    *,
    cores: int | None = None,
    platform: str | None = None,
    check: Check | None = None,
    timeout: float | None = None,
    allow: str | Iterable[str] | None = None,
) -> Iterator[None]:
    """Override ASC_CORES, ASC_PLATFORM and ASC_CHECK in this thread or asyncio task.

    What is left out keeps its value from the enclosing block, or else from the environment. For
    loaded operators, `timeout` limits the seconds of a kernel or host function, with 0 for no
    limit, and `allow` names kinds of finding that are to be warnings.
    """
    if timeout is not None and not (isinstance(timeout, numbers.Real) and timeout >= 0):
        raise ValueError(f"timeout is {timeout!r}: use a number of seconds")
    kinds = None if allow is None else (allow,) if isinstance(allow, str) else tuple(allow)
    _abi.finding_bits(kinds or ())
    given = Options(cores, platform, check, timeout, kinds)
    pairs = zip(given, _current.get(), strict=True)
    options = Options._make(outer if inner is None else inner for inner, outer in pairs)
    _native.describe_launch(options[:3])  # a bad value fails here, not at the first operator
    token = _current.set(options)
    try:
        yield
    finally:
        _current.reset(token)


@dataclass(frozen=True)
class LaunchInfo:
    """What the options, the environment and the machine come to."""

    platform: str
    isa: str
    cores: int
    threads: int
    threads_reason: str
    check: Check


def launch_info() -> LaunchInfo:
    """Describe how a large call would be launched here and now. Small ones use fewer threads."""
    return LaunchInfo(*_native.describe_launch(_current.get()[:3]))
