"""What the views share: the open campaign, where the GM is in it, and the way to act on it."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmap

from paravent.database.file.stopping import Stopped
from paravent.database.session import Session
from paravent.desktop.i18n import say
from paravent.desktop.kit.keys import key_label
from paravent.desktop.kit.layout import menu_text
from paravent.desktop.kit.verdict import Verdict
from paravent.desktop.preferences import Place, View
from paravent.rules.core.engine import Change, Pending, circumstances, never_answer, run
from paravent.rules.core.odds.foresight import outlook_of
from paravent.rules.core.play.commands import Command
from paravent.rules.core.play.forms import Action, Form
from paravent.rules.core.play.outlook import outlook_lines
from paravent.rules.core.state.entities import Encounter, Id, Summary
from paravent.rules.core.state.world import State, World
from paravent.rules.core.systems.registry import find_system, usual_system
from paravent.rules.core.systems.system import System
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text, abridged

_MOST_PICTURES, _MOST_WARNINGS = 64, 30


class Move(NamedTuple):
    """Something the GM can do now, as the keys, the menus and the search box offer it."""

    label: Label
    run: Callable[[], object]
    key: str = ""
    why_not: Text | None = None
    place: str = "menu"
    odds: Callable[[], list[Text]] = list
    submenu: Label = ""

    def menu_entry(self) -> tuple[str, Callable[[], object] | None]:
        return f"{menu_text(say(self.label))}\t{key_label(self.key)}", None if self.why_not else self.run


def _boxes_form(state: State, command: Command) -> Form:
    """It has no field: the tray adds the boxes to tick, the odds and the dice."""
    return Form(run(state, command, never_answer).title, command, (), Text("Roll"))


def _read_at_length(session: Session, work: Callable[[], object]) -> object:
    from paravent.desktop.desk.waiting import read_at_length

    return read_at_length(session, work)


class Desk(QObject):
    leaving = Signal()
    moved = Signal()
    flush_wanted = Signal()
    form_wanted = Signal(object)
    form_closed = Signal()
    correction_wanted = Signal(int, bool, int)
    """Of that step, or for 0 of the open roll or else the last action. True strikes it out.

    The last figure is the rank of the action that was clicked, in a command that played several.
    """
    undone = Signal()
    refused = Signal(object)
    noticed = Signal(object, object)
    aimed = Signal(object)
    """The combatants just picked on the board."""
    pointed = Signal(int, str)
    """An entity just gone to, and the words or the `#heading` to bring into sight there."""
    title_wanted = Signal()
    """A page has just been made, and waits for its name."""
    called = Signal()
    """A form now waits for another roll, or for none."""
    aim_moved = Signal(int)
    """A request to pick the combatant above or below."""
    forecast_wanted = Signal(int)
    judged = Signal()
    """`verdicts` has changed."""

    def __init__(self, session: Session, place: Place, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.session = session
        session.wait_for = partial(_read_at_length, session)
        self.place = place
        self.has_room_beside = True
        """For a page beside the board."""
        self._page_owner = ""
        self._trail: deque[int] = deque(maxlen=20)
        self.reported: set[Id] = set()
        """Damaged entities that the GM has been told about."""
        self.verdicts: Mapping[Id, Verdict] = {}
        self._pictures: dict[str, QPixmap | None] = {}
        self._warned_of: dict[str, Command] = {}
        self.flush_wanted.connect(self._save_waiting_texts)

    @property
    def world(self) -> World:
        return self.session.world

    def _current(self, kind: str, remembered: int | None) -> Summary | None:
        """When it is gone, as after a deletion or an undo: the one seen before."""
        for id in (remembered or 0, *self._trail):
            summary = self.world.summaries().get(Id(id))
            if summary and summary.kind == kind:
                return summary
        listed = self.world.listed(kind)
        first = next((each for each in listed if each.party), listed[0] if listed else None)
        self._trail.extend([first.id] if first else [])
        return first

    @property
    def character(self) -> Summary | None:
        return self._current("character", self.place.character)

    @property
    def encounter(self) -> Summary | None:
        if self.site and not self.explored:
            return self._current("encounter", self.world.campaign.fight)
        return self._current("encounter", self.place.encounter or self.world.campaign.fight)

    @property
    def site(self) -> Summary | None:
        """The place that the GM last went to, unless they have gone to an encounter since."""
        summary = self.world.summaries().get(Id(self.place.site or 0))
        return summary if summary and summary.kind == "place" else None

    @property
    def explored(self) -> Summary | None:
        """The place that the board shows. A fight there takes over until it ends."""
        site = self.site
        return None if site is None or site.id == self._place_of(self.world.campaign.fight) else site

    def _place_of(self, encounter: Id | None) -> Id | None:
        found = self.world.sound(encounter) if encounter else None
        board = self.world.summaries().get(found.map) if isinstance(found, Encounter) and found.map else None
        return board.owner if board and board.owner != encounter else None

    @property
    def page(self) -> Summary | None:
        """The one open in the binder, and maybe beside the board."""
        summary = self.world.summaries().get(Id(self.place.page or 0))
        return summary if summary and summary.kind == "page" else None

    @property
    def has_page_beside(self) -> bool:
        page = self.page if self.place.beside and self.place.view == "board" else None
        return bool(page and self.has_room_beside and self.world.sound(page.id))

    def keep_beside(self, id: Id) -> None:
        """If that is a page, it will be open beside the board."""
        if (summary := self.world.summaries().get(id)) and summary.kind == "page":
            self.flush_wanted.emit()
            self.place.page, self.place.beside = id, True

    def toggle_beside(self) -> None:
        """Goes to the board, with the open page beside it unless it was there."""
        if not self.has_room_beside:
            self.refused.emit(Text("The window is too narrow for a page beside the board."))
            return
        self.place.beside = not self.has_page_beside
        self.go("board")

    def close_page(self) -> None:
        self.flush_wanted.emit()
        self.place.page = None
        self.go("binder")

    @property
    def system(self) -> System:
        """That of what is on screen."""
        shown = (self.encounter if self.place.view == "board" and not self.explored else None) or self.character
        if self.place.view == "page" and (owner := find_system(self._page_owner)):
            return owner
        known = filter(None, map(find_system, [shown.system] if shown else self.world.systems()))
        return next(known, None) or usual_system()

    def open_page(self, system: str) -> None:
        self._page_owner = system
        self.go("page")

    def show(self, view: View) -> None:
        """As the system on screen has it."""
        self._page_owner = self.system.id
        is_outsider = view == "learning" and self.character and not self.character.party
        party = self.world.party(self.system.id) if is_outsider else []  # Not the foe that was last looked at.
        self.go(view, party[0].id if party else None)

    def go(self, view: View | None = None, id: Id | None = None) -> None:
        self.flush_wanted.emit()
        self.leaving.emit()
        if summary := self.world.summaries().get(id or Id(0)):
            self._trail.extendleft(filter(None, (self.place.character, self.place.encounter)))
            if summary.kind == "character":
                self.place.character, view = id, view or ("learning" if self.place.view == "learning" else "sheet")
            elif summary.kind == "encounter":
                if view is None and self.place.view != "board" and self.world.campaign.fight is None:
                    self.place.beside = False  # Or the last fight's page would replace the list under the pointer.
                self.place.encounter, self.place.site, view = id, None, view or "board"
            elif summary.kind == "place":
                self.place.site, view = id, view or "board"
            elif summary.kind == "page":
                self.place.page, view = id, view or ("board" if self.has_page_beside else "binder")
        self.place.view = view or self.place.view
        self.moved.emit()

    def point_at(self, id: Id, words: str) -> None:
        summary = self.world.summaries().get(id)
        self.go("party" if summary and summary.kind in ("night", "campaign") else None, id)
        self.pointed.emit(id, words)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Shows a refusal in the tray instead of raising it."""
        try:
            yield
        except Refused as refusal:
            self.refused.emit(refusal.reason)

    def attempt(self, command: Command, **how: Any) -> None:
        """Runs a command, and goes to whatever it adds to the side list."""
        self._save_waiting_texts(but=command.name)  # It may be a later state of one of them.
        if command.name in ("encounter.end", "encounter.pause") and not self.site and self.encounter:
            self.place.site = self._place_of(self.encounter.id)  # Exploring goes on there.
        outcome = self._run_or_keep(command, **how)
        if isinstance(outcome, Change) and outcome.merge_key:
            self._save_waiting_texts()
        if isinstance(outcome, Change) and (new := self._newcomer(outcome)):
            self.go("sheet" if new.kind == "character" else None, new.id)

    def _newcomer(self, change: Change) -> Summary | None:
        """A system's own command may make a creature too. One that steps into the fight leaves the GM on the board."""
        created = (entity.summary() for id, entity in change.after.items() if entity and not change.before[id])
        listed = (summary for summary in created if summary.owner is None and summary.kind != "night")
        if change.command.name.startswith(("character.", "encounter.", "page.", "place.create", "place.import")):
            return next(listed, None)
        fight = self.world.fight
        return next((each for each in listed if each.kind == "character" and not (fight and fight.find(each.id))), None)

    def _run_or_keep(self, command: Command, **how: Any) -> Change | Pending:
        """A text that the file refuses, as on a full disk, waits for the next chance.

        Not in a second window: by the time it takes over, the first may have written something else there.
        """
        try:
            outcome = self.session.run(command, totals=True, **how)
        except Refused as refusal:
            if self.session.store.health.read_only or isinstance(refusal, Stopped):
                raise
            with suppress(Refused):
                if isinstance(wanted := self.session.preview(command), Change) and wanted.merge_key:
                    self.session.unsaved[wanted.merge_key] = command
            raise
        if isinstance(outcome, Change):
            self.session.unsaved.pop(outcome.merge_key, None)
        return outcome

    def _save_waiting_texts(self, but: str = "") -> None:
        for key, command in list(self.session.unsaved.items()):
            if command.name != but and key in self.session.unsaved:
                del self.session.unsaved[key]
                with suppress(Refused):
                    self._run_or_keep(command)

    def may_leave(self) -> bool:
        """Not while texts wait to be saved, unless the GM has been told of these very ones and asks again."""
        self.flush_wanted.emit()
        if not self.session.unsaved or self.session.unsaved == self._warned_of:
            return True
        self._warned_of = dict(self.session.unsaved)
        self.refused.emit(Text("Some notes are not saved. Continue in another file, or do this again to lose them."))
        return False

    def welcome(self, bring_in: Callable[[], list[Text]]) -> None:
        """Runs an import, goes to the first newcomer, and lists the warnings."""
        known = set(self.world.summaries())
        warnings = bring_in()
        self.go(
            "sheet", min((each.id for each in self.world.listed("character") if each.id not in known), default=None)
        )
        if warnings:
            self.noticed.emit(Text("Imported, with warnings"), abridged(warnings, _MOST_WARNINGS))

    def run(self, command: Command, **how: Any) -> None:
        with self.reporting():
            self.attempt(command, **how)

    def open(self, build: Callable[..., Form], *args: Any) -> None:
        self.flush_wanted.emit()
        with self.reporting():
            self.form_wanted.emit(self.session.unhurried(partial(build, self.world, *args)))

    def perform(self, action: Action) -> None:
        if action.why_not:
            self.refused.emit(action.why_not)
        elif action.form:
            self.open(action.form, *action.args)
        elif action.command:
            self.flush_wanted.emit()
            if self._waits_for_a_tick(action, action.command):
                self.open(_boxes_form, action.command)
            else:
                self.run(action.command, finish=action.unattended)

    def _waits_for_a_tick(self, action: Action, command: Command) -> bool:
        """Then a roll of one click stops at its boxes. Tactics, which every attack offers, are not worth that."""
        if action.unattended or action.place == "main" or self.session.pending:
            return False
        return any(held.effect.when for each in circumstances(self.world, command) for held in each.held)

    def moves(self, actions: Sequence[Action]) -> list[Move]:
        def performing(action: Action) -> Callable[[], None]:
            return lambda: self.perform(action)

        return [
            Move(it.label, performing(it), it.key, it.why_not, it.place, partial(self.odds_lines, it), it.submenu)
            for it in actions
        ]

    def odds_lines(self, action: Action | None) -> list[Text]:
        """For a tooltip."""
        outlook = action and outlook_of(self.world, action)
        return outlook_lines(outlook) if outlook else []

    def undo(self) -> None:
        position = self.session.position
        self._travel(self.session.undo, Text("Undone"))
        if self.session.position < position and not self.session.pending:
            self.undone.emit()

    def correct(self, step: int = 0, strike: bool = False, rank: int = 0) -> None:
        self.flush_wanted.emit()
        self.correction_wanted.emit(step, strike, rank)

    def redo(self) -> None:
        self._travel(self.session.redo, Text("Redone"))

    def _travel(self, step: Callable[[], Text | None], word: Text) -> None:
        self.flush_wanted.emit()
        with self.reporting():
            if (title := step()) and not self.session.pending:
                self.noticed.emit(word, [title])

    def picture(self, digest: str) -> QPixmap | None:
        if not digest:
            return None
        if digest not in self._pictures:
            if len(self._pictures) >= _MOST_PICTURES:
                del self._pictures[next(iter(self._pictures))]
            pixmap = QPixmap()
            with suppress(Refused):
                pixmap.loadFromData(self.session.store.picture(digest) or b"")
            self._pictures[digest] = None if pixmap.isNull() else pixmap
        return self._pictures[digest]
