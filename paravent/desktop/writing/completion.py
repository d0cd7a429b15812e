"""The list that opens after `[[`."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.keys import is_enter
from paravent.desktop.kit.theme import colours
from paravent.desktop.writing.floating import Floating
from paravent.desktop.writing.following import kind_label, languages
from paravent.rules.core.binder import asking
from paravent.rules.core.binder.destinations import Destination, Kind, address, belongings, rules
from paravent.rules.core.prose.links import link_key, prefixed, spelt
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State, World
from paravent.rules.core.words.text import Text

_MOST, _ROW, _EDGE, _WIDTH = 7, 28, 4, 340


class Proposal(NamedTuple):
    name: str
    kind: str
    target: str
    closes: bool = True
    """Or else there is more to type."""


Known = list[tuple[str, Destination]]


def _keyed(places: Iterable[Destination]) -> Known:
    return [(link_key(each.name), each) for each in places]


def _listed(state: State, *kinds: Kind) -> Known:
    return _keyed(Destination(kind, each.name, each.id) for kind in kinds for each in state.listed(kind))


def _unlisted(state: State) -> Known:
    found: dict[tuple[str, str], Destination] = {}
    for each in (*state.remembered(belongings), *rules(state, current_language())):
        found.setdefault((each.kind, each.name), each)
    return _keyed(found.values())


class Completion(Floating):
    def __init__(self, editor: QWidget, take: Callable[[Proposal], None]) -> None:
        super().__init__(editor)
        self.proposals: list[Proposal] = []
        self.current, self._take = 0, take
        self._listing: int | None = None
        self._listed: Known = []
        self._known: Known = []
        self._tests: list[str] = []
        self.setAccessibleName(say(Text("Links to choose from")))
        self.setMouseTracking(True)

    def gather(self, state: World) -> None:
        """Slow the first time in a large campaign, so best done before the first key."""
        if self._listing != state.listing:
            self._listing, self._listed = state.listing, _listed(state, "page", "character", "encounter", "place")
        self._known, self._tests = self._listed + _unlisted(state), asking.completions(state, current_language())

    def offer(self, state: World, source: Id, typed: str, pictures: bool, beside: QRect) -> None:
        if self.isHidden():
            self.gather(state)
        kind, name = prefixed(typed)
        key = link_key(name)
        words = key.split()
        matches = _listed(state, "picture") if pictures else self._known
        matches = [each for each in matches if each[1].kind == kind] if kind else matches
        for word in words:
            matches = [each for each in matches if word in each[0]]
        exact = (each for each in matches if each[0] == key)
        begun = (each for each in matches if each[0].startswith(key) and each[1].id != source)
        best = dict.fromkeys(each for group in (exact, begun, matches) for _, each in islice(group, _MOST))
        self.proposals = [
            Proposal(each.name, say(kind_label(state, each)), address(state, each, source, languages()))
            for each in islice(best, _MOST)
        ]
        test, name, asked = say(Text("test: ##the start of a link")), spelt(name), say(Text("Ask the party for a test"))
        if not pictures and (kind == "test" or (kind is None and key)):
            tests = [each for each in self._tests if all(word in link_key(each) for word in words)]
            self.proposals += (Proposal(each, asked, test + each) for each in tests[: _MOST if kind else 2])
        if not pictures and not key and kind is None:
            self.proposals.append(Proposal(f"{test}…", asked, test, closes=False))
        elif not pictures and key and all(link_key(each.name) != key for each in self.proposals):
            if not (kind or self.proposals or asking.test_action(state, name, languages()).why_not):
                self.proposals.append(Proposal(name, asked, test + name))  # As “SAN 1/1D8” is.
            self.proposals.append(
                Proposal(name, asked if kind == "test" else say(Text("To create later")), spelt(typed))
            )
        if self.proposals:
            self.resize(_WIDTH, 2 * _EDGE + _ROW * len(self.proposals))
            self.appear(beside)
            self._move_to(0)
        else:
            self.hide()

    def _move_to(self, row: int) -> None:
        self.current = row % len(self.proposals)
        self.setAccessibleDescription(self.proposals[self.current].name)
        self.update()

    def handle(self, event: QKeyEvent) -> bool:
        if self.isHidden():
            return False
        if is_enter(event) or event.key() == Qt.Key.Key_Tab:
            self._take(self.proposals[self.current])
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._move_to(self.current + (1 if event.key() == Qt.Key.Key_Down else -1))
        elif event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            return False
        return True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(max(0, min(int(event.position().y() - _EDGE) // _ROW, len(self.proposals) - 1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._take(self.proposals[self.current])

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with drawing.painter_on(self) as painter:
            drawing.box(painter, QRectF(self.rect()), c.card, c.outline)
            for row, each in enumerate(self.proposals):
                line = QRectF(_EDGE, _EDGE + row * _ROW, _WIDTH - 2 * _EDGE, _ROW)
                if row == self.current:
                    drawing.box(painter, line, c.tint, radius=5)
                line.adjust(8, 0, -8, 0)
                used = drawing.write(
                    painter, line.adjusted(_WIDTH / 2 - 20, 0, 0, 0), each.kind, "small", c.muted, drawing.RIGHT
                )
                drawing.write(painter, line.adjusted(0, 0, -used - 10, 0), each.name, "body", c.text)
