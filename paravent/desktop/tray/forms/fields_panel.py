"""A form's fields in the tray, with their values. Its widgets serve again for the next form."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import LineEdit
from paravent.desktop.kit.layout import column, row, scrolling, settle_layouts
from paravent.desktop.tray.forms import editors
from paravent.desktop.tray.forms.editors import Editor
from paravent.desktop.tray.forms.effects_editor import EffectsEditor
from paravent.desktop.tray.forms.ordering import in_order
from paravent.desktop.tray.forms.tick_boxes import TickBoxes
from paravent.desktop.tray.panel import TrayPanel
from paravent.desktop.tray.parts import paragraph, rearranging
from paravent.rules.core.play.forms import FORCE, Field, Form
from paravent.rules.core.play.questions import Question
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

_LEAST_FIELDS_HEIGHT, _MOST_SPARE_EDITORS = 100, 60


def editor_for(field: Field, parent: QWidget) -> Editor:
    kinds = {
        "flag": editors.FlagEditor,
        "choice": editors.ChoiceEditor,
        "suggest": editors.SuggestEditor,
        "many": editors.ManyEditor if field.label else editors.ChecklistEditor,
        "paragraph": editors.ParagraphEditor,
        "effects": EffectsEditor,
    }
    return kinds.get(field.kind, editors.TextEditor)(field, parent)


class FieldsPanel(TrayPanel):
    closed = Signal()
    form: Form

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        """Given its `parent` only afterwards, it would have each of its parts styled again."""
        super().__init__(desk, parent)
        self.submitting = False
        self.called: Question | None = None
        """The coming roll, if the players' screen may ask for it."""
        self.editors: dict[str, Editor] = {}
        """Taken when first shown: most rolls never unfold the rest."""
        self._spare: list[Editor] = []
        """Those of earlier forms, the latest last. Making one costs several times more than filling it."""
        self._fields = QWidget()
        self._area = scrolling(self._fields)
        self._area.setFixedHeight(0)
        self._area.setWidgetResizable(False)
        self._fields.installEventFilter(self)
        self._area.installEventFilter(self)
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        self.unfold = Button(say(Text("More options")), self._unfold, kind="quiet", drops=True)
        self.ticks = TickBoxes()
        self.ticks.changed.connect(self.preview)
        self.hint, self.objection = paragraph("small", "muted"), paragraph("strong")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        column(self._grid, self.ticks, row(self.unfold, None), self.reasons, on=self._fields)
        desk.aimed.connect(self._aim)

    def present(self, form: Form) -> None:
        for editor in self.editors.values():
            editor.hide()
            self._grid.removeWidget(editor)
        self._spare += self.editors.values()
        while len(self._spare) > _MOST_SPARE_EDITORS:
            self._spare.pop(0).deleteLater()
        self.form, self.editors = form, {}
        self.values: dict[str, Any] = {field.name: field.value for field in form.fields}
        self._own = self.values | {
            name: value
            for field in form.fields
            for choice in field.choices
            if field.kind == "suggest" and not choice.label
            for name, value in (choice.fills or {}).items()
        }
        """What the fields hold when no suggestion fills them."""
        self._placed: list[str] = []
        self._unfolded = self._overrulable = self._filling = self._touched = False
        self.ticks.clear()
        self._area.verticalScrollBar().setValue(0)
        self.title.setText(say(form.title))
        self.preview()

    def preview(self) -> None:
        """Says what the fields would give, as they stand."""
        with rearranging(self, self._fields):
            self._preview()

    def _preview(self) -> None:
        raise NotImplementedError

    def fit(self, width: int, room: int) -> None:
        """Only the fields scroll, so that the roll, the buttons and the odds stay in view."""

        def needed(across: int) -> int:
            wrapped = self._fields.heightForWidth(across)
            return wrapped if wrapped >= 0 else self._fields.sizeHint().height()

        allowed = max(room - self.heightForWidth(width) + self._area.minimumHeight(), _LEAST_FIELDS_HEIGHT)
        if needed(width) > allowed:
            width -= self._area.verticalScrollBar().sizeHint().width()
        self._fields.resize(width, needed(width))
        self._area.setFixedHeight(min(self._fields.height(), allowed))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.KeyPress:  # The arrows are for the target, not for scrolling.
            event.ignore()
            return True
        if kind == QEvent.Type.LayoutRequest:
            self.updateGeometry()  # A scroll area would keep to itself that its content has grown.
        return False

    def _aim(self, ids: list[int]) -> None:
        for field in self.form.fields if self.isVisible() else ():
            known = [id for id in ids if any(choice.value == id for choice in field.choices)]
            if field.aimed and known:
                self.put(field.name, known if field.kind == "many" else known[0])
                self.preview()
                self.take_keyboard()

    def handle(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and any(field.aimed for field in self.form.fields):
            self.desk.aim_moved.emit(1 if event.key() == Qt.Key.Key_Down else -1)
            return True
        return super().handle(event)

    def put(self, name: str, value: Any) -> None:
        self.values[name] = value
        if name in self.editors:
            self.editors[name].set(value)

    def _changed(self, editor: Editor) -> None:
        if self.editors.get(editor.field.name) is not editor:
            return
        field, fills = editor.field, dict((editor.choice and editor.choice.fills) or {})
        self.values[field.name] = editor.get()
        if self._filling:
            return
        self._own[field.name] = editor.get()
        if field.kind == "suggest":  # What one suggestion filled must not pass for the figures of other words.
            filled = {name for choice in field.choices for name in choice.fills or ()} - {field.name}
            fills = {name: value for name, value in self._own.items() if name in filled} | fills
        else:
            self._own |= fills
        self._filling = self._touched = True
        for name, value in fills.items():
            self.put(name, current_language().say(value) if isinstance(value, Text) else value)
        self._filling = False
        self.preview()
        settle_layouts()

    def _editor(self, field: Field) -> Editor:
        if field.name not in self.editors:
            shown = in_order(self.desk.world, field._replace(value=self.values[field.name]))
            if editor := next((each for each in reversed(self._spare) if each.can_show(shown)), None):
                self._spare.remove(editor)
                editor.show_field(shown)
            else:
                editor = editor_for(shown, self._fields)
                editor.changed.connect(partial(self._changed, editor))
                editor.grown.connect(self._reveal)
            if field.kind == "number" and isinstance(editor.control, LineEdit):
                editor.control.passes = [move.key for move in self._letter_moves()]
            self.editors[field.name] = editor
        return self.editors[field.name]

    def _reveal(self, part: QWidget) -> None:
        settle_layouts()
        top = part.mapTo(self._fields, QPoint()).y()
        for y in (top + part.height() - 1, top):
            self._area.ensureVisible(0, y, 0, 2)

    def go_to(self, name: str) -> None:
        if editor := self.editors.get(name):
            editor.setFocus(Qt.FocusReason.TabFocusReason)
            settle_layouts()
            self._area.verticalScrollBar().setValue(editor.y())

    def _unfold(self) -> None:
        self._unfolded = True
        known = set(self._placed)
        self._arrange()
        self.editors[next(name for name in self._placed if name not in known)].setFocus()

    def _arrange(self) -> None:
        fields = self.form.applying(self.values)
        shown = [
            each for each in fields if self._unfolded or not each.advanced or (each == FORCE and self._overrulable)
        ]
        self.unfold.setVisible(len(shown) < len(fields))
        if [field.name for field in shown] == self._placed:
            return
        self._placed = [field.name for field in shown]
        for name, editor in self.editors.items():
            self._grid.removeWidget(editor)
            editor.setVisible(name in self._placed)
        cell = 0
        for position, field in enumerate(shown):
            paired = field.half and (cell % 2 == 1 or any(each.half for each in shown[position + 1 : position + 2]))
            editor = self._editor(field)
            level = Qt.AlignmentFlag.AlignBottom if field.kind == "flag" else Qt.AlignmentFlag.AlignTop  # No caption.
            self._grid.addWidget(editor, cell // 2, cell % 2, 1, 1 if paired else 2, level)
            editor.show()
            cell += 1 if paired else 2

    def complain(self, reason: Text | None) -> None:
        self.objection.hide()
        super().complain(reason)

    def _objected(self, refusal: Refused) -> Text:
        """What the rules refuse, unlike what cannot be read, the GM may then overrule."""
        self._overrulable = self._overrulable or not isinstance(refusal, BadValue)
        return self._worded(refusal)

    def _worded(self, refusal: Refused) -> Text:
        """Names a field by its label rather than by its key."""
        if isinstance(refusal, BadValue):
            for editor in self.editors.values():
                if complaint := editor.complaint(refusal):
                    return complaint
            for field in self.form.fields:
                if field.name == refusal.path:
                    empty = self.values[field.name] in (None, "")
                    return Text(
                        "{field}: {cause}", field=field.label, cause=Text("type a number") if empty else refusal.cause
                    )
        return refusal.reason

    def _letter_moves(self) -> list[Move]:
        def pick(name: str, value: Any) -> None:
            self.put(name, not self.values[name] if value is ... else value)

        moves = [
            Move(field.label, partial(pick, field.name, ...), field.key) for field in self.form.fields if field.key
        ]
        for field in self.form.fields:
            moves += [
                Move(each.label, partial(pick, field.name, each.value), each.key) for each in field.choices if each.key
            ]
        return moves

    def take_keyboard(self) -> None:
        first = self.editors.get(self.form.focus or next(iter(self._placed), ""))
        (first or self).setFocus(Qt.FocusReason.TabFocusReason)
