"""Taking damage and being healed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from paravent.rules.core.campaign.names import names_of
from paravent.rules.core.kit.blows import rolled_armour
from paravent.rules.core.kit.seat import tell_state
from paravent.rules.core.kit.typed_damage import TypedDamage, TypedHealing
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.forms import OFFER_KEY, Action, Choice, Field, choices
from paravent.rules.core.play.steady import narrates
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_ARMOUR, Asked
from paravent.rules.core.state.world import State
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.text import Text, lowered
from paravent.rules.pool.fight.action_points import drop_held
from paravent.rules.pool.fight.guard import Guard, guard_of, ladder_of, resistance_odds
from paravent.rules.pool.fight.madness import madness_form
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.crowd import GROUP_TRACKS
from paravent.rules.pool.model.fighter import Fighter, lose
from paravent.rules.pool.model.matter import Size
from paravent.rules.pool.model.riding import driver_of
from paravent.rules.pool.model.skills import SKILLS, skill_label
from paravent.rules.pool.model.supplied import HIT_POINTS
from paravent.rules.pool.model.wounds import (
    BOXES,
    DAMAGE_NAMES,
    MOST_POINTS,
    ON_RESISTANCE,
    SEVERITY_NAMES,
    TRACK_OF,
    TRACKS,
    USUAL_LADDER,
    Damage,
    Points,
    Severity,
    TrackName,
    Wound,
)
from paravent.rules.pool.rolls.attempts import Attempt
from paravent.rules.pool.rolls.dice import roll


def resist(
    table: Table,
    victim: Fighter,
    violence: int,
    damage: Damage,
    *,
    times: int = 1,
    divisor: int = 0,
    armour: bool = True,
    skill: str = "",
    guard: Guard | None = None,
) -> None:
    """What gets through is divided by a softness, by default the victim's own, then multiplied by a size."""
    guard = guard or guard_of(victim, damage, armour, skill)
    if guard.immune:
        _tell_harm(table, victim, Text("{who} is unaffected"), Text("unaffected"))
        return
    if guard.tiny and violence > 0:
        suffer(table, victim, explained((Text("Tiny"), guard.tiny)), "health")
        return
    score, divisor = explained((Text("Violence"), violence)), divisor or guard.divisor
    if guard.pool and violence > 0:
        stakes = Text("Violence {violence}, {damage:lower}", violence=violence, damage=DAMAGE_NAMES[damage])
        title = Text("{who} resists", who=victim.who)
        attempt = Attempt("resistance", title, guard.pool, victim, (stakes,), lucky=not victim.sheet.is_structure)
        rolled = roll(table, attempt, lambda hits: resistance_odds(guard, violence, hits, divisor, times))
        score = score.plus(Text("Resistance"), -rolled.hits)
    stopped = (guard.with_armour(rolled_armour(table, victim)) if guard.rolled else guard).stopped
    suffer(table, victim, Explained(score.terms + stopped.terms), TRACK_OF[damage], divisor, times)


def suffer(
    table: Table,
    victim: Fighter,
    score: Explained,
    track: TrackName,
    divisor: int = 1,
    times: int = 1,
    *,
    direct: bool = False,
) -> None:
    """Turns a final score into a wound, with the action points and the repercussion that come with it.

    A `direct` loss is so many boxes, and leaves no debt of action points: repeated each round, one could never be paid.
    """
    sheet = victim.sheet
    reasons: list[Text] = []
    track = track if sheet.is_alive else "health"
    points = max(score.value, 0) // divisor * times
    _explain_points(table, reasons, score, divisor, times)
    if not (severity := (USUAL_LADDER if direct else ladder_of(victim)).reached(points)):
        _tell_harm(table, victim, Text("{who} takes no wound"), Text("no wound"), reasons)
        return
    if sheet.crowd or sheet.body:
        _lose_points(table, victim, points, track, reasons, direct)
        return
    was_fatal = _fatal_tracks(sheet)
    reasons.append(add_wound(sheet, track, points if direct or table.is_on(HIT_POINTS) else severity.value))
    if track == "health" and (shock := severity.milder):
        echo = add_wound(sheet, "mind", shock.value)
        reasons.append(Text("Repercussion, {wound:lower}. {track}", wound=SEVERITY_NAMES[shock], track=echo))
    reasons += lose(victim, severity.value, debt=not direct)
    _tell_wound(table, victim, severity, track, reasons)
    fatal = [name for name in _fatal_tracks(sheet) if name not in was_fatal]
    if fatal and "health" not in was_fatal:
        tell_state(table, victim, TRACKS[fatal[0]].word(Severity.FATAL))
    _aftermath(table, victim, severity, track, "mind" in fatal)


@narrates
def _tell_harm(table: Table, victim: Fighter, line: Text, upshot: Text, reasons: Sequence[Text] = ()) -> None:
    table.note(line.using(who=victim.who), *reasons, subject=victim.id, public_from="word", upshot=upshot)


