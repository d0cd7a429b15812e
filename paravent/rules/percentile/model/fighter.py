"""A character at the table, with its place in a fight: what it rolls, and what it may do now."""

from typing import NamedTuple

from paravent.rules.core.kit.blows import no_spares
from paravent.rules.core.kit.seat import Seat
from paravent.rules.core.play.steady import lasting, lasting_property
from paravent.rules.core.state.effect_index import Held, effects_of, openly
from paravent.rules.core.state.items import ON_ROLL
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text
from paravent.rules.percentile.model.character import Investigator
from paravent.rules.percentile.model.encounter import CONDITIONS, Fight, Place
from paravent.rules.percentile.model.gear import BARE_HANDS, Weapon
from paravent.rules.percentile.model.levels import MOST_EXTRA_DICE, Level
from paravent.rules.percentile.model.skills import COMBAT, effect_targets, label_of

MARTIAL_COST = 20
_REGULAR, _NO_DICE = Level.REGULAR, Explained()


def _in_hand(sheet: Investigator, place: Place) -> Weapon:
    named, dropped = place.weapon, place.dropped
    weapons = [each for each in sheet.weapons if each.name not in dropped] if dropped else sheet.weapons
    for weapon in weapons:
        if weapon.name == named if named else weapon.drawn:
            return weapon
    return weapons[0] if weapons and named != BARE_HANDS.name else BARE_HANDS


def _about_to_use(sheet: Investigator, place: Place) -> Weapon:
    for weapon in sheet.arsenal if place.meant else ():
        if weapon.name == place.meant:
            return weapon
    return _in_hand(sheet, place)


def rank_of(sheet: Investigator, place: Place, opening: bool) -> tuple[int, int]:
    """The phase, and the speed within the phase. The order is in plain sight, so no secret counts."""
    shoots = (_about_to_use(sheet, place) if place.meant else _in_hand(sheet, place)).shoots
    passed = place.initiative is None or place.initiative >= _REGULAR
    phase = (1 if opening and place.ambusher and passed else 3 - passed - shoots) + place.shift
    scores = openly(sheet).scores if effects_of(sheet).totals else sheet.values
    speed = (scores.dexterity or 0) + 50 * (shoots and place.ready)
    return 1 if phase < 1 else 3 if phase > 3 else phase, speed


class Trial(NamedTuple):
    """A D100 about to be rolled. Without a fighter it is a bare score, with nothing to spend."""

    title: Text
    score: Explained
    fighter: "Fighter | None" = None
    key: str = ""
    dice: Explained = Explained()
    needs: Level = Level.REGULAR
    context: tuple[Text, ...] = ()
    lucky: bool = True
    pushable: bool = False
    combat: bool = False
    """Martial arts can be spent on it."""
    on_foot: bool = False
    """Movement points can."""
    unasked: bool = False
    """The app rolls it, whatever its side is set to."""
    ensues: bool = False
    """Nobody chose it: a blow calls for it. A correction never takes it for a defence."""

    @property
    def extra_dice(self) -> int:
        return max(-MOST_EXTRA_DICE, min(MOST_EXTRA_DICE, self.dice.value))

    @property
    def trial(self) -> "Trial":
        """So that a roll reads alike before and after the dice."""
        return self

    def plus(self, label: Label, dice: int) -> "Trial":
        return self._replace(dice=self.dice.plus(label, dice)) if dice else self

    def plus_all(self, dice: Explained) -> "Trial":
        return self._replace(dice=self.dice.plus_all(dice)) if dice.terms else self

    def facing(self, opponent: "Fighter") -> "Trial":
        """With what an opponent imposes, outside an exchange of blows."""
        return self.plus_all(opponent.imposes(ON_ROLL, *effect_targets(self.key)))

    def reserves(self) -> tuple[tuple[str, Text, str, int], ...]:
        """What could be spent on it: each reserve's id, name, key and points."""
        if (fighter := self.fighter) is None or not self.lucky:
            return ()
        return (
            ("pace", Text("Movement##reserve"), "M", fighter.pace_points if self.on_foot else 0),
            ("martial", Text("Martial arts"), "A", fighter.martial if self.combat else 0),
            ("luck", Text("Luck"), "L", fighter.sheet.values["luck"]),
        )


