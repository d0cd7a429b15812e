"""The table: a rule's only source of state, chance and decisions, and the only place where it leaves a trace."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, ParamSpec, TypeVar

from paravent.rules.core.play.commands import Command, ticks_of
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.outlook import Outlook
from paravent.rules.core.play.questions import MOST_DICE, Answer, Question
from paravent.rules.core.state.disclosure import disclosure_of, may_show, side_of
from paravent.rules.core.state.effect_index import Held, effects_of, forget_effects
from paravent.rules.core.state.entities import CAMPAIGN, Campaign, Character, Entity, Id, Side
from paravent.rules.core.state.events import Die, Disclosure, Event
from paravent.rules.core.state.records import Record, clone
from paravent.rules.core.state.world import Amended, Changes, E, State
from paravent.rules.core.words.errors import Damaged, Refused
from paravent.rules.core.words.text import Label, Text, Who, fold, joined

Answerer = Callable[[Question], Answer]
Numbering = Callable[[Entity], Id]
P = ParamSpec("P")
T = TypeVar("T")
OVERRULED = Text("Overruled by the GM")
NO_COVER = "no cover"
"""The one tick that the rules offer of their own accord."""


class Circumstance(NamedTuple):
    """A box to tick, with the effects that wait for it."""

    who: Who
    words: str
    held: list[Held]

    @property
    def label(self) -> Label:
        return Text("The obstacle gives no cover") if self.words == NO_COVER else self.words

    @property
    def key(self) -> str:
        return tick_key(self.who.id, self.words)


def tick_key(id: int, words: str) -> str:
    return f"{id}:{fold(words)}"


def is_ticked(state: State, id: int, words: str) -> bool:
    return bool(state.ticks) and (tick_key(id, words) in state.ticks or fold(words) in state.ticks)


@dataclass(kw_only=True, repr=False)
class UnderWay(Record):
    """Whose act a command has got to, when it plays several fighters' in one go."""

    actor: Id
    phase: Text


