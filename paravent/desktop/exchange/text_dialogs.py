"""Text in and out: pasting a stat block, and copying a post for a forum."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from paravent.database.exchange.arrivals import Plan
from paravent.database.exchange.source import Source
from paravent.desktop.desk.desk import Desk
from paravent.desktop.exchange.mending import MendingDialog
from paravent.desktop.i18n import current_language, say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import column, label, row
from paravent.desktop.kit.theme import MARGIN
from paravent.desktop.kit.windows import Dialog, ctrl_enter_clicks
from paravent.rules.core.public.forum import fight_topic
from paravent.rules.core.public.markup import STYLES, written
from paravent.rules.core.systems.posts import Part, Topic
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


class PasteDialog(MendingDialog):
    title = Text("Paste a stat block")

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        pasted = QApplication.clipboard().text().lstrip("\ufeff").replace("\0", "")
        super().__init__(parent, desk, Plan(desk.world, [Source(None, text=pasted)]))
        self.text.setPlaceholderText(say(Text("Paste one or more stat blocks here, in French or English.")))
        self._read_edited()
        self.text.setFocus()
        if not self.people.count():
            self.text.selectAll()


def _topics(desk: Desk) -> list[Topic]:
    """The encounter comes first, unless the GM is on a system's own view."""
    world, encounter = desk.world, desk.encounter
    own = [topic for rules in map(find_system, world.systems()) if rules for topic in rules.topics(world)]
    fights = [fight_topic(world, encounter.id, desk.session.fight_log(encounter.id))] if encounter else []
    return [topic for topic in ([*own, *fights] if desk.place.view == "page" else [*fights, *own]) if topic.issues]


class ForumDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self._topics = _topics(desk)
        if not self._topics:
            raise Refused(Text("Players have seen nothing of this encounter yet."))
        super().__init__(parent, Text("Copy for a forum"))
        self._parts: Sequence[Part] = ()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(self.windowTitle())
        self.confirm = Button(say(Text("Copy")), partial(self.attempt, self._copy), kind="primary", key="Ctrl+Enter")
        ctrl_enter_clicks(self.confirm, self)
        advice = label(say(Text("Only what players may see, under the names that they know.")), tone="muted", wrap=True)
        options, buttons = row(), row(None, Button(say(Text("Close")), self.reject), self.confirm)
        column(advice, options, self.text, self.error, buttons, gap=10, margins=MARGIN, on=self)
        self.topic, self.round = Combo(say(Text("Subject##post"))), Combo(say(Text("Post##forum")))
        self.markup = Combo(say(Text("Format")))
        self.topic.addItems([say(topic.name) for topic in self._topics])
        for id, style in STYLES.items():
            self.markup.addItem(say(style.name), id)
        for combo, follow in ((self.topic, self._list), (self.round, self._read), (self.markup, self._show)):
            options.addWidget(combo)
            combo.currentIndexChanged.connect(follow)
        self.topic.setVisible(len(self._topics) > 1)
        self._list()
        self.resize(760, 600)
        self.confirm.setFocus()

    def _list(self) -> None:
        self.round.clear()
        self.round.addItems([say(issue.title) for issue in self._topics[self.topic.currentIndex()].issues])

    def _read(self, position: int) -> None:
        if position >= 0:
            self._parts = self._topics[self.topic.currentIndex()].issues[position].parts()
            self._show()

    def _post(self) -> str:
        title = self._topics[self.topic.currentIndex()].issues[self.round.currentIndex()].title
        return written(title, self._parts, STYLES[self.markup.currentData()], current_language())

    def _show(self) -> None:
        self.text.setPlainText(self._post())

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._post())
        self.accept()
