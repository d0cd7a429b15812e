"""Filling a book, for the window and the command line alike: progress, and what to warn of."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from typing import Any, Literal

from paravent.printing.books.sheets import SheetBook, blank_handout
from paravent.printing.drawing.typeset import lacking
from paravent.printing.layout.book import Book
from paravent.rules.core.paper.printouts import encounter_handout, handout, ledger_handout, screen_handout
from paravent.rules.core.play.forms import Action
from paravent.rules.core.prose.pieces import Piece
from paravent.rules.core.public.view import Handout
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import Explained
from paravent.rules.core.words.text import Label, Text

MOST_LETTERS = 8
Kind = Literal["sheet", "form", "cards", "encounter", "ledger", "screen", "handout", "binder"]
Subject = tuple[Label, Callable[[], Any]]
"""A name, and what makes its handout when its turn comes."""
Progress = Generator[tuple[int, int], None, None]
"""Work that pauses often, saying how much is done and out of how much. Closing it cancels it."""


def book_type(kind: Kind) -> type[Book[Any]]:
    if kind == "sheet":  # The commonest job does not wait for the others’ imports.
        return SheetBook
    if kind == "form":
        from paravent.printing.fillable import FormBook

        return FormBook
    from paravent.printing.books import binder, cards, encounter, handouts, ledger, screen

    books: dict[Kind, type[Book[Any]]] = {
        "binder": binder.BinderBook,
        "cards": cards.CardBook,
        "encounter": encounter.EncounterBook,
        "handout": handouts.HandoutBook,
        "ledger": ledger.LedgerBook,
        "screen": screen.ScreenBook,
    }
    return books[kind]


def subjects(kind: Kind, state: State, ids: Sequence[Id], *, gm_copy: bool = False) -> list[Subject]:
    def make(id: Id) -> object:
        if kind == "form":
            from paravent.rules.core.paper.standalone import form_handout

            return form_handout(state, id, gm_copy=gm_copy)
        if kind == "handout":
            from paravent.rules.core.public.seen_page import page_handout

            return page_handout(state, id)
        if kind == "ledger":
            return ledger_handout(state, id)
        return (encounter_handout if kind == "encounter" else handout)(state, id, gm_copy=gm_copy)

    summaries = state.summaries()
    return [(summaries[id].name, partial(make, id)) for id in ids]


def binder_subjects(state: State, ids: Sequence[Id]) -> list[Subject]:
    """Each page, then what closes the booklet and has it drawn."""
    from paravent.rules.core.paper.booklet import Booklet

    booklet, summaries = Booklet(state, ids), state.summaries()
    pages: list[Subject] = [(summaries[id].name, partial(booklet.chapter, id)) for id in ids]
    return [*pages, (state.campaign.name, booklet.appendix)]


def system_subject(kind: Kind, state: State, system_id: str) -> Subject:
    """Its screen, or its blank sheet."""

    def make() -> object:
        if kind == "form":
            from paravent.rules.core.paper.standalone import blank_form_handout

            return blank_form_handout(state, system_id)
        return screen_handout(state, system_id) if kind == "screen" else blank_handout(system_id, state)

    return system(system_id).name, make


def fill(book: Book[Any], subjects: Sequence[Subject], warnings: list[Text]) -> Progress:
    """One damaged sheet does not deprive the other players of theirs: it is named in `warnings`."""
    left_out: list[tuple[Label, Refused]] = []
    for done, (name, make) in enumerate(subjects):
        try:
            made = make()
        except Refused as refusal:
            left_out.append((name, refusal))
            continue
        warnings += box_warnings(name, made)
        yield from ((done, len(subjects)) for _ in book.add(made))
    if left_out:
        name, cause = left_out[-1]
        if len(left_out) == len(subjects):
            raise cause
        problem = Text("{count} {count:sheet is|sheets are} left out. {name}: {cause}")
        warnings.insert(0, problem.using(count=len(left_out), name=name, cause=cause.reason))


def box_warnings(name: Label, made: object) -> list[Text]:
    found: dict[Label, dict[str, None]] = {}
    for owner, text in _texts(name, made):
        for letter in lacking(text):
            found.setdefault(owner, {})[letter] = None
    return [
        Text(
            "{name}: the fonts lack {letters}, printed as □.",
            name=owner,
            letters=" ".join([*letters][:MOST_LETTERS]) + "…" * (len(letters) > MOST_LETTERS),
        )
        for owner, letters in found.items()
    ]


def _texts(owner: Label, whole: object) -> Iterator[tuple[Label, str]]:
    """Whatever a user may have typed, with the character that it belongs to."""
    waiting = [whole]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield owner, value
        elif isinstance(value, Text):
            waiting += reversed(value.arguments.values())
        elif isinstance(value, Piece):  # Its box to tick is drawn.
            waiting += (value.rows, value.runs)
        elif isinstance(value, Handout) and value is not whole:
            yield from _texts(value.name, value)
        elif isinstance(value, tuple | list) and not isinstance(value, Explained | Action):
            waiting += reversed(value)
