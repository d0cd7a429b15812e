"""Markdown for those who have never heard of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import key_label
from paravent.desktop.kit.layout import pop_menu, row, set_tip
from paravent.desktop.writing import edits
from paravent.desktop.writing.edits import Draft
from paravent.desktop.writing.markup import read_line
from paravent.rules.core.words.text import Text

Edit = Callable[[Draft], Draft]

KEYS: dict[str, Edit] = {
    "Ctrl+B": partial(edits.styled, style="bold"),
    "Ctrl+I": partial(edits.styled, style="italic"),
}
_HEADINGS = (Text("Ordinary text"), Text("Title##heading"), Text("Heading"), Text("Subheading"))


class Toolbar(QWidget):
    def __init__(
        self,
        editor: QWidget,
        change: Callable[[Edit], None],
        link: Callable[[], None],
        picture: Callable[[], None],
        roomy: bool,
    ) -> None:
        super().__init__(editor)
        self._change, self._roomy = change, roomy
        bullets, numbers = (partial(change, partial(edits.listed, numbered=each)) for each in (False, True))
        self.buttons: dict[str, Button] = {}
        self._add("heading", Text("Heading"), self._offer_headings)
        self._add("bold", Text("Bold"), partial(change, KEYS["Ctrl+B"]), "Ctrl+B")
        self._add("italic", Text("Italics"), partial(change, KEYS["Ctrl+I"]), "Ctrl+I")
        self._add("list", Text("Bulleted list"), bullets)
        self._add("list-ordered", Text("Numbered list"), numbers)
        self._add(
            "list-checks", Text("Boxes to tick"), partial(change, partial(edits.listed, numbered=False, boxed=True))
        )
        self._add("lock", Text("Secret passage: players never see it"), partial(change, edits.made_secret))
        self._add("link", Text("Link to a page, a character, an encounter or a test"), link, "[[")
        self._add("image", Text("Add a picture"), picture)
        row(*self.buttons.values(), None, gap=2 if roomy else 0, on=self)

    def _add(self, icon: str, name: Text, run: Callable[[], None], key: str = "") -> None:
        button = Button(on_click=run, kind="flat" if self._roomy else "quiet", icon=icon, name=say(name))
        set_tip(button, f"{say(name)}   {key_label(key)}".strip())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has the marks themselves.
        self.buttons[icon] = button

    def _offer_headings(self) -> None:
        levels = [(say(_HEADINGS[at]), partial(self._change, partial(edits.headed, level=at))) for at in (1, 2, 3, 0)]
        aloud = say(Text("Text to read aloud")), partial(self._change, edits.quoted)
        pop_menu(self.buttons["heading"], [*levels, ("", None), aloud])

    def present(self, draft: Draft | None) -> None:
        """Lights what holds where the cursor is."""
        lit = (
            {}
            if draft is None
            else {
                "heading": read_line(draft.lines()[-1][1]).level > 0,
                "bold": edits.has_style(draft, "bold"),
                "italic": edits.has_style(draft, "italic"),
                "list": edits.is_listed(draft, numbered=False),
                "list-ordered": edits.is_listed(draft, numbered=True),
                "list-checks": edits.is_listed(draft, numbered=False, boxed=True),
                "lock": edits.secret_around(draft) is not None,
            }
        )
        for icon, button in self.buttons.items():
            button.light(lit.get(icon, False))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()
