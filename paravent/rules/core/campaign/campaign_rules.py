"""Commands on the campaign as a whole: its name, clock, switches and players' screen."""

from typing import Annotated, Any, Literal

from paravent.rules.core.campaign.condition_rules import Count, pass_time
from paravent.rules.core.campaign.names import required_name
from paravent.rules.core.house.house_rules import amend
from paravent.rules.core.play.commands import rule
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import CalendarDate, DayOfMonth, Decider, Month, Side, Year
from paravent.rules.core.state.records import LARGEST, Between
from paravent.rules.core.systems.registry import find_system, system, system_ids
from paravent.rules.core.words.clock import DAY, HOUR, MONTHS, date_text, time_text
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

SIDE_NAMES: dict[Side, Text] = {"party": Text("Party"), "foes": Text("Foes")}
DECIDER_NAMES: dict[Decider, Text] = {"ask": Text("Ask me"), "auto": Text("Decide for me")}
DUE = Text("Due meanwhile")


@rule("campaign.rename")
def rename(table: Table, name: str) -> None:
    table.title = Text("Rename the campaign")
    table.edit_campaign().name = required_name(name)


def move_clock(table: Table, minutes: int) -> None:
    if minutes > LARGEST:
        raise Refused(Text("The clock cannot go that far."))
    campaign = table.edit_campaign()
    if minutes != campaign.minutes:
        before, campaign.minutes = campaign.minutes, minutes
        if campaign.fight is None:
            campaign.spotlight = []
        table.note(Text("The clock moves to {time}", time=time_text(minutes)))
        concerned = list(filter(None, map(find_system, table.systems() if minutes > before else ())))
        if due := [line for rules in concerned for line in rules.due(table, before, minutes)]:
            table.note(DUE, *due)
        for rules in concerned:
            rules.time_passes(table, before, minutes)
        if minutes > before:
            pass_time(table, before, minutes)


@rule("clock.advance")
def advance_clock(table: Table, days: Count = 0, hours: Count = 0, minutes: Count = 0) -> None:
    table.title = Text("Advance the clock")
    move_clock(table, table.campaign.minutes + days * DAY + hours * HOUR + minutes)


@rule("clock.set")
def set_clock(
    table: Table,
    day: Annotated[int, Between(1, 100_000)],
    hour: Annotated[int, Between(0, 23)] = 0,
    minute: Annotated[int, Between(0, 59)] = 0,
) -> None:
    table.title = Text("Set the clock")
    move_clock(table, (day - 1) * DAY + hour * HOUR + minute)


@rule("clock.calendar")
def set_calendar(table: Table, year: Year | None = None, month: Month = 1, day: DayOfMonth = 1) -> None:
    """The date of day 1. Without a year, days are numbered again."""
    table.title = Text("Set the calendar")
    if year is None:
        table.edit_campaign().first_day = None
        return
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    if day > (last := (31, 28 + is_leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]):
        raise Refused(Text("{month} {year} has only {count} days.", month=MONTHS[month - 1], year=year, count=last))
    table.edit_campaign().first_day = CalendarDate(year=year, month=month, day=day)
    table.note(Text("Day 1 is {date}", date=date_text(year, month, day)))


@rule("campaign.switches")
def set_switches(table: Table, on: list[str], of: str = "") -> None:
    """Turns on the switches named, and turns off the others `of` that system, or of every one installed."""
    table.title = Text("Change the house rules")
    switches = {switch.id: switch for id in ([of] if of else system_ids()) for switch in system(id).switches}
    for id in on:
        if id not in switches:
            raise Refused(Text("“{value}” is not one of: {words}", value=id, words=list(switches)))
    for id, switch in switches.items():
        if table.is_on(switch) != (id in on):
            table.edit_campaign().switches[id] = id in on
            line = Text("House rule on: {rule}") if id in on else Text("House rule off: {rule}")
            table.note(line.using(rule=switch.label))


@rule("campaign.house_rules")
def set_house_rules(table: Table, of: str, values: dict[str, Any]) -> None:
    """Sets switches and supplied values `of` one system, by key. A null puts the default back."""
    amend(table, system(of), values)


@rule("campaign.decider")
def set_decider(table: Table, side: Side, decider: Decider) -> None:
    table.title = Text("{side}: {decider:lower}", side=SIDE_NAMES[side], decider=DECIDER_NAMES[decider])
    table.edit_campaign().deciders[side] = decider


@rule("campaign.backdrop")
def set_backdrop(table: Table, backdrop: Literal["party", "title", "picture"], picture: str = "") -> None:
    table.title = Text("Change the players’ screen")
    campaign = table.edit_campaign()
    campaign.backdrop, campaign.picture, campaign.handout = backdrop, picture or campaign.picture, None
    if campaign.fight is None:
        campaign.spotlight = []
    if backdrop == "picture" and not campaign.picture:
        raise Refused(Text("There is no picture to show yet."))
