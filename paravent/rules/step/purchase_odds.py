"""What a larger die would add to a test."""

from paravent.rules.core.outlook import Curve, Outlook, Share, percent
from paravent.rules.core.text import Text
from paravent.rules.core.world import State
from paravent.rules.step.dice import DIFFICULTIES, NORMAL
from paravent.rules.step.likely import Likely
from paravent.rules.step.odds import POLICIES
from paravent.rules.step.switches import DOUBLE_ONE, RUINOUS_ONE

Sizes = tuple[int, ...]


def _success(state: State, sizes: Sizes, difficulty: int = NORMAL) -> float:
    roll = Likely(sizes, difficulty, ruinous_one=state.is_on(RUINOUS_ONE), double_one=state.is_on(DOUBLE_ONE))
    return roll.reaches(difficulty)


def gain_text(state: State, before: Sizes, after: Sizes) -> Text:
    now, then = (percent(_success(state, sizes)) for sizes in (before, after))
    return Text("{before} → {after} against {value}", before=now, after=then, value=NORMAL)


def purchase_odds(state: State, before: Sizes, after: Sizes) -> Outlook | None:
    if not after:
        return None
    ways = {"before": (Text("Before##purchase"), before), "after": (Text("After##purchase"), after)}

    def curve() -> Curve:
        lines = [(label, [_success(state, sizes, step) for step in DIFFICULTIES]) for label, sizes in ways.values()]
        return Curve(Text("Difficulty"), list(map(str, DIFFICULTIES)), lines, list(DIFFICULTIES).index(NORMAL))

    head = Share("success", Text("Against {value}##purchase", value=NORMAL), _success(state, after))
    rather = [Share(id, label, _success(state, sizes)) for id, (label, sizes) in ways.items()]
    return Outlook((head,), POLICIES["ask"], rather=rather, curve=curve)