class Table(Amended):
    """A scratch copy of a campaign. Entities are copied when first edited; the state underneath never changes."""

    watched: ClassVar[bool] = True
    """False in a forecast. A rule need not ask: see `narrates` and `steady`."""
    numbering: Numbering | None = None
    """A correction gives new entities the numbers that they had, by which later commands know them."""

    def __init__(self, base: State, answerer: Answerer, command: Command | None = None) -> None:
        self.command = command or Command("")
        super().__init__(base, {})
        self._answerer = answerer
        self.events: list[Event] = []
        self.title = Text("Change")
        """The name of the step in the undo history."""
        self.merge_key = ""
        """Consecutive steps with the same key undo as one, as the pauses in typing a note should."""
        self.numbers: list[Id] = []
        """Given to new entities, even those that were removed at once."""
        self.offers: list[Action] = []
        """What the GM is likely to want next, one key away."""
        self.secret = False
        """Keeps everything that follows off the players' screen."""
        self._has_shown = False
        self.under_way: UnderWay | None = None
        """For the players' heading while a question waits. Never somebody hidden."""
        self.ticks = ticks_of(self.command) or base.ticks
        self.circumstances: dict[str, Circumstance] = {}
        """Those that the rule has met so far, by key."""
        self._bent: set[Id | None] = set()
        self.scratch: dict[object, object] = {}
        """For a plug-in to keep things in, for the length of a command or of a forecast's fight."""

    @property
    def plays_a_command(self) -> bool:
        return bool(self.command.name)

    def edit(self, id: Id, kind: type[E]) -> E:
        entity = self.read(id, kind)
        if id not in self._changes:
            entity = self._changes[id] = clone(entity)
        forget_effects(entity)
        return entity

    def refresh_effects(self, id: Id) -> None:
        """The lists of that sheet have just changed."""
        forget_effects(self.find(id))
        if seat := self.seats.get(id):
            seat.refresh()

    def offer_tick(self, who: Who, words: str, held: Iterable[Held]) -> None:
        known = self.circumstances.setdefault(tick_key(who.id, words), Circumstance(who, words, [])).held
        known += [each for each in held if all(each.effect is not other.effect for other in known)]

    def bend(self, roller: Id | None) -> None:
        self._bent.add(roller)

    def ticking(self, ticks: Collection[str]) -> AbstractContextManager[None]:
        """For an action that was declared by an earlier command, with that command's ticks.

        Its boxes were offered then, and a secret that bends its rolls says nothing of the next action's.
        """
        return _Ticking(self, ticks)

    def touched(self) -> Iterable[Entity | None]:
        return self._changes.values()

    def skipping_damaged(self, ids: Iterable[Id]) -> list[Id]:
        """For a command on many at once: those that cannot be read are named in the log and left out."""
        able = []
        for id in dict.fromkeys(ids):
            try:
                self.find(id)
                able.append(id)
            except Damaged as error:
                self.note(error.reason)
        return able

    def edit_campaign(self) -> Campaign:
        return self.edit(CAMPAIGN, Campaign)

    def add(self, entity: E) -> E:
        campaign = self.edit_campaign()
        while campaign.next_id in self._base.summaries():
            campaign.next_id += 1
        entity.id = self.numbering(entity) if self.numbering else Id(campaign.next_id)
        campaign.next_id = max(campaign.next_id, entity.id + 1)
        self.numbers.append(entity.id)
        return self.put(entity)

    def put(self, entity: E) -> E:
        """Under the id that it has."""
        self._changes[entity.id] = entity
        return entity

    def remove(self, id: Id) -> None:
        self._changes[id] = None

    def changes(self) -> tuple[Changes, Changes]:
        """The entities that really differ, before and after."""
        after = {id: entity for id, entity in self._changes.items() if entity != self._base.find(id)}
        return {id: self._base.find(id) for id in after}, after

    def side_of(self, id: Id) -> Side:
        return side_of(self, id)

    def any_hidden(self, *ids: Id | None) -> bool:
        """Whoever rolls against one of the hidden must do so in secret too, or the roll would give it away."""
        fight = self.fight
        return fight is not None and any(place.hidden and place.id in ids for place in fight.combatants)

    def secretly(self, when: bool = True) -> AbstractContextManager[None]:
        """`with table.secretly(hidden):` keeps what happens there off the players' screen."""
        return _Secrecy(self, self.secret or when)

    def openly(self) -> AbstractContextManager[None]:
        """For the visible effect of a secret cause."""
        return _Secrecy(self, False)

    def roll(self, question: Question) -> Answer:
        """Faces, a count of hits, or one of the question's options."""
        if len(question.roll) > MOST_DICE:
            raise Refused(Text("A roll takes {most} dice at most.", most=MOST_DICE))
        return self._answerer(question)

    def choose(self, question: Question) -> Answer:
        answer = self._answerer(question)
        picks = question.picks if answer.picks is None else answer.picks
        return replace(answer, picks=picks, number=question.number if answer.number is None else answer.number)

    def throw(self, dice: list[int], question: Callable[[], Question]) -> Answer:
        """As `roll`, for a rule that forecasts run often: the question is only worded if somebody is watching."""
        asked = question()
        asked.roll = dice
        return self.roll(asked)

    def decide(self, default: str, question: Callable[[], Question | None], picks: list[int] | None = None) -> Answer:
        """Is to `choose` what `throw` is to `roll`. When there turns out to be no question, the default stands."""
        if (asked := question()) is None:
            return Answer(option=default, picks=picks)
        asked.default, asked.picks = default, picks
        return self.choose(asked)

    def foresee(self, work: Callable[P, Outlook | None], /, *args: P.args, **more: P.kwargs) -> None:
        """Gives the odds from here on. `work` only runs when they are wanted, and must change nothing.

        A rule calls it just before each roll, and as soon as a choice has settled the matter without one.
        """

    def steady(self, key: Hashable, work: Callable[P, T], /, *args: P.args, **more: P.kwargs) -> T:
        """For plug-ins: `work(*args)`, which a forecast does once for each key."""
        return work(*args, **more)

    def note(
        self,
        text: Text,
        *reasons: Text,
        dice: Sequence[Die] = (),
        result: Text | None = None,
        subject: int | None = None,
        public_from: Disclosure | None = None,
        upshot: Text | None = None,
        starts: bool = False,
    ) -> None:
        """Writes a line in the log. It is the GM's alone unless `public_from` says what it gives away."""
        event = Event(
            text=text, reasons=list(reasons), dice=list(dice), result=result, subject=subject, public_from=public_from
        )
        event.upshot, event.starts = upshot, starts
        unseen = (disclosure_of(self, Id(who.id)) == "hidden" for who in text.people())
        event.concealed = self.secret or (self.campaign.fight is not None and any(unseen))
        self.show(event)
        if fight := self.fight:
            event.fight, event.round = fight.id, fight.round
        self.events.append(event)

    def overrule(self, text: Text, *reasons: Text) -> None:
        self.note(text, OVERRULED, *reasons)

    def set_by_hand(self, who: Who, change: Text) -> None:
        """A figure that the GM typed or ticked. The command's title says what it became."""
        self.title = Text("{who}: {what}", who=who, what=change)
        self.overrule(self.title)

    def forbid(self, reason: Text | None, force: bool) -> None:
        """Refuses the command if there is a reason to. A GM who forces it finds that reason in the log."""
        if reason is None:
            return
        if not force:
            raise Refused(reason)
        self.overrule(reason)

    def show(self, event: Event) -> None:
        """Puts an event on the players' screen, if they may see it, without logging it.

        A line stays beside the roll that the same command made before it, and the results of a roll for all add up.
        """
        if self.secret or not may_show(self, event):
            return
        if event.result and self._betrays_a_secret(Id(event.subject or 0)):
            event.concealed = True
            return
        event.public = True
        campaign, earlier = self.edit_campaign(), self.campaign.spotlight if self._has_shown else []
        kept = [shown for shown in earlier if shown.among or (shown.result and not event.result)]
        if event.among:  # Whoever rolls again replaces their own result.
            kept = [shown for shown in kept if shown.subject != event.subject]
        campaign.spotlight, self._has_shown = [*kept, replace(event, reasons=[], upshot=None)], True

    def may_announce(self, question: Question) -> bool:
        """Whether players may be told whose roll is awaited, and with which dice: these give away exact figures."""
        asked = Event(text=joined([self.title, question.title]), subject=question.who or None, public_from="figures")
        return not self.secret and may_show(self, asked) and not self._betrays_a_secret(Id(question.who or 0))

    def _betrays_a_secret(self, roller: Id) -> bool:
        """Its dice or its total would show a secret effect."""
        sheet = self.sound(roller)
        return bool(self._bent & {roller, None}) or (isinstance(sheet, Character) and effects_of(sheet).bends_scores)


class _Secrecy:
    def __init__(self, table: Table, secret: bool) -> None:
        self._table, self._secret = table, secret

    def __enter__(self) -> None:
        self._table.secret, self._secret = self._secret, self._table.secret

    def __exit__(self, *_: object) -> None:
        self._table.secret = self._secret


class _Ticking:
    def __init__(self, table: Table, ticks: Collection[str]) -> None:
        self._table, self._ticks = table, ticks

    def __enter__(self) -> None:
        table = self._table
        self._before = table.ticks, table.circumstances, table._bent
        table.ticks, table.circumstances, table._bent = self._ticks, {}, set()

    def __exit__(self, *_: object) -> None:
        self._table.ticks, self._table.circumstances, self._table._bent = self._before
