"""The odds of the roll at hand: one line, which opens to every outcome and to the odds of each option."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import said_percent, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.theme import blend, colours, font, metrics
from paravent.desktop.tray.panel import lines
from paravent.rules.core.odds.foresight import Foresight
from paravent.rules.core.play.outlook import HIT, Outlook, Share, share_text
from paravent.rules.core.play.questions import Question, dice_names
from paravent.rules.core.words.text import Label, Text

CHART_KEY = "Ctrl+G"
_PAD, _HEAD, _LINE, _BAR, _SWATCH, _GAP, _CHEVRON = 8, 24, 17, 13, 12, 10, 24
_UNSEEN = 1e-13
_DELAY_MS = 15
_WRAP = Qt.TextFlag.TextWordWrap
Placed = tuple[int, int, str, int | None]
"""Left, top, words, and the rank of its colour in the bar."""


class OddsView(QAbstractButton):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._place = desk, desk.place
        self.outlook: Outlook | None = None
        self.rows: list[Share] = []
        self._title: Label = ""
        self._heading = self._caption = self.why = ""
        self._others: list[Share] = []
        self._is_outdated = False
        self._laid: tuple[int, list[Placed], int, int, int] | None = None
        self.due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        """The odds come a frame after their form or their question, which therefore never waits for them."""
        self.chart = Button(say(Text("Chart")), self.show_chart, kind="quiet", key=CHART_KEY, parent=self)
        QShortcut(QKeySequence(CHART_KEY), self, self.show_chart)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(say(Text("Odds")))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self.toggle)
        self.hide()

    @property
    def is_open(self) -> bool:
        return self._place.odds_open

    def toggle(self) -> None:
        self._place.odds_open = not self.is_open
        self._show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.toggle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() == Qt.Key.Key_Space)
        if event.isAccepted():
            self.toggle()

    def outdate(self) -> None:
        """Until the next odds come, its box stays in place, empty, so that the tray does not jump."""
        self._is_outdated = True
        self.setAccessibleDescription("")
        self.update()

    def withdraw(self) -> None:
        """As `outdate`, when no odds are likely to come."""
        if self.outlook:
            self.outlook = None
            self._show()

    def present(self, title: Label, seen: Foresight, question: Question | None) -> None:
        self.due.stop()
        outlook = self.outlook = seen.outlook if seen.outlook and seen.outlook.shares else None
        self._title, self._is_outdated = title, False
        if outlook:
            labels = {option.id: option.label for option in question.options} if question else {}
            rows = [Share(id, labels[id], each.shares[0].chance) for id, each in seen.options if id in labels]
            rows = rows if rows[1:] or (question and question.roll) else []
            self.rows = [*rows, *outlook.rather]
            about = _about(outlook.shares[0].label)
            self._caption = say(Text("{what}, with each choice", what=about)) if rows else ""
            self._heading = say(about if question and self._defends(question) else outlook.shares[0].label)
            self._others = [each for each in rows if question and (question.roll or each.id != question.default)]
            self.why = say(outlook.why or _why_impossible(outlook, question))
            hopes = [each for each in self._others if abs(each.chance - outlook.shares[0].chance) > _UNSEEN]
            if self.why and question and question.shown and hopes:  # Nothing is settled while a reroll can change it.
                self.why, self._others = "\n".join(map(_instead, hopes)), []
            self.setAccessibleDescription(self.spoken)
        self._show()

    def _defends(self, question: Question) -> bool:
        pending = self._desk.session.pending
        is_the_targets = pending is not None and pending.command.args.get("target") == question.who
        return is_the_targets or question.lowest < 0 or not (question.roll or question.shown)

    def _show(self) -> None:
        self._laid = None
        self.chart.setVisible(self.is_open and bool(self.outlook and self.outlook.curve))
        self.setVisible(self.outlook is not None)
        self.updateGeometry()
        self.update()

    @property
    def spoken(self) -> str:
        if self._is_outdated or not self.outlook:
            return ""
        shares = (*self.outlook.shares, *self.outlook.spread, *self.rows)
        return lines([*map(share_text, shares), self.why, self.outlook.policy])

    def show_chart(self) -> None:
        from paravent.desktop.tray.odds.chart import OddsChart

        if self.outlook and self.outlook.curve and not self._is_outdated:
            OddsChart(self.window(), self._title, self.outlook.curve(), self.outlook.policy)

    def _head_height(self, width: int) -> int:
        return _PAD // 2 + _HEAD + _height_of(self.why, width - 2 * _PAD)

    def _lay_out(self, width: int) -> tuple[int, list[Placed], int, int, int]:
        """The width, the small print, and the tops of the bar, of the rows and of the policy."""
        if self._laid and self._laid[0] == width:
            return self._laid
        assert self.outlook
        others, room = [(share, None) for share in self.outlook.shares[1:]], width - 2 * _PAD
        placed = list(_flowed(others, head := self._head_height(width), room))
        top = bar = placed[-1][1] + _LINE if placed else head
        if legend := list(_flowed([(each, at) for at, each in enumerate(self.outlook.spread)], top + _BAR, room)):
            top = legend[-1][1] + _LINE
        top += _LINE * bool(self._caption)
        self._laid = width, placed + legend, bar, top + 3, top + 3 + (_LINE * len(self.rows) + 3 if self.rows else 0)
        return self._laid

    def heightForWidth(self, width: int) -> int:
        if not self.outlook:
            return 0
        if not self.is_open:
            return self._head_height(width) + _PAD // 2
        return self._lay_out(width)[-1] + _height_of(say(self.outlook.policy), width - 2 * _PAD) + _PAD - 2

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = self.chart.sizeHint()
        self.chart.setGeometry(self.width() - size.width() - _CHEVRON, 3, size.width(), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.outlook:
            with drawing.painter_on(self) as painter:
                c = colours()
                drawing.box(painter, QRectF(self.rect()), c.panel, c.accent if self.hasFocus() else c.line)
                if self._is_outdated:
                    return
                self._paint_head(painter, self.outlook.shares[0])
                self._paint_small_print(painter, _PAD // 2 + _HEAD, self.why, c.text)
                if self.is_open:
                    self._paint_details(painter, self.outlook)

    def _paint_head(self, painter: QPainter, share: Share) -> None:
        """Closed, it adds what the first other option would give, if that fits."""
        c, right = colours(), self.width() - _CHEVRON - (0 if self.chart.isHidden() else self.chart.width())
        head = QRectF(_PAD, _PAD / 2, right - _PAD, _HEAD)
        used = drawing.write(painter, head, said_percent(share.chance), "score", c.accent) + 6
        used += drawing.write(painter, head.adjusted(used, 1, 0, 1), self._heading, "strong", c.text) + _GAP
        other = "" if self.is_open else next(map(_instead, self._others), "")
        if used + drawing.text_width(other, "small") <= head.width():
            drawing.write(painter, head.translated(0, 1), other, "small", c.muted, drawing.RIGHT)
        chevron = "chevron-down" if self.is_open else "chevron-right"
        drawing.icon(painter, self.width() - _CHEVRON + 4, head.center().y(), chevron, c.muted, 14)

    def _paint_details(self, painter: QPainter, outlook: Outlook) -> None:
        c, room = colours(), self.width() - 2 * _PAD
        _, placed, bar, rows, policy = self._lay_out(self.width())
        for left, top, words, rank in placed:
            if rank is not None:
                drawing.box(painter, QRectF(left, top + 4, 8, 8), self._shade(rank), radius=2)
            left += _SWATCH * (rank is not None)
            drawing.write(painter, QRectF(left, top, self.width() - _PAD - left, _LINE), words, "small", c.text)
        self._paint_bar(painter, QRectF(_PAD, bar + 3, room, 7))
        drawing.write(painter, QRectF(_PAD, rows - _LINE, room, _LINE), self._caption, "small", c.muted)
        for at, share in enumerate(self.rows):
            _paint_row(painter, QRectF(_PAD, rows + at * _LINE, room, _LINE), share)
        self._paint_small_print(painter, policy, say(outlook.policy), c.muted)

    def _paint_small_print(self, painter: QPainter, top: int, words: str, ink: QColor) -> None:
        painter.setFont(font("small"))
        painter.setPen(ink)
        painter.drawText(QRectF(_PAD, top, self.width() - 2 * _PAD, self.height()), _WRAP, words)

    def _shade(self, rank: int) -> QColor:
        """From grey for nothing to the accent for a test, or to red for a blow."""
        assert self.outlook
        c, last = colours(), max(len(self.outlook.spread) - 1, 1)
        strong = c.accent if self.outlook.shares[0].id == "success" else c.danger
        return blend(c.line, strong, rank / last) if rank else c.outline

    def _paint_bar(self, painter: QPainter, rect: QRectF) -> None:
        left = rect.left()
        for rank, share in enumerate(self.outlook.spread if self.outlook else ()):
            if (width := rect.width() * share.chance) >= 1.5:
                drawing.box(painter, QRectF(left, rect.top(), width - 1, rect.height()), self._shade(rank), radius=2)
            left += width


def _instead(share: Share) -> str:
    return f"{say(share.label)} → {said_percent(share.chance)}"


def _why_impossible(outlook: Outlook, question: Question | None) -> Label:
    """For a system that gives no reason of its own."""
    if outlook.shares[0].chance > _UNSEEN:
        return ""
    if question and question.roll:
        return Text("No throw of {dice} can give it.", dice=dice_names(question.roll))
    if question and question.shown:
        return Text("These dice fall short, if they are kept.")
    return Text("As things stand, no roll to come can give it.")


def _about(heading: Label) -> Label:
    """Beside “Fight back”, a bare “Hit” would read as the defender's own chance."""
    return Text("The attack hits") if heading == HIT else heading


