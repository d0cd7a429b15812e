"""Which window has a campaign.

The lock is the operating system's, so it ends with its process. It is taken on a file of the data folder, so nothing
is left beside the campaign. It is a courtesy: what protects the data is the revision that every write checks.
"""

import errno
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from paravent.database.files import data_folder, path_key
from paravent.rules.core.text import Text

IN_A_WINDOW = Text("this campaign is open in another window")
ANSWER_SECONDS = 2.0
_TAKEN = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)

if sys.platform == "win32":
    import msvcrt

    def _seize(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _seize(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._file = data_folder() / "locks" / f"{path_key(campaign)}.lock"
        self._call = self._file.with_suffix(".call")
        self._handle: int | None = None

    def take(self) -> bool:
        """False only if somebody else has it: a data folder that cannot hold locks must not stop play."""
        if self._handle is not None:
            return True
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            handle = os.open(self._file, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            return True
        try:
            _seize(handle)
        except OSError as error:
            os.close(handle)
            return error.errno not in _TAKEN
        self._handle = handle
        return True

    def release(self) -> None:
        """The file stays: were it removed, two programs could each lock a different one."""
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None

    def is_taken(self) -> bool:
        """By somebody else."""
        if self._handle is not None or not os.path.lexists(self._file):
            return False
        free = self.take()
        self.release()
        return not free

    def call(self) -> bool:
        """Asks whoever has the lock to come forward."""
        with suppress(OSError):
            self._call.touch()
            return True
        return False

    def is_called(self) -> bool:
        return os.path.lexists(self._call)

    def answer(self) -> bool:
        """Whether there was a call, which is then over."""
        try:
            self._call.unlink()
        except OSError:
            return False
        return True


def raise_window(campaign: Path) -> bool:
    """True if a window has this campaign and has come forward."""
    lock = Lock(campaign)
    if not lock.is_taken():
        return False
    if not lock.call():
        return False
    deadline = time.monotonic() + ANSWER_SECONDS
    while lock.is_called() and time.monotonic() < deadline:
        time.sleep(0.02)
    return not lock.answer()
