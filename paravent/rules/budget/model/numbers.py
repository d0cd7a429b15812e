"""The numbers that the rule text gives, each of which a campaign may change."""

from typing import Annotated, Any, NamedTuple

from paravent.rules.budget.model.body import USUAL_CHART, ZONE_NAMES, ZONES, Location, Percent, Ranges
from paravent.rules.budget.model.character import Rank
from paravent.rules.budget.model.characteristics import Count
from paravent.rules.budget.model.encounter import Reach, Stance
from paravent.rules.budget.model.gear import LASER, SCOPE_NAMES, Scope
from paravent.rules.budget.model.settings import BOOK, D12_LOCATION, Positive
from paravent.rules.core.house.house_rules import cell_label
from paravent.rules.core.house.supplied import Setting
from paravent.rules.core.play.forms import choices
from paravent.rules.core.play.steady import steady
from paravent.rules.core.state.records import Between
from paravent.rules.core.state.world import State
from paravent.rules.core.words.explained import Term
from paravent.rules.core.words.text import Label, Text

Change = Annotated[int, Between(-999, 999)]
Target = Annotated[int, Between(0, 999)]
Newcomers = Annotated[int, Between(-9, 9)]
TO_REACH, CHANGE, METRES = Text("To reach##table"), Text("Adds##budget"), Text("Metres##budget")
LOWEST, HIGHEST = Text("At least, %"), Text("At most, %")
BURST = Text("Burst##budget")


class Step(NamedTuple):
    """A distance, and what being nearer or farther than it adds to the number to reach."""

    label: Text
    metres: Setting[int]
    change: Setting[int]


def _number(key: str, label: Label, usual: int, hint: Any = Change) -> Setting[int]:
    return Setting(BOOK, key, label, usual, hint)


def _steps(key: str, name: Text, *usual: tuple[int, int]) -> tuple[Step, ...]:
    def step(rank: int, metres: int, change: int) -> Step:
        label = name.using(rank=rank)
        limit = _number(f"{key}.{rank}.metres", cell_label(label, METRES), metres, Positive)
        return Step(label, limit, _number(f"{key}.{rank}.change", cell_label(label, CHANGE), change))

    return tuple(step(rank, *each) for rank, each in enumerate(usual, 1))


def level_text(level: int) -> Text:
    return Text("Level {level}##budget", level=level)


def _by_level(key: str, column: Label, *usual: int) -> tuple[Setting[int], ...]:
    return tuple(
        _number(f"spell.{at}.{key}", cell_label(level_text(at), column), each, Target) for at, each in enumerate(usual)
    )


STANCES: dict[Stance, Setting[int]] = {
    "still": _number("shot.still", Text("Still"), 14, Target),
    "walking": _number("shot.walking", Text("Walking##budget"), 18, Target),
    "hidden": _number("shot.hidden", Text("Partly hidden"), 23, Target),
    "running": _number("shot.running", Text("Running##budget"), 25, Target),
}
BURST_CHANGE = _number("shot.burst", BURST, 3)
LASER_CHANGE = _number("shot.laser", LASER, -2)
SCOPES: dict[Scope, Setting[int]] = {
    "scope": _number("shot.scope", SCOPE_NAMES["scope"], -4),
    "long_scope": _number("shot.long_scope", SCOPE_NAMES["long_scope"], -10),
}
LONG_SCOPE_FROM = _number("shot.long_scope_from", Text("Long-range scope: from, in m"), 50, Count)
SCOPE_DIVISOR = _number("shot.scope_divisor", Text("With a scope: distance penalty ÷"), 10, Positive)
NEARER = _steps("near", Text("Under distance {rank}"), (5, -10), (10, -5), (20, -2))
FARTHER = _steps("far", Text("Beyond distance {rank}"), (50, 5), (100, 10), (200, 20), (400, 40), (800, 60))

MELEE_TARGET = _number("melee.usual", Text("Melee##budget"), 15, Target)
INERT_TARGET = _number("melee.inert", Text("Inert"), 8, Target)
TWO_TARGETS = _number("melee.two", Text("{count} armed targets", count=2), 22, Target)
FURTHER_TARGET = _number("melee.further", Text("Each further armed target"), 7)
REACHES: dict[Reach, Setting[int]] = {
    "longer": _number("melee.longer", Text("Longer or heavier weapon"), 3),
    "shorter": _number("melee.shorter", Text("Shorter or lighter weapon"), -3),
}
BARE_FISTS = _number("melee.fists", Text("Fists against a blade"), 5)

POWER_NEEDED = _by_level("power", Text("Least POW"), 12, 14, 16, 18, 21, 24)
CASTING_TARGET = _by_level("target", TO_REACH, 13, 16, 19, 22, 25, 29)

STRUCK: dict[int, Setting[Location]] = {
    roll: Setting(
        BOOK,
        f"location.{roll}",
        Text("Location on a {roll}", roll=roll),
        each,
        Location,
        offered=lambda _: choices(ZONE_NAMES),
    )
    for roll, each in enumerate(USUAL_CHART, 1)
}
LOSSES: dict[Location, tuple[Setting[int], Setting[int]]] = {
    location: (
        _number(f"loss.{location}.low", cell_label(zone.label, LOWEST), zone.low, Percent),
        _number(f"loss.{location}.high", cell_label(zone.label, HIGHEST), zone.high, Percent),
    )
    for location, zone in ZONES.items()
}

CLAN_DAY = {
    face: _number(f"clan.day.{face}", Text("Daily roll: {face}", face=face), usual, Newcomers)
    for face, usual in enumerate((2, 1, 0, 0, 0, -1), 1)
}
"""How many NPCs arrive, or go."""
CLAN_LEVEL = {
    roll: _number(f"clan.level.{roll}", Text("Level on a {roll}", roll=roll), usual, Rank)
    for roll, usual in enumerate((3, 2, 1, 1, 0, 0, 1, 1, 2, 2, 3), 2)
}


def term_of(state: State, setting: Setting[int]) -> Term:
    return Term(setting.label, setting.of(state))


@steady
def chart(state: State) -> tuple[Location, ...]:
    """The location for each total, from 1 up."""
    return tuple(setting.of(state) for setting in STRUCK.values())


def rolls_for(state: State, location: Location) -> list[int]:
    """2D6 never give the 1."""
    least = 1 if state.is_on(D12_LOCATION) else 2
    return [roll for roll, struck in enumerate(chart(state), 1) if struck == location and roll >= least]


@steady
def ranges(state: State) -> Ranges:
    return Ranges(**{location: (low.of(state), high.of(state)) for location, (low, high) in LOSSES.items()})


def highest_level(state: State, power: int) -> int | None:
    return max((level for level, needed in enumerate(POWER_NEEDED) if power >= needed.of(state)), default=None)


def needs_power(state: State, level: int) -> Text:
    return Text("Level {level} needs POW {score}", level=level, score=POWER_NEEDED[level].of(state))
