"""A character at the table, with its place in a fight if it has one: what it rolls, and why."""

from typing import NamedTuple

from paravent.rules.core.kit.seat import Seat
from paravent.rules.core.play.steady import steady
from paravent.rules.core.state.effect_index import effects_of, openly
from paravent.rules.core.state.items import ON_ATTACK, ON_DEFENCE, ON_INITIATIVE, ON_ROLL, ON_SCORE, ON_SKILL
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text
from paravent.rules.pool.model.attributes import ATTRIBUTES, INITIATIVE, MENTAL, PHYSICAL, Attribute, Pair
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.crowd import GROUP_TRACKS, MORALE
from paravent.rules.pool.model.encounter import PoolCombatant, PoolEncounter
from paravent.rules.pool.model.gear import Weapon
from paravent.rules.pool.model.matter import Body
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.model.skills import (
    BEGINNER,
    DEFENCES,
    DEGREE_NAMES,
    DEGREES,
    UNSKILLED,
    Skill,
)
from paravent.rules.pool.model.supplied import WORST_PENALTY, supplied
from paravent.rules.pool.model.wounds import MADNESSES, ON_RESISTANCE, STILL_ABLE, TRACKS, Severity, TrackName


class Pool(NamedTuple):
    dice: Explained
    rerolls: Explained = Explained()
    base: int = 0
    """The two attributes alone, which break a tie."""
    barred: Text | None = None
    """Why a fatal wound forbids this roll."""

    def plus(self, label: Label, dice: int) -> "Pool":
        return self._replace(dice=self.dice.plus(label, dice)) if dice else self

    def plus_all(self, dice: Explained) -> "Pool":
        return self._replace(dice=self.dice.plus_all(dice)) if dice.terms else self

    def championed(self, points: int) -> "Pool":
        """A group's best member has that much more in both attributes."""
        return self.plus(Text("Champion"), 2 * points)._replace(base=self.base + 2 * points) if points else self

    def prepared(self, times: int) -> "Pool":
        return self._replace(rerolls=self.rerolls.plus(Text("Preparation"), times)) if times else self


