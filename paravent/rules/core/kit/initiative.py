"""A ready turn order: everybody rolls initiative once, then acts once a round, highest first."""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, ClassVar

from paravent.rules.core.campaign.combatant_rules import MOST_COMBATANTS, offer_to_reveal
from paravent.rules.core.campaign.condition_rules import close_round
from paravent.rules.core.kit.seat import Seat, tell_if_out_of_turn
from paravent.rules.core.kit.trial import with_named_effects
from paravent.rules.core.kit.turn_order import Queued, expire_at_turn, free_turns, hold_turns, leave_marks, rank_for
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import Field, Form
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import openly
from paravent.rules.core.state.entities import Encounter, Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.items import ON_INITIATIVE
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import Amended, State
from paravent.rules.core.systems.blocks import Figure, Turn
from paravent.rules.core.systems.system import FightRules
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Text, change_text

INITIATIVE, HAS_ACTED = Text("Initiative"), Text("Has acted##plug-in")
_SEATS = MOST_COMBATANTS + 1


@dataclass(kw_only=True, repr=False)
class Contender(Queued):
    initiative: int = 0
    acted: bool = False
    target: Id | None = None
    """Whom it last attacked."""


@dataclass(kw_only=True, repr=False)
class Bout(Encounter[Contender]):
    combatants: list[Contender] = field(default_factory=list)


class InitiativeOrder(FightRules):
    """Ties go to the first to arrive. Those who are out are skipped, and conditions end on time."""

    encounter_type = Bout
    combatant_type = Contender
    initiative_die: ClassVar[int] = 10

    @abstractmethod
    def is_out(self, state: State, character: Id) -> bool: ...

    def initiative(self, state: State, character: Id) -> Explained:
        """What is added to the die."""
        return Explained()

    def _bonus(self, state: State, character: Id) -> Explained:
        shown = Amended(state, {character: openly(state.character(character))})
        own = with_named_effects(Seat.seen(shown, character), self.initiative(shown, character))
        return own.plus_all(Seat.seen(shown, character).effects(ON_INITIATIVE))

    def turn(self, state: State, encounter: Id) -> Turn:
        fight = state.read(encounter, Bout)
        if fight.status != "started":
            return Turn(tuple(place.id for place in fight.combatants))
        ranked = sorted(fight.combatants, key=lambda place: -place.initiative)
        able = [place for place in ranked if not self.is_out(state, place.id)]
        waiting = [place.id for place in sorted(able, key=lambda place: place.yields_turn) if not place.acted]
        following = waiting[1:] or [place.id for place in able if waiting and place.acted]
        return Turn(tuple(place.id for place in ranked), next(iter(waiting), None), next(iter(following), None))

    def initiative_figure(self, state: State, encounter: Id, combatant: Id) -> Figure:
        fight, bonus = state.read(encounter, Bout), self._bonus(state, combatant)
        to_roll = Text("D{sides} {bonus:+}", sides=self.initiative_die, bonus=bonus.value)
        score = Text("{parts}", parts=[fight.combatant(combatant).initiative]) if fight.status == "started" else to_roll
        return Figure(INITIATIVE, score, Explained(notes=(self._formula(bonus),)))

    def _formula(self, bonus: Explained) -> Text:
        die = Text("D{sides}", sides=self.initiative_die)
        return Text("{terms} + {die}", terms=bonus.sum_text(), die=die) if bonus.terms else die

    def begin(self, table: Table) -> None:
        self._next_round(table)
        fight = table.running(Bout)
        for place in fight.combatants:
            self.join(table, fight.id, place.id)
        free_turns(table.edit(fight.id, Bout).combatants)

    def join(self, table: Table, encounter: Id, combatant: Id) -> None:
        ranked = sorted(table.edit(encounter, Bout).combatants, key=lambda each: (each.yields_turn, -each.initiative))
        others = (each for each in ranked if each.id != combatant and not (each.acted or self.is_out(table, each.id)))
        hold_turns(others)
        place, bonus = table.edit(encounter, Bout).combatant(combatant), self._bonus(table, combatant)
        title = Text("{name}: {field:lower}", name=table.character(combatant).who, field=INITIATIVE)
        why, sides = self._formula(bonus), self.initiative_die
        (face,) = table.roll(
            Question(topic="initiative", title=title, side=place.side, who=place.id, reasons=[why], roll=[sides])
        ).faces
        place.initiative = bonus.value + face
        result = Text("Total {total}##plug-in", total=place.initiative)
        table.note(title, why, dice=[Die(face, sides)], result=result, subject=combatant, public_from="figures")

    def _next_round(self, table: Table) -> None:
        fight = table.edit(table.running(Bout).id, Bout)
        close_round(table, fight)
        fight.round += 1
        for place in fight.combatants:
            place.acted, place.yields_turn = False, True
        table.note(Text("Round {round} begins", round=fight.round))

    def settle(self, table: Table) -> None:
        fight = table.running(Bout)
        if (actor := self.turn(table, fight.id).actor) is None:
            if all(self.is_out(table, place.id) for place in fight.combatants):
                return
            self._next_round(table)
            fight, actor = table.running(Bout), self.turn(table, fight.id).actor
        if actor is not None:
            expire_at_turn(table, fight, actor, partial(_rank, fight))

    def leave(self, table: Table, encounter: Id, combatant: Id) -> None:
        fight = table.edit(encounter, Bout)
        leave_marks(table, fight, combatant, partial(_rank, fight), _SEATS)

    def act(self, table: Table, actor: Id, force: bool = False) -> None:
        """Uses up somebody's turn: the first thing that the rule of an action does."""
        fight, who = table.edit(table.running(Bout).id, Bout), table.character(actor).who
        place = fight.combatant(actor)
        if self.is_out(table, actor):
            unable = Text("{who} is out of the fight.##plug-in", who=who)
            table.forbid(unable, force)
        else:
            tell_if_out_of_turn(table, Seat.seen(table, actor))
        place.acted = True
        offer_to_reveal(table, actor)


def _rank(fight: Bout, id: Id) -> int:
    return rank_for(fight, id, fight.combatant(id).initiative, _SEATS)


def _seat(table: Table, id: Id) -> Contender:
    return table.edit(table.running(Bout).id, Bout).combatant(id)


@rule("fight.next")
def end_turn(table: Table, actor: Id) -> None:
    table.title = Text("{who} ends the turn##plug-in", who=table.character(actor).who)
    _seat(table, actor).acted = True
    table.note(table.title)


@rule("fight.set_initiative")
def set_initiative(table: Table, combatant: Id, value: Annotated[int, Between(-999, 999)], acted: bool = False) -> None:
    place = _seat(table, combatant)
    table.set_by_hand(table.character(combatant).who, change_text(INITIATIVE, place.initiative, value))
    place.initiative, place.acted = value, acted
    free_turns(table.running(Bout).combatants)


def initiative_form(state: State, id: Id) -> Form:
    place = state.running(Bout).combatant(id)
    fields = (
        Field("value", INITIATIVE, "number", place.initiative, signed=True),
        Field("acted", HAS_ACTED, "flag", place.acted),
    )
    return Form(state.character(id).name, command("fight.set_initiative", combatant=id), fields, Text("Apply"))
