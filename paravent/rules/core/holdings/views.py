"""A system's sheet with what all systems share, the party's bag, and what the board offers of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from paravent.rules.core.campaign.bestiary import GEAR_SECTIONS
from paravent.rules.core.campaign.condition_rules import conditions_of
from paravent.rules.core.effects.targets import effect_rules
from paravent.rules.core.effects.wording import SECRET, duration_text, span_text
from paravent.rules.core.holdings.belongings import BELONGINGS, gear_label, packed_form
from paravent.rules.core.holdings.condition_form import condition_form
from paravent.rules.core.holdings.features import FEATURES, terms_of, use_action
from paravent.rules.core.holdings.handing import GIVE, give_form, give_money_form, has_spoils, loot_form, use_on_form
from paravent.rules.core.holdings.purse import MONEY, currency_form
from paravent.rules.core.holdings.using import does_text
from paravent.rules.core.kit.items import BAG, EDIT, ItemList
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.effect_index import openly
from paravent.rules.core.state.entities import Character, Condition, Holder, Id, keeps, kept
from paravent.rules.core.state.items import Belonging, Feature
from paravent.rules.core.state.world import Instead, State
from paravent.rules.core.systems.blocks import Block, Figure, Number, PassageList, Pips, Row, RowList, Sheet
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Text, joined, leading

BELONGINGS_TITLE, FEATURES_TITLE, CONDITIONS_TITLE = Text("Belongings"), Text("Features"), Text("Conditions##sheet")
UNIT_OF_MONEY = Text("Unit of money…")
_HIDDEN, _PURSES = Text("Hidden from players##state"), Text("Purses")


def full_sheet(state: State, id: Id) -> Sheet:
    """For the GM, in the window."""
    return completed(state, id, system(state.character(id).system).sheet(state, id))


def completed(state: State, id: Id, own: Sheet) -> Sheet:
    """`full_sheet`, from the system's own."""
    whole = _with_holdings(state, state.character(id), own, paper=False)
    in_play_first = sorted(whole.main, key=lambda block: isinstance(block, PassageList))
    return whole._replace(main=tuple(in_play_first))


def paper_sheet(state: State, id: Id, *, gm_copy: bool = False) -> Sheet:
    """Lasting conditions are listed, but left out of the figures. Secrets are on the GM's copy alone."""
    sheet = state.character(id) if gm_copy else openly(state.character(id))
    rested = replace(sheet, conditions=[]) if kept(sheet, "conditions") else sheet
    state = state if rested is state.character(id) else Instead(state, rested)
    return _with_holdings(state, sheet, system(sheet.system).sheet(state, id, paper=True), paper=True)


def _with_holdings(state: State, sheet: Character, own: Sheet, paper: bool) -> Sheet:
    """On paper, a list with nothing in it takes no room, but for the belongings that a player will write in."""
    main, side = ([_with_gear_effects(state, sheet, block) for block in column] for column in (own.main, own.side))
    if keeps(sheet, "features") and (sheet.features or not paper):
        rows = tuple(_feature_row(state, sheet, each) for each in sheet.features)
        if paper:
            main.append(RowList(FEATURES_TITLE, tuple(map(_printed_feature, rows, sheet.features))))
        else:
            main.append(RowList(FEATURES_TITLE, rows, (FEATURES.add_action(sheet.id),)))
    if keeps(sheet, "belongings"):
        main.append(belongings_block(state, sheet))
    if keeps(sheet, "conditions") and ((block := _conditions_block(state, sheet, paper)).rows or not paper):
        side.insert(min(1, len(side)), block)
    return own._replace(main=tuple(main), side=tuple(side))


def _with_gear_effects(state: State, sheet: Character, block: Block) -> Block:
    """The row of a weapon or of a trait says its effects, and gear can be handed over."""
    if not isinstance(block, RowList):
        return block

    def row(own: Row) -> Row:
        edit = next((each for each in own.actions if isinstance(getattr(each.form, "__self__", None), ItemList)), None)
        if edit is None or len(edit.args) < 2:
            return own
        section = edit.form.__self__.section  # type: ignore[union-attr]
        if (item := next((each for each in getattr(sheet, section) if each.name == edit.args[1]), None)) is None:
            return own
        if section in GEAR_SECTIONS and effect_rules(sheet.system).can_be_taken(item):
            give = Action(GIVE, form=give_form, args=(sheet.id, item.name, section))
            own = own._replace(actions=(*own.actions[:-1], give, own.actions[-1]))
        return own._replace(detail=joined([own.detail, does_text(state, sheet, item)])) if item.effects else own

    return block._replace(rows=tuple(map(row, block.rows)))