@narrates
def _tell_wound(table: Table, victim: Fighter, severity: Severity, track: TrackName, reasons: list[Text]) -> None:
    wound, label = SEVERITY_NAMES[severity], TRACKS[track].label
    line = Text("{who}: {wound:lower} ({track:lower})", wound=wound, track=label)
    _tell_harm(table, victim, line, Text("{wound:lower} ({track:lower})", wound=wound, track=label), reasons)


@narrates
def _explain_points(table: Table, reasons: list[Text], score: Explained, divisor: int, times: int) -> None:
    if score.terms[1:]:
        reasons.append(score.equation(Text("Score {score}", score=score.value)))
    softened = score.value // divisor
    if score.value > 0 and divisor > 1:
        reasons.append(Text("{who}: {what}", who=Text("Softness (÷ {divisor})", divisor=divisor), what=softened))
    if softened > 0 and times > 1:
        reasons.append(
            Text("{who}: {what}", who=Text("Numbers or size (× {times})", times=times), what=softened * times)
        )


def _fatal_tracks(sheet: PoolCharacter) -> list[TrackName]:
    return [name for name in TRACKS if sheet.lost(name) >= BOXES] if sheet.wounds or sheet.sequelae else []


def _aftermath(table: Table, victim: Fighter, severity: Severity, track: TrackName, maddened: bool) -> None:
    sheet = victim.sheet
    if sheet.is_alive and sheet.wound_points("health") < BOXES:
        if track == "health" and severity is Severity.SERIOUS:
            sheet.sequelae_due.append("health")
        if maddened:
            sheet.madness = None
            sheet.sequelae_due.append("mind")
            table.offers.append(Action(Text("Kind of madness…"), form=madness_form, args=(sheet.id,), key=OFFER_KEY))
    driver = driver_of(table, sheet.id) if sheet.body else None
    place = Fighter.at(table, driver.id).place if driver else victim.place
    if place.motion and place.speed:
        place.motion.accident = max(place.motion.accident, accident_units(severity))
    if sheet.is_out:
        drop_held(table, victim)


def accident_units(severity: Severity) -> int:
    return list(Severity).index(severity)


