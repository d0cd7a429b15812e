"""The character sheet, as blocks."""

from collections.abc import Iterator

from paravent.rules.core.kit.items import EDIT, REMOVE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_DAMAGE
from paravent.rules.core.state.records import unknown_keys
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import (
    Figure,
    FigureGrid,
    Pips,
    Row,
    RowList,
    ScoreGrid,
    Sheet,
    Track,
    TrackList,
)
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text, dice_text, joined, lowered
from paravent.rules.pool.downtime.editing import ARMOUR_LIST, WEAPON_LIST, budget_form, skill_form
from paravent.rules.pool.downtime.learning import SLOTS
from paravent.rules.pool.downtime.tending import CARING_SKILLS, care_form
from paravent.rules.pool.fight.fear import resistance_form
from paravent.rules.pool.model.attributes import ATTRIBUTES, HUMAN_BEST, INITIATIVE, Pair, pair_text, range_warning
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.fighter import Fighter, Pool, points_text, strength_warning
from paravent.rules.pool.model.gear import WEAPONS, Armour, Weapon
from paravent.rules.pool.model.levels import point_buy
from paravent.rules.pool.model.skills import DEGREE_NAMES, MASTER, SKILLS, Skill, skill_label
from paravent.rules.pool.model.wounds import (
    BOXES,
    DAMAGE_NAMES,
    SEVERITY_NAMES,
    TRACK_OF,
    TRACKS,
    Damage,
    Severity,
    TrackName,
)
from paravent.rules.pool.rolls.attempts import pool_reasons
from paravent.rules.pool.views.care_sheet import care_blocks
from paravent.rules.pool.views.learning_view import study_bars
from paravent.rules.pool.views.reminders import reminders
from paravent.rules.pool.views.thing_sheet import armour_figure, reshaped
from paravent.rules.pool.views.trial_form import trial_form

PENALTY_MARKS: tuple[tuple[int, Label], ...] = ((1, "−1"), (2, "−2"), (4, "−4"), (6, "×"))
PENALISED: dict[TrackName, Text] = {
    "health": Text("Comes off physical actions"),
    "consciousness": Text("Comes off physical and mental actions"),
    "mind": Text("Comes off mental actions"),
}


def derived(state: State, id: Id) -> dict[str, int | float | str | None]:
    fighter = Fighter.seen(state, id)
    return {
        "initiative": fighter.sheet.initiative,
        **{f"resist_{damage}": fighter.resistance(track).dice.value for damage, track in TRACK_OF.items()},
        "points": point_buy(state, fighter.sheet).value,
        "luck_left": fighter.sheet.luck_left,
        **{f"wounds_{track}": fighter.sheet.wound_points(track) for track in TRACKS},
        **({"hit_points": body.total} if (body := fighter.sheet.body) else {}),
        **({"members": crowd.members, "hit_points": crowd.total("health")} if (crowd := fighter.sheet.crowd) else {}),
    }


def warnings(state: State, id: Id) -> list[Text]:
    sheet = state.read(id, PoolCharacter)
    found = [
        range_warning(attribute, sheet.values[attribute]) for attribute in ATTRIBUTES if not (sheet.body or sheet.crowd)
    ]
    found.append(_budget_warning(sheet, point_buy(state, sheet).value))
    gear: list[Weapon | Armour] = [*sheet.weapons, *sheet.armour]
    for item in gear:
        if warning := _gear_warning(sheet, item):
            found.append(Text("{who}: {what}", who=item.label, what=warning))
    if len(sheet.studies) > SLOTS:
        found.append(Text("More than three subjects are being learnt"))
    return [*filter(None, found), *unknown_keys(sheet)]


def _budget_warning(sheet: PoolCharacter, points: int) -> Text | None:
    if sheet.budget is None or points <= sheet.budget:
        return None
    return Text("{count} {count:point|points} over the budget", count=points - sheet.budget)


def _gear_warning(sheet: PoolCharacter, item: Weapon | Armour) -> Text | None:
    if isinstance(item, Weapon):
        return strength_warning(item) if sheet.too_weak_for(item) else None
    too_heavy = item.worn and sheet.too_frail_for(item)
    return Text("Needs Constitution {score}: one die fewer", score=2 * item.bonus) if too_heavy else None


