"""Features: assets, flaws, powers, spells and abilities, and what using one does."""

from collections.abc import Sequence

from paravent.rules.core.campaign.combatant_rules import offer_to_reveal
from paravent.rules.core.effects.reserves import shift_reserve, throw_formula
from paravent.rules.core.effects.targets import effect_rules
from paravent.rules.core.effects.wording import reserve_label
from paravent.rules.core.holdings.belongings import owned
from paravent.rules.core.holdings.using import bestow, offered_reserves
from paravent.rules.core.kit.items import ItemList
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import FORCE, Action, Choice, Field, Form, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Character, Id
from paravent.rules.core.state.items import Feature, Modifier, Quantity
from paravent.rules.core.state.world import State
from paravent.rules.core.words.clock import DAY
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.formula import parse
from paravent.rules.core.words.text import Label, Text, change_text, joined


def _tests(state: State, sheet: Character) -> tuple[Choice, ...]:
    return choices({"": Text("No test"), **effect_rules(sheet.system).tests(state, sheet)})


FEATURES = ItemList(
    Character,
    "features",
    Feature,
    Text("Add a feature"),
    command("feature.set"),
    command("feature.remove"),
    None,
    Text("The library has ready ones, in the Prepare menu."),
    offered={"roll": _tests, "cost_in": offered_reserves, "each_round_on": offered_reserves},
).register()


def why_not_use(state: State, sheet: Character, feature: Feature) -> Text | None:
    if feature.uses_left(state.campaign.minutes) == 0:
        line = (
            Text("{name} has no use left today.")
            if feature.per == "day"
            else Text("{name} has no use left in this fight.")
        )
        return line.using(name=feature.name)
    rules = effect_rules(sheet.system)
    reserves, cost = rules.reserves(state, sheet.id), parse(feature.cost or "0")
    key = feature.cost_in or next(iter(reserves), "")
    left = rules.left(state, sheet.id, key) if key in reserves else None
    if cost and left is not None and left < (least := cost.total([1] * len(cost.dice))):
        line = Text("{who} has {left} in {reserve:lower}, and needs {cost}.", who=sheet.who, left=left, cost=least)
        return line.using(reserve=reserves[key])
    return None


@rule("feature.use")
def use(
    table: Table, character: Id, name: str, targets: list[Id] | None = None, modifier: Modifier = 0, force: bool = False
) -> None:
    """Pays, rolls the test, then the dice. Without `targets`, what it gives goes to its owner."""
    sheet = table.edit(character, Character)
    feature: Feature = owned(sheet, "features", name)
    aimed = list(dict.fromkeys(targets or ()))
    title = Text("{who} uses {spell}##feature", who=sheet.who, spell=feature.name)
    table.title = title
    table.forbid(why_not_use(table, sheet, feature), force)
    if feature.deed == "damage" and feature.formula and not aimed:
        raise Refused(Text("Pick at least one combatant."))
    with table.secretly(feature.secret or table.any_hidden(character, *aimed)):
        reasons = [joined([feature.text])] * bool(feature.text) + _count_use(table, sheet, feature)
        table.note(title, *reasons, subject=character, public_from="word")
        if feature.cost and (cost := parse(feature.cost)):
            paid = throw_formula(
                table, character, cost, Text("{who}: cost of {spell}", who=sheet.who, spell=feature.name)
            )
            shift_reserve(table, character, feature.cost_in, -abs(paid))
        if _passes(table, sheet, feature, modifier):
            _take_effect(table, sheet, feature, aimed or [character], title)
    table.title = title
    if not feature.secret and table.any_hidden(character):
        offer_to_reveal(table, character)


def _count_use(table: Table, sheet: Character, feature: Feature) -> list[Text]:
    """Uses per fight are only counted in one."""
    left = feature.uses_left(table.campaign.minutes)
    if left is None or (feature.per == "fight" and not (table.fight and table.fight.find(sheet.id))):
        return []
    feature.used, feature.used_on = (feature.uses or 0) - max(0, left - 1), table.campaign.minutes // DAY
    return [change_text(Text("Uses left"), left, max(0, left - 1))]


