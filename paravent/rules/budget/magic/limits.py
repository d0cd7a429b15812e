"""What a caster may attempt, and what each school's table forbids."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paravent.rules.budget.model.body import health_word
from paravent.rules.budget.model.character import ROUNDS_A_MINUTE, BudgetCharacter
from paravent.rules.budget.model.characteristics import CHARACTERISTICS, SHORT
from paravent.rules.budget.model.encounter import Act, Spell
from paravent.rules.budget.model.fighter import Fighter, duration_text, now
from paravent.rules.budget.model.numbers import CASTING_TARGET, POWER_NEEDED, needs_power
from paravent.rules.budget.model.schools import (
    BOLTS,
    BOOST_POINTS,
    CREATURE_POINTS,
    CURES,
    HOURS_DEAD,
    LIFTED_KG,
    REST_HOURS,
    REVIVES,
    SCHOOLS,
    TOP,
    School,
    school_level,
)
from paravent.rules.budget.model.settings import settings
from paravent.rules.core.state.disclosure import side_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ROLL, ON_SKILL
from paravent.rules.core.state.world import State
from paravent.rules.core.words.clock import HOUR
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Text


def parts(spell: Spell) -> list[tuple[School, int]]:
    return [(spell.school, spell.level), *([(spell.second, spell.second_level)] if spell.second else [])]


def strands(spell: Spell) -> list[Spell]:
    """One plain spell for each school that acts. Damage and summoning come first: the other depends on them."""
    found = [replace(spell, second=None)]
    if spell.second and not spell.second_idle:
        other = replace(found[0], school=spell.second, level=spell.second_level)
        found.append(replace(other, targets=spell.second_targets, rounds=spell.second_rounds or spell.rounds))
    return sorted(found, key=lambda strand: strand.school not in ("damage", "summoning"))


def targets_of(acting: Sequence[Spell]) -> list[Id]:
    return list(dict.fromkeys(id for strand in acting for id in strand.targets))


def exhaustion_left(caster: Fighter) -> int:
    return max(0, caster.sheet.exhausted_until - now(caster.state))


def rest_left(caster: Fighter) -> int:
    """In rounds, before it can heal again."""
    if (last := caster.sheet.healed_at) is None:
        return 0
    since = caster.state.campaign.minutes - last
    return max(0, REST_HOURS * HOUR - since) * ROUNDS_A_MINUTE if since >= 0 else 0


def creature_scores(spell: Spell) -> list[int]:
    """Points that were not dealt are spread evenly, agility first."""
    if spell.scores:
        return spell.scores
    share, rest = divmod(max(0, CREATURE_POINTS[spell.level] - spell.special), len(CHARACTERISTICS))
    return [share + (position < rest) for position in range(len(CHARACTERISTICS))]


def casting_figures(caster: Fighter, act: Act, spell: Spell) -> tuple[Explained, Explained]:
    level = max(level for _, level in parts(spell))
    target = explained((Text("Spell (level {level})", level=level), CASTING_TARGET[level].of(caster.state)))
    bonus = casting_bonus(caster, *(school for school, _ in parts(spell)))
    aimed = (id for id in dict.fromkeys((*spell.targets, *spell.second_targets)) if id != caster.id)
    skills = [ON_SKILL + school for school, _ in parts(spell)]
    wards = [Fighter.seen(caster.state, id).imposes(*skills) for id in aimed if caster.state.sound(id)]
    hardest = min(wards, key=lambda ward: ward.value, default=Explained())
    return target, bonus.plus_all(hardest).plus(Text("Circumstances"), act.modifier)


def has_magic(fighter: Fighter) -> bool:
    """The POW for it, or a level learnt."""
    schools = fighter.sheet.schools
    return fighter.score("power") >= POWER_NEEDED[0].of(fighter.state) or any(schools[each] for each in SCHOOLS)


def casting_bonus(caster: Fighter, *schools: School) -> Explained:
    bonus = explained((Text("Half POW"), caster.spell_bonus)).plus_all(caster.modifiers)
    return bonus.plus_all(caster.effects(*(ON_SKILL + school for school in schools))).noting(
        *caster.score_notes("power")
    )


def is_unwilling(state: State, caster: Fighter, id: Id, spell: Spell) -> bool:
    hostile = (spell.amount or 0) < 0 if spell.school == "boost" else side_of(state, id) != side_of(state, caster.id)
    usual = hostile and spell.school not in ("damage", "healing") and Fighter.seen(state, id).sheet.health > 0
    return id != caster.id and (usual if spell.resisted is None else spell.resisted)


def power_base(fighter: Fighter, school: School, opponent: Fighter) -> Explained:
    """What it adds to its die in a POW test."""
    level, (typed, *changes) = fighter.sheet.schools[school], fighter.why_score("power").terms
    base = explained((SHORT["power"], typed.value), *changes)
    base = base.plus(Text("{label} ({value})", label=SCHOOLS[school], value=f"{level}²"), level**2)
    base = base.plus_all(fighter.modifiers).plus_all(fighter.effects(ON_SKILL + school))
    return base.plus_all(opponent.imposes(ON_ROLL, ON_SKILL + school))


def problems(caster: Fighter, act: Act, spell: Spell, acting: Sequence[Spell]) -> Iterator[Text]:
    if caster.sheet.is_out:
        yield Text("{who} cannot do this: {state:lower}.", who=caster.who, state=health_word(caster.sheet.health))
    for school, level in parts(spell):
        if caster.score("power") < POWER_NEEDED[level].of(caster.state):
            yield needs_power(caster.state, level)
        elif caster.sheet.schools[school] < level:
            yield Text("{who} has not learnt {spell}.", who=caster.who, spell=school_level(school, level))
    if left := exhaustion_left(caster):
        yield Text("{who} is exhausted for another {time}.", who=caster.who, time=duration_text(left))
    if any(strand.school == "healing" for strand in acting) and (left := rest_left(caster)):
        yield Text("{who} must rest another {time} before healing.", who=caster.who, time=duration_text(left))
    for strand in acting:
        yield from _beyond_the_table(caster.state, act, strand)


def _beyond_the_table(state: State, act: Act, spell: Spell) -> Iterator[Text]:
    level = spell.level
    if spell.school == "damage":
        if 0 < BOLTS[level].range < act.metres:
            yield Text("Out of range: {range} m at most.", range=BOLTS[level].range)
        for victim in (Fighter.seen(state, id) for id in spell.targets):
            if victim.has("unseen"):
                yield Text("{who} cannot be seen.", who=victim.who)
    elif spell.school == "boost":
        total = abs(spell.amount or 0) * max(1, len(spell.targets))
        if total > BOOST_POINTS[level]:
            yield _too_many(total, BOOST_POINTS[level])
    elif spell.school == "levitation" and spell.weight > LIFTED_KG[level]:
        yield Text("This level lifts {weight} kg at most.", weight=LIFTED_KG[level])
    elif spell.school == "summoning":
        if (total := sum(creature_scores(spell)) + spell.special) > CREATURE_POINTS[level]:
            yield _too_many(total, CREATURE_POINTS[level])
        if spell.intelligent and level < TOP:
            yield Text("Only level 5 summons an intelligent creature.")
    elif spell.school == "healing":
        if len(spell.targets) > 1:
            yield Text("A healing spell has one patient.")
        for id in spell.targets:
            yield from _incurable(state, state.read(id, BudgetCharacter), level)


def _too_many(total: int, most: int) -> Text:
    return Text("{total} points, where this level gives {most}.", total=total, most=most)


def _incurable(state: State, patient: BudgetCharacter, level: int) -> Iterator[Text]:
    if patient.health:
        if patient.health <= CURES[level].above:
            yield Text("This level only heals above {value} % of health.", value=CURES[level].above)
    elif level < REVIVES:
        yield Text("Only levels 4 and 5 bring back the dead.")
    elif patient.died_at is not None:
        limit = HOURS_DEAD * HOUR if level == TOP else settings(state).warm_minutes
        if state.campaign.minutes - patient.died_at > limit:
            time = duration_text(limit * ROUNDS_A_MINUTE)
            yield Text("{who} has been dead for more than {time}.", who=patient.who, time=time)