def sheet_blocks(state: State, id: Id, paper: bool) -> Sheet:
    fighter = Fighter(state, state.read(id, PoolCharacter), rested=True) if paper else Fighter.seen(state, id)
    sheet = fighter.sheet
    scores = tuple(
        Pips(
            label,
            sheet.values[name],
            HUMAN_BEST,
            command("pool.set_attribute", character=id, attribute=name),
            Text("→ {score}##pool", score=why.value) if why.terms[1:] else "",
            None if sheet.body or sheet.crowd else range_warning(name, sheet.values[name]),
            why if why.terms[1:] else None,
            str(why.value),
        )
        for name, label in ATTRIBUTES.items()
        for why in [fighter.score(name)]
    )
    luck = Track(
        Text("Spent"),
        min(sheet.luck_spent, sheet.score("luck")),
        sheet.score("luck"),
        Text("{count} left", count=sheet.luck_left),
        command("pool.set_luck_spent", character=id),
        _luck_left(fighter),
        harmful=False,
    )
    own = {skill.name for skill in sheet.skills}
    natural = tuple(
        _pool_figure(known.label, fighter.skill_pool(name), _rolling(id, name))
        for name, known in SKILLS.items()
        if known.natural and name not in own
    )
    resistances = tuple(_resistance(fighter, damage) for damage in TRACK_OF)
    add_skill = Action(Text("Add a skill"), form=skill_form, args=(id,))
    add_gear = (
        WEAPON_LIST.add_action(id),
        ARMOUR_LIST.add_action(id),
    )
    usual = Sheet(
        tuple(_headline(fighter)),
        (
            ScoreGrid(Text("Attributes"), (*scores[:4], scores[8], *scores[4:8]), columns=5),
            RowList(
                Text("Skills"),
                tuple(_skill_row(fighter, skill) for skill in sheet.skills),
                (add_skill,),
                3,
                MASTER,
                alphabetical=True,
            ),
            RowList(Text("Gear"), tuple(_gear_rows(fighter)), add_gear, 2),
            FigureGrid(Text("Natural skills"), natural, 3 if paper else 2, alphabetical=True),
        ),
        (
            TrackList(Text("Wounds"), tuple(wound_track(sheet, track) for track in TRACKS)),
            *care_blocks(state, sheet, paper),
            *([TrackList(Text("Luck"), (luck,))] if luck.total or not (sheet.body or sheet.crowd) else []),
            FigureGrid(Text("Resistance"), (*resistances, *armour_figure(fighter)), columns=1),
            study_bars(fighter),
        ),
        reminders(state),
    )
    return reshaped(fighter, usual, paper) if sheet.body or sheet.crowd else usual


def _resistance(fighter: Fighter, damage: Damage) -> Figure:
    track = TRACK_OF[damage]
    label = Text("{before} → {after}", before=DAMAGE_NAMES[damage], after=TRACKS[track].label)
    dice, rolling = (
        fighter.resistance(track).dice,
        Action(Text("Roll"), form=resistance_form, args=(fighter.id, damage)),
    )
    return Figure(label if fighter.sheet.is_alive else DAMAGE_NAMES[damage], dice_text(dice.value), dice, rolling)


def _luck_left(fighter: Fighter) -> Explained:
    luck = fighter.score("luck")
    return luck.plus(Text("Spent"), fighter.sheet.luck_left - luck.value)


def _headline(fighter: Fighter) -> Iterator[Figure]:
    sheet, id = fighter.sheet, fighter.id
    why = fighter.initiative.noting(Text("Action points gained each round"))
    if fighter.fight:
        why = why.noting(Text("Has {points}", points=points_text(fighter.place.points)))
    yield Figure(Text("Initiative"), str(sheet.initiative), why, _rolling(id, "", INITIATIVE))
    if not fighter.rested:
        left = f"{sheet.luck_left} / {sheet.score('luck')}"
        yield Figure(Text("Luck"), left, _luck_left(fighter), _rolling(id, "", ("luck", "luck")))
    points = point_buy(fighter.state, sheet)
    total = str(points.value) if sheet.budget is None else f"{points.value} / {sheet.budget}"
    set_budget = Action(Text("Set a budget"), form=budget_form, args=(id,))
    yield Figure(Text("Points"), total, points, set_budget, _budget_warning(sheet, points.value))


