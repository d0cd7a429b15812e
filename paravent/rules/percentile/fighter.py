"""A character at the table, with its place in a fight: what it rolls, and what it may do now."""

from functools import cached_property

from paravent.rules.core.entities import Condition, Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.table import Table
from paravent.rules.core.text import Label, Text, Who
from paravent.rules.core.world import State
from paravent.rules.percentile.character import Investigator
from paravent.rules.percentile.encounter import CONDITIONS, Fight, Place, running
from paravent.rules.percentile.gear import BARE_HANDS, Weapon
from paravent.rules.percentile.levels import Level
from paravent.rules.percentile.rolls import Trial
from paravent.rules.percentile.skills import COMBAT, label_of

MARTIAL_COST = 20
NO_DICE = Explained()
_REGULAR = Level.REGULAR


def condition_label(held: Condition) -> Label:
    return CONDITIONS[held.name].label if held.name in CONDITIONS else held.name


def with_condition(dice: Explained, label: Label, count: int, held: Condition) -> Explained:
    """The usual dice are called supplied, until the GM changes them."""
    kind = CONDITIONS.get(held.name)
    usual = kind is not None and (held.modifier, held.exposure) == (kind.modifier, kind.exposure)
    note = Text("{condition}: these dice are supplied", condition=condition_label(held))
    return dice.plus(label, count).noting(*[note] * bool(usual and count))


def _in_hand(sheet: Investigator, place: Place) -> Weapon:
    first = None
    for weapon in sheet.weapons:
        if weapon.name not in place.dropped:
            if not place.weapon or weapon.name == place.weapon:
                return weapon
            first = first or weapon
    return BARE_HANDS if first is None or place.weapon == BARE_HANDS.name else first


def rank_of(sheet: Investigator, place: Place, opening: bool) -> tuple[int, int]:
    """The phase, and the speed within the phase."""
    shoots = _in_hand(sheet, place).shoots
    passed = place.initiative is None or place.initiative >= _REGULAR
    phase = (1 if opening and place.ambusher and passed else 3 - passed - shoots) + place.shift
    speed = (sheet.values.dexterity or 0) + 50 * (shoots and place.ready)
    return 1 if phase < 1 else 3 if phase > 3 else phase, speed


