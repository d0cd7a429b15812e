"""One page: its title, its text, its loot, and the few buttons that its kind needs."""

from functools import partial

from PySide6.QtWidgets import QWidget

from paravent.desktop.binder.kinds import HINTS, ICONS
from paravent.desktop.binder.loot import Loot
from paravent.desktop.binder.moves import NEW_PAGE, marking, offer_kinds, offer_new_page, page_moves, showing
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.host import Host
from paravent.desktop.desk.mentioned import MentionedIn
from paravent.desktop.i18n import say, titled
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import Flow, Recycled, added, column, pop_menu, row
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.paper.actions import offer_to_print
from paravent.desktop.writing.editor import TextEditor
from paravent.rules.core.binder.running import DONE
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.entities import CAMPAIGN
from paravent.rules.core.state.pages import FOR_PLAYERS, GENRES, BinderPage, Leaf
from paravent.rules.core.words.text import Text

_OVERVIEW, _BESIDE, _LOOT = Text("Overview"), Text("Beside the board"), Text("Loot##page")


class PagePane(QWidget):
    """Unless `wide`, it is the narrow one that stands beside the board."""

    def __init__(self, desk: Desk, wide: bool = True) -> None:
        super().__init__()
        self._desk, self._wide = desk, wide
        self.shown = CAMPAIGN
        self.moves: list[Move] = []
        self._rest: list[Move] = []
        self._loot_wanted: bool | None = None
        self.title = InlineEdit(say(Text("Title of the page")), "name" if wide else "title")
        self.title.save = partial(self._set, "name")
        self.editor = TextEditor(desk, say(Text("Text of the page")), wide=wide)
        self.editor.save = partial(self._set, "text")
        self.title.entered.connect(self.editor.setFocus)
        desk.flush_wanted.connect(self.title.flush)
        desk.title_wanted.connect(self._offer_title)
        self.loot, self.mentioned = Loot(desk), MentionedIn(desk)
        self.kind = Button(on_click=self._offer_kinds, kind="quiet", drops=True, parent=self)
        self.loot_button = Button(say(_LOOT), self._toggle_loot, kind="quiet", icon="gem")
        options = say(Text("Page options"))
        self.menu = Button("", self._show_menu, kind="flat", icon="ellipsis", name=options, parent=self)
        for button in (self.kind, self.menu):
            button.setVisible(wide)
        acts = row(gap=6) if wide else Flow()
        self.buttons = Recycled(lambda _: added(acts, Button()))
        if wide:
            beside = Button(say(_BESIDE), desk.toggle_beside, kind="quiet", icon="panel-left")
            top = row(self.title, column(None, row(acts, self.menu, gap=6), None, gap=0), gap=6)
            under = row(self.kind, self.loot_button, None, beside, gap=4)
        else:
            widen = Button("", partial(desk.go, "binder"), kind="flat", icon="maximize", name=say(Text("Open it wide")))
            close = Button("", desk.toggle_beside, kind="flat", icon="x", name=say(Text("Close the page")))
            top, under = row(self.title, widen, close, gap=0), row(acts, self.loot_button)
            under.setStretch(0, 1)
        top.setStretch(0, 1)
        margins = (MARGIN - 4, 12, MARGIN - 4, 12) if wide else (10, 14, 10, 10)
        column(column(top, under, gap=2), self.editor, self.loot, self.mentioned, margins=margins, on=self).setStretch(
            1, 1
        )

    def _set(self, field: str, value: str) -> None:
        self._desk.run(command("page.set", page=self.shown, field=field, value=value))

    def _offer_title(self) -> None:
        if self.isVisible():
            self.title.setFocus()
            self.title.selectAll()

    def _offer_kinds(self) -> None:
        self._desk.flush_wanted.emit()
        offer_kinds(self.kind, [Move(name, partial(self._set, "kind", genre)) for genre, name in GENRES.items()])

    def _toggle_loot(self) -> None:
        self._loot_wanted = self.loot.isHidden()
        self.present()

    def _show_menu(self) -> None:
        pop_menu(self.menu, [move.menu_entry() for move in self._rest])

    def _print(self) -> None:
        if isinstance(window := self.window(), Host):
            window.attempt(partial(offer_to_print, window, "page"))

    def present(self) -> None:
        if (summary := self._desk.page) is None:
            return
        page, leaf = self._desk.world.read(summary.id, BinderPage), Leaf.of(summary)
        if page.id != self.shown:
            self.shown, self._loot_wanted = page.id, None
        self.title.present(page.name)
        self.editor.teach(say(HINTS[page.genre]))
        self.editor.present(page.id, page.text)
        self.kind.glyph = ICONS[page.genre]
        self.kind.present(say(GENRES[page.genre]))
        self.kind.describe(titled(Text("Kind of page"), GENRES[page.genre]))
        has_loot = bool(page.belongings or page.money)
        with_loot = (has_loot and self._wide) if self._loot_wanted is None else self._loot_wanted
        self.loot_button.setVisible(self._wide or has_loot or with_loot)
        self.loot_button.light(with_loot)
        if with_loot:
            self.loot.present(page)
        self.loot.setVisible(with_loot)
        if self._wide:
            self.mentioned.present(page.id)
        self._offer_moves(leaf)

    def _acts(self, leaf: Leaf) -> list[tuple[Move, str, bool]]:
        """Each with its icon, and whether it is lit."""
        desk, found = self._desk, list[tuple[Action, str, bool]]()
        if leaf.genre in ("scene", "place", "clue"):
            mark = marking(leaf)._replace(label=DONE[leaf.genre], key="Shift+M")
            found.append((mark, "check" if leaf.done else "circle-dashed", leaf.done))
        if leaf.genre in FOR_PLAYERS:
            is_seen = desk.world.campaign.handout == leaf.id
            found.append((showing(desk, leaf)._replace(key="Shift+V"), "eye-off" if is_seen else "eye", is_seen))
        if leaf.genre == "table":
            found.append(
                (Action(Text("Roll on the table"), command("page.roll", page=leaf.id), key="R"), "dices", False)
            )
        printing = [(Move(Text("Print"), self._print), "printer", False)] * (leaf.genre == "handout")
        return [*((desk.moves([action])[0], icon, lit) for action, icon, lit in found), *printing]

    def _offer_moves(self, leaf: Leaf) -> None:
        desk, acts = self._desk, self._acts(leaf)
        for button, (move, icon, lit) in self.buttons.take(acts):
            button.glyph, button.on_click = icon, move.run
            button.present(say(move.label))
            button.setAccessibleDescription(say(Text("Done##page")) if lit else "")
            button.light(lit)
        labels = {say(move.label) for move, _, _ in acts}
        self._rest = [move for move in page_moves(desk, leaf) if say(move.label) not in labels]
        self._rest[:0] = [Move(Text("Print"), self._print)] * (leaf.genre != "handout")
        self.moves = [
            Move(Text("Write in the page"), self.editor.setFocus, "Enter"),
            *(move for move, _, _ in acts),
            Move(_LOOT, self._toggle_loot, "L"),
            Move(_BESIDE, desk.toggle_beside, "Shift+B"),
            Move(_OVERVIEW, desk.close_page, "O"),
            Move(NEW_PAGE, partial(offer_new_page, desk, self.kind), "N"),
            *self._rest,
        ]
