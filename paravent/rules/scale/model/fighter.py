"""A character at the table, and all that follows from its sheet."""

from math import floor

from paravent.rules.core.kit.seat import Seat
from paravent.rules.core.play.steady import lasting, lasting_property
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import openly, score_bonus
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_INITIATIVE, ON_SCORE
from paravent.rules.core.state.records import unknown_keys
from paravent.rules.core.state.world import Instead
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Text, fold, joined
from paravent.rules.scale.model import multipliers
from paravent.rules.scale.model.character import ScaleCharacter, ScaleCombatant, ScaleEncounter, Weapon
from paravent.rules.scale.model.measures import MOST_POINTS, in_sum, supplied, written
from paravent.rules.scale.model.specialities import broader
from paravent.rules.scale.model.supplied import GUN_POWER
from paravent.rules.scale.model.traits import (
    DOMAIN_OF,
    GRID,
    NO_HALVES,
    PRIORITIES,
    SKILLS,
    TALENTS,
    VALUES,
    Domain,
    label_of,
)

RUNNING = ("dexterity", "strength", "endurance", "athletics", "acceleration")
SWIMMING = ("dexterity", "strength", "endurance", "swimming", "acceleration")
JUMPING = ("dexterity", "dexterity", "strength", "athletics", "acceleration")
INITIATIVE = ("dexterity", "intelligence", "influence", "acceleration")
BREATH = ("endurance", "anaerobiosis")
UNHURT, DEAD = Text("Unhurt##scale"), Text("Dead##scale")


