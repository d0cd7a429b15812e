"""The forms of the sheet, the board and the reference table."""

from collections.abc import Iterable

from paravent.rules.core.campaign.common_forms import MAP_DISTANCE, combatant_choices
from paravent.rules.core.effects.targets import invented_choices
from paravent.rules.core.kit.blows import spares
from paravent.rules.core.kit.items import ItemList
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, SECRET, Choice, Field, Form, choices
from paravent.rules.core.state.battle_map import is_mapped
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Label, Text, joined
from paravent.rules.scale.downtime.species import CAPS_ADVICE, known_species, species_named
from paravent.rules.scale.fight.attack import spent_weapons
from paravent.rules.scale.fight.energy import DOMAIN_CHOICES
from paravent.rules.scale.fight.turns import running
from paravent.rules.scale.model import multipliers
from paravent.rules.scale.model.character import ScaleCharacter, ScaleEncounter, Species, Weapon
from paravent.rules.scale.model.fighter import Fighter
from paravent.rules.scale.model.measures import BOOK, UNITS, supplied, written
from paravent.rules.scale.model.traits import CHARACTERISTICS, GRID, PRIORITIES, SKILLS, TALENTS, label_of

APPLY = Text("Apply")
DOMAIN = Field("domain", Text("Domain##scale"), "choice", "physical", DOMAIN_CHOICES, half=True)
MODIFIER = Field("modifier", Text("Circumstances"), "number", hint="0", half=True, signed=True)
_SPECIES_NOTE = joined(
    [CAPS_ADVICE, Text("All the sheets of a species follow it, but for priorities of their own.")], " "
)
DIFFICULTIES = {
    "easy": Text("Easy##scale"),
    "average": Text("Average##scale"),
    "hard": Text("Hard##scale"),
    "heroic": Text("Heroic##scale"),
}


def _abilities(*sheets: ScaleCharacter) -> tuple[Choice, ...]:
    learnt = (name for sheet in sheets for name in sheet.own_abilities)
    keys = dict.fromkeys([*TALENTS, *learnt, *CHARACTERISTICS, *SKILLS])
    return choices((key, label_of(key)) for key in keys)


def ability_form(state: State, id: Id, name: str = "") -> Form:
    sheet = state.read(id, ScaleCharacter)
    score = getattr(sheet.values, name) if name in TALENTS else sheet.skill(name).score if name else 1
    fields = [
        Field(
            "score", Text("Score"), "text", "" if score is None else written(score), hint=Text("Optional"), half=True
        ),
        Field(
            "speciality", Text("Speciality##scale"), "text", sheet.specialities.get(name, ""), half=True, public=True
        ),
    ]
    if name not in TALENTS:
        fields.append(Field("hard", Text("Hard to learn: costs double"), "flag", sheet.skill(name).hard))
    run, note = (
        command("scale.set_ability", character=id),
        Text("A speciality gives +{bonus} within it and −{malus} outside."),
    )
    note = note.using(bonus=multipliers.WITHIN.of(state), malus=multipliers.OUTSIDE.of(state))
    if name:
        return Form(label_of(name), run.using(name=name), tuple(fields), APPLY, note=note)
    note = joined([note, Text("Its name may stand for the skill’s, as Motorbike for Driving.")], " ")
    known = (*choices(SKILLS), *invented_choices(state, "scale", "skill"))
    return Form(
        Text("Skills"),
        run,
        (Field("name", Text("Name"), "suggest", "", known, public=True), *fields),
        APPLY,
        note=note,
    )


WEAPON_LIST = ItemList(
    ScaleCharacter,
    "weapons",
    Weapon,
    Text("Add a weapon"),
    command("scale.set_weapon"),
    command("scale.remove_weapon"),
    BOOK,
    Text("The usual weapons’ figures are supplied."),
    {"ability": lambda _, sheet: _abilities(sheet)},
    "replacing",
).register()


def caps_text(state: State, caps: dict[str, float]) -> str:
    scores = [written(caps.get(key, multipliers.CAP.of(state))) for key in CHARACTERISTICS]
    return " ".join(scores if len(set(scores)) > 1 else scores[:1])


