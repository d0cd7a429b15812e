"""The control for one house rule: a box to tick, a list, or a value typed in place."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Check
from paravent.desktop.kit.inputs import Combo, InlineEdit
from paravent.desktop.kit.layout import row, set_tip
from paravent.desktop.kit.theme import colours
from paravent.rules.core.house.house_rules import value_text
from paravent.rules.core.house.supplied import Setting
from paravent.rules.core.play.forms import Choice
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, fold


class _Number(InlineEdit):
    """Shows the minus sign that the keyboard types, which the arrows can step from."""

    def present(self, words: str) -> None:
        super().present(words.replace("−", "-"))


def _may_be_negative(setting: Setting[Any]) -> bool:
    """If not, the minus key of an AZERTY keyboard types its 6."""
    try:
        setting.parse(-1)
    except Refused:
        return False
    return True


class ValueEditor(QWidget):
    """A changed value has a dot beside it, and says its default."""

    def __init__(self, setting: Setting[Any], save: Callable[[Any], object], width: int) -> None:
        super().__init__()
        self.setting, self._save, self.changed = setting, save, False
        self._value: Any = None
        self._offered: Sequence[Choice] = ()
        self.control: Check | Combo | InlineEdit = self._build(say(setting.label))
        self.setFixedSize(width, 30)
        self.setFocusProxy(self.control)
        row(self.control, margins=(10, 4 * isinstance(self.control, Check), 0, 0), on=self)

    def _build(self, name: str) -> Check | Combo | InlineEdit:
        default = self.setting.default
        if isinstance(default, bool):
            check = Check("")
            check.setAccessibleName(name)
            check.clicked.connect(lambda: self._chosen(check.isChecked()))
            return check
        if self.setting.offered:
            combo = Combo(name)
            combo.setEditable(self.setting.free)
            combo.setInsertPolicy(Combo.InsertPolicy.NoInsert)
            combo.activated.connect(lambda at: self._chosen(self._offered[at].value))
            if isinstance(edit := combo.lineEdit(), QLineEdit):
                edit.setAccessibleName(name)
                edit.editingFinished.connect(lambda: self._typed(edit.text()))
            return combo
        field = _Number(name, digits=isinstance(default, int), signed=_may_be_negative(self.setting))
        field.setProperty("role", "")
        field.setTextMargins(-4, 0, -4, 0)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.save = lambda typed: self._save(typed.strip() or None)
        return field

    def _chosen(self, value: Any) -> None:
        if value != self._value:
            self._save(value)

    def _typed(self, words: str) -> None:
        known = (choice.value for choice in self._offered if fold(say(choice.label)) == fold(words))
        self._chosen(next(known, words.strip()))

    def flush(self) -> None:
        if isinstance(self.control, InlineEdit):
            self.control.flush()

    def present(self, state: State) -> None:
        setting, control = self.setting, self.control
        self._value = setting.of(state)
        words = say(value_text(state, setting, self._value))
        if isinstance(control, Check):
            control.setChecked(self._value)
        elif isinstance(control, Combo):
            if setting.offered and (offered := setting.offered(state)) != self._offered:
                self._offered = offered
                control.clear()
                control.addItems([say(choice.label) for choice in offered])
            control.setCurrentIndex(control.findText(words))
            control.setEditText(words)
        else:
            control.present(words)
        if (changed := self._value != setting.default) != self.changed or not control.toolTip():
            self.changed = changed
            usual = say(Text("Default: {value}", value=value_text(state, setting, setting.default)))
            set_tip(control, usual)
            control.setAccessibleDescription(f"{say(Text('Changed##setting'))}. {usual}" if changed else usual)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.changed:
            with drawing.painter_on(self) as painter:
                drawing.box(painter, QRectF(1, 12, 6, 6), colours().accent, radius=3)
