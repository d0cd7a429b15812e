"""Text in and out: pasting a stat block, and copying a post for a forum."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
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
from paravent.desktop.kit.windows import Dialog
from paravent.rules.core.public.forum import fight_topic
from paravent.rules.core.public.markup import STYLES, written
from paravent.rules.core.systems.posts import Part, Topic
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


class TextDialog(Dialog):
    def __init__(self, parent: QWidget, title: Text, advice: Text, verb: Text) -> None:
        super().__init__(parent, title)
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(say(title))
        self.text.setTabChangesFocus(True)
        self.options = row()
        self.confirm = Button(say(verb), partial(self.attempt, self.submit), kind="primary", key="Ctrl+Enter")
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(key), self).activated.connect(self.confirm.click)
        buttons = row(None, Button(say(Text("Close")), self.reject), self.confirm)
        advising = label(say(advice), tone="muted", wrap=True)
        column(advising, self.options, self.text, self.error, buttons, gap=10, margins=MARGIN, on=self)
        self.resize(640, 460)

    def submit(self) -> None:
        raise NotImplementedError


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


class ForumDialog(TextDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self._topics = _topics(desk)
        if not self._topics:
            raise Refused(Text("Players have seen nothing of this encounter yet."))
        advice = Text("Only what players may see, under the names that they know.")
        super().__init__(parent, Text("Copy for a forum"), advice, Text("Copy"))
        self._parts: Sequence[Part] = ()
        self.text.setReadOnly(True)
        self.topic, self.round = Combo(say(Text("Subject##post"))), Combo(say(Text("Post##forum")))
        self.markup = Combo(say(Text("Format")))
        self.topic.addItems([say(topic.name) for topic in self._topics])
        for id, style in STYLES.items():
            self.markup.addItem(say(style.name), id)
        for combo, follow in ((self.topic, self._list), (self.round, self._read), (self.markup, self._show)):
            self.options.addWidget(combo)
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

    def submit(self) -> None:
        QApplication.clipboard().setText(self._post())
        self.accept()
