"""The forms that are the same in every system: campaigns, characters, encounters, conditions."""

import re
from collections.abc import Sequence

from paravent.rules.core.campaign.campaign_rules import SIDE_NAMES
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, Choice, Field, Form, choices
from paravent.rules.core.state.disclosure import DISCLOSURE_NAMES, is_discreet
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import system, system_ids
from paravent.rules.core.words.clock import DAY, HOUR, MONTHS, day_text
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, fold

_WHAT, _OPTIONAL = Text("What"), Text("Optional")
_ALIAS = Field("alias", Text("Alias"), "text", "", hint=Text("What players call it"), public=True)


MAP_DISTANCE = Field("distance", Text("Distance, m"), "number", hint=Text("On the map"), half=True)


def combatant_choices(state: State, encounter: Id, but: Id | None = None) -> tuple[Choice, ...]:
    places = state.encounter(encounter).combatants
    return choices((place.id, state.character(place.id).name) for place in places if place.id != but)


def character_choices(state: State, system_id: str) -> tuple[Choice, ...]:
    """Everybody of that system, the party first."""
    listed = sorted(state.listed("character", system_id), key=lambda each: (not each.party, fold(each.name)))
    return choices((each.id, each.name) for each in listed)


def who_field(state: State, encounter: Id, selected: Sequence[Id], name: str = "combatants") -> Field:
    return Field(name, Text("Who"), "many", list(selected), combatant_choices(state, encounter), aimed=True)


def own_words(state: State, actor: Id, label: Text = _WHAT, hint: Text = _OPTIONAL) -> tuple[Field, Field]:
    """What somebody does, in the GM's words, and whether players may read them: a rule's `what` and `discreet`."""
    return (
        Field("what", label, "text", "", hint=hint, public=True),
        Field("discreet", Text("Keep these words from players"), "flag", is_discreet(state, actor)),
    )


def _system_field(usual: str) -> Field:
    offered = choices((id, system(id).name) for id in system_ids())
    return Field("system", Text("System"), "choice", usual, offered)


def _group_fields(state: State, party: bool, group: str) -> tuple[Field, ...]:
    groups = sorted({summary.group for summary in state.listed("character")} - {""})
    return (
        Field("party", Text("Player character, in the party"), "flag", party),
        Field(
            "group", Text("Group"), "suggest", group, choices((name, name) for name in groups), when=("party", (False,))
        ),
    )


def new_character(state: State, usual_system: str, party: bool = True, group: str = "") -> Form:
    name = Field("name", Text("Name"), "text", "", public=True)
    fields = (name, *_group_fields(state, party, group), _system_field(usual_system))
    return Form(Text("New character"), command("character.create"), fields, Text("Create"))


def move_to_group(state: State, id: Id) -> Form:
    character = state.character(id)
    fields = _group_fields(state, character.party, character.group)
    return Form(character.name, command("character.group", character=id), fields, Text("Move##group"))


def new_encounter(state: State, usual_system: str) -> Form:
    fields = (
        Field("name", Text("Name"), "text", ""),
        Field("with_party", Text("With the party"), "flag", True),
        _system_field(usual_system),
    )
    return Form(Text("New encounter"), command("encounter.create"), fields, Text("Create"))


def rename_campaign(state: State) -> Form:
    fields = (Field("name", Text("Name"), "text", state.campaign.name, public=True),)
    return Form(Text("Rename the campaign"), command("campaign.rename"), fields, Text("Rename"))


def advance_clock(state: State) -> Form:
    units = {"days": Text("Days"), "hours": Text("Hours"), "minutes": Text("Minutes")}
    fields = tuple(Field(name, label, "number", hint="0", half=True) for name, label in units.items())
    return Form(Text("Advance the clock"), command("clock.advance"), fields, Text("Advance"))


def set_clock(state: State) -> Form:
    day, rest = divmod(state.campaign.minutes, DAY)
    fields = (
        Field("day", Text("Day"), "number", day + 1),
        Field("hour", Text("Hour"), "number", rest // HOUR, half=True),
        Field("minute", Text("Minute"), "number", rest % HOUR, half=True),
    )
    today = Text("Day {number} is {date}", number=day + 1, date=day_text(day * DAY))
    note = today if state.campaign.first_day else ""
    return Form(Text("Set the clock"), command("clock.set"), fields, Text("Apply"), note=note)


def set_calendar(state: State) -> Form:
    first = state.campaign.first_day
    months = choices(enumerate(MONTHS, 1))
    fields = (
        Field("day", Text("Day"), "number", first.day if first else 1, half=True),
        Field("month", Text("Month##calendar"), "choice", first.month if first else 1, months, half=True),
        Field("year", Text("Year##calendar"), "number", first.year if first else None, hint=Text("No calendar")),
    )
    note = Text("Days then read as dates, past ones too. Empty the year to number them again.")
    return Form(Text("The date of day 1"), command("clock.calendar"), fields, Text("Apply"), note=note)


def _mooks(state: State, templates: Sequence[Choice]) -> set[str]:
    """The names of those that are a kind of foe rather than somebody: the library's, and all that have been copied."""
    copies = (each.name for each in state.summaries().values() if each.kind == "character" and each.owner is not None)
    families = (re.sub(r" \d+$", "", name) for name in copies)
    return set(map(fold, (*families, *(each.value["name"] for each in templates))))


def add_combatant(state: State, id: Id, first: Id | None = None, templates: Sequence[Choice] = ()) -> Form:
    """The `templates` of the library, each with its whole sheet as its value, come after the campaign's own."""
    encounter = state.encounter(id)
    present = {place.id for place in encounter.combatants}
    listed = sorted(state.listed("character", encounter.system), key=lambda summary: summary.party)
    mooks = _mooks(state, templates)
    offered = tuple(
        Choice(
            summary.id,
            summary.name,
            fills={
                "side": "party" if summary.party else "foes",
                "in_person": summary.party or not (summary.id in present or fold(summary.name) in mooks),
            },
        )
        for summary in listed
        if not (summary.party and summary.id in present)
    )
    offered += tuple(choice._replace(fills={"side": "foes", "in_person": False}) for choice in templates)
    if not offered:
        raise Refused(Text("There is nobody left to add: create a character first."))
    chosen = next((choice for choice in offered if choice.value == first), offered[0])
    usual, in_person = chosen.fills or {}, Text("In person: wounds stay on this sheet")
    fields = (
        Field("character", Text("Who"), "choice", chosen.value, offered),
        Field("copies", Text("How many"), "number", 1, half=True),
        Field("side", Text("Side"), "choice", usual["side"], choices(SIDE_NAMES), half=True),
        Field("in_person", in_person, "flag", usual["in_person"], when=("copies", (0, 1, "0", "1"))),
        _ALIAS,
        Field("hidden", Text("Hidden from players"), "flag", False),
        FORCE,
    )
    run = command("encounter.recruit" if templates else "encounter.add", encounter=id)
    note = Text("The Prepare menu has the whole library, and quick foes.")
    return Form(Text("Add to the encounter"), run, fields, Text("Add"), note=note)


def disclosure(state: State, encounter: Id, selected: Sequence[Id]) -> Form:
    first = state.encounter(encounter).combatant(selected[0])
    fields = (
        who_field(state, encounter, selected),
        Field("shown", Text("Players see"), "choice", first.shown, choices(DISCLOSURE_NAMES)),
        _ALIAS._replace(value=first.alias),
    )
    run = command("encounter.disclose", encounter=encounter)
    return Form(Text("What players see"), run, fields, Text("Apply"), focus="shown")
