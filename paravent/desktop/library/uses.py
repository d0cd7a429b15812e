"""What a template can do for the open campaign, each as one command."""

from collections.abc import Callable
from functools import partial

from paravent.database.library import GEAR, Library, Template
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.kit.keys import key_words
from paravent.desktop.library.side_window import shared_library
from paravent.rules.core.campaign import common_forms
from paravent.rules.core.campaign.combatant_rules import MOST_COMBATANTS
from paravent.rules.core.play.commands import Command, command
from paravent.rules.core.play.forms import Choice, Form
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.records import BadValue, plain, whole_number
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

COPIES = Text("Copies")
MOST_OFFERED = 300
"""In the board's form, which has no search."""
_LONGEST_NAME = 26


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def uses(desk: Desk, library: Library, template: Template, copies: Callable[[], str]) -> list[Move]:
    """The likeliest first, on Enter. They raise `Refused`."""

    def run(start: Command, argument: str = "template", counted: bool = True) -> None:
        sheet = library.sheet(template, desk.world)
        if template.kind == "archetype" and template.own is None:
            sheet.concept, sheet.notes = template.name, sheet.concept
        try:
            count = {"copies": whole_number(copies() or 1, 1, MOST_COMBATANTS)} if counted else {}
        except BadValue as error:
            raise Refused(Text("{field}: {cause}", field=COPIES, cause=error.cause)) from None
        desk.flush_wanted.emit()
        desk.attempt(start.using(**{argument: plain(sheet)}, **count), pictures=library.pictures(sheet), finish=True)

    who, encounter = desk.character, desk.encounter
    if template.kind in GEAR:
        stock = Move(
            Text("Put in the party’s bag"),
            partial(run, command("belonging.stock"), counted=False),
            "Shift+Enter",
            place="bar",
        )
        bag = [stock] * (template.kind == "belonging")
        if who is None or who.system != template.system:
            why_not = Text("In the main window, first pick a character of this system.")
            return [Move(Text("Give"), lambda: None, "Enter", why_not, "main"), *bag]
        give = partial(run, command("character.equip", character=who.id), counted=False)
        return [Move(Text("Give to {name}", name=_short(who.name)), give, "Enter", place="main"), *bag]
    label = Text("Add to the party") if template.kind == "archetype" else Text("Add to the campaign")
    moves = [Move(label, partial(run, command("character.from_template")))]
    if encounter and encounter.system == template.system:
        recruit = partial(run, command("encounter.recruit", encounter=encounter.id), "character")
        likelier = template.kind == "foe" and desk.place.view == "board"
        moves.insert(0 if likelier else 1, Move(Text("Add to “{name}”", name=_short(encounter.name)), recruit))
    return [
        move._replace(key=key, place=place)
        for move, key, place in zip(moves, ("Enter", "Shift+Enter"), ("main", "bar"), strict=False)
    ]


def library_foes(state: State, system: str) -> tuple[list[Choice], bool]:
    """With whether some of the GM's own are left out."""
    library, offered = shared_library(), []
    try:
        foes = [each for each in library.templates(system) if each.kind == "foe"]
        own = [each for each in foes if each.own is not None]
        for template in (*own[:MOST_OFFERED], *(each for each in foes if each.own is None)):
            if template.own is None or library.writable().world.sound(template.own):
                sheet = plain(library.sheet(template, state)) | {"portrait": ""}
                offered.append(Choice(sheet, Text("{name} (library)", name=template.name)))
    finally:
        library.close()
    return offered, len(own) > MOST_OFFERED


def recruiting_form(state: State, encounter: Id) -> Form:
    offered, is_cut = library_foes(state, state.encounter(encounter).system)
    form = common_forms.add_combatant(state, encounter, templates=offered)
    cut = Text(
        "Only the first {count} of your own foes are listed: {key} searches them all.",
        key=key_words("Ctrl+L"),
        count=MOST_OFFERED,
    )
    return form._replace(note=cut) if is_cut else form
