"""What a correction changes, in words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from paravent.rules.core.campaign.condition_rules import conditions_of
from paravent.rules.core.holdings.views import completed
from paravent.rules.core.party.members import figures_of
from paravent.rules.core.play.headlines import Act
from paravent.rules.core.state.entities import Campaign, Character, Encounter, Entity, Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Meter, Sheet, Track, TrackList
from paravent.rules.core.systems.registry import find_system, system
from paravent.rules.core.words.clock import time_text
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Argument, Label, Text, change_text, joined

_MOST_FIGURES = 4
_NOTHING = Text("nothing##came of it")
_CONDITIONS = Text("Conditions")


def _turned(before: Argument, after: Argument) -> Text:
    return Text("{after} instead of {before}", before=before, after=after)


def _about(subject: Argument, what: Argument) -> Text:
    return Text("{who}: {what}", who=subject, what=what)


def retold(was: Sequence[Act], now: Sequence[Act]) -> Iterator[Text]:
    """The lines of the log that would read otherwise."""
    for old, new in zip_longest(was, now):
        if old and new and old.head == new.head and old.upshot != new.upshot:
            yield _about(new.head, _turned(old.upshot or _NOTHING, new.upshot or _NOTHING))
        elif new and not (old and old.line == new.line):
            yield new.line


def differences(was: State, now: State, ids: Sequence[Id]) -> list[Text]:
    """Characters first. What no sheet shows, such as the journal or a token's place, is left unsaid."""
    found: list[tuple[bool, Text]] = []
    for id in dict.fromkeys([*ids, *_afflicted(was, now, ids)]):
        old, new = was.find(id), now.find(id)
        found += [(not isinstance(old or new, Character), line) for line in _lines(was, now, old, new)]
    return [line for _, line in sorted(found, key=lambda each: each[0])]


def _afflicted(was: State, now: State, ids: Sequence[Id]) -> Iterator[Id]:
    """A condition that ends with the fight is stored on the encounter, and leaves its bearer's sheet untouched."""
    for id in ids:
        if isinstance(old := was.find(id), Encounter) and isinstance(new := now.find(id), Encounter):
            for each in new.combatants:
                if (before := old.find(each.id)) and before.conditions != each.conditions:
                    yield each.id


def _lines(was: State, now: State, old: Entity | None, new: Entity | None) -> Iterator[Text]:
    if isinstance(old, Character | Encounter) and new is None:
        yield Text("{name} is no longer in the campaign", name=old.name)
    elif isinstance(new, Character | Encounter) and old is None:
        yield Text("{name} is in the campaign", name=new.name)
    elif isinstance(new, Character) and find_system(new.system):
        with suppress(Refused):
            then, since = (system(state.character(new.id).system).sheet(state, new.id) for state in (was, now))
            # The figures that follow from a wound are many, and say no more than the wound.
            changes = (_changed(read(was, new.id, then), read(now, new.id, since)) for read in (_health, _figures))
            if changed := next(filter(None, changes), None):
                yield _about(new.who, joined(changed))
    elif isinstance(new, Encounter) and new.status == "started" and (turn := _turn(now, new.id)) != _turn(was, new.id):
        yield _about(new.name, turn)
    elif isinstance(old, Campaign) and isinstance(new, Campaign) and old.minutes != new.minutes:
        yield _turned(time_text(old.minutes), time_text(new.minutes))


def _figures(state: State, id: Id, sheet: Sheet) -> dict[Label, Label]:
    return {figure.label: figure.text for figure in figures_of(completed(state, id, sheet))}


def _health(state: State, id: Id, sheet: Sheet) -> dict[Label, Label]:
    rules = system(state.character(id).system)
    tracks = (each for block in (*sheet.main, *sheet.side) if isinstance(block, TrackList) for each in block.tracks)
    conditions = [rules.fight.condition_label(each.name) for each in conditions_of(state, id)]
    return {
        "": rules.fight.public_standing(state, id).word,
        **{each.label: _reading(each) for each in tracks},
        _CONDITIONS: joined(conditions, ", ") if conditions else Text("no condition"),
    }


def _reading(track: Track | Meter) -> Label:
    return str(track.filled) if isinstance(track, Track) else track.text or Text("{parts}", parts=[track.value])


def _changed(old: dict[Label, Label], new: dict[Label, Label]) -> list[Label]:
    turned = [(label, old.get(label, _NOTHING), value) for label, value in new.items() if old.get(label) != value]
    lines: list[Label] = [
        change_text(label, before, after)
        if label and label != _CONDITIONS
        else _turned(Text("{what:lower}", what=before), Text("{what:lower}", what=after))
        for label, before, after in turned
    ]
    return lines[:_MOST_FIGURES]


def _turn(state: State, id: Id) -> Label:
    if not isinstance(fight := state.find(id), Encounter) or not (rules := find_system(fight.system)):
        return ""
    actor = rules.fight.turn(state, id).actor
    acting = Text("{who} to act", who=state.character(actor).who) if actor else ""
    return joined([rules.fight.round_title.using(round=fight.round), acting], ", ")
