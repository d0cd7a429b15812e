"""The manual, in a window of its own. It stays open from one campaign to the next."""

from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import QImage, QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QListWidget, QTextBrowser, QWidget

from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.layout import column, row
from paravent.desktop.kit.theme import colours, sized
from paravent.desktop.kit.windows import bring_forward, keep_own_keys, place_over
from paravent.desktop.menus import manual_pages
from paravent.resources import manual_folder
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

_FIRST_PAGES = {"en": "manual/getting-started.md", "fr": "manual/premiers-pas.md"}
_MARGIN = 24
_STYLE = """
h1 {{ font-family: "Noto Serif"; margin-bottom: 12px; }}
h2, h3 {{ margin-top: 22px; margin-bottom: 6px; }}
p, li {{ line-height: 125%; }}
p.picture {{ line-height: 100%; }}
a {{ color: {accent}; }}
code {{ font-family: monospace; font-size: 13px; }}
pre {{ background-color: {page}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border: 1px solid {line}; padding: 5px 8px; }}
th {{ background-color: {page}; text-align: left; }}
"""


class _Stop(NamedTuple):
    page: str
    scrolled: int


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page, self._room = "", 0
        self.setOpenLinks(False)
        self.setFont(sized(14))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # Or pictures would shrink as it came.
        self.document().setDocumentMargin(_MARGIN)

    def present(self, page: str, scrolled: int = 0) -> None:
        self.page, self._room = page, self.viewport().width() - 2 * _MARGIN
        self.document().clear()  # Forgets the pictures, which were scaled for another width.
        tones = {name: colour.name() for name, colour in colours()._asdict().items()}
        self.document().setDefaultStyleSheet(_STYLE.format(**tones))
        self.setHtml(manual_pages.rich_text(page))
        self.document().size()  # Lays it all out, so that it can be scrolled at once.
        self.verticalScrollBar().setValue(scrolled)

    def refresh(self) -> None:
        if self.page:
            self.present(self.page, self.verticalScrollBar().value())

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        picture, ratio = QImage(str(manual_folder() / QUrl(name).path())), self.devicePixelRatioF()
        if not picture.isNull():
            width = round(min(picture.width(), max(self._room, 100)) * ratio)
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._room != self.viewport().width() - 2 * _MARGIN:
            self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.BackButton, Qt.MouseButton.ForwardButton):
            event.ignore()
        else:
            super().mousePressEvent(event)


class Manual(QWidget):
    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._behind: list[_Stop] = []
        self._ahead: list[_Stop] = []
        self._pages = manual_pages.contents()
        self.reader, self.contents = _Reader(), QListWidget()
        self.back = Button(on_click=lambda: self._retrace(self._behind, self._ahead), icon="undo-2")
        self.forward = Button(on_click=lambda: self._retrace(self._ahead, self._behind), icon="redo-2")
        self.contents.addItems([manual_pages.title(page) for page in self._pages])
        self.contents.setFixedWidth(260)
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.currentRowChanged.connect(lambda at: self.follow(self._pages[at]))
        self.reader.anchorClicked.connect(lambda url: self.follow(url.path(), url.fragment()))
        side = column(row(self.back, self.forward, None), self.contents)
        row(side, self.reader, gap=12, margins=12, on=self).setStretch(1, 1)
        QShortcut(QKeySequence("Alt+Left"), self, self.back.click)
        QShortcut(QKeySequence("Alt+Right"), self, self.forward.click)
        QShortcut(QKeySequence("Esc"), self, self.close)
        self.setMinimumSize(640, 360)
        self.resize(min(1120, owner.width() - 60), min(900, owner.height() - 60))
        place_over(self, owner)
        keep_own_keys(self)
        self._translate()
        self.follow(_FIRST_PAGES.get(current_language().code, _FIRST_PAGES["en"]))
        self.reader.setFocus()

    def _translate(self) -> None:
        self.setWindowTitle(f"{say(Text('Manual##help'))} — Paravent")
        self.reader.setAccessibleName(say(Text("Manual##help")))
        self.contents.setAccessibleName(say(Text("Contents##manual")))
        self.back.present(say(Text("Back##manual")))
        self.forward.present(say(Text("Forward##manual")))

    @property
    def _here(self) -> _Stop:
        return _Stop(self.reader.page, self.reader.verticalScrollBar().value())

    def follow(self, page: str, anchor: str = "") -> None:
        self._behind += [self._here] if self.reader.page else []
        self._ahead.clear()
        self._go(_Stop(page, 0))
        self.reader.scrollToAnchor(anchor)

    def _retrace(self, source: list[_Stop], other: list[_Stop]) -> None:
        other.append(self._here)
        self._go(source.pop())

    def _go(self, stop: _Stop) -> None:
        self.reader.present(*stop)
        self.back.setEnabled(bool(self._behind))
        self.forward.setEnabled(bool(self._ahead))
        self.contents.blockSignals(True)
        self.contents.setCurrentRow(self._pages.index(stop.page) if stop.page in self._pages else -1)
        self.contents.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        buttons = {Qt.MouseButton.BackButton: self.back, Qt.MouseButton.ForwardButton: self.forward}
        if button := buttons.get(event.button()):
            button.click()

    def changeEvent(self, event: QEvent) -> None:
        if self.isVisible() and event.type() in (QEvent.Type.StyleChange, QEvent.Type.LanguageChange):
            self._translate()
            # Not while Qt is restyling every widget, which crashes it.
            QTimer.singleShot(0, self, self.reader.refresh)
        super().changeEvent(event)


def open_manual(owner: QWidget) -> None:
    if not (manual_folder() / manual_pages.INDEX).is_file():
        raise Refused(Text("The manual is missing from {folder}. Install Paravent again.", folder=str(manual_folder())))
    manual = next((each for each in owner.findChildren(Manual) if each.isVisible()), None) or Manual(owner)
    manual.show()
    bring_forward(manual)
