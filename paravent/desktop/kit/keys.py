"""Naming and recognising keys, on any keyboard layout. Code writes them as a PC does; a Mac has Cmd for Ctrl."""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from paravent.desktop.i18n import say
from paravent.rules.core.words.text import Text

# The top row of French and Belgian keyboards, where digits need Shift.
UNSHIFTED_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
_TOP_ROW = range(2, 12) if sys.platform == "win32" else range(10, 20)
"""Its scan codes. A Mac gives none."""
SCROLLING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
_NAMES = {Qt.Key.Key_Return: "Enter", Qt.Key.Key_Enter: "Enter", Qt.Key.Key_Escape: "Esc", Qt.Key.Key_Delete: "Del"}
_ON_MAC = sys.platform == "darwin"
_MAC_KEYS = {"Ctrl+Tab": "Meta+Tab", "Ctrl+Shift+Tab": "Meta+Shift+Tab", "Ctrl+Shift+Backtab": "Meta+Shift+Backtab"}
"""Cmd+Tab switches programs. Qt's Meta is the key marked Control."""
_MAC_TOP_ROW = dict(zip("1234567890", "&É\"'(§È!ÇÀ", strict=True))
"""On a French Mac. With Shift for the digit, Cmd+3 would take a screenshot."""
_ALT_GR = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def key_name(event: QKeyEvent) -> str:
    """As actions write it: "A", "Shift+A", "Enter", "?". Empty for a chord, which belongs to the menus."""
    if event.modifiers() & _CHORD == _ALT_GR and sys.platform == "win32" and event.text().isprintable():
        return event.text()
    if event.modifiers() & _CHORD:
        return ""
    key = Qt.Key.Key_Delete if _ON_MAC and event.key() == Qt.Key.Key_Backspace else event.key()
    name = chr(key) if Qt.Key.Key_A <= key <= Qt.Key.Key_Z else next((n for k, n in _NAMES.items() if k == key), "")
    if not name:
        return event.text()
    return f"Shift+{name}" if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else name


def digit_typed(event: QKeyEvent) -> str:
    """The digit on the key pressed, if any. A sign that comes from another key, as on QWERTY, stays a sign."""
    typed = event.text().lower()
    if typed.isdecimal():
        return typed
    plain = not event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
    on_top_row = typed not in ("-", "_") if _ON_MAC else event.nativeScanCode() in (0, *_TOP_ROW)
    return UNSHIFTED_DIGITS.get(typed, "") if not typed.isascii() or (plain and on_top_row) else ""


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def usual_key(*keys: str) -> str:
    """Of several that do the same, the one to show. A Mac's F keys need fn."""
    return min(keys, key=lambda key: _ON_MAC and bool(re.search(r"F\d", key)))


def _as_pressed(key: str) -> str:
    """A Mac's key marked Delete is Backspace."""
    return _MAC_KEYS.get(key, key.replace("Del", "Backspace")) if _ON_MAC else key


def sequences(*keys: str) -> list[QKeySequence]:
    """What a shortcut listens for. A menu shows the first."""
    pressed = [_as_pressed(key) for key in sorted(keys, key=lambda key: key != usual_key(*keys))]
    if _ON_MAC:
        pressed += [f"Ctrl+{sign}" for digit, sign in _MAC_TOP_ROW.items() if f"Ctrl+{digit}" in keys]
    return [QKeySequence(key) for key in pressed]


def key_words(key: str) -> str:
    """For a sentence, as the menus write it: "Ctrl+Maj+L" in French, "⇧⌘L" on a Mac."""
    return QKeySequence(_as_pressed(key).replace("Enter", "Return")).toString(QKeySequence.SequenceFormat.NativeText)


def naming_held_keys(sentence: Text) -> Text:
    """Fills in its `{shift}` and its `{control}`."""
    shift, control = (key_words(f"{held}+A").removesuffix("A").removesuffix("+") for held in ("Shift", "Ctrl"))
    return sentence.using(shift=shift, control=control)


def key_label(key: str) -> str:
    """Short, for a button or a list."""
    if len(key) <= 2:
        return key
    if _ON_MAC and ("Ctrl+" in key or "Del" in key):
        return key_words(key)
    for name, label in (("Esc", Text("Esc")), ("Del", Text("Del"))):
        key = key.replace(name, say(label))
    return key.replace("Shift+", "⇧").replace("Enter", "⏎")


def on_mac() -> bool:
    return _ON_MAC
