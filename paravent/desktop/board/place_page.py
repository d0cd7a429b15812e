"""The board while a place is explored: its map, the party's comings and goings, and the foes who wait there."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent

from paravent.desktop import library
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.file_dialogs import accept_as_copy, files_in
from paravent.desktop.desk.mentioned import MentionedIn
from paravent.desktop.desk.moves import place_moves
from paravent.desktop.desk.page import Blank, MoveBar, Page
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import column, label, pop_menu, row
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.map.pane import MapPane
from paravent.desktop.map.spots import fight_action, token_moves, waiting_on
from paravent.desktop.map.tools import TOOLS
from paravent.rules.core.holdings.views import loot_action
from paravent.rules.core.map.sites import encounters_on, required_map, walkers
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.battle_map import layout_of
from paravent.rules.core.state.entities import CAMPAIGN, Id
from paravent.rules.core.words.text import Label, Text

_WIDEST_TITLE = 380


class PlacePage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shown = CAMPAIGN
        self._party: list[Id] = []
        self._chosen: list[Id] = []
        self.title = InlineEdit(say(Text("Name of the place")), "page")
        self.title.save = lambda typed: desk.run(command("place.rename", place=self.shown, name=typed))
        self.title.entered.connect(self.take_keyboard)
        desk.flush_wanted.connect(self.title.flush)
        desk.title_wanted.connect(self._ask_for_title)
        self.phase = label(tone="muted")
        self.map, self.mentioned = MapPane(desk), MentionedIn(desk)
        self.bar = MoveBar()
        view = self.map.view
        view.foes_form = library.add_foes
        view.picked.connect(self._pick)
        view.opened.connect(lambda: desk.go("sheet", self._chosen[0]) if self._chosen else None)
        view.menu_wanted.connect(self._pop_moves)
        view.left.connect(self.take_keyboard)
        self.setAcceptDrops(True)
        top, margins = row(self.title, self.phase, None, gap=6), (MARGIN - 4, 14, MARGIN - 4, 14)
        column(top, self.map, self.mentioned, self.bar, gap=8, margins=margins, on=self.content).setStretch(1, 1)

    @property
    def map_keys(self) -> Sequence[tuple[str, Label]]:
        return self.map.keys

    def _ask_for_title(self) -> None:
        if self.isVisible():
            self.title.setFocus()
            self.title.selectAll()

    def present(self) -> None:
        world, place = self.desk.world, self.desk.explored
        if place is None:
            raise Blank(Text("This cannot be shown"), "")
        board, is_other = required_map(world, place.id), place.id != self.shown
        self.shown, party = place.id, walkers(world, board)
        if is_other or party != self._party:  # They set off together.
            self._party = self._chosen = party
        self._chosen = [id for id in self._chosen if board.token(id)]
        self.title.present(place.name)
        self.title.setFixedWidth(min(max(drawing.text_width(place.name, "page") + 18, 160), _WIDEST_TITLE))
        self.phase.setText(say(Text("Being explored") if party else Text("The party is not here")))
        self.map.present(None, board, None)
        if is_other:
            self.map.view.use("move" if board.picture or party or layout_of(world, board).shapes else "room")
        self.mentioned.present(place.id)
        self._offer_moves()

    def _pick(self, ids: Sequence[Id]) -> None:
        self._chosen = list(ids)
        self._offer_moves()

    def _offer_moves(self) -> None:
        desk, known = self.desk, self.desk.world.summaries()
        self.map.choose(self._chosen)
        others = [
            Move(Text("Go to {name}", name=each.name), partial(desk.go, None, each.id))
            for each in encounters_on(desk.world, self.map.view.board)
        ]
        if desk.page:
            others.append(Move(Text("Show or hide “{name}”", name=desk.page.name), desk.toggle_beside, "Shift+B"))
        others += place_moves(desk, known[self.shown])
        self.bar.present(own := [*self._play_moves(), *others])
        self.moves = [*own, *(move._replace(key="") for move in self.map.moves)]

    def _play_moves(self) -> Iterator[Move]:
        desk, view = self.desk, self.map.view
        if self._party:
            yield Move(Text("Pick the whole party"), partial(self._pick, self._party), "P", place="bar")
        else:
            yield Move(TOOLS["enter"].name, partial(view.use, "enter"), "P", place="main")
        yield Move(TOOLS["foes"].name, partial(view.use, "foes"), "J", place="bar")
        yield from desk.moves([each._replace(place="bar") for each in self._loot()])
        if not self._party:
            return
        waiting = [each for each in waiting_on(view) if each.combatants]
        met = [each for each in waiting if any(not one.hidden and one.side == "foes" for one in each.combatants)]
        for each in waiting:
            start = fight_action(desk.world, each)
            is_next = bool(met) and each is met[0]
            yield from desk.moves([start._replace(key="B", place="main") if is_next else start._replace(place="menu")])
        yield from desk.moves([Action(Text("Leave the place"), command("place.leave", place=self.shown), place="menu")])

    def _loot(self) -> list[Action]:
        world, chosen = self.desk.world, self._chosen
        fights = (each for each in encounters_on(world, self.map.view.board) if chosen and all(map(each.find, chosen)))
        return [action for each in fights if (action := loot_action(world, each.id, chosen))][:1]

    def _pop_moves(self, at: QPoint, on_somebody: bool) -> None:
        if on_somebody and self._chosen:
            moves = [*token_moves(self.map.view, self._chosen[0]), *self.desk.moves(self._loot())]
            if leaving := [id for id in self._chosen if id in self._party]:
                leave = command("place.leave", place=self.shown, characters=leaving)
                moves += self.desk.moves([Action(Text("Leave the place"), leave)])
            pop_menu(self.map, [move.menu_entry() for move in moves], at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.content.isVisible() and self.map.handle(event))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.content.isVisible() and files_in(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.map.lay(files_in(event.mimeData())[0])
