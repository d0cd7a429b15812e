"""The dice budget in the party view. Its rules have no common test: the one here follows their POW test."""

from collections.abc import Mapping, Sequence
from typing import Any

from paravent.rules.budget.downtime.trials import try_characteristic
from paravent.rules.budget.model.body import SERIOUS, UNCONSCIOUS, health_word
from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.characteristics import SHORT, characteristic_label
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.settings import TEST_TARGET, characteristics
from paravent.rules.core.party.members import DEATH, EARNED, Affliction, Gain, Party, Verdict, reached
from paravent.rules.core.play.forms import Field, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Figure
from paravent.rules.core.words.text import Text

_HIGHEST_TARGET = 40


class BudgetParty(Party):
    key_scores = (Text("Dice a round"), Text("Move##noun budget"))
    unit = EARNED
    figure = "target"
    short_names = SHORT

    def experience(self, state: State, id: Id) -> Sequence[Figure]:
        return self.purse(state, id, state.read(id, BudgetCharacter).experience)

    def gains(self, state: State, id: Id) -> list[Gain]:
        return [
            Gain(each.minutes, each.points) if each.cause == "award" else Gain(each.minutes, 0, -each.points)
            for each in state.read(id, BudgetCharacter).ledger
            if each.points
        ]

    def afflictions(self, state: State, id: Id) -> Sequence[Affliction]:
        health = state.read(id, BudgetCharacter).health
        wounds = ((health <= most, Affliction("wound", health_word(most))) for most in (SERIOUS, UNCONSCIOUS))
        return reached(*wounds, (health == 0, DEATH))

    def trial_fields(self, state: State, members: Sequence[Id]) -> Sequence[Field]:
        names, usual = characteristics(state), TEST_TARGET.of(state)
        targets = sorted({*range(2, _HIGHEST_TARGET + 1), usual})
        reached = choices((value, Text("To reach: {value}", value=value)) for value in targets)
        tested = choices((name, characteristic_label(name)) for name in names)
        return (
            Field("characteristic", Text("Test"), "choice", "speed", tested),
            Field("target", Text("Difficulty (supplied)"), "choice", usual, reached),
        )

    def trial(self, table: Table, id: Id, asked: Mapping[str, Any]) -> Verdict:
        name = asked["characteristic"]
        return try_characteristic(table, Fighter.seen(table, id), name, asked["target"])
