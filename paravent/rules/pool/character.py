"""What a sheet stores: only what was chosen or suffered. Everything else is derived."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from paravent.rules.core.entities import Character
from paravent.rules.core.records import LARGEST, Between, Record
from paravent.rules.core.text import Text
from paravent.rules.pool.attributes import ATTRIBUTES, Attribute, Score, Values
from paravent.rules.pool.gear import BARE_HANDS, Armour, Weapon
from paravent.rules.pool.skills import Skill, untrained
from paravent.rules.pool.wounds import BOXES, TRACKS, Severity, TrackName, Wound

Count = Annotated[int, Between(0, LARGEST)]
SKILL_PREFIX = "skill:"


def subject_key(name: str) -> str:
    """A bare name that is no attribute is a skill's."""
    return name if name in ATTRIBUTES or name.startswith(SKILL_PREFIX) else SKILL_PREFIX + name


@dataclass(kw_only=True, repr=False)
class Study(Record):
    subject: str
    """An attribute, or `skill:` and a skill's name."""
    attribute: Attribute = "logic"
    """Rolled with Willpower."""
    last_hits: Count = 0
    doubled: bool = False

    def __post_init__(self) -> None:
        self.subject = subject_key(self.subject)


@dataclass(kw_only=True, repr=False)
class LedgerEntry(Record):
    is_final: ClassVar[bool] = True
    minutes: Count = 0
    cause: Literal["week", "adventure", "doubling", "gift", "edit"] = "edit"
    subject: str
    hits: int = 0
    before: Score = 0
    after: Score = 0
    other: str = ""
    """The other subject of a doubling."""


@dataclass(kw_only=True, repr=False)
class PoolCharacter(Character):
    values: Values = field(default_factory=Values)
    skills: list[Skill] = field(default_factory=list)
    weapons: list[Weapon] = field(default_factory=list)
    armour: list[Armour] = field(default_factory=list)
    wounds: list[Wound] = field(default_factory=list)
    luck_spent: Score = 0
    budget: Count | None = None
    studies: list[Study] = field(default_factory=list)
    progress: dict[str, Count] = field(default_factory=dict)
    """Hits stored towards each subject's next level. They outlast the study."""
    ledger: list[LedgerEntry] = field(default_factory=list)

    @property
    def initiative(self) -> int:
        return self.values.reaction + self.values.intuition

    @property
    def luck_left(self) -> int:
        return max(0, self.values.luck - self.luck_spent)

    def skill(self, name: str) -> Skill:
        return next((skill for skill in self.skills if skill.name == name), None) or untrained(name)

    def own_skill(self, name: str) -> Skill:
        """The skill on this sheet, added if it is not there yet."""
        if (skill := self.skill(name)) not in self.skills:
            self.skills.append(skill)
        return skill

    @property
    def arsenal(self) -> list[Weapon]:
        has_own_fists = any(weapon.name == BARE_HANDS.name for weapon in self.weapons)
        return self.weapons if has_own_fists else [*self.weapons, BARE_HANDS]

    @property
    def is_armed(self) -> bool:
        return any(weapon.name != BARE_HANDS.name for weapon in self.weapons)

    @property
    def protection(self) -> Armour | None:
        """Armours do not stack: the best one worn counts."""
        return max((armour for armour in self.armour if armour.worn), key=lambda armour: armour.bonus, default=None)

    def too_weak_for(self, weapon: Weapon) -> bool:
        return weapon.melee and self.values.strength < weapon.bonus

    def too_frail_for(self, armour: Armour) -> bool:
        return self.values.constitution < 2 * armour.bonus

    def wound_points(self, track: TrackName) -> int:
        return sum(wound.points for wound in self.wounds if wound.track == track) if self.wounds else 0

    def wound_level(self, track: TrackName) -> Severity:
        return Severity.of(self.wound_points(track))

    @property
    def is_out(self) -> bool:
        """Dead or unconscious. Somebody mad can still lash out or run."""
        return bool(self.wounds) and max(self.wound_points("health"), self.wound_points("consciousness")) >= BOXES

    @property
    def state_word(self) -> Text:
        """The worst track's word, health first."""
        track = max(TRACKS, key=self.wound_level)
        return TRACKS[track].word(self.wound_level(track))
