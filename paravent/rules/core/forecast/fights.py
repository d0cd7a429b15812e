"""Plays an encounter many times over, on copies, and counts what happens."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, cast

from paravent.rules.core.campaign.encounter_rules import start, with_party_due
from paravent.rules.core.forecast.tactics import Field, Plan, Tactics
from paravent.rules.core.play.chance import QuickChance
from paravent.rules.core.play.commands import Command
from paravent.rules.core.play.questions import Answer, Question
from paravent.rules.core.play.table import P, T, Table
from paravent.rules.core.state.entities import CAMPAIGN, AnyEncounter, Campaign, Encounter, Entity, Id, Side, Summary
from paravent.rules.core.state.events import Event
from paravent.rules.core.state.records import clone
from paravent.rules.core.state.world import E, State, World
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

MOST_ROUNDS = 50
_MOST_STEPS_EACH = 200
"""In one round, for each combatant: past that, the fight is going nowhere."""
_AS_IT_IS = nullcontext()


class Scenario(NamedTuple):
    """All that a forecast needs of a campaign."""

    entities: Sequence[Entity]
    encounter: Id
    plans: Mapping[Side, Plan]


@dataclass
class Tally:
    fights: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    """`party` or `foes` for who is left standing, `nobody`, or `cut_off`."""
    rounds: Counter[int] = field(default_factory=Counter)
    """How long the fights that ended took, from the round where they stood."""
    fallen: Counter[Id] = field(default_factory=Counter)
    dead: Counter[Id] = field(default_factory=Counter)
    mad: Counter[Id] = field(default_factory=Counter)
    dice: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def scenario_of(state: State, encounter: Id, party: Plan = "weakest", foes: Plan = "weakest") -> Scenario:
    """Without the map: each system's tactics state the distances that they assume."""
    fight = clone(with_party_due(state, encounter).encounter(encounter))
    if {place.side for place in fight.combatants} != {"party", "foes"}:
        raise Refused(Text("A forecast needs somebody on each side."))
    system(fight.system)
    fight.map = None
    for place in fight.combatants:
        place.hidden = False
    campaign = clone(state.campaign)
    campaign.fight, campaign.spotlight = None, []
    others = [*(place.id for place in fight.combatants), *(each.id for each in state.listed("register", fight.system))]
    return Scenario(
        [campaign, fight, *filter(None, map(state.sound, others))], encounter, {"party": party, "foes": foes}
    )


class _Quick(Answer):
    """Built in a fraction of the time, since it leaves its other fields to the class."""

    __init__ = object.__init__


class Sandbox(Table):
    """A table that nobody watches: it copies its entities once, answers at once, and logs nothing."""

    watched = False
    memory: dict[Hashable, Any]
    COMMAND = Command("forecast")

    def __init__(self, base: World, chance: QuickChance, memory: dict[Hashable, Any]) -> None:
        super().__init__(base, chance.decide, self.COMMAND)
        self._changes = {id: clone(base.find(id)) for id in base.summaries()}
        self._campaign = cast(Campaign, self._changes[CAMPAIGN])
        self._throw, self.memory = chance.throw, memory
        self.seats: dict[Id, Any] = {}

    def read(self, id: Id, kind: type[E]) -> E:
        return self._changes[id]  # type: ignore[return-value]

    edit = read

    def find(self, id: Id) -> Entity | None:
        return self._changes.get(id)

    sound = find

    @property
    def campaign(self) -> Campaign:
        return self._campaign

    @property
    def fight(self) -> AnyEncounter | None:
        return self._changes.get(self._campaign.fight)  # type: ignore[arg-type, return-value]

    def running(self, kind: type[E]) -> E:
        return self._changes[self._campaign.fight]  # type: ignore[index, return-value]

    def keep_seat(self, id: Id, seat: object) -> None:
        self.seats[id] = seat

    def edit_campaign(self) -> Campaign:
        self.seats.clear()  # The fight may be about to start, which gives each seat its place.
        return self._campaign

    def _index(self) -> Mapping[str, list[Summary]]:
        return self._base._index()

    def throw(self, dice: list[int], question: Callable[[], Question]) -> Answer:
        answer: Answer = _Quick()
        answer.faces = self._throw(dice)
        return answer

    def decide(self, default: str, question: Callable[[], Question | None], picks: list[int] | None = None) -> Answer:
        answer: Answer = _Quick()
        answer.option, answer.picks, answer.faces = default, picks, []
        return answer

    def steady(self, key: Hashable, work: Callable[P, T], /, *args: P.args, **more: P.kwargs) -> T:
        try:
            return self.memory[key]  # type: ignore[no-any-return]
        except KeyError:
            found = self.memory[key] = work(*args, **more)
            return found

    def secretly(self, when: bool = True) -> AbstractContextManager[None]:
        return super().secretly() if when or self.secret else _AS_IT_IS

    def openly(self) -> AbstractContextManager[None]:
        return super().openly() if self.secret else _AS_IT_IS

    def ticking(self, ticks: Collection[str]) -> AbstractContextManager[None]:
        return super().ticking(ticks) if ticks or self.ticks else _AS_IT_IS

    def offer_tick(self, *_: Any) -> None:
        pass

    def note(self, *_: Any, **__: Any) -> None:
        pass

    def show(self, event: Event) -> None:
        pass