def belongings_block(state: State, holder: Holder) -> RowList:
    """With its money. The campaign's is the party's bag."""
    rows = [_belonging_row(state, holder, each) for each in holder.belongings]
    if keeps(holder, "money"):
        rows.insert(0, _money_row(state, holder))
    title = BELONGINGS_TITLE if isinstance(holder, Character) else BAG
    return RowList(title, tuple(rows), (BELONGINGS.add_action(holder.id),), spare_rows=2)


def party_blocks(state: State) -> list[RowList]:
    """The common bag, then what each member has in their purse."""
    members = (each for each in map(state.sound, (who.id for who in state.party())) if isinstance(each, Character))
    purses = tuple(_money_row(state, each)._replace(name=each.name) for each in members if keeps(each, "money"))
    return [belongings_block(state, state.campaign), *[RowList(_in_unit(state, _PURSES), purses)] * bool(purses)]


def _in_unit(state: State, label: Text) -> Text:
    return Text("{label} ({value})", label=label, value=unit) if (unit := state.campaign.currency) else label


def _money_row(state: State, holder: Holder) -> Row:
    label, written = _in_unit(state, MONEY), f"{holder.money:.2f}".removesuffix(".00").replace("-", "−")
    debt, pay = Text("In debt") if holder.money < 0 else None, command("money.set", character=holder.id)
    purse = Number(MONEY, int(holder.money), pay, warning=debt, text=written, is_stock=True)
    give, unit = Action(GIVE, form=give_money_form, args=(holder.id,)), Action(UNIT_OF_MONEY, form=currency_form)
    return Row(label, pips=purse, warning=debt, actions=(give, unit))


def _belonging_row(state: State, holder: Holder, item: Belonging) -> Row:
    this, label = {"character": holder.id, "name": item.name}, gear_label(item)
    is_personal, none_left = isinstance(holder, Character), None if item.quantity else Text("None left")
    fed = next(
        (each.label for each in getattr(holder, "weapons", ()) if item.feeds and each.name == item.feeds), item.feeds
    )
    away = is_personal and not item.in_use
    detail: list[Label] = [does_text(state, holder, item), Text("For {weapon}", weapon=fed) if fed else ""]
    detail += [Text("Put away##state") if away else "", _HIDDEN if item.secret else ""]
    use = Action(Text("Use one"), command("belonging.use", **this), why_not=none_left)
    toggle = Action(Text("Take out") if away else Text("Put away"), command("belonging.set_in_use", **this, value=away))
    give = Action(GIVE, form=give_form, args=(holder.id, item.name), why_not=none_left)
    use_on = Action(Text("Use on somebody…"), form=use_on_form, args=(holder.id, item.name), why_not=none_left)
    uses = [*[use] * is_personal, use_on] if item.does_something_once_used else [use]
    actions = BELONGINGS.actions(holder, item, *uses, *[toggle] * is_personal, give)
    if item.gear:
        actions = (Action(EDIT, form=packed_form, args=(holder.id, item.name)), give, actions[-1])
    is_spent = (
        is_personal
        and bool(item.quantity)
        and not item.gear
        and (item.does_something_once_used or (item.quantity > 1 and not item.feeds))
    )
    return Row(
        label,
        leading(item.note, *detail),
        Number(Text("Quantity"), item.quantity, command("belonging.set_quantity", **this), is_stock=True),
        actions=actions,
        button=use if is_spent else None,
    )


def _feature_row(state: State, sheet: Character, feature: Feature) -> Row:
    detail: list[Label] = [
        does_text(state, sheet, feature),
        *terms_of(state, sheet, feature),
        _HIDDEN if feature.secret else "",
    ]
    left, set_left = (
        feature.uses_left(state.campaign.minutes),
        command("feature.set_uses", character=sheet.id, name=feature.name),
    )
    use = use_action(sheet, feature)._replace(label=Text("Use")) if feature.can_be_used else None
    return Row(
        feature.name,
        leading(feature.text, *detail),
        None if left is None else Number(Text("Uses left"), left, set_left),
        actions=FEATURES.actions(sheet, feature),
        button=use,
    )