def _passes(table: Table, sheet: Character, feature: Feature, modifier: int) -> bool:
    rules = effect_rules(sheet.system)
    if not feature.roll:
        return True
    if feature.roll not in rules.tests(table, sheet):
        raise Refused(
            Text(
                "{name} asks for a test that {who} cannot take: “{key}”.",
                name=feature.name,
                who=sheet.who,
                key=feature.roll,
            )
        )
    return rules.test(table, sheet.id, feature.roll, modifier)


def _take_effect(table: Table, sheet: Character, feature: Feature, targets: list[Id], title: Text) -> None:
    if feature.formula and (formula := parse(feature.formula)):
        total = max(0, throw_formula(table, sheet.id, formula, title))
        for id in targets if feature.deed != "nothing" else ():
            shift_reserve(table, id, "", total if feature.deed == "heal" else -total)
    bestow(table, feature, targets)


@rule("feature.set_uses")
def set_uses(table: Table, character: Id, name: str, value: Quantity) -> None:
    """How many are left."""
    sheet = table.edit(character, Character)
    feature: Feature = owned(sheet, "features", name)
    before = feature.uses_left(table.campaign.minutes) or 0
    feature.used, feature.used_on = max(0, (feature.uses or 0) - value), table.campaign.minutes // DAY
    table.title = Text("{who}: {what}", who=sheet.who, what=feature.name)
    table.note(table.title, change_text(Text("Uses left"), before, feature.uses_left(table.campaign.minutes) or 0))


def use_form(state: State, id: Id, name: str, selected: Sequence[Id] = ()) -> Form:
    sheet = state.character(id)
    feature: Feature = owned(sheet, "features", name)
    fields = [Field("modifier", Text("Modifier##plug-in"), "number", hint="0", signed=True)] * bool(feature.roll)
    if feature.lasts != "always" or (feature.formula and feature.deed != "nothing"):
        fight = state.fight
        among = (
            [place.id for place in fight.combatants]
            if fight and fight.find(id)
            else [each.id for each in (*state.party(), *state.listed("character"))]
        )
        offered = choices((each, state.summaries()[each].name) for each in dict.fromkeys([id, *among]))
        is_hostile = (
            feature.deed == "damage"
            or sum(each.amount for each in feature.effects if not each.against) < 0
            or feature.each_round.lstrip()[:1] in ("-", "−")
        )
        chosen = [each for each in selected if each != id] if is_hostile else [id]
        fields.insert(0, Field("targets", Text("On whom"), "many", chosen, offered, aimed=True))
    run = command("feature.use", character=id, name=feature.name)
    return Form(
        Text("{who} uses {spell}##feature", who=sheet.name, spell=feature.name), run, (*fields, FORCE), Text("Use")
    )


def use_action(sheet: Character, feature: Feature, selected: Sequence[Id] = ()) -> Action:
    return Action(feature.name, form=use_form, args=(sheet.id, feature.name, tuple(selected)))


def terms_of(state: State, sheet: Character, feature: Feature) -> list[Label]:
    """What using it takes and gives, as in "Test: Occult", "2D6 damage" and "1 a day"."""
    rules, parts = effect_rules(sheet.system), list[Label]()
    if feature.cost:
        reserve = reserve_label(rules.reserves(state, sheet.id), feature.cost_in)
        parts.append(Text("Cost: {cost} ({reserve:lower})", cost=feature.cost.upper(), reserve=reserve))
    if feature.roll:
        parts.append(Text("Test: {skill}##feature", skill=rules.tests(state, sheet).get(feature.roll, feature.roll)))
    if feature.formula:
        deeds = {"damage": Text("{dice} damage##feature"), "heal": Text("Heals {dice}")}
        parts.append(
            deeds[feature.deed].using(dice=feature.formula.upper())
            if feature.deed in deeds
            else feature.formula.upper()
        )
    if feature.uses:
        parts.append(
            (Text("{count} a day") if feature.per == "day" else Text("{count} a fight")).using(count=feature.uses)
        )
    return parts
