"""Conditions: giving them, and their end with a round, a fight or the clock."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from paravent.rules.core.campaign.names import names_of, required_name
from paravent.rules.core.effects.reserves import recur
from paravent.rules.core.effects.targets import check_effects, effect_rules, inventions, remember
from paravent.rules.core.effects.wording import duration_text, each_round_text, effect_text
from paravent.rules.core.house.house_rules import condition_kind
from paravent.rules.core.play.commands import parameters, rule, taking
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import (
    TIMED,
    AnyEncounter,
    Character,
    Condition,
    Encounter,
    Id,
    Invention,
    keeps,
    kept,
)
from paravent.rules.core.state.items import Effect, Modifier, check_dice
from paravent.rules.core.state.records import Between, clone, load, whole_number
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import find_system, system
from paravent.rules.core.systems.system import System
from paravent.rules.core.words.clock import DAY, HOUR, time_text
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

_WAITS = Text("Secret: it changes the order only once players see it")

Lasting = Literal["fight", "rounds", "turn", "time", "removed"]
Count = Annotated[int, Between(0, 100_000)]


@rule("condition.add")
def add(
    table: Table,
    encounter: Id | None,
    combatants: list[Id],
    name: str,
    rounds: Annotated[int, Between(1, 9999)] | None = None,
    until_turn_of: Id | None = None,
    modifier: Modifier | None = None,
    exposure: Modifier | None = None,
    secret: bool = False,
    lasts: Lasting = "fight",
    days: Count = 0,
    hours: Count = 0,
    minutes: Count = 0,
    effects: list[Effect] | None = None,
    each_round: str | None = None,
    each_round_on: str | None = None,
    replaces: str = "",
) -> None:
    """`rounds` counts the current one. Giving a condition again replaces it. Only a fight needs `encounter`."""
    names = names_of(table, combatants)
    rules = system(table.character(combatants[0]).system)
    condition = usual_condition(table, rules, required_name(name))
    table.title = Text("{names}: {condition:lower}", names=names, condition=rules.fight.condition_label(condition.name))
    given = {
        "modifier": modifier,
        "exposure": exposure,
        "effects": effects,
        "each_round": each_round,
        "each_round_on": each_round_on,
    }
    before = [effect for id in combatants for held in conditions_of(table, id) for effect in held.effects]
    vars(condition).update({key: value for key, value in given.items() if value is not None}, secret=secret)
    check_dice(condition, "each_round")
    check_effects(condition.effects, effect_rules(rules.id).targets(table, table.character(combatants[0])), before)
    join_the_list(table, rules, condition)
    if time := days * DAY + hours * HOUR + minutes:
        condition.minutes = whole_number(time, 1)
    elif lasts == "time":
        raise Refused(Text("Say how long it lasts, in days, hours or minutes."))
    elif rounds or until_turn_of is not None or (lasts != "removed" and encounter is not None):
        if encounter is None:
            raise Refused(Text("No fight is running."))
        bind(condition, table.encounter(encounter), rounds, until_turn_of)
    for id in dict.fromkeys(combatants):
        if encounter is not None:
            table.encounter(encounter).combatant(id)
        if replaces and replaces != condition.name:
            take_off(table, id, replaces, encounter)
        give(table, id, clone(condition), encounter)


@rule("condition.give")
def give_lasting(table: Table, character: Id, name: str, **more: Any) -> None:
    add(table, None, [character], name, **more)


_OF_A_FIGHT = ("encounter", "combatants", "rounds", "until_turn_of")
taking(
    {"character": (Id, True)} | {key: each for key, each in parameters(add).items() if key not in _OF_A_FIGHT},
    give_lasting,
)


def usual_condition(state: State, rules: System, name: str) -> Condition:
    """With the figures of the system's list, or of the campaign's own."""
    if kind := condition_kind(state, rules, name):
        return Condition(name=name, modifier=kind.modifier, exposure=kind.exposure)
    own = next((each for each in inventions(state, rules.id, "condition") if each.name == name), None)
    return load(Condition, {**own.fills, "name": name, "effects": own.effects}) if own else Condition(name=name)


def join_the_list(table: Table, rules: System, condition: Condition) -> None:
    if condition.name not in rules.fight.conditions:
        fills = {key: getattr(condition, key) for key in ("modifier", "exposure", "each_round", "each_round_on")}
        fills |= {"secret": True} if condition.secret else {}  # Giving it to somebody else must not name it.
        own = Invention(
            name=condition.name, system=rules.id, kind="condition", effects=list(condition.effects), fills=fills
        )
        remember(table, own)


def bind(condition: Condition, fight: AnyEncounter, rounds: int | None = None, until_turn_of: Id | None = None) -> None:
    """It will end with that fight at the latest."""
    now = fight.round if fight.status == "started" else 0
    condition.fight, condition.last_round = fight.id, None if rounds is None else max(now, 1) + rounds - 1
    if until_turn_of is not None:
        condition.source, condition.last_round = fight.combatant(until_turn_of).id, now + 1


def bound_to(sheet: Character, encounter: Id) -> list[Condition]:
    """The conditions of a sheet that end with that encounter."""
    return [held for held in kept(sheet, "conditions") if held.fight == encounter]


def _fight_of(state: State, id: Id, encounter: Id | None) -> AnyEncounter | None:
    """That encounter, or else the running fight, if the character is in it."""
    fight = state.fight if encounter is None else state.encounter(encounter)
    return fight if fight and fight.find(id) else None


def conditions_of(state: State, id: Id, encounter: Id | None = None) -> list[Condition]:
    """To read only: those of its sheet, then those of its place."""
    fight = _fight_of(state, id, encounter)
    placed = [replace(held, fight=fight.id) for held in fight.combatant(id).conditions] if fight else []
    return [*kept(state.character(id), "conditions"), *placed]


def take_off(table: Table, id: Id, name: str, encounter: Id | None = None) -> None:
    """Without a word in the log."""
    if (fight := _fight_of(table, id, encounter)) and any(held.name == name for held in fight.combatant(id).conditions):
        place = table.edit(fight.id, Encounter).combatant(id)
        place.conditions = [held for held in place.conditions if held.name != name]
    if any(held.name == name for held in kept(table.character(id), "conditions")):
        sheet = table.edit(id, Character)
        sheet.conditions = [held for held in sheet.conditions if held.name != name]
        table.refresh_effects(id)


def give(table: Table, id: Id, condition: Condition, encounter: Id | None = None) -> None:
    """In place of any of the same name."""
    sheet, fight = table.character(id), _fight_of(table, id, encounter)
    rules = system(sheet.system).fight
    waits = not rules.afflicts_in_secret
    held = conditions_of(table, id, encounter)
    was_felt = any(each.name == condition.name and not (each.secret and waits) for each in held)
    take_off(table, id, condition.name, encounter)
    _tell_given(table, sheet, condition, fight is not None)
    if fight and condition.fight is not None and not (_needs_a_sheet(condition) and table.campaign.fight == fight.id):
        table.edit(fight.id, Encounter).combatant(id).conditions.append(replace(condition, fight=None))
    else:
        if not keeps(sheet, "conditions"):
            raise Refused(Text("This cannot be done to “{name}”.", name=sheet.name))
        table.edit(id, Character).conditions.append(condition)
        table.refresh_effects(id)
        if condition.fight is not None:
            table.edit(condition.fight, Encounter).on_sheets = True
    if fight and not was_felt and not (condition.secret and waits):
        rules.afflict(table, fight.id, id, condition.name)


def _needs_a_sheet(condition: Condition) -> bool:
    """Scores and the gains of each round are worked out from sheets alone."""
    return bool(condition.effects or condition.each_round)


def set_aside(table: Table, encounter: Id) -> None:
    """While a fight does not run, what ends with it waits in its places, which no roll outside it looks at."""
    for place in table.edit(encounter, Encounter).combatants if table.encounter(encounter).on_sheets else ():
        if isinstance(sheet := table.sound(place.id), Character):
            for held in bound_to(sheet, encounter):
                table.edit(place.id, Character).conditions.remove(held)
                table.refresh_effects(place.id)
                place.conditions.append(replace(held, fight=None))


def take_up(table: Table, fight: AnyEncounter) -> None:
    """The reverse of `set_aside`, for a fight that is being edited."""
    for place in fight.combatants:
        for held in list(filter(_needs_a_sheet, place.conditions)):
            if keeps(table.character(place.id), "conditions"):
                place.conditions.remove(held)
                table.edit(place.id, Character).conditions.append(replace(held, fight=fight.id))
                table.refresh_effects(place.id)
                fight.on_sheets = True


@narrates
def _tell_given(table: Table, sheet: Character, condition: Condition, in_a_fight: bool) -> None:
    rules, label = effect_rules(sheet.system), system(sheet.system).fight.condition_label(condition.name)
    does = [effect_text(each, rules.targets(table, sheet)) for each in condition.effects]
    does += [joined([each_round_text(condition, rules.reserves(table, sheet.id))])] * bool(condition.each_round)
    line = Text("{who}: {condition:lower}", who=sheet.who, condition=label)
    table.note(line, duration_text(table, condition), *does, *[_WAITS] * (condition.secret and in_a_fight))


def in_plain_sight(conditions: list[Condition], name: str) -> list[Condition]:
    """Those to keep when the rules give `name` before everybody's eyes: a secret one makes way for it."""
    return [held for held in conditions if not (held.secret and held.name == name)]


