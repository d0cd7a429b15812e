"""Takes a campaign's backups in a thread, so that no command waits for one."""

import time
from concurrent.futures import CancelledError
from pathlib import Path
from threading import Event, Thread

from paravent.database.safety.shelves import Backup
from paravent.database.safety.soundness import Inspector
from paravent.database.upkeep.rescue import back_up_or_repair
from paravent.desktop.kit.threads import see_out, started

BREATH_SECONDS, ASIDE_SECONDS = 0.0005, 0.05


def _time_used_by_others() -> float:
    return time.process_time() - time.thread_time()


class BackupKeeper:
    """All its methods are for the window's thread."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._stopping = Event()
        self._inspector = Inspector()
        self._thread: Thread | None = None
        self.last: Backup | Exception | None = None

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def start(self) -> None:
        self._stopping.clear()
        self._inspector.pause, self.last = self._make_way, None
        self._thread = started(self._work, "backup")

    def _make_way(self) -> None:
        """Python runs one thread at a time, so this one all but stops while the window's is at work."""
        before = _time_used_by_others()
        time.sleep(BREATH_SECONDS)
        if _time_used_by_others() - before > BREATH_SECONDS / 2:
            self._stopping.wait(ASIDE_SECONDS)
        if self._stopping.is_set():
            raise CancelledError

    def _work(self) -> None:
        try:
            self.last = back_up_or_repair(self._campaign, self._inspector)
        except Exception as error:
            self.last = error

    def outcome(self) -> Backup | Exception | None:
        """Given once, when the work has ended."""
        if self._thread is None or self._thread.is_alive():
            return None
        self.stop()
        return self.last

    def stop(self) -> None:
        if self._thread:
            self._stopping.set()
            see_out(self._thread)
            self._thread = None

    def back_up_now(self) -> Backup:
        self.stop()
        self._inspector.pause = lambda: None
        return back_up_or_repair(self._campaign, self._inspector)
