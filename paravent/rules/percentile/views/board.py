"""This system's fights and chases, as the board and the players' screen see them."""

from collections.abc import Iterator, Sequence

from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.effect_index import openly
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Course, Figure, Meter, PublicStanding, Standing, Turn
from paravent.rules.core.systems.system import UNUSED, Column, FightRules
from paravent.rules.core.words.text import Label, Text, joined
from paravent.rules.percentile.downtime.madness import MADNESS_NAMES, bout_text
from paravent.rules.percentile.downtime.rolling import roll_copy
from paravent.rules.percentile.fight import phases, runners
from paravent.rules.percentile.fight.actions import COVER_NAMES
from paravent.rules.percentile.model.character import Investigator
from paravent.rules.percentile.model.encounter import CONDITIONS, Fight, Place
from paravent.rules.percentile.model.fighter import Fighter
from paravent.rules.percentile.views.board_actions import board_actions, usual_target
from paravent.rules.percentile.views.sheet import gauge, meter

ARTS, IN_HAND = Text("Martial arts"), Text("In hand##percentile")


class PercentileFight(FightRules):
    encounter_type = Fight
    combatant_type = Place
    columns = (Column(Text("DEX"), 3), Column(Text("Hit points"), 7), Column(ARTS, 6), Column(IN_HAND, 10))
    conditions = CONDITIONS
    conditions_note = Text("In bonus and penalty dice. They are supplied: change them freely.")

    def columns_for(self, state: State, encounter: Id) -> tuple[Column, ...]:
        sheets = (state.read(place.id, Investigator) for place in state.encounter(encounter).combatants)
        if any(sheet.score("martial_arts") for sheet in sheets):
            return self.columns
        return tuple(UNUSED if column.title == ARTS else column for column in self.columns)

    def turn(self, state: State, encounter: Id) -> Turn:
        return phases.turn(state, encounter)

    def course(self, state: State, encounter: Id) -> Course | None:
        return runners.course(state, state.read(encounter, Fight))

    def standing(self, state: State, encounter: Id, combatant: Id) -> Standing:
        fight = state.read(encounter, Fight)
        fighter = Fighter.within(state, fight, combatant)
        sheet, place, weapon = fighter.sheet, fighter.place, fighter.weapon
        speed = sheet.terms("dexterity").plus_all(openly(sheet).effects_on("dexterity"))
        speed = speed.plus(Text("Ready to fire"), fighter.rank[1] - speed.value)
        pool: Meter | Figure = Figure(ARTS, "")
        if skill := sheet.score("martial_arts"):
            typed = (
                command("percentile.set_martial", character=combatant) if state.campaign.fight == encounter else None
            )
            pool = Meter(ARTS, fighter.martial, skill, set=typed)
        rounds = "" if weapon.loaded is None else f"{weapon.loaded}/{weapon.capacity}"
        cells = (
            Figure(Text("DEX"), str(speed.value), speed),
            meter(sheet, "hit_points")._replace(word=""),
            pool,
            Figure(IN_HAND, joined([weapon.label, rounds], " ")),
        )
        return Standing(cells, joined(_status(fighter)), place.fled or sheet.is_out)

    def public_standing(self, state: State, character: Id) -> PublicStanding:
        fighter = Fighter.seen(state, character)
        sheet = fighter.sheet
        tracks: tuple[Meter, ...] = (gauge(sheet, "hit_points")._replace(label=Text("HP")),)
        if fighter.place.role:
            tracks += (gauge(sheet, "fatigue"),)
        elif sheet.sanity is not None:  # Short, so that both can be read on one line from across the table.
            tracks += (gauge(sheet, "sanity")._replace(label=Text("SAN"), text=str(sheet.sanity)),)
        figures = (
            Text("{label} {value}", label=ARTS, value=fighter.martial) if fighter.fight and fighter.martial else ""
        )
        reserves = () if sheet.values.luck is None else ((Text("Luck"), sheet.values.luck),)
        magic = ((Text("Magic##reserve"), sheet.magic),) if sheet.magic < sheet.max_magic else ()
        word = Text("Fled") if fighter.place.fled else sheet.state_word
        return PublicStanding(word, figures, tracks, fighter.is_out, (*reserves, *magic))

    def target(self, state: State, encounter: Id) -> Id | None:
        actor, fight = self.turn(state, encounter).actor, state.read(encounter, Fight)
        return actor if actor is None or fight.combatant(actor).role else usual_target(state, fight, actor)

    def actions(self, state: State, encounter: Id, selected: Sequence[Id]) -> Sequence[Action]:
        return list(board_actions(state, state.read(encounter, Fight), tuple(selected)))

    def begin(self, table: Table) -> None:
        phases.begin(table)

    def settle(self, table: Table) -> None:
        phases.settle(table)

    def join(self, table: Table, encounter: Id, combatant: Id) -> None:
        if not (fight := table.edit(encounter, Fight)).chase:
            phases.roll_missing_initiative(table, fight)

    def copied(self, table: Table, copy: Id) -> None:
        roll_copy(table, copy)

    def leave(self, table: Table, encounter: Id, combatant: Id) -> None:
        phases.leave(table, encounter, combatant)

    def end(self, table: Table, encounter: Id) -> None:
        phases.end(table, encounter)


def _status(fighter: Fighter) -> Iterator[Label]:
    sheet, place = fighter.sheet, fighter.place
    if fighter.is_out or sheet.major_wound:
        yield Text("Fled") if place.fled else sheet.state_word
    if fighter.is_out:
        return
    if sheet.bout_rounds:
        yield bout_text(fighter.state, sheet)
    if sheet.madness != "none":
        yield MADNESS_NAMES[sheet.madness]
    if sheet.is_exhausted:
        yield meter(sheet, "fatigue").word
    if place.role:
        yield (
            Text("Driving##runner")
            if place.driving
            else Text("{label} {value}", label=Text("Movement##reserve"), value=fighter.pace_points)
        )
        yield Text("Encumbered##runner") if place.encumbered else ""
        yield Text("1 success of 2") if place.banked else ""
        return
    if place.driver:
        yield runners.PASSENGER
    if place.meant and not place.attacks:
        yield Text("About to use: {weapon:lower}", weapon=fighter.next_weapon.label)
    if fighter.round <= 1 and (place.late or place.ambusher):
        yield Text("Loses round 1") if place.late else Text("Surprise attack")
    if place.grip:
        yield Text("Strangled") if place.grip.strangling else Text("Held##grapple")
    if fighter.weapon.jammed:
        yield Text("Jammed##percentile")
    if place.aim:
        yield Text("Aim {count}", count=place.aim)
    if place.cover:
        yield COVER_NAMES[place.cover]
    if place.defences:
        yield Text("Defended ×{count}", count=place.defences)
    if place.done:
        yield Text("Has acted##percentile")
    elif place.attacks:
        yield Text("Attacks left: {count}", count=fighter.attacks_left(fighter.weapon))
    elif fighter.round and not fighter.attacks_left(fighter.next_weapon):
        yield Text("Too slow to attack this round")
