"""The sheet as blocks, its derived values and its warnings."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from paravent.rules.core.kit.items import EDIT, REMOVE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.effect_index import effects_of
from paravent.rules.core.state.records import unknown_keys
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import (
    UNKNOWN,
    Block,
    Figure,
    FigureGrid,
    Meter,
    Number,
    Passage,
    PassageList,
    Row,
    RowList,
    ScoreGrid,
    Sheet,
    Tick,
    TrackList,
)
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.formula import parse, unreadable
from paravent.rules.core.words.text import Label, Text, joined
from paravent.rules.percentile.downtime import madness
from paravent.rules.percentile.downtime import sheet_forms as forms
from paravent.rules.percentile.downtime.development import tick
from paravent.rules.percentile.downtime.editing import ARMOUR_LIST, RESERVES, WEAPON_LIST, Reserve
from paravent.rules.percentile.downtime.occupation import choose_occupation, skill_budgets
from paravent.rules.percentile.downtime.recovery import recovery_text
from paravent.rules.percentile.downtime.sanity import daily_limit
from paravent.rules.percentile.model.bouts import FIXATION_NAMES
from paravent.rules.percentile.model.character import BACKGROUND, ROLL_COPIES, Investigator
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, INITIALS, STATED_NAMES, Values
from paravent.rules.percentile.model.levels import extra_dice_text, fractions
from paravent.rules.percentile.model.skills import SKILLS, Skill, effect_targets, label_of
from paravent.rules.percentile.views.reminders import REMINDERS

_FOLLOWING = {
    "hit_points": ("constitution", "size"),
    "magic_points": ("power",),
    "move": ("strength", "dexterity", "size"),
    "build": ("strength", "size"),
    "damage_bonus": ("strength", "size"),
    "attacks_per_round": ("dexterity",),
}
"""The characteristics behind each derived value."""
_BULK = Text("From Strength + Size")
_SOURCES = {
    "hit_points": Text("(Constitution + Size) ÷ 10"),
    "magic_points": Text("Power ÷ 5"),
    "move": Text("7, 8 or 9 by Strength and Dexterity against Size, less 1 a decade from 40"),
    "build": _BULK,
    "damage_bonus": _BULK,
    "attacks_per_round": Text("Dexterity ÷ {divisor}", divisor=50),
}


def derived(sheet: Investigator) -> dict[str, int | float | str | None]:
    return {
        "hit_points": sheet.max_hit_points,
        "magic_points": sheet.max_magic,
        "sanity": sheet.sanity,
        "dodge": sheet.effective("dodge"),
        "move": sheet.move,
        "build": sheet.build,
        "damage_bonus": sheet.damage_bonus.signed,
        "athletics": sheet.effective("athletics"),
        "shots_per_round": sheet.shots,
        "attacks_per_round": sheet.blows,
        "point_blank_m": sheet.point_blank,
        "chase_points": 5 * sheet.move,
    }


def _differs(sheet: Investigator, name: str) -> Text | None:
    if not sheet.disagrees(name):
        return None
    line = Text("{label} is stated as {stated}; the rules give {computed}.", label=STATED_NAMES[name])
    return line.using(stated=getattr(sheet.stated, name), computed=sheet.computed(name))


def _too_high(sheet: Investigator, key: str) -> Text | None:
    unusual = sheet.party and key != "size" and sheet.score(key) > 99
    return Text("{label} is above 99.", label=label_of(key)) if unusual else None


def _budgets(sheet: Investigator) -> Iterator[Figure]:
    line = Text("{label}: {spent} {spent:point|points} spent of {total}.")
    for label, spent, total, change in skill_budgets(sheet):
        over = line.using(label=label, spent=spent.value, total=total) if spent.value > total else None
        yield Figure(label, f"{spent.value} / {total}", spent if spent.terms else None, change, over)


def _is_being_made(sheet: Investigator) -> bool:
    """Its points are of no interest once they are all spent, or its skills grow by play."""
    return sheet.party and not sheet.ledger and any(budget.left for budget in skill_budgets(sheet))


def warnings(sheet: Investigator) -> list[Text]:
    found = [_differs(sheet, name) for name in STATED_NAMES]
    found += [_too_high(sheet, key) for key in (*CHARACTERISTICS, *(skill.key for skill in sheet.skills))]
    found += [budget.warning for budget in _budgets(sheet)]
    found += [unreadable(dice) for name, dice in sheet.dice.items() if name not in sheet.rolls]
    found += [unreadable(weapon.damage) for weapon in sheet.weapons if weapon.dice is None]
    if (bonus := sheet.stated.damage_bonus) and parse(bonus) is None:
        found.append(unreadable(bonus))
    return [*filter(None, found), *unknown_keys(sheet)]


def _behind(sheet: Investigator, *names: str) -> list[Text]:
    """The effects on those characteristics."""
    terms = ((name, term) for name in names for term in sheet.effects_on(name).terms)
    line = Text("{who}: {what}")
    return [
        line.using(who=label, what=Text("{label} {value:+}", label=CHARACTERISTICS[name], value=value))
        for name, (label, value) in terms
    ]


def _dice_on(sheet: Investigator, key: str) -> list[Text]:
    """The dice that effects always give to a skill."""
    terms = (term for on in effect_targets(key) for term in effects_of(sheet).terms(on).terms)
    return [Text("{who}: {what}", who=label, what=extra_dice_text(dice)) for label, dice in terms]


def _why_skill(sheet: Investigator, key: str) -> Explained:
    why = sheet.terms(key)
    return why.plus_all(sheet.effects_on(key)).noting(*_dice_on(sheet, key)) if effects_of(sheet).totals else why


def _in_effect(typed: int, score: int) -> str:
    """Its half and its fifth, after the score itself when effects change it."""
    return fractions(score) if score == typed else f"→\u00a0{score} ({fractions(score)})"


def gauge(sheet: Investigator, reserve: Reserve) -> Meter:
    """The bare figures, as players may see them."""
    label = RESERVES[reserve]
    if reserve == "hit_points":
        return Meter(label, sheet.hit_points, sheet.max_hit_points, alarming=sheet.major_wound or sheet.is_out)
    if reserve == "magic":
        return Meter(label, sheet.magic, sheet.max_magic)
    if reserve == "sanity":
        return Meter(label, sheet.sanity or 0, sheet.max_sanity, alarming=sheet.madness != "none")
    return Meter(label, sheet.fatigue, sheet.hit_points, alarming=sheet.is_exhausted)


def meter(sheet: Investigator, reserve: Reserve, paper: bool = False) -> Meter:
    bare, typed = gauge(sheet, reserve), command("percentile.set_reserve", character=sheet.id, reserve=reserve)
    if reserve == "hit_points":
        effects = sheet.effects_through(
            _FOLLOWING[reserve] if sheet.stated.hit_points is None else (), attrgetter(reserve)
        )
        why = explained((bare.label, bare.total - effects.value)).plus_all(effects)
        why = why.plus(Text("Damage"), bare.value - bare.total)
        return bare._replace(word=sheet.state_word, set=typed, why=why)
    if reserve == "fatigue":
        word = Text("Collapsed") if sheet.collapsed else Text("Exhausted##percentile") if bare.alarming else ""
        return bare._replace(word=word, set=typed, why=Explained(notes=(recovery_text(sheet),)))
    if reserve == "magic":
        return bare._replace(set=typed)
    if paper:  # A filled-in sheet gives the sum of an evening, which is no single loss.
        word = madness.MADNESS_NAMES[sheet.madness] if bare.alarming else ""
        return bare._replace(word=word, set=typed.using(correction=True))
    word = madness.madness_text(sheet) if bare.alarming else ""
    return bare._replace(word=word, set=typed.using(ask=True), why=Explained(notes=tuple(_about_sanity(sheet))))


def _about_sanity(sheet: Investigator) -> Iterator[Text]:
    if sheet.stated.sanity is None and sheet.sanity_base is None and not sheet.sanity_lost:
        yield Text("It follows Power until it is first rolled or changed")
    yield Text("{lost} lost today: {limit} bring indefinite madness", lost=sheet.lost_today, limit=daily_limit(sheet))
    yield Text("A lower figure typed here is a loss, and a higher one a correction")


def _luck_box(sheet: Investigator) -> Meter:
    luck, typed = sheet.values["luck"], command("percentile.set_value", character=sheet.id, name="luck")
    return Meter(CHARACTERISTICS["luck"], luck, luck, set=typed, text=str(luck))


def _rolling(sheet: Investigator, key: str, weapon: str = "") -> Action:
    return Action(forms.ROLL, form=forms.trial_form, args=(sheet.id, key, weapon))


def _characteristics(sheet: Investigator) -> Iterator[Number]:
    for name, label in CHARACTERISTICS.items():
        value, typed = sheet.values[name], command("percentile.set_value", character=sheet.id, name=name)
        effects = sheet.effects_on(name)
        detail = "—" if getattr(sheet.values, name) is None else _in_effect(value, value + effects.value)
        why = sheet.terms(name).plus_all(effects) if effects.terms else None
        number = Number(label, value, typed, detail, _too_high(sheet, name), why, _rolling(sheet, name))
        yield number._replace(actual=str(value + effects.value))


def as_players_know(skills: list[Skill]) -> Iterator[Skill]:
    """Without the ticks of secret rolls, nor a line that is only there for one."""
    for skill in skills:
        known = replace(skill, ticked=False, hushed=False) if skill.hushed else skill
        if not skill.hushed or known != Skill(name=skill.name, speciality=skill.speciality):
            yield known


def listed_skills(sheet: Investigator) -> list[str]:
    usual = [key for key, known in SKILLS.items() if known.common] if sheet.party else ["athletics", "brawl", "dodge"]
    named = {skill.name for skill in sheet.skills}
    return [*dict.fromkeys([*(skill.key for skill in sheet.skills), *(key for key in usual if key not in named)])]


def skill_list(sheet: Investigator, paper: bool) -> RowList:
    add = [Action(Text("Add a skill"), form=forms.skill_form, args=(sheet.id,))]
    add += [choose_occupation(sheet.id)] * (sheet.party and not paper)
    return RowList(Text("Skills"), tuple(_skills(sheet, paper)), tuple(add), columns=2, alphabetical=True)


def _skills(sheet: Investigator, paper: bool) -> Iterator[Row]:
    if paper and any(skill.hushed for skill in sheet.skills):
        sheet = replace(sheet, skills=list(as_players_know(sheet.skills)))
    own, is_new = {skill.key for skill in sheet.skills}, not paper and _is_being_made(sheet)
    has_boxes = paper or sheet.party or any(skill.ticked for skill in sheet.skills)
    for key in listed_skills(sheet):
        label, score, why = label_of(key), sheet.score(key), _why_skill(sheet, key)
        actions = [Action(EDIT, form=forms.skill_form, args=(sheet.id, key))]
        actions += [Action(REMOVE, command("percentile.remove", character=sheet.id, kind="skills", name=key))] * (
            key in own
        )
        typed = command("percentile.set_score", character=sheet.id, skill=key)
        number = Number(label, score, typed, why=why, actual=str(max(0, why.value)))
        figure = Figure(label, _in_effect(score, max(0, why.value)), why, _rolling(sheet, key))
        warning = None if paper else _too_high(sheet, key) or (_differs(sheet, key) if key == "dodge" else None)
        skill = sheet.skill(key)
        name = label if paper else label_of(skill.name)
        detail: Label = "" if paper else skill.speciality
        if is_new and skill.occupational:
            detail = joined([detail, Text("occupation##skill")])
        yield Row(name, detail, number, figure, warning, tuple(actions), tick(sheet, skill) if has_boxes else None)


def _gear(sheet: Investigator, paper: bool) -> Iterator[Row]:
    for weapon in sheet.arsenal:
        why = _why_skill(sheet, weapon.skill) if weapon.score is None else explained((Text("Own score"), weapon.score))
        details: list[Label] = [weapon.damage + sheet.bonus_text(weapon)]
        details += [Text("Impales")] * weapon.impales + [f"{weapon.range_m} m"] * bool(weapon.range_m) + [weapon.notes]
        details += [Text("Jammed##percentile")] * weapon.jammed
        if not paper and weapon.capacity:
            details.append(Text("holds {count}", count=weapon.capacity))
        load = command("percentile.set_loaded", character=sheet.id, weapon=weapon.name)
        rounds = (
            None
            if weapon.loaded is None
            else Number(Text("Ammunition##percentile"), weapon.loaded, load, f"/ {weapon.capacity}")
        )
        figure = Figure(weapon.label, f"{why.value} ({fractions(why.value)})", why, _rolling(sheet, "", weapon.name))
        warning = unreadable(weapon.damage) if weapon.dice is None else None
        yield Row(weapon.label, joined(details), rounds, figure, warning, WEAPON_LIST.actions(sheet, weapon))
    for armour in sheet.armour:
        details = [Text("armour {bonus}", bonus=armour.points) if armour.points or not armour.effects else ""]
        details += ["" if armour.worn else Text("not worn")]
        yield Row(armour.label, joined(details), actions=ARMOUR_LIST.actions(sheet, armour))


def _figures(sheet: Investigator) -> Iterator[Figure]:
    values, state = derived(sheet), Action(Text("Stated values"), form=forms.stated_form, args=(sheet.id,))
    for name, source in _SOURCES.items():
        effects = _behind(sheet, *_FOLLOWING[name]) if getattr(sheet.stated, name) is None else []
        why = Explained(notes=(source, *effects, Text("Click to state another value")))
        yield Figure(STATED_NAMES[name], str(values[name]).replace("-", "−"), why, state, _differs(sheet, name))
    if sheet.party or any(weapon.kind != "melee" for weapon in sheet.weapons):
        effects = _behind(sheet, "dexterity")
        why = Explained(notes=(Text("Dexterity ÷ {divisor}", divisor=20), *effects))
        yield Figure(Text("Shots a round"), str(sheet.shots), why)
        why = Explained(notes=(Text("Dexterity ÷ {divisor}", divisor=10), *effects))
        yield Figure(Text("Point blank##percentile"), Text("under {metres} m", metres=sheet.point_blank), why)
    yield Figure(Text("Chase points"), str(5 * sheet.move), Explained(notes=(Text("Move × 5"),)))


def _table_rows(state: State, sheet: Investigator) -> Iterator[Row]:
    id = sheet.id
    if sheet.sanity:
        yield Row(Text("Sanity check"), button=Action(forms.ROLL, form=forms.sanity_form, args=(id,)))
    if sheet.bout_rounds or sheet.madness != "none":
        detail = madness.bout_text(state, sheet) if sheet.bout_rounds else ""
        yield Row(
            madness.BOUT, detail, button=Action(EDIT if detail else forms.ROLL, form=madness.bout_form, args=(id,))
        )
    if sheet.unnamed:
        yield Row(FIXATION_NAMES[sheet.unnamed], button=madness.name_fixation(sheet)._replace(label=Text("Name it")))
    if sheet.sanity is not None and (sheet.sanity_lost > 0 or sheet.madness != "none"):
        yield Row(Text("Regain sanity"), button=Action(forms.ROLL, form=forms.restore_form, args=(id,)))
    if sheet.dying:
        yield Row(Text("Cling to life"), button=Action(forms.ROLL, command("percentile.cling", character=id)))
    yield Row(Text("Give care"), button=Action(forms.ROLL, form=forms.care_form, args=(id,)))
    yield Row(Text("Wounds, madness"), button=Action(EDIT, form=forms.state_form, args=(id,)))
    is_unplayed = not (sheet.ledger or sheet.damage or sheet.sanity_lost or sheet.sanity_base is not None)
    if is_unplayed and (sheet.dice or all(sheet.values[name] == Values()[name] for name in INITIALS)):
        anew = Action(Text("Replace all##characteristics"), command("percentile.roll_values", character=id))
        yield Row(Text("Random characteristics"), button=anew)
    if sheet.dice and sheet.owner is None:
        dice = [
            Text("{label} {value}", label=INITIALS.get(name, CHARACTERISTICS[name]), value=roll.text)
            for name, roll in sheet.rolls.items()
        ]
        each_copy = Tick(ROLL_COPIES, sheet.rolls_copies, command("percentile.roll_copies", character=id))
        yield Row(Text("Roll each copy"), joined(dice), tick=each_copy)


def sheet_blocks(state: State, sheet: Investigator, paper: bool) -> Sheet:
    id = sheet.id
    age = Number(Text("Age"), sheet.values["age"], command("percentile.set_value", character=id, name="age"))
    age = age._replace(text="" if age.value else UNKNOWN)
    add_gear = (
        WEAPON_LIST.add_action(id),
        ARMOUR_LIST.add_action(id),
    )
    headings: dict[str, Label] = {
        **(BACKGROUND if sheet.party else {}),
        **{key: BACKGROUND.get(key, key) for key in sheet.background},
    }
    passages = tuple(
        Passage(label, sheet.background.get(key, ""), command("percentile.set_background", character=id, heading=key))
        for rank, (key, label) in enumerate(headings.items())
        if not paper or rank < 6 or sheet.background.get(key)
    )
    pencil_luck = paper and sheet.party and sheet.values.luck is not None
    scores = [*_characteristics(sheet), age]
    if pencil_luck:  # It has its box beside the reserves, and Age takes the tall cell at the end of the row.
        scores = [*scores[:4], age, *scores[4:8]]
    main: list[Block] = [
        ScoreGrid(Text("Characteristics##percentile"), tuple(scores), 5 if paper else 4),
        RowList(Text("Gear"), tuple(_gear(sheet, paper)), add_gear, 2),
        skill_list(sheet, paper),
    ]
    main += [PassageList(Text("Background##percentile"), passages)] * bool(passages)
    meters = tuple(meter(sheet, name, paper) for name in RESERVES if name != "sanity" or sheet.sanity is not None)
    meters += (_luck_box(sheet),) * pencil_luck
    side: list[Block] = [
        TrackList(Text("State##health"), meters),
        FigureGrid(Text("Derived values##percentile"), tuple(_figures(sheet)), 1),
    ]
    if not paper:
        side.insert(1, RowList(Text("At the table"), tuple(_table_rows(state, sheet))))
    headline = tuple(_budgets(sheet)) if not paper and _is_being_made(sheet) else ()
    if sheet.sanity_loss:
        seeing = Action(Text("Sanity check"), form=forms.sanity_form, args=(None, sheet.sanity_loss))
        headline += (Figure(Text("Sanity loss"), sheet.sanity_loss, action=seeing),)
    return Sheet(headline, tuple(main), tuple(side), REMINDERS)
