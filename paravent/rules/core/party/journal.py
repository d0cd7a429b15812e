"""The journal, a night at a time.

The open night reads its awards from the ledgers and its fights from the encounters,
past the marks that it took when it began; starting the next night writes all that down for good.
What else mattered is written as it happens, by `binder/happenings.py`.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from paravent.rules.core.party.members import Party
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import AnyEncounter, Id
from paravent.rules.core.state.night import PLANNED, UNOPENED, Mention, Night
from paravent.rules.core.state.records import clone
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import LedgerLine
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import find_system, system
from paravent.rules.core.systems.system import FightRules
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text, abridged, joined

TOLD = -1
_MOST_NAMES = 12


def nights(state: State) -> list[Night]:
    """Oldest first. The last is the open one: before any is stored, it holds the whole campaign so far."""
    begun = (state.sound(summary.id) for summary in state.listed("night") if summary.status != PLANNED)
    found = [each for each in begun if isinstance(each, Night)]
    if found and found[-1].last_minutes is None:
        return found
    return [*found, following(state) if found else Night()]


def open_night(state: State) -> Night:
    """`nights(state)[-1]`, without reading the others."""
    last = next((state.sound(each.id) for each in reversed(state.listed("night")) if each.status != PLANNED), None)
    return last if isinstance(last, Night) and last.last_minutes is None else nights(state)[-1]


def planned_night(state: State) -> Night | None:
    planned = (state.sound(each.id) for each in state.listed("night") if each.status == PLANNED)
    return next((each for each in planned if isinstance(each, Night)), None)


def night_before(state: State, night: Night) -> Night | None:
    earlier = list(takewhile(lambda each: each.id != night.id, nights(state)))
    return earlier[-1] if earlier else None


def is_opened(night: Night) -> bool:
    """It has a number of its own."""
    return night.id > 0


def edit_open_night(table: Table) -> Night:
    night = open_night(table)
    if is_opened(night):
        return table.edit(night.id, Night)
    opened = table.add(clone(night))
    if night.id:
        table.remove(night.id)
        if table.campaign.handout == night.id:
            table.edit_campaign().handout = opened.id
    return opened


def edit_tonight(table: Table) -> Night:
    """As `edit_open_night`, for a command that did not ask for a journal."""
    night = open_night(table)
    if night.id:
        return table.edit(night.id, Night)
    if any(each.status != PLANNED for each in table.listed("night")):
        return table.add(night)
    return table.put(replace(night, id=UNOPENED))


def _ledgers(state: State) -> dict[Id, list[LedgerLine]]:
    """Of the members that can be read."""
    found = {}
    for member in state.party():
        with suppress(Refused):
            lines = system(member.system).ledger(state, member.id)
            found[member.id] = [line for line in lines if line.minutes is not None]
    return found


def following(state: State) -> Night:
    """A night that begins now."""
    night = Night(minutes=state.campaign.minutes)
    night.ledger_marks = {str(id): len(lines) for id, lines in _ledgers(state).items()}
    for summary in state.listed("encounter"):
        if summary.status == "ended":
            night.fight_marks[str(summary.id)] = TOLD
        elif summary.status == "started" and state.sound(summary.id):
            night.fight_marks[str(summary.id)] = state.encounter(summary.id).round
    return night


def told(state: State, night: Night) -> Night:
    """With all that it holds so far."""
    if night.last_minutes is not None:
        return night
    fights, awards, progress = list(night.fights), list[Mention](), dict[str, int]()
    for summary in state.listed("encounter"):
        mark = night.fight_marks.get(str(summary.id))
        if summary.status != "prepared" and (summary.status, mark) != ("ended", TOLD) and state.sound(summary.id):
            fight = state.encounter(summary.id)
            if fight.status == "ended" or fight.round != mark or state.campaign.fight == fight.id:
                fights.append(_fight(state, fight))
    for id, lines in _ledgers(state).items():
        who, mark = state.character(id), night.ledger_marks.get(str(id))
        fresh = [line for line in lines if (line.minutes or 0) >= night.minutes] if mark is None else lines[mark:]
        rules = part(system(who.system), Party)
        for line in filter(rules.is_award, fresh):
            awards.append(Mention(subject=id, name=who.name, text=line.text, details=[line.detail]))
        progress[str(id)] = sum(gain.earned for gain in rules.gains(state, id))
    return replace(night, fights=fights, awards=awards, progress=progress)


def fight_ended(table: Table, encounter: Id) -> None:
    """Writes it down at once: wounds heal, and the encounter may be deleted or played again tonight."""
    if begun := table.listed("night"):
        night = edit_open_night(table) if any(each.id != UNOPENED for each in begun) else edit_tonight(table)
        night.fights.append(_fight(table, table.encounter(encounter)))
        night.fight_marks[str(encounter)] = TOLD


def _fight(state: State, fight: AnyEncounter) -> Mention:
    rules = find_system(fight.system)
    rounds = (rules.fight if rules else FightRules).length.using(count=fight.round)
    text = rounds if fight.status == "ended" else joined([Text("Not over"), rounds])
    details: list[Label] = []
    for side in ("party", "foes"):
        people = [_state_of(state, fight, place.id) for place in fight.combatants if place.side == side]
        details += [joined(abridged(people, _MOST_NAMES), ", ")] * bool(people)
    return Mention(subject=fight.id, name=fight.name, text=text, details=details)


def _state_of(state: State, fight: AnyEncounter, id: Id) -> Label:
    name = state.character(id).name
    with suppress(Refused):
        word = system(fight.system).fight.public_standing(state, id).word
        return Text("{name} ({state:lower})", name=name, state=word) if word else name
    return name
