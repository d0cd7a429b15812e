"""Keeps the displays from going to sleep while players are looking at one."""

from threading import Event, Thread


class Awake:
    """It asks from a thread of its own: the library is slow to load, and a desktop may be slow to answer."""

    def __init__(self) -> None:
        self._released: Event | None = None

    def hold(self) -> None:
        if self._released is None:
            self._released = Event()
            Thread(target=_hold_until, args=(self._released,), name="awake", daemon=True).start()

    def release(self) -> None:
        if self._released:
            self._released.set()
        self._released = None


def _hold_until(released: Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):  # A desktop without a screen saver has nothing to hold.
        released.wait()
