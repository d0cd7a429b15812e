"""What a spell does once it works, school by school, and the odds of it."""

from collections.abc import Sequence

from paravent.rules.budget.fight import harm, upshots
from paravent.rules.budget.fight.attacks import margin_text, told, verdict
from paravent.rules.budget.fight.guard import guard_of
from paravent.rules.budget.fight.hits import Blow, Hit, strike
from paravent.rules.budget.fight.losses import fixed_force, impact_on
from paravent.rules.budget.fight.odds import (
    AS_PROPOSED,
    MISS,
    Mark,
    fall_share,
    mark_of,
    no_odds,
    power_chance,
    wound_shares,
)
from paravent.rules.budget.fight.parries import is_parried
from paravent.rules.budget.fight.volleys import Volley, healths_after
from paravent.rules.budget.magic.limits import casting_figures, creature_scores, is_unwilling, parts, power_base
from paravent.rules.budget.model.body import percent
from paravent.rules.budget.model.character import ROUNDS_A_MINUTE, BudgetCharacter, Enchantment, LedgerEntry
from paravent.rules.budget.model.characteristics import CHARACTERISTICS, characteristic_label
from paravent.rules.budget.model.encounter import Act, Spell, running
from paravent.rules.budget.model.fighter import Fighter, duration_text, effect_label, now
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.numbers import CASTING_TARGET
from paravent.rules.budget.model.schools import (
    BOLTS,
    BOOST_POINTS,
    CURES,
    LIFTED_KG,
    REVIVES,
    STABILISES,
    TOP,
    School,
    allows,
)
from paravent.rules.budget.model.settings import characteristics, settings
from paravent.rules.budget.rolls.dice import reaching, shown, split_text, throw, with_dice
from paravent.rules.core.campaign import combatant_rules
from paravent.rules.core.campaign.names import unused_name
from paravent.rules.core.play.outlook import HIT, Curve, Outlook, Share
from paravent.rules.core.play.questions import Option, Question
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.disclosure import asked_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Text, joined

LONGEST_LIFT = 24 * 60 * ROUNDS_A_MINUTE


def bolt(spell: Spell) -> Weapon:
    usual = BOLTS[spell.level]
    precision = usual.precision if spell.precision is None else spell.precision
    return Weapon(name="spell", precision=precision, power=usual.power if spell.power is None else spell.power)


def blast(table: Table, caster: Fighter, id: Id, act: Act, spell: Spell, faces: list[int]) -> bool:
    """Whether it hits. The casting dice also serve for that."""
    victim, weapon = Fighter.seen(table, id), bolt(spell)
    if not spell.unerring:
        mark = mark_of(caster, victim, weapon, act)
        margin = sum(faces) - mark.needed
        _tell_flight(table, caster, victim, mark, faces)
        if margin < 0 or (mark.parriable and is_parried(table, victim, caster.id, sum(faces))):
            upshots.conclude(table, upshots.MISSED if margin < 0 else upshots.PARRIED)
            return False
    before = victim.sheet.health
    strike(
        table,
        Blow(caster, Fighter.at(table, id), weapon, fixed_force(caster, victim, weapon)),
        Hit(cause=(caster.id, 0)),
    )
    upshots.conclude_health(table, id, before)
    return True


@narrates
def _tell_flight(table: Table, caster: Fighter, victim: Fighter, mark: Mark, faces: list[int]) -> None:
    target, total, margin = mark.target, with_dice(sum(faces), mark.bonus), sum(faces) - mark.needed
    why = target.equation(Text("To reach: {value}", value=target.value)), total.equation(), margin_text(margin)
    title = Text("The spell of {who} flies at {target}", who=caster.who, target=victim.who)
    result = told(verdict(margin), total, target.value, caster)
    table.note(title, *why, dice=shown(faces), result=result, subject=caster.id, public_from="alias")


def lay(table: Table, id: Id, act: Act, effect: Enchantment, rounds: int, *reasons: Text) -> None:
    sheet = table.edit(id, BudgetCharacter)
    effect.ends, effect.discreet = now(table) + rounds, act.discreet
    sheet.effects.append(effect)
    line = Text("{who}: {effect} for {time}", who=sheet.who, effect=effect_label(effect), time=duration_text(rounds))
    table.note(line, *reasons, subject=id, public_from=effect.public_from)


