"""Taking damage and being healed."""

from paravent.rules.core.commands import rule
from paravent.rules.core.encounter_rules import names_of
from paravent.rules.core.entities import Id
from paravent.rules.core.errors import Refused
from paravent.rules.core.explained import Explained, explained
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.pool.action_points import drop_held, lose
from paravent.rules.pool.character import PoolCharacter
from paravent.rules.pool.dice import Attempt, roll
from paravent.rules.pool.fighter import Fighter
from paravent.rules.pool.gear import gear_label
from paravent.rules.pool.switches import HIT_POINTS
from paravent.rules.pool.wounds import (
    BOXES,
    DAMAGE_NAMES,
    MOST_POINTS,
    SEVERITY_NAMES,
    TRACK_OF,
    TRACKS,
    Damage,
    Points,
    Severity,
    TrackName,
    Wound,
)


def resist(table: Table, victim: Fighter, violence: int, damage: Damage) -> None:
    score = explained((Text("Violence"), violence))
    if violence > 0:
        stakes = Text("Violence {violence}, {damage:lower}", violence=violence, damage=DAMAGE_NAMES[damage])
        title = Text("{who} resists", who=victim.who)
        attempt = Attempt("resistance", title, victim.resistance(TRACK_OF[damage]), victim, (stakes,))
        score = score.plus(Text("Resistance"), -roll(table, attempt).hits)
    if damage != "mental" and (armour := victim.sheet.protection):
        score = score.plus(gear_label(armour), -armour.bonus)
    suffer(table, victim, score, TRACK_OF[damage])


def suffer(table: Table, victim: Fighter, score: Explained, track: TrackName) -> None:
    """Turns a final score into a wound, with the action points and the repercussion that come with it."""
    severity = Severity.of(score.value)
    reasons = [score.equation(Text("Score {score}", score=score.value))] if len(score.terms) > 1 else []
    if not severity:
        table.note(Text("{who} takes no wound", who=victim.who), *reasons, subject=victim.id, public_from="word")
        return
    was_fatal = {name for name in TRACKS if victim.sheet.wound_level(name) is Severity.FATAL}
    reasons.append(_wound(victim.sheet, track, score.value if table.is_on(HIT_POINTS) else severity.value))
    if track == "health" and (shock := severity.milder):
        echo = _wound(victim.sheet, "mind", shock.value)
        reasons.append(Text("Repercussion, {wound:lower}. {track}", wound=SEVERITY_NAMES[shock], track=echo))
    reasons += lose(victim, severity.value)
    line = Text("{who}: {wound:lower} ({track:lower})", wound=SEVERITY_NAMES[severity], track=TRACKS[track].label)
    table.note(line.using(who=victim.who), *reasons, subject=victim.id, public_from="word")
    fatal = [name for name in TRACKS if victim.sheet.wound_level(name) is Severity.FATAL and name not in was_fatal]
    if fatal and "health" not in was_fatal:
        word = TRACKS[fatal[0]].word(Severity.FATAL)
        table.note(
            Text("{who}: {condition:lower}", who=victim.who, condition=word), subject=victim.id, public_from="word"
        )
    if victim.sheet.is_out:
        drop_held(table, victim)


def _wound(sheet: PoolCharacter, track: TrackName, points: int) -> Text:
    before = sheet.wound_points(track)
    sheet.wounds.append(Wound(track=track, points=min(points, MOST_POINTS)))
    return _track_change(sheet, track, before)


def _mend(sheet: PoolCharacter, track: TrackName, points: int) -> Text:
    """Shrinks the worst wounds first."""
    before = sheet.wound_points(track)
    for wound in sorted((wound for wound in sheet.wounds if wound.track == track), key=lambda wound: -wound.points):
        mended = min(points, wound.points)
        wound.points -= mended
        points -= mended
    sheet.wounds = [wound for wound in sheet.wounds if wound.points]
    return _track_change(sheet, track, before)


def _track_change(sheet: PoolCharacter, track: TrackName, before: int) -> Text:
    rules, after = TRACKS[track], sheet.wound_points(track)
    line = Text("{track} {before} → {after}: {word:lower}", track=rules.label, before=before, after=after)
    return line.using(word=rules.word(Severity.of(after)))


@rule("pool.damage")
def direct_damage(
    table: Table, targets: list[Id], amount: Points, damage: Damage = "physical", resisted: bool = False
) -> None:
    """`amount` is a final score, or a violence to resist."""
    table.title = Text("{amount} damage to {names}", amount=amount, names=names_of(table, targets))
    for id in dict.fromkeys(targets):
        if resisted:
            resist(table, Fighter.at(table, id), amount, damage)
        else:
            suffer(table, Fighter.at(table, id), explained((Text("Damage"), amount)), TRACK_OF[damage])


@rule("pool.heal")
def heal(table: Table, targets: list[Id], amount: Points, track: TrackName | None = None) -> None:
    """Without a track: the first that is hurt, of health, consciousness and mind."""
    table.title = Text("Heal {names}", names=names_of(table, targets))
    for id in dict.fromkeys(targets):
        sheet = table.edit(id, PoolCharacter)
        hurt = [name for name in TRACKS if sheet.wound_points(name) and track in (None, name)]
        if hurt and amount:
            change = _mend(sheet, hurt[0], amount)
            table.note(Text("{who} is healed", who=sheet.who), change, subject=id, public_from="word")
    if not table.events:
        raise Refused(Text("There is nothing to heal."))


@rule("pool.set_track")
def set_track(table: Table, character: Id, track: TrackName, value: Points) -> None:
    """Ticks boxes by hand: no repercussion, and no action point lost."""
    sheet = table.edit(character, PoolCharacter)
    table.title = Text("{name}: {field:lower}", name=sheet.who, field=TRACKS[track].label)
    gap = value - sheet.wound_points(track)
    if gap and not (gap < 0 and value == BOXES):
        table.overrule(table.title, _wound(sheet, track, gap) if gap > 0 else _mend(sheet, track, -gap))
