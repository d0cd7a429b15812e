"""Rolling a random table, with the dice and the other tables that its row calls for."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from paravent.rules.core.binder.destinations import destination
from paravent.rules.core.binder.dice import Free, Thrown, throw
from paravent.rules.core.binder.excerpts import unmarked
from paravent.rules.core.binder.page_rules import checked_text
from paravent.rules.core.binder.table_reading import RandomTable, Row, passages, read_table
from paravent.rules.core.play.commands import command, rule
from paravent.rules.core.play.forms import Action
from paravent.rules.core.play.questions import Question
from paravent.rules.core.play.table import Table
from paravent.rules.core.prose.links import FORMULA, PICTURE, Link, formulas_in, links_in
from paravent.rules.core.prose.secrets import secret_ranges
from paravent.rules.core.state.entities import CAMPAIGN, Id
from paravent.rules.core.state.events import Die, Event
from paravent.rules.core.state.pages import GENRES, BinderPage
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.formula import parse
from paravent.rules.core.words.text import Text, clipped, joined

DEEPEST, MOST_ROLLS, LONGEST_RESULT = 10, 100, 2000
Passage = tuple[str, bool]
"""Some words of a result, and whether they are secret."""


class _Source(NamedTuple):
    page: BinderPage
    heading: str = ""

    @property
    def name(self) -> str:
        return self.heading or self.page.name


class _Drawing:
    def __init__(self, table: Table) -> None:
        self._table, self._rolls = table, 0
        self.steps: list[Text] = []
        self.flaws: dict[str, list[Text]] = {}
        self.throws: list[Thrown] = []

    def _count(self, path: Sequence[_Source]) -> None:
        self._rolls += 1
        if len(path) > DEEPEST or self._rolls > MOST_ROLLS:
            problem = Text("{names}: a table stops at {depth} tables deep or {rolls} rolls. Does one call itself?")
            names = joined(dict.fromkeys(each.name for each in path), " → ")
            raise Refused(problem.using(names=names, depth=DEEPEST, rolls=MOST_ROLLS))

    def _throw(self, name: str, found: RandomTable) -> Thrown:
        title = Text("Table: {name}", name=name)
        if not found.is_d66:
            return throw(self._table, Free(found.formula), title)
        tens, units = self._table.roll(Question(topic="dice", title=title, side="foes", roll=[6, 6])).faces
        return Thrown(value := tens * 10 + units, [Die(tens), Die(units)], joined(["D66", value], " = "))

    def draw(self, path: Sequence[_Source]) -> list[Passage]:
        self._count(path)
        source = path[-1]
        if not (found := read_table(source.name, source.page.text, source.heading)) or not found.rows:
            advice = Text("“{name}” has nothing to roll: write a list, or a table whose first heading is a die, as D6.")
            raise Refused(advice.using(name=source.name))
        if source.name not in self.flaws:
            self.flaws[source.name] = found.flaws()
        self.throws.append(thrown := self._throw(source.name, found))
        if (row := next((each for each in found.rows if each.takes(thrown.total)), None)) is None:
            problem = Text("“{name}”: the dice gave {value}. {flaws}.", name=source.name, value=thrown.total)
            raise Refused(problem.using(flaws=joined(self.flaws[source.name], ". ")))
        self.steps.append(Text("{who}: {what}", who=source.name, what=thrown.sum))
        return list(self._row(path, found, row))

    def _row(self, path: Sequence[_Source], found: RandomTable, row: Row) -> Iterator[Passage]:
        """Several columns are each given under their heading. One headed as a secret section is secret."""
        text = path[-1].page.text
        filled = [(at, cell) for at, cell in enumerate(row.cells) if text[cell.start : cell.end].strip()]
        for at, cell in filled:
            column = [each for span in found.columns[at : at + 1] for each in passages(text, span)]
            heading = unmarked("".join(words for words, _ in column)).strip()
            is_secret = bool(secret_ranges(f"# {heading}"))
            pieces = list(passages(text, cell))
            is_hidden = is_secret or all(secret for words, secret in pieces if words.strip())
            if at != filled[0][0]:
                yield " · ", is_hidden
            if heading and at:
                yield f"{heading} — ", is_hidden or any(secret for _, secret in column)
            for words, secret in pieces:
                yield from ((each, inner or secret or is_secret) for each, inner in self._expanded(path, words))

    def _expanded(self, path: Sequence[_Source], words: str) -> Iterator[Passage]:
        at = 0
        for link in sorted([*links_in(words), *formulas_in(words)]):
            yield words[at : link.start], False
            at = link.end
            if FORMULA.fullmatch(link.target.strip()) and (formula := parse(link.target)) and formula.dice:
                self._count(path)
                thrown = throw(self._table, Free(formula), Text("Roll: {dice}", dice=formula.text))
                self.steps.append(thrown.sum)
                yield str(thrown.total), False
            elif called := self._called(path[-1].page, link):
                yield from _trimmed(self.draw([*path, called]))
            else:
                yield words[link.start : link.end], False
        yield words[at:], False

    def _called(self, page: BinderPage, link: Link) -> _Source | None:
        """A scene or a place that a row names is only named, whatever tables it holds."""
        if link.target.startswith("#"):
            return _Source(page, link.target[1:].strip())
        found = destination(self._table, link.target, page.id, ())
        if found.kind != "page":
            return None
        other = self._table.read(found.id, BinderPage)
        is_table = other.genre == "note" and read_table(other.name, other.text, found.heading, lists=False)
        return _Source(other, found.heading) if other.genre == "table" or is_table else None


def _trimmed(pieces: Sequence[Passage]) -> list[Passage]:
    """Without the spaces that pad a cell."""
    filled = [at for at, (words, _) in enumerate(pieces) if words.strip()]
    kept = list(pieces[filled[0] : filled[-1] + 1]) if filled else [("", False)]
    kept[0] = kept[0][0].lstrip(), kept[0][1]
    kept[-1] = kept[-1][0].rstrip(), kept[-1][1]
    return kept


def _said(words: Iterable[str]) -> str:
    whole = " ".join(unmarked("".join(words)[: 10 * LONGEST_RESULT]).split()).strip("· ")
    return clipped(whole, LONGEST_RESULT)


def _roll(table: Table, source: _Source, secret: bool) -> None:
    table.title, table.secret = Text("Table: {name}", name=source.name), secret
    drawing = _Drawing(table)
    result = drawing.draw([source])
    first, flaws = drawing.throws[0], drawing.flaws.items()
    table.note(table.title, *drawing.steps, dice=first.dice, result=joined([first.total]))
    warnings = joined((Text("{who}: {what}", who=name, what=each) for name, found in flaws for each in found), ". ")
    told = _said(words for words, _ in result) or Text("An empty row")
    table.note(joined([told]), *([warnings] if any(found for _, found in flaws) else []))
    # The name of a picture is the GM's, and so is that of the page.
    if seen := _said([PICTURE.sub("", "".join(words for words, is_secret in result if not is_secret))]):
        face = Event(text=GENRES["table"], dice=first.dice, result=joined([first.total]))
        for event in (face, Event(text=joined([seen]))):
            event.subject, event.public_from = CAMPAIGN, "alias"
            table.show(event)
    table.offers.append(Action(Text("Roll again##table"), table.command))


@rule("page.roll")
def roll(table: Table, page: Id, secret: bool = True, heading: str = "") -> None:
    """Its first table, or the one under `heading`. Rolled openly, players read the row without its secrets."""
    _roll(table, _Source(table.read(page, BinderPage), heading), secret)


@rule("dice.table")
def roll_text(table: Table, name: str, text: str, secret: bool = True) -> None:
    """A table that is not in the binder."""
    _roll(table, _Source(BinderPage(name=name, text=checked_text(name, text))), secret)
    copy = command("page.create", name=name, kind="table", text=text)
    table.offers.append(Action(Text("Copy into the binder"), copy))
