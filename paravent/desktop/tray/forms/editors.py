"""One editor for each kind of form field."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from paravent.desktop.i18n import alphabetical, current_language, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.inputs import Combo, LineEdit, NotesEdit
from paravent.desktop.kit.layout import added, column, label, row, set_tip
from paravent.desktop.kit.theme import colours
from paravent.rules.core.play.forms import Choice, Field
from paravent.rules.core.state.records import BadValue
from paravent.rules.core.words.text import Text, fold

_EYE, _SHORT_LABEL, _LONG_LABEL = 14, 24, 36


class PublicMark(QWidget):
    """Says that players may read a field: an eye, with words if there is room."""

    def __init__(self, brief: bool) -> None:
        super().__init__()
        words = say(Text("Players may read this"))
        self.setAccessibleName(words)
        set_tip(self, say(Text("It may appear on the players’ screen or on what is printed for them.")))
        row(*[label(words, "small", "muted")] * (not brief), margins=(_EYE + 4, 0, 0, 0), on=self)
        self.setMinimumHeight(_EYE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing.painter_on(self) as painter:
            drawing.icon(painter, 0, self.height() / 2, "eye", colours().muted, _EYE)


class Editor(QWidget):
    changed = Signal()
    grown = Signal(QWidget)
    """With the part to scroll to."""
    takes_other_choices = False

    def __init__(self, field: Field, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.field = field
        self.name = say(field.label)
        self.body = column(gap=2, on=self)
        self.public_mark = PublicMark(brief=field.half or len(self.name) > _SHORT_LABEL) if field.public else None
        if field.kind != "flag" and (self.name or self.public_mark):
            caption = label(self.name, "small", "muted", wrap=not field.half and len(self.name) > _LONG_LABEL)
            if not caption.wordWrap():
                caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.caption = added(self.body, QWidget())
            line = row(gap=4, on=self.caption)
            line.addWidget(caption, 1)
            if self.public_mark:
                line.addWidget(self.public_mark)
        self.control = self.build()
        self.body.addWidget(self.control)
        self.setFocusProxy(self.control)
        self.set(field.value)

    def build(self) -> Any:
        raise NotImplementedError

    def can_show(self, field: Field) -> bool:
        """Whether that field of another form needs the very same widgets."""
        own = self.field
        looks_same = (own.name, own.kind, own.label, own.hint) == (field.name, field.kind, field.label, field.hint)
        acts_same = (own.half, own.public, own.signed) == (field.half, field.public, field.signed)
        return looks_same and acts_same and (self.takes_other_choices or own.choices == field.choices)

    def show_field(self, field: Field) -> None:
        self.field = field
        self.set(field.value)

    def get(self) -> Any:
        raise NotImplementedError

    def set(self, value: Any) -> None:
        raise NotImplementedError

    @property
    def choice(self) -> Choice | None:
        return next((choice for choice in self.field.choices if choice.value == self.get()), None)

    def complaint(self, refusal: BadValue) -> Text | None:
        """For a refusal that is about one of its parts."""
        return None

    def announce(self) -> None:
        self.changed.emit()


class TextEditor(Editor):
    def build(self) -> LineEdit:
        edit = LineEdit(self.name, say(self.field.hint), digits=self.field.kind == "number", signed=self.field.signed)
        edit.textEdited.connect(self.announce)
        return edit

    def get(self) -> str:
        return str(self.control.text().strip())

    def set(self, value: Any) -> None:
        words = "" if value is None else str(value)
        has_comma = self.field.kind == "number" and current_language().code == "fr"
        self.control.setText(words.replace(".", ",") if has_comma else words)


class ParagraphEditor(Editor):
    def build(self) -> NotesEdit:
        edit = NotesEdit(self.name, say(self.field.hint))
        edit.setFixedHeight(96)
        edit.textChanged.connect(self.announce)
        return edit

    def get(self) -> str:
        return str(self.control.toPlainText())

    def set(self, value: Any) -> None:
        self.control.setPlainText(value or "")


class FlagEditor(Editor):
    def build(self) -> Check:
        check = Check(self.name)
        check.toggled.connect(self.announce)
        return check

    def get(self) -> bool:
        return bool(self.control.isChecked())

    def set(self, value: Any) -> None:
        self.control.setChecked(bool(value))


class ChoiceEditor(Editor):
    takes_other_choices = True

    def build(self) -> Combo:
        combo = Combo(self.name)
        combo.addItems([say(choice.label) for choice in self.field.choices])
        combo.currentIndexChanged.connect(self.announce)
        return combo

    def show_field(self, field: Field) -> None:
        if field.choices != self.field.choices:
            self.control.clear()
            self.control.addItems([say(choice.label) for choice in field.choices])
        super().show_field(field)

    def get(self) -> Any:
        return self.field.choices[self.control.currentIndex()].value if self.field.choices else None

    def set(self, value: Any) -> None:
        self.control.setCurrentIndex(next((at for at, each in enumerate(self.field.choices) if each.value == value), 0))


class SuggestEditor(Editor):
    """A known choice, whatever its case or accents, or else the words as typed.

    A choice with no label is not listed: its fills are those of any other words.
    """

    takes_any_words = True

    def build(self) -> Combo:
        self._known = {fold(say(choice.label)): choice for choice in self.field.choices if choice.label}
        labels = [say(choice.label) for choice in self.field.choices if choice.label]
        numeric = bool(labels) and all(isinstance(choice.value, int) for choice in self.field.choices)
        combo = Combo(self.name)
        edit = LineEdit(self.name, say(self.field.hint), digits=numeric)
        combo.setLineEdit(edit)
        combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        combo.addItems(sorted(labels, key=alphabetical) if self.takes_any_words and not numeric else labels)
        combo.setCompleter(None)  # type: ignore[arg-type]
        self._matches = QStringListModel(self)
        self.suggestions = QCompleter(self._matches, self)
        self.suggestions.setWidget(combo)
        self.suggestions.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.suggestions.activated.connect(combo.setEditText)
        if not numeric:
            edit.textEdited.connect(self._suggest)
        combo.editTextChanged.connect(self.announce)
        return combo

    def hideEvent(self, event: QHideEvent) -> None:
        if popup := self.suggestions.popup():
            popup.hide()

    def matches(self, typed: str) -> list[Choice]:
        """Those with a word that starts so, the best first."""
        wanted = fold(typed)
        names = sorted(self._known) if self.takes_any_words else self._known
        found = (name for name in names if wanted and f" {wanted}" in f" {name}")
        best_first = sorted(found, key=lambda name: (name != wanted, not name.startswith(wanted)))
        return [self._known[name] for name in best_first]

    def _suggest(self, typed: str) -> None:
        """The best match is one Enter away, and the words as typed stay on offer under the matches."""
        matches, popup = self.matches(typed), self.suggestions.popup()
        if popup is None:
            return
        popup.setProperty("role", "suggestions")
        if not matches or fold(typed) in self._known:
            popup.hide()
            return
        self._matches.setStringList([say(each.label) for each in matches] + [typed] * self.takes_any_words)
        self.suggestions.complete()
        popup.setCurrentIndex(popup.model().index(0, 0))

    def get(self) -> Any:
        typed = self.control.currentText().strip()
        return self._known[fold(typed)].value if fold(typed) in self._known else typed

    def set(self, value: Any) -> None:
        words = next((say(choice.label) for choice in self.field.choices if choice.value == value), str(value))
        self.control.setCurrentIndex(self.control.findText(words))
        self.control.setEditText(words)


class ManyEditor(Editor):
    """A summary that unfolds into a list to tick."""

    takes_other_choices = True

    def build(self) -> Button:
        self._values: list[Any] = []
        self.listing: QListWidget | None = None
        button = Button(on_click=self.unfold, drops=True)
        button.takes_enter = False
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return button

    def show_field(self, field: Field) -> None:
        if self.listing:
            self.listing.hide()
            self.listing.deleteLater()
            self.listing = None
        super().show_field(field)

    def get(self) -> list[Any]:
        return list(self._values)

    def set(self, value: Any) -> None:
        self._values = list(value)
        names = [say(choice.label) for choice in self.field.choices if choice.value in self._values]
        self.control.present(", ".join(names) or say(self.field.hint or Text("Nobody")))
        self.control.setAccessibleName(f"{self.name}: {self.control.label}")
        if self.listing:  # The board picks combatants too.
            self._show_ticks(self.listing)

    def unfold(self) -> None:
        listing = self.listing = self.listing or self._list()
        listing.setVisible(not listing.isVisible())
        if listing.isVisible():
            listing.setFocus()
            self.grown.emit(self)

    def _list(self) -> QListWidget:
        listing = QListWidget()
        listing.setAccessibleName(self.name)
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for choice in self.field.choices:
            QListWidgetItem(say(choice.label), listing).setSizeHint(QSize(0, 24))
        listing.setFixedHeight(min(listing.count(), 6) * 24 + 14)
        self._show_ticks(listing)
        listing.itemChanged.connect(self._ticked)
        return added(self.body, listing)

    def _show_ticks(self, listing: QListWidget) -> None:
        with QSignalBlocker(listing):
            for at, choice in enumerate(self.field.choices):
                ticked = choice.value in self._values
                listing.item(at).setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _ticked(self, item: QListWidgetItem) -> None:
        value = self.field.choices[item.listWidget().row(item)].value
        others = [other for other in self._values if other != value]
        self.set([*others, value] if item.checkState() == Qt.CheckState.Checked else others)
        self.announce()


class ChecklistEditor(Editor):
    """A `many` field with no label: all its choices stand in the form."""

    def build(self) -> QWidget:
        self.checks = [Check(say(choice.label)) for choice in self.field.choices]
        for check in self.checks:
            check.toggled.connect(self.announce)
        holder = QWidget()
        column(*self.checks, gap=4, on=holder)
        if self.checks:
            holder.setFocusProxy(self.checks[0])
        return holder

    def get(self) -> list[Any]:
        return [each.value for each, check in zip(self.field.choices, self.checks, strict=True) if check.isChecked()]

    def set(self, value: Any) -> None:
        for choice, check in zip(self.field.choices, self.checks, strict=True):
            check.setChecked(choice.value in value)