class Fighter:
    """Outside a fight its place is a blank one, which nothing keeps."""

    def __init__(self, sheet: Investigator, place: Place | None = None, fight: Fight | None = None) -> None:
        self.id, self.sheet = sheet.id, sheet
        self.place = place or Place(id=sheet.id)
        self.fight = fight if place else None
        self._scores: dict[str, Explained] | None = None
        """Kept by a forecast, whose fights change no score."""

    @staticmethod
    def seen(state: State, id: Id, fight: Fight | None = None) -> "Fighter":
        """To read only."""
        if fight is None and isinstance(current := state.fight, Fight):
            fight = current
        return Fighter(state.read(id, Investigator), fight.find(id) if fight else None, fight)

    @staticmethod
    def at(table: Table, id: Id) -> "Fighter":
        """To change."""
        if table.watched:
            return Fighter._editable(table, id)
        if (fighter := table.scratch.get(key := (id, table.campaign.fight))) is None:
            fighter = table.scratch[key] = Fighter._editable(table, id)
            fighter._scores = table.steady(("scores", id), dict)
        return fighter  # type: ignore[return-value]

    @staticmethod
    def within(table: Table, fight: Fight, place: Place) -> "Fighter":
        """To change, in a fight that is being edited and may not be the running one."""
        if not table.watched and table.fight is fight:
            return Fighter.at(table, place.id)
        return Fighter(table.edit(place.id, Investigator), place, fight)

    @staticmethod
    def _editable(table: Table, id: Id) -> "Fighter":
        sheet = table.edit(id, Investigator)
        if (fight := table.fight) and fight.find(id):
            fight = table.edit(fight.id, Fight)
            return Fighter(sheet, fight.find(id), fight)
        return Fighter(sheet)

    @cached_property
    def who(self) -> Who:
        return self.sheet.who

    @property
    def round(self) -> int:
        return self.fight.round if self.fight else 0

    @property
    def is_out(self) -> bool:
        return self.place.fled or self.sheet.is_out

    @property
    def martial(self) -> int:
        whole = self.sheet.score("martial_arts") if self._scores is None else self._score("martial_arts").value
        left = whole - self.place.martial_spent
        return left if left > 0 else 0

    @property
    def pace_points(self) -> int:
        return max(0, 5 * self.sheet.move - self.place.pace_spent)

    @property
    def weapon(self) -> Weapon:
        """The one in hand."""
        return _in_hand(self.sheet, self.place)

    @property
    def fists(self) -> Weapon:
        for weapon in self.sheet.weapons:
            if weapon.natural:
                return weapon
        return BARE_HANDS

    @property
    def usable_weapon(self) -> Weapon:
        weapon = self.weapon
        return weapon if weapon.is_ready else self.fists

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
        sheet, waited = self.sheet, self.place.waited
        dexterity = sheet.values.dexterity or 0
        if weapon.shoots:
            rate = sheet.shots or int(dexterity + 50 * waited >= 20)
        else:
            rate = sheet.blows or int(dexterity * (waited + 1) >= 50)
        return weapon.rate if weapon.rate and weapon.rate < rate else rate

    def attacks_left(self, weapon: Weapon) -> int:
        place = self.place
        left = self.rate(weapon) + (0 if weapon.shoots else place.bought) - place.attacks
        return left if left > 0 else 0

    @property
    def is_outnumbered(self) -> bool:
        return self.place.defences > 0 and self.place.defences >= max(1, self.sheet.blows) + self.place.bought

    @property
    def is_pinned(self) -> bool:
        return self.place.grip is not None and not self.place.grip.strangling

    def _score(self, key: str) -> Explained:
        if self._scores and key in self._scores:
            return self._scores[key]
        score = explained((label_of(key), self.sheet.terms(key).value))
        if self._scores is not None:
            self._scores[key] = score
        return score

    def trial(
        self, key: str, title: Text | None = None, score: Explained | None = None, combat: bool | None = None
    ) -> Trial:
        """Of a skill or a characteristic, with fatigue and conditions."""
        sheet, place, dice, lucky = self.sheet, self.place, NO_DICE, key not in ("luck", "sanity")
        if score is None:
            if key == "own_language":  # A group test cannot name each one's own.
                key = next((skill.key for skill in sheet.skills if skill.name == key), key)
            score = self._score(key)
            if key == "martial_arts":
                score = explained((label_of(key), score.value - place.martial_spent))
        for condition in place.conditions if lucky else ():
            if condition.modifier:
                dice = with_condition(dice, condition_label(condition), condition.modifier, condition)
        if sheet.fatigue:
            score = score.plus(Text("Exhausted##percentile"), -sheet.fatigue_penalty)
        if combat is None:
            combat = key.partition(":")[0] in COMBAT or key == "martial_arts"
        title = title or Text("{who}: {what}", who=self.who, what=label_of(key))
        return Trial(title, score, self, key, dice, _REGULAR, (), lucky, False, combat and self.fight is not None)

    def weapon_trial(self, weapon: Weapon, title: Text) -> Trial:
        if weapon.score is None:
            return self.trial(weapon.skill, title, None, not weapon.shoots)
        return self.trial("", title, explained((weapon.label, weapon.score)), not weapon.shoots)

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
        return None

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


def enter(table: Table, id: Id) -> Fighter:
    if table.watched:
        running(table).combatant(id)
    return Fighter.at(table, id)


def tell(table: Table, fighter: Fighter, line: Text, *reasons: Text) -> None:
    """Logs what anybody present would see `{who}` do."""
    if table.watched:
        table.note(line.using(who=fighter.who), *reasons, subject=fighter.id, public_from="alias")
