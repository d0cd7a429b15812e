"""The circumstances and tactics that a roll offers to tick."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import capitalised, say, titled
from paravent.desktop.kit.buttons import Check
from paravent.desktop.kit.layout import added, column, label
from paravent.rules.core.effects.wording import circumstance_text
from paravent.rules.core.play.commands import TICKS, Command
from paravent.rules.core.play.table import Circumstance
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Text


class TickBoxes(QWidget):
    """A tick outlives its box, which may go and come back as the target or the weapon changes."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, Check] = {}
        self._ticked: set[str] = set()
        self._shown: dict[str, dict[str, str]] = {}
        self._parts: list[QWidget] = []
        self._column = column(gap=1, on=self)
        self.hide()

    def present(self, state: State, offered: Sequence[Circumstance]) -> None:
        shown: dict[str, dict[str, str]] = {}
        for each in offered:
            gives = circumstance_text(state, each)
            words = titled(each.words, gives) if each.held else say(each.label)
            caption = say(Text("{who}: tick what applies", who=each.who))
            shown.setdefault(caption, {})[each.key] = capitalised(words)
        if shown != self._shown:
            self._shown = shown
            self._rebuild()

    def clear(self) -> None:
        self._ticked = set()
        for box in self.boxes.values():
            with QSignalBlocker(box):
                box.setChecked(False)

    def _rebuild(self) -> None:
        for part in self._parts:
            part.hide()
            part.deleteLater()
        self._parts, self.boxes = [], {}
        for caption, boxes in self._shown.items():
            self._parts.append(added(self._column, label(caption, "small", "muted", wrap=True)))
            for key, words in boxes.items():
                box = self.boxes[key] = added(self._column, Check(words, key in self._ticked))
                box.toggled.connect(partial(self._toggle, key))
                self._parts.append(box)
        self.setVisible(bool(self.boxes))

    def tick(self, keys: Sequence[str]) -> None:
        self._ticked |= set(keys)
        for key, box in self.boxes.items():
            box.setChecked(key in self._ticked)

    def _toggle(self, key: str, ticked: bool) -> None:
        self._ticked = self._ticked | {key} if ticked else self._ticked - {key}
        self.changed.emit()

    def given_to(self, command: Command) -> Command:
        ticks = [key for key in self.boxes if key in self._ticked]
        return command.using(**{TICKS: ticks}) if ticks else command
