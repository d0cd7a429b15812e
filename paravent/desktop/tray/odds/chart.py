"""A test's odds across difficulties."""

from PySide6.QtWidgets import QWidget

from paravent.desktop.desk.finder import Overlay
from paravent.desktop.i18n import said_percent, say
from paravent.desktop.kit.chart_frame import Series
from paravent.desktop.kit.charts import BarChart, LineChart
from paravent.desktop.kit.layout import column, label
from paravent.rules.core.play.outlook import Curve
from paravent.rules.core.words.text import Label, Text

_MOST_BARS = 18


class OddsChart(Overlay):
    def __init__(self, window: QWidget, title: Label, curve: Curve, policy: Label) -> None:
        super().__init__(window, 760)
        kind = BarChart if len(curve.steps) * len(curve.lines) <= _MOST_BARS else LineChart
        self.chart = kind(say(Text("Odds")), said_percent, 1)
        if isinstance(self.chart, BarChart) and curve.here is not None:
            self.chart.marked = range(curve.here, curve.here + 1)
        lines = [Series(say(name), list(chances)) for name, chances in curve.lines]
        self.chart.present(list(map(say, curve.steps)), lines, say(curve.axis))
        self.chart.setMinimumHeight(min(360, window.height() - 200))
        shown = Text("{title}: {what:lower}", title=title, what=curve.lines[0][0]) if len(lines) == 1 else title
        column(
            label(say(shown), "title", wrap=True),
            self.chart,
            label(say(policy), "small", "muted", wrap=True),
            margins=20,
            on=self.card,
        )
        self.show()
        self.chart.setFocus()
        self.chart.point_at(None)  # Or its read-out would hide the next bar's figure.
