"""This system's fights, as the board and the players' screen see them."""

from collections.abc import Iterator, Sequence

from paravent.rules.core.kit.turn_order import first_target
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import MOVEMENT, TURN_ORDER, Action, in_submenu
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Course, Figure, Meter, Pips, PublicStanding, Standing, Track, Turn
from paravent.rules.core.systems.system import Column, FightRules
from paravent.rules.core.words.text import Label, Text, joined
from paravent.rules.pool.downtime import care, leadership, tending
from paravent.rules.pool.fight import action_points, actions
from paravent.rules.pool.fight.fear import board_fear_form
from paravent.rules.pool.fight.harm import Heal, Hurt
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.encounter import CONDITIONS, PoolCombatant, PoolEncounter
from paravent.rules.pool.model.fighter import Fighter, lose
from paravent.rules.pool.model.numbers import numbers
from paravent.rules.pool.model.riding import driver_of, vehicle_of
from paravent.rules.pool.model.wounds import BOXES, TRACKS, Severity, TrackName
from paravent.rules.pool.motion import movement
from paravent.rules.pool.views import board_forms, chase_view, motion_forms, thing_sheet
from paravent.rules.pool.views.sheet import wound_track
from paravent.rules.pool.views.thing_sheet import meter
from paravent.rules.pool.views.trial_form import trial_form

SHOWN_POINTS = 8


class PoolFight(FightRules):
    encounter_type = PoolEncounter
    combatant_type = PoolCombatant
    columns = (Column(Text("Action points"), SHOWN_POINTS), *(Column(track.label, BOXES) for track in TRACKS.values()))
    conditions = CONDITIONS

    def turn(self, state: State, encounter: Id) -> Turn:
        return action_points.turn(state, encounter)

    def whose_turn(self, state: State, encounter: Id) -> Id | None:
        fight = state.read(encounter, PoolEncounter)
        return action_points.acting(state, fight) if fight.status == "started" else None

    def standing(self, state: State, encounter: Id, combatant: Id) -> Standing:
        fight, sheet = state.read(encounter, PoolEncounter), state.read(combatant, PoolCharacter)
        place, started = fight.combatant(combatant), fight.status == "started"
        why = Fighter(state, sheet).initiative
        if started or sheet.is_out:
            score = 0 if sheet.is_out else place.points
            why = why.plus(Text("Carried over, spent or lost"), score - why.value)
        label = Text("Action points")
        points = Figure(label, "") if sheet.is_inert else Pips(label, why.value, SHOWN_POINTS, why=why)
        tracks = (_cell(sheet, track) for track in TRACKS)
        return Standing(
            (points, *tracks), joined([*_riding(state, fight, place), *_status(sheet, place, started)]), sheet.is_out
        )

    def public_standing(self, state: State, character: Id) -> PublicStanding:
        fighter = Fighter.seen(state, character)
        sheet, place = fighter.sheet, fighter.place
        figures: Label = ""
        if fighter.fight and not (sheet.is_out or sheet.is_inert):
            figures = Text("{count} {count:point|points}", count=place.points)
            if place.held or place.passed:
                figures = joined([figures, Text("Waiting") if place.held else Text("Passed")])
        if sheet.crowd and not sheet.is_out:
            figures = joined([Text("{count} {count:member|members}", count=sheet.crowd.members), figures])
        tracks = tuple(
            Track(rules.label, min(sheet.wound_points(name), BOXES), BOXES)
            for name, rules in TRACKS.items()
            if sheet.is_alive or name == "health"
        )
        luck = ((Text("Luck"), sheet.luck_left),) if sheet.score("luck") else ()
        return PublicStanding(sheet.state_word, figures, tracks, sheet.is_out, luck)

    def target(self, state: State, encounter: Id) -> Id | None:
        actor = self.turn(state, encounter).actor
        return None if actor is None else _usual_target(state, state.read(encounter, PoolEncounter), actor)

    def actions(self, state: State, encounter: Id, selected: Sequence[Id]) -> Sequence[Action]:
        fight, chosen = state.read(encounter, PoolEncounter), tuple(selected)
        running = state.campaign.fight == encounter
        unpicked = None if chosen else Text("Pick at least one combatant.")
        surprise = command("pool.surprise", encounter=encounter, combatants=list(chosen))
        found = list(_turn_actions(state, fight, chosen)) if running else []
        found += [Hurt.action(encounter, chosen), Heal.action(encounter, chosen)]
        if running or fight.status != "started":
            shock = Action(Text("Surprise"), surprise, key="S", why_not=unpicked, submenu=TURN_ORDER)
            found.append(shock if fight.status == "prepared" else shock._replace(place="menu"))
        if running and chosen:
            found += in_submenu(
                TURN_ORDER,
                Action(Text("Act out of turn"), command("pool.give_turn", combatant=chosen[0]), key="G"),
                Action(Text("Set action points…"), form=board_forms.points_form, args=(chosen[0],), key="I"),
            )
        if running:
            found += in_submenu(MOVEMENT, Action(Text("Chase…##pool"), form=chase_view.chase_form, args=(chosen,)))
        if running and any(place.runner for place in fight.combatants):
            found.append(Action(Text("End the chase##pool"), command("pool.end_chase"), place="menu"))
        if any(place.berth or _can_carry(state.read(place.id, PoolCharacter)) for place in fight.combatants):
            boarding = Action(Text("Who is aboard…"), form=chase_view.boarding_form, args=(encounter, chosen))
            found += in_submenu(MOVEMENT, boarding)
        return [*found, *_aside_actions(encounter, chosen)]

    def course(self, state: State, encounter: Id) -> Course | None:
        return chase_view.course(state, state.read(encounter, PoolEncounter))

    def begin(self, table: Table) -> None:
        actions.begin(table)

    def settle(self, table: Table) -> None:
        action_points.settle(table)
        # The public view settles a copy of the fight, without a command and without dice.
        while table.command.name and (movement.pay_debts(table) or tending.finish_minutes(table)):
            action_points.settle(table)

    def join(self, table: Table, encounter: Id, combatant: Id) -> None:
        place = table.edit(encounter, PoolEncounter).combatant(combatant)
        place.points = table.read(combatant, PoolCharacter).initiative

    def leave(self, table: Table, encounter: Id, combatant: Id) -> None:
        action_points.leave(table, encounter, combatant)

    def afflict(self, table: Table, encounter: Id, combatant: Id, condition: str) -> None:
        if condition in ("prone", "off_balance") and table.campaign.fight == encounter:
            movement.unsettle(Fighter.at(table, combatant))
        if condition == "prone" and table.campaign.fight == encounter:
            fighter = Fighter.at(table, combatant)
            table.note(Text("{who} falls", who=fighter.who), *lose(fighter, numbers(table).fall))


