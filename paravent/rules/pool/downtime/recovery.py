"""What time heals, and what it does not: recovery per track, sequelae, and fatigue."""

from collections.abc import Iterator
from functools import partial

from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.words.clock import DAY, HOUR, WEEK
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined
from paravent.rules.pool.downtime.leadership import time_led, wear_off, wearings
from paravent.rules.pool.downtime.trials import bare_dice
from paravent.rules.pool.fight.harm import mend, total_points, track_upshot
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.crowd import GROUP_TRACKS, MORALE
from paravent.rules.pool.model.fighter import Fighter, Pool
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.model.supplied import supplied
from paravent.rules.pool.model.wounds import BOXES, TRACKS, Convalescence, Sequela, Severity, TrackName
from paravent.rules.pool.rolls.attempts import Attempt, Rolled, pool_reasons
from paravent.rules.pool.rolls.contests import opposed
from paravent.rules.pool.rolls.dice import roll
from paravent.rules.pool.rolls.fields import sheets
from paravent.rules.pool.rolls.odds import recovery_odds

PERIODS: dict[TrackName, int] = {"health": DAY, "consciousness": HOUR, "mind": WEEK}
MOST_ROLLS = 200
SEQUELA_DICE = 6


def mending(sheet: PoolCharacter) -> list[TrackName]:
    """The tracks that rest can do something for."""
    return [track for track in _hurt(sheet) if not sheet.crowd or sheet.lost(track) > sheet.crowd.best(track)]


def _hurt(sheet: PoolCharacter) -> list[TrackName]:
    if sheet.crowd:
        return [] if sheet.is_out else [track for track in MORALE if sheet.lost(track)]
    if not sheet.wounds or not sheet.is_alive or sheet.is_dead:
        return []
    return [track for track in TRACKS if any(wound.track == track and wound.points for wound in sheet.wounds)]


def level(sheet: PoolCharacter, track: TrackName) -> Severity:
    return Severity.of(max(1, sheet.wound_points(track)))


def hits_to_heal(state: State, sheet: PoolCharacter, track: TrackName) -> int:
    return numbers(state).healing.of(level(sheet, track))


def track_label(sheet: PoolCharacter, track: TrackName) -> Text:
    return GROUP_TRACKS[track] if sheet.crowd else TRACKS[track].label


def period(state: State, sheet: PoolCharacter, track: TrackName) -> int:
    return supplied(state).group_days * DAY if sheet.crowd else PERIODS[track]


def _is_a_night(state: State, sheet: PoolCharacter, minutes: int) -> bool:
    return sheet.rested + minutes >= supplied(state).night_hours * HOUR


