"""Hit points: losing them, peril, defeat and death, medicine, and the end of a scene."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from paravent.rules.core.campaign import encounter_rules
from paravent.rules.core.kit.blows import armour_effects, rolled_armour
from paravent.rules.core.kit.seat import tell_state
from paravent.rules.core.kit.typed_damage import NOTHING_TO_HEAL, TypedDamage, TypedHealing, points_text
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import openly
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import Asked, Modifier
from paravent.rules.core.state.records import Between
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Text
from paravent.rules.step.model.character import MOST_DAMAGE, StepCharacter
from paravent.rules.step.model.encounter import StepEncounter
from paravent.rules.step.model.fighter import Fighter
from paravent.rules.step.rolls.dice import attempt_of, difficulty_text
from paravent.rules.step.rolls.likely import Likely
from paravent.rules.step.rolls.odds import BOTCHED, care_odds
from paravent.rules.step.rolls.rolling import roll

Amount = Annotated[int, Between(0, 9999)]
_Typed = Annotated[Amount, Asked(Text("Hit points"))]
_CHANGE = Text("Hit points {before} → {after}##step")


def _set_damage(sheet: StepCharacter, damage: int) -> Text:
    before, sheet.damage = sheet.current, max(0, min(damage, MOST_DAMAGE))
    return _CHANGE.using(before=before, after=sheet.current)


def suffer(table: Table, victim: Fighter, damage: Explained, armour: Explained | None = None) -> None:
    """The victim's armour dice are thrown on top of `armour`. None is for what no protection stops."""
    armour = Explained() if armour is None else armour.plus_all(rolled_armour(table, victim))
    before, lost = victim.sheet.damage, max(damage.value - max(armour.value, 0), 0)
    victim.sheet.damage = min(before + lost, MOST_DAMAGE)
    _tell_loss(table, victim, damage, armour, before, lost)


@narrates
def _tell_loss(table: Table, victim: Fighter, damage: Explained, armour: Explained, before: int, lost: int) -> None:
    sheet, was = victim.sheet, replace(victim.sheet, damage=before)
    for label, points in armour.terms if armour.value >= 0 else ():
        damage = damage.plus(label, -points)
    reasons = [damage.equation()] if len(damage.terms) > 1 else []
    line = Text("{who} loses {count} HP##step", who=sheet.who, count=lost)
    change = _CHANGE.using(before=was.current, after=sheet.current)
    table.note(
        line, *reasons, *damage.notes, change, subject=sheet.id, public_from="figures", upshot=points_text(-lost)
    )
    if sheet.state_word != was.state_word and sheet.in_peril:
        with table.secretly(openly(sheet).state_word != sheet.state_word):
            tell_state(table, victim, sheet.state_word)


def restore(table: Table, sheet: StepCharacter, points: int) -> None:
    upshot = points_text(gained) if (gained := min(points, sheet.damage)) else None
    change = _set_damage(sheet, sheet.damage - points)
    table.note(Text("{who} is healed", who=sheet.who), change, subject=sheet.id, public_from="word", upshot=upshot)


@dataclass(kw_only=True, repr=False)
class Hurt(TypedDamage):
    amount: _Typed
    armoured: Annotated[bool, Asked(Text("Subtract protection (R)"), key="R")] = False

    def apply(self, table: Table, target: Fighter) -> None:
        armour = target.worn.plus_all(armour_effects(None, None, target)) if self.armoured else None
        suffer(table, target, explained((Text("Damage"), self.amount)), armour)


@dataclass(kw_only=True, repr=False)
class Heal(TypedHealing):
    amount: _Typed

    def apply(self, table: Table, target: Fighter) -> None:
        if target.sheet.damage and self.amount:
            restore(table, target.sheet, self.amount)


Hurt.register("step.damage", Fighter)
Heal.register("step.heal", Fighter)


@rule("step.set_current")
def set_current(table: Table, character: Id, value: Annotated[int, Between(-9999, 9999)]) -> None:
    sheet = table.edit(character, StepCharacter)
    table.title = Text("{name}: {field:lower}", name=sheet.who, field=Text("Hit points"))
    if value > sheet.hit_points:
        raise Refused(Text("The maximum is {value}: raise it first.", value=sheet.hit_points))
    if value != sheet.current:
        table.set_by_hand(sheet.who, _set_damage(sheet, sheet.hit_points - value))