def _cell(sheet: PoolCharacter, track: TrackName) -> Track | Meter | Figure:
    if not (sheet.body or sheet.crowd):
        return wound_track(sheet, track)
    if sheet.crowd and track != "health":
        return meter(sheet, track)._replace(word=Text("{dice:+}", dice=-sheet.crowd.penalty(track)))
    return meter(sheet, track) if sheet.is_alive or track == "health" else Figure(TRACKS[track].label, "")


def _aside_actions(encounter: Id, chosen: Sequence[Id]) -> Iterator[Action]:
    """What befalls those picked, whoever's turn it is."""
    them = chosen, encounter
    yield Action(Text("Give care…"), form=tending.care_form, args=them, key="Shift+H", place="menu")
    yield Action(Text("Fear…"), form=board_fear_form, args=them, place="menu")
    yield from in_submenu(
        Text("Hazards"),
        Action(Text("Fatigue…"), form=care.fatigue_form, args=them),
        Action(Text("Area attack…"), form=motion_forms.blast_form, args=them, key="Shift+D"),
        Action(Text("Accident…"), form=motion_forms.accident_form, args=them),
        Action(Text("Collision…"), form=motion_forms.collision_form, args=them),
        Action(Text("Fall…"), form=motion_forms.fall_form, args=them),
    )
    yield from in_submenu(
        Text("Groups and things"),
        Action(Text("Lead a group…"), form=leadership.lead_form, args=them, key="L"),
        Action(Text("New thing or creature…"), form=thing_sheet.body_form, args=(None, encounter)),
        Action(Text("New group of people…"), form=leadership.crowd_form, args=(None, encounter)),
    )


def _can_carry(sheet: PoolCharacter) -> bool:
    return sheet.body is not None and not sheet.is_structure


