"""The effects of a weapon, a belonging, a feature or a condition: a line each, with nothing to learn."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import alphabetical, say
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.inputs import Combo, LineEdit
from paravent.desktop.kit.layout import added, column, label, row, set_tip, tell
from paravent.desktop.tray.forms.editors import Editor, SuggestEditor
from paravent.rules.core.play.forms import Choice, Field
from paravent.rules.core.state.items import ON_ARMOUR, ON_SCORE, ON_SKILL, can_be_against, can_be_ticked
from paravent.rules.core.state.records import BadValue, plain
from paravent.rules.core.words.text import Text, fold, joined

_AMOUNT_WIDTH, _ICON_WIDTH, _INDENT = 50, 28, 10
_KINDS = {ON_SCORE: Text("{name} (score)"), ON_SKILL: Text("{name} (skill)")}
_AGAINST, _SECRET = Text("On its opponents"), Text("Secret##option")


def _listed(targets: Sequence[Choice]) -> tuple[Choice, ...]:
    """Skills come last, in alphabetical order. A skill or a score that has a namesake says what it is."""
    counts = Counter(fold(say(each.label)) for each in targets)

    def told_apart(target: Choice) -> Choice:
        kind = _KINDS.get(target.value.partition(":")[0] + ":")
        is_doubled = counts[fold(say(target.label))] > 1
        return target._replace(label=kind.using(name=target.label)) if kind and is_doubled else target

    def rank(target: Choice) -> str:
        return alphabetical(target.label) if target.value.startswith(ON_SKILL) else ""

    return tuple(sorted(map(told_apart, targets), key=rank))


class _TargetPicker(SuggestEditor):
    """Only what is listed: a few letters stand for the first match."""

    takes_any_words = False

    def build(self) -> Combo:
        combo = super().build()
        combo.installEventFilter(self)
        return combo

    def get(self) -> str:
        typed, popup = self.control.currentText().strip(), self.suggestions.popup()
        if popup and popup.isVisible() and popup.currentIndex().row() > 0:
            typed = popup.currentIndex().data()
        return str(matches[0].value) if (matches := self.matches(typed)) else typed

    def set(self, value: Any) -> None:
        super().set(value)
        self.control.lineEdit().setCursorPosition(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and event.reason() == Qt.FocusReason.MouseFocusReason:  # type: ignore[attr-defined]
            QTimer.singleShot(0, self, self.control.lineEdit().selectAll)
        elif event.type() == QEvent.Type.FocusOut and event.reason() != Qt.FocusReason.PopupFocusReason:  # type: ignore[attr-defined]
            self.set(self.get())
        return False


class EffectLine(QWidget):
    """So much to that. The rest unfolds under it, and is told in small print when folded."""

    changed = Signal()

    def __init__(self, targets: tuple[Choice, ...], effect: dict[str, Any]) -> None:
        super().__init__()
        self._effect = effect
        amount = effect.get("amount", 0)
        self.amount = LineEdit(say(Text("Amount##effect")), "0", digits=True, signed=True)
        self.amount.setText(f"{amount:+}" if isinstance(amount, int) and amount else str(amount or ""))
        self.amount.setFixedWidth(_AMOUNT_WIDTH)
        self.amount.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.target = _TargetPicker(Field("on", "", "suggest", effect["on"], targets, Text("Type to search")))
        for part in (self.target.control, self.target.control.lineEdit()):
            part.setAccessibleName(say(Text("Falls on")))
        self.more = Button(kind="quiet", icon="ellipsis", name=say(Text("On opponents, only when…, secret")))
        self.remove = Button(kind="quiet", icon="x", name=say(Text("Remove this effect")))
        for button in (self.more, self.remove):
            button.setFixedWidth(_ICON_WIDTH)
        self.against = Check(say(_AGAINST), effect.get("against", False))
        set_tip(self.against, say(Text("For those who attack the bearer, or whom the bearer attacks.")))
        self.secret = Check(say(_SECRET), effect.get("secret", False))
        set_tip(self.secret, say(Text("Players see neither the effect nor a figure that it changes.")))
        self.when = LineEdit(say(Text("Only when…")), say(Text("Only when… (in the dark, on horseback)")))
        set_tip(self.when, say(Text("These words become a box to tick at each roll concerned.")))
        self.dice = LineEdit(say(Text("Armour dice")), say(Text("Plus dice at each blow (1D6)")))
        self.when.setText(effect.get("when", ""))
        self.dice.setText(effect.get("dice", ""))
        self.summary, self.options = label(role="small", wrap=True), QWidget()
        self.summary.setContentsMargins(_INDENT, 0, 0, 0)
        checks = row(self.against, self.secret)
        checks.setStretch(0, 2)
        checks.setStretch(1, 1)
        column(self.when, self.dice, checks, gap=4, margins=(_INDENT, 2, 0, 4), on=self.options)
        top = row(self.amount, self.target, row(self.more, self.remove, gap=0), gap=4)
        top.setStretch(1, 1)
        column(top, self.summary, self.options, gap=2, on=self)
        self.setFocusProxy(self.amount)
        self.unfold(False)
        edits = (each.textEdited for each in (self.amount, self.when, self.dice))
        for signal in (*edits, self.target.changed, self.against.toggled, self.secret.toggled):
            signal.connect(self._edited)

    def _edited(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def unfold(self, wanted: bool) -> None:
        self.options.setVisible(wanted)
        self.more.light(wanted)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        effect = self.get()
        self.against.setVisible(can_be_against(effect["on"]))
        self.when.setVisible(can_be_ticked(effect["on"]))
        self.dice.setVisible(effect["on"] == ON_ARMOUR and not effect["against"])
        told = [
            effect["dice"] and Text("Plus {dice}", dice=effect["dice"].upper()),
            _AGAINST if effect["against"] else "",
            effect["when"] and Text("Only: {when}", when=effect["when"]),
            _SECRET if effect["secret"] else "",
        ]
        tell(self.summary, say(joined(told)) if self.options.isHidden() else "")

    def get(self) -> dict[str, Any]:
        """Without what does not apply to its target, which stays typed in case the target changes back."""
        on = self.target.get()
        against = self.against.isChecked() and can_be_against(on)
        return self._effect | {
            "on": on,
            "amount": self.amount.text().strip() or 0,
            "dice": self.dice.text().strip() if on == ON_ARMOUR and not against else "",
            "against": against,
            "when": " ".join(self.when.text().split()) if can_be_ticked(on) else "",
            "secret": self.secret.isChecked(),
        }


class EffectsEditor(Editor):
    """With no effect, it is only a button."""

    takes_other_choices = True

    def build(self) -> Button:
        self.lines: list[EffectLine] = []
        self._lines = column(gap=4)
        self.hint = label(role="small", tone="muted", wrap=True)
        self.body.addLayout(self._lines)
        self.hint.setContentsMargins(0, 4, 0, 0)
        self.body.addWidget(self.hint)
        return Button(say(Text("Add an effect")), self._add, kind="quiet", icon="plus")

    def get(self) -> list[dict[str, Any]]:
        return [line.get() for line in self.lines]

    def set(self, value: Any) -> None:
        with QSignalBlocker(self):
            for line in list(self.lines):
                self._remove(line)
        for effect in plain(value or []):
            self._append(effect)
        self._counted()

    def complaint(self, refusal: BadValue) -> Text | None:
        if not (found := re.fullmatch(rf"{self.field.name}\[(\d+)\]\.(\w+)", refusal.path)):
            return None
        cause = Text("pick what it falls on from the list") if found[2] == "on" else refusal.cause
        return Text("{field}: {cause}", field=Text("Effect {number}", number=int(found[1])), cause=cause)

    def _append(self, effect: dict[str, Any]) -> EffectLine:
        line = added(self._lines, EffectLine(_listed(self.field.choices), effect))
        line.more.on_click, line.remove.on_click = partial(self._unfold, line), partial(self._remove, line)
        line.changed.connect(self.announce)
        self.lines.append(line)
        return line

    def _add(self) -> None:
        line = self._append({"on": self.field.choices[0].value, "amount": 1})
        line.show()
        line.setFocus(Qt.FocusReason.TabFocusReason)
        self._unfold(line)
        self._counted()
        self.announce()

    def _remove(self, line: EffectLine) -> None:
        if line.isAncestorOf(self.window().focusWidget() or self):
            self.control.setFocus()
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self._counted()
        self.announce()

    def _unfold(self, line: EffectLine) -> None:
        """One at a time."""
        for each in self.lines:
            each.unfold(each is line and each.options.isHidden())
        self.grown.emit(line)

    def _counted(self) -> None:
        self.caption.setVisible(bool(self.lines))
        tell(self.hint, say(self.field.hint) if self.lines else "")
