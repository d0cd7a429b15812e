"""Where long work may be given up: at each query, and until something is about to be saved."""

from collections.abc import Callable
from contextvars import ContextVar

_CHECK: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


def stop_by(check: Callable[[], object] | None) -> None:
    """For this thread. `check` raises to stop the work."""
    _CHECK.set(check)


def may_stop() -> None:
    if check := _CHECK.get():
        check()


def last_chance_to_stop() -> None:
    may_stop()
    stop_by(None)
