"""The odds of a spell: that it works, and what its first school does to its first target."""

from collections.abc import Sequence

from paravent.rules.budget.attack_odds import MISS, mark_of
from paravent.rules.budget.dice import split_text
from paravent.rules.budget.encounter import Act, Spell
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.guard import guard_of
from paravent.rules.budget.losses import Force, impact_on
from paravent.rules.budget.odds import AS_PROPOSED, fall_share, power_chance, wound_shares
from paravent.rules.budget.schools import CASTING_TARGET
from paravent.rules.budget.spell_effects import bolt
from paravent.rules.budget.spell_limits import casting_figures, is_unwilling, parts, power_base
from paravent.rules.budget.sums import reaching
from paravent.rules.budget.volleys import Volley, healths_after
from paravent.rules.core.outlook import HIT, Curve, Outlook, Share
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, joined

WORKS = Text("It works")


def bolt_volley(caster: Fighter, victim: Fighter, act: Act, spell: Spell, needed: int) -> Volley:
    """The same dice must cast it, which takes `needed`, and hit."""
    if spell.unerring:
        return Volley(act.dice, needed)
    mark = mark_of(caster, victim, bolt(spell), act)
    return Volley(act.dice, max(needed, mark.needed), parriable=mark.parriable)


def spell_odds(table: Table, caster: Fighter, act: Act, spell: Spell, acting: Sequence[Spell]) -> Outlook:
    target, bonus = (figure.value for figure in casting_figures(caster, act, spell))
    works, first = reaching(act.dice, target - bonus), acting[0]
    shares, spread, policy = [Share("success", WORKS, works)], list[Share](), list[Text]()
    if first.targets and first.school != "summoning":
        victim, holds = Fighter.seen(table, first.targets[0]), 1.0
        policy += [Text("On {who}.", who=victim.who)] if first.targets[1:] else []
        if is_unwilling(table, caster, victim.id, first):
            holds = power_chance(power_base(caster, first.school).value - power_base(victim, first.school).value)
            shares.append(Share("holds", Text("It takes hold"), works * holds))
            policy.append(Text("It takes hold if the caster wins the POW test."))
        if first.school == "damage":
            volley = bolt_volley(caster, victim, act, first, target - bonus)
            impact = impact_on(victim, Force(bolt(first).power))
            healths = [holds * each for each in healths_after(victim.sheet.health, [volley], guard_of(victim), impact)]
            shares += [Share("hit", HIT, sum(healths)), fall_share(healths)]
            spread = [Share("miss", MISS, max(0.0, 1 - sum(healths))), *wound_shares(healths)]
            policy.append(AS_PROPOSED)
    level = max(level for _, level in parts(spell))

    def by_level() -> Curve:
        chances = [reaching(act.dice, each - bonus) for each in CASTING_TARGET]
        return Curve(Text("Level##budget"), [str(at) for at in range(len(chances))], [(WORKS, chances)], level)

    return Outlook(shares, joined(policy, " ") if policy else "", spread, curve=by_level, details={"target": target})


def declared_spell_odds(table: Table, caster: Fighter, act: Act, spell: Spell, acting: Sequence[Spell]) -> Outlook:
    """Beside the chance that it works with a die more or less, and a level lower."""
    target, bonus = (figure.value for figure in casting_figures(caster, act, spell))
    counts = [count for count in (act.dice + 1, act.dice - 1, act.dice - 2) if 0 < count <= act.dice + caster.free]
    rather = [Share(str(count), split_text([count]), reaching(count, target - bonus)) for count in counts]
    if level := CASTING_TARGET.index(target):
        lower = reaching(act.dice, CASTING_TARGET[level - 1] - bonus)
        rather.append(Share("lower", Text("At level {level}##budget", level=level - 1), lower))
    return spell_odds(table, caster, act, spell, acting)._replace(rather=rather)
