"""What is at stake in the rolls that have no threshold: speed, distance, action points, healing."""

from collections.abc import Callable

from paravent.rules.core.outlook import COMPLICATION, CRITICAL_FAILURE, Outlook, Share
from paravent.rules.core.text import Text, joined
from paravent.rules.pool.likely import Likely
from paravent.rules.pool.odds import POLICY, any_hits

_FAIR_CHANCE = 0.05


def _average(mine: Likely, worth: Callable[[int], float]) -> float:
    return round(sum(worth(hits) * chance for hits, chance in zip(mine.hits, mine.chances, strict=True)), 1)


def _critical(mine: Likely, floor: int) -> float:
    return sum(spoilt for hits, spoilt in zip(mine.hits, mine.spoilt, strict=True) if hits < floor)


def _told(mine: Likely, usual: Text | None, *shares: Share) -> Outlook:
    return any_hits(mine)._replace(shares=shares, policy=joined([usual or "", POLICY], " "))


def _likely_goal(fresh: Likely) -> int:
    """Hits that a fresh roll reaches about half the time. One hit is nearly sure, and would tell no options apart."""
    tail = fresh.at_least()
    return min((hits for hits in fresh.hits if hits), key=lambda hits: abs(tail(hits) - 0.5), default=1)


def _reaching(mine: Likely, hits: int, label: Text) -> Share:
    return Share("reaches", label, mine.at_least()(hits))


def speed_odds(fresh: Callable[[], Likely], speed: int, acceleration: int, mine: Likely) -> Outlook:
    goal = _likely_goal(fresh())
    usual = Text("{speed} m a round on average.", speed=_average(mine, lambda hits: speed + acceleration * hits))
    fast = _reaching(mine, goal, Text("{metres} m or more", metres=speed + acceleration * goal))
    return _told(mine, usual, fast, Share("critical_failure", Text("Risks an accident"), _critical(mine, 1)))


def leap_odds(fresh: Callable[[], Likely], factor: int, mine: Likely) -> Outlook:
    goal = _likely_goal(fresh())
    usual = Text("{metres} m on average.", metres=_average(mine, lambda hits: hits / factor))
    far = _reaching(mine, goal, Text("{metres} m or more", metres=round(goal / factor, 2)))
    return _told(mine, usual, far, Share("critical_failure", CRITICAL_FAILURE, _critical(mine, 1)))


def struggle_odds(climbing: bool, threshold: int, kept: int, staying: bool, mine: Likely) -> Outlook:
    """A climber only falls on a critical failure. A swimmer goes under on any failure."""
    tail, floor = mine.at_least(), 1 if climbing else threshold
    if climbing:
        mishap = Share("mishap", Text("Falls##risk"), _critical(mine, floor))
    else:
        mishap = Share("mishap", Text("Swallows water"), max(0.0, 1 - tail(floor)))
    if staying:
        return _told(mine, None, Share("success", Text("Holds on"), max(0.0, 1 - mishap.chance)), mishap)
    return _told(mine, None, Share("success", Text("Moves on"), tail(max(floor, threshold - kept))), mishap)


def surprise_odds(fresh: Callable[[], Likely], full: int, mine: Likely) -> Outlook:
    goal = min(_likely_goal(fresh()), full)
    label = Text("Loses {count} at most", count=full - goal) if goal < full else Text("Loses nothing")
    usual = Text("Action points lost on average: {points}.", points=_average(mine, lambda hits: max(0, full - hits)))
    return _told(mine, usual, _reaching(mine, goal, label), Share("complication", COMPLICATION, sum(mine.spoilt)))


def recovery_odds(missing: int, mine: Likely) -> Outlook:
    tail = mine.at_least()
    better = Share("success", Text("Heals a level"), tail(max(1, missing)))
    return _told(mine, None, better, Share("setback", Text("The count starts again"), max(0.0, 1 - tail(1))))


def hits_odds(fresh: Callable[[], Likely], mine: Likely) -> Outlook:
    goal = _likely_goal(fresh())
    return any_hits(mine)._replace(shares=(_reaching(mine, goal, Text("{hits} {hits:hit|hits} or more", hits=goal)),))


def study_odds(fresh: Callable[[], Likely], missing: int, mine: Likely) -> Outlook:
    """The next level comes first when this roll has a fair chance of bringing it."""
    outlook, level = hits_odds(fresh, mine), Share("level", Text("Next level"), mine.at_least()(missing))
    is_near = fresh().at_least()(missing) >= _FAIR_CHANCE
    return outlook._replace(shares=(level, *outlook.shares) if is_near else (*outlook.shares, level))
