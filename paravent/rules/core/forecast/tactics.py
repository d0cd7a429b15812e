"""How a forecast plays a fight: simple decisions, carried out by the real rules."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import ClassVar, Literal, NamedTuple

from paravent.rules.core.play.commands import RULES, checked_arguments
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import AnyEncounter, Combatant, Id, Side
from paravent.rules.core.systems.blocks import Meter, Track
from paravent.rules.core.systems.parts import Part
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

Plan = Literal["weakest", "spread"]
PLANS: dict[Plan, Text] = {"weakest": Text("Focus on the weakest"), "spread": Text("Spread out")}


class Fate(NamedTuple):
    fallen: bool = False
    dead: bool = False
    mad: bool = False


class Field:
    """Who is still fighting whom, in one fight of a forecast."""

    def __init__(self, fight: AnyEncounter, plans: Mapping[Side, Plan], vigour: Callable[[Id], float]) -> None:
        self.fight = fight
        self.places: dict[Id, Combatant] = {place.id: place for place in fight.combatants}
        self.standing: dict[Side, list[Id]] = {"party": [], "foes": []}
        for place in self.places.values():
            self.standing[place.side].append(place.id)
        self._plans, self._vigour = plans, vigour
        self._marks: dict[Id, Id] = {}

    def enemies(self, id: Id) -> list[Id]:
        return self.standing["foes" if self.places[id].side == "party" else "party"]

    def target(self, id: Id) -> Id | None:
        """Spreading out keeps one's opponent until it falls, then takes the one that the fewest are on."""
        if not (enemies := self.enemies(id)):
            return None
        if self._plans[self.places[id].side] == "weakest":
            return min(enemies, key=self._vigour)
        if self._marks.get(id) not in enemies:
            busy = [self._marks.get(friend) for friend in self.standing[self.places[id].side]]
            self._marks[id] = min(enemies, key=busy.count)
        return self._marks[id]

    def targets(self, ids: Iterable[Id]) -> dict[Id, Id | None]:
        """For those who all choose before anybody acts: the weakest is the same for a whole side."""
        found: dict[Id, Id | None] = {}
        last: dict[Side, Id | None] = {}
        for id in ids:
            side = self.places[id].side
            if side not in last or self._plans[side] != "weakest":
                last[side] = self.target(id)
            found[id] = last[side]
        return found


class Tactics(Part):
    """By default, whoever is up does what the board's Shift+A does, or else its N."""

    module = "tactics"
    stated: ClassVar[Text] = Text("Everybody attacks whenever they can, and takes the default at every choice.")
    """All that is assumed, for the GM to read beside the figures."""
    maddens: ClassVar[bool] = False
    """A fight can drive somebody mad."""

    def prepare(self, table: Table, field: Field) -> None:
        """Once a fight, before it starts or resumes."""

    def act(self, table: Table, field: Field) -> tuple[Id, ...] | None:
        """Takes the fight one step on, by calling rules. Gives whom that may have put out of it; None is anybody."""
        rules, encounter = self.system.fight, field.fight.id
        actor = rules.turn(table, encounter).actor
        target = None if actor is None else field.target(actor)
        offered = rules.actions(table, encounter, [] if target is None else [target])
        commands = {action.key: action.command for action in offered if not action.why_not}
        for command in filter(None, (commands.get("Shift+A"), commands.get("N"))):
            with suppress(Refused):
                table.command = command
                RULES[command.name](table, **checked_arguments(RULES[command.name], command.args))
                break
        return None

    def is_beaten(self, table: Table, id: Id) -> bool:
        """It no longer counts for its side, and will not again."""
        return self.system.fight.public_standing(table, id).out

    def vigour(self, table: Table, id: Id) -> float:
        """The lowest is the weakest."""
        gauges: tuple[Track | Meter, ...] = self.system.fight.public_standing(table, id).tracks
        return min((each.value if isinstance(each, Meter) else each.total - each.filled for each in gauges), default=0)

    def fate(self, table: Table, id: Id) -> Fate:
        return Fate(fallen=self.is_beaten(table, id))
