"""This system's fights, as the board and the players' screen see them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from paravent.rules.core.kit.turn_order import first_target
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Figure, Meter, PublicStanding, Standing, Turn
from paravent.rules.core.systems.system import Column, ConditionKind, FightRules
from paravent.rules.core.words.text import Text, joined
from paravent.rules.scale.fight import turns
from paravent.rules.scale.fight.energy import Heal, Hurt
from paravent.rules.scale.model.character import ScaleCombatant, ScaleEncounter
from paravent.rules.scale.model.fighter import Fighter
from paravent.rules.scale.model.measures import with_die
from paravent.rules.scale.model.traits import DOMAINS, GRID
from paravent.rules.scale.views import forms
from paravent.rules.scale.views.sheet import because, energy_meter


class ScaleFight(FightRules):
    encounter_type = ScaleEncounter
    combatant_type = ScaleCombatant
    columns = (Column(Text("Initiative"), 5), *(Column(label, 7) for label in DOMAINS.values()))
    conditions: ClassVar = {
        "stunned": ConditionKind(Text("Stunned##scale")),
        "prone": ConditionKind(Text("Prone"), exposure=1),
        "cover": ConditionKind(Text("Behind cover"), exposure=-2),
    }

    def turn(self, state: State, encounter: Id) -> Turn:
        return turns.turn(state, encounter)

    def standing(self, state: State, encounter: Id, combatant: Id) -> Standing:
        fight, who = state.read(encounter, ScaleEncounter), Fighter.seen(state, combatant)
        place, started, out = fight.combatant(combatant), fight.status == "started", who.is_out
        score = str(place.initiative) if started else with_die(who.initiative)
        initiative = Figure(Text("Initiative"), score, because(Text("{terms} + D10", terms=who.initiative_terms)))
        status = [who.word] if out else [Text("Has acted##scale")] if started and place.acted else []
        if who.threshold is not None:
            status.append(Text("Threshold {threshold}##scale", threshold=who.threshold))
        if any(who.sheet.health(domain).complication for domain in GRID):
            status.append(Text("Complication"))
        return Standing((initiative, *(energy_meter(who, domain) for domain in GRID)), joined(status), out)

    def public_standing(self, state: State, character: Id) -> PublicStanding:
        who = Fighter.seen(state, character)
        meters = (Meter(label, who.energy(domain), who.maximum(domain)) for domain, label in DOMAINS.items())
        return PublicStanding(who.word, "", tuple(meters), who.is_out)

    def target(self, state: State, encounter: Id) -> Id | None:
        actor = self.turn(state, encounter).actor
        return None if actor is None else _usual_target(state, state.read(encounter, ScaleEncounter), actor)

    def actions(self, state: State, encounter: Id, selected: Sequence[Id]) -> Sequence[Action]:
        chosen, running = tuple(selected), state.campaign.fight == encounter
        actor = self.turn(state, encounter).actor if running else None
        found = [] if actor is None else list(_turn_actions(state, actor, chosen))
        found += [
            Hurt.action(encounter, chosen),
            Heal.action(encounter, chosen),
            Action(Text("Converter"), form=forms.converter_form, key="U", place="menu"),
        ]
        if (who := chosen[0] if chosen else actor) is not None:
            aim = None if actor is None else _usual_target(state, turns.running(state), actor, chosen)
            found += [
                Action(Text("Test…"), form=forms.trial_form, args=(actor or who,), key="T", place="menu"),
                Action(Text("Throw##scale"), form=forms.throw_form, args=(actor or who, aim), key="L", place="menu"),
                Action(Text("Blocked points"), form=forms.block_form, args=(who,), key="K", place="menu"),
                Action(Text("Care…##scale"), form=forms.care_form, args=(who,), key="R", place="menu"),
            ]
            if actor not in (None, who):
                label = Text("Test {name}…##scale", name=state.character(who).name)
                found.append(Action(label, form=forms.trial_form, args=(who,), key="Shift+T", place="menu"))
            if running:
                found.append(Action(Text("Initiative"), form=forms.initiative_form, args=(who,), key="I", place="menu"))
        return found

    def begin(self, table: Table) -> None:
        turns.next_round(table)

    def settle(self, table: Table) -> None:
        turns.settle(table)

    def join(self, table: Table, encounter: Id, combatant: Id) -> None:
        turns.join(table, encounter, combatant)

    def leave(self, table: Table, encounter: Id, combatant: Id) -> None:
        turns.leave(table, encounter, combatant)


def _usual_target(state: State, fight: ScaleEncounter, actor: Id, selected: Sequence[Id] = ()) -> Id | None:
    """Whom the GM picked, else the last target, else the first enemy standing that players can see."""
    place = fight.combatant(actor)
    ranked = sorted(fight.combatants, key=lambda each: (each.id != place.target, each.side == place.side, each.hidden))
    return first_target(actor, selected, ranked, lambda each: not Fighter.seen(state, each.id).is_out)


def _turn_actions(state: State, actor: Id, selected: Sequence[Id]) -> Iterator[Action]:
    target = _usual_target(state, turns.running(state), actor, selected)
    alone = Text("There is nobody to attack.") if target is None else None
    again = command("scale.attack", actor=actor, target=target, weapon=forms.usual_weapon(state, actor).name)
    yield Action(Text("Attack"), form=forms.attack_form, args=(actor, target), key="A", why_not=alone)
    yield Action(Text("Move"), command("scale.move", actor=actor), key="M")
    yield Action(Text("Next##scale"), command("scale.next", actor=actor), key="N", place="main")
    yield Action(Text("Attack at once"), again, key="Shift+A", why_not=alone, place="menu")
