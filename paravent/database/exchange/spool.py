"""A list and a dictionary that keep their values in a temporary file, so that an export of any size fits in memory.

What is read from them is a copy: a change must be put back.
"""

import os
import pickle
from collections.abc import Iterable, Iterator, MutableMapping, MutableSequence
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar
from weakref import finalize

from paravent.database.file.files import file_error, temporary_place
from paravent.database.file.limits import MEGABYTE
from paravent.database.file.stopping import may_stop

T = TypeVar("T")


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # It tries again to write what a full disk refused.
        file.close()


class _Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115
        finalize(self, _close, self._file)

    def put(self, value: object) -> int:
        """Gives its place."""
        try:
            place = self._file.seek(0, os.SEEK_END)
            pickle.dump(value, self._file)
            self._file.flush()
        except OSError as error:
            raise file_error(temporary_place(), error) from None
        return place

    def at(self, place: int) -> Any:
        may_stop()
        self._file.seek(place)
        return pickle.load(self._file)


class SpooledList(MutableSequence[T]):
    def __init__(self, values: Iterable[T] = ()) -> None:
        self._spool = _Spool()
        self._places = list(map(self._spool.put, values))

    def __getitem__(self, index: Any) -> Any:
        return self._spool.at(self._places[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        self._places[index] = self._spool.put(value)

    def __delitem__(self, index: Any) -> None:
        del self._places[index]

    def __len__(self) -> int:
        return len(self._places)

    def insert(self, index: int, value: T) -> None:
        self._places.insert(index, self._spool.put(value))


class SpooledDict(MutableMapping[str, T]):
    def __init__(self) -> None:
        self._spool, self._places = _Spool(), dict[str, int]()

    def __getitem__(self, key: str) -> Any:
        return self._spool.at(self._places[key])

    def __setitem__(self, key: str, value: T) -> None:
        self._places[key] = self._spool.put(value)

    def __delitem__(self, key: str) -> None:
        del self._places[key]

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
