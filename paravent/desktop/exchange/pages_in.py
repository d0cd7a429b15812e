"""Markdown files and folders, previewed before they become pages."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from paravent.database.exchange.vault.coming import plan_import
from paravent.database.exchange.vault.contents import FATES, Delivery, Line, binder_of
from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.waiting import awaited, patiently
from paravent.desktop.exchange.import_dialog import encoding_box, file_names, import_header
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import Card, column, label, row, tell
from paravent.desktop.kit.long_list import LongList, Rows
from paravent.desktop.kit.theme import MARGIN, colours
from paravent.desktop.kit.windows import Dialog
from paravent.rules.core.binder.outline import leaves
from paravent.rules.core.words.text import Text, joined

_ROW_HEIGHT = 30
_REPLACES = Text("An updated page takes its file’s text, in place of what you wrote here. One undo takes it all back.")


def _spoken(line: Line) -> str:
    return say(joined([line.path, FATES[line.fate], *line.remarks]))


class FileList(LongList):
    """What deserves a look comes first."""

    def __init__(self, name: Text) -> None:
        self.rows = Rows[Line](_spoken)
        super().__init__(say(name), self.rows, _ROW_HEIGHT, self._draw)

    def present(self, lines: Sequence[Line]) -> None:
        fates = list(FATES)
        self.rows.present(sorted(lines, key=lambda each: (fates.index(each.fate), not each.remarks, not each.is_page)))

    def _draw(self, painter: QPainter, area: QRectF, at: int) -> None:
        line, c = self.rows.entries[at], colours()
        if at == self.currentIndex().row():
            drawing.box(painter, area.adjusted(0, 1, 0, -1), c.tint)
        is_coming = line.fate in ("new", "updated")
        tone = {"new": c.accent, "updated": c.danger}.get(line.fate, c.muted)
        width = max(drawing.text_width(say(each), "chip") for each in FATES.values()) + 24
        drawing.write(painter, area.adjusted(10, 0, 0, 0), say(FATES[line.fate]), "chip", tone)
        rest = area.adjusted(width, 0, -10, 0)
        used = drawing.write(painter, rest, line.path, "body", c.text if is_coming else c.muted)
        if line.remarks:
            words = "⚠ " * (line.fate != "passed") + say(joined(line.remarks))
            drawing.write(painter, rest.adjusted(used + 12, 0, 0, 0), words, "small", c.muted)


class PagesDialog(Dialog):
    """`reread` gives the delivery again, with another encoding for the files that are not Unicode."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        paths: Sequence[Path],
        delivery: Delivery,
        reread: Callable[[str], Delivery | None],
        as_characters: Callable[[], object] | None,
    ) -> None:
        super().__init__(parent, Text("Import pages"))
        self._desk, self._reread = desk, reread
        self.files, card = FileList(Text("What will change")), Card()
        column(self.files, margins=6, on=card)
        self.totals, self.advice = label(role="strong", wrap=True), label(role="small", tone="muted", wrap=True)
        self.confirm = Button(say(Text("Import")), partial(self.attempt, self._import), kind="primary", key="Enter")
        names = label(file_names(paths), tone="muted", wrap=True)
        if delivery.encoding is not None:
            self.encodings = encoding_box(delivery.encoding)
            self.encodings.currentIndexChanged.connect(lambda _: self.attempt(self._read_again))
        top = import_header(self.windowTitle(), names, None if delivery.encoding is None else self.encodings)
        buttons = row(None, Button(say(Text("Cancel")), self.reject, key="Esc"), self.confirm)
        if as_characters:
            leave = partial(self.reject_then, as_characters)
            buttons.insertWidget(0, Button(say(Text("Read as characters instead")), leave, kind="quiet"))
        page = column(top, card, self.totals, self.advice, self.error, buttons, gap=10, margins=MARGIN, on=self)
        page.setStretch(1, 1)
        self.files.selectionModel().currentChanged.connect(self._advise)
        self._present(delivery)
        self.confirm.setFocus()
        self.resize(min(860, parent.width() - 40), min(560, parent.height() - 40))

    def _present(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self.files.present(delivery.lines)
        self.totals.setText(say(delivery.totals()))
        self.confirm.setEnabled(any(delivery.changes))
        self._advise()

    def _advise(self) -> None:
        """A row may be too short for its remarks."""
        line = self.files.rows.at(self.files.currentIndex())
        usual = [_REPLACES] * bool(self._delivery.count("updated"))
        tell(self.advice, "\n".join(map(say, (line and line.remarks) or usual)))

    def _read_again(self) -> None:
        self.confirm.setEnabled(False)
        self._present(self._reread(self.encodings.currentData()) or self._delivery)

    def _import(self) -> None:
        desk, delivery = self._desk, self._delivery
        patiently(self, desk.session, Text("Importing…"), partial(delivery.carry_out, desk.session))
        places = {(each.folder, each.name) for each in delivery.changes.pages}
        desk.go("binder", next((each.id for each in leaves(desk.world) if (each.folder, each.name) in places), None))
        desk.noticed.emit(Text("Pages imported"), [delivery.totals()])
        self.accept()


def preview_pages(
    parent: QWidget, desk: Desk, paths: Sequence[Path], as_characters: Callable[[], object] | None = None
) -> None:
    binder = patiently(parent, desk.session, Text("Reading the campaign…"), partial(binder_of, desk.world))

    def read(encoding: str = "") -> Delivery | None:
        planning = partial(plan_import, binder, paths, encoding, if_unsure=True)
        return awaited(parent, Text("Reading the files…"), planning)

    if delivery := read():
        PagesDialog(parent, desk, paths, delivery, read, as_characters).open()
