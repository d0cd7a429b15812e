"""The combat board: an encounter being prepared, played or looked back on."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop import library
from paravent.desktop.board.course_view import CourseView
from paravent.desktop.board.fighter_menu import common_actions, fighter_menu, unconcerned
from paravent.desktop.board.map_slot import MapSlot
from paravent.desktop.board.roster import Captions, Roster
from paravent.desktop.board.rows import Line, Tag, cell_text
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.file_dialogs import accept_as_copy, files_in
from paravent.desktop.desk.mentioned import MentionedIn
from paravent.desktop.desk.moves import encounter_moves, new_encounter
from paravent.desktop.desk.page import Blank, MoveBar, Page
from paravent.desktop.forecast.move import forecast_move
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import column, label, pop_menu, row
from paravent.desktop.kit.reasons import Bubble
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.kit.verdict import VerdictButton
from paravent.desktop.tray.odds.line import OddsLine
from paravent.desktop.writing.editor import TextEditor
from paravent.rules.core.campaign.condition_rules import conditions_of
from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.holdings.views import action_notes, condition_text, feature_actions, loot_action
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import PICKED, Action
from paravent.rules.core.state.disclosure import names_in
from paravent.rules.core.state.entities import CAMPAIGN, AnyEncounter, Character, Condition, Id
from paravent.rules.core.systems.blocks import Standing, Turn
from paravent.rules.core.systems.registry import system
from paravent.rules.core.systems.system import FightRules
from paravent.rules.core.words.text import Label, Text, joined

if TYPE_CHECKING:
    from paravent.desktop.map.pane import MapPane

_OWNER_WIDTH = 200


class BoardPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shown = CAMPAIGN
        self.turn = Turn(())
        self._public_names: dict[Id, Label] = {}
        self._notes_wanted: bool | None = None
        self._standing_target: Id | None = None
        self._title_width = 0
        self._encounter_moves: list[Move] = []
        self._fighter_moves: list[Move] = []
        self._spoils: list[Move] = []
        self.title = InlineEdit(say(Text("Name of the encounter")), "page")
        self.title.save = lambda typed: self._set("name", typed)
        self.phase = label(tone="muted")
        self.verdict = VerdictButton(lambda: desk.forecast_wanted.emit(self.shown))
        desk.judged.connect(self._show_verdict)
        self.notes = TextEditor(
            desk, say(Text("GM notes")), say(Text("Notes on this encounter, for your eyes only")), True
        )
        self.notes.save = lambda typed: self._set("notes", typed)
        self.notes.setFixedHeight(116)
        desk.flush_wanted.connect(self.title.flush)
        self.notes.wanted.connect(self._show_notes)
        self.notes_button = Button(say(Text("Notes")), self._toggle_notes)
        self.mentioned = MentionedIn(desk)
        self.top_bar, self.bar = MoveBar(spread=False), MoveBar()
        self.features, self._features_row = MoveBar(), QWidget()
        self._features_owner = label(role="small", tone="muted")
        self._features_owner.setMaximumWidth(_OWNER_WIDTH)
        row(self._features_owner, self.features, margins=(6, 0, 0, 2), on=self._features_row).setStretch(1, 1)
        self._features_row.hide()
        self.odds = OddsLine(desk)
        self.roster = Roster(desk, self.line)
        self.roster.picked.connect(self._picked)
        desk.aim_moved.connect(self.roster.step)
        self.roster.doubleClicked.connect(self._open_sheet)
        self.roster.customContextMenuRequested.connect(self._show_menu)
        self.course = CourseView(desk)
        self.captions = Captions(self.roster)
        self.advice = label(
            say(Text("Nobody is in this encounter yet. Add foes with J, then start with B.")), tone="muted", wrap=True
        )
        listing = QWidget()
        column(self.captions, self.advice, self.roster, gap=0, on=listing)
        self._slot = MapSlot(desk, listing)
        self._slot.made.connect(self._adopt_map)
        self._slot.toggled.connect(self.refresh)
        self._slot.toggled.connect(self.take_keyboard)
        self.setAcceptDrops(True)
        top = row(self.title, self.phase, self.verdict, None, self._slot.button, self.notes_button, self.top_bar, gap=6)
        column(
            top,
            self.course,
            self._slot,
            self.notes,
            self.mentioned,
            column(self._features_row, self.odds, self.bar, gap=4),
            gap=10,
            margins=(MARGIN - 4, 14, MARGIN - 4, 14),
            on=self.content,
        ).setStretch(2, 1)

    @property
    def _encounter(self) -> AnyEncounter:
        return self.desk.world.encounter(self.shown)

    @property
    def _rules(self) -> FightRules:
        return system(self._encounter.system).fight

    @property
    def _running(self) -> bool:
        return self.desk.world.campaign.fight == self.shown

    def _set(self, field: str, value: str) -> None:
        self.desk.run(command("encounter.set", encounter=self.shown, field=field, value=value))

    def _show_notes(self) -> None:
        if self.notes.isHidden():
            self._toggle_notes()

    def _toggle_notes(self) -> None:
        self._notes_wanted = not self.notes.isVisible()
        self.refresh()

    @property
    def map(self) -> "MapPane | None":
        return self._slot.pane

    @property
    def map_keys(self) -> Sequence[tuple[str, Label]]:
        return self._slot.keys

    def _adopt_map(self, pane: "MapPane") -> None:
        pane.view.foes_form = library.add_foes
        pane.view.picked.connect(lambda ids: self.roster.pick(self.turn, ids))
        pane.view.opened.connect(self._open_sheet)
        pane.view.menu_wanted.connect(self._pop_moves)
        pane.view.left.connect(self.take_keyboard)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.content.isVisible() and files_in(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """A picture dropped anywhere on the board becomes its map."""
        self._slot.lay(files_in(event.mimeData())[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.content.isVisible() and self._slot.handle(event))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click on a button or between them must leave the arrows to the list."""
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self.take_keyboard()

    def take_keyboard(self) -> None:
        (self if self.content.isHidden() else self.roster).setFocus()

    def present(self) -> None:
        summary, world = self.desk.encounter, self.desk.world
        if summary is None:
            advice = Text("Prepare an encounter with the party and some foes, then start it and press A to attack.")
            raise Blank(Text("No encounter yet"), advice, [new_encounter(self.desk)._replace(place="main")])
        same, self.shown = summary.id == self.shown, summary.id
        encounter, rules = self._encounter, self._rules
        last_actor, self.turn = self.turn.actor, rules.turn(world, self.shown)
        self._public_names = world.remembered(names_in, self.shown)
        self.title.present(encounter.name)
        self.phase.setText(say(self._phase()))
        self._show_verdict()
        self._title_width = drawing.text_width(encounter.name, "page") + 18
        self._fit_title()
        self.notes.present(self.shown, encounter.notes)
        course = rules.course(world, self.shown)
        self._slot.present(encounter, self.turn.actor, has_room=course is None)
        mapped = self._slot.open_pane is not None
        with_notes = not (self._running or mapped) if self._notes_wanted is None else self._notes_wanted
        self.notes.setVisible(with_notes)
        self.notes_button.light(with_notes)
        self.mentioned.present(self.shown if with_notes or not self._running else None)
        self.advice.setVisible(not self.turn.order)
        chosen = [id for id in self.roster.chosen if same and id in self.turn.order]
        new_actor = self._running and (self.turn.actor != last_actor or not same)
        if self._running and (new_actor or not chosen or self._target_fell(chosen)):
            chosen = [target] if (target := rules.target(world, self.shown)) else []
        if self.roster.columns != (columns := () if mapped else rules.columns_for(world, self.shown)):
            self.roster.columns = columns
            self.captions.update()
            self.roster.viewport().update()
        self.course.present(course, encounter)
        self.roster.present(self.turn, chosen)
        if new_actor and self.turn.actor:
            self.roster.show_row(self.turn.actor)
        self._offer_moves()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _show_verdict(self) -> None:
        """It stands in for "Prepared"."""
        verdict = self.desk.verdicts.get(self.shown)
        if verdict != self.verdict.verdict:
            self.phase.setVisible(verdict is None)
            self.verdict.show_verdict(verdict)
            self._fit_title()

    def _fit_title(self) -> None:
        phase = drawing.text_width(self.phase.text(), "body")
        buttons = 380 if self.desk.has_page_beside else 490  # Beside a page, the forecast is in the menu.
        room = self.width() - buttons - (self.verdict.sizeHint().width() if self.verdict.verdict else phase)
        self.title.setFixedWidth(min(self._title_width, max(160, room)))

    def _target_fell(self, chosen: list[Id]) -> bool:
        """Since the last refresh. A GM who picks somebody already down means it."""
        out = self._standing(chosen[0]).out
        return len(chosen) == 1 and out and self._standing_target == chosen[0]

    def _phase(self) -> Text:
        encounter = self._encounter
        if encounter.status != "started":
            return Text("Prepared") if encounter.status == "prepared" else Text("Ended")
        pending = self.desk.session.pending
        phase = pending.under_way.phase if self._running and pending and pending.under_way else self.turn.phase
        round_text = joined([self._rules.round_title.using(round=encounter.round), phase])
        return round_text if self._running else joined([round_text, Text("Paused")])

    def _standing(self, id: Id) -> Standing:
        return self.desk.world.remembered(self._rules.standing, self.shown, id)

    def line(self, id: Id) -> Line:
        world = self.desk.world
        character, place = world.character(id), self._encounter.combatant(id)
        public = self._public_names.get(id, "")
        selected = id in self.roster.chosen
        cells = zip(self._rules.columns, self._standing(id).cells, strict=False)
        return Line(
            character.name,
            character.portrait,
            place.side == "party",
            self._standing(id),
            tuple(self._tag(character, condition) for condition in conditions_of(world, id, self.shown)),
            place.hidden,
            public if say(public) not in (character.name, place.family) else "",
            acting=self._running and id == self.turn.actor,
            selected=selected,
            focused=id == self.roster.cursor_id and len(self.roster.chosen) > 1,
            kept=tuple(cell_text(cell) for column, cell in cells if column.beside_map),
        )

    def _tag(self, bearer: Character, condition: Condition) -> Tag:
        label = self._rules.condition_label(condition.name)
        if condition.last_round is not None and condition.source is None and condition.mark is None:
            label = joined([label, condition.last_round - max(self._encounter.round, 1) + 1])
        return Tag(label, condition_text(self.desk.world, bearer, condition), condition.secret)

    def _picked(self) -> None:
        self._offer_moves()
        self.desk.aimed.emit(self.roster.chosen)

    def _offer_moves(self) -> None:
        desk, chosen = self.desk, self.roster.chosen
        standing = len(chosen) == 1 and not self._standing(chosen[0]).out
        self._standing_target = chosen[0] if standing else None
        actions = self._rules.actions(desk.world, self.shown, chosen)
        self.odds.present(actions)
        loot = loot_action(desk.world, self.shown, chosen)
        below = desk.moves(
            [*filter(None, [loot]), *actions, *common_actions(desk.world, self._encounter, list(chosen))]
        )
        actor = self.turn.actor if self._running else None
        features = self._feature_moves(actor) if actor else []
        if chosen:
            below.append(Move(Text("Open the sheet"), self._open_sheet, "F", submenu=PICKED))
        fight_moves = desk.moves(list(self._fight_actions()))
        above = [move for move in fight_moves if move.place != "main"]
        forecast = forecast_move(desk, self, self._encounter)
        above.insert(0, forecast._replace(place="menu") if desk.has_page_beside else forecast)
        if desk.page:
            above.append(Move(Text("Show or hide “{name}”", name=desk.page.name), desk.toggle_beside, "Shift+B"))
        above += encounter_moves(desk, self._encounter.summary())
        below[bool(loot) : bool(loot)] = [move for move in fight_moves if move.place == "main"]
        if desk.session.pending:
            busy = Text("Finish or cancel the roll in the tray first.")
            below = [move if move.key in ("V", "F") else move._replace(why_not=busy) for move in below]
            features = [move._replace(why_not=busy) for move in features]
        if actor and features:
            self._features_owner.setText(say(Text("{who} can use", who=desk.world.summaries()[actor].name)))
            self.features.present(features)
        self._features_row.setVisible(bool(features))
        self.captions.name_targets(say(Text("Target: {names}", names=names_of(desk.world, chosen))) if chosen else "")
        self.top_bar.present(above)
        self.bar.present(below)
        own = [move for move in below if move.place != "main"]
        self._spoils, self._fighter_moves, self._encounter_moves = own[: bool(loot)], own[bool(loot) :], above
        if pane := self._slot.open_pane:
            pane.choose(chosen)
        self.moves = [*below, *features, *above, *self._slot.moves()]
        self.roster.redraw_changes()

    def _feature_moves(self, actor: Id) -> list[Move]:
        world = self.desk.world
        moves = self.desk.moves(feature_actions(world, actor, self.roster.chosen))
        return [move._replace(odds=partial(action_notes, world, actor, move.label)) for move in moves]

    def _is_won(self) -> bool:
        foes = [each.id for each in self._encounter.combatants if each.side == "foes"]
        return bool(foes) and all(self._standing(id).out for id in foes)

    def _fight_actions(self) -> Iterator[Action]:
        here, status = {"encounter": self.shown}, self._encounter.status
        yield Action(Text("Add"), form=library.add_combatant, args=(self.shown,), key="J")
        if self._running:
            yield Action(Text("Pause the fight"), command("encounter.pause", **here), key="Shift+P", place="menu")
        else:
            start = {"prepared": Text("Start"), "started": Text("Resume"), "ended": Text("Start again")}[status]
            yield Action(start, command("encounter.start", **here), key="B", place="main")
        if status == "started":
            end = Action(Text("End the fight"), command("encounter.end", **here), key="Shift+E", place="menu")
            yield end._replace(place="main") if self._running and self._is_won() else end
        again = command("encounter.duplicate", **here, unhurt=status == "ended")
        yield Action(Text("Duplicate the encounter"), again, place="menu")

    def _open_sheet(self) -> None:
        if self.roster.chosen:
            self.desk.go("sheet", self.roster.chosen[0])

    def _show_menu(self, at: QPoint) -> None:
        self._pop_moves(self.roster.viewport().mapToGlobal(at), self.roster.indexAt(at).isValid())

    def _pop_moves(self, at: QPoint, on_somebody: bool) -> None:
        """Beside everybody, the click is on the encounter."""
        Bubble.of(self).dismiss()
        if on_somebody and self.roster.chosen:
            others = unconcerned(self.desk.world, self._encounter, self.roster.chosen)
            moves = [move for move in self._fighter_moves if move.label not in others]
            pop_menu(self.roster, fighter_menu(moves, self._spoils), at)
        else:
            pop_menu(self.roster, [move.menu_entry() for move in self._encounter_moves], at)
