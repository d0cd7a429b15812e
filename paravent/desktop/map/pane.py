"""The map on the board, with its tools."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.host import Host
from paravent.desktop.desk.page import grouped
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import UNSHIFTED_DIGITS, key_name, naming_held_keys
from paravent.desktop.kit.layout import column, label, pop_menu, row
from paravent.desktop.map.controls import MapView
from paravent.desktop.map.relay import Relay
from paravent.desktop.map.scout import Scout
from paravent.desktop.map.spots import fight_action, waiting_on
from paravent.desktop.map.television import TELEVISION, TelevisionDialog
from paravent.desktop.map.tools import DRAW, DRAWING, IN_PLAY, TOOLS, Tool, tool_button, tool_row
from paravent.desktop.paper.actions import offer_to_print_map
from paravent.rules.core.campaign import map_forms
from paravent.rules.core.geometry.lines import box_around
from paravent.rules.core.map.ground import Ground
from paravent.rules.core.map.map_rules import FOLLOW, FRAME, KEEP, SHOW
from paravent.rules.core.map.sites import fight_on, is_shown, place_of
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.public.seen_map import Face, true_backdrop, true_face, true_faces
from paravent.rules.core.state.battle_map import BattleMap, gap_between, layout_of
from paravent.rules.core.state.entities import AnyEncounter, Character, Combatant, Id
from paravent.rules.core.state.fog import veil_of
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.systems.system import FightRules
from paravent.rules.core.words.text import Text, joined

CLOSE_IN = Text("Close in on the target")
_FOG, _SCREEN, _SETUP = Text("Fog##submenu"), Text("Players’ screen"), Text("Picture and size")
_KEYS = (
    *((each.key, each.name) for each in TOOLS.values() if each.key),
    ("8", Text("Move the targets on the map")),
    ("9", Text("Show the map to players, or keep it from them")),
    ("0", Text("Show the whole map")),
    ("+ −", Text("Zoom##map")),
    (">", CLOSE_IN),
    ("← ↑ ↓ →", Text("After a tool’s key: steer; Enter presses and releases")),
)
_ZOOM_A_KEY, _AROUND = 1.4, 8
_SIX_KEY = 7, 15
"""Its scan codes on Windows and Linux. A French keyboard has a hyphen there."""
_EXPLORING = Text("Drag a token to walk. Click a door to open it. Right-click anything for more.")
_FIRST_STEPS = (
    Text("Drag on the grid to draw a first room"),
    Text("Or drop a picture or a Universal VTT file here."),
)


class MapPane(QWidget):
    keys = _KEYS

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.view = MapView(desk)
        self.moves: Sequence[Move] = ()
        self._menu: Sequence[Move] = ()
        self._encounter: AnyEncounter | None = None
        self._sight = ""
        self._scout = Scout(self, lambda: self.view.gesture is not None)
        self._faces: dict[tuple[Id, type], tuple[Character, Combatant, Face]] = {}
        self.tools = {tool: tool_button(tool, self.view.use) for tool in (*IN_PLAY, *DRAWING)}
        self.draw = Button("", self._toggle_drawing, kind="flat", icon="pencil-ruler", name=say(DRAW))
        self._fit = Button(
            "", self.view.fit, kind="flat", icon="maximize", name=f"{say(Text('Show the whole map'))} (0)"
        )
        self.shown = Button("", self._toggle_shown, kind="quiet", icon="eye")
        self.more = Button(say(Text("Map")), self._show_menu, kind="quiet", drops=True, name=say(Text("Map options")))
        self.hint = label(role="small", tone="muted")
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        bar = row(tool_row([*self.tools.values(), self._fit]), self.draw, self.shown, self.more, gap=2)
        bar.setStretch(0, 1)
        column(bar, self.view, self.hint, gap=4, on=self).setStretch(1, 1)
        self._relay = Relay(self.view)
        self.view.tool_changed.connect(self._show_tool)

    def present(self, encounter: AnyEncounter | None, board: BattleMap, actor: Id | None) -> None:
        """Without an encounter, it is a place being explored."""
        is_other = encounter is not None and (self._encounter is None or self._encounter.id != encounter.id)
        world, view, self._encounter = self.desk.world, self.view, encounter
        fight = fight_on(world, board) or encounter
        view.ground = part(system(fight.system) if fight else self.desk.system, Ground)
        view.running = encounter is not None and world.campaign.fight == encounter.id
        view.pickable = {each.id for each in encounter.combatants} if encounter else None
        faces = true_faces(world, board, self._face)
        self._faces = {key: known for key, known in self._faces.items() if key[0] in faces}
        if view.running and actor:
            faces[actor] = faces[actor]._replace(acting=True)
        melees = list(view.ground.melees(world, encounter)) if encounter and view.running else []
        last_actor, backdrop = view.actor, true_backdrop(world, board)
        view.advice = () if encounter or board.picture or board.tokens or any(backdrop.plan) else _FIRST_STEPS
        view.present(board, backdrop, veil_of(world, board), faces, melees)
        if is_other and encounter and board.owner != encounter.id:
            self._frame_fight(encounter)
        if view.actor != last_actor and view.actor and (token := board.token(view.actor)):
            view.bring_into_view((token.x, token.y))
        if view.tool not in self._usable():
            view.use("move")
        self.shown.glyph, self._sight = "eye" if self._is_seen() else "eye-off", say(self._who_sees())
        self.shown.light(not self._is_seen())
        self._show_tool()
        self._relay.follow()

    def _frame_fight(self, encounter: AnyEncounter) -> None:
        """It takes up only a corner of its place."""
        board = self.view.board
        if spots := [token.standing for each in encounter.combatants if (token := board.token(each.id))]:
            left, top, right, bottom = box_around(spots)
            one, other = board.inside(left - _AROUND, top - _AROUND), board.inside(right + _AROUND, bottom + _AROUND)
            self.view.frame((*one, *other))

    def _usable(self) -> list[Tool]:
        window, board = self.window(), self.view.board
        is_flat, is_place = isinstance(window, Host) and window.preferences.laid_flat, place_of(self.desk.world, board)
        wanted = {"television": is_flat, "reveal": board.sight, "enter": is_place, "foes": is_place}
        return [tool for tool in TOOLS if wanted.get(tool, True) and (tool != "circle" or self._encounter)]

    def _is_seen(self) -> bool:
        campaign = self.desk.world.campaign
        is_covered = (
            campaign.handout or campaign.backdrop == "picture" or (campaign.backdrop, campaign.fight) == ("title", None)
        )
        return is_shown(self.desk.world, self.view.board) and not is_covered

    def _who_sees(self) -> Text:
        world, board = self.desk.world, self.view.board
        if is_shown(world, board):
            return Text("Shown to players") if self._is_seen() else Text("Players see something else")
        if board.shown and world.campaign.site == board.owner:
            return Text("Shown after the fight")
        is_waiting = board.shown and self._encounter and self._encounter.status != "ended"
        return Text("Shown once it starts") if is_waiting else Text("Kept from players")

    def _fit_bar(self) -> None:
        """Short of room, the pencil and then the eye speak for themselves."""
        self.shown.present(self._sight)
        self.draw.present(say(Text("Draw##plan")))
        buttons = [each for each in self.findChildren(Button) if not each.isHidden()]
        for button in (self.draw, self.shown):
            if sum(each.sizeHint().width() + 2 for each in buttons) > self.width():
                button.present("")
        self.shown.describe(self._sight)
        self.draw.describe(say(DRAW))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def _face(self, state: State, rules: FightRules, place: Combatant) -> Face:
        """Most commands change one or two combatants."""
        key = place.id, type(place)
        sheet, known = state.character(place.id), self._faces.get(key)
        if known is None or known[0] is not sheet or known[1] != place:
            known = self._faces[key] = sheet, place, true_face(state, rules, place)
        return known[2]

    def choose(self, chosen: Sequence[Id]) -> None:
        self.view.chosen, self._menu = chosen, list(self._moves(chosen))
        board = self.view.board
        if token := next(filter(None, (board.token(id) for id in (self.view.actor, *chosen) if id)), None):
            self._scout.start(layout_of(self.desk.world, board), board, token.standing)
        self.moves = [*map(self._taking, self._usable()), *self._menu]
        self.view.update()

    def _taking(self, tool: Tool) -> Move:
        _, name, _, key = TOOLS[tool]
        is_shape = tool in DRAWING and tool not in ("edit", "erase", "scale")
        return Move(Text("Draw: {what:lower}", what=name) if is_shape else name, partial(self._take_tool, tool), key)

    def handle(self, event: QKeyEvent) -> bool:
        """The tools are on the digits, which on a French keyboard need no Shift either. A roll keeps them for dice."""
        name = key_name(event)
        is_minus = name == "-" and event.nativeScanCode() not in _SIX_KEY
        key = name if is_minus else UNSHIFTED_DIGITS.get(name, name)
        move = next((move for move in self.moves if key and move.key == key), None)
        if move and not self.desk.session.pending:
            move.run()
            return True
        return event.key() == Qt.Key.Key_Escape and self.view.cancel()

    def _moves(self, chosen: Sequence[Id]) -> Iterator[Move]:
        """Those without a place have a button or a gesture: only the keys and the search box need them."""
        view, board = self.view, self.view.board
        if view.running:
            yield from self.desk.moves([fight_action(self.desk.world, each) for each in waiting_on(view)])
        elif self._encounter and (place := place_of(self.desk.world, board)):
            yield Move(Text("Go to {name}", name=place.name), partial(self.desk.go, None, place.id))
        if chosen:
            yield Move(Text("Move the targets on the map"), partial(view.take_in_hand, chosen), "8", place="")
        if view.running and view.actor and len(chosen) == 1 and chosen[0] != view.actor:
            yield Move(CLOSE_IN, partial(self._close_in, view.actor, chosen[0]), ">")
        yield Move(Text("Show the whole map"), view.fit, "0", place="")
        yield Move(Text("Zoom in on the map"), partial(view.zoom, _ZOOM_A_KEY), "+", place="")
        yield Move(Text("Zoom out of the map"), partial(view.zoom, 1 / _ZOOM_A_KEY), "-", place="")
        yield self.desk.moves([self._showing()])[0]._replace(place="")
        yield Move(Text("Print the map…"), self._print)
        groups = {_FOG: self.desk.moves(list(self._fog())), _SCREEN: self._screen(), _SETUP: self._setup(chosen)}
        for name, moves in groups.items():
            yield from (move._replace(place="menu", submenu=name) for move in moves)

    def _fog(self) -> Iterator[Action]:
        here = {"encounter": self.view.board.owner}
        yield Action(Text("Cover the map in fog"), command("map.fog", **here))
        yield Action(Text("Lift all the fog"), command("map.fog", lift=True, **here))
        if self.view.board.sight:
            yield Action(Text("Leave it all to sight"), command("map.fog", by_sight=True, **here))
            yield Action(Text("Forget what was explored"), command("map.forget", **here))

    def _screen(self) -> list[Move]:
        board = self.view.board
        following = command("map.set", encounter=board.owner, follows=not board.follows)
        framing = Move(FRAME if board.follows else FOLLOW, partial(self.desk.run, following))
        return [framing, Move(TELEVISION, self._set_television)]

    def _setup(self, chosen: Sequence[Id]) -> list[Move]:
        board, encounter = self.view.board, self._encounter
        site = encounter.id if encounter else board.owner
        actions = [Action(Text("Size and grid of the map…"), form=map_forms.settings, args=(board.owner,))]
        if board.picture and board.square:
            actions.append(Action(Text("Length of a square…"), form=map_forms.square_length, args=(board.owner,)))
        actions.append(Action(Text("Resize tokens…"), form=map_forms.token_size, args=(site, list(chosen))))
        if board.picture:
            bare = command("map.picture", picture="", encounter=board.owner)
            actions.append(Action(Text("Remove the map’s picture"), bare))
        if encounter:
            label = Text("Remove the map") if board.owner == site else Text("Take the encounter out of this place")
            actions.append(Action(label, command("map.remove", encounter=site)))
        return [Move(Text("Choose a picture for the map…"), self._choose_picture), *self.desk.moves(actions)]

    def _showing(self) -> Action:
        world, board = self.desk.world, self.view.board
        is_due = is_shown(world, board) or world.campaign.site == board.owner
        keeps = board.shown and is_due if world.fight else self._is_seen()
        return Action(KEEP if keeps else SHOW, command("map.set", encounter=board.owner, shown=not keeps), key="9")

    def _close_in(self, mover: Id, target: Id) -> None:
        world, view = self.desk.world, self.view
        if move := view.ground.approach(world, mover, target):
            self.desk.run(move)
            return
        if faster := view.ground.hurry(world, mover, target):
            self.desk.perform(faster)
            return
        gap = gap_between(world, mover, target)
        is_near = gap and gap.metres <= view.ground.reach(world, view.board, mover, target)
        line = Text("{who} is already within reach.") if is_near else Text("{who} can go no further at this pace.")
        self.desk.refused.emit(line.using(who=world.character(mover).who))

    def _take_tool(self, tool: Tool) -> None:
        view = self.view
        if tool == "move":
            view.take_in_hand([view.actor] if view.actor else view.chosen)
        else:
            view.use(tool)
            view.aim_keyboard()

    def _show_tool(self) -> None:
        tool, usable = self.view.tool, self._usable()
        for each, button in self.tools.items():
            button.light(each == tool)
            button.setVisible(each in usable and (each in DRAWING) == (tool in DRAWING))
        self._fit.setVisible(tool not in DRAWING)
        self.draw.light(tool in DRAWING)
        self._fit_bar()
        hint = _EXPLORING if tool == "move" and not self._encounter else TOOLS[tool].hint
        name = "" if tool == "move" else TOOLS[tool].name  # The buttons are only pictures.
        self.hint.setText(say(joined([name, naming_held_keys(hint)])))

    def _toggle_drawing(self) -> None:
        self.view.use("move" if self.view.tool in DRAWING else "wall" if self.view.board.picture else "room")

    def _toggle_shown(self) -> None:
        self.desk.perform(self._showing())

    def _show_menu(self) -> None:
        pop_menu(self.more, grouped([move for move in self._menu if move.place]))

    def _choose_picture(self) -> None:
        from paravent.desktop.desk.file_dialogs import ask_for_picture

        if path := ask_for_picture(self):
            self.lay(path)

    def lay(self, path: Path) -> None:
        from paravent.desktop.map.picture_import import lay_picture

        with self.desk.reporting():
            if lay_picture(self.desk, self.view.board.owner, path):
                self.view.use("scale")

    def _set_television(self) -> None:
        if isinstance(window := self.window(), Host):
            TelevisionDialog(window).open()

    def _print(self) -> None:
        if isinstance(window := self.window(), Host):
            offer_to_print_map(window, self.view.board.owner)
