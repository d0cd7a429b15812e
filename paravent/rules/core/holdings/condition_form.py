"""The form that gives a condition, on the board or on a sheet."""

from collections.abc import Sequence
from typing import Any

from paravent.rules.core.campaign.common_forms import combatant_choices, who_field
from paravent.rules.core.campaign.condition_rules import conditions_of, usual_condition
from paravent.rules.core.effects.targets import effect_rules, effects_field, inventions, reserve_choices
from paravent.rules.core.kit.items import PICK_OR_TYPE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import SECRET, Choice, Field, Form, choices
from paravent.rules.core.state.entities import AnyEncounter, Condition, Id
from paravent.rules.core.state.items import Effect
from paravent.rules.core.state.records import load, plain
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import system
from paravent.rules.core.systems.system import System
from paravent.rules.core.words.clock import DAY, HOUR
from paravent.rules.core.words.text import Text

_SPANS = {
    "fight": Text("The fight##span"),
    "rounds": Text("A number of rounds"),
    "turn": Text("Until somebody’s next turn"),
    "time": Text("A time on the clock"),
    "removed": Text("Until removed"),
}
_FILLED = ("modifier", "exposure", "effects", "each_round", "each_round_on")


def condition_form(state: State, encounter: Id | None, selected: Sequence[Id], editing: str = "") -> Form:
    """Without an encounter, it is about the one selected. `editing` names a condition that this one has."""
    fight = None if encounter is None else state.encounter(encounter)
    rules = system(fight.system if fight else state.character(selected[0]).system)
    sheet = state.character(selected[0]) if selected else rules.character_type(system=rules.id)
    kinds = _condition_choices(state, rules, "fight" if fight else "removed")
    first = kinds[0]
    usual = {"name": first.value or "", "secret": False, "rounds": 1, **(first.fills or {})}
    if editing:
        usual |= _as_given(
            next(each for each in conditions_of(state, sheet.id, encounter) if each.name == editing), fight
        )
    spans = {key: label for key, label in _SPANS.items() if fight or key in ("time", "removed")}
    reserves = effect_rules(rules.id).reserves(state, selected[0] if selected else None)
    units = {"days": Text("Days"), "hours": Text("Hours"), "minutes": Text("Minutes")}
    fields = (
        Field("name", Text("Name"), "suggest", usual["name"], kinds, PICK_OR_TYPE, public=True),
        *([who_field(state, fight.id, selected)] if fight else ()),
        Field("lasts", Text("Lasts"), "choice", usual["lasts"], choices(spans)),
        *(_fight_spans(state, fight, usual) if fight else ()),
        *(
            Field(name, label, "number", usual.get(name), hint="0", half=name != "minutes", when=("lasts", ("time",)))
            for name, label in units.items()
        ),
        Field("modifier", Text("Own rolls"), "number", usual["modifier"], half=True, signed=True),
        Field("exposure", Text("Attacks against"), "number", usual["exposure"], half=True, signed=True),
        effects_field(state, sheet, load(list[Effect], usual["effects"])),
        Field(
            "each_round",
            Text("Each round"),
            "text",
            usual["each_round"],
            hint=Text("+2, −1D6…"),
            half=True,
            advanced=True,
        ),
        Field(
            "each_round_on",
            Text("Of##reserve"),
            "choice",
            usual["each_round_on"],
            reserve_choices(reserves, usual["each_round_on"]),
            half=True,
            advanced=True,
        ),
        SECRET._replace(value=usual["secret"]),
    )
    run = command("condition.add", encounter=fight.id) if fight else command("condition.give", character=sheet.id)
    run = run.using(replaces=editing) if editing else run
    return Form(Text("Condition"), run, fields, Text("Apply"), note=rules.fight.conditions_note)


def _condition_choices(state: State, rules: System, span: str) -> tuple[Choice, ...]:
    """The system's, the campaign's own, then one without a label for what the GM is about to make up."""

    def choice(name: str, lasts: str) -> Choice:
        usual = plain(usual_condition(state, rules, name))
        fills = {key: usual[key] for key in _FILLED} | {"lasts": lasts} | ({"secret": True} if usual["secret"] else {})
        return Choice(name or None, rules.fight.condition_label(name), fills=fills)

    own = [each.name for each in inventions(state, rules.id, "condition")]
    return (*(choice(name, span) for name in rules.fight.conditions), *(choice(name, "removed") for name in (*own, "")))


def _as_given(held: Condition, fight: AnyEncounter | None) -> dict[str, Any]:
    found: dict[str, Any] = plain(held) | {"lasts": "removed", "minutes": None}
    if held.minutes:
        time = {"days": held.minutes // DAY, "hours": held.minutes % DAY // HOUR, "minutes": held.minutes % HOUR}
        found |= {unit: count or None for unit, count in time.items()} | {"lasts": "time"}
    elif fight and held.fight is not None:
        found["lasts"] = "fight" if held.last_round is None else "rounds" if held.source is None else "turn"
        found["rounds"] = max(1, (held.last_round or 0) - max(fight.round, 1) + 1)
    return found


def _fight_spans(state: State, fight: AnyEncounter, usual: dict[str, Any]) -> tuple[Field, Field]:
    first = fight.combatants[0].id if fight.combatants else None
    source = usual.get("source") or system(fight.system).fight.turn(state, fight.id).actor or first
    others = combatant_choices(state, fight.id)
    return (
        Field("rounds", Text("Rounds, counting this one"), "number", usual["rounds"], when=("lasts", ("rounds",))),
        Field("until_turn_of", Text("Whose turn"), "choice", source, others, when=("lasts", ("turn",))),
    )