@rule("condition.remove")
def remove(table: Table, encounter: Id, combatants: list[Id], name: str) -> None:
    label = system(table.encounter(encounter).system).fight.condition_label(name)
    table.title = Text("{names}: end of “{condition}”", names=names_of(table, combatants), condition=label)
    for place in table.encounter(encounter).combatants:
        if place.id in combatants:
            end_named(table, place.id, name, encounter)


@rule("condition.end")
def end(table: Table, character: Id, name: str) -> None:
    sheet = table.character(character)
    table.title = _ended(sheet, name)
    end_named(table, character, name)


def _ended(sheet: Character, name: str) -> Text:
    label = rules.fight.condition_label(name) if (rules := find_system(sheet.system)) else name
    return Text("{names}: end of “{condition}”", names=sheet.who, condition=label)


def has_conditions(fight: AnyEncounter) -> bool:
    """Whether any could end with a turn or a round."""
    for place in fight.combatants:
        if place.conditions:
            return True
    return fight.on_sheets


def fight_conditions(table: Table, fight: AnyEncounter) -> Iterator[Condition]:
    """All that end with a fight which is being edited, to be changed in place."""
    for place in fight.combatants:
        yield from place.conditions
        if fight.on_sheets and bound_to(table.character(place.id), fight.id):
            yield from bound_to(table.edit(place.id, Character), fight.id)