@lru_cache(maxsize=64)
def _height_of(words: str, room: int) -> int:
    return metrics("small").boundingRect(QRect(0, 0, room, 0), _WRAP, words).height() if words else 0


def _flowed(shares: Sequence[tuple[Share, int | None]], top: float, room: int) -> Iterator[Placed]:
    left = 0
    for share, rank in shares:
        if share.chance > _UNSEEN:
            words = say(share_text(share))
            width = drawing.text_width(words, "small") + _SWATCH * (rank is not None)
            if left and left + width > room:
                left, top = 0, top + _LINE
            yield _PAD + left, int(top), words, rank
            left += width + _GAP


def _paint_row(painter: QPainter, rect: QRectF, share: Share) -> None:
    c, gauge = colours(), QRectF(rect.right() - 104, rect.center().y() - 2.5, 44, 5)
    drawing.write(painter, rect.adjusted(0, 0, -108, 0), say(share.label), "small", c.text)
    drawing.box(painter, gauge, c.line, radius=2.5)
    if share.chance > 0.01:
        drawing.box(painter, gauge.adjusted(0, 0, (share.chance - 1) * gauge.width(), 0), c.accent, radius=2.5)
    drawing.write(painter, rect, said_percent(share.chance), "chip", c.text, drawing.RIGHT)
