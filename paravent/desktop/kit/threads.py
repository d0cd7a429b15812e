"""Threads that make many objects.

A garbage collection runs in whichever thread sets it off, and Qt's objects must die in their own. So as long as one of
these runs, only the window's thread collects.
"""

import gc
from collections.abc import Callable
from functools import partial
from threading import Thread

from PySide6.QtCore import QTimer

_LOOK_MS = 200
_running: set[Thread] = set()


def started(work: Callable[[], object], name: str) -> Thread:
    gc.disable()
    _running.add(thread := Thread(target=work, name=name, daemon=True))
    thread.start()
    QTimer.singleShot(_LOOK_MS, partial(_look_in, thread))
    return thread


def see_out(thread: Thread) -> None:
    """Waits for its end. One that nobody waits for is noticed a moment later."""
    thread.join()
    _running.discard(thread)
    if not _running:
        gc.enable()


def _look_in(thread: Thread) -> None:
    if thread.is_alive():
        gc.collect(1)
        QTimer.singleShot(_LOOK_MS, partial(_look_in, thread))
    elif thread in _running:
        see_out(thread)
