"""A character at the table, with its place in a fight if it has one: its scores, its dice, and why."""

from contextlib import AbstractContextManager, nullcontext

from paravent.rules.budget.model.character import ROUNDS_A_MINUTE, BudgetCharacter, Enchantment
from paravent.rules.budget.model.characteristics import SHORT, characteristic_label
from paravent.rules.budget.model.encounter import Act, BudgetCombatant, BudgetEncounter
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.schools import SCHOOLS
from paravent.rules.core.kit.blows import spares
from paravent.rules.core.kit.seat import Seat
from paravent.rules.core.map.tokens import turn_back
from paravent.rules.core.play.steady import lasting_property
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.disclosure import disclosure_of
from paravent.rules.core.state.effect_index import Held, effects_of, openly, score_bonus
from paravent.rules.core.state.events import Disclosure
from paravent.rules.core.state.items import ON_DEFENCE, ON_SCORE
from paravent.rules.core.state.world import State
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Label, Text

AGILITY_A_DIE, METRES_A_SPEED = 3, 3


def now(state: State) -> int:
    return state.campaign.minutes * ROUNDS_A_MINUTE


def duration_text(rounds: int) -> Text:
    if rounds < 3 * ROUNDS_A_MINUTE:
        return Text("{count} {count:round|rounds}##budget", count=rounds)
    hours, minutes = divmod(-(-rounds // ROUNDS_A_MINUTE), 60)
    if not hours:
        return Text("{count} min##budget", count=minutes)
    return Text("{hours} h {minutes}##budget", hours=hours, minutes=f"{minutes:02}")


def effect_label(effect: Enchantment) -> Label:
    if effect.characteristic:
        name = SHORT.get(effect.characteristic, effect.characteristic)
        return Text("{label} {value:+}", label=name, value=effect.amount)
    return effect.what or SCHOOLS[effect.school]


def drop_plan(table: Table, place: BudgetCombatant) -> None:
    """What has not resolved never will, so a token goes back to where it stands."""
    place.plan = [act for act in place.plan if act.done]
    if (fight := table.fight) and fight.map is not None:
        turn_back(table, fight.id, place.id, sum(act.metres for act in place.plan if act.kind == "move"))


class Fighter(Seat[BudgetCharacter, BudgetCombatant, BudgetEncounter]):
    character_type, combatant_type, encounter_type = BudgetCharacter, BudgetCombatant, BudgetEncounter

    @property
    def plan(self) -> list[Act]:
        return self.place.plan

    @property
    def weapon(self) -> Weapon:
        return self.sheet.in_hand(self.place.weapon)

    @property
    def spells(self) -> list[Enchantment]:
        if self.rested or not self.sheet.effects:
            return []
        return [effect for effect in self.sheet.effects if effect.ends > now(self.state)]

    @property
    def is_open(self) -> bool:
        """Players know its figures."""
        return disclosure_of(self.state, self.id) == "figures"

    @property
    def as_seen(self) -> "Fighter":
        """Without its secret effects."""
        if not effects_of(self.sheet).has_secrets:
            return self
        return Fighter(self.state, openly(self.sheet), self.place, self.fight, self.rested)

    def tells(self, score: str) -> Disclosure | None:
        """For a line that shows what a score gives: no player reads it if a secret changes that score."""
        return "figures" if self.score(score) == self.as_seen.score(score) else None

    def has(self, condition: str) -> bool:
        """Rules ask in order to change a number, which a secret condition then bends."""
        if not (self.place.conditions or self.sheet.conditions):
            return False
        held = self.condition(condition)
        if held and held.secret:
            self.state.bend(None)
        return held is not None

    def under(self, act: Act) -> AbstractContextManager[None]:
        """To work out an act that has yet to resolve, with its own ticks too."""
        if act.ticks and isinstance(self.state, Table):
            return self.state.ticking([*self.state.ticks, *act.ticks])
        return nullcontext()

    @property
    def is_inert(self) -> bool:
        return self.sheet.is_out or self.has("inert")

    def score(self, name: str) -> int:
        score = self.sheet.values[name] + score_bonus(self.sheet, name)
        if not self.sheet.effects:
            return score
        return score + sum(effect.amount for effect in self.spells if effect.characteristic == name)

    def why_score(self, name: str) -> Explained:
        why = explained((characteristic_label(name), self.sheet.values[name]))
        for effect in self.spells:
            if effect.characteristic == name:
                why = why.plus_all(self.term(effect.held))
        return why.plus_all(self.effects(ON_SCORE + name))

    def score_notes(self, name: str) -> tuple[Text, ...]:
        """For a figure that follows from a score: what changes that score."""
        return (why.equation(),) if (why := self.why_score(name)).terms[1:] else ()

    @property
    def dice(self) -> int:
        agility = self.score("agility") if self.sheet.effects else self._agility_without_spells
        return agility // AGILITY_A_DIE if agility > 0 else 0

    @lasting_property
    def _agility_without_spells(self) -> int:
        return self.sheet.values.agility + score_bonus(self.sheet, "agility")

    @property
    def move(self) -> int:
        return max(0, self.score("speed") * METRES_A_SPEED)

    @property
    def spell_bonus(self) -> int:
        return self.score("power") // 2

    @property
    def budget(self) -> Explained:
        base = explained((Text("Dice from AGI ({score} ÷ 3)", score=self.score("agility")), self.dice))
        return base.plus(Text("Aimed"), self.place.carried).noting(*self.score_notes("agility"))

    @property
    def total(self) -> int:
        return self.dice + self.place.carried

    @property
    def free(self) -> int:
        """The dice not dealt out yet."""
        left = self.total
        for act in self.place.plan:
            left -= act.dice
        return left if left > 0 else 0

    @property
    def spent(self) -> int:
        spent = 0
        for act in self.place.plan:
            if act.done:
                spent += act.dice
        return spent

    @property
    def moved(self) -> float:
        metres: float = 0
        for act in self.place.plan:
            if act.kind == "move":
                metres += act.metres
        return metres and round(metres, 6)

    def loaded(self, weapon: Weapon) -> int | None:
        """What it can fire without reloading: without a magazine, its spares. None when that is not counted."""
        return weapon.loaded if weapon.counts_bullets else None if weapon.melee else spares(self.sheet, weapon)

    def spare(self, weapon: Weapon) -> int | None:
        """The bullets written on the weapon, and those among its belongings. None when neither is counted."""
        stock = spares(self.sheet, weapon)
        return weapon.spare if stock is None else stock + (weapon.spare or 0)

    def term(self, held: Held) -> Explained:
        effect, given = held.effect, held.condition
        if held.secret and effect.on == ON_DEFENCE:
            self.state.bend(None)  # It shows in the attacker's number to reach.
        if not given or given.effects:
            return super().term(held)
        label, kind = self.label_of(given), self.kind_of(given)
        if kind and effect.amount == (kind.exposure if effect.against else kind.modifier):
            label = Text("{label} ({value})", label=label, value=Text("supplied"))
        return Explained().plus(label, effect.amount)
