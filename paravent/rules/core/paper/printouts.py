"""What the printer is given besides sheets. Encounters and screens are the GM's; a ledger may go to its player."""

from collections.abc import Iterator
from typing import NamedTuple

from paravent.rules.core.campaign.condition_rules import conditions_of
from paravent.rules.core.campaign.encounter_rules import with_party_due
from paravent.rules.core.holdings.using import does_text
from paravent.rules.core.holdings.views import condition_text, paper_sheet
from paravent.rules.core.house.gm_tables import Paragraphs, RuleTable, Tables
from paravent.rules.core.prose.lending import lent
from paravent.rules.core.prose.secrets import secret_ranges
from paravent.rules.core.public.view import Handout
from paravent.rules.core.state.effect_index import condition_effects, effects_of, openly, openly_held
from paravent.rules.core.state.entities import Condition, Encounter, Id, kept
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Block, LedgerLine, Standing
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.systems.system import Column
from paravent.rules.core.words.text import Label, Text, joined


class Entrant(NamedTuple):
    handout: Handout
    friendly: bool
    played: bool
    """Its player has the sheet."""
    standing: Standing
    cover: Label
    """How players see it, when that is not by its name."""
    conditions: Label
    reminders: tuple[tuple[Label, Label], ...] = ()
    """What its conditions do, and the features that no stat block gives or that have uses to count."""


class EncounterHandout(NamedTuple):
    name: str
    system: Text
    accent: str
    notes: str
    round: int
    columns: tuple[Column, ...]
    entrants: tuple[Entrant, ...]
    reminders: Paragraphs


class LedgerHandout(NamedTuple):
    name: str
    system: Text
    accent: str
    progress: Block
    lines: tuple[LedgerLine, ...]


class ScreenHandout(NamedTuple):
    name: Text
    accent: str
    tables: tuple[RuleTable, ...]


def handout(state: State, id: Id, *, gm_copy: bool = False) -> Handout:
    character = state.character(id)
    rules = system(character.system)
    return Handout(
        character.name,
        character.player,
        character.concept,
        rules.name,
        rules.accent[0],
        character.portrait,
        character.notes if gm_copy else lent(character.notes),
        character.gm_notes if gm_copy else "",
        paper_sheet(state, id, gm_copy=gm_copy),
        gm_copy and (effects_of(character).has_secrets or bool(secret_ranges(character.notes))),
    )


def encounter_handout(state: State, id: Id, *, gm_copy: bool = False) -> EncounterHandout:
    state = with_party_due(state, id)
    encounter = state.encounter(id)
    rules = system(encounter.system)
    places = {place.id: place for place in encounter.combatants}
    entrants = tuple(
        Entrant(
            handout(state, place.id, gm_copy=gm_copy),
            place.side == "party",
            state.character(place.id).party,
            rules.fight.standing(state, id, place.id),
            joined([Text("Hidden##combatant on paper") if place.hidden else "", place.alias]),
            joined(rules.fight.condition_label(held.name) for held in _conditions(state, place.id, id, gm_copy)),
            tuple(_reminders(state, place.id, id, gm_copy)),
        )
        for place in (places[each] for each in dict.fromkeys([*rules.fight.turn(state, id).order, *places]))
    )
    return EncounterHandout(
        encounter.name,
        rules.name,
        rules.accent[0],
        encounter.notes,
        encounter.round,
        rules.fight.columns,
        entrants,
        part(rules, Tables).for_a_fight(state),
    )


def _conditions(state: State, id: Id, encounter: Id, gm_copy: bool) -> list[Condition]:
    held = conditions_of(state, id, encounter)
    return list(held if gm_copy else openly_held(held))


def _reminders(state: State, id: Id, encounter: Id, gm_copy: bool) -> Iterator[tuple[Label, Label]]:
    sheet = state.character(id) if gm_copy else openly(state.character(id))
    for held in _conditions(state, id, encounter, gm_copy):
        if held.minutes or held.last_round is not None or held.each_round or condition_effects(held):
            yield system(sheet.system).fight.condition_label(held.name), condition_text(state, sheet, held)
    for feature in kept(sheet, "features"):
        if (left := feature.uses_left(state.campaign.minutes)) is not None:
            yield feature.name, Text("{field}: {cause}", field=Text("Uses left"), cause=left)
        elif sheet.party:
            yield feature.name, does_text(state, sheet, feature)


def ledger_handout(state: State, id: Id) -> LedgerHandout:
    character = state.character(id)
    rules = system(character.system)
    progress, lines = rules.learning(state, id), tuple(rules.ledger(state, id))
    return LedgerHandout(character.name, rules.name, rules.accent[0], progress, lines)


def screen_handout(state: State, system_id: str) -> ScreenHandout:
    rules = system(system_id)
    return ScreenHandout(rules.name, rules.accent[0], tuple(part(rules, Tables).all(state)))


def foes(state: State) -> list[Id]:
    """Everybody outside the party, then one of each kind that only a coming encounter has, as from the library."""
    known, listed = state.summaries(), state.listed("character")
    found, named = [each.id for each in listed if not each.party], {(each.system, each.name) for each in listed}
    for fight in map(state.sound, coming_encounters(state)):
        for place in fight.combatants if isinstance(fight, Encounter) else ():
            if (
                (foe := known.get(place.id))
                and foe.owner
                and (kind := (foe.system, place.family or foe.name)) not in named
            ):
                named.add(kind)
                found.append(foe.id)
    return found


def coming_encounters(state: State) -> list[Id]:
    return [summary.id for summary in state.listed("encounter") if summary.status != "ended"]
