"""Small changes to a fight, to forecast beside it. Each is a command, so that the GM can then make it for good."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from paravent.rules.core import engine
from paravent.rules.core.campaign.campaign_rules import SIDE_NAMES
from paravent.rules.core.campaign.combatant_rules import MOST_COMBATANTS
from paravent.rules.core.forecast.fights import Scenario, scenario_of
from paravent.rules.core.forecast.tactics import PLANS, Plan, Tactics
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import Command, command
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Campaign, Combatant, Encounter, Entity, Id, Side
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.text import Text, joined

_WITHOUT_BEARING = {
    "notes",
    "gm_notes",
    "portrait",
    "minutes",
    "next_id",
    "deciders",
    "backdrop",
    "picture",
    "handout",
    "site",
}
_LABELS = {"name", "player", "concept", "money", "currency", "first_day", "alias", "disclosure", "appeared", "family"}
"""They change no chance, but a forecast's window shows some of them."""


class Family(NamedTuple):
    """The copies of one character on one side, or somebody who comes alone. Those out of the fight do not count."""

    name: str
    side: Side
    encounter: Id
    members: tuple[Combatant, ...]
    """The fittest first: newcomers copy it, and the last leave first."""
    least: int
    most: int

    def recount(self, count: int) -> Command | None:
        model, more = self.members[0], count - len(self.members)
        if more > 0:
            like = {"side": self.side, "hidden": model.hidden, "alias": model.alias}
            return command("encounter.add", encounter=self.encounter, character=model.id, copies=more, **like)
        leaving = [place.id for place in self.members[count:]]
        return command("encounter.remove", encounter=self.encounter, combatants=leaving) if leaving else None


class Variant(NamedTuple):
    label: Text
    command: Command | None = None
    plans: Mapping[Side, Plan] = {}


def families(world: World, encounter: Id) -> list[Family]:
    """Foes first, and the most numerous first."""
    fight, table = world.encounter(encounter), Table(world, engine.never_answer)
    table.edit_campaign().fight = encounter  # Tactics judge combatants of the running fight, which this may not be.
    tactics = part(system(fight.system), Tactics)
    able = [place for place in fight.combatants if not tactics.is_beaten(table, place.id)]
    grouped: dict[tuple[str, Side], list[Combatant]] = {}
    for place in able:
        grouped.setdefault((place.family or world.character(place.id).name, place.side), []).append(place)
    found = []
    for (name, side), members in grouped.items():
        members.sort(key=lambda place: -tactics.vigour(table, place.id))
        is_alone = len(members) == sum(place.side == side for place in able)
        most = len(members) + MOST_COMBATANTS - len(fight.combatants)
        found.append(Family(name, side, encounter, tuple(members), int(is_alone), most))
    return sorted(found, key=lambda family: (family.side != "foes", -len(family.members)))


def variants(world: World, encounter: Id, plans: Mapping[Side, Plan]) -> Iterator[Variant]:
    everybody = families(world, encounter)
    names = Counter(family.name for family in everybody)
    for family in everybody:
        name = joined([family.name, SIDE_NAMES[family.side]]) if names[family.name] > 1 else family.name
        count, is_hero = len(family.members), world.character(family.members[0].id).party
        if count < family.most and not is_hero:
            yield Variant(Text("One more: {name}", name=name), family.recount(count + 1))
        if count > family.least:
            label = Text("One fewer: {name}") if count > 1 else Text("Without {name}##combatant")
            yield Variant(label.using(name=name), family.recount(count - 1))
    for side, plan in ((side, plan) for side in plans for plan in PLANS if plan != plans[side]):
        yield Variant(Text("{name}: {field:lower}", name=SIDE_NAMES[side], field=PLANS[plan]), plans={side: plan})
    rules = system(world.encounter(encounter).system)
    for flipped in rules.switches:
        on = [switch.id for switch in rules.switches if world.is_on(switch) != (switch is flipped)]
        label = Text("House rule off: {rule}") if world.is_on(flipped) else Text("House rule on: {rule}")
        yield Variant(label.using(rule=flipped.label), command("campaign.switches", on=on, of=rules.id))


def varied(scenario: Scenario, change: Command | None, plans: Mapping[Side, Plan] | None = None) -> Scenario:
    """What a newcomer rolls on joining a fight under way is rolled once, here."""
    world = World(scenario.entities)
    if change:
        outcome = engine.run(world, change, Chance(0).decide)
        assert isinstance(outcome, engine.Change)
        world.apply(outcome.after)
    plans = {**scenario.plans, **(plans or {})}
    return scenario_of(world, scenario.encounter, plans["party"], plans["foes"])


def plays_alike(one: Scenario, other: Scenario) -> bool:
    return list(map(_essence, one.entities)) == list(map(_essence, other.entities))


def has_same_odds(one: Scenario, other: Scenario) -> bool:
    return list(map(_unlabelled, one.entities)) == list(map(_unlabelled, other.entities))


def _essence(record: Entity | Combatant) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if name not in _WITHOUT_BEARING}


def _unlabelled(record: Entity | Combatant) -> dict[str, object]:
    found = {name: value for name, value in _essence(record).items() if name not in _LABELS}
    if isinstance(record, Encounter):
        found["combatants"] = list(map(_unlabelled, record.combatants))
    elif isinstance(record, Campaign):
        found["belongings"] = []  # The party's common bag stays out of fights.
    return found
