"""The experience tracker: what each character can afford, the shop, and the ledger."""

from paravent.rules.core.effects.targets import effects_field
from paravent.rules.core.kit.items import PICK_OR_TYPE
from paravent.rules.core.kit.ledger import BY_HAND
from paravent.rules.core.party.members import present
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import FORCE, Action, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Figure, LedgerLine, Row, RowList
from paravent.rules.core.words.text import Text, joined
from paravent.rules.step.downtime.editing import NAME, attribute_field, talent_choices
from paravent.rules.step.downtime.experience import Purchase, Ware, gain_text, xp_text
from paravent.rules.step.model.attributes import attribute_label, usual_attribute
from paravent.rules.step.model.character import LedgerEntry, StepCharacter
from paravent.rules.step.model.ladder import LARGEST_DIE
from paravent.rules.step.model.numbers import LEAST_AWARD, MOST_AWARD, MOST_BONUS


def _wares(state: State, sheet: StepCharacter) -> list[Purchase]:
    attributes = [Purchase.of(sheet, "attribute", name) for name in sheet.attribute_names(state)]
    return attributes + [Purchase.of(sheet, "talent", talent.name) for talent in sheet.talents]


def purse(state: State, sheet: StepCharacter) -> RowList:
    kinds = [ware.kind for ware in _wares(state, sheet) if not ware.why_not(state, sheet)]
    affords = Text(
        "can raise {a} {a:attribute|attributes}, {t} {t:talent|talents}",
        a=kinds.count("attribute"),
        t=kinds.count("talent"),
    )
    balance = Figure(Text("To spend"), xp_text(sheet.xp), None, Action(BY_HAND, form=xp_form, args=(sheet.id,)))
    return RowList(Text("Experience"), (Row(Text("To spend"), affords if kinds else "", figure=balance),))


def shelves(state: State, sheet: StepCharacter) -> list[RowList]:
    def row(ware: Purchase) -> Row:
        run = command("step.buy", character=sheet.id, kind=ware.kind, name=ware.name)
        why_not, at_top = ware.why_not(state, sheet), ware.before == LARGEST_DIE
        anyway = (Action(Text("Buy anyway"), run.using(force=True)),) if why_not and not at_top else ()
        button = Action(xp_text(ware.cost(state)), run, why_not=why_not)
        detail = "D20" if at_top else joined([ware.change, gain_text(state, *ware.dice(sheet))])
        return Row(ware.label, detail, actions=anyway, button=button)

    def novelty(label: Text, ware: Purchase) -> Row:
        button = Action(xp_text(ware.cost(state)), form=novelty_form, args=(sheet.id, ware.kind))
        why_not = ware.why_not(state, sheet)
        anyway = (button._replace(label=Text("Buy anyway")),) if why_not else ()
        gain = gain_text(state, *ware.dice(sheet)) if ware.kind == "talent" else None
        detail = joined([attribute_label(usual_attribute(ware.name)), gain]) if gain else ""
        return Row(label, detail, actions=anyway, button=button._replace(why_not=why_not))

    wares = _wares(state, sheet)
    new = (
        novelty(Text("A new talent at D4"), Purchase("talent", "")),
        novelty(Text("An asset"), Purchase("asset", "")),
    )
    return [
        RowList(
            Text("{who}: {what:lower}", who=sheet.name, what=Text("Attributes")),
            tuple(row(ware) for ware in wares if ware.kind == "attribute"),
        ),
        RowList(
            Text("{who}: {what:lower}", who=sheet.name, what=Text("Talents and assets")),
            (*(row(ware) for ware in wares if ware.kind == "talent"), *new),
        ),
    ]


def novelty_form(state: State, id: Id, kind: Ware) -> Form:
    sheet = state.read(id, StepCharacter)
    about = Field("effect", Text("Description"), "text", "", hint=Text("Optional"), public=True)
    title, fields = Text("An asset"), [NAME, about, effects_field(state, sheet)]
    if kind == "talent":
        lacking = tuple(choice for choice in talent_choices(state) if not sheet.talent(choice.value))
        named = Field("name", Text("Talent"), "suggest", "", lacking, PICK_OR_TYPE, public=True)
        title, fields = Text("A new talent at D4"), [named, attribute_field(state, sheet, "agility")]
    return Form(title, command("step.buy", character=id, kind=kind), (*fields, FORCE), Text("Buy"))


def xp_form(state: State, id: Id) -> Form:
    field = Field("value", Text("XP"), "number", state.read(id, StepCharacter).xp, signed=True)
    return Form(state.character(id).name, command("step.set_xp", character=id), (field,), Text("Apply"))


def award_form(state: State) -> Form:
    everybody = choices((each.id, each.name) for each in state.listed("character", "step"))
    low, high, most = (each.of(state) for each in (LEAST_AWARD, MOST_AWARD, MOST_BONUS))
    fields = (
        Field("amount", Text("XP ({low} to {high})", low=low, high=high), "number", (low + high) // 2, half=True),
        Field("bonus", Text("Role-play (0 to {high})", high=most), "number", 0, half=True),
        Field("adventure", Text("Adventure"), "text", "", hint=Text("Optional"), public=True),
        Field("characters", Text("Who"), "many", [each.id for each in present(state, "step")], everybody),
    )
    return Form(Text("End of adventure"), command("step.award"), fields, Text("Award##verb"))


def ledger_line(entry: LedgerEntry) -> LedgerLine:
    xp = Text("{count:+} XP", count=entry.xp)
    if entry.cause == "edit":
        return LedgerLine(entry.minutes, BY_HAND, xp)
    if entry.cause == "award":
        bonus = Text("{count} for role-play", count=entry.bonus) if entry.bonus else ""
        return LedgerLine(entry.minutes, joined([Text("End of adventure"), entry.subject]), joined([xp, bonus]))
    detail = joined([xp, Text("Overruled by the GM") if entry.overruled else ""])
    return LedgerLine(entry.minutes, Purchase(entry.cause, entry.subject, entry.before).text, detail, milestone=True)