def _rolls(state: State, sheet: PoolCharacter, track: TrackName, minutes: int) -> int:
    rested = sheet.recovery.get(track, Convalescence()).minutes
    return min(MOST_ROLLS, (rested + minutes) // period(state, sheet, track))


def _pool(fighter: Fighter, track: TrackName) -> Pool:
    """No wound penalty counts, but it is a test: effects on all rolls do."""
    return fighter.resistance("mind" if fighter.sheet.crowd else track).plus_all(fighter.modifiers)


def _awaits_sequela(state: State, sheet: PoolCharacter) -> bool:
    """The minutes that a care takes leave it to be rolled later."""
    is_tending = isinstance(state, Table) and state.command.name == "pool.care"
    return bool(sheet.sequelae_due) and not (sheet.is_dead or is_tending)


def _due(state: State, sheet: PoolCharacter, minutes: int) -> Iterator[Text]:
    if _awaits_sequela(state, sheet):
        yield Text("sequela test")
    if sheet.crowd and any(wearings(state, claim, minutes) for claim in sheet.crowd.claims):
        yield Text("authority wears off")
    if not sheet.active:
        for track in mending(sheet):
            if count := _rolls(state, sheet, track, minutes):
                yield Text(
                    "{track:lower}, up to {count} {count:roll|rolls}", track=track_label(sheet, track), count=count
                )
        if sheet.fatigue and _is_a_night(state, sheet, minutes):
            yield Text("fatigue goes")


def _patients(state: State) -> list[PoolCharacter]:
    known = sheets(state, bystanders=False)
    return [each for each in known if each.wounds or each.crowd or each.fatigue or each.sequelae_due]


def due(state: State, minutes: int) -> list[Text]:
    found = ((sheet, list(_due(state, sheet, minutes))) for sheet in _patients(state))
    return [Text("{who}: {what}", who=sheet.who, what=joined(things)) for sheet, things in found if things]


def time_passes(table: Table, minutes: int) -> None:
    """The app rolls it all: a week holds too many rolls to ask for. The sheet offers each one for real dice."""
    for sheet in _patients(table):
        if not (sheet.sequelae_due or sheet.fatigue or _hurt(sheet) or (sheet.crowd and sheet.crowd.claims)):
            continue
        fighter = Fighter(table, table.edit(sheet.id, PoolCharacter))
        while _awaits_sequela(table, fighter.sheet):
            _quiet_sequela(table, fighter, fighter.sheet.sequelae_due.pop(0))
        led = time_led(table, sheet.crowd, minutes) if sheet.crowd else 0
        if led:
            _rest(table, fighter, 0, led)
            wear_off(table, fighter.sheet, led)
        if minutes > led:
            _rest(table, fighter, led, minutes - led)


def _rest(table: Table, fighter: Fighter, since: int, minutes: int) -> None:
    """`since` is how much of this advance of the clock has gone by already."""
    sheet = fighter.sheet
    if sheet.active:
        return
    for track in _hurt(sheet):
        _convalesce(table, fighter, track, since, minutes)
    if sheet.fatigue and _is_a_night(table, sheet, minutes):
        sheet.fatigue = sheet.rested = 0
        table.note(Text("{who} is rested", who=sheet.who))
    elif sheet.fatigue:
        sheet.rested += minutes


def _hits(table: Table, fighter: Fighter, title: Text, dice: int) -> int:
    if dice <= 0:
        return 0
    side = table.side_of(fighter.id)
    question = Question(topic="recovery", title=title, side=side, who=fighter.id, tally=True, at_once=True)
    answer = table.throw([6] * dice, lambda: question)
    return Rolled.showing(answer.faces).hits if answer.hits is None else answer.hits


def _title(sheet: PoolCharacter, track: TrackName) -> Text:
    return Text("Recovery of {who} ({track:lower})", who=sheet.who, track=track_label(sheet, track))


def _convalesce(table: Table, fighter: Fighter, track: TrackName, since: int, minutes: int) -> None:
    sheet, every, told, steps = fighter.sheet, period(table, fighter.sheet, track), None, list[Text]()
    count, stay = _rolls(table, sheet, track, minutes), sheet.recovery.setdefault(track, Convalescence())
    first, stay.minutes = since + every - stay.minutes, (stay.minutes + minutes) % every
    for number in range(count):
        if track not in mending(sheet):
            break
        if (pool := _pool(fighter.later(first + number * every), track)) != told:
            steps, told = steps + pool_reasons(pool), pool
        steps.append(_progress(table, sheet, track, _hits(table, fighter, _title(sheet, track), pool.dice.value)))
    if steps:
        state = track_upshot(sheet, track)
        table.note(Text("{who}: {what}", who=_title(sheet, track), what=state), *steps, subject=sheet.id, upshot=state)


def _progress(state: State, sheet: PoolCharacter, track: TrackName, hits: int) -> Text:
    """Hits add up to the level's threshold. A roll without any is under the floor, and starts the count again."""
    stay, needed = sheet.recovery.setdefault(track, Convalescence()), hits_to_heal(state, sheet, track)
    stay.hits = stay.hits + hits if hits else 0
    line = Text("{hits} {hits:hit|hits}: {total} of {threshold}", hits=hits, total=stay.hits, threshold=needed)
    if stay.hits < needed:
        return line
    # A group's penalty has one more step, at 5, than the wound ladder.
    top = 4 if sheet.crowd and sheet.wound_points(track) >= 5 else level(sheet, track) - 1
    left = max(top * total_points(sheet, track) // BOXES, sheet.crowd.best(track) if sheet.crowd else 0)
    change = mend(sheet, track, sheet.lost(track) - left)
    stay.hits = 0
    if track in mending(sheet):
        sheet.recovery[track] = stay
    return joined([line, change])


@rule("pool.recover")
def recover(table: Table, character: Id, track: TrackName) -> None:
    """One roll at the table, without moving the clock."""
    fighter = Fighter.at(table, character)
    table.title = _title(fighter.sheet, track)
    if (crowd := fighter.sheet.crowd) and track in MORALE and 0 < fighter.sheet.lost(track) <= crowd.best(track):
        raise Refused(Text("Without a leader, a group gets no better than it started."))
    if track not in mending(fighter.sheet):
        raise Refused(Text("There is nothing to heal."))
    missing = hits_to_heal(table, fighter.sheet, track) - fighter.sheet.recovery.get(track, Convalescence()).hits
    attempt = Attempt("recovery", table.title, _pool(fighter, track), fighter)
    hits = roll(table, attempt, partial(recovery_odds, missing)).hits
    step = _progress(table, fighter.sheet, track, hits)
    table.note(table.title, step, subject=character, upshot=track_upshot(fighter.sheet, track))


def _quiet_sequela(table: Table, fighter: Fighter, track: TrackName) -> None:
    title, mine, theirs = Text("{who} resists a sequela", who=fighter.who), 0, 0
    while mine == theirs:
        mine = _hits(table, fighter, title, fighter.resistance(track).dice.value)
        theirs = _hits(table, fighter, title, SEQUELA_DICE)
    why = Text("{hits} {hits:hit|hits} against {others} on 6 dice", hits=mine, others=theirs)
    _scar(table, fighter.sheet, track, mine > theirs, why)


def _scar(table: Table, sheet: PoolCharacter, track: TrackName, spared: bool, *why: Text) -> None:
    if spared:
        table.note(Text("{who} keeps no sequela", who=sheet.who), *why, subject=sheet.id, upshot=Text("no sequela"))
        return
    if track == "health" and sheet.lost(track) + 1 >= total_points(sheet, track):
        mend(sheet, track, 1)  # A sequela never kills.
    sheet.sequelae.append(Sequela(track=track))
    line = Text("{who} keeps a sequela ({track:lower})", who=sheet.who, track=TRACKS[track].label)
    table.note(line, *why, subject=sheet.id, upshot=Text("a sequela"))


@rule("pool.sequela")
def sequela(table: Table, character: Id) -> None:
    fighter = Fighter.at(table, character)
    table.title = Text("{who} resists a sequela", who=fighter.who)
    if not fighter.sheet.sequelae_due:
        raise Refused(Text("There is nothing to heal."))
    track = fighter.sheet.sequelae_due.pop(0)
    mine = Attempt("sequela", table.title, fighter.resistance(track), fighter)
    verdict = opposed(table, mine, Attempt("opposition", Text("Sequela"), bare_dice(SEQUELA_DICE)))
    _scar(table, fighter.sheet, track, verdict.success)
