"""Making and editing the GM's own templates, within the library's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QBoxLayout

from paravent.database.library import GEAR, Template
from paravent.database.session import Session, Update
from paravent.desktop.desk.desk import Move
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import usual_key
from paravent.desktop.kit.layout import added, pop_menu
from paravent.desktop.library import keeping
from paravent.desktop.library.browser import Browser
from paravent.desktop.library.editor import Editor, tags_form
from paravent.desktop.library.side_window import SideWindow
from paravent.desktop.library.stat_block import item_row
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.text import Label, Text

EDIT_KEYS = ("F2", "Ctrl+E")


class WorkshopHost(SideWindow):
    """What the workshop asks of the library's window."""

    browser: Browser
    new: Button

    def tell(self, words: Label, failed: bool = False) -> None:
        raise NotImplementedError

    def attempt(self, run: Callable[[], object]) -> None:
        raise NotImplementedError

    def record(self, session: Session) -> None:
        raise NotImplementedError

    def present(self) -> None:
        raise NotImplementedError

    def show_browser(self, shown: bool) -> None:
        raise NotImplementedError


class Workshop(QObject):
    def __init__(self, window: WorkshopHost, middle: QBoxLayout) -> None:
        """The editor goes at the end of `middle` when it is first needed."""
        super().__init__(window)
        self._window, self._middle = window, middle
        self.editor: Editor | None = None
        self.editing = False

    def upkeep(self, template: Template) -> list[Move]:
        copy = partial(keeping.duplicate, self._window.main, self._window.library, template)
        if (id := template.own) is None:
            return [
                Move(Text("Edit a copy"), partial(self.make, copy, edit=True), usual_key(*EDIT_KEYS)),
                Move(Text("Keep among your templates"), partial(self.make, copy), "Ctrl+D"),
            ]
        return [
            Move(Text("Edit…"), partial(self._edit, template), usual_key(*EDIT_KEYS)),
            Move(Text("Tags…"), lambda: self.open_editor().desk.open(tags_form, id), "Ctrl+T"),
            Move(Text("Duplicate"), partial(self.make, copy), "Ctrl+D"),
            Move(
                Text("Delete"),
                lambda: self.open_editor().desk.session.run(command("character.delete", character=id)),
                "Ctrl+Del",
            ),
        ]

    def open_editor(self) -> Editor:
        if self.editor is None:
            session = self._window.library.writable()
            editor = self.editor = added(self._middle, Editor(session))
            editor.hide()
            editor.page.hide()
            editor.desk.form_wanted.connect(self._show_tray)
            editor.desk.refused.connect(
                lambda reason: self._window.tell("" if editor.isVisible() else reason, failed=True)
            )
            editor.tray.released.connect(self._tray_released)
            self._window.listen(session, partial(self._library_changed, editor))
        return self.editor

    def _show_tray(self) -> None:
        self.open_editor().show()
        self.open_editor().tray.panel.take_keyboard()

    def _tray_released(self) -> None:
        if self.editing:
            self.open_editor().page.take_keyboard()
        else:
            self._window.browser.search.setFocus()
            self.open_editor().hide()

    def _library_changed(self, editor: Editor, update: Update) -> None:
        if update.change:
            self._window.record(editor.desk.session)
        if self.editing and editor.desk.place.character not in editor.desk.world.summaries():
            self.stop_editing()
        editor.refresh(update)
        self._window.browser.refresh(stay=True)

    def offer_makers(self) -> None:
        def offer() -> None:
            self._window.main.flush_wanted.emit()
            makers = keeping.makers(self._window.main, self._window.library, self._window.browser.system)
            pop_menu(
                self._window.new,
                [
                    (words, partial(self._window.attempt, partial(self.make, make, edit)))
                    for words, make, edit in makers
                ],
            )

        self._window.attempt(offer)

    def make(self, make: Callable[[], Id], edit: bool = False) -> None:
        self.stop_editing()
        self.open_editor()
        self._window.browser.show_own(make())
        self._window.present()
        self._window.take_keyboard()
        if edit and (template := self._window.browser.current):
            self._edit(template)

    def _edit(self, template: Template) -> None:
        editor, id = self.open_editor(), Id(template.own or 0)
        if template.kind not in GEAR:
            self._set_editing(True)
            editor.edit(id)
            editor.page.lines["name"].setFocus(Qt.FocusReason.TabFocusReason)
        elif found := item_row(editor.desk.world, editor.desk.world.character(id)):
            editor.desk.perform(found.actions[0])

    def stop_editing(self) -> None:
        if self.editor and self.editor.isVisible():
            self.editor.desk.go()
            self._set_editing(False)
            self._window.take_keyboard()

    def _set_editing(self, editing: bool) -> None:
        self.editing = editing
        self._window.show_browser(not editing)
        self.open_editor().page.setVisible(editing)
        self.open_editor().setVisible(editing)
        self._window.present()
