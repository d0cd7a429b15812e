"""Restoring a backup, leaving a file that can no longer be trusted, and trimming a campaign."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QListWidget, QWidget

from paravent.database.file.connection import SUFFIX
from paravent.database.safety.backups import backups_of
from paravent.database.safety.shelves import Backup, Shelf, backups_in, folder_of, shelves
from paravent.database.upkeep.rescue import rescue
from paravent.database.upkeep.trimming import USUALLY_KEPT, Usage, size_text, trim, usage
from paravent.desktop.desk.campaigns import restored
from paravent.desktop.desk.file_dialogs import CAMPAIGNS, ask_to_save
from paravent.desktop.desk.waiting import patiently
from paravent.desktop.i18n import capitalised, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button, Check
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.keys import is_enter
from paravent.desktop.kit.layout import column, label, row
from paravent.desktop.kit.long_list import RowPainter
from paravent.desktop.kit.theme import MARGIN, colours
from paravent.desktop.kit.windows import Dialog
from paravent.desktop.safety.backup_words import content_text, taken_text, trimmed_lines, usage_parts
from paravent.desktop.safety.watch import GuardedHost
from paravent.rules.core.words.text import Text, abridged

_BAR_ROW, _MOST_TOLD = 38, 8
_COPYING = Text("Copying the campaign…")


def restore(window: GuardedHost, campaign: Path, backup: Backup) -> None:
    if window.desk.may_leave():
        window.guard.put_off_backup()  # It could thin this very one, and remove its pictures.
        path = patiently(window, window.desk.session, _COPYING, partial(restored, campaign, backup))
        if window.open_campaign(path):
            window.tell_restored(path)


def continue_elsewhere(window: GuardedHost) -> None:
    session = window.desk.session
    name = say(Text("{name} (continued)", name=session.world.campaign.name))
    if path := ask_to_save(window, Text("Continue in another file"), name, CAMPAIGNS, SUFFIX):
        window.guard.keeper.stop()
        told = patiently(window, session, _COPYING, partial(rescue, session, path))
        window.move_to(path)
        window.desk.noticed.emit(Text("Play goes on in a new file"), [os.fspath(path), *abridged(told, _MOST_TOLD)])


class _UpkeepDialog(Dialog):
    def __init__(self, window: GuardedHost, title: Text, verb: Text, act: Callable[[], None]) -> None:
        super().__init__(window, title)
        self.owner, self.path = window, window.desk.session.store.path
        self.confirm = Button(say(verb), lambda: self.attempt(act), kind="primary", key="Enter")

    def arrange(self, advice: Text, *body: QWidget | QLayout | None, aside: Button | None = None) -> None:
        buttons = row(*filter(None, [aside]), None, Button(say(Text("Close")), self.reject), self.confirm)
        top = label(self.windowTitle(), "title"), label(say(advice), tone="muted", wrap=True)
        column(*top, *body, self.error, buttons, gap=10, margins=MARGIN, on=self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.confirm.click()
        else:
            super().keyPressEvent(event)


def _shelf_text(shelf: Shelf) -> Text:
    words = Text("{name}, no longer in {folder}") if shelf.is_orphan else Text("{name}, in {folder}")
    return words.using(name=shelf.campaign.stem, folder=str(shelf.campaign.parent))


class BackupsDialog(_UpkeepDialog):
    def __init__(self, window: GuardedHost) -> None:
        super().__init__(window, Text("Backups"), Text("Restore as a copy"), self._restore)
        self.backups: list[Backup] = []
        self.whose = Combo(say(Text("Campaign")))
        own = next((backup.path.parent for backup in backups_of(self.path)), folder_of(self.path))
        self._others = [shelf for shelf in shelves() if shelf.folder != own]
        self.whose.addItems([self.path.stem, *(say(_shelf_text(shelf)) for shelf in self._others)])
        self.whose.currentIndexChanged.connect(self._list)
        self.listing = QListWidget()
        self.listing.setAccessibleName(say(Text("Backups")))
        self.listing.setItemDelegate(RowPainter(self.listing, 32, self._draw))
        self.listing.itemDoubleClicked.connect(self.confirm.click)
        self.folder = label(role="small", tone="muted", wrap=True)
        self.folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        advice = Text(
            "One is taken on opening, every ten minutes of play and on quitting; older ones are thinned. "
            "Restoring opens a new file and leaves this one as it is."
        )
        now = Button(say(Text("Back up now")), lambda: self.attempt(self._back_up))
        choice = row(label(self.whose.accessibleName()), self.whose, gap=12)
        choice.setStretch(1, 1)
        self.arrange(advice, choice, self.listing, self.folder, aside=now)
        self.resize(620, 480)
        self._list()
        self.listing.setFocus()

    @property
    def _other(self) -> Shelf | None:
        return self._others[at - 1] if (at := self.whose.currentIndex()) else None

    def _list(self) -> None:
        self.backups = backups_in(self._other.folder) if self._other else backups_of(self.path)
        self.listing.clear()
        for backup in self.backups:
            when = capitalised(say(taken_text(backup)))
            self.listing.addItem(f"{when}\t{say(content_text(backup))}")
        self.listing.setCurrentRow(0)
        self.confirm.setEnabled(bool(self.backups))
        self.folder.setText(str(self.backups[0].path.parent) if self.backups else say(Text("No backup yet.")))

    def _draw(self, painter: QPainter, rect: QRectF, at: int) -> None:
        c, (when, content) = colours(), self.listing.item(at).text().split("\t")
        if at == self.listing.currentRow():
            drawing.box(painter, rect, c.tint)
        rect.adjust(10, 0, -10, 0)
        drawing.write(painter, rect, when, "strong", c.text)
        drawing.write(painter, rect, content, "small", c.muted, drawing.RIGHT)

    def _back_up(self) -> None:
        self.whose.setCurrentIndex(0)
        self.listing.setFocus()
        try:
            self.owner.guard.back_up_now(self)
        finally:
            self._list()

    def _restore(self) -> None:
        campaign = self._other.campaign if self._other else self.path
        restore(self.owner, campaign, self.backups[self.listing.currentRow()])
        self.accept()


class _UsageBars(QWidget):
    def __init__(self, used: Usage) -> None:
        super().__init__()
        self._parts = [(say(name), say(size_text(size)), size / used.total) for name, size in usage_parts(used)]
        self.setFixedHeight(_BAR_ROW * len(self._parts))
        self.setAccessibleName(", ".join(f"{name} {size}" for name, size, _ in self._parts))

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with drawing.painter_on(self) as painter:
            for position, (name, size, share) in enumerate(self._parts):
                line = QRectF(0, position * _BAR_ROW, self.width(), 22)
                drawing.write(painter, line, name, "body", c.text)
                drawing.write(painter, line, size, "strong", c.text, drawing.RIGHT)
                drawing.box(painter, QRectF(0, line.bottom(), self.width(), 6), c.line, None, 3)
                if share:
                    drawing.box(painter, QRectF(0, line.bottom(), max(6, self.width() * share), 6), c.accent, None, 3)


class TrimDialog(_UpkeepDialog):
    def __init__(self, window: GuardedHost) -> None:
        session = window.desk.session
        used = patiently(window, session, Text("Reading the campaign…"), partial(usage, session.store.rows))
        super().__init__(window, Text("Trim the campaign"), Text("Trim"), self._trim)
        self.keep = Combo(say(Text("Keep for undo")))
        for count in (10 * USUALLY_KEPT, USUALLY_KEPT, USUALLY_KEPT // 10):
            self.keep.addItem(say(Text("The last {count} commands", count=count)), count)
        self.keep.addItem(say(Text("No command")), 0)
        self.keep.setCurrentIndex(1)
        self.drop_log = Check(say(Text("Also remove the log lines of older commands")))
        advice = Text(
            "The file takes {size}. Trimming removes old undo history and the pictures that nothing uses. "
            "It cannot be undone, so a backup is taken first.",
            size=size_text(used.total),
        )
        keeping = row(label(self.keep.accessibleName()), self.keep, gap=12)
        keeping.setStretch(1, 1)
        self.arrange(advice, _UsageBars(used), keeping, self.drop_log, None)
        self.keep.setFocus()
        self.resize(540, 400)

    def _trim(self) -> None:
        desk, guard = self.owner.desk, self.owner.guard
        with guard.health.writing():
            guard.keeper.stop()
            trimming = partial(trim, self.path, self.keep.currentData(), self.drop_log.isChecked())
            before, after = patiently(self, desk.session, Text("Trimming the campaign…"), trimming)
        desk.session.catch_up()
        self.accept()
        desk.noticed.emit(Text("Campaign trimmed"), trimmed_lines(before, after))