@rule("step.medicine")
def medicine(
    table: Table,
    patient: Id,
    healers: list[Id],
    attribute: str = "spirit",
    talent: str = "medicine",
    modifier: Modifier = 0,
    restores: Amount | None = None,
    force: bool = False,
) -> None:
    """The healers' results add up against the hit points lost. In a fight it takes each one's major action."""
    sheet, healers = table.edit(patient, StepCharacter), list(dict.fromkeys(healers))
    table.title = Text("Medicine for {who}", who=sheet.who)
    if not (difficulty := sheet.damage):
        raise Refused(NOTHING_TO_HEAL)
    if not healers:
        raise Refused(Text("Pick at least one healer."))
    table.forbid(Text("{who} is beyond help.", who=sheet.who) if sheet.is_dead else None, force)
    for id in healers:
        healer = table.read(id, StepCharacter)
        if isinstance(table.fight, StepEncounter) and table.fight.find(id):
            Fighter.enter(table, id).spend_major(table, force)
        elif healer.is_down:
            unable = Text("{who} cannot do this: {state:lower}.", who=healer.who, state=healer.state_word)
            table.forbid(unable, force)
    title, sheets = Text("{who} tends {patient}", patient=sheet.who), [table.read(id, StepCharacter) for id in healers]
    attempts = [attempt_of(table, healer, attribute, talent, title).with_edge(modifier) for healer in sheets]

    def stakes(rank: int, hopeless: bool, mine: Likely) -> Outlook:
        return care_odds([each.likely(table) for each in attempts[rank + 1 :]], hopeless, mine)

    total, hopeless = Explained(), True
    for rank, healer in enumerate(sheets):
        attempt = replace(attempts[rank].against(difficulty), among_others=len(healers) > 1)
        if total.terms:
            attempt = attempt.needing(difficulty - total.value).noting(Text("So far: {n}", n=total.value))
        rolled = roll(table, attempt, partial(stakes, rank, hopeless))
        total, hopeless = explained(*total.terms, (healer.name, rolled.result)), hopeless and rolled.critical
    success = total.value >= difficulty and not hopeless
    line = Text("The care given to {who} works") if success else Text("The care given to {who} fails")
    reasons = (total.equation(), difficulty_text(difficulty))
    upshot = Text("success") if success else Text("failure")
    table.note(line.using(who=sheet.who), *reasons, subject=patient, public_from="word", upshot=upshot)
    if success:
        restore(table, sheet, difficulty if restores is None else restores)
    elif difficulty - total.value >= BOTCHED:
        suffer(table, Fighter.at(table, patient), explained((Text("Damage"), 1)).noting(Text("Failed by 4 or more")))


@rule("step.end_scene")
def end_scene(table: Table) -> None:
    """Ends the running fight too. Those in a paused one are still in their own scene."""
    if isinstance(table.fight, StepEncounter):
        encounter_rules.end(table, table.fight.id)
    table.title, table.offers = Text("End of the scene"), []
    table.note(table.title)
    paused = [each.id for each in table.listed("encounter", "step") if each.status == "started"]
    busy = {place.id for id in table.skipping_damaged(paused) for place in table.encounter(id).combatants}
    cast = sorted(id for id, each in table.summaries().items() if (each.kind, each.system) == ("character", "step"))
    for id in table.skipping_damaged(id for id in cast if id not in busy):
        sheet = table.read(id, StepCharacter)
        if sheet.damage and not sheet.in_peril:
            change = _set_damage(table.edit(id, StepCharacter), 0)
            table.note(Text("{who} is whole again", who=sheet.who), change, subject=id, public_from="word")
        elif sheet.damage and sheet.party and not sheet.is_dead:
            line = Text("{who} needs care", who=sheet.who)
            table.note(line, sheet.state_word, subject=id, public_from="word", upshot=Text("needs care"))
