"""Describing a spell: its form, and the command that declares it in a fight or casts it at once outside one."""

from collections.abc import Sequence

from paravent.rules.budget import casting, declaring, rounds
from paravent.rules.budget.attacks import NEGATIVE
from paravent.rules.budget.characteristics import SHORT, Count, Score, characteristic_label
from paravent.rules.budget.dice import dice_text
from paravent.rules.budget.encounter import Act, Dice, Spell, Stance, running
from paravent.rules.budget.fields import AT_ONCE, AUTOMATIC, DISTANCE, MODIFIER, STANCE, company, yes_or_no
from paravent.rules.budget.fighter import Fighter, forbid
from paravent.rules.budget.schools import SCHOOLS, TOP, Level, School, school_level
from paravent.rules.budget.settings import characteristics, known_characteristic
from paravent.rules.budget.spell_limits import problems
from paravent.rules.core.campaign_rules import required_name
from paravent.rules.core.commands import command, rule
from paravent.rules.core.encounter_rules import names_of
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.forms import FORCE, Choice, Field, Form, choices
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.core.world import State


@rule("budget.cast")
def cast(
    table: Table,
    actor: Id,
    school: School,
    level: Level = 0,
    dice: Dice | None = None,
    what: str = "",
    targets: list[Id] | None = None,
    second: School | None = None,
    second_level: Level = 0,
    resisted: bool | None = None,
    modifier: Modifier = 0,
    distance: float | None = None,
    stance: Stance | None = None,
    precision: Modifier | None = None,
    power: Count | None = None,
    unerring: bool = False,
    characteristic: str = "",
    amount: Score | None = None,
    duration: Count = 0,
    weight: float = 0.0,
    agility: Count | None = None,
    strength: Count | None = None,
    resistance: Count | None = None,
    speed: Count | None = None,
    creature_power: Count | None = None,
    special: Count = 0,
    intelligent: bool = False,
    at_once: bool = False,
    force: bool = False,
) -> None:
    """Without targets, a spell is on its caster or on things. `duration` is in rounds."""
    caster = Fighter.seen(table, actor)
    caster = declaring.declarer(table, actor) if caster.place else caster
    scores = (agility, strength, resistance, speed, creature_power)
    aimed = [] if school == "summoning" else [Fighter.seen(table, id).id for id in dict.fromkeys(targets or ())]
    spell = Spell(
        school=school,
        level=level,
        second=second if second != school else None,
        second_level=second_level,
        targets=aimed or ([actor] if school == "healing" else []),
        resisted=resisted,
        precision=precision,
        power=power,
        unerring=unerring,
        characteristic=characteristic and known_characteristic(table, characteristic),
        amount=amount,
        rounds=duration,
        weight=weight,
        scores=[min(score or 0, 999) for score in scores] if any(score is not None for score in scores) else [],
        special=special,
        intelligent=intelligent,
    )
    act = Act(kind="spell", dice=dice or max(1, caster.free), modifier=modifier, stance=stance, forced=force)
    act.spell, act.what = spell, required_name(what) if school == "summoning" else what.strip()
    if weight < 0:
        raise Refused(NEGATIVE)
    if school == "damage":
        names_of(table, aimed)
        act.metres = declaring.distance_to(table, caster, aimed[0], distance)
    for problem in problems(caster, act, spell):
        forbid(table, problem, force)
    if caster.place:
        _declare(table, caster, act, spell, at_once)
        return
    if act.dice > caster.dice:
        forbid(table, Text("{who} has only {dice} left for this", who=caster.who, dice=dice_text(caster.dice)), force)
    table.title = Text("{who} casts {spell}", who=caster.who, spell=casting.spell_text(spell))
    casting.cast(table, actor, act, spell)


def _declare(table: Table, caster: Fighter, act: Act, spell: Spell, at_once: bool) -> None:
    if any(other.spell for other in caster.plan):
        forbid(table, Text("One spell a round."), act.forced)
    declaring.deal(table, caster, [act], act.forced)
    what = Text("{label} ({value})", label=casting.spell_text(spell), value=dice_text(act.dice))
    if spell.school == "damage" and running(table).find(spell.targets[0]):
        caster.seat.target = spell.targets[0]
        if not spell.targets[1:]:
            act.target, act.on_fallen = spell.targets[0], Fighter.seen(table, spell.targets[0]).sheet.is_out
    declaring.announce(table, caster, what, *casting.spell_reasons(caster, act, spell))
    if at_once:
        rounds.resolve_fighter(table, caster.id)