def _lose_points(
    table: Table, victim: Fighter, points: int, track: TrackName, reasons: list[Text], direct: bool
) -> None:
    """Hit points go as they are. A physical loss costs whatever has a mind half as much there."""
    sheet, was_out, was_mad = victim.sheet, victim.sheet.is_out, victim.sheet.wound_points("mind") >= BOXES
    members, before = sheet.scale, sheet.lost(track)
    reasons.append(add_wound(sheet, track, points))
    if track == "health" and sheet.is_alive and points > 1:
        reasons.append(add_wound(sheet, "mind", points // 2))
    severity = Severity.of(BOXES * points // sheet.body.total) if sheet.body else Severity.NONE
    if sheet.crowd and (fallen := members - sheet.crowd.members) and not was_out:
        reasons.append(Text("{count} fallen, {left} left", count=fallen, left=sheet.crowd.members))
    if sheet.body and sheet.is_structure and not sheet.is_out and (unit := sheet.body.unit_points):
        broken = sheet.lost(track) // unit - before // unit
        reasons += [Text("{count} {count:unit|units} destroyed", count=broken)] if broken else []
    reasons += lose(victim, severity.value, debt=not direct)
    _tell_harm(table, victim, Text("{who} takes damage"), Text("{count} damage##pool", count=points), reasons)
    if sheet.is_out and not was_out:
        tell_state(table, victim, sheet.state_word)
    _aftermath(table, victim, severity, track, not (was_mad or sheet.crowd) and sheet.wound_points("mind") >= BOXES)


def add_wound(sheet: PoolCharacter, track: TrackName, points: int) -> Text:
    before = sheet.lost(track)
    if sheet.crowd:
        sheet.crowd.lose(track, points)
    else:
        sheet.wounds.append(Wound(track=track, points=min(points, MOST_POINTS)))
    return track_change(sheet, track, before)


def mend(sheet: PoolCharacter, track: TrackName, points: int) -> Text:
    """Shrinks the worst wounds first."""
    before = sheet.lost(track)
    if sheet.crowd:
        sheet.crowd.lose(track, -points)
    for wound in sorted((wound for wound in sheet.wounds if wound.track == track), key=lambda wound: -wound.points):
        mended = min(points, wound.points)
        wound.points -= mended
        points -= mended
    sheet.wounds = [wound for wound in sheet.wounds if wound.points]
    if not any(wound.track == track for wound in sheet.wounds):
        sheet.recovery.pop(track, None)
    return track_change(sheet, track, before)


def track_change(sheet: PoolCharacter, track: TrackName, before: int) -> Text:
    rules, after = TRACKS[track], sheet.lost(track)
    if sheet.crowd or sheet.body:
        total, label = total_points(sheet, track), GROUP_TRACKS[track] if sheet.crowd else rules.label
        line = Text("{track} {change:+}: {left} of {total} left", track=label, change=before - after)
        return line.using(left=max(0, total - after), total=total)
    word = rules.word(Severity.of(after))
    return Text("{track} {before} → {after}: {word:lower}", track=rules.label, before=before, after=after, word=word)


def track_upshot(sheet: PoolCharacter, track: TrackName) -> Text:
    is_named = sheet.is_alive and not sheet.crowd
    return lowered(TRACKS[track].word(sheet.wound_level(track)) if is_named else sheet.state_word)


def total_points(sheet: PoolCharacter, track: TrackName) -> int:
    return sheet.crowd.total(track) if sheet.crowd else sheet.body.total if sheet.body else BOXES


@rule("pool.blast")
def blast(table: Table, targets: list[Id], violence: Points, damage: Damage = "physical", size: Size = 1) -> None:
    """What gets through is multiplied by the smaller of the two sizes."""
    table.title = Text("Area attack on {names}", names=names_of(table, targets))
    victims = [Fighter.at(table, id) for id in dict.fromkeys(targets)]
    offer_guards(victims, damage)
    for victim in victims:
        resist(table, victim, violence, damage, times=min(size, victim.sheet.scale))


def offer_guards(victims: Iterable[Fighter], damage: Damage) -> None:
    """Every box to tick must be known before the first of them rolls."""
    for victim in victims:
        victim.offer_ticks((ON_RESISTANCE[TRACK_OF[damage]], *[ON_ARMOUR] * (damage != "mental")))


_KEYS: dict[Damage, str] = {"physical": "P", "stun": "S", "mental": "M"}
_KINDS = tuple(Choice(damage, DAMAGE_NAMES[damage], key) for damage, key in _KEYS.items())
_TRACKS = tuple(Choice(track, TRACKS[track].label, _KEYS[damage]) for damage, track in TRACK_OF.items())


@dataclass(kw_only=True, repr=False)
class Hurt(TypedDamage):
    amount: Annotated[Points, Asked(Text("Score"), half=True)]
    """A final score, or a violence to resist."""
    damage: Annotated[Damage, Asked(Text("Damage"), _KINDS, half=True)] = "physical"
    resisted: Annotated[bool, Asked(Text("Roll resistance and count armour (R)"), key="R")] = False
    skill: Annotated[str, Asked(Text("Skill that helps to resist"), kind="choice", when=("resisted", (True,)))] = ""

    note = Text("After the number: S for stun, M for mental.")

    @classmethod
    def asked(cls, state: State, selected: Sequence[Id]) -> list[Field]:
        *fields, skill = super().asked(state, selected)
        own = [each.name for id in selected for each in state.read(id, PoolCharacter).skills]
        skills = {"": Text("No skill"), **{name: skill_label(name) for name in (*own, *SKILLS)}}
        return [*fields, skill._replace(choices=choices(skills))]

    def apply(self, table: Table, target: Fighter) -> None:
        if self.resisted:
            resist(table, target, self.amount, self.damage, skill=self.skill)
        else:
            suffer(table, target, explained((Text("Damage"), self.amount)), TRACK_OF[self.damage])


@dataclass(kw_only=True, repr=False)
class Heal(TypedHealing):
    amount: Annotated[Points, Asked(Text("Boxes"), half=True)]
    track: Annotated[
        TrackName | None, Asked(Text("Track"), (Choice(None, Text("First hurt")), *_TRACKS), half=True)
    ] = None

    note = Text("After the number: S for consciousness, M for mind.")

    def apply(self, table: Table, target: Fighter) -> None:
        hurt = [name for name in TRACKS if target.sheet.lost(name) and self.track in (None, name)]
        if hurt and self.amount:
            change = mend(target.sheet, hurt[0], self.amount)
            _tell_harm(table, target, Text("{who} is healed"), track_upshot(target.sheet, hurt[0]), [change])


Hurt.register("pool.damage", Fighter)
Heal.register("pool.heal", Fighter)


@rule("pool.set_track")
def set_track(table: Table, character: Id, track: TrackName, value: Points) -> None:
    """Ticks boxes by hand: no repercussion, and no action point lost."""
    sheet = table.edit(character, PoolCharacter)
    table.title = Text("{name}: {field:lower}", name=sheet.who, field=TRACKS[track].label)
    gap = value - sheet.lost(track)
    if gap and not (gap < 0 and value == total_points(sheet, track)):
        table.set_by_hand(sheet.who, add_wound(sheet, track, gap) if gap > 0 else mend(sheet, track, -gap))


@rule("pool.set_left")
def set_left(table: Table, character: Id, track: TrackName, value: Points) -> None:
    """For hit points, which count down."""
    set_track(table, character, track, max(0, total_points(table.read(character, PoolCharacter), track) - value))
