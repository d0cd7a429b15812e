"""Running, climbing and swimming outside a fight: a whole stretch at once, without action points."""

from functools import partial
from typing import Annotated

from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.records import Between
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text
from paravent.rules.pool.attempts import Attempt, expected, hits_text
from paravent.rules.pool.care import tire
from paravent.rules.pool.character import PoolCharacter
from paravent.rules.pool.collisions import accident_test, drop, handled
from paravent.rules.pool.contests import is_critical
from paravent.rules.pool.dice import roll
from paravent.rules.pool.encounter import Motion, Terrain
from paravent.rules.pool.fighter import Fighter, Pool
from paravent.rules.pool.modifiers import modified
from paravent.rules.pool.movement import struggle_once, struggle_title
from paravent.rules.pool.stakes import speed_odds

MOST_TESTS = 50


def _allowed(table: Table, pool: Pool, force: bool) -> Pool:
    table.forbid(pool.barred, force)
    return pool


@rule("pool.sprint")
def sprint(
    table: Table,
    character: Id,
    actions: Annotated[int, Between(1, 20)] = 3,
    vehicle: Id | None = None,
    skill: str = "running",
    modifier: Modifier = 0,
    force: bool = False,
) -> None:
    """One round of so many running actions."""
    fighter = Fighter.at(table, character)
    mover = fighter.sheet if vehicle is None else table.read(vehicle, PoolCharacter)
    table.title = Text("{who} speeds up", who=fighter.who)
    if vehicle is not None and mover.is_out:
        raise Refused(Fighter(table, mover).unable)
    pool = _allowed(table, handled(modified(fighter.skill_pool(skill), modifier), mover), force)
    attempt, (base, acceleration), hits = Attempt("movement", table.title, pool, fighter), mover.pace, 0
    fresh = partial(expected, table, attempt)
    for _ in range(actions):
        rolled = roll(table, attempt, partial(speed_odds, fresh, base + acceleration * hits, acceleration))
        hits += rolled.hits
        if not rolled.hits and is_critical(table, attempt, rolled):
            ride = None if vehicle is None else (mover, skill)
            if not accident_test(table, fighter, max(1, rolled.faces.count(1)), 0, base + acceleration * hits, ride):
                return
    table.note(
        Text("{who} reaches {speed} m a round", who=fighter.who, speed=base + acceleration * hits),
        Text("{before} m + {step} m × {hits}", before=base, step=acceleration, hits=hits_text(hits)),
        subject=character,
        public_from="figures",
    )


@rule("pool.cross")
def cross(
    table: Table,
    character: Id,
    metres: Annotated[int, Between(1, 9999)],
    terrain: Terrain = "climbing",
    threshold: Annotated[int, Between(1, 99)] = 2,
    modifier: Modifier = 0,
    force: bool = False,
) -> None:
    """Test after test, until the distance is covered, the climber falls or the swimmer goes under."""
    fighter, motion = Fighter.at(table, character), Motion(terrain=terrain, threshold=threshold)
    table.title, tests = struggle_title(fighter, terrain), 0
    pool = _allowed(table, modified(fighter.skill_pool(terrain), modifier), force)
    while motion.metres < metres and tests < MOST_TESTS:
        so_far = Text("{done} m of {metres}", done=motion.metres, metres=metres)
        context = (so_far, Text("Threshold {threshold}", threshold=threshold))
        struggle_once(table, Attempt("movement", table.title, pool, fighter, context), motion)
        tests += 1
        if motion.slipping and terrain == "climbing":
            drop(table, fighter, motion.metres)
            return
        if motion.slipping:
            table.note(Text("{who} swallows water", who=fighter.who), subject=character, public_from="alias")
            tire(table, fighter, "physical")
            motion.slipping, pool = False, modified(fighter.skill_pool(terrain), modifier)
            if fighter.sheet.is_out:
                break
        elif pool.dice.value <= 0 and not motion.hits and not motion.metres:
            break
    line = Text("{who} covers {done} m of {metres}", who=fighter.who, done=min(metres, motion.metres), metres=metres)
    table.note(line, Text("{count} {count:test|tests}##pool", count=tests), subject=character, public_from="figures")
