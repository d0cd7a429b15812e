"""What the command line forecasts: two files against each other, or an encounter of a campaign."""

from collections.abc import Sequence
from pathlib import Path

from paravent.database.exchange.source import NOBODY, Source
from paravent.database.file.files import file_error
from paravent.database.store import Store
from paravent.rules.core.campaign.combatant_rules import add
from paravent.rules.core.campaign.encounter_rules import create
from paravent.rules.core.forecast.fights import Scenario, scenario_of
from paravent.rules.core.forecast.tactics import Plan
from paravent.rules.core.play.chance import Chance
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Campaign, Id, Side
from paravent.rules.core.state.records import clone
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Text, fold

_SIDES: tuple[Side, Side] = ("party", "foes")


def host_of(sources: Sequence[Source]) -> Source:
    """The one whose house rules apply."""
    return next((source for source in sources if source.registers or any(source.switches.values())), sources[0])


def duel(sources: Sequence[Source], plans: Sequence[Plan]) -> Scenario:
    system, host = _common_system(sources), host_of(sources)
    kept = [*host.registers, *host.characters]
    campaign = Campaign(switches=dict(host.switches), next_id=1 + max(entity.id for entity in kept))
    table = Table(World([campaign, *kept]), Chance(0).decide, command("forecast"))
    encounter = Id(campaign.next_id)
    create(table, system, "?", with_party=False)
    for source, side in zip(sources, _SIDES, strict=True):
        for character in source.characters:
            arrival = character if source is host else table.add(clone(character))
            arrival.owner = None
            try:
                add(table, encounter, arrival.id, side=side)
            except Refused as error:
                raise Refused(source.named([error.reason])[0]) from None
    return scenario_of(table, encounter, *plans)


def _common_system(sources: Sequence[Source]) -> str:
    for source in sources:
        if not source.characters:
            raise Refused(source.named(source.damaged or [NOBODY])[0])
    first = sources[0].characters[0]
    for source, each in [(file, character) for file in sources for character in file.characters]:
        if not find_system(each.system):
            raise Refused(source.named([Text("The system “{id}” is not installed", id=each.system)])[0])
        if each.system != first.system:
            problem = Text("system: {name} is of “{system}” and {other} of “{expected}”, but a fight has one system")
            told = problem.using(name=each.name, system=each.system, other=first.name, expected=first.system)
            raise Refused(source.named([told])[0])
    return first.system


def encounter_in(path: Path, name: str | None, plans: Sequence[Plan]) -> Scenario:
    with Store(path) as store:
        world = store.load()[0]
        try:
            return scenario_of(world, _chosen(world, name), *plans)
        except Refused as error:
            raise file_error(path, error.reason) from None


def _chosen(world: World, name: str | None) -> Id:
    listed = world.listed("encounter")
    if not listed:
        raise Refused(Text("there is no encounter in it"))
    if name is None:
        found = [each for each in listed if each.status != "ended"] or listed
    else:
        found = [each for each in listed if each.name == name]
        found = found or [each for each in listed if fold(each.name) == fold(name)]
        found = found or [each for each in listed if f"#{each.id}" == name]
    found = [each for each in found if each.id == world.campaign.fight] or found
    if len(found) == 1:
        return found[0].id
    names = [each.name for each in listed]
    if found:
        choices = [f"{each.name} (#{each.id})" if names.count(each.name) > 1 else each.name for each in found]
        raise Refused(Text("choose an encounter with --only: {names}", names=list(choices)))
    problem = with_suggestion(Text("no encounter is called “{name}”", name=name or ""), name or "", names)
    raise Refused(Text("{field}: {cause}", field="--only", cause=problem))
