"""The lists that every system's sheet shares, as paper tells them from the system's own blocks."""

from collections.abc import Callable, Iterator

from paravent.rules.core.effects.wording import duration_text
from paravent.rules.core.holdings.using import does_text
from paravent.rules.core.holdings.views import BELONGINGS_TITLE, CONDITIONS_TITLE, FEATURES_TITLE, paper_sheet
from paravent.rules.core.kit.items import EDIT, REMOVE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action, Field, Form, choices
from paravent.rules.core.state.effect_index import item_sections, openly, openly_held
from paravent.rules.core.state.entities import Character, Id, keeps, kept
from paravent.rules.core.state.items import Belonging, Feature
from paravent.rules.core.state.records import plain
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Block, Number, Row, RowList, Sheet
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.text import Text, joined, leading

_TITLES = (CONDITIONS_TITLE, FEATURES_TITLE, BELONGINGS_TITLE)
_FIGURES = ("modifier", "exposure", "effects", "each_round", "each_round_on")


def is_holding(block: Block) -> bool:
    """A plug-in's own list may have the same words for a title."""
    return any(block.title is title for title in _TITLES)


def holdings_apart(sheet: Sheet) -> tuple[Sheet, list[RowList]]:
    """The system's own blocks; then its conditions, features and belongings."""
    main, side = (tuple(block for block in column if not is_holding(block)) for column in (sheet.main, sheet.side))
    lists = [block for block in (*sheet.main, *sheet.side) if isinstance(block, RowList)]
    return sheet._replace(main=main, side=side), [block for title in _TITLES for block in lists if block.title is title]


def fillable_sheet(state: State, id: Id) -> Sheet:
    """The printed one, where features and conditions can also be written in and struck out."""
    sheet, character = paper_sheet(state, id), openly(state.character(id))
    own, printed = holdings_apart(sheet)
    rows = {block.title: block.rows for block in printed}

    def listed(title: Text, names: list[str], form: Callable[..., Form], drop: str) -> RowList:
        def row(shown: Row, name: str) -> Row:
            remove = Action(REMOVE, command(drop, character=id, name=name))
            return Row(shown.name, shown.detail, actions=(Action(EDIT, form=form, args=(id, name)), remove))

        return RowList(title, tuple(map(row, rows.get(title, ()), names)), (Action(title, form=form, args=(id,)),))

    lists = []
    if lasting := [each.name for each in kept(character, "conditions") if each.fight is None]:
        lists.append(listed(CONDITIONS_TITLE, lasting, _condition_line, "condition.end"))
    if keeps(character, "features"):
        names = [each.name for each in character.features]
        lists.append(listed(FEATURES_TITLE, names, _feature_line, "feature.remove"))
    lists += [block for block in printed if block.title is BELONGINGS_TITLE]
    return own._replace(main=(*own.main, *lists))


def _feature_line(state: State, id: Id, name: str = "") -> Form:
    """What a feature does is for the GM to say."""
    fields = Field("name", Text("Name"), "text", name), Field("text", Text("Description"), "text", None)
    return Form(FEATURES_TITLE, command("feature.set", character=id, replaces=name), fields, EDIT)


def _condition_line(state: State, id: Id, name: str = "") -> Form:
    """One that is only renamed keeps its figures and its time."""
    sheet, give = state.character(id), command("condition.give", character=id, replaces=name)
    rules = system(sheet.system).fight
    known = choices({key: rules.condition_label(key) for key in rules.conditions})
    fields = [Field("name", Text("Name"), "suggest", name, known)]
    if held := next((plain(each) for each in sheet.conditions if each.name == name), None):
        give = give.using(**{key: held[key] for key in _FIGURES}, minutes=held["minutes"] or 0)
    else:
        fields += [Field("days", Text("Days"), "number", None), Field("hours", Text("Hours"), "number", None)]
    return Form(CONDITIONS_TITLE, give, tuple(fields), EDIT)


def purse_of(row: Row) -> Number | None:
    is_money = isinstance(row.pips, Number) and row.pips.set and row.pips.set.name == "money.set"
    return row.pips if is_money and isinstance(row.pips, Number) else None


def is_bare(block: RowList) -> bool:
    """It has nothing to tell: its lines would only be there to write on."""
    return all((purse := purse_of(row)) and purse.written == "0" for row in block.rows)


def secret_rows(state: State, sheet: Character) -> Iterator[Row]:
    """Whatever is secret or has a secret effect, with all that it does."""
    for item in (item for section in item_sections(sheet) for item in getattr(sheet, section)):
        if list(openly_held([item])) != [item]:
            words = item.text if isinstance(item, Feature) else item.note if isinstance(item, Belonging) else ""
            yield Row(item.label, leading(words, does_text(state, sheet, item)))
    for held in kept(sheet, "conditions"):
        if held.fight is None and list(openly_held([held])) != [held]:
            does = joined([does_text(state, sheet, held), duration_text(state, held)])
            yield Row(system(sheet.system).fight.condition_label(held.name), does)