def boost_effect(act: Act, spell: Spell) -> Enchantment:
    amount = BOOST_POINTS[spell.level] // max(1, len(spell.targets)) if spell.amount is None else spell.amount
    return Enchantment(what=act.what, characteristic=spell.characteristic, amount=amount if spell.characteristic else 0)


def supplied_duration(state: State, spell: Spell) -> list[Text]:
    if spell.rounds:
        return []
    if spell.school == "boost":
        return [Text("Supplied: it lasts {time}.", time=duration_text(settings(state).boost_rounds))]
    lighter = spell.school == "levitation" and spell.weight > 0
    return [Text("Supplied: half the load stays up twice as long.")] if lighter else []


def boost(table: Table, id: Id, act: Act, spell: Spell) -> None:
    rounds = spell.rounds or settings(table).boost_rounds
    lay(table, id, act, boost_effect(act, spell), rounds, *supplied_duration(table, spell))


def lift_rounds(spell: Spell) -> int:
    """Supplied: half the load stays up twice as long."""
    if spell.weight <= 0:
        return ROUNDS_A_MINUTE
    return max(1, int(min(LONGEST_LIFT, ROUNDS_A_MINUTE * LIFTED_KG[spell.level] / spell.weight)))


def levitate(table: Table, id: Id, act: Act, spell: Spell) -> None:
    why = supplied_duration(table, spell)
    effect = Enchantment(school="levitation", what=act.what)
    lay(table, id, act, effect, spell.rounds or lift_rounds(spell), allows("levitation", spell.level), *why)


def summon(table: Table, caster: Fighter, act: Act, spell: Spell) -> Id:
    """In a fight the creature joins its summoner's side, and declares from the next round."""
    name = unused_name(act.what, (summary.name for summary in table.summaries().values()))
    creature = table.add(BudgetCharacter(system="budget", name=name))
    for characteristic, score in zip(CHARACTERISTICS, creature_scores(spell), strict=False):
        creature.values[characteristic] = score
    if caster.fight:
        fight, place = running(table), caster.place
        combatant_rules.add(table, fight.id, creature.id, side=place.side, hidden=place.hidden)
        creature.owner = fight.id
        seat = running(table).combatant(creature.id)
        seat.declared, seat.disclosure = True, "alias" if act.discreet else seat.disclosure
    else:
        creature.group = caster.sheet.group
    scores = joined(
        Text("{label} {value}", label=label, value=creature.values[key]) for key, label in CHARACTERISTICS.items()
    )
    reasons = [scores]
    if spell.special:
        reasons.append(Text("{label} {value}", label=Text("Points in special skills"), value=spell.special))
    if spell.intelligent:
        reasons.append(Text("It is intelligent, which is often dangerous."))
    line = Text("{who} summons {creature}", who=caster.who, creature=creature.who)
    table.note(line, *reasons, subject=caster.id, public_from="alias")
    return creature.id


def cure(table: Table, caster: Fighter, id: Id, spell: Spell, margin: int) -> None:
    patient, span = Fighter.at(table, id), CURES[spell.level]
    gain = explained((Text("Healing##school"), span.low))
    gain = gain.plus(Text("Margin##budget"), min(margin, span.high - span.low))
    reasons = [allows("healing", spell.level), gain.equation(percent(gain.value))]
    question = Question(
        topic="gain",
        title=Text("Health regained by {who}, in %", who=patient.who),
        side=asked_of(table, caster.id),
        who=id,
        reasons=[*reasons, Text("The rules give the range: this proposal is supplied.")],
        options=[Option("apply", Text("Apply"))],
        default="apply",
        number=gain.value,
        highest=100,
        caption=Text("Gain, %"),
    )
    amount = table.choose(question).number or 0
    table.foresee(no_odds)
    if amount != gain.value:
        reasons.append(Text("Overruled by the GM"))
    before = patient.sheet.health
    if amount and not before:
        _revive(table, caster, patient, spell.level)
    harm.recover(table, patient, amount, *reasons)
    upshots.conclude_health(table, id, before)
    if spell.level >= STABILISES and patient.sheet.bleeding:
        harm.stop_bleeding(table, patient)
    if spell.level == TOP:
        table.note(Text("{who} is rid of every virus and foreign body", who=patient.who))


