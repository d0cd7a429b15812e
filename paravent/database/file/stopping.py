"""Where long work may be given up: at each query, and until something is about to be saved."""

from collections.abc import Callable
from contextvars import ContextVar

from paravent.rules.core.words.errors import Refused

_CHECK: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


class Stopped(Refused):
    """By the GM."""


def stop_by(check: Callable[[], object] | None) -> None:
    """For this thread. `check` raises to stop the work."""
    _CHECK.set(check)


def may_stop() -> None:
    if check := _CHECK.get():
        check()


def last_chance_to_stop() -> None:
    may_stop()
    stop_by(None)