def fight_out(table: Table, scenario: Scenario, chance: QuickChance) -> tuple[str, int]:
    """Plays one fight to its end. Gives the ending and the number of rounds."""
    fight = table.edit(scenario.encounter, Encounter)
    rules = system(fight.system)
    tactics, settle = part(rules, Tactics), rules.fight.settle
    if fight.status != "started":
        chance.shuffle(fight.combatants)  # The order of arrival breaks ties, and should favour nobody.
    ground = Field(fight, scenario.plans, partial(tactics.vigour, table))
    tactics.prepare(table, ground)
    start(table, fight.id)
    settle(table)
    standing, first = ground.standing, max(fight.round, 1)
    touched: Iterable[Id] | None = None
    now, steps, most_steps = first, 0, _MOST_STEPS_EACH * len(fight.combatants)
    while True:
        acted_in = now
        if fight.round > now:
            now, steps, touched = fight.round, 0, None
        for id in ground.places if touched is None else touched:
            if id in (side := standing[ground.places[id].side]) and tactics.is_beaten(table, id):
                side.remove(id)
        if not (standing["party"] and standing["foes"]):
            return next((side for side, left in standing.items() if left), "nobody"), acted_in - first + 1
        if now - first >= MOST_ROUNDS or (steps := steps + 1) > most_steps:
            return "cut_off", now - first
        touched = tactics.act(table, ground)
        settle(table)


def chance_for(seed: int, number: int) -> QuickChance:
    """Each fight has dice of its own, so that it does not matter who plays which, nor in what order."""
    return QuickChance((abs(seed) << 33) + ((seed < 0) << 32) + number)


class Forecaster:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._world = scenario, World(map(clone, scenario.entities))
        self._memory: dict[Hashable, Any] = {}

    def play(self, seed: int, numbers: Iterable[int]) -> Tally:
        fight, tally = self._world.encounter(self._scenario.encounter), Tally()
        tactics = part(system(fight.system), Tactics)
        for number in numbers:
            chance = chance_for(seed, number)
            table = Sandbox(self._world, chance, self._memory)
            ending, rounds = fight_out(table, self._scenario, chance)
            tally.fights += 1
            tally.dice += chance.thrown
            tally.endings[ending] += 1
            if ending != "cut_off":
                tally.rounds[rounds] += 1
            for place in fight.combatants:
                for count, befell in zip(
                    (tally.fallen, tally.dead, tally.mad), tactics.fate(table, place.id), strict=True
                ):
                    if befell:
                        count[place.id] += 1
            table.seats.clear()  # They point back at the table, which would then wait for the garbage collector.
        return tally
