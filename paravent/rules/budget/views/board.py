"""This system's fights, as the board and the players' screen see them."""

from collections.abc import Iterator, Mapping, Sequence

from paravent.rules.budget.fight.typed_harm import Heal, Hurt
from paravent.rules.budget.magic.casting import exhaustion_form
from paravent.rules.budget.magic.limits import exhaustion_left
from paravent.rules.budget.model.body import FULL, HEALTH, UNCONSCIOUS, health_word, percent
from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.encounter import CONDITIONS, Act, BudgetCombatant, BudgetEncounter
from paravent.rules.budget.model.fighter import Fighter, effect_label
from paravent.rules.budget.model.gear import Weapon
from paravent.rules.budget.model.numbers import POWER_NEEDED
from paravent.rules.budget.rounds import late_ticks, order, resolving, round_end
from paravent.rules.budget.rounds.declaring import act_label, aimed_at, plan_summary
from paravent.rules.budget.views import board_forms
from paravent.rules.budget.views.sheet import health_meter
from paravent.rules.budget.views.spell_form import power_form, spell_form
from paravent.rules.core.kit.turn_order import first_target
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import PICKED, TURN_ORDER, Action, in_submenu
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import is_mapped, map_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.items import ON_INITIATIVE
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Figure, Meter, Pips, PublicStanding, Standing, Turn
from paravent.rules.core.systems.system import Column, FightRules
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Text, dice_text, joined

SHOWN_DICE = 7
DICE, PLAN = Text("Dice to deal"), Text("Declared##budget")


