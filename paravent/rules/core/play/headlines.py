"""The log in brief: one line for each action."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent.rules.core.play.table import OVERRULED
from paravent.rules.core.state.events import Event
from paravent.rules.core.words.text import Argument, Label, Text, Who, joined

_MOST_UPSHOTS = 5


class Act(NamedTuple):
    head: Text
    upshot: Label
    """What came of it. Empty if the head says it all."""
    events: Sequence[Event]

    @property
    def line(self) -> Text:
        return Text("{who}: {what}", who=self.head, what=self.upshot) if self.upshot else self.head


def acts(title: Text | None, events: Sequence[Event]) -> list[Act]:
    """The actions of one command, in order. A step that was trimmed has no title."""
    runs: list[list[Event]] = []
    for event in events:
        if event.starts or not runs:
            runs.append([])
        runs[-1].append(event)
    return [_act(None if len(runs) > 1 else title, run) for run in runs]


def _act(title: Text | None, events: list[Event]) -> Act:
    head = events[0].text if title is None or events[0].starts else title
    if any(event.upshot for event in events):
        head = _naming(head, events)
        return Act(head, _upshots(head, events), events)
    if all(event.text != head for event in events):  # A title may be an order, as in "Start the ambush".
        told = [each.text for each in events if not each.result and OVERRULED not in each.reasons]
        head = told[0] if told and not _is_one_of_many(told) else head
    rolled = (event.result for event in reversed(events) if event.result and event.text == head)
    return Act(head, next(rolled, ""), events)


def _is_one_of_many(lines: list[Text]) -> bool:
    """The first is said again of somebody else, so it cannot stand for the whole."""
    first = lines[0]
    return any(each.template == first.template and [*each.people()] != [*first.people()] for each in lines[1:])


def _naming(head: Text, events: list[Event]) -> Text:
    """A head that names nobody takes the name of the only one whom it befalls."""
    subjects = {event.subject for event in events if event.upshot}
    people = (who for event in events for who in event.text.people() if {who.id} == subjects)
    if not list(head.people()) and (who := next(people, None)):
        return Text("{label} ({value})", label=head, value=who)
    return head


def _repeats(head: Text, upshot: Label) -> bool:
    """Typed damage that was taken in full."""
    is_typed = head.template == Text("{amount} damage to {names}").template
    return is_typed and upshot == Text("{count} damage##upshot", count=head.arguments["amount"])


def _upshots(head: Text, events: list[Event]) -> Label:
    """Each with the name of whom it befalls, unless the head leaves no doubt."""
    named = [who.id for who in head.people()]
    names = {who.id: who for event in events for who in event.text.people()}
    by_subject: dict[Who | None, list[Label]] = {}
    for event in events:
        if (upshot := event.upshot) and not _repeats(head, upshot):
            is_the_heads = len(named) <= 2 and {who.id for who in event.text.people()} == set(named)
            found = by_subject.setdefault(None if is_the_heads else names.get(event.subject or 0), [])
            found += [upshot] if upshot.arguments or upshot not in found else []
    people: dict[Text, list[Argument]] = {}
    for who, upshots in by_subject.items():
        is_the_target = who and len(by_subject) == 1 and len(named) <= 2 and who.id in named[:1]
        people.setdefault(joined(_shortened(upshots), ", "), []).extend([who] if who and not is_the_target else [])
    lines = (Text("{label} ({value})", label=words, value=whom) if whom else words for words, whom in people.items())
    return joined(_shortened(list(lines))) if people else ""


def _shortened(parts: list[Label]) -> list[Label]:
    return parts if len(parts) <= _MOST_UPSHOTS else [*parts[: _MOST_UPSHOTS - 2], "…", parts[-1]]
