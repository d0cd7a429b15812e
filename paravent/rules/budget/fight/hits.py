"""Hits: where they land, what armour stops, and the loss that the GM accepts."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from paravent.rules.budget.fight import upshots
from paravent.rules.budget.fight.harm import lose_aim, suffer, suffer_all
from paravent.rules.budget.fight.losses import Force, absorbed, location_dice, why_loss
from paravent.rules.budget.fight.odds import no_odds, wound_odds
from paravent.rules.budget.model.body import (
    ZONE_NAMES,
    ZONES,
    Location,
    percent,
)
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.numbers import chart, rolls_for
from paravent.rules.budget.rolls.dice import negated, shown
from paravent.rules.core.kit.blows import armour_effects, damage_effects, rolled_armour
from paravent.rules.core.play.questions import Cause, Option, Question
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.disclosure import asked_of
from paravent.rules.core.state.entities import Id, Side
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Text, joined, lowered

MOST_LOSS = 9999
_NO_DICE = Explained()
_WHERE, _APPLY = Text("Where {who} is hit"), Option("apply", Text("Apply"))
_OVERRULED, _LOSS = Text("Overruled by the GM"), Text("Loss, %")


class Hit(NamedTuple):
    margin: int = 0
    bullet: int = 0
    """Its number, when there are several."""
    cause: Cause | None = None

    @property
    def name(self) -> Label:
        return Text("bullet {number}", number=self.bullet) if self.bullet else ""

    def about(self, title: Text, location: Location | None = None) -> Text:
        """That title, with the bullet and the location that it is about."""
        details = joined([self.name, lowered(ZONES[location].label) if location else ""], ", ")
        return Text("{label} ({value})", label=title, value=details) if self.bullet or location else title


class Landing(NamedTuple):
    location: Location
    saved: int
    """By the armour that is worn there."""
    rolled: Explained
    """The armour that effects give as dice."""


def locate(table: Table, victim: Fighter, roller: Id, hit: Hit, alike: int = 1) -> Location:
    dice = location_dice(table)

    def question() -> Question:
        rolls = ((label, "/".join(map(str, rolls_for(table, at)))) for at, label in ZONE_NAMES.items())
        reading = joined(Text("{label} {value}", label=label, value=each) for label, each in rolls if each)
        return Question(
            topic="location",
            title=hit.about(_WHERE.using(who=victim.who)),
            side=asked_of(table, roller),
            who=roller,
            cause=hit.cause,
            reasons=[reading],
            summed=True,
            alike=alike,
        )

    faces = table.throw(dice, question).addends
    location = chart(table)[sum(faces) - 1]
    _tell_location(table, victim, hit, location, faces, dice[0])
    return location


@narrates
def _tell_location(table: Table, victim: Fighter, hit: Hit, location: Location, faces: list[int], sides: int) -> None:
    title, result = hit.about(_WHERE.using(who=victim.who)), ZONES[location].label
    table.note(title, dice=shown(faces, sides), result=result, subject=victim.id, public_from="alias")
    upshots.call_it(table, Text("Location {number}", number=hit.bullet) if hit.bullet else Text("Location##budget"))


def save(table: Table, victim: Fighter, force: Force, hit: Hit, location: Location, alike: int = 1) -> int:
    """What the armour that is worn there takes off one hit."""
    if (armour := victim.sheet.armour_on(location)) is None:
        return 0

    def question() -> Question:
        chance = max(0, armour.chance - force.save_penalty)
        odds = Text("{armour} stops {points} on {full} or more, and half on {half} or more. 00 counts as zero.")
        odds = odds if chance else Text("{armour} has no chance of stopping it.")
        half = max(0, 100 - chance - chance // 2)
        reasons = [odds.using(armour=armour.label, points=armour.points, full=100 - chance, half=half)]
        if force.save_penalty:
            reasons.append(Text("The weapon takes {count} off the armour’s chance.", count=force.save_penalty))
        title, side = hit.about(Text("Armour of {who}", who=victim.who), location), asked_of(table, victim.id)
        return Question(
            topic="armour", title=title, side=side, who=victim.id, cause=hit.cause, reasons=reasons, alike=alike
        )

    table.foresee(wound_odds, victim, force, hit.margin, location)
    faces = table.throw([100], question).faces
    stopped = absorbed(armour, force.save_penalty, faces[0])
    _tell_save(table, victim, hit, question, faces, stopped)
    return stopped


@narrates
def _tell_save(
    table: Table, victim: Fighter, hit: Hit, ask: Callable[[], Question], faces: list[int], stopped: int
) -> None:
    asked, result, dice = ask(), Text("{count} absorbed", count=stopped), shown(faces, 100)
    table.note(asked.title, *asked.reasons, dice=dice, result=result, subject=victim.id, public_from="figures")
    upshots.call_it(table, Text("Armour {number}", number=hit.bullet) if hit.bullet else Text("Armour"))


def _landed(table: Table, victim: Fighter, force: Force, hit: Hit, location: Location, saved: int) -> Landing:
    if not victim.armour_dice():
        return Landing(location, saved, _NO_DICE)
    table.foresee(wound_odds, victim, force, hit.margin, location, saved)
    return Landing(location, saved, rolled_armour(table, victim))


def land(
    table: Table, victim: Fighter, roller: Id, force: Force, hit: Hit, location: Location | None = None
) -> Landing:
    if location is None:
        table.foresee(wound_odds, victim, force, hit.margin, None)
        location = locate(table, victim, roller, hit)
    return _landed(table, victim, force, hit, location, save(table, victim, force, hit, location))


def less_armour(loss: Explained, victim: Fighter, landing: Landing, effects: Explained) -> Explained:
    worn = victim.sheet.armour_on(landing.location)
    armour = Explained().plus(worn.label if worn else "", landing.saved).plus_all(effects).plus_all(landing.rolled)
    return loss.plus_all(negated(armour.plus(Text("No armour left to pierce"), max(0, -armour.value))))


class Blow(NamedTuple):
    """A weapon on a victim, for one hit or several."""

    attacker: Fighter
    victim: Fighter
    weapon: Weapon
    force: Force

    def proposal(self, hit: Hit, landing: Landing) -> int:
        stopped = max(0, landing.saved + self.force.armour + landing.rolled.value)
        return min(max(0, self.force.loss(landing.location, hit.margin) - stopped), MOST_LOSS)

    def why(self, hit: Hit, landing: Landing) -> Explained:
        attacker, victim, weapon, force = self
        loss = why_loss(force, landing.location, hit.margin, weapon.melee)
        loss = loss.plus_all(damage_effects(attacker, weapon, victim))
        return less_armour(loss, victim, landing, armour_effects(attacker, weapon, victim))

    @property
    def score_notes(self) -> tuple[Text, ...]:
        strength = self.attacker.score_notes("strength") if self.weapon.melee else ()
        return () if self.force.fixed else (*strength, *self.victim.score_notes("resistance"))

    @property
    def side(self) -> Side:
        """The GM is asked as for the party as soon as a player is concerned."""
        state = self.victim.state
        return "party" if asked_of(state, self.victim.id) == "party" else asked_of(state, self.attacker.id)


def strike(table: Table, blow: Blow, hit: Hit) -> None:
    _wound(table, blow, hit, land(table, blow.victim, blow.attacker.id, blow.force, hit))


def _wound(table: Table, blow: Blow, hit: Hit, landing: Landing) -> None:
    victim, location, proposal = blow.victim, landing.location, blow.proposal(hit, landing)
    reasons: list[Text] = []

    def question() -> Question:
        loss, (low, high) = blow.why(hit, landing), blow.force.ranges.at(location)
        reasons.extend((loss.equation(percent(proposal)), *blow.score_notes))
        bearings = Text("Health now {health} % · usual loss there {low} to {high} %", low=low, high=high)
        return Question(
            topic="loss",
            title=hit.about(Text("Health lost by {who}, in %", who=victim.who), location),
            side=blow.side,
            who=victim.id,
            cause=hit.cause,
            reasons=[*reasons, bearings.using(health=victim.sheet.health), *loss.notes],
            options=[_APPLY],
            number=proposal,
            highest=MOST_LOSS,
            caption=_LOSS,
        )

    edited = table.decide("apply", question).number
    table.foresee(no_odds)
    if (amount := proposal if edited is None else edited) != proposal:
        reasons.append(_OVERRULED)
    with table.openly():  # Players see the wound even when they cannot see who dealt it.
        suffer(table, victim, amount, location, *reasons)
        lose_aim(table, victim)


def strike_each(table: Table, blow: Blow, hits: Sequence[Hit]) -> None:
    for hit in hits:
        strike(table, blow, hit)
        if not blow.victim.sheet.health:
            break


def strike_together(table: Table, blow: Blow, hits: Sequence[Hit]) -> None:
    """All the locations, then all the armour, then one loss: each can be answered in one go."""
    attacker, victim, _, force = blow
    struck: dict[Hit, Location] = {}
    for hit in hits:
        table.foresee(wound_odds, victim, force, hit.margin, None)
        struck[hit] = locate(table, victim, attacker.id, hit, len(hits) - len(struck))
    covered = [hit for hit in hits if victim.sheet.armour_on(struck[hit])]
    saved = {hit: save(table, victim, force, hit, struck[hit], len(covered) - at) for at, hit in enumerate(covered)}
    _wound_together(
        table, blow, {hit: _landed(table, victim, force, hit, struck[hit], saved.get(hit, 0)) for hit in hits}
    )


def _wound_together(table: Table, blow: Blow, landings: dict[Hit, Landing]) -> None:
    victim, proposals = blow.victim, [blow.proposal(*each) for each in landings.items()]
    total, line = min(sum(proposals), MOST_LOSS), Text("Bullet {number}, {location:lower}: {amount} %")
    lines = [
        line.using(number=hit.bullet, location=ZONES[landing.location].label, amount=amount)
        for (hit, landing), amount in zip(landings.items(), proposals, strict=True)
    ]
    advice = Text("Health now {health} %. Another total is shared in proportion.", health=victim.sheet.health)
    question = Question(
        topic="losses",
        title=Text("Health lost by {who} to {count} bullets, in %", who=victim.who, count=len(lines)),
        side=blow.side,
        who=victim.id,
        reasons=[*map(_with_armour, lines, landings.values()), advice],
        options=[_APPLY, Option("each", Text("One by one"), "U")],
        default="apply",
        number=total,
        caption=_LOSS,
        highest=MOST_LOSS,
    )
    answer = table.choose(question)
    table.foresee(no_odds)
    if answer.option == "each":
        for hit, landing in landings.items():
            if victim.sheet.health:
                _wound(table, blow, hit, landing)
        return
    reasons = [blow.why(*each).equation(line) for each, line in zip(landings.items(), lines, strict=True)]
    reasons += [*blow.score_notes, *[_OVERRULED] * (answer.number != total)]
    amounts = zip((each.location for each in landings.values()), _shared(answer.number or 0, proposals), strict=True)
    with table.openly():
        suffer_all(table, victim, list(amounts), reasons)
        lose_aim(table, victim)


def _with_armour(line: Text, landing: Landing) -> Text:
    stopped = Text("{count} absorbed", count=landing.saved + landing.rolled.value)
    return Text("{label} ({value})", label=line, value=stopped) if landing.saved or landing.rolled.value else line


def _shared(total: int, weights: Sequence[int]) -> list[int]:
    """In proportion, and in whole numbers that add up to it."""
    marks = list(accumulate(weights if any(weights) else [1] * len(weights), initial=0))
    return [total * upper // marks[-1] - total * lower // marks[-1] for lower, upper in pairwise(marks)]
