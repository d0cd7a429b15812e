"""Losses, gains and bleeding that the GM types."""

from dataclasses import dataclass
from typing import Annotated

from paravent.rules.budget.fight import upshots
from paravent.rules.budget.fight.harm import bleed, lose_aim, recover, stop_bleeding, suffer
from paravent.rules.budget.fight.hits import Hit, land, less_armour
from paravent.rules.budget.fight.losses import Force
from paravent.rules.budget.model.body import (
    FULL,
    ZONE_NAMES,
    Location,
    Percent,
    percent,
)
from paravent.rules.budget.model.characteristics import Count
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.kit.blows import armour_effects
from paravent.rules.core.kit.ledger import BY_HAND
from paravent.rules.core.kit.typed_damage import TypedDamage, TypedHealing
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.forms import choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Asked
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Text

_LOCATIONS = choices([(None, Text("Nowhere in particular")), *ZONE_NAMES.items()])


@dataclass(kw_only=True, repr=False)
class Hurt(TypedDamage):
    amount: Annotated[Count, Asked(Text("Loss, %"), half=True)]
    location: Annotated[Location | None, Asked(Text("Location##budget"), _LOCATIONS, half=True)] = None
    armour: Annotated[bool, Asked(Text("Roll location and armour (R)"), key="R")] = False
    """The location is then rolled if it is not given, and what is worn there has its chance."""

    def title(self, names: Text) -> Text:
        return Text("Damage to {names}", names=names)

    def apply(self, table: Table, target: Fighter) -> None:
        struck, loss = self.location, explained((Text("Damage"), self.amount))
        before = target.sheet.health
        if self.armour:
            effects = armour_effects(None, None, target)
            landing = land(table, target, target.id, Force(self.amount, armour=effects.value), Hit(), struck)
            struck, loss = landing.location, less_armour(loss, target, landing, effects)
        suffer(table, target, max(0, loss.value), struck, *([loss.equation()] if loss.terms[1:] else []))
        if self.amount:
            lose_aim(table, target)
        upshots.conclude_health(table, target.id, before)


@dataclass(kw_only=True, repr=False)
class Heal(TypedHealing):
    amount: Annotated[Count, Asked(Text("Gain, %"))]
    stabilise: Annotated[bool, Asked(Text("Stop the bleeding too (S)"), key="S")] = False

    def apply(self, table: Table, target: Fighter) -> None:
        if self.amount and not target.sheet.health:
            table.overrule(Text("{who} comes back to life", who=target.who))
        before = target.sheet.health
        recover(table, target, self.amount)
        if target.sheet.health != before:
            upshots.conclude_health(table, target.id, before)
        if self.stabilise and target.sheet.bleeding:
            stop_bleeding(table, target)


Hurt.register("budget.damage", Fighter)
Heal.register("budget.heal", Fighter)


@rule("budget.set_health")
def set_health(table: Table, character: Id, value: int) -> None:
    fighter, value = Fighter.at(table, character), min(max(value, 0), FULL)
    table.title = Text("{who}: {what}", who=fighter.who, what=percent(value))
    if (gap := value - fighter.sheet.health) > 0:
        recover(table, fighter, gap, BY_HAND)
    elif gap:
        suffer(table, fighter, -gap, None, BY_HAND)


@rule("budget.set_bleeding")
def set_bleeding(table: Table, targets: list[Id], value: Percent = 0) -> None:
    what = Text("Bleeding##budget") if value else Text("Stabilise##budget")
    table.title = Text("{who}: {what:lower}", who=names_of(table, targets), what=what)
    for id in dict.fromkeys(targets):
        patient = Fighter.at(table, id)
        if value:
            patient.sheet.bleeding = value
            table.note(Text("{who} is bleeding", who=patient.who), percent(value), subject=id, public_from="word")
        elif patient.sheet.bleeding:
            stop_bleeding(table, patient)


@rule("budget.bleed")
def bleed_a_round(table: Table, character: Id) -> None:
    table.title = Text("{who} is bleeding", who=table.character(character).who)
    bleed(table, character)