def _printed_feature(row: Row, feature: Feature) -> Row:
    """Only the GM changes it. Its uses are dots to fill in with a pencil, if they are few."""
    return Row(row.name, row.detail, Pips("", 0, feature.uses) if feature.uses and feature.uses <= 6 else None)


def _conditions_block(state: State, sheet: Character, paper: bool) -> RowList:
    fight = state.fight.id if not paper and state.fight and state.fight.find(sheet.id) else None
    held = [each for each in sheet.conditions if each.fight is None] if paper else conditions_of(state, sheet.id)

    def row(each: Condition) -> Row:
        edit = Action(EDIT, form=condition_form, args=(fight, (sheet.id,), each.name))
        end = Action(Text("End##condition"), command("condition.end", character=sheet.id, name=each.name))
        label = system(sheet.system).fight.condition_label(each.name)
        return Row(label, condition_text(state, sheet, each), actions=(edit, end))

    add = Action(Text("Add a condition"), form=condition_form, args=(fight, (sheet.id,)))
    return RowList(CONDITIONS_TITLE, tuple(map(row, held)), () if paper else (add,))


def condition_text(state: State, sheet: Character, held: Condition) -> Text:
    return joined([does_text(state, sheet, held), duration_text(state, held), _HIDDEN if held.secret else ""])


def lasting_conditions(state: State, id: Id) -> list[Figure]:
    """Those that outlast a fight, each with the time that it has left."""
    sheet = state.character(id)
    return [
        Figure(
            system(sheet.system).fight.condition_label(held.name),
            joined([span_text(held.minutes) if held.minutes else Text("Lasting"), SECRET if held.secret else ""]),
            Explained(notes=(condition_text(state, sheet, held),)),
        )
        for held in kept(sheet, "conditions")
        if held.fight is None
    ]


def held_things(holder: Holder) -> Iterator[tuple[Label, str, Action]]:
    """For a search: each belonging and feature, its text, and what one most likely wants of it."""
    for item in kept(holder, "belongings"):
        form = packed_form if item.gear else BELONGINGS.form
        yield gear_label(item), item.note, Action(EDIT, form=form, args=(holder.id, item.name))
    if isinstance(holder, Character):
        for each in kept(holder, "features"):
            edit = Action(EDIT, form=FEATURES.form, args=(holder.id, each.name))
            yield each.name, each.text, use_action(holder, each) if each.can_be_used else edit


def feature_actions(state: State, actor: Id, selected: Sequence[Id]) -> list[Action]:
    """What the one acting can use: its features, then the belongings that give something once used."""
    sheet = state.character(actor)
    found = [use_action(sheet, each, selected) for each in kept(sheet, "features") if each.can_be_used]
    for item in (each for each in kept(sheet, "belongings") if each.quantity and each.does_something_once_used):
        found.append(Action(item.name, command("belonging.use", character=actor, name=item.name)))
    return found


def feature_notes(state: State, id: Id) -> list[tuple[Label, Text]]:
    """Each feature and what it does, for a GM who has the board before them and not the sheet."""
    sheet = state.character(id)
    return [(each.name, _noted(_feature_row(state, sheet, each))) for each in kept(sheet, "features")]


def action_notes(state: State, actor: Id, name: Label) -> list[Text]:
    """What one of `feature_actions` does, and how many are left."""
    sheet = state.character(actor)
    rows = [_feature_row(state, sheet, each) for each in kept(sheet, "features") if each.name == name]
    rows += [_belonging_row(state, sheet, each) for each in kept(sheet, "belongings") if each.name == name]
    return list(map(_noted, rows))


def _noted(row: Row) -> Text:
    left = Text("{who}: {what}", who=row.pips.label, what=row.pips.value) if isinstance(row.pips, Number) else ""
    return joined([row.detail, left])


def loot_action(state: State, encounter: Id, selected: Sequence[Id]) -> Action | None:
    """For the fallen among those selected, or for every fallen foe once the fight has ended."""
    fight = state.encounter(encounter)
    rules = system(fight.system).fight

    def fallen(ids: Iterable[Id]) -> tuple[Id, ...]:
        return tuple(id for id in ids if state.remembered(rules.standing, encounter, id).out and has_spoils(state, id))

    found = fallen(selected) or (
        fight.status == "ended" and fallen(each.id for each in fight.combatants if each.side == "foes")
    )
    return Action(Text("Loot…"), form=loot_form, args=(found,)) if found else None
