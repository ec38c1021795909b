"""The options of launch_options() that are in force."""

from contextvars import ContextVar
from typing import Literal, NamedTuple, TypeAlias

Check: TypeAlias = bool | Literal["strict"]


class Options(NamedTuple):
    cores: int | None = None
    platform: str | None = None
    check: Check | None = None
    # For loaded operators only.
    timeout: float | None = None
    allow: tuple[str, ...] | None = None


current = ContextVar("asccpu.launch_options", default=Options())  # noqa: B039 (immutable)