def _revive(table: Table, caster: Fighter, patient: Fighter, level: int) -> None:
    names, sheet = characteristics(table), patient.sheet
    title = Text("{who} comes back to life", who=patient.who)
    listed = joined(
        Text("{label} {value}", label=face, value=characteristic_label(name)) for face, name in enumerate(names, 1)
    )
    (face,) = throw(table, "revival", title, caster.id, 1, [listed], sides=len(names))
    name = names[face - 1]
    before = sheet.values[name]
    sheet.values[name] = after = max(-999, before - 1)
    entry = LedgerEntry(
        minutes=table.campaign.minutes, cause="revival", characteristic=name, before=before, after=after
    )
    sheet.ledger.append(entry)
    reasons = [Text("{label} {value:+}", label=characteristic_label(name), value=-1)]
    if level == REVIVES:
        reasons.append(Text("At this level it is very dangerous: the GM says what it costs."))
    table.note(title, *reasons, subject=patient.id, public_from="word")


def leave_to_gm(table: Table, caster: Fighter, bearers: list[Id], act: Act, spell: Spell) -> None:
    reasons = [allows(spell.school, spell.level)]
    if spell.school != "necromancy":
        reasons.append(Text("A POW test may see through it."))
    line = Text("The GM describes the spell of {who}", who=caster.who)
    table.note(Text("{who}: {what}", who=line, what=act.what) if act.what else line, *reasons)
    for id in bearers if spell.rounds else ():
        lay(table, id, act, Enchantment(school=spell.school, what=act.what), spell.rounds)


WORKS = Text("It works")


def bolt_volley(caster: Fighter, victim: Fighter, act: Act, spell: Spell, needed: int) -> Volley:
    """The same dice must cast it, which takes `needed`, and hit."""
    if spell.unerring:
        return Volley(act.dice, needed)
    mark = mark_of(caster, victim, bolt(spell), act)
    return Volley(act.dice, max(needed, mark.needed), parriable=mark.parriable)


def hold_chance(caster: Fighter, victim: Fighter, school: School) -> float:
    """That the caster wins the POW test."""
    return power_chance(power_base(caster, school, victim).value - power_base(victim, school, caster).value)


def spell_odds(table: Table, caster: Fighter, act: Act, spell: Spell, acting: Sequence[Spell]) -> Outlook:
    target, bonus = (figure.value for figure in casting_figures(caster, act, spell))
    works, first = reaching(act.dice, target - bonus), acting[0]
    shares, spread, policy = [Share("success", WORKS, works)], list[Share](), list[Text]()
    if first.targets and first.school != "summoning":
        victim, holds = Fighter.seen(table, first.targets[0]), 1.0
        policy += [Text("On {who}.", who=victim.who)] if first.targets[1:] else []
        if is_unwilling(table, caster, victim.id, first):
            holds = hold_chance(caster, victim, first.school)
            shares.append(Share("holds", Text("It takes hold"), works * holds))
            policy.append(Text("It takes hold if the caster wins the POW test."))
        if first.school == "damage":
            volley = bolt_volley(caster, victim, act, first, target - bonus)
            impact = impact_on(victim, fixed_force(caster, victim, bolt(first)))
            healths = [holds * each for each in healths_after(victim.sheet.health, [volley], guard_of(victim), impact)]
            shares += [Share("hit", HIT, sum(healths)), fall_share(healths)]
            spread = [Share("miss", MISS, max(0.0, 1 - sum(healths))), *wound_shares(healths)]
            policy.append(AS_PROPOSED)
    level = max(level for _, level in parts(spell))

    def by_level() -> Curve:
        chances = [reaching(act.dice, each.of(table) - bonus) for each in CASTING_TARGET]
        return Curve(Text("Level##budget"), [str(at) for at in range(len(chances))], [(WORKS, chances)], level)

    return Outlook(shares, joined(policy, " ") if policy else "", spread, curve=by_level, details={"target": target})


def declared_spell_odds(table: Table, caster: Fighter, act: Act, spell: Spell, acting: Sequence[Spell]) -> Outlook:
    """Beside the chance that it works with a die more or less, and a level lower."""
    target, bonus = (figure.value for figure in casting_figures(caster, act, spell))
    counts = [count for count in (act.dice + 1, act.dice - 1, act.dice - 2) if 0 < count <= act.dice + caster.free]
    rather = [Share(str(count), split_text([count]), reaching(count, target - bonus)) for count in counts]
    if level := max(level for _, level in parts(spell)):
        lower = reaching(act.dice, CASTING_TARGET[level - 1].of(table) - bonus)
        rather.append(Share("lower", Text("At level {level}##budget", level=level - 1), lower))
    return spell_odds(table, caster, act, spell, acting)._replace(rather=rather)
