"""A round's public log as a forum post: by phase, an entry an action, and ending with how things stand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple, Protocol

from paravent.rules.core.public.markup import STYLES as STYLES
from paravent.rules.core.public.markup import Style, written
from paravent.rules.core.public.standing import standing
from paravent.rules.core.state.disclosure import may_show, public_names, public_text
from paravent.rules.core.state.entities import CAMPAIGN, AnyEncounter, Id
from paravent.rules.core.state.events import Event, Posting, Statement
from paravent.rules.core.state.world import Amended, State
from paravent.rules.core.systems.posts import Entry, Issue, Part, Topic
from paravent.rules.core.systems.registry import system
from paravent.rules.core.systems.system import FIGHT_BEGINS, ROUND
from paravent.rules.core.words.text import Label, Language, Text, joined

MEANWHILE, STANDING = Text("Meanwhile##post"), Text("How things stand")
_UNPLACED = Posting()
_FEW, _PAGE, _MANY = 2, 16, 512
"""How many steps are read at a time: between leaps, in the fight, and while looking for it."""


class Logged(Protocol):
    @property
    def step(self) -> int: ...

    @property
    def events(self) -> Sequence[Event]: ...


Log = Callable[[int, int | None], Sequence[Logged]]
"""So many steps before that one, newest first."""


def _posting(event: Event) -> Posting:
    return event.posting or _UNPLACED


def _round_of(event: Event) -> int:
    return _posting(event).closes or max(event.round, 1)


def _begins(event: Event) -> bool:
    return event.text.template == FIGHT_BEGINS.template


def read_round(log: Log, encounter: Id, number: int) -> list[Event]:
    """Of the encounter's latest run. It reads backwards, and leaps over most of the later rounds."""
    found: list[Event] = []
    count, before = _FEW, None
    while steps := log(count, before):
        leap, reached = 0, 0
        for step in steps:
            for event in (each for each in reversed(step.events) if each.fight == encounter):
                if _begins(event) or _round_of(event) < number:
                    return found[::-1]
                reached = step.step
                if _round_of(event) == number:
                    found.append(event)
                leap = max(0, _round_of(event) - number - 1) // 2  # No step plays more than two rounds.
        before = min(steps[-1].step, reached - leap) if leap else steps[-1].step
        count = _FEW if leap else _PAGE if reached else min(2 * count, _MANY)
    return found[::-1]


def _may_have_left_masked(state: State, fight: AnyEncounter) -> set[Id]:
    """Once out of the fight, a member of the party is called by its name, which must not replace its alias."""
    left = {stem for _, stem in fight.departed}
    return {each.id for each in state.party() if left and not fight.find(each.id) and each.name not in left}


class _Audience:
    """What players were shown and may still be, under the names that they know."""

    def __init__(self, state: State, encounter: Id) -> None:
        fight = state.encounter(encounter)
        self._state = Amended(state, {CAMPAIGN: replace(state.campaign, fight=encounter)})
        self._names, self._masked = public_names(state, fight), _may_have_left_masked(state, fight)

    def may_read(self, event: Event) -> bool:
        unmasks = any(who.id in self._masked for who in event.text.people())
        return event.public and may_show(self._state, event) and not unmasks

    def line(self, event: Event) -> Text:
        return joined([public_text(self._state, event, self._names), _faces(event), event.result or ""])

    def entries(self, statements: Iterable[Statement]) -> list[Entry]:
        told = (Event(text=it.text, subject=it.subject, public_from=it.public_from, public=True) for it in statements)
        return [Entry(self.line(event)) for event in told if self.may_read(event)]


def _faces(event: Event) -> str:
    return " ".join(str(die.face) for die in event.dice)


class _Action(NamedTuple):
    phase: Text | None
    is_declaration: bool
    events: list[Event]


def _actions(events: Iterable[Event]) -> list[_Action]:
    """Without the declarations that were taken back."""
    actions: list[_Action] = []
    for event in events:
        posting = _posting(event)
        if posting.withdraws:
            gone = [(event.subject, rank) for rank in posting.withdraws]
            actions = [it for it in actions if (it.events[0].subject, _posting(it.events[0]).declaration) not in gone]
        elif posting.continues and actions:
            actions[-1].events.append(event)
        else:
            actions.append(_Action(posting.phase, posting.declaration > 0, [event]))
    return actions


def _entry(audience: _Audience, first: Event, *following: Event) -> Entry:
    """Rolls of a kind share a line, and so do their consequences."""

    def kind(event: Event) -> str:
        brief = _posting(event).brief
        return brief.template if brief else event.text.template if event.result else ""

    def words(event: Event) -> Text:
        if (brief := _posting(event).brief) and event.result:
            return Text("{roll} ({dice}): {result:lower}", roll=brief, dice=_faces(event), result=event.result)
        return audience.line(event)

    return Entry(audience.line(first), [joined(map(words, alike)) for _, alike in groupby(following, kind)])


def round_parts(state: State, encounter: Id, number: int, events: Sequence[Event]) -> list[Part]:
    """From that round's events. The round under way ends with how things stand now."""
    audience, parts = _Audience(state, encounter), list[Part]()
    seen = [
        action._replace(events=shown)
        for action in sorted(_actions(events), key=lambda action: not action.is_declaration)
        if (shown := list(filter(audience.may_read, action.events)))
    ]
    otherwise: Label = MEANWHILE if any(action.phase for action in seen) else ""
    for phase, actions in groupby(seen, lambda action: action.phase):
        parts.append(Part(phase or otherwise, [_entry(audience, *action.events) for action in actions]))
    closing = next((_posting(event).standing for event in reversed(events) if _posting(event).closes), [])
    if state.campaign.fight == encounter and number == state.encounter(encounter).round:
        closing = standing(state, encounter)
    return [*parts, Part(STANDING, entries)] if (entries := audience.entries(closing)) else parts


def _has_story(parts: Sequence[Part]) -> bool:
    return any(part.heading != STANDING for part in parts)


def fight_topic(state: State, encounter: Id, log: Log) -> Topic:
    """Newest first, but a round in which nothing has happened yet comes after the one that has just ended."""
    fight = state.encounter(encounter)
    title = system(fight.system).fight.round_title

    def parts(number: int) -> list[Part]:
        return round_parts(state, encounter, number, read_round(log, encounter, number))

    numbers = [] if fight.status == "prepared" else list(range(fight.round, 0, -1))
    if numbers[1:] and not _has_story(parts(fight.round)):
        numbers[:2] = numbers[1], numbers[0]
    return Topic(fight.name, [Issue(title.using(round=number), partial(parts, number)) for number in numbers])


def post(round: int, parts: Iterable[Part], style: Style, language: Language, title: Text = ROUND) -> str:
    return written(title.using(round=round), parts, style, language)
