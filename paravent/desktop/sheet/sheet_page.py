"""The character sheet, edited in place."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from paravent.desktop.desk.desk import Desk
from paravent.desktop.desk.host import menu_move
from paravent.desktop.desk.mentioned import MentionedIn
from paravent.desktop.desk.moves import character_moves, new_character
from paravent.desktop.desk.page import Blank, Page
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import InlineEdit
from paravent.desktop.kit.layout import (
    Recycled,
    added,
    column,
    heading,
    label,
    pop_menu,
    row,
    scrolling,
    tell,
)
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.sheet.blocks import BlockColumn
from paravent.desktop.sheet.cells import FigureView
from paravent.desktop.sheet.portrait import Portrait
from paravent.desktop.writing.editor import TextEditor
from paravent.rules.core.campaign.character_rules import FIELD_NAMES, TextField
from paravent.rules.core.holdings.views import full_sheet
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.records import unknown_keys
from paravent.rules.core.words.text import Text

WIDEST, ONE_COLUMN_BELOW = 1180, 700


class SheetPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shown: Id | None = None
        self.portrait = Portrait(desk)
        self.lines: dict[TextField, InlineEdit] = {
            "name": InlineEdit(say(FIELD_NAMES["name"]), "name"),
            "concept": InlineEdit(say(FIELD_NAMES["concept"]), hint=say(FIELD_NAMES["concept"])),
            "player": InlineEdit(say(FIELD_NAMES["player"]), hint=say(FIELD_NAMES["player"])),
        }
        self.notes: dict[TextField, TextEditor] = {
            "notes": TextEditor(desk, say(FIELD_NAMES["notes"]), say(Text("Printed on the player’s sheet"))),
            "gm_notes": TextEditor(desk, say(FIELD_NAMES["gm_notes"]), say(Text("For your eyes only")), secret=True),
        }
        for field, line in self.lines.items():
            self._wire(field, line)
            desk.flush_wanted.connect(line.flush)
        for field, notes in self.notes.items():
            self._wire(field, notes)
            notes.setFixedHeight(168)
        self.menu = Button(on_click=self._show_menu, kind="flat", icon="ellipsis", name=say(Text("Character options")))
        figures = row(gap=2)
        self.headline = Recycled(lambda _: added(figures, FigureView(desk, "large")))
        self.warnings = label(role="small", tone="error", wrap=True)
        self.mentioned = MentionedIn(desk)
        self.main, self.side = BlockColumn(desk), BlockColumn(desk)

        details = row(self.lines["concept"], self.lines["player"], gap=4)
        details.setStretch(0, 5)
        details.setStretch(1, 2)
        top = row(self.portrait, column(self.lines["name"], details, gap=0), figures, self.menu, gap=10)
        top.setStretch(1, 1)
        blocks = self._blocks = row(column(self.main, None), column(self.side, None), gap=16)
        blocks.setStretch(0, 33)
        blocks.setStretch(1, 16)
        notes_row = row(
            column(heading(say(FIELD_NAMES["notes"])), self.notes["notes"], gap=6),
            column(heading(say(Text("GM notes · never shown"))), self.notes["gm_notes"], gap=6),
            gap=16,
        )
        self._paper, centred = QWidget(), QWidget()
        self._paper.setMaximumWidth(WIDEST)
        column(
            top,
            self.warnings,
            blocks,
            notes_row,
            self.mentioned,
            None,
            gap=14,
            margins=(MARGIN, 14, MARGIN - 4, MARGIN),
            on=self._paper,
        )
        row(self._paper, on=centred)
        self.area = scrolling(centred)
        column(self.area, on=self.content)

    def _wire(self, field: TextField, editor: InlineEdit | TextEditor) -> None:
        editor.save = lambda typed: self.desk.run(
            command("character.set", character=self.shown, field=field, value=typed)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        stacked = self.width() < ONE_COLUMN_BELOW
        self._blocks.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)

    def _show_menu(self) -> None:
        pop_menu(self.menu, [move.menu_entry() for move in self.moves])

    def present(self) -> None:
        summary, world = self.desk.character, self.desk.world
        if summary is None:
            advice = Text("Fill in a blank sheet, be guided through it, or take a ready one from the library.")
            ways = [menu_move(self, Text("Guided creation"), "guide"), menu_move(self, Text("Library"), "library")]
            raise Blank(Text("Nobody here yet"), advice, [new_character(self.desk)._replace(place="main"), *ways])
        if not world.sound(summary.id) and summary.id in world.damaged:
            delete = character_moves(self.desk, summary)[-1]._replace(place="main")
            raise Blank(summary.name, world.damaged[summary.id], [delete])
        character = world.character(summary.id)
        sheet = full_sheet(world, summary.id)
        self.shown, self.moves = summary.id, character_moves(self.desk, summary)
        self.portrait.show_character(summary)
        for field, line in self.lines.items():
            line.present(getattr(character, field))
        for field, notes in self.notes.items():
            notes.present(summary.id, getattr(character, field))
        for view, figure in self.headline.take(sheet.headline):
            view.present(figure)
        tell(self.warnings, "\n".join(f"⚠ {say(warning)}" for warning in unknown_keys(character)))
        self.mentioned.present(summary.id)
        self.main.present(sheet.main)
        self.side.present(sheet.side)