def spell_form(state: State, id: Id, school: School | None = None, selected: Sequence[Id] = ()) -> Form:
    caster = Fighter.seen(state, id)
    learnt = caster.sheet.schools
    school = school or max(SCHOOLS, key=lambda each: learnt[each])

    def usual_targets(of: School) -> list[Id]:
        kind = of in ("boost", "healing", "metamorphosis")
        side = caster.place.side if caster.place else None
        return [each for each in selected if not side or kind == (running(state).combatant(each).side == side)]

    def only(*schools: School) -> tuple[str, tuple[School, ...]]:
        return ("school", schools)

    offered = tuple(
        Choice(each, school_level(each, learnt[each]), fills={"level": learnt[each], "targets": usual_targets(each)})
        for each in SCHOOLS
    )
    levels = choices((level, str(level)) for level in range(TOP + 1))
    raised = [*((name, characteristic_label(name)) for name in characteristics(state)), ("", Text("A passing skill"))]
    by_table, damage, summoning = Text("By the table"), only("damage"), only("summoning")
    timed = only("boost", "levitation", "necromancy", "metamorphosis", "influence")
    aimed = only(*(each for each in SCHOOLS if each != "summoning"))
    creature = {**{name: label for name, label in SHORT.items() if name != "power"}, "creature_power": SHORT["power"]}
    fields = (
        Field("school", Text("School##budget"), "choice", school, offered),
        Field("level", Text("Level##budget"), "choice", learnt[school], levels, half=True),
        Field("dice", Text("Dice##budget"), "number", hint=Text("All: {count}", count=caster.free), half=True),
        Field("what", Text("Effect, or creature’s name"), "text", "", hint=Text("In the player’s words")),
        Field("targets", Text("On whom"), "many", usual_targets(school), company(state, id), when=aimed, aimed=True),
        DISTANCE._replace(when=damage),
        STANCE._replace(when=damage),
        Field(
            "characteristic",
            Text("Characteristic##budget"),
            "choice",
            "agility",
            choices(raised),
            when=only("boost"),
            half=True,
        ),
        Field(
            "amount",
            Text("Points (− for a penalty)"),
            "number",
            hint=by_table,
            when=only("boost"),
            half=True,
            signed=True,
        ),
        Field("weight", Text("Weight, kg"), "number", hint=by_table, when=only("levitation"), half=True),
        Field("duration", Text("Rounds (6 a minute)"), "number", hint=AUTOMATIC, when=timed, half=True),
        *(Field(name, label, "number", hint=AUTOMATIC, when=summoning, half=True) for name, label in creature.items()),
        Field("special", Text("Points in special skills"), "number", hint="0", when=summoning, half=True),
        Field("intelligent", Text("Intelligent"), "flag", False, when=summoning, advanced=True),
        Field(
            "precision",
            Text("Precision (PR)"),
            "number",
            hint=by_table,
            when=damage,
            advanced=True,
            half=True,
            signed=True,
        ),
        Field("power", Text("Power (FP)"), "number", hint=by_table, when=damage, advanced=True, half=True),
        Field("unerring", Text("Hits by itself"), "flag", False, when=damage, advanced=True),
        Field(
            "second",
            Text("Second school"),
            "choice",
            None,
            choices([(None, Text("None##school")), *SCHOOLS.items()]),
            advanced=True,
            half=True,
        ),
        Field(
            "second_level",
            Text("Level##budget"),
            "choice",
            0,
            levels,
            when=("second", tuple(SCHOOLS)),
            advanced=True,
            half=True,
        ),
        yes_or_no("resisted", Text("POW test##budget"))._replace(when=aimed),
        MODIFIER,
        *([AT_ONCE] if caster.place else []),
        FORCE,
    )
    submit = Text("Declare##budget") if caster.place else Text("Cast##budget")
    title = Text("{who} casts a spell", who=caster.sheet.name)
    return Form(title, command("budget.cast", actor=id), fields, submit, "school")


def power_form(state: State, id: Id, target: Id | None = None) -> Form:
    others = tuple(choice for choice in company(state, id) if choice.value != id)
    if not others:
        raise Refused(Text("A POW test takes two characters."))
    learnt = Fighter.seen(state, id).sheet.schools
    fields = (
        Field(
            "target",
            Text("Target"),
            "choice",
            target if target not in (None, id) else others[0].value,
            others,
            aimed=True,
        ),
        Field(
            "school",
            Text("School##budget"),
            "choice",
            max(SCHOOLS, key=lambda each: learnt[each]),
            choices(SCHOOLS),
            half=True,
        ),
        MODIFIER._replace(advanced=False),
    )
    title = Text("POW test of {who}", who=state.character(id).name)
    return Form(title, command("budget.oppose", caster=id), fields, Text("Roll"))