class BudgetFight(FightRules):
    """A newcomer has its dice at once. What was aimed at somebody who leaves is dealt with when its time comes."""

    encounter_type = BudgetEncounter
    combatant_type = BudgetCombatant
    columns = (Column(DICE, SHOWN_DICE), Column(PLAN, 11, beside_map=True), Column(HEALTH, 9))
    conditions = CONDITIONS
    length = Text("{count} {count:round|rounds}##budget")
    round_title = Text("Round {round}##round")
    last_line = Text("The fight ends after {count} {count:round|rounds}: {name}##round")

    def turn(self, state: State, encounter: Id) -> Turn:
        return order.turn(state, encounter)

    def standing(self, state: State, encounter: Id, combatant: Id) -> Standing:
        fighter = Fighter.within(state, state.read(encounter, BudgetEncounter), combatant)
        place, sheet, out = fighter.place, fighter.sheet, fighter.sheet.is_out
        budget = fighter.budget
        total = budget.value
        for act in place.plan:
            budget = budget.plus(act_label(act), -act.dice)
        dice = Pips(DICE, 0 if out else max(0, budget.value), min(total, SHOWN_DICE), why=budget)
        waiting = [act for act in place.plan if not act.done]
        notes = [_details(state, act) for act in waiting]
        if (initiative := fighter.effects(ON_INITIATIVE)).terms:
            notes.append(initiative.equation(_initiative_text(initiative.value)))
        details = Explained(notes=tuple(notes)) if notes else None
        plan = Figure(PLAN, plan_summary(state, waiting) if waiting else "", details)
        return Standing((dice, plan, health_meter(sheet, marks=False)), joined(_status(fighter)), out)

    def public_standing(self, state: State, character: Id) -> PublicStanding:
        fighter = Fighter.seen(state, character)
        health, out = fighter.sheet.health, fighter.sheet.is_out
        dice = fighter.total - min(fighter.place.carried, fighter.place.carried_in_secret)
        figures: list[Label] = [dice_text(dice)] if fighter.fight and not out else []
        figures += [Text("Bleeding##budget")] if fighter.sheet.bleeding else []
        meter = Meter(HEALTH, health, FULL, alarming=health <= 2 * UNCONSCIOUS, text=percent(health))
        return PublicStanding(health_word(health), joined(figures) if figures else "", (meter,), out)

    def target(self, state: State, encounter: Id) -> Id | None:
        actor = self.turn(state, encounter).actor
        return None if actor is None else _usual_target(state, state.read(encounter, BudgetEncounter), actor)

    def actions(self, state: State, encounter: Id, selected: Sequence[Id]) -> Sequence[Action]:
        fight, chosen = state.read(encounter, BudgetEncounter), tuple(selected)
        running = state.campaign.fight == encounter
        actor = self.turn(state, encounter).actor if running else None
        declares = actor is not None and not fight.combatant(actor).declared
        found = list(_declarations(state, fight, actor, chosen)) if actor is not None and declares else []
        if actor is not None and not declares:
            found.append(Action(Text("Next step"), command("budget.step"), key="N", place="main"))
            if late_ticks.are_offered(state):
                found.append(Action(Text("Circumstances…"), form=late_ticks.step_form, key="K"))
        if running:
            whole = Action(Text("Resolve the round"), command("budget.resolve"), key="Shift+N")
            found.append(whole._replace(place="menu") if declares else whole)
        heal = Heal.action(encounter, chosen)
        found += [
            Hurt.action(encounter, chosen),
            heal._replace(place="menu") if declares else heal,
        ]
        if chosen:
            found += (action._replace(place="menu") for action in _on_chosen(state, fight, chosen, running))
        return found

    def begin(self, table: Table) -> None:
        if fight := table.fight:
            round_end.clear(table, fight.id)
        round_end.start_round(table)

    def settle(self, table: Table) -> None:
        resolving.settle(table)

    def end(self, table: Table, encounter: Id) -> None:
        round_end.end_fight(table, encounter)

    def supplies(self, state: State, character: Id) -> Sequence[Label]:
        """Of a foe, only the gun in its hand."""
        fighter = Fighter.seen(state, character)
        guns = fighter.sheet.weapons if fighter.sheet.is_played else [fighter.weapon]
        return [_ammunition(fighter, gun) for gun in guns if gun.counts_bullets]

    def distances(self, state: State, encounter: Id, combatant: Id) -> Mapping[Id, float]:
        """None once a foe has begun to declare: the distance typed for its shot would name its target."""
        fight = state.read(encounter, BudgetEncounter)
        if any((each.plan or each.declared) and each.side == "foes" and not each.hidden for each in fight.combatants):
            return {}
        return {Id(int(id)): metres for id, metres in fight.combatant(combatant).distances.items()}


def _ammunition(fighter: Fighter, gun: Weapon) -> Text:
    held, spare = f"{gun.loaded}/{gun.magazine}", fighter.spare(gun)
    return Text("{label} {value}", label=gun.label, value=held if spare is None else f"{held} +{spare}")


def _details(state: State, act: Act) -> Text:
    names = [target.name for id in aimed_at(act) if (target := state.sound(id))]
    return joined([act_label(act), dice_text(act.dice), *names])


def _initiative_text(value: int) -> Text:
    return Text("{label} {value:+}", label=Text("Initiative"), value=value)


def _status(fighter: Fighter) -> Iterator[Label]:
    sheet, weapon = fighter.sheet, fighter.weapon
    if sheet.is_out:
        yield health_word(sheet.health)
    elif weapon.counts_bullets:
        yield Text("{label} {value}", label=weapon.label, value=f"{weapon.loaded}/{weapon.magazine}")
    else:
        yield weapon.label
    if initiative := fighter.effects(ON_INITIATIVE).value:
        yield _initiative_text(initiative)
    if sheet.bleeding:
        yield Text("Bleeding##budget")
    if sheet.exhausted_until and exhaustion_left(fighter):
        yield Text("Exhausted##budget")
    yield from map(effect_label, fighter.spells)