class Fighter(Seat[ScaleCharacter, ScaleCombatant, ScaleEncounter]):
    character_type, combatant_type, encounter_type = ScaleCharacter, ScaleCombatant, ScaleEncounter

    def typed(self, key: str) -> float:
        """As the sheet has it, which prices and files read. A skill never learnt is 0."""
        if key not in VALUES:
            return (self.sheet.power(key) or self.sheet.skill(key)).score
        if getattr(self.sheet.values, key) is None:
            return floor(2 * self.sheet.values.athletics / multipliers.STAND_IN.of(self.state)) / 2
        return self.sheet.values[key]

    def actual(self, key: str) -> float:
        """With its effects."""
        return min(MOST_POINTS, max(1 if key in PRIORITIES else 0, self.typed(key) + score_bonus(self.sheet, key)))

    @lasting
    def score(self, key: str) -> float:
        """As formulas count it."""
        return floor(self.actual(key)) if self.state.is_on(NO_HALVES) else self.actual(key)

    @lasting
    def serving(self, ability: str) -> str:
        """The score that a roll of it takes: its own, unless a speciality of it is written with a better one.

        A speciality that the sheet lacks stands for the talent or the skill that it belongs to.
        """
        if ability not in self.sheet.own_abilities:
            ability = broader(ability) or ability
        special = (skill.name for skill in self.sheet.skills if broader(skill.name) == ability)
        return max((ability, *special), key=self.typed)

    def power_of(self, arm: Weapon) -> tuple[float, Text]:
        """What a weapon strikes with, and how that is named."""
        if arm.power is None and arm.talent != "shooting":
            return self.score(GRID[arm.domain].power), self.terms(GRID[arm.domain].power)
        own = GUN_POWER.of(self.state) if arm.power is None else min(MOST_POINTS, max(0, arm.power))
        own = floor(own) if self.state.is_on(NO_HALVES) else own
        return own, Text("{name} {number}", name=Text("Weapon’s Power"), number=in_sum(own))

    def sum(self, *keys: str) -> float:
        return sum(map(self.score, keys))

    @lasting
    def terms(self, *keys: str) -> Text:
        counted = [key for key in keys if self.score(key) or self.changes(key)] or keys[:1]
        term = Text("{name} {number}")
        named = (self.naming(key, term.using(name=label_of(key), number=in_sum(self.score(key)))) for key in counted)
        return joined(named, " + ")

    def changes(self, key: str) -> list[Text]:
        """The effects on a score."""
        return signed_terms(self.effects(ON_SCORE + key))

    def naming(self, key: str, figure: Text) -> Text:
        """A figure that comes from a score, followed by the effects that it includes."""
        changes = self.changes(key)
        return Text("{figure} (with {effects})", figure=figure, effects=list(changes)) if changes else figure

    def priority(self, domain: Domain) -> int:
        return int(self.score(f"priority_{domain}"))

    @lasting
    def maximum(self, domain: Domain) -> int:
        return floor(self.sum(*GRID[domain]) * self.priority(domain))

    @lasting_property
    def _most_physical(self) -> int:
        return self.maximum("physical")

    def lost(self, domain: Domain) -> int:
        lost = self.sheet.health(domain).lost
        return max(lost, self.sheet.blocked_points(domain)) if self.sheet.blocked else lost

    def energy(self, domain: Domain) -> int:
        return self.maximum(domain) - self.lost(domain)

    def recoverable(self, domain: Domain) -> int:
        return self.lost(domain) - self.sheet.blocked_points(domain)

    def resistance(self, domain: Domain) -> float:
        return self.score(GRID[domain].resistance)

    @lasting
    def limit(self, domain: Domain) -> int:
        power = self.score("invulnerability") if domain == "physical" else 0
        return floor(multipliers.LIMIT.of(self.state) * self.resistance(domain) + power)

    @lasting
    def last_breath(self, domain: Domain) -> int:
        """The lowest energy at which one still lives."""
        return -floor(multipliers.DEATH.of(self.state) * self.resistance(domain))

    @lasting_property
    def threshold(self) -> int | None:
        power = self.score("invulnerability")
        return floor(self.priority("physical") + power) if power else None

    @property
    def in_sight(self) -> "Fighter":
        """Without its secrets, since the order of play is plain to see."""
        if (sheet := openly(self.sheet)) is self.sheet:
            return self
        return Fighter(Instead(self.state, sheet), sheet, self.place, self.fight)

    @property
    @lasting
    def initiative(self) -> int:
        return floor(self.in_sight.sum(*INITIATIVE)) + self.in_sight.effects(ON_INITIATIVE).value

    @property
    @lasting
    def initiative_terms(self) -> Text:
        return followed_by(self.in_sight.terms(*INITIATIVE), self.in_sight.effects(ON_INITIATIVE))

    @lasting_property
    def reflexes(self) -> float:
        """What breaks a tie in initiative."""
        return self.in_sight.actual("dexterity")

    @property
    def is_out(self) -> bool:
        sheet = self.sheet
        if sheet.blocked:
            return any(self.energy(domain) < 0 for domain in GRID)
        return (  # Spelt out, as turn order asks it of everybody at every step.
            0 < sheet.physical.lost > self._most_physical
            or 0 < sheet.psychic.lost > self.maximum("psychic")
            or 0 < sheet.mystic.lost > self.maximum("mystic")
        )

    @property
    def is_dead(self) -> bool:
        return any(self.energy(domain) < self.last_breath(domain) for domain in GRID)

    @property
    def word(self) -> Text:
        if self.is_out:
            return DEAD if self.is_dead else Text("Unconscious")
        if any(2 * self.lost(domain) > self.maximum(domain) for domain in GRID):
            return Text("Badly hurt##scale")
        return Text("Hurt##scale") if any(map(self.lost, GRID)) else UNHURT

    def throw(self, weight: float) -> float:
        """Both the distance and the initial speed, in points. Being lighter than 0 points is no help."""
        return self.score("strength") - max(weight, 0)

    def lasts(self, pace: str) -> float:
        """How long it keeps a pace up, in points."""
        return self.score("endurance") + multipliers.STAMINA[pace].of(self.state)

    def derived(self) -> dict[str, int | float | str | None]:
        state, run = self.state, float(self.sum(*RUNNING))
        scale, sprint = supplied(state), multipliers.SPRINT.of(state)
        swim = self.sum(*SWIMMING) / multipliers.SWIM.of(state)
        jump = self.sum(*JUMPING) / multipliers.LONG_JUMP.of(state)
        spans = {pace: self.lasts(pace) for pace in multipliers.STAMINA} | {"breath": self.sum(*BREATH)}
        return {
            **{f"energy_{domain}": self.maximum(domain) for domain in GRID},
            "energy_total": sum(map(self.maximum, GRID)),
            **{f"limit_{domain}": self.limit(domain) for domain in GRID},
            **{f"current_{domain}": self.energy(domain) for domain in GRID},
            **{f"dead_below_{domain}": self.last_breath(domain) for domain in GRID},
            "wound_threshold": self.threshold,
            "initiative": self.initiative,
            "run_kmh": run,
            "sprint_kmh": sprint * run,
            "long_jump_m": jump,
            "standing_jump_m": jump / multipliers.STANDING_JUMP.of(state),
            "high_jump_m": jump / multipliers.HIGH_JUMP.of(state),
            "swim_kmh": swim,
            "swim_sprint_kmh": sprint * swim,
            **{f"{name}_points": points for name, points in spans.items()},
            **{f"{name}_s": scale.real("time", points) for name, points in spans.items()},
            "throw_m": scale.real("distance", self.throw(0)),
            "throw_kmh": scale.real("speed", self.throw(0)),
            "climbing": self.score("climbing"),
            "acrobatics": self.score("acrobatics"),
        }

    def checks(self, key: str) -> list[Text]:
        values, found = self.sheet.values, []
        if key in TALENTS and getattr(values, key) is not None:
            low, high = multipliers.LOWEST_TALENT.of(self.state), multipliers.HIGHEST_TALENT.of(self.state)
            if not low <= values[key] <= high:
                found.append(Text("{name} is outside the usual {low} to {high}", name=VALUES[key], low=low, high=high))
        if key in DOMAIN_OF:
            if values[key] > (cap := self.sheet.caps.get(key, multipliers.CAP.of(self.state))):
                found.append(Text("{name} is above the species’ cap of {cap}", name=VALUES[key], cap=written(cap)))
            _, power, resistance = GRID[DOMAIN_OF[key]]
            if key == resistance and abs(values[power] - values[key]) > (gap := multipliers.GAP.of(self.state)):
                apart = Text("{one} and {other} are more than {gap} apart", one=VALUES[power], other=VALUES[key])
                found.append(apart.using(gap=gap))
        return found

    def warnings(self) -> list[Text]:
        clashes = filter(None, (name_clash(self.sheet, power.name) for power in self.sheet.powers))
        return [*(warning for key in VALUES for warning in self.checks(key)), *clashes, *unknown_keys(self.sheet)]


def name_clash(sheet: ScaleCharacter, power: str) -> Text | None:
    """Rolls, weapons and effects find a score by its name alone."""
    if fold(power) in (*VALUES, *SKILLS, *(fold(skill.name) for skill in sheet.skills)):
        return Text("“{name}” is already a score or a skill: give the power another name.", name=power)
    return None


def signed_terms(effects: Explained) -> list[Text]:
    return [Text("{label} {value:+}", label=label, value=value) for label, value in effects.terms]


def followed_by(why: Text, effects: Explained) -> Text:
    """One sum, as in "Stealth 4 − Circumstances 1"."""
    if not effects.terms:
        return why
    return joined([why, effects.sum_text()], " " if effects.terms[0].value < 0 else " + ")


def ignored(who: Fighter, domain: Domain) -> int:
    """The greatest sudden loss that has no effect."""
    return (who.threshold or 0) if domain == "physical" else 0


def edited(table: Table, id: Id) -> ScaleCharacter:
    sheet = table.edit(id, ScaleCharacter)
    table.title = Text("Edit {name}", name=sheet.name)
    return sheet
