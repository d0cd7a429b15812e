"""A fight as players see it: without the hidden, without secrets, and in a round that never goes back."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from paravent.rules.core.play.questions import Answer, Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import effects_of, openly
from paravent.rules.core.state.entities import AnyEncounter, Character, Encounter, Id
from paravent.rules.core.state.items import ON_SCORE, Feature
from paravent.rules.core.state.world import Amended, State
from paravent.rules.core.systems.blocks import Turn
from paravent.rules.core.systems.registry import find_system, system


class _NeedsDice(Exception):
    pass


def _no_dice(question: Question) -> Answer:
    raise _NeedsDice


def _without_hidden(state: State, fight: AnyEncounter) -> State:
    """The fight as it would stand if the hidden were not in it.

    When only they have yet to act, that is the next round: a screen that waited for them would betray them.
    """
    hidden, rules = {combatant.id for combatant in fight.combatants if combatant.hidden}, system(fight.system).fight
    if not hidden:
        return state
    if fight.on_sheets or any(held.source in hidden for place in fight.combatants for held in place.conditions):
        state = leaving = Table(state, _no_dice)
        for id in hidden:
            rules.leave(leaving, fight.id, id)
        fight = state.encounter(fight.id)
    visible = [combatant for combatant in fight.combatants if not combatant.hidden]
    table = Table(Amended(state, {fight.id: replace(fight, combatants=visible)}), _no_dice)
    with suppress(_NeedsDice):
        rules.settle(table)
    return table


def _open_sheets(state: State, ids: Iterable[Id]) -> dict[Id, Character]:
    sheets = (state.character(id) for id in ids)
    return {sheet.id: _as_seen(state, sheet) for sheet in sheets if effects_of(sheet).has_secrets}


def _as_seen(state: State, sheet: Character) -> Character:
    """Without its secrets. But anybody can see who stands: a secret that decides it keeps its figures, and no name."""
    shown, rules = openly(sheet), system(sheet.system).fight
    if not effects_of(sheet).bends_scores:
        return shown
    if (
        rules.public_standing(Amended(state, {sheet.id: shown}), sheet.id).out
        == rules.public_standing(state, sheet.id).out
    ):
        return shown
    held = (each for found in effects_of(sheet).on.values() for each in found)
    scores = [each.effect for each in held if each.secret and each.effect.on.startswith(ON_SCORE)]
    return replace(shown, features=[*shown.features, Feature(name="", effects=scores)])


def seen_alone(state: State, id: Id) -> State:
    """For the card of somebody outside a fight."""
    shown = _open_sheets(state, [id])
    return Amended(state, shown) if shown else state


def seen_state(state: State, encounter: Id) -> State:
    fight = state.encounter(encounter)
    if any(held.secret for each in fight.combatants for held in each.conditions):
        seen = [replace(each, conditions=[c for c in each.conditions if not c.secret]) for each in fight.combatants]
        fight = replace(fight, combatants=seen)
        state = Amended(state, {encounter: fight})
    if shown := _open_sheets(state, [each.id for each in fight.combatants]):
        state = Amended(state, shown)
    return _without_hidden(state, fight) if state.campaign.fight == encounter else state


def seen_turn(state: State, encounter: Id) -> Turn:
    if state.campaign.fight != encounter:
        return Turn(())
    return system(state.encounter(encounter).system).fight.turn(state.remembered(seen_state, encounter), encounter)


def seen_round(state: State, encounter: Id) -> int:
    """0 while nobody in sight can act: only the hidden could change it."""
    return 0 if state.remembered(seen_turn, encounter).actor is None else _round_in_sight(state, encounter)


def _round_in_sight(state: State, encounter: Id) -> int:
    fight = state.remembered(seen_state, encounter).encounter(encounter)
    return max(fight.round, fight.round_shown)


def keep_round_shown(before: State, table: Table) -> None:
    """Players who were shown the next round stay there, even if somebody comes out of hiding to end this one."""
    fight = before.fight
    if fight and any(each.hidden for each in fight.combatants) and find_system(fight.system):
        now, shown = table.sound(fight.id), _round_in_sight(before, fight.id)
        is_ahead = isinstance(now, Encounter) and shown > max(now.round, now.round_shown)
        if is_ahead and seen_turn(before, fight.id).actor is not None and any(table.changes()):
            table.edit(fight.id, Encounter).round_shown = shown
