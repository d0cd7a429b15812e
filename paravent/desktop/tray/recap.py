"""What the tray says of a command once it is over. The log has the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent.database.correction.story import CORRECT
from paravent.desktop.tray.panel import bullets
from paravent.rules.core.campaign.campaign_rules import DUE
from paravent.rules.core.engine import Change
from paravent.rules.core.play.headlines import acts
from paravent.rules.core.state.events import Die, Event
from paravent.rules.core.words.text import Label, Text, abridged, joined

_MOST_LINES, _MOST_DIFFERENCES, _MOST_ACTIONS = 10, 3, 8


class Recap(NamedTuple):
    lines: Sequence[Label]
    dice: Sequence[Die] = ()
    verdict: Event | None = None


def recap(change: Change) -> Recap:
    if change.command.name == CORRECT:
        return Recap(bullets(abridged(change.events[0].reasons, _MOST_DIFFERENCES)))
    rolls = [event for event in change.events if event.result]
    told = [event for event in change.events if event.text != change.title and not _is_told_later(event, change)]
    notes = [event for event in told if not event.result]
    # A roll made again, as a pushed one is, has the same title with a word added.
    if own := next(
        (roll for roll in rolls[::-1] if change.title in (roll.text, roll.text.arguments.get("title"))), None
    ):
        # After a roll of its own, the command's last line is its verdict.
        verdict = notes.pop() if notes else None
        result = own.result if own.text == change.title else joined([own.text, own.result or ""])
        return Recap([result or "", *_lines(notes)], own.dice, verdict)
    if rolls and change.events[-1].text == change.title and change.events[-1].reasons:
        return Recap(change.events[-1].reasons)  # It sums itself up, as a roll for all does.
    done = [act.line for act in acts(change.title, change.events) if act.upshot]
    if len(told) > _MOST_LINES and len(done) > 1:  # A whole round: what came of each action.
        return Recap(bullets(abridged(done, _MOST_ACTIONS)))
    struck = next((roll for roll in rolls if roll.subject == change.command.args.get("actor")), None)
    if struck and len(list(change.title.people())) == 2 and notes and notes[-1] is told[-1] and notes[-1].upshot:
        return Recap([struck.result or "", *_lines(notes[:-1])], struck.dice, notes[-1])  # A blow, then its harm.
    lone = rolls[0].dice if len(rolls) == 1 else ()
    return Recap(_lines(told if len(told) <= _MOST_LINES or not notes else notes), lone)


def _is_told_later(event: Event, change: Change) -> bool:
    return event.text == DUE and event is not change.events[-1]


def _lines(events: Sequence[Event]) -> list[Label]:
    """The last ones, which say how it ended."""
    lines: list[Label] = [joined([event.text, event.result or ""]) for event in events[-_MOST_LINES:]]
    if (earlier := len(events) - _MOST_LINES) > 0:
        lines.insert(0, Text("{count} earlier {count:line|lines} in the log", count=earlier))
    return lines
