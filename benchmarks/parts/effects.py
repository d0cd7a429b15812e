"""A command for a character with 50 effects, against the same command for one with none.

Two windows take turns at an attack, typed damage and their undoing. In one, both fighters own 25 belongings and 25
features, whose effects cancel out so that the dice are the same.
"""

from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.campaigns import duel
from benchmarks.commands import Evening, Key, Modifier
from benchmarks.report import report
from paravent.database.session import Session
from paravent.rules.core.effects.targets import COMMON_TARGETS, effect_rules
from paravent.rules.core.play.commands import command
from paravent.rules.core.systems.registry import system_ids

EFFECTS, ATTACKS = 50, 60


def _effects(session: Session, system_id: str) -> list[dict[str, Any]]:
    """Pairs that cancel out, so both fights roll the same dice. All but the scores' and skills' reach an attack."""
    others = [key for key in effect_rules(system_id).targets(session.world) if key not in COMMON_TARGETS]
    targets = islice(cycle([*COMMON_TARGETS, *others[:3], *others[-3:]]), EFFECTS // 2)
    return [{"on": target, "amount": amount} for target in targets for amount in (1, -1)]


def _laden(path: Path, system_id: str) -> Path:
    """Both fighters own 25 belongings and 25 features, with one effect each."""
    with Session(duel(path, system_id)) as session:
        for place in session.world.fight.combatants:  # type: ignore[union-attr]
            for number, effect in enumerate(_effects(session, system_id)):
                name = "feature.set" if number % 2 else "belonging.set"
                session.run(command(name, character=place.id, name=f"Charm {number}", effects=[effect]))
    return path


def _attack_and_undo(evening: Evening) -> None:
    evening.come_forward()
    start = evening.session.position
    evening.through_form(Key.Key_A, "attack")
    evening.through_form(Key.Key_D, "typed damage", Key.Key_1)
    for _ in range(evening.session.position - start):
        evening.press(Key.Key_Z, Modifier.ControlModifier, "undo")


def measure(folder: Path) -> None:
    for system_id in system_ids():
        laden = Evening(_laden(folder / f"laden-{system_id}.paravent", system_id))
        bare = Evening(duel(folder / f"bare-{system_id}.paravent", system_id))
        for _ in range(ATTACKS):
            _attack_and_undo(laden)
            _attack_and_undo(bare)
        measure = f"Mean command of `{system_id}` with {EFFECTS} effects, against none"
        report(measure, fmean(laden.all_times()), fmean(bare.all_times()), "ms", 1.2)
        laden.window.close()
        bare.window.close()
