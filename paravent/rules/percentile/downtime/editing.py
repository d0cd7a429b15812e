"""Commands that edit a sheet."""

from typing import Annotated, Literal

from paravent.rules.core.campaign.character_rules import edit_sheet
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.effects.targets import remember_skills
from paravent.rules.core.kit.items import ItemList
from paravent.rules.core.kit.ledger import BY_HAND
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import Choice, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.words.clock import HOUR
from paravent.rules.core.words.formula import required
from paravent.rules.core.words.text import Text, change_text
from paravent.rules.percentile.downtime import sanity as mind
from paravent.rules.percentile.downtime.development import enter_change
from paravent.rules.percentile.downtime.sheet_forms import LOST_TODAY, SUPPLIED, skill_choices
from paravent.rules.percentile.fight.harm import let_go
from paravent.rules.percentile.model.character import BACKGROUND, Investigator, Madness
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, Characteristic, Score, Signed, Stated
from paravent.rules.percentile.model.fighter import Fighter
from paravent.rules.percentile.model.gear import Armour, Weapon
from paravent.rules.percentile.model.skills import Skill, label_of
from paravent.rules.percentile.model.supplied import BOOK

Reserve = Literal["hit_points", "magic", "sanity", "fatigue"]
RESERVES: dict[Reserve, Text] = {
    "hit_points": Text("Hit points"),
    "magic": Text("Magic points"),
    "sanity": Text("Sanity"),
    "fatigue": Text("Fatigue"),
}


def _in_play(sheet: Investigator) -> bool:
    """From the first development phase on, a typed score is a gain for the ledger and no longer points spent."""
    return bool(sheet.ledger)


@rule("percentile.set_value")
def set_value(table: Table, character: Id, name: Literal[Characteristic, "age"], value: Score) -> None:
    sheet = edit_sheet(table, character, Investigator, CHARACTERISTICS.get(name) or Text("Age"))
    if _in_play(sheet) and name not in ("age", "luck") and value != sheet.values[name]:
        enter_change(table, sheet, "edit", name, sheet.values[name], value)
    sheet.keep_changed_sanity()
    setattr(sheet.values, name, value)


@rule("percentile.set_score")
def set_score(table: Table, character: Id, skill: str, value: Score) -> None:
    sheet = edit_sheet(table, character, Investigator, label_of(skill))
    before, own = sheet.score(skill), sheet.own_skill(skill)
    if _in_play(sheet):
        own.gained += value - before
        if value != before:
            enter_change(table, sheet, "edit", skill, before, value)
    elif skill == "dodge" and sheet.stated.dodge is not None:
        sheet.stated.dodge, own.gained = value, 0
    elif sheet.party and own.score is None and skill != "mythos":
        _spend(own, value - own.base_for(sheet.values))
    else:
        own.score, own.gained = value, 0


def _spend(skill: Skill, above_base: int) -> None:
    """A score typed under the base gives all its points back, and raising it again spends from the base up."""
    earned = max(0, skill.gained)
    points, skill.gained = max(0, above_base - earned), min(earned, above_base)
    if skill.occupational or skill.occupation:
        skill.interest, skill.occupational = min(skill.interest, points), True
        skill.occupation = points - skill.interest
    else:
        skill.interest = points


@rule("percentile.tick")
def set_tick(table: Table, character: Id, skill: str, value: bool = True) -> None:
    own = edit_sheet(table, character, Investigator, label_of(skill)).own_skill(required_name(skill))
    own.ticked, own.hushed = value, False


@rule("percentile.set_skill")
def set_skill(
    table: Table,
    character: Id,
    name: str,
    speciality: str = "",
    replaces: str = "",
    base: Score | None = None,
    occupation: Score = 0,
    interest: Score = 0,
    score: Score | None = None,
    occupational: bool = False,
) -> None:
    skill = Skill(name=required_name(name), speciality=speciality.strip(), base=base, score=score)
    skill.occupation, skill.interest, skill.occupational = occupation, interest, occupational or occupation > 0
    sheet = edit_sheet(table, character, Investigator, label_of(skill.key))
    old = sheet.skill(replaces or skill.key)
    skill.gained, skill.ticked, skill.hushed, skill.extra = old.gained, old.ticked, old.hushed, old.extra
    sheet.skills = [*(each for each in sheet.skills if each.key not in (old.key, skill.key)), skill]
    for weapon in sheet.weapons:
        weapon.skill = skill.key if weapon.skill == old.key else weapon.skill
    remember_skills(table, sheet)


@rule("percentile.remove")
def remove(table: Table, character: Id, kind: Literal["skills", "weapons", "armour"], name: str) -> None:
    if kind == "skills":
        sheet = edit_sheet(table, character, Investigator, Text("remove {what}", what=label_of(name)))
        sheet.skills = [skill for skill in sheet.skills if skill.key != name]
    else:
        (WEAPON_LIST if kind == "weapons" else ARMOUR_LIST).remove(table, character, name)


def _weapon_skills(_: State, sheet: Investigator) -> tuple[Choice, ...]:
    offered = {each.value: each.label for each in skill_choices(sheet, False)}
    return choices(offered | {weapon.skill: label_of(weapon.skill) for weapon in sheet.weapons})


WEAPON_LIST = ItemList(
    Investigator,
    "weapons",
    Weapon,
    Text("Add a weapon"),
    command("percentile.set_weapon"),
    command("percentile.remove", kind="weapons"),
    BOOK,
    SUPPLIED,
    {"skill": _weapon_skills},
).register()
ARMOUR_LIST = ItemList(
    Investigator,
    "armour",
    Armour,
    Text("Add an armour"),
    command("percentile.set_armour"),
    command("percentile.remove", kind="armour"),
    BOOK,
    nameless=True,
).register()