class Fighter(Seat[PoolCharacter, PoolCombatant, PoolEncounter]):
    character_type, combatant_type, encounter_type = PoolCharacter, PoolCombatant, PoolEncounter

    def score(self, attribute: Attribute) -> Explained:
        typed = explained((ATTRIBUTES[attribute], self.sheet.values[attribute]))
        if not (effects := self.effects(ON_SCORE + attribute)).terms:
            return typed
        return _held_to(typed.plus_all(effects), self.sheet.score(attribute))

    def _rolled_score(self, attribute: Attribute) -> Explained:
        score = self.score(attribute)
        if attribute != "luck" or not self.sheet.luck_spent or self.rested:
            return score
        left = self.sheet.luck_left
        return (
            score.plus(Text("Spent"), left - score.value) if score.terms[1:] else explained((Text("Luck left"), left))
        )

    def bare_pool(self, pair: Pair) -> Pool:
        """The two attributes with no modifier, as resistance is rolled."""
        dice = self._rolled_score(pair[0]).plus_all(self._rolled_score(pair[1]))
        return Pool(dice, base=dice.value)

    @property
    def initiative(self) -> Explained:
        """The order of play is in plain sight, so secret effects are left out."""
        seen = Fighter(self.state, openly(self.sheet)) if effects_of(self.sheet).has_secrets else self
        why, body = seen.bare_pool(INITIATIVE).dice, self.sheet.body
        if body and (self.sheet.is_inert or body.initiative is not None):
            why = why.plus(Text("Own initiative"), (0 if self.sheet.is_inert else body.initiative or 0) - why.value)
        return _held_to(why.plus_all(seen.effects(ON_INITIATIVE)), self.sheet.initiative)

    def pool(self, pair: Pair, level: int = BEGINNER, skill: str = "") -> Pool:
        pool = self.bare_pool(pair)
        level = max(level, UNSKILLED)
        if level == UNSKILLED:
            pool = pool.plus(DEGREE_NAMES["unskilled"], -numbers(self.state).unskilled)
        elif level > BEGINNER:
            pool = pool._replace(rerolls=explained((DEGREE_NAMES[DEGREES[level]], level - BEGINNER)))
        if PHYSICAL.intersection(pair) and (armour := self.sheet.protection) and self.sheet.too_frail_for(armour):
            pool = pool.plus(Text("{armour} too heavy", armour=armour.label), -1)
        pool = pool.plus_all(self.modifiers).plus_all(self.effects(*skill_targets(skill)))
        return pool if self.rested else self._wounded(pool, pair)

    def _wounded(self, pool: Pool, pair: Pair) -> Pool:
        if crowd := self.sheet.crowd:
            for morale in MORALE:
                pool = pool.plus(GROUP_TRACKS[morale], -crowd.penalty(morale))
            return pool._replace(barred=self.unable) if crowd.is_gone else pool
        physical, mental = bool(PHYSICAL.intersection(pair)), bool(MENTAL.intersection(pair))
        concerned: dict[TrackName, bool] = {"health": physical, "consciousness": physical or mental, "mind": mental}
        levels = [(track, self.sheet.wound_level(track)) for track, applies in concerned.items() if applies]
        if levels and self.state.is_on(WORST_PENALTY):
            levels = [max(levels, key=lambda found: found[1])]
        for track, level in levels:
            pool = pool.plus(TRACKS[track].word(level), -level)
        if (fit := self.sheet.fit) and fit not in STILL_ABLE:
            pool = pool.plus(Text("{fit} (supplied)", fit=MADNESSES[fit][0]), getattr(supplied(self.state), fit))
        if self.sheet.is_out or any(level is Severity.FATAL for _, level in levels):
            return pool._replace(barred=self.unable)
        return pool

    @property
    def unable(self) -> Text:
        return Text("{who} cannot do this: {state:lower}.", who=self.who, state=self.sheet.state_word)

    def skill_pool(self, name: str, pair: Pair | None = None, degrees_lost: int = 0) -> Pool:
        skill = self.sheet.skill(name)
        return self.pool(pair or skill.attributes, skill.level - degrees_lost, name)

    def best_skill(self, *names: str) -> Skill:
        """By degree, then by effects."""
        skills, given = (self.sheet.skill(name) for name in names if name), effects_of(self.sheet).totals
        return max(skills, key=lambda skill: (skill.level, given.get(ON_SKILL + skill.name, 0)))

    def weapon_skill(self, weapon: Weapon) -> Skill:
        return self.best_skill(weapon.skill or "brawl", weapon.other_skill)

    @steady
    def weapon_pool(self, weapon: Weapon) -> Pool:
        too_weak, skill = self.sheet.too_weak_for(weapon), self.weapon_skill(weapon)
        pool = self.pool(weapon.attributes, skill.level - too_weak, skill.name)
        pool = pool.plus_all(self.effects(ON_ATTACK, weapon=weapon))
        return pool._replace(dice=pool.dice.noting(strength_warning(weapon))) if too_weak else pool

    def resistance(self, track: TrackName) -> Pool:
        return self.bare_pool(TRACKS[track].resistance).plus_all(self.effects(ON_RESISTANCE[track]))

    def constitution_of(self, structure: Body) -> Explained:
        """Its material's, in place of the attribute."""
        return structure.constitution.plus_all(self.effects(ON_SCORE + "constitution"))

    def hindrance(self, skill: str = "", weapon: Weapon | None = None) -> Explained:
        """What its effects give to somebody who rolls that skill against it, other than to attack."""
        return self.imposes(ON_ROLL, *skill_targets(skill), weapon=weapon)


def skill_targets(skill: str) -> tuple[str, ...]:
    """Those of the effects that a roll of this skill takes."""
    return (ON_SKILL + skill, ON_DEFENCE) if skill in DEFENCES else (ON_SKILL + skill,) if skill else ()


def _held_to(why: Explained, value: int) -> Explained:
    return why.plus(Text("Beyond the limit"), value - why.value)


def strength_warning(weapon: Weapon) -> Text:
    return Text("Needs Strength {score}: one degree lower", score=weapon.bonus)


def points_text(count: int) -> Text:
    return Text("{count} action {count:point|points}", count=count)


def pay(place: PoolCombatant, cost: int) -> Text:
    place.points -= cost
    return Text("{cost} ({before} → {after})", cost=points_text(cost), before=place.points + cost, after=place.points)


def lose(fighter: Fighter, points: int, debt: bool = True) -> list[Text]:
    """Points lost, unlike points spent, can take a score below zero. Gives the reason to log, if there is one."""
    points = points if debt else min(points, max(fighter.place.points, 0))
    if fighter.fight is None or not points or fighter.sheet.is_inert:
        return []
    return [Text("Loses {points}", points=pay(fighter.place, points))]


MODIFIERS = {
    6: Text("Extreme advantage"),
    4: Text("Heavy advantage"),
    2: Text("Medium advantage"),
    1: Text("Light advantage"),
    -1: Text("Light handicap"),
    -2: Text("Medium handicap"),
    -4: Text("Heavy handicap"),
    -6: Text("Extreme handicap"),
}
TEAM_PENALTY = 2


def modified(pool: Pool, modifier: int) -> Pool:
    return pool.plus(MODIFIERS.get(modifier) or Text("Circumstances"), modifier)
