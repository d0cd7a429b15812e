"""Chooses sheets, previews them, and sends them to a PDF file or a printer."""

from collections.abc import Generator

import pypdfium2 as pdfium
from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from paravent.database.files import write_whole
from paravent.database.session import Session
from paravent.desktop.file_dialogs import ask_to_save
from paravent.desktop.i18n import current_language, say
from paravent.desktop.preferences import Preferences
from paravent.desktop.print_preview import Preview, page_image
from paravent.printing.sheets import SheetBook, blank_handout
from paravent.rules.core.entities import Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.public import handout
from paravent.rules.core.text import Text

Job = Generator[tuple[int, int], None, None]
"""Work that pauses often, saying how much is done and out of how much. Closing it cancels it."""
OPTIONS_WIDTH, PRINT_DPI = 270, 300


def _label(role: str, text: Text | str = "") -> QLabel:
    label = QLabel(say(text), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setProperty("role", role)
    return label


class PrintDialog(QDialog):
    def __init__(
        self, parent: QWidget, session: Session, preferences: Preferences, current: Id | None, system_id: str
    ) -> None:
        super().__init__(parent)
        self._session, self._preferences, self._current, self._system_id = session, preferences, current, system_id
        self._pdf, self._name = b"", ""
        self._job: Job | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self.character_choice = QRadioButton(say(Text("This character")))
        self.party_choice = QRadioButton(say(Text("The whole party")))
        self.blank_choice = QRadioButton(say(Text("A blank sheet")))
        self.a4_choice, self.letter_choice = QRadioButton("A4"), QRadioButton(say(Text("US Letter")))
        self.gm_copy = QCheckBox(say(Text("GM’s copy")))
        self.status, self.error = _label("muted"), _label("error")
        self.progress = QProgressBar(textVisible=False)
        self.stop_button = QPushButton(say(Text("Stop##a long task")))
        self.save_button = QPushButton(say(Text("Save as PDF…")))
        self.print_button = QPushButton(say(Text("Print…")))
        self.close_button = QPushButton(say(Text("Close")))
        self.preview = Preview()
        self._arrange()
        self.character_choice.setEnabled(current is not None)
        self.party_choice.setEnabled(bool(session.world.party()))
        choices = (self.character_choice, self.party_choice, self.blank_choice)
        next(choice for choice in choices if choice.isEnabled()).setChecked(True)
        (self.a4_choice if preferences.paper == "a4" else self.letter_choice).setChecked(True)
        for option in (*choices, self.a4_choice, self.letter_choice, self.gm_copy):
            option.clicked.connect(self._refresh)
        self.stop_button.clicked.connect(self._stop)
        self.save_button.clicked.connect(self._save)
        self.print_button.clicked.connect(self._print)
        self.close_button.clicked.connect(self.reject)
        self._refresh()

    def _arrange(self) -> None:
        self.setWindowTitle(say(Text("Print sheets")))
        panel = QWidget()
        panel.setFixedWidth(OPTIONS_WIDTH)
        options, whole = QVBoxLayout(panel), QHBoxLayout(self)
        options.setContentsMargins(0, 0, 0, 0)
        options.setSpacing(8)
        for title, choices in (
            (Text("What to print"), (self.character_choice, self.party_choice, self.blank_choice)),
            (Text("Paper"), (self.a4_choice, self.letter_choice)),
        ):
            options.addWidget(_label("heading", title))
            group = QButtonGroup(self)
            for choice in choices:
                choice.setAccessibleName(choice.text())
                group.addButton(choice)
                options.addWidget(choice)
            options.addSpacing(12)
        options.addWidget(_label("heading", Text("Secrets")))
        options.addWidget(self.gm_copy)
        options.addWidget(_label("muted", Text("Adds your GM notes. Keep this copy behind your screen.")))
        options.addStretch()
        for widget in (self.error, self.status, self.progress):
            options.addWidget(widget)
        for button in (self.stop_button, self.save_button, self.print_button, self.close_button):
            button.setAccessibleName(button.text())
            options.addWidget(button)
        self.gm_copy.setAccessibleName(self.gm_copy.text())
        self.progress.setAccessibleName(say(Text("Progress")))
        self.save_button.setProperty("primary", True)
        self.save_button.setDefault(True)
        whole.setContentsMargins(20, 20, 20, 20)
        whole.setSpacing(20)
        whole.addWidget(panel)
        whole.addWidget(self.preview, 1)
        self.resize(1040, 660)

    def done(self, result: int) -> None:
        self._pdf = b""
        self._end_job()
        super().done(result)

    def _complain(self, problem: Text | str) -> None:
        self.error.setText(say(problem))
        self.error.setVisible(bool(problem))

    def _start(self, job: Job, doing: Text) -> None:
        self._job = job
        self._complain("")
        self.status.setText(say(doing))
        self.save_button.setEnabled(False)
        self.print_button.setEnabled(False)
        self._timer.start(0)

    def _step(self) -> None:
        try:
            progress = next(self._job, None) if self._job else None
        except Refused as refusal:
            progress = None
            self.status.clear()
            self._complain(refusal.reason)
        if progress is None:
            self._end_job()
        elif progress[1] > 1:  # For a single sheet they would only flicker.
            self.progress.setRange(0, progress[1])
            self.progress.setValue(progress[0])
            self.progress.show()
            self.stop_button.show()

    def _end_job(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.close()
        self._job = None
        self.progress.hide()
        self.stop_button.hide()
        self.save_button.setEnabled(bool(self._pdf))
        self.print_button.setEnabled(bool(self._pdf))
        if not self._pdf:
            self.preview.load(b"")

    def _stop(self) -> None:
        self._end_job()
        self.status.setText(say(Text("Stopped.") if self._pdf else Text("Stopped. Click an option to start again.")))

    def _refresh(self) -> None:
        self._end_job()
        self._pdf = b""
        if self.letter_choice.isChecked() != (self._preferences.paper == "letter"):
            self._preferences.paper = "letter" if self.letter_choice.isChecked() else "a4"
            self._preferences.write()
        self.gm_copy.setEnabled(not self.blank_choice.isChecked())
        self._start(self._drawing(), Text("Preparing the sheets…"))

    def _drawing(self) -> Job:
        world, blank = self._session.world, self.blank_choice.isChecked()
        gm_copy = self.gm_copy.isChecked() and not blank
        book = SheetBook(
            current_language(), picture=self._session.store.picture, paper=self._preferences.paper, blank=blank
        )
        if blank:
            name = say(Text("Blank sheet"))
            yield from ((0, 1) for _ in book.add(blank_handout(self._system_id)))
        elif self.character_choice.isChecked() and self._current is not None:
            name = world.character(self._current).name
            yield from ((0, 1) for _ in book.add(handout(world, self._current, gm_copy=gm_copy)))
        else:
            name = world.campaign.name
            yield from self._drawing_party(book, gm_copy)
        self._name = say(Text("GM’s copy of {name}", name=name)) if gm_copy else name
        self._pdf = book.finish()
        self.preview.load(self._pdf)
        self.status.setText(say(Text("{count} {count:page|pages}", count=len(self.preview.document or ()))))

    def _drawing_party(self, book: SheetBook, gm_copy: bool) -> Job:
        party, left_out = self._session.world.party(), 0
        for done, member in enumerate(party):
            try:
                sheet = handout(self._session.world, member.id, gm_copy=gm_copy)
            except Refused as refusal:  # One damaged sheet does not deprive the other players of theirs.
                left_out += 1
                problem = Text("{count} {count:sheet is|sheets are} left out. {name}: {cause}")
                self._complain(problem.using(count=left_out, name=member.name, cause=refusal.reason))
            else:
                yield from ((done, len(party)) for _ in book.add(sheet))

    def _save(self) -> None:
        try:
            if path := ask_to_save(self, Text("Save as PDF…"), self._name, "PDF", ".pdf"):
                write_whole(path, self._pdf, [self._session.store.path])
                self._complain("")
                self.status.setText(say(Text("Saved as “{file}”.", file=path.name)))
        except Refused as refusal:
            self.status.clear()
            self._complain(refusal.reason)

    def _print(self) -> None:
        if (document := self.preview.document) is None:
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._name)
        printer.setPageSize(QPageSize.PageSizeId.A4 if self.a4_choice.isChecked() else QPageSize.PageSizeId.Letter)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(document))
        if dialog.exec():
            self._start(self._printing(printer, document), Text("Printing…"))

    def _printing(self, printer: QPrinter, document: pdfium.PdfDocument) -> Job:
        ranges, painter = printer.pageRanges(), QPainter()
        pages = [index for index in range(len(document)) if ranges.isEmpty() or ranges.contains(index + 1)]
        pages *= 1 if printer.supportsMultipleCopies() else printer.copyCount()
        failure = Refused(Text("The printer did not accept the sheets. Check it, or save a PDF instead."))
        printer.setFullPage(True)  # The sheets have margins of their own.
        if not pages or not painter.begin(printer):
            raise failure
        try:
            for done, index in enumerate(pages):
                yield done, len(pages)
                if done and not printer.newPage():
                    raise failure
                image, paper = page_image(document, index, PRINT_DPI / 72), printer.paperRect(QPrinter.Unit.DevicePixel)
                target = QRectF(
                    paper.topLeft(), QSizeF(image.size()).scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio)
                )
                target.moveCenter(paper.center())
                painter.drawImage(target, image)
        except BaseException:
            printer.abort()
            raise
        finally:
            finished = painter.end()
        if not finished:
            raise failure
        self.status.setText(say(Text("Sent to the printer.")))
