"""The one collector of effects: all that a sheet's gear, features and conditions give, by target."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from paravent.rules.core.state.entities import Character, Condition, Holder, kept
from paravent.rules.core.state.items import ON_ATTACK, ON_ROLL, ON_SCORE, Effect, Item, Usable
from paravent.rules.core.state.records import field_hints
from paravent.rules.core.words.explained import Explained, Term
from paravent.rules.core.words.text import Label, fold

C = TypeVar("C", bound=Character)


class Held(NamedTuple):
    """An effect, with what carries it."""

    label: Label
    effect: Effect
    secret: bool = False
    weapon: str | None = None
    """The only weapon whose blows it goes with."""
    condition: Condition | None = None


class Recurring(NamedTuple):
    """A gain or a loss at the end of each round."""

    label: Label
    dice: str
    reserve: str
    secret: bool


@lru_cache(maxsize=256)
def _figures(modifier: int, exposure: int) -> tuple[Effect, ...]:
    both = Effect(on=ON_ROLL, amount=modifier), Effect(on=ON_ATTACK, amount=exposure, against=True)
    return tuple(each for each in both if each.amount)


def condition_effects(held: Condition) -> list[Effect]:
    """Its two usual figures are effects like the others."""
    return [*_figures(held.modifier, held.exposure), *held.effects]


def held_through(held: Condition, effect: Effect) -> Held:
    return Held(held.name, effect, held.secret or effect.secret, None, held)


def held_by(held: Condition) -> list[Held]:
    return [held_through(held, each) for each in condition_effects(held)]


def _item_sections(kind: Any) -> tuple[str, ...]:
    inner = [(name, hint.__args__[0]) for name, hint in field_hints(kind).items() if getattr(hint, "__args__", None)]
    return tuple([name for name, of in inner if isinstance(of, type) and issubclass(of, Item)])


_sections: Callable[[Any], tuple[str, ...]] = cache(_item_sections)


def item_sections(holder: Holder) -> tuple[str, ...]:
    """The lists of a sheet whose items may carry effects."""
    return _sections(type(holder))


class EffectIndex:
    def __init__(self, sheet: Character) -> None:
        self.conditions: list[Condition] = kept(sheet, "conditions")
        self.on: dict[tuple[str, bool], list[Held]] = {}
        """By target, and by whether they fall on its opponents."""
        self.totals: dict[str, int] = {}
        """By target, the sum of those that always apply to the bearer."""
        self.recurring: list[Recurring] = []
        self.has_secrets = self.bends_scores = self.has_ticks = False
        self.openly: Any = None
        for section in item_sections(sheet):
            for item in getattr(sheet, section):
                if item.effects or isinstance(item, Usable):
                    self._add_item(item, item.name if section == "weapons" else getattr(item, "feeds", "") or None)
        for held in self.conditions:
            for each in held_by(held):
                self._add(each)
            self._add_source(held.name, held, True)

    def _add_item(self, item: Item, weapon: str | None) -> None:
        label, counts, secret = item.label, item.counts, isinstance(item, Usable) and item.secret
        for each in item.effects:
            self.has_secrets |= each.secret
            if counts:
                only = weapon if weapon is not None and each.goes_with_a_blow else None
                self._add(Held(label, each, secret or each.secret, only))
        if isinstance(item, Usable):
            self._add_source(label, item, counts)

    def _add_source(self, label: Label, source: Usable | Condition, counts: bool) -> None:
        self.has_secrets |= source.secret
        if counts and source.each_round:
            self.recurring.append(Recurring(label, source.each_round, source.each_round_on, source.secret))

    def _add(self, held: Held) -> None:
        effect = held.effect
        self.on.setdefault((effect.on, effect.against), []).append(held)
        self.has_secrets |= held.secret
        if effect.when:
            self.has_ticks = True
        elif not effect.against and held.weapon is None:
            self.totals[effect.on] = self.totals.get(effect.on, 0) + effect.amount
            self.bends_scores |= held.secret and effect.on.startswith(ON_SCORE)

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """Its targets, by what they are whatever their case and accents."""
        found: dict[str, list[str]] = {}
        for target in dict.fromkeys(on for on, _ in self.on):
            found.setdefault(fold(target), []).append(target)
        return found

    def terms(self, on: str) -> Explained:
        """`totals[on]`, with its reasons."""
        steady = (each for each in self.on.get((on, False), ()) if not each.effect.when and each.weapon is None)
        return Explained(tuple(Term(each.label, each.effect.amount) for each in steady if each.effect.amount))


def effects_of(sheet: Character) -> EffectIndex:
    try:
        return sheet._effects  # type: ignore[attr-defined, no-any-return]
    except AttributeError:
        found = sheet._effects = EffectIndex(sheet)  # type: ignore[attr-defined]
        return found


def forget_effects(entity: object) -> None:
    """To call once the lists of a sheet have changed, if the same rule goes on to read its effects."""
    if hasattr(entity, "_effects"):
        del entity._effects


def score_bonus(sheet: Character, key: str) -> int:
    """What effects add to an attribute or a characteristic."""
    totals = effects_of(sheet).totals
    return totals.get(ON_SCORE + key, 0) if totals else 0


def waits_for_ticks(sheet: Character) -> bool:
    return effects_of(sheet).has_ticks


def _is_secret(source: object) -> bool:
    return isinstance(source, Usable | Condition) and source.secret


def openly_held(sources: Iterable[Any]) -> Iterator[Any]:
    for source in sources:
        if not _is_secret(source):
            effects = [each for each in source.effects if not each.secret]
            yield source if effects == source.effects else replace(source, effects=effects)


def openly(sheet: C) -> C:
    """As players know it: without its secret belongings, features, conditions and effects. To read only."""
    if not (index := effects_of(sheet)).has_secrets:
        return sheet
    if index.openly is None:
        sections = [*item_sections(sheet), *["conditions"] * bool(index.conditions)]
        index.openly = {name: list(openly_held(getattr(sheet, name))) for name in sections}
    twin = object.__new__(type(sheet))
    twin.__dict__ = vars(sheet) | index.openly
    return twin


def out_of_fights(sheet: C) -> C:
    """Takes off a copy the conditions that end with an encounter."""
    if conditions := kept(sheet, "conditions"):
        sheet.conditions = [held for held in conditions if held.fight is None]
    return sheet
