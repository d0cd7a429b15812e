"""Ties the D6 pool's rules and views together."""

from collections.abc import Mapping, Sequence
from typing import Any

from paravent.rules.core.blocks import Block, LedgerLine, Sheet
from paravent.rules.core.entities import Id
from paravent.rules.core.forms import Action
from paravent.rules.core.system import System
from paravent.rules.core.text import Text
from paravent.rules.core.world import State
from paravent.rules.pool import attack, editing, learning_view, sheet, short_forms, trials  # noqa: F401
from paravent.rules.pool.board import PoolFight
from paravent.rules.pool.character import PoolCharacter
from paravent.rules.pool.fighter import Fighter
from paravent.rules.pool.reminders import REFERENCE
from paravent.rules.pool.switches import SWITCHES


class PoolSystem(System):
    id = "pool"
    name = Text("D6 pool")
    accent = ("#0f7b6c", "#2bb3a0")
    character_type = PoolCharacter
    switches = SWITCHES
    fight = PoolFight()
    reference = REFERENCE
    quick_roll = staticmethod(trials.quick_roll)
    vocabulary = short_forms.VOCABULARY

    def tidy(self, raw: dict[str, Any], key_of: Mapping[str, str]) -> dict[str, Any]:
        return short_forms.tidy(raw, key_of)

    def derived(self, state: State, character: Id) -> dict[str, int | float | str | None]:
        return sheet.derived(state, character)

    def warnings(self, state: State, character: Id) -> list[Text]:
        return sheet.warnings(state, character)

    def sheet(self, state: State, character: Id, *, paper: bool = False) -> Sheet:
        return sheet.sheet_blocks(state, character, paper)

    def learning(self, state: State, character: Id) -> Block:
        return learning_view.study_bars(Fighter.seen(state, character))

    def learning_actions(self, state: State) -> Sequence[Action]:
        return learning_view.learning_actions(state)

    def ledger(self, state: State, character: Id) -> list[LedgerLine]:
        return learning_view.ledger(state, character)
