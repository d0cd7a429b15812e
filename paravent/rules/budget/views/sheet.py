"""The character sheet, as blocks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from paravent.rules.budget.downtime.editing import LISTS
from paravent.rules.budget.downtime.experience import EXPERIENCE, award_form, balance
from paravent.rules.budget.downtime.trials import characteristic_form, roll_form
from paravent.rules.budget.magic.casting import exhaustion_form
from paravent.rules.budget.magic.limits import casting_bonus, exhaustion_left, has_magic, rest_left
from paravent.rules.budget.model.body import (
    FULL,
    HEALTH,
    LIGHT,
    MODERATE,
    SERIOUS,
    UNCONSCIOUS,
    ZONES,
    health_word,
    percent,
)
from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.characteristics import SHORT, characteristic_label
from paravent.rules.budget.model.fighter import Fighter, duration_text, effect_label, now
from paravent.rules.budget.model.gear import LASER, SCOPE_NAMES, Armour, Shield, Weapon, is_supplied
from paravent.rules.budget.model.numbers import (
    CASTING_TARGET,
    POWER_NEEDED,
    highest_level,
    level_text,
    needs_power,
    rolls_for,
)
from paravent.rules.budget.model.schools import SCHOOLS, TOP, School, allows, metres
from paravent.rules.budget.model.settings import characteristics, settings
from paravent.rules.budget.rolls.targets import attack_bonus
from paravent.rules.budget.views.board_forms import bleeding_form, wound_form
from paravent.rules.budget.views.clan_page import membership_form
from paravent.rules.budget.views.reminders import reminders
from paravent.rules.budget.views.spell_form import power_form, spell_form
from paravent.rules.core.effects.targets import COMMON_TARGETS
from paravent.rules.core.kit.items import REMOVE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ARMOUR, ON_DAMAGE, ON_DEFENCE, ON_INITIATIVE, Item
from paravent.rules.core.state.records import unknown_keys
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import (
    Block,
    BodyFigure,
    BodyPart,
    Figure,
    Meter,
    Number,
    Pips,
    Row,
    RowList,
    ScoreGrid,
    Sheet,
    TrackList,
)
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.formula import Formula
from paravent.rules.core.words.text import Label, Text, fold, joined


def weapon_row(fighter: Fighter, weapon: Weapon) -> Row:
    refill = Action(Text("Reload##budget"), command("budget.refill", character=fighter.id, name=weapon.name))
    actions = LISTS["weapons"].actions(fighter.sheet, weapon, *[refill] * bool(weapon.counts_bullets and weapon.fired))
    roll = Action(Text("Roll"), form=roll_form, args=(fighter.id, weapon.name))
    details = joined([*_weapon_details(weapon, fighter.spare(weapon), fighter.rested), _supplied(fighter, weapon)])
    bonus, damage = attack_bonus(fighter, weapon), fighter.effects(ON_DAMAGE, weapon=weapon)
    notes = [
        fighter.budget.equation(),
        *fighter.budget.notes,
        joined([Text("PR {value}", value=weapon.precision), details]),
    ]
    notes += [bonus.equation()] if bonus.terms[bool(weapon.precision) :] else []
    notes += (
        [damage.equation(Text("{label} {value:+}", label=Text("Damage"), value=damage.value))] if damage.terms else []
    )
    figure = Figure(weapon.label, formula_text(fighter.total, bonus.value), Explained(notes=tuple(notes)), roll)
    return Row(weapon.label, details, None, figure, None, actions)


def formula_text(dice: int, bonus: int) -> Text:
    return Text("{count}D6{bonus}##budget", count=dice, bonus=Text("{value:+}", value=bonus) if bonus else "")


def protection_row(fighter: Fighter, item: Shield | Armour) -> Row:
    details: list[Label]
    if isinstance(item, Armour):
        covers = joined((Text("{what:lower}", what=ZONES[location].label) for location in item.covers), ", ")
        details = [Text("PA {points}, {chance} %", points=item.points, chance=item.chance), covers]
    else:
        details = [Text("{value:+} to be hit in melee", value=item.bonus)]
    details += ["" if item.worn else Text("not worn"), _supplied(fighter, item)]
    actions = LISTS["armour" if isinstance(item, Armour) else "shields"].actions(fighter.sheet, item)
    return Row(item.label, joined(details), actions=actions)


def _supplied(fighter: Fighter, item: Item) -> Label:
    return Text("supplied") if is_supplied(item) and not fighter.rested else ""


def _weapon_details(weapon: Weapon, spare: int | None, paper: bool) -> Iterator[Label]:
    if weapon.power:
        yield Text("FP {value}", value=weapon.power)
    if not weapon.melee:
        yield metres(weapon.range) if weapon.range else ""
        yield Text("burst {count}##budget", count=weapon.rate) if weapon.rate else ""
        yield Text("{count} a pull", count=weapon.per_pull) if weapon.per_pull > 1 else ""
        if weapon.magazine:
            held = str(weapon.magazine) if paper else f"{weapon.loaded}/{weapon.magazine}"
            yield Text("mag. {held}", held=held if spare is None else f"{held} +{spare}")
        yield Text("{what:lower}", what=LASER) if weapon.laser else ""
        yield Text("{what:lower}", what=SCOPE_NAMES[weapon.scope]) if weapon.scope != "none" else ""
    yield Text("save −{value}", value=weapon.save_penalty) if weapon.save_penalty else ""
    yield Text("{value} cm##budget", value=weapon.length) if weapon.length else ""
    yield Text("{value} kg##budget", value=weapon.weight) if weapon.weight else ""


MARKS: tuple[tuple[int, Label], ...] = tuple((mark, str(mark)) for mark in (UNCONSCIOUS, SERIOUS, MODERATE, LIGHT))


def derived(state: State, id: Id) -> dict[str, int | float | str | None]:
    fighter = Fighter.seen(state, id)
    return {
        "dice": fighter.dice,
        "move_m": fighter.move,
        "spell_bonus": fighter.spell_bonus,
        "max_spell_level": highest_level(fighter.state, fighter.score("power")),
        "health": fighter.sheet.health,
    }


def _score_warning(name: str, score: int) -> Text | None:
    if score < 1:
        return Text("{label} is under 1##budget", label=characteristic_label(name))
    return Text("Under 3, Agility gives no dice") if name == "agility" and score < 3 else None


def _school_warning(state: State, sheet: BudgetCharacter, school: School) -> Text | None:
    level = sheet.schools[school]
    return needs_power(state, level) if level and sheet.values.power < POWER_NEEDED[level].of(state) else None


def warnings(state: State, id: Id) -> list[Text]:
    sheet, own = state.read(id, BudgetCharacter), {fold(name) for name in settings(state).characteristics}
    found = [_score_warning(name, sheet.values[name]) for name in characteristics(state)]
    for school, label in SCHOOLS.items():
        if warning := _school_warning(state, sheet, school):
            found.append(Text("{who}: {what}", who=label, what=warning))
    unknown = {key: value for key, value in sheet.values.extra.items() if fold(key) not in own}
    return [*filter(None, found), *unknown_keys(replace(sheet, values=replace(sheet.values, extra=unknown)))]


def health_meter(sheet: BudgetCharacter, marks: bool = True) -> Meter:
    health, why = sheet.health, None
    if sheet.wounds:
        losses = (
            (ZONES[each.location].label if each.location else Text("Damage"), -each.loss) for each in sheet.wounds
        )
        why = explained((health_word(FULL), FULL), *losses)
    set_health = command("budget.set_health", character=sheet.id)
    word, alarming = health_word(health), health <= SERIOUS
    return Meter(HEALTH, health, FULL, word, set_health, why, MARKS if marks else (), alarming, percent(health))


def sheet_blocks(state: State, id: Id, paper: bool) -> Sheet:
    fighter = Fighter(state, state.read(id, BudgetCharacter), rested=True) if paper else Fighter.seen(state, id)
    sheet = fighter.sheet
    blank = paper and not sheet.name
    protections: list[Shield | Armour] = [*sheet.armour, *sheet.shields]
    protect = (
        LISTS["armour"].add_action(id),
        LISTS["shields"].add_action(id),
    )
    main: list[Block] = [
        ScoreGrid(Text("Characteristics"), tuple(_score(fighter, name) for name in characteristics(state)), columns=5),
        RowList(
            Text("Weapons: PR, FP, range, burst, magazine, length, weight") if blank else Text("Weapons"),
            tuple(weapon_row(fighter, weapon) for weapon in sheet.arsenal),
            (LISTS["weapons"].add_action(id),),
            spare_rows=1,
        ),
        RowList(
            Text("Armour and shields: PA, %, parts covered, bonus") if blank else Text("Armour and shields"),
            tuple(protection_row(fighter, item) for item in protections),
            protect,
            1,
        ),
    ]
    if has_magic(fighter) or not paper or blank:
        main.append(_magic(fighter, blank))
    meter = health_meter(sheet)
    if paper:
        meter = meter._replace(marks=tuple((mark, health_word(mark)) for mark, _ in MARKS))
    side: list[Block] = [TrackList(HEALTH, (meter,)), _body(fighter)]
    if not paper:
        harm = (
            Action(Text("Wound…##budget"), form=wound_form, args=(id,)),
            Action(Text("Bleeding…##budget"), form=bleeding_form, args=(id,)),
        )
        side.append(RowList(Text("For now"), tuple(_passing(fighter)), harm))
    join = Action(Text("Change##clan") if sheet.clan else Text("Join a clan"), form=membership_form, args=(id,))
    join = join._replace(place="menu") if sheet.clan else join
    clan = (Row(sheet.clan, level_text(sheet.clan_level)),) if sheet.clan else ()
    side.append(RowList(Text("Clan"), clan, (join,), spare_rows=0 if clan else 1))
    return Sheet(tuple(_headline(fighter)), tuple(main), tuple(side), reminders(state))


def _score(fighter: Fighter, name: str) -> Number:
    own, score = fighter.sheet.values[name], fighter.score(name)
    set_score = command("budget.set_characteristic", character=fighter.id, characteristic=name)
    detail: Label = SHORT.get(name, "") if score == own else f"→ {score}"
    why = fighter.why_score(name) if fighter.score_notes(name) else None
    roll = None if fighter.rested else Action(Text("Roll"), form=characteristic_form, args=(fighter.id, name))
    warning = _score_warning(name, own)
    return Number(characteristic_label(name), own, set_score, detail, warning, why, roll, actual=str(score))


def _headline(fighter: Fighter) -> Iterator[Figure]:
    sheet = fighter.sheet
    yield Figure(Text("Dice a round"), str(fighter.total), fighter.budget)
    why = explained((Text("Metres from SPD ({score} × 3)", score=fighter.score("speed")), fighter.move))
    yield Figure(
        Text("Move##noun budget"),
        metres(fighter.move),
        why.noting(Text("At most, in a round of danger"), *fighter.score_notes("speed")),
    )
    for target in (ON_DEFENCE, ON_ARMOUR, ON_INITIATIVE):
        flat, rolled = fighter.effects(target), fighter.armour_dice() if target == ON_ARMOUR else []
        if flat.terms or rolled:
            whole = reduce(Formula.plus, (dice for _, dice in rolled), Formula(flat=flat.value))
            notes = (Text("{label} {value}", label=label, value=dice.signed) for label, dice in rolled)
            yield Figure(COMMON_TARGETS[target], whole.signed.replace("-", "−"), flat.noting(*notes))
    give = Action(Text("Award experience##budget"), form=award_form, args=(fighter.id,))
    yield Figure(EXPERIENCE, str(sheet.experience), balance(sheet), give)


def _magic(fighter: Fighter, blank: bool) -> RowList:
    title = Text("Magic##budget")
    contest = Action(Text("POW test…"), form=power_form, args=(fighter.id,), place="menu")
    if not (blank or has_magic(fighter)):
        return RowList(title, (Row(Text("No magic"), needs_power(fighter.state, 0)),), (contest,))
    exhaustion = Action(Text("Exhaustion…##budget"), form=exhaustion_form, args=(fighter.id,))
    return RowList(title, tuple(_school_row(fighter, school) for school in SCHOOLS), (contest, exhaustion))


def _school_row(fighter: Fighter, school: School) -> Row:
    level, label = fighter.sheet.schools[school], SCHOOLS[school]
    ladder = Explained(
        notes=tuple(
            Text(
                "{who}: {what}",
                who=level_text(each),
                what=joined([_level_needs(fighter.state, each), allows(school, each)]),
            )
            for each in range(TOP + 1)
        )
    )
    pips = Pips(label, level, TOP, command("budget.set_school", character=fighter.id, school=school), why=ladder)
    if highest_level(fighter.state, fighter.score("power")) is None:
        return Row(label, pips=pips, warning=_school_warning(fighter.state, fighter.sheet, school))
    why = casting_bonus(fighter, school).noting(*ladder.notes)
    text = Text(
        "{roll} ≥ {target}", roll=formula_text(fighter.total, why.value), target=CASTING_TARGET[level].of(fighter.state)
    )
    figure = Figure(label, text, why, Action(Text("Cast##budget"), form=spell_form, args=(fighter.id, school)))
    return Row(label, allows(school, level), pips, figure, _school_warning(fighter.state, fighter.sheet, school))


def _level_needs(state: State, level: int) -> Text:
    return Text(
        "POW {score}, cast on {target}", score=POWER_NEEDED[level].of(state), target=CASTING_TARGET[level].of(state)
    )


def _body(fighter: Fighter) -> BodyFigure:
    sheet = fighter.sheet
    parts = []
    for location, zone in ZONES.items():
        armour = sheet.armour_on(location)
        rolls = ", ".join(map(str, rolls_for(fighter.state, location)))
        caption = joined([rolls, Text("PA {points}", points=armour.points) if armour else ""])
        lost = sum(wound.loss for wound in sheet.wounds if wound.location == location)
        label = Text("Organs##budget") if location == "organs" else zone.label
        parts.append(BodyPart(location, label, caption, percent(-lost) if lost else "", armour is not None))
    return BodyFigure(Text("Wounds"), tuple(parts))


def _passing(fighter: Fighter) -> Iterator[Row]:
    sheet, id = fighter.sheet, fighter.id
    if sheet.bleeding:
        stop = Action(Text("Stabilise##budget"), command("budget.set_bleeding", targets=[id]))
        bleed = Action(Text("Bleed for a round"), command("budget.bleed", character=id))
        yield Row(Text("Bleeding##budget"), Text("{value} % a round", value=sheet.bleeding), actions=(stop, bleed))
    for position, effect in enumerate(sheet.effects):
        if (left := effect.ends - now(fighter.state)) > 0:
            end = Action(REMOVE, command("budget.end_effect", character=id, position=position))
            yield Row(effect_label(effect), duration_text(left), actions=(end,))
    if left := exhaustion_left(fighter):
        end = Action(REMOVE, command("budget.exhaust", character=id))
        yield Row(Text("Exhausted##budget"), duration_text(left), actions=(end,))
    if left := rest_left(fighter):
        yield Row(Text("Rest before healing"), duration_text(left))
