"""The clans' own view: rosters and the chronicle."""

from collections.abc import Iterator

from paravent.rules.budget.downtime.clans import FATES, Clan, clans, sheets_by_clan
from paravent.rules.budget.model.character import BudgetCharacter
from paravent.rules.budget.model.numbers import level_text
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Figure, LedgerLine, Row, RowList
from paravent.rules.core.systems.system import Page
from paravent.rules.core.words.text import Label, Text, fold

LEVEL = Text("Level##budget")


def clan_form(state: State, id: Id | None = None) -> Form:
    name = "" if id is None else state.read(id, Clan).name
    fields = (Field("name", Text("Name"), "text", name, public=True),)
    if id is None:
        return Form(Text("New clan"), command("budget.found_clan"), fields, Text("Create"))
    return Form(name, command("budget.rename_clan", clan=id), fields, Text("Rename"))


def member_form(state: State, id: Id, name: str = "", level: int = 0) -> Form:
    fields = (
        Field("name", Text("Name"), "text", name, hint=Text("Leave it to the app"), public=True),
        Field("level", LEVEL, "number", level),
    )
    run = command("budget.set_member", clan=id, replaces=name)
    return Form(state.read(id, Clan).name, run, fields, Text("Apply") if name else Text("Add"))


def membership_form(state: State, id: Id) -> Form:
    sheet = state.read(id, BudgetCharacter)
    known = choices((clan.name, clan.name) for clan in sorted(clans(state), key=lambda clan: fold(clan.name)))
    fields = (
        Field("clan", Text("Clan"), "suggest", sheet.clan, known, Text("Pick one, or type your own"), public=True),
        Field("level", LEVEL, "number", sheet.clan_level),
    )
    return Form(sheet.name, command("budget.join_clan", character=id), fields, Text("Apply"))


def _rows(clan: Clan, sheets: list[BudgetCharacter]) -> Iterator[tuple[int, Row]]:
    def row(name: str, detail: Label, level: int, *actions: Action) -> tuple[int, Row]:
        rank = Figure(LEVEL, Text("L{level}##clan", level=level), action=actions[0])
        return -level, Row(name, detail, figure=rank, actions=actions)

    for sheet in sheets:
        detail = Text("Player character##clan") if sheet.is_played else Text("Has a sheet")
        edit = Action(Text("Edit…"), form=membership_form, args=(sheet.id,))
        leave = Action(Text("Leaves##clan"), command("budget.join_clan", character=sheet.id))
        yield row(sheet.name, detail, sheet.clan_level, edit, leave)
    for member in clan.members:
        lose = command("budget.lose_member", clan=clan.id, name=member.name)
        yield row(
            member.name,
            "",
            member.level,
            Action(Text("Edit…"), form=member_form, args=(clan.id, member.name, member.level)),
            Action(Text("Give a sheet"), command("budget.write_up", clan=clan.id, name=member.name)),
            Action(Text("Leaves##clan"), lose),
            Action(Text("Dies##clan"), lose.using(fate="dies")),
        )


def _roster(clan: Clan, sheets: list[BudgetCharacter]) -> RowList:
    rows = tuple(
        row for _, row in sorted(_rows(clan, sheets), key=lambda ranked: (ranked[0], fold(str(ranked[1].name))))
    )
    actions = (
        Action(Text("Add an NPC"), form=member_form, args=(clan.id,)),
        Action(Text("Rename"), form=clan_form, args=(clan.id,), place="menu"),
        Action(Text("Disband"), command("budget.delete_clan", clan=clan.id), place="menu"),
    )
    title = Text("{clan} · {count} {count:member|members}", clan=clan.name, count=len(rows))
    return RowList(title, rows, actions, columns=2)


def page(state: State) -> Page:
    known, sheets = clans(state), sheets_by_clan(state)
    chronicle = [
        LedgerLine(
            each.minutes, FATES[each.fate].using(name=each.name, clan=clan.name), level_text(each.level), each.level > 2
        )
        for clan in known
        for each in clan.chronicle
    ]
    actions = [Action(Text("New clan"), form=clan_form, key="C", place="bar" if known else "main")]
    # Imported sheets may name a clan that the campaign does not have yet.
    for key in sorted(sheets.keys() - {fold(clan.name) for clan in known})[:3]:
        name = sheets[key][0].clan
        actions.append(Action(Text("Create {name}", name=name), command("budget.found_clan", name=name)))
    if known:
        actions += [
            Action(Text("Thirty days"), command("clock.advance", days=30), key="M", unattended=True),
            Action(Text("Next day##budget"), command("clock.advance", days=1), key="N", place="main"),
        ]
    return Page(
        tuple(_roster(clan, sheets.get(fold(clan.name), [])) for clan in known),
        tuple(actions),
        tuple(sorted(chronicle, key=lambda line: line.minutes or 0)),
        Text("Found a clan. Each day that the clock passes, a roll brings it NPCs or takes one away."),
    )
