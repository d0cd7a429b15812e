"""Previews what is chosen, and sends it to a PDF file or a printer."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pypdfium2 as pdfium
from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QDialog,
    QProgressBar,
    QPushButton,
    QRadioButton,
    QWidget,
)

from paravent.database.file.files import file_stem, write_whole
from paravent.database.session import Session
from paravent.desktop.desk.file_dialogs import ask_to_save
from paravent.desktop.i18n import say
from paravent.desktop.kit.layout import column, heading, label, row, tell
from paravent.desktop.paper.print_preview import Preview, page_image
from paravent.desktop.preferences import Preferences
from paravent.printing.drawing.style import Paper
from paravent.printing.job import Progress
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

OPTIONS_WIDTH, PRINT_DPI = 270, 300


class PaperChoices(QWidget):
    changed = Signal()

    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.papers = {"a4": QRadioButton("A4"), "letter": QRadioButton(say(Text("US Letter")))}
        self.papers[paper].setChecked(True)
        group = QButtonGroup(self)
        for button in self.papers.values():
            group.addButton(button)
            button.setAccessibleName(button.text())
            button.clicked.connect(self.changed)

    @property
    def paper(self) -> Paper:
        return "letter" if self.papers["letter"].isChecked() else "a4"

    def paper_column(self, *more: QWidget) -> QBoxLayout:
        return column(heading(say(Text("Paper"))), row(*self.papers.values(), None, gap=16), *more, gap=6)


class PdfDialog(QDialog):
    def __init__(
        self, parent: QWidget, session: Session, preferences: Preferences, choices: PaperChoices, title: Text
    ) -> None:
        super().__init__(parent)
        self._session, self._preferences = session, preferences
        self._pdf, self._name = b"", ""
        self._job: Progress | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self.choices = choices
        self.status, self.error = label(tone="muted", wrap=True), label(tone="error", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.stop_button = QPushButton(say(Text("Stop##a long task")))
        self.save_button = QPushButton(say(Text("Save as PDF…")))
        self.print_button = QPushButton(say(Text("Print…")))
        self.close_button = QPushButton(say(Text("Close")))
        self.preview = Preview()
        self.setWindowTitle(say(title))
        self._arrange()
        self.choices.changed.connect(self._refresh)
        self.stop_button.clicked.connect(self._stop)
        self.save_button.clicked.connect(self._save)
        self.print_button.clicked.connect(self._print)
        self.close_button.clicked.connect(self.reject)
        self._refresh()

    def _arrange(self) -> None:
        panel, buttons = QWidget(), (self.save_button, self.print_button, self.close_button)
        panel.setFixedWidth(OPTIONS_WIDTH)
        column(self.choices, None, self.status, row(self.progress, self.stop_button), *buttons, gap=8, on=panel)
        for button in (self.stop_button, *buttons):
            button.setAccessibleName(button.text())
        self.progress.setAccessibleName(say(Text("Progress")))
        self.save_button.setProperty("primary", True)
        self.save_button.setDefault(True)
        pages = column(self.error, self.preview, gap=8)
        pages.setStretch(1, 1)
        row(panel, pages, gap=20, margins=20, on=self).setStretch(1, 1)
        self.resize(1140, 660)

    def done(self, result: int) -> None:
        self._pdf = b""
        self._end_job()
        super().done(result)

    def _complain(self, problem: Text | str) -> None:
        tell(self.error, say(problem))

    def _start(self, job: Progress, doing: Text) -> None:
        self._job = job
        self._complain("")
        self.status.setText(say(doing))
        self.save_button.setEnabled(False)
        self.print_button.setEnabled(False)
        self._timer.start(0)

    def _step(self) -> None:
        progress = None
        with self._reporting():
            progress = next(self._job, None) if self._job else None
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
        if self.choices.paper != self._preferences.paper:
            self._preferences.paper = self.choices.paper
            self._preferences.write()
        self._start(self._drawing(), Text("Preparing the sheets…"))

    def _drawing(self) -> Progress:
        """Makes what is chosen, and ends with `_show`."""
        raise NotImplementedError

    def _show(self, name: Label, pdf: bytes) -> None:
        self._name, self._pdf = say(name), pdf
        self.preview.load(pdf)
        self.status.setText(say(Text("{count} {count:page|pages}", count=len(self.preview.document or ()))))

    def _save(self) -> None:
        with self._reporting():
            if path := ask_to_save(self, Text("Save as PDF…"), self._name, "PDF", ".pdf"):
                self._write(path, self._pdf)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.status.clear()
            self._complain(refusal.reason)

    def _write(self, path: Path, pdf: bytes) -> None:
        write_whole(path, pdf, [self._session.store.path])
        self._complain("")
        self.status.setText(say(Text("Saved as “{file}”.", file=path.name)))

    def _print(self) -> None:
        if (document := self.preview.document) is None:
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(file_stem(self._name))  # macOS names a file after it.
        printer.setPageSize(QPageSize.PageSizeId.A4 if self.choices.paper == "a4" else QPageSize.PageSizeId.Letter)
        width, height = document.get_page_size(0)
        if width > height:
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        has_printer, dialog = not _makes_a_pdf(printer), QPrintDialog(printer, self)
        dialog.setMinMax(1, len(document))
        if not dialog.exec():
            if not has_printer:  # Windows then shows no dialog at all.
                self._complain(Text("No printer is set up on this computer. Save as PDF, and print that elsewhere."))
                self.save_button.setFocus()
            return
        ranges = printer.pageRanges()
        pages = [index for index in range(len(document)) if ranges.isEmpty() or ranges.contains(index + 1)]
        if pages and _makes_a_pdf(printer) and printer.outputFileName():
            # At once: macOS hands the file to Preview as soon as the next event is handled.
            with self._reporting():
                pdf = self._pdf if len(pages) == len(document) else _extract(document, pages)
                self._write(Path(printer.outputFileName()), pdf)
        else:
            self._start(self._printing(printer, document, pages), Text("Printing…"))

    def _printing(self, printer: QPrinter, document: pdfium.PdfDocument, pages: list[int]) -> Progress:
        painter = QPainter()
        pages = pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())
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


def _makes_a_pdf(printer: QPrinter) -> bool:
    """A file was chosen, or Qt found no printer."""
    return printer.outputFormat() == QPrinter.OutputFormat.PdfFormat


def _extract(document: pdfium.PdfDocument, pages: list[int]) -> bytes:
    with pdfium.PdfDocument.new() as part:
        part.import_pages(document, pages)
        part.save(file := BytesIO())
    return file.getvalue()