def _usual_target(state: State, fight: BudgetEncounter, actor: Id, selected: Sequence[Id] = ()) -> Id | None:
    """Whom the GM picked, else the last target, else the nearest enemy standing that players can see."""
    place, board = fight.combatant(actor), map_of(state, fight)

    def rank(other: BudgetCombatant) -> tuple[float, ...]:
        mine, theirs = (board and board.token(each.id) for each in (place, other))
        metres = mine.distance(theirs) if mine and theirs else 0.0
        return other.id != place.target, other.side == place.side, other.hidden, metres

    ranked = sorted(fight.combatants, key=rank)
    return first_target(actor, selected, ranked, lambda each: not state.read(each.id, BudgetCharacter).is_out)


def _declarations(state: State, fight: BudgetEncounter, actor: Id, selected: Sequence[Id]) -> Iterator[Action]:
    fighter, target = Fighter.seen(state, actor), _usual_target(state, fight, actor, selected)
    alone = Text("There is nobody to attack.") if target is None else None
    no_gun = None if any(gun.counts_bullets for gun in fighter.sheet.weapons) else Text("No weapon with a magazine.")
    no_dice = None if fighter.free else Text("No dice left.")
    at_once = command("budget.attack", actor=actor, target=target, at_once=True, together=True)
    spell = Action(Text("Spell##budget"), form=spell_form, args=(actor, None, selected), key="S")
    reload = Action(Text("Reload##budget"), form=board_forms.reload_form, args=(actor,), key="R", why_not=no_gun)
    move = Action(Text("Move"), form=board_forms.move_form, args=(actor, selected), key="M")
    is_mage = fighter.score("power") >= POWER_NEEDED[0].of(state)
    yield Action(Text("Attack"), form=board_forms.attack_form, args=(actor, target), key="A", why_not=alone)
    yield move._replace(place="menu") if is_mapped(state, actor) else move
    yield Action(Text("Parry##verb"), form=board_forms.parry_form, args=(actor,), key="P")
    yield Action(Text("Aim##budget"), command("budget.aim", actor=actor), key="I", why_not=no_dice)
    yield spell if is_mage else spell._replace(place="menu")
    yield reload if fighter.weapon.counts_bullets and not is_mage else reload._replace(place="menu")
    yield Action(Text("Done##declaring"), command("budget.done", actor=actor), key="N", place="main")
    yield Action(Text("Attack at once"), at_once, key="Shift+A", why_not=alone or no_dice, place="menu")
    yield Action(Text("Other action…"), form=board_forms.other_form, args=(actor,), key="O", place="menu")


def _on_chosen(state: State, fight: BudgetEncounter, chosen: Sequence[Id], running: bool) -> Iterator[Action]:
    first = chosen[0]
    name = state.character(first).name
    dry = None if any(state.read(id, BudgetCharacter).bleeding for id in chosen) else Text("Nobody picked is bleeding.")
    stabilise = command("budget.set_bleeding", targets=list(chosen))
    yield Action(Text("Stabilise##budget"), stabilise, key="Shift+H", why_not=dry)
    yield Action(Text("Weapon in hand…"), form=board_forms.weapon_form, args=(fight.id, first), key="W", submenu=PICKED)
    yield Action(Text("POW test…"), form=power_form, args=(first, chosen[-1]), key="T")
    yield Action(Text("Exhaust {name}…", name=name), form=exhaustion_form, args=(first,), key="E", submenu=PICKED)
    if running:
        turn = command("budget.give_turn", combatant=first)
        idle = None if order.next_act(state, fight.combatant(first)) else Text("Nothing more to resolve")
        alone = command("budget.resolve_fighter", combatant=first)
        if not is_mapped(state, first):
            yield Action(Text("Distance…##budget"), form=board_forms.distance_form, args=(first, chosen[1:]))
        yield from in_submenu(
            TURN_ORDER,
            Action(Text("{who} declares next", who=name), turn, key="G"),
            Action(Text("{who} declares again", who=name), turn.using(afresh=True), key="U"),
            Action(Text("Resolve {names}", names=name), alone, key="Shift+G", why_not=idle),
        )
