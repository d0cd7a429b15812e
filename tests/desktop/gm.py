"""A game master at the keyboard. Keys and clicks go through the window system, as real ones do."""

from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLabel, QScrollArea, QWidget
from shiboken6 import isValid

from paravent.database.session import Session
from paravent.database.store import create_campaign
from paravent.desktop.desk import campaigns
from paravent.desktop.desk.finder import Finder
from paravent.desktop.i18n import desktop_language, say, use_language
from paravent.desktop.preferences import Preferences
from paravent.desktop.shell.window import Window
from paravent.desktop.tray.log_rows import event_text
from paravent.desktop.tray.odds.view import OddsView
from paravent.rules.core.state.entities import Campaign

PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
_TYPED = {"Return": "\r", "Space": " ", "Tab": "\t"}
_samples: dict[str, bytes] = {}


def strike(window, key, text, modifiers):
    if text.isascii():
        QTest.sendKeyEvent(QTest.KeyAction.Click, window, key, text, modifiers)
    else:  # Which PySide 6.8 would cut to its first byte.
        for is_down in (True, False):
            if isValid(window):
                QTest.simulateEvent(window, is_down, key, modifiers, text, False)


class GM:
    def __init__(self, folder: Path):
        self.folder = folder
        self.window = None
        self.keys = 0
        """How many were pressed or typed. A chord counts for one."""
        self.clicks = 0

    def open(self, campaign="empty", *, seed=1, size=(1366, 768), **preferred):
        """`campaign` is "empty", "sample" or a path; `preferred` sets preferences such as `language`."""
        self.quit()
        preferences = Preferences.read()
        for setting, value in preferred.items():
            setattr(preferences, setting, value)
        use_language(language := preferences.language or desktop_language())
        self.path = campaign if isinstance(campaign, Path) else campaigns.unused_path(campaign)
        if campaign == "empty":
            create_campaign(self.path, [Campaign(name="Test")])
        elif campaign == "sample":
            _samples[language] = _samples.get(language) or campaigns.new_sample().read_bytes()
            self.path.write_bytes(_samples[language])
        self.window = Window(Session(self.path, seed=seed), preferences)
        if size:
            self.window.resize(*size)
        self.window.show()
        if preferences.players_open:
            self.window.set_players_open(True)
        return self.settle()

    def quit(self):
        if self.window:
            while popup := QApplication.activePopupWidget():
                popup.close()
            self.path = self.session.store.path
            self.window.close()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def reopen(self, seed=2):
        self.quit()
        return self.open(self.path, seed=seed)

    def settle(self):
        """Lets the window catch up. Offscreen, no window manager gives it the keyboard back."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.hasten_odds()
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not self.front:
            self.front.activateWindow()
        QApplication.processEvents()
        return self

    def hasten_odds(self):
        """Rather than wait a frame."""
        for odds in self.window.workspace.tray.findChildren(OddsView) if self.window else ():
            if odds.due.isActive():
                odds.due.stop()
                odds.due.timeout.emit()

    @property
    def front(self) -> QWidget:
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    def _strike(self, key, text, modifiers):
        self.keys += 1
        strike(self.front.windowHandle(), key, text, modifiers)
        self.settle()

    def press(self, *keys):
        """Such as "A", "Shift+A", "Ctrl+Z", "Enter", "Esc", "Down", "F4", "?"."""
        for written in keys:
            *_, name = (written := written.replace("Enter", "Return")).split("+")
            chord = QKeySequence(written)[0]
            assert chord.key() != Qt.Key.Key_unknown, written
            held = chord.keyboardModifiers()
            text = _TYPED.get(name, "") if len(name) > 1 else name.upper() if held == SHIFT else name.lower()
            self._strike(chord.key(), text if held in (PLAIN, SHIFT) else "", held)
        return self

    def type(self, text):
        for letter in str(text):
            self._strike(Qt.Key(ord(letter.upper()[0])), letter, SHIFT if letter.isupper() else PLAIN)
        return self

    def replace(self, text):
        """Types over all that the focused field holds."""
        self.press("Ctrl+A")
        return self.type(text) if str(text) else self.press("Backspace")

    def answer(self, *dice):
        """Types each roll in turn, with Enter after it. An empty one takes the default."""
        for typed in dice:
            self.type(typed).press("Enter")
        return self

    def controls(self, within=None, kind=QWidget):
        return [each for each in (within or self.front).findChildren(kind) if each.isVisible()]

    def control(self, name, within=None, kind=QWidget):
        """By accessible name, or by its start when it ends with `*`. The tray wins over the view, and a leaf over
        what holds it."""
        visible = self.controls(within, kind)
        named = [(each.accessibleName(), each) for each in visible]
        found = [each for own, each in named if own == name or (name[-1] == "*" and own.startswith(name[:-1]))]
        assert found, f"No {name!r} among {sorted({own for own, _ in named})}"
        found = [each for each in found if not any(each is not other and each.isAncestorOf(other) for other in found)]
        return min(found, key=lambda each: not self.tray.isAncestorOf(each))

    def _spot(self, target, at):
        widget = self.control(target) if isinstance(target, str) else target
        at, parent = QPoint(*at) if isinstance(at, tuple) else at or widget.rect().center(), widget
        while parent := parent.parentWidget():
            if isinstance(parent, QScrollArea) and parent.widget().isAncestorOf(widget):
                inside = widget.mapTo(parent.widget(), at)
                parent.ensureVisible(inside.x(), inside.y(), 0, 20)
        return widget.window().windowHandle(), widget.mapTo(widget.window(), at)

    def click(self, target, at=None, button=Qt.MouseButton.LeftButton, held=PLAIN):
        """`target` is an accessible name or a widget; it is scrolled into view first."""
        window, point = self._spot(target, at)
        self.clicks += 1
        QTest.mouseClick(window, button, held, point)
        return self.settle()

    def hover(self, target, at=None):
        window, point = self._spot(target, at)
        for step in (point + QPoint(1, 0), point):  # Qt drops a move to where the pointer already is.
            QTest.mouseMove(window, step)
        return self.settle()

    def choose(self, start):
        """Clicks an entry of the open menu."""
        menu = QApplication.activePopupWidget()
        entries = [each for each in menu.actions() if each.text().replace("&&", "&").startswith(start)]
        assert entries, f"No {start!r} among {[each.text() for each in menu.actions()]}"
        return self.click(menu, menu.actionGeometry(entries[0]).center())

    def choosing(self, *paths):
        """Within this context, file dialogs answer with these paths; with none they are cancelled."""
        names = [str(path) for path in paths]
        one, several = (lambda *_, **__: (names[0] if names else "", "")), (lambda *_, **__: (names, ""))
        dialogs = {"getSaveFileName": one, "getOpenFileName": one, "getOpenFileNames": several}
        return patch.multiple(QFileDialog, getExistingDirectory=lambda *_, **__: one()[0], **dialogs)

    def editor(self, field):
        """By the field's name or label, unfolding the form if need be."""
        form = self.tray.form
        assert form, f"No form is open: {self.title} {self.error}"
        for _ in range(2):
            shown = [each for each in form.editors.values() if each.isVisible()]
            if found := next((each for each in shown if field in (each.field.name, each.name)), None):
                return found
            if form.unfold.isVisible():
                self.click(form.unfold)
        raise AssertionError(f"No {field!r} among {[each.field.name for each in shown]}")

    def fill(self, field=None, value=None, /, **others):
        """`fill("Name", "Tom")` or `fill(name="Tom", party=False)`. A choice is given by its value or its label."""
        for name, wanted in ({field: value} if field else others).items():
            editor = self.editor(name)
            editor.setFocus(Qt.FocusReason.TabFocusReason)
            kind, control = editor.field.kind, editor.control
            if kind == "flag":
                self.press(*["Space"] * (control.isChecked() != wanted))
            elif kind == "choice":
                self._step(_position(editor.field, wanted) - control.currentIndex())
            elif kind == "many":
                self._tick(editor, {_position(editor.field, each) for each in wanted})
            else:
                self.replace(wanted)
                if isinstance(control, QComboBox) and QApplication.activePopupWidget():
                    self.press("Esc")  # Keeps the words as typed.
        return self

    def _step(self, rows):
        return self.press(*["Down" if rows > 0 else "Up"] * abs(rows))

    def _tick(self, editor, wanted):
        changed = [at for at, each in enumerate(editor.field.choices) if (each.value in editor.get()) != (at in wanted)]
        if hasattr(editor, "checks"):
            for at in changed:
                self.click(editor.checks[at])
            return
        if not (editor.listing and editor.listing.isVisible()):
            self.press("Space")
        editor.listing.setFocus()
        for at in changed:
            self.press("Home")._step(at).press("Space")

    def submit(self, **fields):
        """Fills the form and presses Enter, which must be accepted."""
        self.fill(**fields).press("Enter")
        assert not self.tray.form, self.error
        return self

    def create_character(self, name, system, **fields):
        return self.press("Ctrl+N").submit(name=name, system=system, **{"party": True} | fields)

    def create_encounter(self, name, system, **fields):
        return self.press("Ctrl+E").submit(name=name, system=system, **fields)

    def edit(self, name, value):
        """A value of the sheet, where it stands."""
        return self.click(name).replace(value).press("Enter")

    def pick(self, name):
        """A combatant on the board, with the arrows."""
        roster = self.page.roster
        roster.setFocus()
        row = self.names.index(name)
        self._step(row - roster.currentIndex().row())
        if roster.chosen != [roster.order[row]]:
            self.press("Down", "Up") if row < len(roster.order) - 1 else self.press("Up", "Down")
        assert self.picked == [name]
        return self

    def command(self, words):
        """Finds a command, a character, an encounter or a rule with Ctrl+K, and takes the first match."""
        self.press("Ctrl+K").type(words)
        assert self.window.findChild(Finder).matches, f"Nothing matches {words!r}"
        return self.press("Enter")

    def screenshot(self, path=None, widget=None):
        image = (widget or self.window).grab().toImage()
        assert path is None or image.save(str(path))
        return image

    def character(self, name):
        """The saved data, to check what the window does not spell out. A copy in an encounter goes by its own name."""
        found = (each for each in self.world.summaries().values() if (each.kind, each.name) == ("character", name))
        return self.world.character(next(found).id)

    def line(self, name):
        return self.board[self.names.index(name)]

    def _said(self, label):
        return label.text() if label.isVisible() else ""

    @property
    def reasons(self):
        """With those of the coming roll."""
        panel = self.tray.panel
        labels = [panel.reasons, *([panel.call.reasons] if hasattr(panel, "call") else [])]
        return "\n".join(filter(None, map(self._said, labels)))

    def _lines(self):
        return [self.page.line(id) for id in self.page.roster.order]

    session = property(lambda self: self.window.desk.session)
    world = property(lambda self: self.session.world)
    page = property(lambda self: self.window.workspace.page)
    tray = property(lambda self: self.window.workspace.tray)
    title = property(lambda self: self.tray.panel.title.text())
    error = property(lambda self: self._said(self.tray.panel.error).removeprefix("⚠ "))
    objection = property(lambda self: self._said(self.tray.form.objection))
    tray_text = property(lambda self: "\n".join(each.text() for each in self.controls(self.tray.panel, QLabel)))
    offered = property(lambda self: [each.label for each in self.tray.panel.buttons.shown])
    dice = property(lambda self: [die.face for die in self.tray.panel.strip.dice])
    log = property(lambda self: "\n".join(map(event_text, self.window.workspace.side.log.events)))
    """The newest command first, as far down as the log has been read."""
    board = property(lambda self: [line.spoken for line in self._lines()])
    names = property(lambda self: [line.name for line in self._lines()])
    picked = property(lambda self: [line.name for line in self._lines() if line.selected])
    actor = property(lambda self: next((line.name for line in self._lines() if line.acting), None))
    listed = property(lambda self: [entry.label for entry in self.window.workspace.sidebar.model.entries])


def shortcuts(window):
    """The keys that Qt itself listens for in this window now, once for each listener."""
    keys = [each.shortcuts() for each in window.findChildren(QAction) if each.isEnabled() and each.isVisible()]
    for each in window.findChildren(QShortcut):
        if each.isEnabled() and each.parent().isVisible() and each.parent().window() is window:
            keys.append(each.keys())
    return [key.toString() for several in keys for key in several]


def _position(field, wanted):
    labels = [say(choice.label) for choice in field.choices]
    at = next((at for at, choice in enumerate(field.choices) if wanted in (choice.value, labels[at])), None)
    assert at is not None, f"No {wanted!r} among {labels}"
    return at
