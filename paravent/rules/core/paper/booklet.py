"""What the printer is given of the binder: handouts for players, and a booklet for the GM."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from paravent.rules.core.binder.destinations import destination
from paravent.rules.core.effects.wording import money_text
from paravent.rules.core.holdings.belongings import gear_label
from paravent.rules.core.holdings.purse import MONEY
from paravent.rules.core.holdings.using import does_text
from paravent.rules.core.paper.printouts import EncounterHandout, encounter_handout, handout
from paravent.rules.core.prose.links import link_key, links_in
from paravent.rules.core.prose.marked import marked_pieces
from paravent.rules.core.prose.pieces import Piece, Run, Runs
from paravent.rules.core.public.seen_page import picture_named
from paravent.rules.core.public.view import Handout
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.pages import BinderPage, Genre
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import find_system, usual_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, joined, leading


class Loot(NamedTuple):
    name: Label
    detail: Label = ""
    secret: bool = False


class Chapter(NamedTuple):
    """The links of its text hold anchors: an entity's id, then perhaps `#` and the key of a heading."""

    id: Id
    name: str
    folder: str
    genre: Genre
    done: bool
    text: tuple[Piece, ...]
    loot: tuple[Loot, ...]


class Appendix(NamedTuple):
    """The booklet's title, and those whom its pages mention."""

    title: str
    accent: str
    encounters: tuple[tuple[Id, EncounterHandout, tuple[Piece, ...]], ...]
    characters: tuple[tuple[Id, Handout], ...]


class Booklet:
    def __init__(self, state: State, pages: Sequence[Id]) -> None:
        self._state, self._pages = state, dict.fromkeys(pages)

    def chapter(self, id: Id) -> Chapter:
        page = self._state.read(id, BinderPage)
        return Chapter(
            id, page.name, page.folder, page.genre, page.done, self._text(page.text, id), tuple(self._loot(page))
        )

    def appendix(self) -> Appendix:
        state, encounters, characters = self._state, [], []
        for id, kind in self._mentioned.items():
            with suppress(Refused):
                if kind == "character":
                    characters.append((id, handout(state, id, gm_copy=True)))
                else:
                    fight = encounter_handout(state, id, gm_copy=True)
                    encounters.append((id, fight, self._text(fight.notes, id)))
        rules = next(filter(None, map(find_system, state.systems())), None) or usual_system()
        characters.sort(key=lambda each: link_key(each[1].name))
        return Appendix(state.campaign.name, rules.accent[0], tuple(encounters), tuple(characters))

    @cached_property
    def _mentioned(self) -> dict[Id, str]:
        """Their kinds, in the order that they come up."""
        state = self._state
        pages = (page for page in map(state.sound, self._pages) if isinstance(page, BinderPage))
        found = (destination(state, link.target, page.id) for page in pages for link in links_in(page.text))
        wanted = (each for each in found if each.kind in ("character", "encounter") and find_system(each.system))
        return {each.id: each.kind for each in wanted if state.sound(each.id)}

    def _text(self, text: str, source: Id) -> tuple[Piece, ...]:
        def linked(runs: Runs) -> Runs:
            return tuple(self._anchored(run, source) if run.link else run for run in runs)

        return tuple(
            piece._replace(runs=linked(piece.runs), rows=tuple(tuple(map(linked, row)) for row in piece.rows))
            for piece in marked_pieces(text, partial(picture_named, self._state))
        )

    def _anchored(self, run: Run, source: Id) -> Run:
        """What the booklet does not hold is only set in bold."""
        found = destination(self._state, run.link, source)
        is_held = found.id in self._pages or (found.id in self._mentioned and found.kind != "belonging")
        if not is_held or (found.id == source and not found.heading):
            return run._replace(link="", bold=run.bold or found.kind != "nothing")
        return run._replace(link=anchor(found.id, found.heading), bold=True)

    def _loot(self, page: BinderPage) -> Iterator[Loot]:
        if page.money > 0:
            yield Loot(MONEY, money_text(self._state, page.money))
        for item in page.belongings:
            if item.quantity:
                name = joined([gear_label(item), f"×{item.quantity}" * (item.quantity > 1)], " ")
                yield Loot(name, leading(item.note, does_text(self._state, page, item)), item.secret)


def anchor(id: Id, heading: str = "") -> str:
    return f"{id}#{link_key(heading)}" if heading else str(id)
