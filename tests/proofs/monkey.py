"""A monkey at the real window. It knows no view, menu or control: it acts on whatever is in sight."""

from collections import Counter, deque
from random import Random

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QThread, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHelpEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMenu, QMenuBar, QWidget
from shiboken6 import isValid

from paravent.desktop.start.qt_app import surviving_faults
from tests.desktop.gm import PLAIN, SHIFT, shortcuts, strike

LEFT, MIDDLE, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.RightButton
HELD = (*[PLAIN] * 6, SHIFT, Qt.KeyboardModifier.ControlModifier)
KEYS = (
    *["Return", "Return", "Return", "Shift+Return", "Esc", "Tab", "Ctrl+Z"] * 2,
    *("Shift+Tab", "Space", "Del", "Backspace", "Ctrl+A", "Ctrl+V", "Home", "End", "PgUp", "PgDown", "Menu"),
    *("Up", "Down", "Left", "Right", "Shift+Up", "Shift+Down", "?"),
)
WORDS = (
    *("1", "2", "3", "6", "12", "0", "-1", "3,5", "98", "5 6 2 1", "2!", "1D6+2", "99999999999", "1e999", "nan", "²"),
    *("a", "o", "Orc", "Zoé", "Иван", "<b>&", "{who} %s", " "),
)
SIZES = ((900, 460), (1100, 600), (1366, 768), (1366, 768), (1920, 1080))
_NEVER_MS, _PATIENCE_MS, _MOST_ACTS_AWAY = 10**9, 500, 20


