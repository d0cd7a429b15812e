"""What a sheet stores: only what was chosen, stated or suffered. Everything else is derived."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Annotated, Literal

from paravent.rules.core.kit.ledger import Entry
from paravent.rules.core.state.effect_index import effects_of
from paravent.rules.core.state.entities import Character
from paravent.rules.core.state.items import ON_SCORE
from paravent.rules.core.state.records import ADDED, LARGEST, Between
from paravent.rules.core.words.clock import HOUR
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.formula import Formula, parse
from paravent.rules.core.words.text import Text
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, Roll, Score, Signed, Stated, Values
from paravent.rules.percentile.model.gear import BARE_HANDS, Armour, Weapon
from paravent.rules.percentile.model.skills import SKILLS, WORKED_OUT, Skill, label_of, untrained

Madness = Literal["none", "temporary", "indefinite", "permanent"]
Cause = Literal["improved", "unchanged", "sanity", "edit"]
_FEW_SKILLS = 100
Care = Literal["first_aid", "medicine"]
Minutes = Annotated[int, Between(0, 2 * LARGEST)]
LONGEST_MADNESS = 10 * HOUR
_SCORES = {ON_SCORE + name: name for name in CHARACTERISTICS}
ROLL_COPIES = Text("Roll the characteristics of each copy")
BACKGROUND: dict[str, Text] = {
    "description": Text("Description"),
    "beliefs": Text("Ideology and beliefs"),
    "people": Text("Significant people"),
    "places": Text("Meaningful places"),
    "treasures": Text("Treasured possessions"),
    "traits": Text("Traits##percentile"),
    "injuries": Text("Injuries and scars"),
    "phobias": Text("Phobias and manias"),
    "tomes": Text("Tomes and spells"),
    "encounters": Text("Strange encounters"),
    "possessions": Text("Gear and money"),
}


@dataclass(kw_only=True, repr=False)
class LedgerEntry(Entry):
    cause: Cause = "edit"
    subject: str
    roll: Score = 0
    before: Score = 0
    after: Score = 0


@dataclass(kw_only=True, repr=False)
class Investigator(Character):
    """A creature too. The occupation is the `concept`."""

    __slots__ = ("_ranks",)
    """Where each of a long list of skills was last seen: outside the fields, so neither copied nor stored."""

    values: Values = field(default_factory=Values)
    stated: Stated = field(default_factory=Stated)
    skills: list[Skill] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    armour: list[Armour] = field(default_factory=list)
    background: dict[str, str] = field(default_factory=dict)
    """By a key of `BACKGROUND`, or under any other heading."""
    occupation_from: str = "education"
    """Occupation points are twice Education plus twice this characteristic."""
    occupation_points: Score | None = None
    interest_points: Score | None = None
    has_sanity: bool = True
    sanity_loss: str = ""
    """What seeing this creature costs, as in `1/1D6`."""
    dice: dict[str, str] = field(default_factory=dict, metadata=ADDED)
    """How a creature's characteristics are rolled, as in `(2D6+6)×5`."""
    rolls_copies: bool = field(default=False, metadata=ADDED)
    """Each copy that joins an encounter rolls its `dice`."""
    rolled: bool = field(default=False, metadata=ADDED)
    """Its characteristics were, so creation holds them to no budget."""
    limbs: Score = 4
    damage: Score = 0
    """Hit points lost."""
    magic_spent: Score = 0
    sanity_lost: Signed = 0
    lost_today: Score = 0
    """Sanity lost since the morning."""
    regained_today: Score = field(default=0, metadata=ADDED)
    sanity_base: Score | None = field(default=None, metadata=ADDED)
    """The Power that sanity started from. None for as long as it follows Power."""
    madness: Madness = "none"
    mad_minutes: Score = field(default=0, metadata=ADDED)
    """What is left of a temporary madness. 0 when that was never rolled."""
    bout: Annotated[int, Between(0, 10)] = field(default=0, metadata=ADDED)
    """The line of the table of bouts, while one lasts."""
    bout_rounds: Score = field(default=0, metadata=ADDED)
    unnamed: Literal["", "phobia", "mania"] = field(default="", metadata=ADDED)
    """What a bout has left, until the GM names it."""
    next_therapy: Minutes = field(default=0, metadata=ADDED)
    fatigue: Score = 0
    recovery: Score = 2
    """Fatigue lost for each minute of the clock."""
    wounds: Score = field(default=0, metadata=ADDED)
    """Taken since it was last unhurt."""
    treated: list[Care] = field(default_factory=list, metadata=ADDED)
    """Each care that those wounds have had."""
    rested: Minutes = field(default=0, metadata=ADDED)
    """Towards the next day of healing, or the next week."""
    major_wound: bool = False
    unconscious: bool = False
    collapsed: bool = False
    """Past twice the hit points in fatigue, and not yet back under them."""
    fainted: bool = False
    """While collapsed."""
    dying: bool = False
    dead: bool = False
    ledger: list[LedgerEntry] = field(default_factory=list)

    @property
    def rolls(self) -> dict[str, Roll]:
        """Its `dice`, as far as they can be read."""
        return {name: roll for name in CHARACTERISTICS if (roll := Roll.parse(self.dice.get(name, "")))}

    def skill(self, key: str) -> Skill:
        """A skill that is not on the sheet is there at its base."""
        return self._listed(key) or untrained(key)

    def own_skill(self, key: str) -> Skill:
        if (skill := self._listed(key)) is None:
            self.skills.append(skill := untrained(key))
        return skill

    def _listed(self, key: str) -> Skill | None:
        if len(self.skills) > _FEW_SKILLS:
            return self._looked_up(key)
        for skill in self.skills:
            if (skill.key if skill.speciality else skill.name) == key:
                return skill
        return None

    def _looked_up(self, key: str) -> Skill | None:
        """A sheet asks for each of its skills in turn, and must not go through them all each time."""
        at, skills = getattr(self, "_ranks", {}).get(key), self.skills
        if at is None or at >= len(skills) or skills[at].key != key:
            self._ranks = {skills[rank].key: rank for rank in reversed(range(len(skills)))}
            at = self._ranks.get(key)
        return None if at is None else skills[at]

    def terms(self, key: str) -> Explained:
        """Of a skill or a characteristic, as typed."""
        if key in CHARACTERISTICS:
            return explained((label_of(key), self.values[key]))
        skill = self.skill(key)
        stated = self.stated.dodge if key == "dodge" and self.stated.dodge is not None else skill.score
        if stated is not None:
            start = explained((Text("Stated"), stated))
        else:
            start = explained((Text("Base"), skill.base_for(self.values)))
            start = start.plus(Text("Occupation"), skill.occupation).plus(Text("Interests"), skill.interest)
        return start.plus(Text("Improvement##percentile"), skill.gained)

    def score(self, key: str) -> int:
        if key in ("martial_arts", "mythos") and self._listed(key) is None:
            return SKILLS[key].base  # Without working out the terms: the board asks these of everybody.
        return max(0, self.terms(key).value)

    @property
    def scores(self) -> Values:
        """`values` under its effects: what the rules read."""
        if (totals := effects_of(self).totals) and not totals.keys().isdisjoint(_SCORES):
            return self.values.shifted({name: totals[on] for on, name in _SCORES.items() if on in totals})
        return self.values

    def effects_through(self, names: Iterable[str], figure: Callable[[Values], int]) -> Explained:
        """What each effect on those characteristics adds to a figure that follows from them."""
        if not (index := effects_of(self)).totals:
            return Explained()
        found, amounts = Explained(), Counter[str]()
        for name in names:
            for label, amount in index.terms(ON_SCORE + name).terms:
                before = figure(self.values.shifted(amounts))
                amounts[name] += amount
                found = found.plus(label, figure(self.values.shifted(amounts)) - before)
        return found

    def effects_on(self, key: str) -> Explained:
        """What effects add to `terms`. A stated score follows no characteristic."""
        if key in CHARACTERISTICS:
            return self.effects_through([key], itemgetter(key))
        if (names := WORKED_OUT.get(key.partition(":")[0])) is None:
            return Explained()
        skill = self.skill(key)
        is_stated = skill.score is not None or (key == "dodge" and self.stated.dodge is not None)
        return Explained() if is_stated else self.effects_through(names, skill.base_for)

    def effective(self, key: str) -> int:
        """`score` under its effects."""
        return max(0, self.terms(key).value + self.effects_on(key).value)

    def computed(self, name: str) -> int | str:
        """What a field of `Stated` would be if it were not stated."""
        values, dodge = self.values, self.skill("dodge")
        found: dict[str, int | str] = {
            "hit_points": values.hit_points,
            "magic_points": values["power"] // 5,
            "sanity": _either(self.sanity_base, values["power"]),
            "move": values.pace - values.ageing,
            "build": values.build,
            "damage_bonus": values.damage_bonus.signed,
            "dodge": dodge.base_for(values) + dodge.occupation + dodge.interest if dodge.score is None else dodge.score,
            "attacks_per_round": values["dexterity"] // 50,
        }
        return found[name]

    def disagrees(self, name: str) -> bool:
        stated = getattr(self.stated, name)
        if name == "damage_bonus" and stated is not None and (formula := parse(stated)) is not None:
            stated = formula.signed
        return stated is not None and stated != self.computed(name)

    @property
    def max_hit_points(self) -> int:
        stated = self.stated.hit_points
        return self.scores.hit_points if stated is None else stated

    @property
    def hit_points(self) -> int:
        left = self.max_hit_points - self.damage
        return left if left > 0 else 0

    @property
    def max_magic(self) -> int:
        return _either(self.stated.magic_points, self.scores["power"] // 5)

    @property
    def magic(self) -> int:
        return max(0, self.max_magic - self.magic_spent)

    @property
    def starting_sanity(self) -> int | None:
        if not self.has_sanity:
            return None
        if self.stated.sanity is not None:
            return self.stated.sanity
        return self.values.power if self.sanity_base is None else self.sanity_base

    def settle_sanity(self) -> None:
        """From now on it no longer follows Power."""
        if self.sanity_base is None and self.has_sanity:
            self.sanity_base = self.values.power

    def keep_changed_sanity(self) -> None:
        """Before Power changes, for a sheet that came with its sanity already changed."""
        if self.sanity_lost:
            self.settle_sanity()

    def set_sanity(self, value: int) -> None:
        self.settle_sanity()
        self.sanity_lost = (self.starting_sanity or 0) - value

    @property
    def morning_sanity(self) -> int:
        return max(0, (self.sanity or 0) + self.lost_today - self.regained_today)

    def become(self, madness: Madness) -> None:
        if madness != self.madness:
            self.madness, self.mad_minutes, self.bout, self.bout_rounds = madness, 0, 0, 0

    @property
    def madness_left(self) -> int:
        """In minutes, of a temporary one."""
        return self.mad_minutes or LONGEST_MADNESS

    @property
    def mad_hours(self) -> int:
        return -(-self.madness_left // HOUR)

    def count_wound(self) -> None:
        """Before its damage is taken. Rest starts again."""
        if not (self.damage or self.unconscious):
            self.wounds, self.treated = 0, []
        elif not self.wounds:
            self.wounds = 1
        self.wounds, self.rested = self.wounds + (self.wounds < 9999), 0

    @property
    def needs_care(self) -> bool:
        return not self.dead and bool(self.damage or self.unconscious or self.dying)

    def may_take(self, care: Care) -> bool:
        """Each kind of care works once a wound."""
        return self.treated.count(care) < max(1, self.wounds)

    @property
    def sanity(self) -> int | None:
        start = self.starting_sanity
        return None if start is None else max(0, start - self.sanity_lost)

    @property
    def max_sanity(self) -> int:
        return max(0, 99 - self.score("mythos"))

    @property
    def move(self) -> int:
        scores = self.scores
        return _either(self.stated.move, scores.pace - scores.ageing)

    @property
    def build(self) -> int:
        return _either(self.stated.build, self.scores.build)

    @property
    def damage_bonus(self) -> Formula:
        return parse(self.stated.damage_bonus or "") or self.scores.damage_bonus

    @property
    def blows(self) -> int:
        return _either(self.stated.attacks_per_round, (self.scores.dexterity or 0) // 50)

    @property
    def shots(self) -> int:
        return (self.scores.dexterity or 0) // 20

    @property
    def point_blank(self) -> float:
        return self.scores["dexterity"] / 10

    @property
    def protection(self) -> int:
        """Armours do not stack: the best one worn counts."""
        return max([armour.points * armour.worn for armour in self.armour]) if self.armour else 0

    @property
    def arsenal(self) -> list[Weapon]:
        return self.weapons if any(weapon.natural for weapon in self.weapons) else [*self.weapons, BARE_HANDS]

    def bonus_with(self, weapon: Weapon) -> Formula:
        """Before any halving."""
        return Formula() if weapon.bonus == "none" else self.damage_bonus

    def bonus_text(self, weapon: Weapon) -> str:
        signed = self.bonus_with(weapon).signed.removeprefix("0")
        return f"{signed[0]}½({signed[1:]})" if signed and weapon.bonus == "half" else signed

    @property
    def is_out(self) -> bool:
        return self.dead or self.unconscious or self.dying or self.fainted

    @property
    def is_exhausted(self) -> bool:
        return self.fatigue > 0 and self.fatigue >= self.hit_points

    @property
    def fatigue_penalty(self) -> int:
        return max(0, self.fatigue - self.hit_points) // 2 * 20 if self.fatigue else 0

    @property
    def state_word(self) -> Text:
        if self.dead:
            return Text("Dead")
        if self.dying:
            return Text("Dying##percentile")
        if self.is_out:
            return Text("Unconscious")
        if self.major_wound:
            return Text("Major wound##percentile")
        return Text("Hurt##percentile") if self.damage else Text("Unhurt")


def _either(stated: int | None, computed: int) -> int:
    return computed if stated is None else stated