def wound_track(sheet: PoolCharacter, track: TrackName) -> Track:
    rules, set_boxes = TRACKS[track], command("pool.set_track", character=sheet.id, track=track)
    if not sheet.lost(track):
        return Track(rules.label, 0, BOXES, rules.word(Severity.NONE), set_boxes, None, PENALTY_MARKS)
    wounds = [wound.points for wound in sheet.wounds if wound.track == track and wound.points]
    level = sheet.wound_level(track)
    word, why = rules.word(level), explained(*((SEVERITY_NAMES[Severity.of(points)], points) for points in wounds))
    why = why.plus(Text("Sequelae"), sheet.lost(track) - sum(wounds))
    if level not in (Severity.NONE, Severity.FATAL):
        word = Text("{word}, {dice:+}", word=word, dice=-level)
        why = why.noting(Text("{who}: {what:lower}", who=dice_text(-level), what=PENALISED[track]))
    return Track(rules.label, why.value, BOXES, word, set_boxes, why if why.terms else None, PENALTY_MARKS)


def _rolling(id: Id, skill: str, pair: Pair | None = None) -> Action:
    return Action(Text("Roll"), form=trial_form, args=(id, skill, pair))


def _pool_figure(label: Label, pool: Pool, action: Action | None) -> Figure:
    dice, rerolls = max(pool.dice.value, 0), pool.rerolls.value
    text = Text("{dice} ↺{rerolls}", dice=dice_text(dice), rerolls=rerolls) if rerolls else dice_text(dice)
    why = pool.dice._replace(notes=(*pool_reasons(pool)[1:], *filter(None, [pool.barred])))
    return Figure(label, text, why, action)


def _skill_row(fighter: Fighter, skill: Skill) -> Row:
    id, label = fighter.id, skill_label(skill.name)
    degree = Pips(
        label,
        skill.level,
        MASTER,
        command("pool.set_degree", character=id, skill=skill.name),
        DEGREE_NAMES[skill.degree],
    )
    actions = (
        Action(EDIT, form=skill_form, args=(id, skill.name)),
        Action(REMOVE, command("pool.remove_skill", character=id, name=skill.name)),
        *[Action(Text("Give care…"), form=care_form, args=((), None, None, id))] * (skill.name in CARING_SKILLS),
    )
    figure = _pool_figure(label, fighter.skill_pool(skill.name), _rolling(id, skill.name))
    return Row(label, pair_text(skill.attributes), degree, figure, actions=actions)


def _gear_rows(fighter: Fighter) -> Iterator[Row]:
    sheet, id = fighter.sheet, fighter.id
    for weapon in sheet.arsenal:
        label, known = weapon.label, WEAPONS.get(weapon.name)
        damage = Text("{bonus:+} {damage:lower}", bonus=weapon.bonus, damage=DAMAGE_NAMES[weapon.damage])
        details = [damage, Text("{cost} AP", cost=weapon.cost)]
        bonus = explained((label, weapon.bonus)).plus_all(fighter.effects(ON_DAMAGE, weapon=weapon))
        if bonus.terms[1:]:
            details[0] = Text("{damage}, {bonus:+} with effects", damage=damage, bonus=bonus.value)
        if (skill := fighter.weapon_skill(weapon)).degree == "unskilled":
            details.append(lowered(DEGREE_NAMES[skill.degree]))
        elif known and known.supplied and known.fields["bonus"] == weapon.bonus and not fighter.rested:
            details.append(Text("supplied"))
        roll = Action(Text("Roll"), form=trial_form, args=(id, "", None, 0, weapon.name))
        figure = _pool_figure(label, fighter.weapon_pool(weapon), roll)
        if figure.why and bonus.terms[1:]:
            figure = figure._replace(
                why=figure.why.noting(bonus.equation(Text("Fixed bonus {bonus:+}", bonus=bonus.value)))
            )
        yield Row(
            label, joined(details), None, figure, _gear_warning(sheet, weapon), WEAPON_LIST.actions(sheet, weapon)
        )
    for armour in sheet.armour:
        details = [Text("armour {bonus}", bonus=armour.bonus)]
        if armour is not sheet.protection:
            details.append(Text("does not stack") if armour.worn else Text("not worn"))
        yield Row(
            armour.label,
            joined(details),
            warning=_gear_warning(sheet, armour),
            actions=ARMOUR_LIST.actions(sheet, armour),
        )
