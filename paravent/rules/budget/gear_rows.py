"""The rows of the sheet for weapons, armour and shields."""

from collections.abc import Iterator

from paravent.rules.budget.body import ZONES
from paravent.rules.budget.fighter import Fighter
from paravent.rules.budget.gear import LASER, SCOPE_NAMES, Armour, Gear, Shield, Weapon, gear_label, is_supplied
from paravent.rules.budget.schools import (
    metres,
)
from paravent.rules.budget.sheet_forms import armour_form, roll_form, shield_form, weapon_form
from paravent.rules.core.blocks import (
    Figure,
    Row,
)
from paravent.rules.core.commands import command
from paravent.rules.core.explained import Explained
from paravent.rules.core.forms import Action
from paravent.rules.core.text import Label, Text, joined

EDIT, REMOVE = Text("Edit…"), Text("Remove")


def weapon_row(fighter: Fighter, weapon: Weapon) -> Row:
    label, actions = gear_label(weapon), _gear_actions(fighter, "weapons", weapon)
    if weapon.counts_bullets and weapon.fired:
        actions.insert(
            1, Action(Text("Reload##budget"), command("budget.refill", character=fighter.id, name=weapon.name))
        )
    roll = Action(Text("Roll"), form=roll_form, args=(fighter.id, weapon.name))
    details = joined([*_weapon_details(weapon, fighter.rested), _supplied(fighter, weapon)])
    why = Explained(notes=(fighter.budget.equation(), joined([Text("PR {value}", value=weapon.precision), details])))
    figure = Figure(label, formula_text(fighter.total, weapon.precision), why, roll)
    return Row(label, details, None, figure, None, tuple(actions))


def formula_text(dice: int, bonus: int) -> Text:
    return Text("{count}D6{bonus}##budget", count=dice, bonus=Text("{value:+}", value=bonus) if bonus else "")


def protection_row(fighter: Fighter, item: Shield | Armour) -> Row:
    details: list[Label]
    if isinstance(item, Armour):
        section, verb = "armour", "budget.set_armour"
        covers = joined((Text("{what:lower}", what=ZONES[location].label) for location in item.covers), ", ")
        details = [Text("PA {points}, {chance} %", points=item.points, chance=item.chance), covers]
    else:
        section, verb = "shields", "budget.set_shield"
        details = [Text("{value:+} to be hit in melee", value=item.bonus)]
    details += ["" if item.worn else Text("not worn"), _supplied(fighter, item)]
    wear = command(verb, character=fighter.id, name=item.name, replaces=item.name, worn=not item.worn)
    actions = _gear_actions(fighter, section, item)
    actions.insert(1, Action(Text("Take off") if item.worn else Text("Put on"), wear))
    return Row(gear_label(item), joined(details), actions=tuple(actions))


def _gear_actions(fighter: Fighter, section: str, item: Gear) -> list[Action]:
    form = {"weapons": weapon_form, "shields": shield_form, "armour": armour_form}[section]
    remove = Action(REMOVE, command("budget.remove_gear", character=fighter.id, section=section, name=item.name))
    owned = item in getattr(fighter.sheet, section)
    return [Action(EDIT, form=form, args=(fighter.id, item.name)), *([remove] if owned else [])]


def _supplied(fighter: Fighter, item: Gear) -> Label:
    return Text("supplied") if is_supplied(item) and not fighter.rested else ""


def _weapon_details(weapon: Weapon, paper: bool) -> Iterator[Label]:
    if weapon.power:
        yield Text("FP {value}", value=weapon.power)
    if not weapon.melee:
        yield metres(weapon.range) if weapon.range else ""
        yield Text("burst {count}##budget", count=weapon.rate) if weapon.rate else ""
        yield Text("{count} a pull", count=weapon.per_pull) if weapon.per_pull > 1 else ""
        if weapon.magazine:
            held = str(weapon.magazine) if paper else f"{weapon.loaded}/{weapon.magazine}"
            yield Text("mag. {held}", held=held if weapon.spare is None else f"{held} +{weapon.spare}")
        yield Text("{what:lower}", what=LASER) if weapon.laser else ""
        yield Text("{what:lower}", what=SCOPE_NAMES[weapon.scope]) if weapon.scope != "none" else ""
    yield Text("save −{value}", value=weapon.save_penalty) if weapon.save_penalty else ""
    yield Text("{value} cm##budget", value=weapon.length) if weapon.length else ""
    yield Text("{value} kg##budget", value=weapon.weight) if weapon.weight else ""
