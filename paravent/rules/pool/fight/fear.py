"""Resistance rolled outside an attack. A fright is one: mental damage that nobody can dodge."""

from collections.abc import Sequence

from paravent.rules.core.party.members import Verdict, present, show_result
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import SECRET, Field, Form
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Modifier
from paravent.rules.core.state.records import whole_number
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text
from paravent.rules.pool.fight.guard import Guard, guard_of
from paravent.rules.pool.fight.harm import offer_guards, resist
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.fighter import Fighter, modified
from paravent.rules.pool.model.wounds import DAMAGE_NAMES, Damage, Points
from paravent.rules.pool.rolls.attempts import Attempt
from paravent.rules.pool.rolls.dice import roll
from paravent.rules.pool.rolls.fields import modifier_field, sheets, skill_choices, some_of

FEAR = Text("Fear")


def _guard(victim: Fighter, damage: Damage, modifier: int, skill: str = "") -> Guard:
    guard = guard_of(victim, damage, True, skill)
    return guard._replace(pool=guard.pool and modified(guard.pool, modifier))


@rule("pool.fear")
def fear(table: Table, targets: list[Id], violence: Points, modifier: Modifier = 0, secret: bool = False) -> None:
    table.title = Text("Fear of violence {violence}", violence=violence)
    if not (victims := [Fighter.at(table, id) for id in table.skipping_damaged(targets)]):
        raise Refused(Text("There is nobody to roll for."))
    offer_guards(victims, "mental")
    for victim in victims:
        if victim.sheet.is_out:
            table.note(Text("{who} sees nothing: {state:lower}", who=victim.who, state=victim.sheet.state_word))
            continue
        start = len(table.events)
        with table.secretly(secret or victim.place.hidden):
            resist(table, victim, violence, "mental", guard=_guard(victim, "mental", modifier))
            rolled = next((each for each in table.events[start:] if each.result), None)
            if victims[1:] and rolled and rolled.result:
                show_result(table, FEAR, victim.id, Verdict(rolled.result), rolled.dice)


@rule("pool.resist")
def resistance_roll(
    table: Table,
    character: Id,
    damage: Damage = "mental",
    violence: Points | None = None,
    modifier: Modifier = 0,
    skill: str = "",
    secret: bool = False,
) -> None:
    """Without a violence, the hits are only counted."""
    victim = Fighter.at(table, character)
    table.title = Text("{who} resists ({damage:lower})", who=victim.who, damage=DAMAGE_NAMES[damage])
    table.secret = secret or victim.place.hidden
    guard = _guard(victim, damage, modifier, skill)
    if violence is not None:
        resist(table, victim, violence, damage, guard=guard)
    elif guard.pool:
        rolled = roll(table, Attempt("resistance", table.title, guard.pool, victim))
        table.note(Text("{who}: {what}", who=victim.who, what=rolled.result), subject=character, upshot=rolled.result)
    else:
        raise Refused(Text("{who} has a fixed resistance, and rolls nothing.", who=victim.who))


def fear_form(state: State, members: Sequence[Id] = (), violence: str = "", encounter: Id | None = None) -> Form:
    """With nobody picked, it is for the party."""
    minds = [sheet for sheet in sheets(state, encounter) if sheet.is_alive]
    fields = (
        Field("violence", Text("Violence"), "number", whole_number(violence or 3, 0, 999), half=True),
        modifier_field(),
        some_of(minds, members or [each.id for each in present(state, "pool")]),
        SECRET,
    )
    note = Text("Each hit on Willpower + Willpower takes 1 off the violence. What is left wounds the mind.")
    return Form(FEAR, command("pool.fear"), fields, Text("Roll"), "" if violence else "violence", note)


def board_fear_form(state: State, chosen: Sequence[Id], encounter: Id) -> Form:
    """A lone foe is picked as a target, or as what frightens: the roll is then for the party on the board."""
    party = {each.id for each in present(state, "pool")}
    if not (chosen[1:] or party.intersection(chosen)):
        chosen = [place.id for place in state.encounter(encounter).combatants if place.id in party]
    return fear_form(state, chosen, "", encounter)


def resistance_form(state: State, id: Id, damage: Damage) -> Form:
    sheet = state.read(id, PoolCharacter)
    fields = (
        Field("violence", Text("Violence"), "number", hint=Text("Hits only"), half=True),
        modifier_field(),
        Field(
            "skill", Text("Skill that helps to resist"), "choice", "", skill_choices(sheet, none=True), advanced=True
        ),
        SECRET,
    )
    title = Text("{who} resists ({damage:lower})", who=sheet.name, damage=DAMAGE_NAMES[damage])
    note = Text("With a violence, what is not resisted becomes a wound.")
    return Form(title, command("pool.resist", character=id, damage=damage), fields, Text("Roll"), "violence", note)
