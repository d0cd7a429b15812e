"""What a screen reader is told without being asked."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def has_listener() -> bool:
    """Ask before wording anything: most GMs have no screen reader."""
    return QAccessible.isActive()


def announce(source: QWidget, *sentences: str) -> None:
    if has_listener() and (message := "\n".join(filter(None, sentences))):
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source.window(), message))