def _species_fields(state: State, caps: dict[str, float], priorities: Iterable[int]) -> tuple[Field, ...]:
    named = zip(GRID, PRIORITIES.values(), priorities, strict=True)
    cap = Field("cap", Text("Cap##scale"), "text", caps_text(state, caps), half=True)
    return cap, *(Field(domain, label, "number", value, half=True) for domain, label, value in named)


def edit_species_form(state: State, id: Id) -> Form:
    kept = state.read(id, Species)
    name = Field("name", Text("Name"), "text", kept.name, public=True)
    fields = (name, *_species_fields(state, kept.caps, kept.priorities))
    return Form(kept.name, command("scale.edit_species", species=id), fields, APPLY, note=_SPECIES_NOTE)


def species_form(state: State, id: Id) -> Form:
    sheet = state.read(id, ScaleCharacter)
    physical, psychic, mystic = (each.of(state) for each in multipliers.HUMAN_PRIORITIES.values())
    human = Species(system="scale", topic="species", priorities=(physical, psychic, mystic))
    known = tuple(
        Choice(
            each.name,
            each.name or Text("Human##scale"),
            fills={
                "cap": caps_text(state, each.caps),
                **{str(k): n for k, n in zip(GRID, each.priorities, strict=True)},
            },
        )
        for each in (human, *known_species(state))
    )
    kept = species_named(state, sheet.species)
    priorities = kept.priorities if kept else (int(sheet.values[key]) for key in PRIORITIES)
    fields = (
        Field("name", Text("Species##scale"), "suggest", sheet.species, known, public=True),
        *_species_fields(state, (kept or sheet).caps, priorities),
    )
    return Form(Text("Species##scale"), command("scale.set_species", character=id), fields, APPLY, note=_SPECIES_NOTE)


def block_form(state: State, id: Id, domain: str = "physical") -> Form:
    fields = (
        Field("points", Text("Blocked points"), "number", half=True),
        DOMAIN._replace(value=domain),
        Field("cause", Text("What"), "text", "", hint=Text("Optional"), public=True),
        Field("days", Text("Days"), "number", hint=Text("Until removed")),
    )
    return Form(state.character(id).name, command("scale.block", character=id), fields, APPLY, "points")


def care_form(state: State, id: Id, domain: str = "physical") -> Form:
    sheet = state.read(id, ScaleCharacter)
    kinds = tuple(each._replace(fills={"value": sheet.health(each.value).care}) for each in DOMAIN_CHOICES)
    bonus = Field("value", Text("Care bonus##scale"), "number", getattr(sheet, domain).care, half=True, signed=True)
    fields = (bonus, DOMAIN._replace(value=domain, choices=kinds))
    return Form(sheet.name, command("scale.care", character=id), fields, APPLY, "value")


def _others(state: State, id: Id) -> dict[Id, str]:
    """Those in the fight first."""
    others = {each.id: each.name for each in state.listed("character", "scale")}
    if isinstance(fight := state.fight, ScaleEncounter):
        others = {place.id: state.character(place.id).name for place in fight.combatants} | others
    others.pop(id, None)
    return others


def _specialised(state: State, sheet: ScaleCharacter) -> tuple[str, ...]:
    who = Fighter(state, sheet)
    return tuple(key for key in (*TALENTS, *SKILLS, *sheet.own_abilities) if sheet.speciality(who.serving(key)))


def trial_form(state: State, id: Id, ability: str = "athletics") -> Form:
    sheet, values = state.read(id, ScaleCharacter), supplied(state)
    levels = choices(
        (getattr(values, key), Text("{label} ({value})", label=label, value=getattr(values, key)))
        for key, label in DIFFICULTIES.items()
    )
    others = _others(state, id)
    sheets = [each for each in map(state.sound, others) if isinstance(each, ScaleCharacter)]
    rivals, theirs = choices([(None, Text("Nobody")), *others.items()]), _abilities(sheet, *sheets)
    same, opposed = Choice("", Text("The same##score")), ("rival", (*others,))
    specialists = tuple(
        each.id for each in sheets if each.specialities or any(map(each.speciality, each.own_abilities))
    )
    fields = (
        Field("ability", Text("Score"), "choice", ability, _abilities(sheet)),
        Field(
            "in_speciality",
            Text("Within the speciality, if any"),
            "flag",
            True,
            when=("ability", _specialised(state, sheet)),
        ),
        Field("rival", Text("Against##scale"), "choice", None, rivals, half=True),
        MODIFIER,
        Field("difficulty", Text("Difficulty (supplied)"), "suggest", values.average, levels, when=("rival", (None,))),
        Field("rival_ability", Text("Their score"), "choice", "", (same, *theirs), when=opposed, half=True),
        MODIFIER._replace(name="rival_modifier", label=Text("Their circumstances"), when=opposed),
        Field(
            "rival_in_speciality", Text("Within their speciality, if any"), "flag", True, when=("rival", specialists)
        ),
        SECRET,
    )
    return Form(sheet.name, command("scale.test", character=id), fields, Text("Roll##scale"))


