"""The words of Qt's own dialogs."""

import struct

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QObject, QTranslator

from paravent.desktop.i18n import current_language, say
from paravent.rules.core.text import Text

_LACKING = {"&Look in:": Text("&Look in:"), "Files of &type:": Text("Files of &type:")}
"""Qt has reworded these, and its own catalogue has not followed."""
_MAGIC = bytes.fromhex("3cb86418caef9c95cd211cbf60a1bddd")
_HASHES, _MESSAGES, _TRANSLATION, _SOURCE, _END = 0x42, 0x69, 3, 6, 1


def _block(tag: int, content: bytes) -> bytes:
    return struct.pack(">BI", tag, len(content)) + content


def _elf_hash(source: bytes) -> int:
    found = 0
    for byte in source:
        found = (found << 4) + byte
        found = (found ^ (found & 0xF0000000) >> 24) & 0x0FFFFFFF
    return found or 1


def _compiled(words: dict[bytes, str]) -> bytes:
    """A .qm file. A translator written in Python would be called from the file dialog's own thread."""
    hashes = messages = b""
    for source in sorted(words, key=_elf_hash):
        hashes += struct.pack(">II", _elf_hash(source), len(messages))
        messages += _block(_TRANSLATION, words[source].encode("utf-16-be")) + _block(_SOURCE, source) + bytes([_END])
    return _MAGIC + _block(_HASHES, hashes) + _block(_MESSAGES, messages)


class QtWords:
    def __init__(self, owner: QObject) -> None:
        self._qt, self._lacking = QTranslator(owner), QTranslator(owner)
        self._file = b""
        """Qt reads it in place."""

    def follow_language(self) -> None:
        QCoreApplication.removeTranslator(self._qt)
        QCoreApplication.removeTranslator(self._lacking)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._qt.load(f"qtbase_{current_language().code}", folder):
            self._file = _compiled({source.encode(): say(words) for source, words in _LACKING.items()})
            self._lacking.load(self._file)
            QCoreApplication.installTranslator(self._lacking)
            QCoreApplication.installTranslator(self._qt)
