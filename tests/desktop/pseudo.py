"""French with every Latin letter swapped for a Cyrillic one: what is still in Latin letters was never translated."""

import re
from string import ascii_lowercase

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from paravent.rules.core.words.text import PLACEHOLDER, fold

_LETTERS = dict(zip(ascii_lowercase, "абцдефгхийклмнопщрстувшжыз", strict=True))
_PROPERTIES = ("text", "toolTip", "accessibleName", "accessibleDescription", "placeholderText", "windowTitle", "title")
_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole)
_NOTATION = re.compile(r"\S*[/\\]\S+[/\\].*|\b(Ctrl|Maj|Alt|Tab|Paravent|PDF|km|kg|cm|mm|min|ms|mg|km/h)\b")
"""Paths, the names that Qt gives to keys, and what both languages write alike."""


def _swapped(words):
    def swap(letter):
        other = _LETTERS.get(fold(letter)[:1], letter)
        return other.upper() if letter.isupper() else other

    return "".join(map(swap, words))


def disguised(translation):
    pieces = PLACEHOLDER.split(translation)
    said = _swapped(pieces[0])
    for name, style, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        style = style and (_swapped(style) if "|" in style else style)
        said += f"{{{name}{f':{style}' if style else ''}}}{_swapped(after)}"
    return said


def untranslated(text, own=()):
    """Latin words that are not the user's `own`, and numbers with an English decimal point."""
    found = re.findall(r"[A-Za-zÀ-ÖØ-öø-ÿ]{2,}|(?<![\d.])\d+\.\d+(?![\d.])", _NOTATION.sub(" ", text))
    return [word for word in found if not any(each.startswith(word.lower()) for each in own)]


def _plain(words):
    return QTextDocumentFragment.fromHtml(words).toPlainText() if re.search("</|<br|<qt|&#", words) else words


def on_screen():
    """All that the open windows say, to the eye or to a screen reader. Grabbing them has them paint the rest."""
    for window in filter(QWidget.isVisible, QApplication.topLevelWidgets()):
        window.grab()
        shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
        for each in (window, *shown, *window.findChildren(QAction)):
            yield from (_plain(words) for name in _PROPERTIES if isinstance(words := each.property(name), str))
        for view in window.findChildren(QAbstractItemView):
            model = view.model()
            for row in range(min(model.rowCount(view.rootIndex()), 60) if model else 0):
                cell = model.index(row, 0, view.rootIndex())
                yield from (_plain(words) for role in _ROLES if isinstance(words := cell.data(role), str))