class Fighter(Seat[Investigator, Place, Fight]):
    character_type, combatant_type, encounter_type = Investigator, Place, Fight

    def term(self, held: Held) -> Explained:
        """The usual dice of a condition are called supplied, until the GM changes them."""
        dice, given = super().term(held), held.condition
        if (
            given
            and (kind := CONDITIONS.get(given.name))
            and not given.effects
            and (given.modifier, given.exposure) == kind[1:]
        ):
            return dice.noting(Text("{condition}: these dice are supplied", condition=kind.label))
        return dice

    @property
    def is_out(self) -> bool:
        return self.place.fled or self.sheet.is_out

    @property
    def has_effects(self) -> bool:
        """A shortcut for the rolls that a forecast makes most: without any, no term is worth looking for."""
        return self.bears_effects or bool(self.place.conditions)

    @lasting_property
    def dexterity(self) -> int:
        return self.sheet.scores["dexterity"]

    @lasting_property
    def blows(self) -> int:
        return self.sheet.blows

    @lasting_property
    def shots(self) -> int:
        return self.sheet.shots

    @lasting_property
    def _martial_score(self) -> int:
        return self.score("martial_arts").value

    @property
    def martial(self) -> int:
        left = self._martial_score - self.place.martial_spent
        return left if left > 0 else 0

    @property
    def pace_points(self) -> int:
        return max(0, 5 * self.sheet.move - self.place.pace_spent)

    @property
    def weapon(self) -> Weapon:
        """The one in hand."""
        return _in_hand(self.sheet, self.place)

    @property
    def next_weapon(self) -> Weapon:
        """The one that sets its phase."""
        return _about_to_use(self.sheet, self.place)

    @property
    def fists(self) -> Weapon:
        for weapon in self.sheet.weapons:
            if weapon.natural:
                return weapon
        return BARE_HANDS

    @property
    def usable_weapon(self) -> Weapon:
        weapon = self.weapon
        return weapon if self.can_use(weapon) else self.fists

    def can_use(self, weapon: Weapon) -> bool:
        return weapon.is_ready and not (self.sheet.belongings and weapon.takes_spares and no_spares(self.sheet, weapon))

    def weapon_named(self, name: str) -> Weapon:
        if not name:
            return self.weapon
        found = next((weapon for weapon in self.sheet.arsenal if weapon.name == name), None)
        if found is None:
            raise Refused(Text("{who} has no weapon called “{name}”.##percentile", who=self.who, name=name))
        return found

    @property
    def rank(self) -> tuple[int, int]:
        return rank_of(self.sheet, self.place, self.round <= 1)

    @property
    def phase(self) -> int:
        return self.rank[0]

    def rate(self, weapon: Weapon) -> int:
        """Attacks this round, before martial arts."""
        waited = self.place.waited
        if weapon.shoots:
            rate = self.shots or int(self.dexterity + 50 * waited >= 20)
        else:
            rate = self.blows or int(self.dexterity * (waited + 1) >= 50)
        return weapon.rate if weapon.rate and weapon.rate < rate else rate

    def attacks_left(self, weapon: Weapon) -> int:
        place = self.place
        left = self.rate(weapon) + (0 if weapon.shoots else place.bought) - place.attacks
        return left if left > 0 else 0

    @property
    def is_outnumbered(self) -> bool:
        return self.place.defences > 0 and self.place.defences >= max(1, self.blows) + self.place.bought

    @property
    def is_pinned(self) -> bool:
        return self.place.grip is not None and not self.place.grip.strangling

    @lasting
    def score(self, key: str) -> Explained:
        """Of a skill or a characteristic, as one term, then the effects on it."""
        return explained((label_of(key), self.sheet.terms(key).value)).plus_all(self.sheet.effects_on(key))

    def trial(
        self, key: str, title: Text | None = None, score: Explained | None = None, combat: bool | None = None
    ) -> Trial:
        """Of a skill or a characteristic, with fatigue, conditions and effects."""
        sheet, place, lucky = self.sheet, self.place, key not in ("luck", "sanity")
        if score is None:
            if key == "own_language":  # A group test cannot name each one's own.
                key = next((skill.key for skill in sheet.skills if skill.name == key), key)
            score = self.score(key)
            if key == "martial_arts":
                score = explained((label_of(key), score.value - place.martial_spent))
        dice = _NO_DICE
        if self.has_effects:
            dice = (self.modifiers if lucky else dice).plus_all(self.effects(*effect_targets(key)))
        if sheet.fatigue:
            score = score.plus(Text("Exhausted##percentile"), -sheet.fatigue_penalty)
        if combat is None:
            combat = key.partition(":")[0] in COMBAT or key == "martial_arts"
        title = title or Text("{who}: {what}", who=self.who, what=label_of(key))
        return Trial(title, score, self, key, dice, _REGULAR, (), lucky, False, combat and self.fight is not None)

    def weapon_trial(self, weapon: Weapon, title: Text) -> Trial:
        if weapon.score is None:
            return self.trial(weapon.skill, title, None, not weapon.shoots)
        own = self.trial("", title, explained((weapon.label, weapon.score)), not weapon.shoots)
        return own.plus_all(self.effects(*effect_targets(weapon.skill))) if self.has_effects else own

    def jolted(self, trial: Trial) -> Trial:
        """For what is tried in the middle of a chase."""
        return trial.plus(Text("On the move (supplied)"), -1) if self.place.role or self.place.driver else trial

    def reach(self, other: "Fighter") -> float:
        """A melee lies strictly under half of the higher Move. The map measures in tenths of a metre."""
        return round(max(1.1, self.sheet.move / 2, other.sheet.move / 2) - 0.1, 1)

    def why_not_move(self) -> Text | None:
        if self.is_out or self.sheet.collapsed:
            state = Text("Fled") if self.place.fled else self.sheet.state_word if self.is_out else Text("Collapsed")
            return Text("{who} cannot do this: {state:lower}.", who=self.who, state=state)
        if self.place.late and self.round <= 1:
            return Text("{who} loses the first round.", who=self.who)
        if self.is_pinned:
            return Text("{who} is held, and must break free first.", who=self.who)
        return None

    def why_not_act(self, attacking: bool = False) -> Text | None:
        """Attacking, running and acting exclude each other, and are lost by defending first."""
        place = self.place
        if reason := self.why_not_move():
            return reason
        if place.defences:
            return Text("{who} has already defended this round.", who=self.who)
        if place.busy or place.done or (place.attacks and not attacking):
            return Text("{who} has already acted this round.", who=self.who)
        return None

    def why_not_use(self, weapon: Weapon) -> Text | None:
        if not (weapon.natural or weapon.name == self.weapon.name):
            return Text("{weapon} is not in hand: drawing it takes an action.", weapon=weapon.label)
        if not weapon.is_ready:
            return Text("{weapon} is empty or jammed: reload it.", weapon=weapon.label)
        return no_spares(self.sheet, weapon) if self.sheet.belongings and weapon.takes_spares else None

    def why_not_attack(self, weapon: Weapon) -> Text | None:
        if reason := self.why_not_act(attacking=True) or self.why_not_use(weapon):
            return reason
        if self.attacks_left(weapon):
            return None
        if self.place.attacks:
            return Text("{who} has no attack left this round.", who=self.who)
        return Text("{who} is too slow to attack this round: Dexterity builds up for the next.", who=self.who)

    def why_not_pay(self, times: int = 1) -> Text | None:
        if self.martial >= MARTIAL_COST * times:
            return None
        line = Text("{who} has {has} in martial arts and needs {cost}.", who=self.who, has=self.martial)
        return line.using(cost=MARTIAL_COST * times)
