"""The GM's window. It owns the open campaign and the players' screen."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QLibraryInfo, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from paravent.database.session import Session, Update
from paravent.desktop.desk.campaigns import playable
from paravent.desktop.desk.desk import Desk
from paravent.desktop.exchange.actions import take_dropped
from paravent.desktop.exchange.dropping import DropZone
from paravent.desktop.i18n import current_language, desktop_language, say, use_calendar, use_language
from paravent.desktop.kit.layout import column, menu_text
from paravent.desktop.kit.theme import apply_theme
from paravent.desktop.kit.windows import bring_forward
from paravent.desktop.menus import menu_bar
from paravent.desktop.menus.bar import MenuHost, Menus
from paravent.desktop.preferences import Place, Preferences, Theme
from paravent.desktop.safety.watch import Guard
from paravent.desktop.workspace.workspace import Workspace
from paravent.resources import FOLDER
from paravent.rules.core.public.view import PublicView, public_view
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

if TYPE_CHECKING:
    from paravent.desktop.forecast.judge import Judge
    from paravent.desktop.players.screen import PlayersScreen
    from paravent.desktop.players.turner import Turner
    from paravent.desktop.safety.alerts import Alerts

FIRST_SIZE = (1366, 768)
PLAYERS_DELAY_MS = 15
"""The players' screen is redrawn a frame after the GM's, which therefore never waits for it."""


def wants_dark(theme: Theme) -> bool:
    desktop_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return desktop_is_dark if theme == "desktop" else theme == "dark"


class Window(MenuHost):
    menus: Menus
    stack: QBoxLayout
    _alerts: "Alerts | None"
    turner: "Turner | None"

    def __init__(
        self, session: Session, preferences: Preferences, remember: bool = True, theme: Theme | None = None
    ) -> None:
        """Unless told to `remember`, it leaves the user's preferences as they were. `theme` is for this launch."""
        super().__init__()
        self.preferences, self._remember = preferences, remember
        self.theme = theme or preferences.theme
        self.players: PlayersScreen | None = None
        self.judge: Judge | None = None
        self._handout: object = None
        self._players_due = QTimer(self, singleShot=True, interval=PLAYERS_DELAY_MS)
        self._players_due.timeout.connect(self.show_players)
        self._translators = QTranslator(self), QTranslator(self)
        self._watching = self._warned_of_loss = False
        self.setMinimumSize(900, 460)
        self.resize(*FIRST_SIZE)
        # Qt brings a window back onto a monitor that exists.
        self.restoreGeometry(QByteArray.fromBase64(preferences.geometry.encode()))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        DropZone(self, lambda paths: self.attempt(partial(take_dropped, self, paths)))
        self._adopt(session)

    def open_campaign(self, asked: Path) -> bool:
        if not self.desk.may_leave():
            return False
        old = self.desk.session
        try:
            path = playable(asked)
            session = Session(path)
        except Refused as refusal:
            self.alerts.tell_unopened(asked, refusal.reason)
            return False
        self._dismiss_guard()
        old.listeners.clear()
        self._adopt(session)
        old.close()
        if path != asked:
            self.tell_restored(path)
        return True

    def move_to(self, path: Path) -> None:
        """Goes on in a copy of the open campaign, which then gets what the GM was typing."""
        session, was = self.desk.session, self.desk.place
        session.move_to(path)
        self._dismiss_guard()
        self.desk.flush_wanted.emit()
        session.listeners.clear()
        place = self.preferences.visit(path)
        place.view, place.character, place.encounter = was.view, was.character, was.encounter
        place.page, place.beside, place.unfolded = was.page, was.beside, was.unfolded
        place.site, place.television = was.site, was.television
        self._adopt(session)

    def _dismiss_guard(self) -> None:
        self.guard.stop()
        self.guard.deleteLater()

    def _adopt(self, session: Session) -> None:
        place = self.preferences.visit(session.store.path, session.world.campaign.fight is not None)
        session.listeners.append(self._updated)
        self._warned_of_loss = False
        self.guard = Guard(session, self, locking=self._remember)
        self.guard.changed.connect(self._show_alert)
        self.guard.called.connect(self._come_forward)
        if self._watching:
            self.guard.start()
        try:
            self._build(session, place)
        except Exception as fault:
            if not self._remember:
                raise
            self._build_another_view(session, place, fault)
        self.save_preferences()

    def _build_another_view(self, session: Session, place: Place, fault: Exception) -> None:
        """A campaign reopens where it was left, so a fault there would otherwise lock the GM out of it."""
        for unfinished in self.findChildren(Workspace, options=Qt.FindChildOption.FindDirectChildrenOnly):
            unfinished.hide()
            unfinished.deleteLater()
        place.view = "board" if place.view == "sheet" else "sheet"
        self._build(session, place)
        QTimer.singleShot(0, self, lambda: sys.excepthook(type(fault), fault, fault.__traceback__))

    def keep_watch(self) -> None:
        """From now on, backups are taken and what other programs do to the campaign is noticed."""
        self._watching = True
        self.guard.start()

    def judge_encounters(self) -> None:
        """From now on, each prepared encounter gets its verdict in the background."""
        from paravent.desktop.forecast.judge import Judge

        if self.isVisible() and not self.judge:
            self.judge = Judge(self.desk, self)

    def _come_forward(self) -> None:
        bring_forward(self)
        QApplication.alert(self)  # For desktops that let no window take the focus.

    @property
    def alerts(self) -> "Alerts":
        """Made when first needed: most evenings have none."""
        from paravent.desktop.safety.alerts import Alerts

        self._alerts = self._alerts or Alerts(self, self.stack)
        return self._alerts

    def _show_alert(self) -> None:
        if self._alerts or self.guard.is_worried:
            self.alerts.refresh()

    def _build(self, session: Session, place: Place) -> None:
        use_calendar(session.world.campaign.first_day)
        self.desk = Desk(session, place)
        if self.judge:
            self.judge.serve(self.desk)
        self._translate_qt()
        self._restyle()
        self.menus = menu_bar(self)
        self.workspace = Workspace(self, self.menus.named, self.menus.menus)
        self.setMenuBar(self.menus)
        self._alerts = self.turner = None
        page = QWidget(self)
        self.stack = column(self.workspace, gap=0, on=page)
        self.stack.setStretch(0, 1)
        self.setCentralWidget(page)
        self.desk.moved.connect(self._restyle)
        self.desk.moved.connect(self._follow)
        self.desk.called.connect(self._show_players_soon)
        self.workspace.take_keyboard()
        self._follow()
        self.show_players()
        self._show_alert()

    def _restyle(self) -> None:
        apply_theme(wants_dark(self.theme), self.desk.system.accent)

    def _translate_qt(self) -> None:
        """The words of its own dialogs."""
        code, folder = current_language().code, QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        catalogues = (str(FOLDER / "translations" / code / "qt.qm"), f"{folder}/qtbase_{code}.qm")
        for translator, catalogue in zip(self._translators, catalogues, strict=True):
            QCoreApplication.removeTranslator(translator)
            if translator.load(catalogue):
                QCoreApplication.installTranslator(translator)

    def prefer(self, setting: str, value: str) -> None:
        setattr(self.preferences, setting, value)
        if setting == "language":
            use_language(value or desktop_language())
        elif setting == "theme":
            self.theme = self.preferences.theme
        self._build(self.desk.session, self.desk.place)
        self.save_preferences()

    def _build_again(self) -> None:
        self.desk.flush_wanted.emit()
        self._build(self.desk.session, self.desk.place)

    def save_preferences(self) -> None:
        if self._remember:
            self.preferences.write()

    def _updated(self, update: Update) -> None:
        if use_calendar(self.desk.world.campaign.first_day):  # As for another language, once the command is over.
            QTimer.singleShot(0, self, self._build_again)
        self.workspace.refresh(update)
        self._restyle()  # An undo may have put another system's character on screen.
        self._follow()

    def _follow(self) -> None:
        """Keeps what lies outside the workspace in step with the campaign."""
        session, bar = self.desk.session, self.workspace.top_bar
        self.setWindowTitle(f"{session.world.campaign.name.replace('[*]', '[*][*]')} — Paravent")
        with self.desk.reporting():
            for name, button, title, bare, named in (
                ("undo", bar.undo, session.undo_title, Text("Undo"), Text("Undo: {title}")),
                ("redo", bar.redo, session.redo_title, Text("Redo"), Text("Redo: {title}")),
            ):
                words = say(named.using(title=title) if title else bare)
                self.menus.named[name].setText(menu_text(words))
                button.describe(words)
                button.setEnabled(title is not None)
        self._show_players_soon()
        if unreported := [reason for id, reason in session.world.damaged.items() if id not in self.desk.reported]:
            self.desk.reported.update(session.world.damaged)
            self.desk.refused.emit(joined(unreported[:5], "\n"))

    def _show_players_soon(self) -> None:
        if self.players and not self._players_due.isActive():
            self._players_due.start()

    def public_view(self) -> PublicView:
        world, pending = self.desk.session.world, self.desk.session.pending
        try:
            if pending:
                return public_view(world, pending.spotlight, pending.under_way, pending.called)
            return public_view(world, called=form.called if (form := self.workspace.tray.form) else None)
        except Refused:
            return PublicView()  # Whatever is damaged is named on the GM's side.

    def choose(self, entry: str) -> None:
        self.menus.named[entry].trigger()

    def players_map(self) -> QWidget | None:
        return self.players and self.players.map

    def show_players(self) -> None:
        self._players_due.stop()
        players = self.players if self.preferences.players_open else None
        if players:
            players.setWindowTitle(say(Text("Players’ screen")))
            players.present(None if self.preferences.players_blanked else self.public_view())
        self._follow_handout(players)
        self.workspace.show_players(players is not None, self.preferences.players_blanked)

    def _follow_handout(self, players: "PlayersScreen | None") -> None:
        """Another handout starts at its first screen. Blanking, or a correction, does not lose the place."""
        handout = self.desk.session.store.path, self.desk.world.campaign.handout
        if self.players and handout != self._handout:
            self._handout = handout
            self.players.turn_to(0)
        if players and players.screens > 1 and not self.turner:
            from paravent.desktop.players.turner import Turner

            self.turner = Turner(players)
            self.workspace.showing.row.insertWidget(1, self.turner, 100)
        if self.turner:
            self.turner.refresh() if players else self.turner.hide()

    def set_players_open(self, wanted: bool) -> None:
        from paravent.desktop.players.screen import PlayersScreen

        self.preferences.players_open = wanted
        if wanted and self.players is None:
            self.players = PlayersScreen(self, self.preferences, lambda digest: self.desk.picture(digest))
            self.players.dismissed.connect(self.toggle_players)
        self.show_players()
        if self.players:
            (self.players.put_up if wanted else self.players.take_down)()
        self.save_preferences()

    def toggle_players(self) -> None:
        if self.preferences.players_open:
            self.preferences.players_blanked = False
        self.set_players_open(not self.preferences.players_open)

    def toggle_blank(self) -> None:
        self.preferences.players_blanked = not self.preferences.players_blanked
        self.show_players()
        self.save_preferences()

    def next_monitor(self) -> None:
        if self.players and (names := [screen.name() for screen in self.players.other_monitors()]):
            here = self.players.screen().name()
            self.preferences.players_screen = names[(names.index(here) + 1) % len(names) if here in names else 0]
        self.set_players_open(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.workspace.handle(event))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            with suppress(Refused):
                self.desk.session.catch_up()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk.session.is_lent:
            event.ignore()
            return
        health, failures = self.guard.health, self.guard.health.failures
        has_waiting_texts = not self.desk.may_leave()
        is_failing = health.failures > failures or not health.is_in_place()
        if self._watching and (has_waiting_texts or (is_failing and not self._warned_of_loss)):
            self._warned_of_loss = True  # What would be lost can still be saved elsewhere; closing again gives it up.
            self.guard.make_round()
            event.ignore()
            return
        self.guard.stop()
        if self.judge:
            self.judge.stop()
        self.preferences.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.save_preferences()
        if self.players:
            self.players.take_down()
            self.players.deleteLater()
            self.players = None
        self._players_due.stop()
        self.desk.session.listeners.clear()
        self.desk.session.close()
