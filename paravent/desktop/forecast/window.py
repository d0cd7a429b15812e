"""The forecast's window. It only looks in on work done elsewhere, and the board stays usable behind it."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.forecast import WINDOW_NAME, wording
from paravent.desktop.forecast.balance_panel import BalancePanel
from paravent.desktop.forecast.drawings import ShareBar, Slice
from paravent.desktop.forecast.results import Results, card
from paravent.desktop.forecast.settings_panel import SettingsPanel
from paravent.desktop.forecast.study import Figures, Study
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.keys import key_name
from paravent.desktop.kit.layout import column, label, row, scrolling, tell
from paravent.desktop.kit.tab_order import move_focus
from paravent.desktop.kit.theme import GAP, PAD
from paravent.desktop.kit.windows import bring_forward, keep_own_keys, place_over
from paravent.rules.core.forecast.fights import Tally
from paravent.rules.core.play.commands import Command
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

_SIZE, _SIDE_WIDTH = QSize(1240, 690), 330
_EAGER_MS, _STEADY_MS = 10, 200


class ForecastWindow(QWidget):
    def __init__(self, desk: Desk, study: Study, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.desk, self.study = desk, study
        self.setObjectName(WINDOW_NAME)
        self._drawn: object = None
        self._refusal: Text | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.destroyed.connect(lambda: study.close())  # As when another campaign is opened.
        self.title, self.status = label(role="page", wrap=True), label(tone="muted")
        self.progress = ShareBar(say(Text("Progress of the forecast")), 6)
        self.progress.setFixedWidth(140)
        self.stop = Button(say(Text("Stop##forecast")), self._stop, key="Esc")
        self.go_on = Button("", self._go_on, key="G")
        self.again = Button(say(Text("Forecast again")), self.run_again, key="R")
        self.notice = label(role="strong", tone="error", wrap=True)
        self.results, self.assumptions = Results(self._adopt), label(role="small", tone="muted", wrap=True)
        self.assumptions.hide()
        self.how = Button(say(Text("How these fights are played")), self._unfold, kind="quiet", drops=True)
        self.balance, self.settings = BalancePanel(study, self._recount), SettingsPanel(study, self.run_again)
        self.variant = Combo(say(Text("Compare with")))
        self.variant.activated.connect(self._compare)
        self._lay_out()
        for combo in self.findChildren(Combo):
            combo.installEventFilter(self)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.refresh)
        self._present_choices()
        self.setMinimumSize(1120, 460)
        self.resize(_SIZE.boundedTo(parent.screen().availableSize() - QSize(0, 40)))
        place_over(self, parent)
        keep_own_keys(self)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocus()

    def _lay_out(self) -> None:
        side = QWidget()
        cards = [
            card(Text("How many foes"), self.balance),
            card(Text("Compare with"), self.variant, key="C"),
            card(Text("Tactics and dice"), self.settings),
        ]
        column(*cards, None, gap=PAD, on=side)
        beside = scrolling(side)
        beside.setFixedWidth(_SIDE_WIDTH)
        main = QWidget()
        column(self.results, row(self.how, None), self.assumptions, on=main).setStretch(0, 1)
        self.title.setWordWrap(False)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        head = row(self.title, self.status, self.progress, self.stop, self.go_on, self.again, gap=PAD)
        head.setStretch(0, 1)
        body = row(scrolling(main), beside, gap=PAD)
        column(head, self.notice, body, gap=GAP + 2, margins=16, on=self).setStretch(2, 1)

    def _unfold(self) -> None:
        self.assumptions.setVisible(self.assumptions.isHidden())

    def _present_choices(self) -> None:
        study = self.study
        self.title.setText(say(joined([Text("Forecast"), wording.encounter_of(study.scenario).name])))
        self.setWindowTitle(self.title.text().replace("[*]", "[*][*]"))
        self.setAccessibleName(self.title.text())
        self.assumptions.setText(say(joined(wording.assumptions(study.scenario), " ")))
        self.variant.clear()
        self.variant.addItems([say(Text("Nothing##variant")), *(say(each.label) for each in study.variants)])
        self.variant.setCurrentIndex(study.variants.index(study.variant) + 1 if study.variant else 0)
        self.balance.list_foes()
        self.settings.present()
        self.refresh()

    def refresh(self) -> None:
        study, errand = self.study, self.study.forecast
        running, figures = errand.busy, errand.latest
        if self._drawn != (drawn := (errand, figures and [tally.fights for tally in figures.tallies])):
            self._drawn = drawn
            self.results.present(figures, study.variant and study.variant.label)
            done = min(map(study.goal.progress, figures.tallies)) if figures else 0
            self.progress.present([Slice(done, "accent")])
        study.advance()
        self.status.setText(say(self._status(running, figures)))
        if further := study.further:
            more = Text("Go on to {count}", count=wording.thousands(further.fights))
            self.go_on.present(say(Text("Go on##forecast") if further.margin else more), "G")
        self.go_on.setVisible(bool(further) and not study.stale)
        self.progress.setVisible(running)
        self.stop.setVisible(study.busy)
        self.again.present(self.again.label, "R", "primary" if study.stale else "plain")
        self.results.adopt.setEnabled(not study.stale)
        stale = Text("The encounter has changed since: these figures are out of date.") if study.stale else ""
        tell(self.notice, say(self._refusal or errand.failure or stale))
        self.balance.present()
        pause = min(_EAGER_MS + 10 * (figures.played if figures else 0), _STEADY_MS) if running else _STEADY_MS
        self._timer.start(pause + (2 * len(study.scenario.entities) if figures else 0))  # A crowd is slow to draw.

    def _status(self, running: bool, figures: Figures | None) -> Text:
        goal, tallies = self.study.goal, figures.tallies if figures else [Tally()]
        fewest, most = min(each.fights for each in tallies), max(each.fights for each in tallies)
        if all(map(goal.is_met, tallies)):
            between = Text("{done} to {fights}", done=wording.thousands(fewest), fights=wording.fights(most))
            played = wording.fights(most) if fewest == most else between
            if goal.margin and most < goal.fights:
                return Text("{fights}: enough for ± {points} points", fights=played, points=goal.margin)
            return played
        if goal.margin:
            return (Text("{fights}…") if running else Text("Stopped at {fights}")).using(fights=wording.fights(most))
        status = Text("{done} of {fights}") if running else Text("Stopped at {done} of {fights}")
        return status.using(done=wording.thousands(fewest), fights=wording.fights(goal.fights))

    def come_forward(self) -> None:
        bring_forward(self)
        if self.study.stale:
            self.run_again()

    def run_again(self, first: Command | None = None) -> None:
        self._refusal = None
        try:
            self.desk.flush_wanted.emit()
            if first:
                self.desk.attempt(first, finish=True)
            self.study.run_again()
        except Refused as refusal:
            self._refusal = refusal.reason
        self._present_choices()

    def _stop(self) -> None:
        self.study.stop()
        self.refresh()

    def _go_on(self) -> None:
        self.study.go_on()
        self.refresh()

    def _compare(self, at: int) -> None:
        self.study.compare(self.study.variants[at - 1] if at else None)
        self.refresh()

    def _recount(self, count: int) -> None:
        if self.study.foe and not self.study.stale:
            self.run_again(self.study.foe.recount(count))

    def _adopt(self) -> None:
        if (variant := self.study.variant) and not self.study.stale:
            self.study.plans.update(variant.plans)
            self.study.compare(None)
            self.run_again(variant.command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        button = next((each for each in self.findChildren(Button) if each.key == name and each.isVisible()), None)
        if (undoing := event.matches(QKeySequence.StandardKey.Undo)) or event.matches(QKeySequence.StandardKey.Redo):
            self.desk.undo() if undoing else self.desk.redo()
            if self.study.stale:
                self.run_again()
        elif name and button:
            button.click()
        elif name == "Esc":
            self.close()
        elif name == "C":
            self.variant.showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A closed list would take the window's letters for a search, and change its choice."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text().isalpha():
            self.keyPressEvent(event)
            return True
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.study.close()