class Monkey:
    def __init__(self, gm, cage, seed):
        self.gm, self.cage, self.random, self._seed = gm, cage, Random(), seed
        self.acts = deque(maxlen=3000)
        self._tried, self._hovered = Counter(), set()
        self._home, self._away, self._count = gm.path, 0, 0

    def play(self, count):
        """Stops at the first fault, which the cage then holds."""
        watchdog = QTimer(interval=_PATIENCE_MS, timeout=self._leave_nested_loop)
        watchdog.start()
        try:
            surviving_faults(lambda: self._take_turns(count))
        except Exception as error:
            self.cage.caught(error)
        finally:
            watchdog.stop()

    def _take_turns(self, count):
        while self._count < count and not self.cage.faults:
            self._count += 1
            self.random.seed(f"{self._seed} {self._count}")  # One act that differs does not change all the next.
            self._act()
            self._let_time_pass()

    def _leave_nested_loop(self):
        """`exec()` does not return to the monkey, so the dialog is given up."""
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if front and QThread.currentThread().loopLevel():
            front.close()

    def _let_time_pass(self):
        """Timers go off by the monkey's dice, not by the clock, so that a seed plays the same on any machine."""
        for due in (self.random.random() < 0.3, self.random.random() < 0.3):
            timers = [each for top in self._windows() for each in top.findChildren(QTimer) if each.isActive()]
            for timer in dict.fromkeys(timers):
                if isValid(timer) and timer.isActive():
                    timer.setInterval(_NEVER_MS)
                    if due:
                        if timer.isSingleShot():
                            timer.stop()
                        timer.timeout.emit()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _note(self, *words):
        self.acts.append(f"{self._count}: {' '.join(map(str, words))}")

    def _fresh(self, things, kind):
        """What was tried least is likeliest, and forty boxes of a kind count no more than one map."""
        groups = {}
        for each in things:
            groups.setdefault(kind(each), []).append(each)
        (key,) = self.random.choices(list(groups), [1 / (1 + self._tried[key]) ** 2 for key in groups])
        self._tried[key] += 1
        return self.random.choice(groups[key])

    def _windows(self):
        kinds = (Qt.WindowType.Window, Qt.WindowType.Dialog, Qt.WindowType.Tool)
        found = (each for each in QApplication.topLevelWidgets() if each.isVisible() and each.windowType() in kinds)
        return sorted(found, key=lambda each: (type(each).__name__, each.windowTitle()))

    def _act(self):
        main, luck = self.gm.window, self.random.random()
        if not self._hovered:
            return self._hover(main)
        if popup := QApplication.activePopupWidget():
            return self._in_popup(popup)
        modal = QApplication.activeModalWidget()
        if not modal and self._comes_back():
            return None
        sides = [each for each in self._windows() if each not in (main, main.players)]
        others = [main] * 40 + [each for each in self._windows() if each is main.players]
        window = modal or self.random.choice(sides if sides and luck < 0.8 else others)
        if isinstance(window, QFileDialog) or (window in (modal, *sides) and self.random.random() < 0.08):
            self._note("close", _name(window))
            return window.close()
        if window not in (QApplication.activeWindow(), main.players):
            window.activateWindow()
            QApplication.processEvents()
        acts = {self._key: 26, self._shortcut: 5, self._type: 9, self._menu: 7, self._click: 24, self._hover: 8}
        acts |= {self._double_click: 4, self._drag: 7, self._wheel: 3, self._right_click: 4, self._drop: 1}
        acts[self._resize] = 1
        (act,) = self.random.choices(list(acts), list(acts.values()))
        return act(window)

    def _comes_back(self):
        """After quitting, or a while away from the campaign's map or without the players' screen."""
        gm, main = self.gm, self.gm.window
        if not main.isVisible():
            self._note("start again")
            return gm.reopen()
        at_home = gm.session.store.path == self._home
        self._away = 0 if at_home and main.preferences.players_open and self._sees_map() else self._away + 1
        if self._away < _MOST_ACTS_AWAY:
            return False
        self._note("back to the map and the players' screen")
        self._away = 0
        main.set_players_open(True)
        if not at_home:
            main.open_campaign(self._home)
        main.show_view("board")
        if not self._sees_map():
            gm.settle()._strike(Qt.Key.Key_L, "L", SHIFT)
        return True

    def _sees_map(self):
        return (pane := getattr(self.gm.page, "map", None)) and pane.isVisible()

    def _in_popup(self, popup):
        entries = [each for each in popup.actions() if each.isVisible() and each.isEnabled() and each.text()]
        if self.random.random() < 0.1:
            self._press(popup, self.random.choice(["Esc", "Esc", "Down", "Right", "Left"]))
        elif isinstance(popup, QMenu) and entries:
            self._take_entry(popup, entries)
        else:
            self._press(popup, *["Down"] * self.random.randrange(5), self.random.choice(["Return", "Return", "Esc"]))

    def _take_entry(self, menu, entries):
        entry = self._fresh(entries, lambda each: (type(menu), each.text()))
        self._note("choose", repr(entry.text()))
        window, at = menu.window(), menu.mapTo(menu.window(), menu.actionGeometry(entry).center())
        for step in (at + QPoint(9, 0), at):  # A menu heeds no click until the pointer has moved in it.
            QTest.mouseMove(window.windowHandle(), _within(window, step))
        QTest.mouseClick(window.windowHandle(), LEFT, PLAIN, _within(window, at))

    def _menu(self, window):
        bar = next((each for each in window.findChildren(QMenuBar) if each.isVisible()), None)
        if bar is None:
            return self._click(window)
        titles = [each for each in bar.actions() for _ in each.menu().actions()]
        return self._take_entry(bar, [self.random.choice(titles)])

    def _press(self, window, *keys):
        for written in keys:
            self._note("press", written, "in", _name(window))
            chord = QKeySequence(written)[0]
            key, held = chord.key(), chord.keyboardModifiers()
            text = {Qt.Key.Key_Return: "\r", Qt.Key.Key_Tab: "\t"}.get(key, chr(key) if key < 0x110000 else "")
            self._strike(window, key, text if held == SHIFT else text.lower() if held == PLAIN else "", held)

    def _strike(self, window, key, text, held):
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or window
        if isValid(front) and front.isVisible():
            strike(front.windowHandle(), key, text, held)

    def _key(self, window):
        """One of those that the controls in sight offer, or one that any control may heed."""
        offers = [each for widget in _in_sight(window) for each in (widget, *vars(widget).get("moves", ()))]
        keys = [key.replace("Enter", "Return") for each in offers if isinstance(key := getattr(each, "key", ""), str)]
        keys = [key for key in dict.fromkeys(keys) if key and QKeySequence(key)[0].key() != Qt.Key.Key_unknown]
        self._press(window, self._fresh(keys, str) if keys and self.random.random() < 0.5 else self.random.choice(KEYS))

    def _shortcut(self, window):
        self._press(window, self._fresh(shortcuts(window) or KEYS, str))

    def _type(self, window):
        words = self.random.choice(WORDS)
        self._note("type", repr(words), "in", _name(window.focusWidget() or window))
        for letter in words:
            self._strike(window, Qt.Key(ord(letter.upper())), letter, SHIFT if letter.isupper() else PLAIN)
        if self.random.random() < 0.5 and isValid(window):
            self._press(window, "Return")

    def _aim(self, window, verb, points=1, target=None):
        """Points of the window that lie on a control: one of a kind little tried, or else a large one."""
        if target is None and self.random.random() < 0.35:
            target = window.childAt(self.random.randrange(window.width()), self.random.randrange(window.height()))
        target = target or self._fresh(_controls(window), lambda each: (verb, _kind(each)))
        area, luck = target.visibleRegion().boundingRect(), self.random.random
        top_heavy = self.random.choice([1, 2])  # A list is mostly empty below its first lines.
        spots = [
            area.topLeft() + QPoint(int(luck() * area.width()), int(luck() ** top_heavy * area.height()))
            for _ in range(points)
        ]
        self._note(verb, _name(target), *(each.toTuple() for each in spots[:4]))
        return window.windowHandle(), *(_within(window, target.mapTo(window, each)) for each in spots)

    def _hover(self, window):
        """It costs little, so it goes over every kind of control that is new."""
        new = {_kind(each): each for each in _controls(window) if _kind(each) not in self._hovered}
        self._hovered.update(new)
        for target in new.values() or [None]:
            if self.cage.faults or (target and not isValid(target)):
                break
            handle, *path = self._aim(window, "hover", 2 if target and target.height() < 50 else 8, target)
            for at in path:
                QTest.mouseMove(handle, at)
            if under := window.childAt(at):
                ask = QHelpEvent(QEvent.Type.ToolTip, under.mapFrom(window, at), window.mapToGlobal(at))
                QApplication.sendEvent(under, ask)

    def _click(self, window, verb="click", button=LEFT, click=QTest.mouseClick):
        handle, at = self._aim(window, verb)
        QTest.mouseMove(handle, at)
        click(handle, button, self.random.choice(HELD), at)

    def _double_click(self, window):
        self._click(window, "double-click", click=QTest.mouseDClick)

    def _right_click(self, window):
        self._click(window, "right-click", RIGHT)

    def _drag(self, window):
        handle, start, *path = self._aim(window, "drag", 4)
        button, held = self.random.choice([LEFT] * 5 + [MIDDLE, RIGHT]), self.random.choice(HELD)
        QTest.mousePress(handle, button, held, start)
        for at in path:
            if self.random.random() < 0.08 and isValid(window):
                self._key(window)
            if isValid(handle):
                QTest.mouseMove(handle, at)
                QApplication.processEvents()
        # Qt holds the button down until it hears otherwise, even if the window is gone.
        QTest.mouseRelease(
            *((handle, button, held, at) if isValid(handle) else (self.gm.window.windowHandle(), button))
        )

    def _wheel(self, window):
        handle, at = self._aim(window, "wheel")
        turn = QPoint(0, 120 * self.random.choice([-9, -3, -1, 1, 3, 9]))
        QTest.wheelEvent(handle, QPointF(at), turn, QPoint(), self.random.choice(HELD))

    def _drop(self, window):
        handle, at = self._aim(window, "drop on")
        data, path = QMimeData(), self.cage.any_file()
        self._note("the file", path.name)
        data.setUrls([QUrl.fromLocalFile(path)])
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(handle, event := kind(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
            if not event.isAccepted():
                break

    def _resize(self, window):
        self._note("resize", _name(window), size := self.random.choice(SIZES))
        window.resize(*size)


class Scribe(Monkey):
    """It comes back to a page, in the binder or beside the board, rather than to the map."""

    def _comes_back(self):
        main = self.gm.window
        if not main.isVisible():
            return super()._comes_back()
        self._away = 0 if main.desk.place.view == "binder" or main.desk.has_page_beside else self._away + 1
        if self._away < _MOST_ACTS_AWAY // 4:
            return False
        self._note("back to the binder")
        if self.gm.session.store.path != self._home:
            main.open_campaign(self._home)
        main.show_view("binder")
        return True


def _in_sight(window):
    inside = (each for each in window.findChildren(QWidget) if each.isVisible() and each.window() is window)
    seen = (each for each in inside if not each.visibleRegion().isEmpty())
    return [window, *sorted(seen, key=lambda each: each.mapTo(window, QPoint()).toTuple())]


def _controls(window):
    """Without labels, and rows or cards that only arrange others."""

    def is_inert(widget):
        return (
            widget.layout() is not None or type(widget) is QLabel
        ) and widget.focusPolicy() == Qt.FocusPolicy.NoFocus

    return [each for each in _in_sight(window) if each is window or not is_inert(each)]


def _kind(widget):
    """A button is known by its words, and a list's viewport by its list."""
    return type(widget), type(widget.parent()), widget.inherits("QAbstractButton") and widget.accessibleName()[:4]


def _name(widget):
    if not isValid(widget):
        return "a closed window"
    owner = widget.parent() if type(widget) is QWidget and widget.parent() else widget
    return f"{type(owner).__name__} {owner.accessibleName()[:40]!r}"


def _within(window, point):
    """QTest takes (0, 0) for the middle."""
    return QPoint(max(1, min(point.x(), window.width() - 1)), max(1, min(point.y(), window.height() - 1)))
