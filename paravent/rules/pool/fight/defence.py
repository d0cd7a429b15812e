"""Dodging and parrying."""

from typing import NamedTuple

from paravent.rules.core.play.questions import Option, Question
from paravent.rules.core.play.steady import steady
from paravent.rules.core.play.table import Table
from paravent.rules.core.words.text import Text, dice_text
from paravent.rules.pool.fight.action_points import can_react, react
from paravent.rules.pool.model.fighter import Fighter, Pool, modified, points_text
from paravent.rules.pool.model.gear import Weapon
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.model.riding import driver_of, steering
from paravent.rules.pool.rolls.attempts import Attempt, Rolled, at_least, hits_text, pool_reasons
from paravent.rules.pool.rolls.likely import hit_chance

_WAYS = {
    "dodge": (Text("Dodge"), Text("{who} dodges"), "D"),
    "parry": (Text("Parry##verb"), Text("{who} parries"), "P"),
}


_MOST_CIRCUMSTANCES = 99
_SKILLS = {"dodge": "defence", "parry": "parry"}


class Threat(NamedTuple):
    """What a defence faces."""

    attacker: Fighter
    weapon: Weapon
    modifier: int


def _best(pools: dict[str, Pool]) -> str:
    return max(pools, key=lambda id: pools[id].dice.value * hit_chance(pools[id].rerolls.value), default="")


@steady
def _ways(victim: Fighter, modifier: int) -> tuple[dict[str, Pool], str]:
    """The pool of each way to defend, and the best of them."""
    pools = {"dodge": victim.skill_pool("defence")}
    if (parry := victim.sheet.skill("parry")).level:
        pools["parry"] = victim.pool(parry.attributes, victim.best_skill("parry", "defence").level, "parry")
    pools = {id: modified(pool, modifier) for id, pool in pools.items() if not pool.barred}
    return pools, _best(pools)


def driver_defending(victim: Fighter) -> Fighter | None:
    """A vehicle is defended by whoever drives it."""
    place = driver_of(victim.state, victim.id) if victim.sheet.body and not victim.sheet.is_alive else None
    return Fighter.seen(victim.state, place.id) if place else None


def _open_ways(victim: Fighter, threat: Threat) -> tuple[dict[str, Pool], str]:
    if driver := driver_defending(victim):
        swerve = steering(driver, driver.place.driving_skill, victim.sheet, threat.modifier)
        pools, best = ({"dodge": swerve}, "dodge") if can_react(driver) and not swerve.barred else ({}, "")
    else:
        pools, best = _ways(victim, threat.modifier) if can_react(victim) else ({}, "")
    if not threat.attacker.bears_effects:
        return pools, best
    pools = {id: pool.plus_all(threat.attacker.hindrance(_SKILLS[id], threat.weapon)) for id, pool in pools.items()}
    return pools, _best(pools)


def usual_defence(victim: Fighter, threat: Threat) -> Pool | None:
    """What `choose_defence` rolls by default."""
    pools, best = _open_ways(victim, threat)
    return pools[best] if best and pools[best].dice.value > 0 else None


def choose_defence(table: Table, victim: Fighter, attack: Rolled, threat: Threat) -> Attempt | Text:
    """The roll that the target chooses to make, or why it makes none."""
    pools, best = _open_ways(victim, threat)
    if not best:
        return Text("No defence: cannot react")
    if driver := driver_defending(victim):
        victim = Fighter.at(table, driver.id)
    usual = best if pools[best].dice.value > 0 else "none"
    answer = table.decide(usual, lambda: _question(victim, attack, pools, best))
    if (choice := answer.option) == "none":
        return Text("No defence: declined")
    way = best if choice == "luck" else choice
    title = _WAYS[way][1].using(who=victim.who)
    pool = modified(pools[way], answer.number) if answer.number else pools[way]
    paid = (react(table, victim),)
    return Attempt("defence", title, pool, victim, paid, luck_first=choice == "luck", goal=at_least(attack.hits + 1))


def _question(victim: Fighter, attack: Rolled, pools: dict[str, Pool], best: str) -> Question:
    options = [
        Option(id, Text("{label}, {dice}", label=label, dice=dice_text(max(pools[id].dice.value, 0))), key, rolls=True)
        for id, (label, _, key) in _WAYS.items()
        if id in pools
    ]
    if victim.sheet.luck_left:
        options.append(Option("luck", Text("Luck: {dice:+} {dice:die|dice}", dice=victim.sheet.score("luck")), "L"))
    reasons = [
        Text(
            "A reaction costs {cost} of {points}",
            cost=numbers(victim.state).reaction,
            points=points_text(victim.place.points),
        ),
        *pool_reasons(pools[best]),
    ]
    if victim.place.held:
        reasons.append(Text("Reacting loses the held action"))
    return Question(
        topic="defend",
        title=Text("{who} faces {hits}", who=victim.who, hits=hits_text(attack.hits)),
        side=victim.place.side,
        who=victim.id,
        reasons=reasons,
        options=[*options, Option("none", Text("No defence"), "Z")],
        number=0,
        lowest=-_MOST_CIRCUMSTANCES,
        highest=_MOST_CIRCUMSTANCES,
        caption=Text("Circumstances, in dice"),
    )
