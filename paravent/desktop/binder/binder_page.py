"""The binder view: the open page, or else the overview."""

from functools import partial

from paravent.desktop.binder.moves import create_page, page_moves
from paravent.desktop.binder.overview import Overview
from paravent.desktop.binder.page_pane import PagePane
from paravent.desktop.desk.desk import Desk, Move
from paravent.desktop.desk.host import menu_move
from paravent.desktop.desk.page import Blank, Page
from paravent.desktop.kit.layout import column
from paravent.rules.core.state.pages import Leaf
from paravent.rules.core.words.text import Text


class BinderView(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pane, self.overview = PagePane(desk), Overview(desk)
        column(self.pane, self.overview, gap=0, on=self.content)

    def present(self) -> None:
        summary, world = self.desk.page, self.desk.world
        if not world.listed("page"):
            advice = Text(
                "Write your adventure here: scenes, places, clues, handouts and random tables. In play, a click on a"
                " link starts the encounter, shows the handout or rolls the dice."
            )
            first = Move(Text("Write a first scene"), partial(create_page, self.desk, "scene"), "N", place="main")
            vault = menu_move(self, Text("Import a folder or an Obsidian vault…"), "import folder")
            raise Blank(Text("The binder is empty"), advice, [first, vault])
        if summary and not world.sound(summary.id):
            delete = page_moves(self.desk, Leaf.of(summary))[-1]._replace(place="main")
            raise Blank(summary.name, world.damaged.get(summary.id, ""), [delete])
        shown, other = (self.pane, self.overview) if summary else (self.overview, self.pane)
        if other.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()
        other.hide()
        shown.present()
        shown.show()
        self.moves = shown.moves