@rule("percentile.set_loaded")
def set_loaded(table: Table, character: Id, weapon: str, value: Score) -> None:
    for each in edit_sheet(table, character, Investigator, Text("Ammunition##percentile")).weapons:
        if each.name == weapon:
            each.fired, each.jammed = max(0, (each.capacity or 0) - value), False


@rule("percentile.set_reserve")
def set_reserve(
    table: Table, character: Id, reserve: Reserve, value: Score, correction: bool = False, ask: bool = False
) -> None:
    """By hand: no major wound follows. Less sanity is a loss like any other, unless it is a `correction`.

    The app makes the Intelligence roll that such a loss may call for, unless told to `ask`.
    """
    sheet = edit_sheet(table, character, Investigator, RESERVES[reserve])
    before = getattr(sheet, reserve) or 0
    if reserve == "sanity" and value < before and not (correction or sheet.dead):
        mind.lose(table, Fighter.at(table, character), before - value, BY_HAND, unasked=not ask)
        return
    if reserve == "hit_points":
        if value < before:
            sheet.count_wound()
        sheet.damage = max(0, sheet.max_hit_points - value)
        sheet.unconscious = not sheet.hit_points or (sheet.unconscious and before > 0)
        sheet.dying = sheet.dying and not sheet.hit_points
    elif reserve == "magic":
        sheet.magic_spent = max(0, sheet.max_magic - value)
    elif reserve == "sanity":
        mind.correct(sheet, value)
    else:
        sheet.fatigue = value
        sheet.collapsed, sheet.fainted = sheet.collapsed and sheet.is_exhausted, sheet.fainted and sheet.is_exhausted
    _drop_grip(table, sheet)
    table.set_by_hand(sheet.who, change_text(RESERVES[reserve], before, getattr(sheet, reserve) or 0))


@rule("percentile.set_state")
def set_state(
    table: Table,
    character: Id,
    major_wound: bool = False,
    unconscious: bool = False,
    dying: bool = False,
    dead: bool = False,
    madness: Madness = "none",
    recovery: Score | None = None,
    sanity: Score | None = None,
    lost_today: Score | None = None,
    mad_hours: Annotated[int, Between(1, 99)] | None = None,
) -> None:
    """`sanity` is a correction. `mad_hours` is what is left of a temporary madness."""
    sheet = edit_sheet(table, character, Investigator, Text("State##health"))
    sheet.major_wound, sheet.unconscious, sheet.dying, sheet.dead = major_wound, unconscious, dying and not dead, dead
    sheet.become(madness)
    sheet.recovery = sheet.recovery if recovery is None else recovery
    if madness == "temporary" and mad_hours and mad_hours != sheet.mad_hours:
        sheet.mad_minutes = mad_hours * HOUR
    had, counted = sheet.sanity or 0, sheet.lost_today
    if sanity is not None and sanity != had:
        mind.correct(sheet, sanity)
    if lost_today is not None and lost_today != counted:
        sheet.lost_today = lost_today
    _drop_grip(table, sheet)
    figures = ((mind.SANITY, had, sheet.sanity or 0), (LOST_TODAY, counted, sheet.lost_today))
    table.overrule(table.title, sheet.state_word, *(change_text(*each) for each in figures if each[1] != each[2]))


def _drop_grip(table: Table, sheet: Investigator) -> None:
    if sheet.is_out and (fight := Fighter.at(table, sheet.id).fight):
        let_go(fight, sheet.id)


@rule("percentile.state_values")
def state_values(
    table: Table,
    character: Id,
    hit_points: Score | None = None,
    magic_points: Score | None = None,
    sanity: Score | None = None,
    move: Score | None = None,
    build: Signed | None = None,
    damage_bonus: str = "",
    dodge: Score | None = None,
    attacks_per_round: Score | None = None,
    limbs: Score = 4,
    has_sanity: bool = True,
    sanity_loss: str = "",
    lacks: list[Characteristic] | None = None,
) -> None:
    """What is left out is computed."""
    sheet = edit_sheet(table, character, Investigator, Text("Stated values"))
    sheet.stated = Stated(
        hit_points=hit_points,
        magic_points=magic_points,
        sanity=sanity,
        move=move,
        build=build,
        dodge=dodge,
        damage_bonus=required(damage_bonus).signed if damage_bonus.strip() else None,
        attacks_per_round=attacks_per_round,
    )
    sheet.limbs, sheet.has_sanity, sheet.sanity_loss = limbs, has_sanity, sanity_loss.strip()
    for name in CHARACTERISTICS:
        setattr(sheet.values, name, None if name in (lacks or ()) else sheet.values[name])


@rule("percentile.set_budget")
def set_budget(
    table: Table,
    character: Id,
    source: Characteristic = "education",
    occupation: Score | None = None,
    interest: Score | None = None,
) -> None:
    sheet = edit_sheet(table, character, Investigator, Text("Point budget"))
    sheet.occupation_from, sheet.occupation_points, sheet.interest_points = source, occupation, interest


@rule("percentile.set_background")
def set_background(table: Table, character: Id, heading: str, value: str) -> None:
    edit_sheet(table, character, Investigator, BACKGROUND.get(heading, heading)).background[heading] = value
    table.merge_key = f"{character}.background.{heading}"