def _riding(state: State, fight: PoolEncounter, place: PoolCombatant) -> Iterator[Label]:
    if place.berth and (vehicle := vehicle_of(state, place)):
        yield (Text("Drives {vehicle}") if place.berth.drives else Text("Aboard {vehicle}")).using(vehicle=vehicle.name)
    elif state.read(place.id, PoolCharacter).body and (driver := driver_of(state, place.id, fight)):
        yield Text("{who} drives", who=state.character(driver.id).name)


def _status(sheet: PoolCharacter, place: PoolCombatant, started: bool) -> Iterator[Label]:
    if sheet.is_out or sheet.wound_level("mind") is Severity.FATAL:
        yield sheet.state_word
    if sheet.crowd and not sheet.is_out:
        yield Text("{count} {count:member|members}", count=sheet.crowd.members)
    if place.motion and started and not sheet.is_out:
        yield movement.motion_text(place.motion)
    if place.surprised:
        yield Text("Surprised")
    if started and not sheet.is_out:
        if place.held:
            yield Text("Holds: {what}", what=actions.held_label(sheet, place.held))
        if place.tending:
            yield Text("Tending: {count} {count:round|rounds} to go", count=place.tending.rounds)
        elif place.passed and not sheet.is_inert:
            yield Text("Passed")
        if place.prepared:
            yield Text("Prepared ×{count}", count=place.prepared)


def _usual_target(state: State, fight: PoolEncounter, actor: Id, selected: Sequence[Id] = ()) -> Id | None:
    """Whom the GM picked, else the last target, else the first enemy standing that players can see."""
    place = fight.combatant(actor)
    spared = None if state.read(actor, PoolCharacter).fit == "furious" else place.side  # Fury knows no friend.
    ranked = sorted(fight.combatants, key=lambda each: (each.id != place.target, each.side == spared, each.hidden))
    return first_target(
        actor, selected, ranked, lambda each: not state.read(each.id, PoolCharacter).is_out, is_wild=not spared
    )


def _turn_actions(state: State, fight: PoolEncounter, selected: Sequence[Id]) -> Iterator[Action]:
    actor = action_points.turn(state, fight.id).actor
    if actor is None:
        return
    target = _usual_target(state, fight, actor, selected)
    alone = Text("There is nobody to attack.") if target is None else None
    again = command("pool.attack", actor=actor, target=target, weapon=board_forms.usual_weapon(state, actor).name)
    waiting = Text("Wait") if fight.combatant(actor).held else Text("Hold")
    yield Action(Text("Attack"), form=board_forms.attack_form, args=(actor, target), key="A", why_not=alone)
    in_chase = fight.combatant(actor).runner is not None
    yield Action(Text("Move"), command("pool.move", actor=actor), key="M", place="menu" if in_chase else "bar")
    yield Action(waiting, form=board_forms.hold_form, args=(actor,), key="W")
    yield Action(Text("Pass"), command("pool.pass", actor=actor), key="N", place="main")
    yield Action(Text("Attack at once"), again, key="Shift+A", why_not=alone, place="menu")
    simple = numbers(state).costs.simple
    yield Action(Text("Test…"), form=trial_form, args=(actor, "observe", None, simple), key="T", place="menu")
    yield Action(Text("Prepare…"), form=board_forms.prepare_form, args=(actor,), key="P", place="menu")
    yield Action(Text("Other action…"), form=board_forms.action_form, args=(actor,), key="O", place="menu")
    run = Action(Text("Run or drive…"), form=motion_forms.run_form, args=(actor,), key="Shift+M")
    yield from [run._replace(label=Text("Speed up"))] if in_chase else in_submenu(MOVEMENT, run)
    yield from in_submenu(
        MOVEMENT,
        Action(Text("Climb or swim…"), form=motion_forms.struggle_form, args=(actor,), key="K"),
        Action(Text("Jump…"), form=motion_forms.jump_form, args=((actor,), fight.id)),
    )
    holders = [place.id for place in fight.combatants if place.held]
    if holder := next((id for id in (*selected, *holders) if id in holders), None):
        # A held attack usually answers whoever is about to act.
        is_foe = fight.combatant(actor).side != fight.combatant(holder).side
        mark = actor if is_foe else _usual_target(state, fight, holder, selected)
        yield Action(Text("Release"), form=board_forms.release_form, args=(holder, mark), key="R")
