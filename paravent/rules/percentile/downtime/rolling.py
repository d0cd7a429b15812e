"""Rolling characteristics: an investigator's by the rules, a creature's by its own dice."""

from paravent.rules.core.campaign.character_rules import edit_sheet
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.words.formula import Formula
from paravent.rules.core.words.text import Text, change_text
from paravent.rules.percentile.model.character import ROLL_COPIES, Investigator
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, Roll
from paravent.rules.percentile.model.fighter import Fighter
from paravent.rules.percentile.rolls.dice import dice_question, spelt_out

_USUAL = {
    name: Roll(Formula((6, 6), 6) if name in ("size", "intelligence", "education") else Formula((6, 6, 6)))
    for name in CHARACTERISTICS
}


@rule("percentile.roll_values")
def roll_values(table: Table, character: Id) -> None:
    sheet = edit_sheet(table, character, Investigator, Text("Roll the characteristics"))
    sheet.keep_changed_sanity()
    sheet.rolled = True
    table.note(table.title)
    _roll(table, sheet, sheet.rolls or _USUAL)


@rule("percentile.roll_copies")
def roll_copies(table: Table, character: Id, value: bool) -> None:
    edit_sheet(table, character, Investigator, ROLL_COPIES).rolls_copies = value


def roll_copy(table: Table, copy: Id) -> None:
    if (sheet := table.edit(copy, Investigator)).rolls_copies:
        with table.secretly():
            _roll(table, sheet, sheet.rolls)


def _roll(table: Table, sheet: Investigator, rolls: dict[str, Roll]) -> None:
    for name, (formula, times) in rolls.items():
        label = CHARACTERISTICS[name]
        faces = table.roll(dice_question(name, label, Fighter.seen(table, sheet.id), formula)).addends
        score, spelt = min(times * formula.total(faces), 9999), spelt_out(formula, faces)
        reason = Text("{parts} × 5", parts=spelt) if times == 5 else Text("{parts} × {times}", parts=spelt, times=times)
        change = Text("{who}: {what}", who=sheet.who, what=change_text(label, sheet.values[name], score))
        table.note(change, spelt if times == 1 else reason)
        setattr(sheet.values, name, score)
