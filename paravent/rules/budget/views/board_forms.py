"""The forms of the combat board."""

from collections.abc import Sequence

from paravent.rules.budget.fight.typed_harm import Hurt
from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.encounter import BudgetEncounter, running
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.numbers import BURST
from paravent.rules.budget.model.schools import metres
from paravent.rules.budget.rolls.dice import evenly, split_text
from paravent.rules.budget.rolls.targets import (
    AT_ONCE,
    AUTOMATIC,
    DISTANCE,
    MODIFIER,
    REACH_NAMES,
    STANCE,
    WALK,
    yes_or_no,
)
from paravent.rules.budget.rounds.declaring import enemies
from paravent.rules.budget.rounds.distances import remembered
from paravent.rules.core.campaign.common_forms import MAP_DISTANCE, combatant_choices, own_words
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, Choice, Field, Form, choices
from paravent.rules.core.state.battle_map import is_mapped
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.text import Text

DECLARE = Text("Declare##budget")
_HEADINGS = choices({"closer": Text("Closer##move"), "away": Text("Away##move"), "across": Text("Same distance")})


def _weapons(weapons: Sequence[Weapon]) -> tuple[Choice, ...]:
    return choices((weapon.name, weapon.label) for weapon in weapons)


def _dice_field(fighter: Fighter) -> Field:
    free, halves = fighter.free, split_text(evenly(fighter.free, 2))
    hint = Text("All: {count}. Or {split}", count=free, split=halves) if free > 1 else Text("All: {count}", count=free)
    return Field("dice", Text("Dice##budget"), "text", "", hint=hint, half=True)


def attack_form(state: State, actor: Id, target: Id | None) -> Form:
    fighter = Fighter.seen(state, actor)
    arsenal = fighter.sheet.arsenal
    ranged = ("weapon", tuple(weapon.name for weapon in arsenal if not weapon.melee))
    melee = ("weapon", tuple(weapon.name for weapon in arsenal if weapon.melee))
    automatic = ("weapon", tuple(weapon.name for weapon in arsenal if weapon.rate and not weapon.melee))
    reaches = choices([(None, AUTOMATIC), *REACH_NAMES.items()])
    others = combatant_choices(state, running(state).id, but=actor)
    fields = (
        Field("target", Text("Target"), "choice", target, others, aimed=True),
        Field("weapon", Text("Weapon"), "choice", fighter.weapon.name, _weapons(arsenal), half=True),
        _dice_field(fighter),
        MAP_DISTANCE if is_mapped(state, actor) else DISTANCE._replace(when=ranged),
        STANCE._replace(when=ranged),
        Field("burst", BURST, "flag", False, when=automatic, half=True),
        Field("bullets", Text("Bullets"), "number", hint=AUTOMATIC, when=("burst", (True,)), half=True),
        MODIFIER,
        Field("reach", Text("The target’s weapon"), "choice", None, reaches, when=melee, advanced=True),
        Field("foes", Text("Armed targets"), "number", hint=AUTOMATIC, when=melee, advanced=True, half=True),
        yes_or_no("doubled", Text("Dice doubled"))._replace(when=melee),
        AT_ONCE,
        FORCE,
    )
    title = Text("{who} attacks", who=fighter.sheet.name)
    return Form(title, command("budget.attack", actor=actor, together=True), fields, DECLARE, "dice")


def _others(name: str, label: Text, fighter: Fighter, picked: Sequence[Id]) -> Field:
    """Each with its distance. Unless the GM picked some, all the enemies who stand."""
    offered = tuple(
        Choice(id, Text("{label} ({value})", label=each, value=metres(remembered(fighter, id))))
        for id, each, *_ in combatant_choices(fighter.state, fighter.encounter.id, but=fighter.id)
    )
    usual = [id for id in picked if id != fighter.id] or enemies(fighter)
    return Field(name, label, "many", usual, offered, aimed=True)


def distance_form(state: State, id: Id, picked: Sequence[Id] = ()) -> Form:
    fighter = Fighter.present(state, id)
    fields = (Field("metres", Text("Distance, m"), "number"), _others("others", Text("From whom"), fighter, picked))
    return Form(fighter.sheet.name, command("budget.set_distance", combatant=id), fields, Text("Apply"), "metres")


def move_form(state: State, actor: Id, picked: Sequence[Id] = ()) -> Form:
    fighter = Fighter.seen(state, actor)
    of = _others("of", Text("Relative to"), fighter, picked)._replace(when=("heading", ("closer", "away")))
    heading = Field(
        "heading", Text("Heading##budget"), "choice", "closer" if of.value else "across", _HEADINGS, half=True
    )
    unmapped = () if is_mapped(state, actor) else (heading, of)
    fields = (
        Field("metres", Text("Distance, m"), "number", min(WALK, fighter.move), half=bool(unmapped)),
        *unmapped,
        Field("safe", Text("No danger around: no limit"), "flag", False, advanced=True),
        FORCE,
    )
    title = Text("{who} moves##budget", who=fighter.sheet.name)
    note = "" if unmapped else Text("This moves no token. Dragging the token declares its move by itself.")
    return Form(title, command("budget.move", actor=actor), fields, DECLARE, note=note)


def parry_form(state: State, actor: Id) -> Form:
    fighter = Fighter.seen(state, actor)
    fields = (_dice_field(fighter), MODIFIER._replace(label=Text("Penalty (−)")), FORCE)
    title = Text("{who} parries or dodges", who=fighter.sheet.name)
    return Form(title, command("budget.parry", actor=actor), fields, DECLARE)


def reload_form(state: State, actor: Id) -> Form:
    fighter = Fighter.seen(state, actor)
    guns = [weapon for weapon in fighter.sheet.weapons if weapon.counts_bullets]
    usual = fighter.weapon if fighter.weapon in guns or not guns else guns[0]
    fields = (Field("weapon", Text("Weapon"), "choice", usual.name, _weapons(guns)), FORCE)
    title = Text("{who} reloads##budget", who=fighter.sheet.name)
    return Form(title, command("budget.reload", actor=actor), fields, DECLARE)


def other_form(state: State, actor: Id) -> Form:
    fields = (
        *own_words(state, actor),
        Field("dice", Text("Dice##budget"), "number", 1),
        FORCE,
    )
    return Form(state.character(actor).name, command("budget.other", actor=actor), fields, DECLARE)


def weapon_form(state: State, encounter: Id, id: Id) -> Form:
    sheet = state.read(id, BudgetCharacter)
    held = sheet.in_hand(state.read(encounter, BudgetEncounter).combatant(id).weapon)
    field = Field("weapon", Text("Weapon"), "choice", held.name, _weapons(sheet.arsenal))
    return Form(sheet.name, command("budget.hold_weapon", encounter=encounter, combatant=id), (field,), Text("Apply"))


def wound_form(state: State, id: Id) -> Form:
    return Hurt.form(state, None, [id])._replace(title=state.character(id).name)


def bleeding_form(state: State, id: Id) -> Form:
    sheet = state.read(id, BudgetCharacter)
    field = Field("value", Text("Bleeding, % a round"), "number", sheet.bleeding)
    return Form(sheet.name, command("budget.set_bleeding", targets=[id]), (field,), Text("Apply"))
