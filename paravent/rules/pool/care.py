"""Care, wound by wound; fatigue; rest, and luck coming back."""

from typing import Annotated

from paravent.rules.core.commands import rule
from paravent.rules.core.encounter_rules import names_of
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import Between
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.pool.attempts import Attempt
from paravent.rules.pool.character import Count, PoolCharacter
from paravent.rules.pool.contests import against_threshold
from paravent.rules.pool.fighter import Fighter, Pool
from paravent.rules.pool.harm import mend, resist, total_points, track_change
from paravent.rules.pool.modifiers import modified
from paravent.rules.pool.switches import PARTIAL_CARE
from paravent.rules.pool.wounds import BOXES, SEVERITY_NAMES, TRACKS, Damage, Severity, TrackName, Wound

Position = Annotated[int, Between(0, 9999)]


def severity_of(sheet: PoolCharacter, wound: Wound) -> Severity:
    return Severity.of(max(1, BOXES * wound.points // total_points(sheet, wound.track)))


def wound_label(sheet: PoolCharacter, wound: Wound) -> Text:
    name = SEVERITY_NAMES[severity_of(sheet, wound)]
    return Text("{subject} ({level:lower})", subject=name, level=TRACKS[wound.track].label)


def is_dead(sheet: PoolCharacter) -> bool:
    return sheet.wound_points("health") >= BOXES


def carer_pool(carer: Fighter, track: TrackName) -> Pool:
    if track != "mind":
        return carer.pool(("intuition", "logic"), carer.best_skill("medicine", "first_aid").level)
    pools = (carer.skill_pool("influence", ("charisma", "intuition")), carer.skill_pool("psychology"))
    return max(pools, key=lambda pool: pool.dice.value * (1 - (2 / 3) ** (1 + pool.rerolls.value)))


@rule("pool.care")
def care(table: Table, patient: Id, wound: Position, carer: Id, modifier: Modifier = 0, force: bool = False) -> None:
    """An extended test, a minute a roll. Each wound gets one try."""
    sheet, helper = Fighter.at(table, patient).sheet, Fighter.at(table, carer)
    table.title = Text("{who} tends {patient}", who=helper.who, patient=sheet.who)
    if wound >= len(sheet.wounds):
        raise Refused(Text("There is nothing to heal."))
    hurt = sheet.wounds[wound]
    pool, severity = modified(carer_pool(helper, hurt.track), modifier), severity_of(sheet, hurt)
    dead = Text("{who} is past all care.", who=sheet.who) if is_dead(sheet) else None
    treated = Text("This wound has already had its care.") if hurt.treated else None
    table.forbid(dead or pool.barred or treated, force)
    hurt.treated, before = True, sheet.lost(hurt.track)
    context = (wound_label(sheet, hurt), Text("A minute a roll"))
    verdict = against_threshold(table, [Attempt("care", table.title, pool, helper, context)], severity.value, 1, None)
    if not verdict.success:
        table.note(Text("The care fails for {who}", who=sheet.who), *verdict.why, subject=patient, public_from="word")
        return
    hurt.points = severity.milder * total_points(sheet, hurt.track) // BOXES if table.is_on(PARTIAL_CARE) else 0
    mend(sheet, hurt.track, 0)
    change = track_change(sheet, hurt.track, before)
    table.note(Text("{who} is healed", who=sheet.who), *verdict.why, change, subject=patient, public_from="word")


def tire(table: Table, fighter: Fighter, damage: Damage) -> None:
    fighter.sheet.fatigue += 1
    line = Text("Fatigue {count}", count=fighter.sheet.fatigue)
    table.note(Text("{who} tires", who=fighter.who), line, subject=fighter.id, public_from="word")
    resist(table, fighter, fighter.sheet.fatigue, damage, times=fighter.sheet.scale, armour=False)


@rule("pool.tire")
def tire_all(table: Table, targets: list[Id], damage: Damage = "stun") -> None:
    table.title = Text("Fatigue: {names}", names=names_of(table, targets))
    for id in dict.fromkeys(targets):
        tire(table, Fighter.at(table, id), damage)


@rule("pool.rest")
def rest(table: Table, targets: list[Id], fatigue: bool = True, luck: bool = True) -> None:
    table.title = Text("Rest: {names}", names=names_of(table, targets))
    for id in dict.fromkeys(targets):
        sheet = table.edit(id, PoolCharacter)
        if fatigue and sheet.fatigue:
            sheet.fatigue = 0
            table.note(Text("{who} is rested", who=sheet.who))
        if luck and sheet.luck_spent:
            table.note(Text("{who} gets {count} luck back", who=sheet.who, count=sheet.luck_spent))
            sheet.luck_spent = 0


@rule("pool.set_fatigue")
def set_fatigue(table: Table, character: Id, value: Count) -> None:
    sheet = table.edit(character, PoolCharacter)
    table.title = Text("{who}: {what}", who=sheet.who, what=Text("Fatigue {count}", count=value))
    table.overrule(table.title, Text("Was {value}", value=sheet.fatigue))
    sheet.fatigue = value


@rule("pool.set_resting")
def set_resting(table: Table, character: Id, value: bool) -> None:
    sheet = table.edit(character, PoolCharacter)
    table.title, sheet.active = Text("{who}: {what}", who=sheet.who, what=Text("Resting")), not value


@rule("pool.set_sequela")
def set_sequela(table: Table, character: Id, position: Position, what: str = "", remove: bool = False) -> None:
    sheet = table.edit(character, PoolCharacter)
    table.title = Text("{who}: {what}", who=sheet.who, what=Text("Sequela"))
    if position >= len(sheet.sequelae):
        raise Refused(Text("There is nothing to heal."))
    sheet.sequelae[position].what = what.strip()
    if remove:
        table.overrule(Text("{who} is rid of a sequela", who=sheet.who))
        del sheet.sequelae[position]
