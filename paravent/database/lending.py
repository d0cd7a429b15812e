"""How a session's long work leaves the window's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import get_ident
from typing import Any, NamedTuple, TypeVar, cast

from paravent.database.file.files import Closing
from paravent.database.file.history import Head, Step
from paravent.database.store import Pictures, Store
from paravent.rules.core.state.world import Changes
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

FETCHED_AT_ONCE = 300
"""So many documents take about a tenth of a second."""
WAIT = Text("Wait for the work in progress, or cancel it.")
T = TypeVar("T")


class _LongReading(BaseException):
    """No rule takes it for a refusal."""


class _Loan(NamedTuple):
    lender: int
    """The thread that gets the session back."""
    put_off: list[Callable[[], object]]


class Lendable(Closing):
    store: Store
    wait_for: Callable[[Callable[[], Any]], Any] | None = None
    """How the window has long work done, and gets its result."""
    _loan: _Loan | None = None

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Meanwhile another thread may read, and save one command, while this one only reads.

        The world changes and listeners are told at the end, in this thread.
        """
        if self._loan:
            raise Refused(WAIT)
        self._loan, health = _Loan(get_ident(), put_off := []), self.store.health
        tell, health.on_change = health.on_change, lambda: put_off.append(tell)
        try:
            yield
        finally:
            self._loan, health.on_change = None, tell
            for act in put_off:
                act()

    @property
    def is_lent(self) -> bool:
        return self._loan is not None

    def unhurried(self, work: Callable[[], T]) -> T:
        """Work that changes nothing. If it turns out to read much of the campaign, `wait_for` starts it again."""
        if self._loan or not self.wait_for:
            return work()
        store, usual, left = self.store, self.store.on_fetch, FETCHED_AT_ONCE

        def ration(documents: int) -> None:
            nonlocal left
            if (left := left - documents) < 0:
                raise _LongReading

        store.on_fetch = ration
        try:
            with suppress(_LongReading):
                return work()
        finally:
            store.on_fetch = usual
        return cast(T, self.wait_for(work))

    def _once_back(self, act: Callable[[], object]) -> None:
        self._loan.put_off.append(act) if self._loan else act()

    def _save(self, head: Head, changes: Changes, step: Step | None = None, pictures: Pictures | None = None) -> None:
        write = partial(self.store.write, head, changes, step, pictures)
        if self.wait_for and not self._loan and (len(changes) > FETCHED_AT_ONCE or self.store.may_copy_much):
            self.wait_for(write)
        else:
            write()
