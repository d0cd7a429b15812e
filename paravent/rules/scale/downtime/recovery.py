"""One die per hurt domain every few hours, counted from when it was hurt."""

from math import floor

from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.events import Die
from paravent.rules.core.state.world import State
from paravent.rules.core.words.clock import HOUR, time_text
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, joined, lowered
from paravent.rules.scale.fight.energy import blocked_reason, loss_text, release, shift
from paravent.rules.scale.model import multipliers
from paravent.rules.scale.model.character import ScaleCharacter
from paravent.rules.scale.model.fighter import Fighter, followed_by
from paravent.rules.scale.model.traits import DOMAINS, GRID, ON_RECOVERY, Domain
from paravent.rules.scale.rolls.odds import recovery_odds


def _period(state: State) -> int:
    return multipliers.RECOVERY_HOURS.of(state) * HOUR


def recovery_score(who: Fighter, domain: Domain) -> int:
    return floor(who.resistance(domain) + who.sheet.health(domain).care) + who.effects(ON_RECOVERY).value


def recovery_terms(who: Fighter, domain: Domain) -> Text:
    return followed_by(who.terms(GRID[domain].resistance), who.effects(ON_RECOVERY))


def recovery_text(who: Fighter, domain: Domain) -> Text:
    score = recovery_score(who, domain)
    return Text("D10 + {bonus}", bonus=score - 10) if score > 10 else Text("D10 ≤ {score}", score=score)


def _patients(state: State) -> list[Fighter]:
    """The hurt and living. Copies of foes count only while their fight is unfinished."""
    known = state.summaries()
    unfinished = {None, *(each.id for each in state.listed("encounter", "scale") if each.status == "started")}
    ids = sorted(e.id for e in known.values() if (e.kind, e.system) == ("character", "scale") and e.owner in unfinished)
    everybody = (Fighter.seen(state, id) for id in ids if isinstance(state.sound(id), ScaleCharacter))
    return [who for who in everybody if any(map(who.lost, GRID)) and not who.is_dead]


def due(state: State, before: int, after: int) -> list[Text]:
    lines, period = [], _period(state)
    for who in _patients(state):
        ending = [loss for loss in who.sheet.blocked if loss.until is not None and loss.until <= after]
        parts = [Text("end of “{what}”", what=loss_text(loss)) for loss in ending]
        for domain, label in DOMAINS.items():
            freed = min((max(before, loss.until or 0) for loss in ending if loss.domain == domain), default=after)
            start = before - min(period, who.sheet.health(domain).rested) if who.recoverable(domain) else freed
            able = next((each for each in (who, who.later(after - before)) if recovery_score(each, domain) > 0), None)
            if (count := (after - start) // period) > 0 and able:
                rolls = Text("up to {count} {domain:lower} recovery {count:roll|rolls} ({die})")
                parts.append(rolls.using(count=count, domain=label, die=recovery_text(able, domain)))
        if parts:
            lines.append(Text("{who}: {what}", who=who.who, what=joined(parts, ", ")))
    return lines


def time_passes(table: Table, before: int, after: int) -> None:
    for patient in _patients(table):
        who = Fighter.at(table, patient.sheet.id)
        for domain in GRID:
            now = before
            timed = [loss for loss in who.sheet.blocked if loss.domain == domain and loss.until is not None]
            for loss in sorted(timed, key=lambda loss: loss.until or 0):
                if (end := max(now, loss.until or 0)) <= after:
                    _rest(table, who, domain, before, now, end)
                    release(table, who, loss)
                    now = end
            _rest(table, who, domain, before, now, after)


def _rest(table: Table, who: Fighter, domain: Domain, start: int, now: int, end: int) -> None:
    """From `now` to `end`. Conditions count their time from `start`, where the clock stood."""

    def can_heal(minutes: int) -> bool:
        return recovery_score(who.later(minutes - start), domain) > 0

    health = who.sheet.health(domain)
    while who.recoverable(domain) and (can_heal(now) or can_heal(end)):
        if (next_die := now + max(0, _period(table) - health.rested)) > end:
            health.rested += end - now
            return
        now, health.rested = next_die, 0
        if can_heal(now):
            _roll(table, who.later(now - start), domain, now)


def _roll(table: Table, who: Fighter, domain: Domain, now: int) -> None:
    sheet, health, score = who.sheet, who.sheet.health(domain), recovery_score(who, domain)
    title = Text("{who}: {domain:lower} recovery", who=sheet.who, domain=DOMAINS[domain])
    why = Text("{terms}, care {care:+}: {die}", terms=recovery_terms(who, domain), care=health.care)
    reasons = [time_text(now), why.using(die=recovery_text(who, domain))]
    question = Question(
        topic="recovery", title=title, side=table.side_of(sheet.id), who=who.id, reasons=reasons, roll=[10]
    )
    table.foresee(recovery_odds, score)
    (face,) = table.roll(question).faces
    gain = face + max(0, score - 10) if face <= score else 0
    result = (
        Text("Regains {count}##scale", count=min(gain, who.recoverable(domain))) if gain else Text("No change##scale")
    )
    die = Die(face, 10, "bad" if face == 1 else "hit" if gain else "miss")
    in_vain = None if gain else lowered(result)
    table.note(title, *reasons, dice=[die], result=result, subject=sheet.id, public_from="figures", upshot=in_vain)
    health.ones = health.ones + 1 if face == 1 else 0
    if health.ones >= 2:
        health.complication = True
        line = Text("{who}: {condition:lower}", who=sheet.who, condition=Text("Complication"))
        why = Text("Two 1s in a row: the GM decides what sets in, and may block points")
        table.note(line, why, subject=sheet.id, upshot=lowered(Text("Complication")))
    if gain:
        shift(table, who, domain, gain, *blocked_reason(sheet, domain))


@rule("scale.recover")
def recover(table: Table, character: Id, domain: Domain) -> None:
    """One die now, without moving the clock."""
    who = Fighter.at(table, character)
    table.title = Text("{who}: {domain:lower} recovery", who=who.sheet.name, domain=DOMAINS[domain])
    if who.is_dead or not who.recoverable(domain):
        raise Refused(Text("There is nothing that rest can bring back."))
    _roll(table, who, domain, table.campaign.minutes)