def throw_form(state: State, id: Id, target: Id | None = None) -> Form:
    units, others = choices([(True, "kg"), (False, Text("Points##scale"))]), _others(state, id)
    targets, aimed = choices([(None, Text("Nobody: only measure it")), *others.items()]), ("target", (*others,))
    distance = MAP_DISTANCE if is_mapped(state, id) else MAP_DISTANCE._replace(hint=Text("In range"))
    fields = (
        Field("weight", Text("Weight"), "text", "1", half=True),
        Field("in_kilograms", Text("Unit##scale"), "choice", True, units, half=True),
        Field("target", Text("Target"), "choice", target, targets, aimed=True),
        Field("bonus", Text("Damage of the object"), "number", hint="0", when=aimed, half=True, signed=True),
        *(each._replace(when=aimed) for each in (MODIFIER, distance)),
        FORCE,
    )
    title = Text("{name}: {field:lower}", name=state.character(id).name, field=Text("Throw##scale"))
    return Form(title, command("scale.throw", character=id), fields, Text("Throw##scale"), "weight")


def usual_weapon(state: State, id: Id) -> Weapon:
    """The last one used, unless it has run out."""
    sheet, last = state.read(id, ScaleCharacter), running(state).combatant(id).weapon
    spent = spent_weapons(sheet)
    return min(sheet.arsenal, key=lambda weapon: (weapon.name in spent, weapon.name != last))


def _with_spares(sheet: ScaleCharacter, weapon: Weapon) -> Label:
    left = spares(sheet, weapon)
    return weapon.label if left is None else Text("{label} ({value})", label=weapon.label, value=left)


def attack_form(state: State, actor: Id, target: Id | None) -> Form:
    sheet = state.read(actor, ScaleCharacter)
    arms = choices((weapon.name, _with_spares(sheet, weapon)) for weapon in sheet.arsenal)
    fields = (
        Field(
            "target", Text("Target"), "choice", target, combatant_choices(state, running(state).id, actor), aimed=True
        ),
        Field("weapon", Text("Weapon"), "choice", usual_weapon(state, actor).name, arms, half=True),
        MODIFIER,
        *([MAP_DISTANCE] if is_mapped(state, actor) else []),
        Field("loss", Text("Loss on a hit"), "number", hint=Text("Supplied rule##scale"), advanced=True),
        MODIFIER._replace(
            name="defence_modifier", label=Text("Circumstances of the defence"), half=False, advanced=True
        ),
        FORCE,
    )
    return Form(Text("{who} attacks", who=sheet.name), command("scale.attack", actor=actor), fields, Text("Attack"))


def initiative_form(state: State, id: Id) -> Form:
    place = running(state).combatant(id)
    fields = (
        Field("value", Text("Initiative"), "number", place.initiative, signed=True),
        Field("acted", Text("Has acted##scale"), "flag", place.acted),
    )
    return Form(state.character(id).name, command("scale.set_initiative", combatant=id), fields, APPLY)


def converter_form(state: State) -> Form:
    units = choices([("points", Text("Points##scale")), *((u, Text("Days") if u == "days" else u) for u in UNITS)])
    fields = (
        Field("amount", Text("Value##scale"), "text", "3+", half=True),
        Field("unit", Text("Unit##scale"), "choice", "points", units, half=True),
    )
    return Form(Text("Converter"), command("scale.convert"), fields, Text("Write in the log"), "amount")
