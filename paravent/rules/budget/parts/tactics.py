"""How a forecast plays a fight of this system."""

from paravent.rules.budget.model.character import ROUNDS_A_MINUTE, BudgetCharacter
from paravent.rules.budget.model.encounter import Act, running
from paravent.rules.budget.model.fighter import Fighter
from paravent.rules.budget.model.settings import DISTANCE
from paravent.rules.budget.rounds import declaring, resolving, round_end
from paravent.rules.budget.rounds.courses import best_course
from paravent.rules.core.campaign.condition_rules import expire, has_conditions, pass_time
from paravent.rules.core.forecast.tactics import Fate, Field, Tactics
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.text import Text


class BudgetTactics(Tactics):
    stated = Text(
        "Everybody puts all their dice into the weapon, split, burst or damage spell that promises the greatest loss,"
        " aims while unhurt when that more than doubles a loss under 100 %, and reloads an empty gun. Blows need no"
        " approach; shots are at the last distance given, or the usual one, and never out of range. An attack"
        " whose target has fallen turns on the next. Nobody moves, parries or heals unless it is already declared."
        " Losses are as proposed."
    )

    def prepare(self, table: Table, field: Field) -> None:
        """Like any other forecast, it leaves ticked effects out."""
        for place in field.fight.combatants:
            for act in place.plan:
                act.ticks = []

    def act(self, table: Table, field: Field) -> tuple[Id, ...] | None:
        """Plays what is left of a round."""
        fight, standing = running(table), field.standing
        if has_conditions(fight):
            # What lasts until somebody's turn ends as they declare.
            expire(table, fight.id, lambda _, held: held.source is not None and (held.last_round or 0) <= fight.round)
        undeclared = [place.id for place in fight.combatants if not place.declared and place.id in standing[place.side]]
        for id, target in field.targets(undeclared).items():
            if target:
                _declare(table, Fighter.at(table, id), Fighter.at(table, target))
        for place, position in resolving.due_acts(table):
            act = place.plan[position]
            target = _victim(act)
            if (
                target is not None
                and not act.on_fallen
                and (target not in field.places or self.is_beaten(table, target))
            ):
                for side in standing.values():
                    side[:] = [id for id in side if not self.is_beaten(table, id)]
                if (target := field.target(place.id)) is None:
                    break
                _turn_on(act, target)
            resolving.resolve_act(table, place.id, position)
        round_end.end_round(table)
        if fight.round % ROUNDS_A_MINUTE == 0:
            pass_time(table, 0, 1)  # Of a minute on the clock, only the conditions that it ends bear on the fight.
        round_end.start_round(table)
        for place in fight.combatants:
            if place.id not in standing[place.side] and not self.is_beaten(table, place.id):  # Summoned, or healed.
                field.places[place.id] = place
                standing[place.side].append(place.id)
        return None

    def is_beaten(self, table: Table, id: Id) -> bool:
        return table.read(id, BudgetCharacter).is_out

    def vigour(self, table: Table, id: Id) -> float:
        sheet = table.read(id, BudgetCharacter)
        return sheet.health + sheet.values.resistance / 1000

    def fate(self, table: Table, id: Id) -> Fate:
        sheet = table.read(id, BudgetCharacter)
        return Fate(sheet.is_out, not sheet.health)


def _declare(table: Table, fighter: Fighter, victim: Fighter) -> None:
    place = fighter.place
    distance = place.distances.get(str(victim.id)) if place.distances else None
    distance = DISTANCE.of(table) if distance is None else distance
    course = best_course(fighter, victim, distance)
    if course is None:
        declaring.finish(table, fighter)
        return
    declaring.deal(table, fighter, course.acts(victim.id), force=False)
    place.target, place.weapon = victim.id, course.weapon or place.weapon


def _victim(act: Act) -> Id | None:
    """Of an attack, or of a plain damage spell."""
    spell = act.spell
    if spell and spell.school == "damage" and not (spell.second or spell.targets[1:] or spell.already_down):
        return spell.targets[0]
    return act.target


def _turn_on(act: Act, target: Id) -> None:
    if act.spell:
        act.spell.targets = [target]
    else:
        act.target = target
