"""The editor of pages and notes: its toolbar, its keys, and links that act."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QMargins, QMimeData, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QFocusEvent,
    QHideEvent,
    QImage,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QWheelEvent,
)

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.file_dialogs import accept_as_copy, ask_for_picture, files_in
from paravent.desktop.kit.keys import is_enter
from paravent.desktop.kit.layout import pop_menu, settle_layouts
from paravent.desktop.kit.reasons import HOVER_DELAY_MS
from paravent.desktop.writing import edits, following, pictures, tables
from paravent.desktop.writing.completion import Completion, Proposal
from paravent.desktop.writing.link_card import LinkCard
from paravent.desktop.writing.markup import read_line
from paravent.desktop.writing.places import line_around, sought
from paravent.desktop.writing.surface import Surface
from paravent.desktop.writing.toolbar import KEYS, Edit, Toolbar
from paravent.rules.core.binder.page_rules import checked_text
from paravent.rules.core.prose.links import Link, spelt
from paravent.rules.core.prose.secrets import secret_ranges
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

COLUMN = 760
"""The widest that the text of a page gets."""
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_CALLOUT = re.compile(r">[ \t]*\[!")
_OPEN_LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]{0,80})\Z")
_REST_OF_LINK = re.compile(r"[^\[\]|#\n]*(?=[|#][^\[\]\n]*\]\]|\]\])")


class TextEditor(Surface):
    """Set `save`, and call `present(id, text)` with the id of what holds the text. It obeys the desk's
    `flush_wanted` and `pointed` by itself.

    A `wide` one is a whole page: larger type, a centred column, and a toolbar that stays. The others are notes boxes.
    """

    wanted = Signal()
    """It is about to reveal some words, and should be in sight."""

    def __init__(self, desk: Desk, name: str, hint: str = "", secret: bool = False, *, wide: bool = False) -> None:
        super().__init__(desk, name, hint, secret, wide)
        self.toolbar = Toolbar(self, self.change, self._start_link, self._choose_picture, wide)
        self.completion, self.card = Completion(self, self._complete), LinkCard(self)
        self._hovered: Link | None = None
        self._clicked: Link | None = None
        self._warm = False
        self._card_delay = QTimer(self, singleShot=True, interval=HOVER_DELAY_MS)
        self._card_delay.timeout.connect(self.show_card)
        self._focus_moved()
        self.viewport().setMouseTracking(True)
        self.cursorPositionChanged.connect(self._cursor_moved)
        self.verticalScrollBar().valueChanged.connect(lambda: self._hover(None))
        desk.flush_wanted.connect(self.flush)
        desk.pointed.connect(self._pointed)

    def _pointed(self, id: int, words: str) -> None:
        if id == self.source and sought(self.text, words):
            self.wanted.emit()
            settle_layouts()
            if self.isVisible():
                self.reveal(words)

    # The toolbar

    def _focus_moved(self) -> None:
        """Until it is written in, a click on a link leaves the keyboard to the view."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.is_writing else Qt.FocusPolicy.TabFocus)
        self.toolbar.setVisible(self.wide or self.is_writing)
        self._cursor_moved()
        self._arrange()

    def _arrange(self) -> None:
        """In a notes box the toolbar comes below, so that no word moves when it appears."""
        room, tall = self.contentsRect(), self.toolbar.sizeHint().height()
        side = max(0, (room.width() - COLUMN) // 2) * self.wide
        margins = QMargins(side, tall + 3, 0, 0) if self.wide else QMargins(0, 0, 0, (tall + 2) * self.is_writing)
        margins.setRight(max(0, side - self.verticalScrollBar().sizeHint().width()))
        if margins != self.viewportMargins():
            self.setViewportMargins(margins)
        top = room.top() + 3 if self.wide else room.bottom() - tall - 1
        self.toolbar.setGeometry(room.left() + side + 10, top, self.toolbar.sizeHint().width(), tall)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._focus_moved()
        if not self._warm:
            self._warm = True
            QTimer.singleShot(0, self, self._warm_up)

    def _warm_up(self) -> None:
        """Or else one key would wait for the campaign to be scanned, and another for Markdown to be loaded."""
        secret_ranges("# Secrets")
        with suppress(Refused):
            self.completion.gather(self.desk.world)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.completion.hide()
        self._focus_moved()

    def hideEvent(self, event: QHideEvent) -> None:
        self.completion.hide()
        self._hover(None)
        self.setExtraSelections([])

    def _cursor_moved(self) -> None:
        self.toolbar.present(self.draft if self.is_writing else None)
        if self.completion.isVisible():
            self._offer_links()

    def change(self, edit: Edit) -> None:
        """What was typed before is saved first, so that undo takes back this alone."""
        self.setFocus()
        self.flush()
        done = edit(self.draft)
        if len(_CALLOUT.findall(done.text)) >= len(_CALLOUT.findall(self.text)):  # Or a secret one would be open.
            self.write(done)
        self._cursor_moved()

    # Keys

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and _chord(event) in KEYS:
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and self._takes_tab(event):
                return True
        elif isinstance(event, QResizeEvent):  # `resizeEvent` is the viewport's, which this resizes.
            self._arrange()
        elif isinstance(event, QWheelEvent) and self.wide:  # Over the margins.
            self.wheelEvent(event)
            return True
        return super().event(event)

    def _takes_tab(self, event: QKeyEvent) -> bool:
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) or event.modifiers() & ~_SHIFT:
            return False
        if self.completion.handle(event):
            return True
        deeper, line = event.key() == Qt.Key.Key_Tab and not event.modifiers(), read_line(self.draft.lines()[-1][1])
        if moved := tables.next_cell(self.draft, deeper):
            self.write(moved)
            return True
        if takes := bool(line.marker and (deeper or line.indent)):
            self.write(edits.indented(self.draft, deeper))
        return takes

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._hover(None)
        if self.completion.handle(event):
            return
        if edit := KEYS.get(_chord(event)):
            self.change(edit)
        elif is_enter(event) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if link := self._link_at_cursor():
                self._follow(link)
        elif is_enter(event):
            draft = self.draft
            self.write(
                draft.typed("\n") if event.modifiers() & _SHIFT else tables.with_row(draft) or edits.broken(draft)
            )
        else:
            before, erases = self.text, event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
            if erases and (past := edits.past_secret_mark(self.draft, event.key() == Qt.Key.Key_Delete)):
                self.write(past)
            super().keyPressEvent(event)
            if self.text != before and self.completion.isHidden():
                self._offer_links()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        if event.commitString():
            self._offer_links()

    # Completion

    def _open_link(self) -> re.Match[str] | None:
        draft = self.draft
        start = line_around(draft.text, draft.start)[0]
        return _OPEN_LINK.search(draft.text, start, draft.start) if draft.start == draft.end else None

    def _offer_links(self) -> None:
        if opened := self._open_link():
            with self.desk.reporting():
                beside = self._in_window(self.letter_rect(opened.start()))
                self.completion.offer(self.desk.world, self.source, opened[2], bool(opened[1]), beside)
        else:
            self.completion.hide()

    def _complete(self, chosen: Proposal) -> None:
        self.completion.hide()
        if opened := self._open_link():
            rest = _REST_OF_LINK.match(self.text, opened.end())
            draft = edits.Draft(self.text, opened.start(2), rest.end() if rest else opened.end())
            draft = draft.typed(chosen.target, "" if rest else "]]")
            self.write(draft.at(draft.text.index("]]", draft.start) + len("]]")) if chosen.closes else draft)
            self._offer_links()

    def _start_link(self) -> None:
        """Selected words are looked for as a name."""

        def opened(draft: edits.Draft) -> edits.Draft:
            words = draft.text[draft.start : draft.end]
            if not spelt(words) or "\n" in words:
                return draft.at(draft.end).typed("[[")
            start = draft.start + len(words) - len(words.lstrip())
            return edits.Draft(draft.text, start, start + len(words.strip())).typed(f"[[{spelt(words)}", "]]")

        self.change(opened)
        self._offer_links()

    # Links

    def _in_window(self, rect: QRect) -> QRect:
        return rect.translated(self.viewport().mapTo(self.window(), QPoint()))

    def _link_at_cursor(self) -> Link | None:
        at = self.draft.start
        return next((each for each in self.links_near(at) if each.start <= at <= each.end), None)

    def _live_link(self, event: QMouseEvent) -> Link | None:
        """Not a picture, nor the link that is being edited."""
        link = None if event.modifiers() else self.link_at(event.position().toPoint())
        is_edited = link and self.is_writing and link.start < self.draft.start < link.end
        return None if not link or is_edited or self.is_picture(link) else link

    def _is_secret(self, link: Link) -> bool:
        return any(start < link.end and link.start < end for start, end in secret_ranges(self.text))

    def _moves(self, link: Link) -> list[Move]:
        if table := self.table_headed_by(link):
            return following.table_moves(self.desk, *table, self.source, self._is_secret(link))
        return following.moves(self.desk, link.target, self.source, self._is_secret(link))

    def _follow(self, link: Link) -> None:
        self._hover(None)
        at = self.viewport().mapToGlobal(self.letter_rect(link.start).bottomLeft())
        if self.table_headed_by(link):
            self._moves(link)[0].run()
        else:
            following.follow(self.desk, link.target, self.source, self._is_secret(link), at)

    def _hover(self, link: Link | None) -> None:
        if link != self._hovered:
            self._hovered = link
            self.card.hide()
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.IBeamCursor)
            if link:
                self._card_delay.start()

    def show_card(self) -> None:
        if link := self._hovered:
            with suppress(Refused):
                place = following.leads_to(self.desk, link.target, self.source)
                beside = self.letter_rect(link.start).united(self.letter_rect(link.end - 1))
                self.card.present(self.desk, place, self._moves(link)[0], self._in_window(beside))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._clicked:
            super().mouseMoveEvent(event)
        self._hover(None if event.buttons() else self._live_link(event))
        live = self._hovered or self.box_at(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.IBeamCursor)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        link = self._live_link(event)
        self._clicked = link if event.button() == Qt.MouseButton.LeftButton else None
        self._hover(None)
        if not link and not self._ticks(event):
            super().mousePressEvent(event)

    def _ticks(self, event: QMouseEvent) -> bool:
        """As a link does, a box leaves the cursor and the keyboard where they are."""
        if event.button() != Qt.MouseButton.LeftButton or (at := self.box_at(event.position().toPoint())) is None:
            return False
        self.flush()
        self.cursor_on(at + 1, at + 2).insertText("x" if self.text[at + 1] == " " else " ")
        self.flush()
        return True

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._clicked = None
        if not self._live_link(event) and not self._ticks(event):
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        link, self._clicked = self._clicked, None
        if not link:
            super().mouseReleaseEvent(event)
            if self.is_writing and (inside := tables.within_row(self.draft)):
                self.write(inside)
            self.come_into_sight()
        elif link == self._live_link(event):
            self._follow(link)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        link = self.link_at(event.pos()) if by_mouse else self._link_at_cursor()
        moves: list[Move] = []
        if link and self.is_picture(link):
            moves = [
                Move(
                    Text("Remove the picture"),
                    partial(self.change, lambda draft: draft.replaced(link.start, link.end, "")),
                )
            ]
        elif link:
            with self.desk.reporting():
                moves = [*self._moves(link), Move(Text("Edit the link"), partial(self._edit_link, link))]
        else:
            if by_mouse and not self.textCursor().hasSelection():
                self.setTextCursor(self.cursorForPosition(event.pos()))
            none = None if self.textCursor().hasSelection() else Text("Select all")
            moves = [
                Move(Text("Cut##text"), self.cut, "Ctrl+X", none),
                Move(Text("Copy"), self.copy, "Ctrl+C", none),
                Move(Text("Paste"), self.paste, "Ctrl+V"),
                Move(Text("Select all"), self.selectAll, "Ctrl+A"),
            ]
        pop_menu(self, [each.menu_entry() for each in moves], event.globalPos())

    def _edit_link(self, link: Link) -> None:
        inside = link.end - (len("]]") if self.text.endswith("]]", 0, link.end) else 1)
        self.change(lambda draft: draft.at(inside))

    # Pictures, and what is pasted or dropped

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self):
            self._add_picture(partial(pictures.keep_file, self.desk, path))

    def _add_picture(self, keep: Callable[[], str]) -> None:
        self.flush()
        with self.desk.reporting():
            self.change(partial(edits.with_picture, name=keep()))
            self.flush()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or pictures.holds_pictures(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := files_in(source):
            for path in files:
                self._add_picture(partial(pictures.keep_file, self.desk, path))
        elif pictures.holds_pictures(source):
            self._add_picture(partial(pictures.keep_copied, self.desk, QImage(source.imageData())))
        elif words := re.sub("\r\n?|[\u2028\u2029\ufdd0\ufdd1]", "\n", source.text()):
            with self.desk.reporting():
                if self.wide:
                    checked_text(self.desk.world.summaries()[self.source].name, self.draft.typed(words).text)
                self.textCursor().insertText(words)
                self.ensureCursorVisible()

    def dropEvent(self, event: QDropEvent) -> None:
        if pictures.holds_pictures(event.mimeData()):
            self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
            self.dragLeaveEvent(QDragLeaveEvent())
            self.insertFromMimeData(event.mimeData())
            accept_as_copy(event)
        else:
            super().dropEvent(event)
            self.flush()


def _chord(event: QKeyEvent) -> str:
    return QKeySequence(event.keyCombination()).toString()