def expire(table: Table, encounter: Id, is_over: Callable[[Id, Condition], bool]) -> None:
    """Ends some of the conditions that end with that encounter."""
    seen: AnyEncounter = table.encounter(encounter)
    if not has_conditions(seen):
        return
    ended = [(each.id, held) for each in seen.combatants for held in each.conditions if is_over(each.id, held)]
    for place in seen.combatants if seen.on_sheets else ():
        bound = bound_to(table.character(place.id), encounter)
        ended += [(place.id, held) for held in bound if is_over(place.id, held)]
    for id, condition in ended:
        take_off(table, id, condition.name, encounter)
        _tell_ended(table, id, condition.name)


@narrates
def _tell_ended(table: Table, id: Id, name: str, *reasons: Text) -> None:
    table.note(_ended(table.character(id), name), *reasons)


def end_named(table: Table, id: Id, name: str, encounter: Id | None = None) -> None:
    """However long it was to last."""
    if any(held.name == name for held in conditions_of(table, id, encounter)):
        take_off(table, id, name, encounter)
        _tell_ended(table, id, name)


def pass_time(table: Table, before: int, after: int) -> None:
    """Timed conditions run down with the clock."""
    timed = [each.id for each in table.summaries().values() if each.status == TIMED or each.party]
    for sheet in map(table.sound, timed):
        if isinstance(sheet, Character) and any(held.minutes for held in kept(sheet, "conditions")):
            for held in list(table.edit(sheet.id, Character).conditions):
                if held.minutes and held.minutes <= after - before:
                    take_off(table, sheet.id, held.name)
                    _tell_ended(table, sheet.id, held.name, time_text(before + held.minutes))
                elif held.minutes:
                    held.minutes -= after - before


def close_round(table: Table, fight: AnyEncounter) -> None:
    """Applies the gains and losses of each round, then ends what was to last until the end of this one."""
    if fight.round:
        recur(table, fight)
    if has_conditions(fight):
        expire(table, fight.id, lambda _, held: held.last_round is not None and held.last_round <= fight.round)
