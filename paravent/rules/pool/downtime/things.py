"""Making and reshaping things, creatures and groups."""

from typing import Annotated

from paravent.rules.core.campaign import combatant_rules
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Modifier
from paravent.rules.core.state.records import Between, clone
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.crowd import MORALE, SPONTANEOUS, Crowd
from paravent.rules.pool.model.matter import (
    ACCELERATION,
    BASE_SPEED,
    LARGEST_SIZE,
    Amount,
    Body,
    Kind,
    MaterialName,
    Size,
)

Start = Annotated[int, Between(0, 5)]


def _made(table: Table, character: Id | None, name: str) -> PoolCharacter:
    if character is not None:
        sheet = table.edit(character, PoolCharacter)
        table.title = Text("{who}: {what}", who=sheet.who, what=Text("Size"))
        return sheet
    sheet = table.add(PoolCharacter(system="pool", name=required_name(name)))
    table.title, sheet.values.luck = Text("Create {name}", name=sheet.name), 0
    return sheet


@rule("pool.set_body")
def set_body(
    table: Table,
    character: Id | None = None,
    name: str = "",
    encounter: Id | None = None,
    kind: Kind = "structure",
    size: float = 1,
    hit_points: Amount | None = None,
    material: MaterialName = "wood",
    reinforced: bool = False,
    plank: bool = False,
    immovable: bool = False,
    softness: Amount | None = None,
    against_physical: Modifier = 0,
    against_stun: Modifier = 0,
    tiny: bool = False,
    speed: Amount = BASE_SPEED,
    acceleration: Amount = ACCELERATION,
    handling: Modifier = 0,
    initiative: Amount | None = None,
    ordinary: bool = False,
) -> None:
    """Without a character, makes one, and stands it in the encounter if there is one."""
    if not 0 < size <= LARGEST_SIZE:
        raise Refused(Text("A size is more than 0 and at most {most}.", most=LARGEST_SIZE))
    sheet = _made(table, character, name)
    sheet.crowd, sheet.body = (
        None,
        Body(
            kind=kind,
            size=size,
            hit_points=hit_points,
            material=material,
            reinforced=reinforced,
            plank=plank,
            immovable=immovable,
            softness=softness,
            against_physical=against_physical,
            against_stun=against_stun,
            tiny=tiny,
            speed=speed,
            acceleration=acceleration,
            handling=handling,
            initiative=initiative,
        ),
    )
    if ordinary:
        sheet.body = None
    if encounter is not None and not table.encounter(encounter).find(sheet.id):
        combatant_rules.add(table, encounter, sheet.id)


@rule("pool.set_crowd")
def set_crowd(
    table: Table,
    size: Size,
    character: Id | None = None,
    name: str = "",
    encounter: Id | None = None,
    model: Id | None = None,
    hit_points: Annotated[int, Between(1, 999)] = 6,
    mind: Start = SPONTANEOUS,
    consciousness: Start = SPONTANEOUS,
) -> None:
    """A new group is spontaneous. One that is re-formed counts its members afresh, and keeps its state of mind."""
    sheet = _made(table, character, name)
    if model is not None:
        member = clone(table.read(model, PoolCharacter))
        sheet.values, sheet.skills, sheet.weapons, sheet.armour = (
            member.values,
            member.skills,
            member.weapons,
            member.armour,
        )
        sheet.features, sheet.belongings = member.features, member.belongings
    if crowd := sheet.crowd:
        crowd.lost = {track: crowd.lost.get(track, 0) * size // max(1, crowd.members) for track in MORALE}
        crowd.size, crowd.hit_points = size, hit_points
    else:
        start = {"mind": mind, "consciousness": consciousness}
        lost = {track: points * size for track, points in start.items()}
        sheet.body, sheet.wounds, sheet.crowd = (
            None,
            [],
            Crowd(size=size, hit_points=hit_points, lost=lost, start=start),
        )
    if encounter is not None:
        combatant_rules.add(table, encounter, sheet.id)
