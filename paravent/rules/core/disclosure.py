"""How much players know of each character, and what they call it."""

from collections import defaultdict
from operator import attrgetter

from paravent.rules.core.entities import AnyEncounter, Character, Combatant, Id
from paravent.rules.core.events import DISCLOSURES, Disclosure, Event
from paravent.rules.core.text import Label, Text
from paravent.rules.core.world import State

DISCLOSURE_NAMES: dict[Disclosure, Text] = {
    "hidden": Text("Nothing: hidden"),
    "alias": Text("An alias only"),
    "word": Text("Health as a word"),
    "figures": Text("Exact figures"),
}
_NOBODY = Text("Unknown figure")


def disclosure_of(state: State, id: Id) -> Disclosure:
    if (fight := state.fight) and (combatant := fight.find(id)):
        shown: Disclosure = combatant.shown
        return shown
    character = state.sound(id)
    return "figures" if isinstance(character, Character) and character.party else "hidden"


def may_show(state: State, event: Event) -> bool:
    if event.public_from is None or event.subject is None:
        return False
    known = DISCLOSURES.index(disclosure_of(state, Id(event.subject)))
    if known < max(1, DISCLOSURES.index(event.public_from)):
        return False
    return all(disclosure_of(state, Id(who.id)) != "hidden" for who in event.text.people())


def public_names(state: State, encounter: AnyEncounter) -> dict[Id, Label]:
    """Namesakes are numbered in the order that players met them, so a hidden one leaves no gap."""
    namesakes: dict[Label, list[Combatant]] = defaultdict(list)
    for combatant in sorted(encounter.combatants, key=attrgetter("appeared")):
        if combatant.hidden:
            continue
        if combatant.alias or combatant.disclosure == "alias":
            namesakes[combatant.alias or _NOBODY].append(combatant)
        else:
            namesakes[combatant.family or state.character(combatant.id).name].append(combatant)
    return {
        combatant.id: name if len(group) == 1 else Text("{name} {number}", name=name, number=number)
        for name, group in namesakes.items()
        for number, combatant in enumerate(group, 1)
    }
