"""How many of a foe make the fight easy, even or deadly."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from paravent.desktop.forecast import wording
from paravent.desktop.forecast.study import Study
from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import column, label, row, set_tip, tell
from paravent.rules.core.forecast.balancing import GRADES, THRESHOLDS, Grade, Suggestion
from paravent.rules.core.forecast.estimates import share
from paravent.rules.core.forecast.fights import Tally
from paravent.rules.core.words.text import Text, joined


class GradeLine(QWidget):
    def __init__(self, grade: Grade, key: str, apply: Callable[[int], None]) -> None:
        super().__init__()
        self.wanted: int | None = None
        set_tip(self, say(THRESHOLDS))
        self.count, self.detail = label(role="page"), label(role="small", tone="muted", wrap=True)
        self.count.setFixedWidth(30)
        self.button = Button(say(Text("Apply##forecast")), lambda: apply(self.wanted or 0), key=key)
        self.button.setAccessibleName(say(joined([GRADES[grade], Text("Apply##forecast")])))
        words = column(None, label(say(GRADES[grade]), "strong"), self.detail, None, gap=0)
        row(self.count, words, self.button, gap=6, on=self).setStretch(1, 1)

    def present(self, found: Suggestion | None, now: int | None, waiting: Text) -> None:
        """`now` is None when the encounter must be left alone."""
        self.wanted = found.foes if found else None
        self.count.setText("–" if self.wanted is None else str(self.wanted))
        self.button.setVisible(self.wanted is not None and self.wanted != now)
        self.button.setEnabled(now is not None)
        if found is None:
            detail = waiting
        elif found.foes is None:
            near = [Text("{chance} with {count}", chance=_won(tally), count=n) for n, tally in found.tried.items()]
            detail = Text("No number does it: the party wins {chances}", chances=list(near))
        else:
            tally = found.tried[found.foes]
            margin = wording.margin(share(tally.endings["party"], tally.fights))
            detail = Text("Party {chance} {margin}", chance=_won(tally), margin=margin)
            detail = joined([detail, Text("as it stands") if found.foes == now else ""])
        self.detail.setText(say(detail))


def _won(tally: Tally) -> Text:
    return wording.percentage(tally.endings["party"] / tally.fights)


class BalancePanel(QWidget):
    def __init__(self, study: Study, apply: Callable[[int], None]) -> None:
        super().__init__()
        self._study = study
        self.foe = Combo(say(Text("Foe to count")))
        self.foe.activated.connect(lambda at: study.weigh(study.foes[at]))
        self.lines = {grade: GradeLine(grade, key, apply) for grade, key in zip(GRADES, "EBD", strict=True)}
        widest = max(line.button.sizeHint().width() for line in self.lines.values())
        for line in self.lines.values():
            line.button.setFixedWidth(widest)
        self.state = label(role="small", wrap=True)
        column(self.foe, *self.lines.values(), self.state, gap=10, on=self)

    def list_foes(self) -> None:
        foes = self._study.foes
        self.foe.clear()
        self.foe.addItems([say(Text("{name} ({count} now)", name=each.name, count=len(each.members))) for each in foes])
        self.foe.setCurrentIndex(foes.index(self._study.foe) if self._study.foe else -1)

    def present(self) -> None:
        study, errand = self._study, self._study.balance
        found, busy = errand.latest if errand else None, study.balance_is_due or bool(errand and errand.busy)
        now = len(study.foe.members) if study.foe and not study.stale else None
        for grade, line in self.lines.items():
            line.present(found and found.suggestions[grade], now, Text("Searching…") if busy else Text("Not known"))
        if errand and errand.failure:
            state = errand.failure
        elif found and found.confirmed:
            fights = min(tally.fights for each in found.suggestions.values() for tally in each.tried.values())
            state = Text("Confirmed on {fights} or more each.", fights=wording.fights(fights))
        else:
            state = Text("Rough figures, being confirmed…") if busy else Text("Rough figures, not confirmed.")
        tell(self.state, say(state) if found or (errand and errand.failure) else "")
