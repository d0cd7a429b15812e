"""Keeps a verdict on each prepared encounter. It only reads the campaign, and rests during a fight."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from paravent.desktop.desk.desk import Desk
from paravent.desktop.forecast import crew, wording
from paravent.desktop.forecast.errand import Errand
from paravent.desktop.kit.verdict import Verdict
from paravent.rules.core.forecast.balancing import RATINGS, Rating, is_clear, rating
from paravent.rules.core.forecast.estimates import share
from paravent.rules.core.forecast.fights import Scenario, Tally, scenario_of
from paravent.rules.core.forecast.variants import has_same_odds
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined

LULL_MS, LOOK_IN_MS, _SLICE_MS = 400, 250, 5
_LEVELS: list[Rating] = ["undecided", "easy", "favourable", "even", "hard", "deadly"]


def verdict_of(scenario: Scenario, tally: Tally) -> Verdict:
    shares = {ending: share(tally.endings[ending], tally.fights) for ending in wording.ENDINGS}
    figures = [
        joined([wording.ENDINGS[ending], wording.percentage(each.value), wording.margin(each)], " ")
        for ending, each in shares.items()
        if each.value or ending in ("party", "foes")
    ]
    party = [(tally.dead[id], name) for id, name, side in wording.cast_of(scenario) if side == "party"]
    deaths, name = max(party)
    if deaths:  # A fight that is easily won may still cost a character.
        risk = wording.percentage(deaths / tally.fights)
        figures.insert(2, Text("Highest risk of death: {name}, {chance}", name=name, chance=risk))
    found = rating(tally)
    return Verdict(RATINGS[found], _LEVELS.index(found), (*figures, wording.fights(tally.fights)))


@dataclass(eq=False)
class Case:
    scenario: Scenario
    tally: Tally = field(default_factory=Tally)
    verdict: Verdict | None = None
    is_closed: bool = False
    """Judged, or its rules failed: the forecast's window says how."""


class Progress(NamedTuple):
    playing: Id
    tallies: Mapping[Id, Tally]


def _hear(cases: Mapping[Id, tuple[Scenario, Tally]], team: crew.Crew) -> Iterator[Progress]:
    """First a clear verdict for each, and only then the last figures, which take longer."""
    tallies, goal = {id: known for id, (_, known) in cases.items()}, crew.usual_goal()
    for is_enough in (is_clear, goal.is_met):
        for id, (scenario, _) in cases.items():
            yield Progress(id, dict(tallies))
            totals = team.pursue(scenario, crew.USUAL_SEED, goal, tallies[id])
            while not is_enough(tallies[id]) and (tally := next(totals, None)):
                tallies[id] = tally
                yield Progress(id, dict(tallies))


class Judge(QObject):
    """A command only restarts a timer. What it changed is looked for after a lull, one encounter at a time."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self.errand: Errand[Progress] | None = None
        self._cases: dict[Id, Case] = {}
        self._heard: dict[Id, Case] = {}
        """Those that the errand was given, in its order."""
        self._unchecked: list[Id] | None = None
        """None until the lull."""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)
        self._desk = desk
        self.serve(desk)

    def serve(self, desk: Desk) -> None:
        """Again whenever the window is rebuilt, maybe for another campaign."""
        self._desk = desk
        if self._doubt not in desk.session.listeners:
            desk.session.listeners.insert(0, self._doubt)  # Before the views, which then draw no outdated verdict.
        self._doubt()

    @property
    def is_resting(self) -> bool:
        return not self._timer.isActive()

    def stop(self) -> None:
        self._timer.stop()
        self._adjourn()

    def _doubt(self, _: object = None) -> None:
        if self._desk.world.campaign.fight is None:
            self._unchecked = None
            self._timer.start(LULL_MS)
        else:  # The party's wounds would soon make every verdict wrong.
            self.stop()
            self._publish({})

    def _step(self) -> None:
        if self._unchecked is None:
            self._unchecked = [each.id for each in self._desk.world.listed("encounter") if each.status == "prepared"]
            self._cases = {id: self._cases[id] for id in self._unchecked if id in self._cases}
        if self._unchecked:
            self._check(self._unchecked.pop())
            self._timer.start(_SLICE_MS)
            return
        self._collect()
        self._publish({id: case.verdict for id, case in self._cases.items() if case.verdict})
        due = self._due()
        if not self._is_hearing(due):
            self._adjourn()
            due = self._due()
        if due and not self.errand:
            self._heard = due
            work = partial(_hear, {id: (case.scenario, case.tally) for id, case in due.items()})
            self.errand = Errand(work, workers=1, lowly=True)
        if due:
            self._timer.start(LOOK_IN_MS)

    def _check(self, id: Id) -> None:
        try:
            scenario = scenario_of(self._desk.world, id)
        except Refused:
            self._cases.pop(id, None)
            return
        if id not in self._cases or not has_same_odds(self._cases[id].scenario, scenario):
            self._cases[id] = Case(scenario)

    def _due(self) -> dict[Id, Case]:
        """The one on the board first, then the smallest, which are the quickest."""
        shown = self._desk.encounter and self._desk.encounter.id
        due = [(id, case) for id, case in self._cases.items() if not case.is_closed]
        return dict(sorted(due, key=lambda each: (each[0] != shown, len(each[1].scenario.entities), each[0])))

    def _is_hearing(self, due: Mapping[Id, Case]) -> bool:
        """Those and no other, in that order."""
        left = [case for case in self._heard.values() if not case.is_closed]
        return bool(due) and left == list(due.values())

    def _collect(self) -> None:
        """A verdict shows as soon as it is beyond doubt, and gets its last figures at the forecast's own margin."""
        if not self.errand:
            return
        failure, progress = self.errand.failure, self.errand.latest
        if progress is None:
            return
        for id, tally in progress.tallies.items():
            if not (case := self._heard[id]).is_closed:
                case.tally, case.is_closed = tally, crew.usual_goal().is_met(tally)
                if case.is_closed or (case.verdict is None and is_clear(tally)):
                    case.verdict = verdict_of(case.scenario, tally)
        if failure:
            failed = self._heard[progress.playing]
            failed.verdict, failed.is_closed, self.errand = None, True, None

    def _adjourn(self) -> None:
        """What has been played is kept."""
        self._collect()
        if self.errand:
            self.errand.stop()
        self.errand, self._heard = None, {}

    def _publish(self, verdicts: Mapping[Id, Verdict]) -> None:
        if verdicts != self._desk.verdicts:
            self._desk.verdicts = verdicts
            self._desk.judged.emit()
