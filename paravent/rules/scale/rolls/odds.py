"""The odds of a score and a D10, against a difficulty or against another."""

from collections.abc import Callable, Iterable, Mapping
from math import ceil, floor

from paravent.rules.core.play.outlook import HIT, SUCCESS, Curve, Outlook, Share
from paravent.rules.core.words.text import Label, Text
from paravent.rules.scale.model.fighter import Fighter, ignored
from paravent.rules.scale.model.traits import Domain

Margins = Mapping[float, float]
"""The chance of each lead over the other side."""
USUAL_DIFFICULTY = 9
_EFFECTS = {
    "miss": Text("Miss##odds"),
    "ignored": Text("Shrugged off##odds"),
    "hurt": Text("Hurt##scale"),
    "stunned": Text("Stunned##scale"),
    "unconscious": Text("Unconscious"),
    "dead": Text("Dead##scale"),
}


def reaching(score: float, difficulty: float) -> float:
    faces = 11 - ceil(difficulty - score)
    return 0.0 if faces < 0 else 1.0 if faces > 10 else faces / 10


def difficulty_odds(score: float, difficulty: int) -> Outlook:
    def curve() -> Curve:
        usual = range(floor(score) + 1, floor(score) + 12)
        steps = usual if difficulty in usual else sorted([*usual, difficulty])
        lines = [(SUCCESS, [reaching(score, step) for step in steps])]
        return Curve(Text("Difficulty##odds"), [f"{step}" for step in steps], lines, steps.index(difficulty))

    shares = (Share("success", SUCCESS, reaching(score, difficulty)),)
    why = _foregone(shares[0].chance, ceil(difficulty - score))
    return Outlook(shares, Text("The total must reach the difficulty."), curve=curve, why=why)


def _foregone(chance: float, face: int) -> Label:
    if chance == 1:
        return Text("Even a 1 is enough.")
    return "" if chance else Text("It would take {face} on a D10.", face=face)


def _why_certain(found: Margins) -> Label:
    if min(found) > 0:
        return Text("Even the worst dice leave it {margin} ahead.", margin=min(found))
    if max(found) < 0:
        return Text("Even the best dice leave it {margin} behind.", margin=-max(found))
    return "" if max(found) else Text("The best dice only give a tie.")


def margins(lead: float, mine_to_roll: bool, theirs_to_roll: bool) -> Margins:
    """`lead` is the difference so far, without the dice still to be rolled."""
    if mine_to_roll and theirs_to_roll:
        return {lead + gap: (10 - abs(gap)) / 100 for gap in range(-9, 10)}
    return {lead + (face if mine_to_roll else -face): 0.1 for face in range(1, 11)}


def _ahead(found: Margins, by: float = 0) -> float:
    return sum(chance for margin, chance in found.items() if margin + by > 0)


def _by_modifier(label: Text, found: Margins) -> Curve:
    steps = range(-6, 7)
    names = [Text("{number:+}", number=step) for step in steps]
    return Curve(Text("Circumstances"), names, [(label, [_ahead(found, step) for step in steps])], steps.index(0))


def opposed_odds(found: Margins) -> Outlook:
    shares = (Share("success", SUCCESS, _ahead(found)),)
    return Outlook(shares, Text("A tie fails."), curve=lambda: _by_modifier(SUCCESS, found), why=_why_certain(found))


def _effect(victim: Fighter, domain: Domain, loss: int) -> str:
    if loss <= ignored(victim, domain):
        return "ignored"
    left = victim.energy(domain) - loss
    if victim.is_dead or left < victim.last_breath(domain):
        return "dead"
    if victim.is_out or left < 0:
        return "unconscious"
    return "stunned" if loss > victim.limit(domain) else "hurt"


def attack_odds(
    found: Margins, victim: Fighter, domain: Domain, losses: Callable[[float], Iterable[tuple[int, float]]]
) -> Outlook:
    """`losses` gives, for a margin that hits, each loss with its chance."""
    effects: dict[str, float] = dict.fromkeys(_EFFECTS, 0.0)
    lost = 0.0
    for margin, chance in found.items():
        for loss, share in losses(margin) if margin > 0 else [(0, 1.0)]:
            effect = _effect(victim, domain, loss) if margin > 0 else "miss"
            effects[effect] += chance * share
            lost += 0 if effect in ("miss", "ignored") else chance * share * loss
    spread = [Share(id, label, effects[id]) for id, label in _EFFECTS.items()]
    policy = Text("{loss} energy lost on average. A tie misses.", loss=round(lost, 1))
    shares, why = (Share("hit", HIT, _ahead(found)),), _why_certain(found) if len(found) > 1 else ""
    return Outlook(shares, policy, spread, curve=lambda: _by_modifier(HIT, found), why=why)


def recovery_odds(score: int) -> Outlook:
    best = min(max(score, 0), 10)
    usual = (best * (best + 1) / 2 + 10 * max(0, score - 10)) / 10
    shares = (Share("success", Text("Recovers##odds"), best / 10),)
    why = Text("No face of a D10 is above {score}.", score=score) if best == 10 else ""
    return Outlook(shares, Text("{points} on average, if that many are missing.", points=round(usual, 1)), why=why)
