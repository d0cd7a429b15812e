"""Who wins, how long it takes, and what each combatant risks."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from paravent.desktop.forecast import wording
from paravent.desktop.forecast.drawings import RiskChart, ShareBar, Slice
from paravent.desktop.forecast.study import Figures
from paravent.desktop.i18n import said_percent, say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.chart_frame import Series
from paravent.desktop.kit.charts import BarChart
from paravent.desktop.kit.layout import Card, column, heading, label, row, scrolling
from paravent.desktop.kit.theme import MARGIN, PAD, sized
from paravent.rules.core.forecast.balancing import RATINGS, rating
from paravent.rules.core.forecast.estimates import difference, quantile, share
from paravent.rules.core.forecast.fights import Tally
from paravent.rules.core.words.text import Label, Text, joined

AS_IT_STANDS, VARIANT = Text("As it stands"), Text("Variant##forecast")
_TONES = {"party": "accent", "cut_off": "outline", "nobody": "text", "foes": "danger"}
_MOST_BARS, _FEWEST_TO_RATE = 12, 100


def card(title: Text, *content: QWidget | QLayout | None, key: str = "") -> Card:
    made = Card()
    column(row(heading(say(title)), None, label(key, "small", "muted")), *content, gap=6, margins=PAD, on=made)
    return made


class Wins(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.chance = label(role="strong", wrap=True), label()
        self.chance.setFont(sized(32, 700))
        self.margin = label(tone="muted")
        self.bar = ShareBar(say(Text("Who wins")), 14)
        self.caption = label(say(wording.ENDINGS["party"]))
        headline = row(self.chance, column(None, self.caption, self.margin, None, gap=0), None)
        headline.setSpacing(PAD)
        column(None, self.title, headline, self.bar, gap=5, on=self)

    def present(self, title: Label, tally: Tally) -> None:
        shares = {ending: share(tally.endings[ending], tally.fights) for ending in _TONES}
        self.title.setText(say(title))
        self.title.setVisible(bool(title))
        self.bar.allow_lines(2 if title else 1)
        self.chance.setText(say(wording.percentage(shares["party"].value)) if tally.fights else "…")
        verdict = RATINGS[rating(tally)] if tally.fights >= _FEWEST_TO_RATE else ""
        self.caption.setText(say(joined([wording.ENDINGS["party"], verdict])))
        low, high = map(wording.percentage, shares["party"].either_way[1:])
        within = Text("Margin of error {margin} ({low} to {high})", margin=wording.margin(shares["party"]))
        self.margin.setText(say(within.using(low=low, high=high)) if tally.fights else " ")
        self.bar.present(
            [
                Slice(each.value, _TONES[end], say(joined([wording.ENDINGS[end], wording.percentage(each.value)], " ")))
                for end, each in shares.items()
                if tally.fights and (each.value or end in ("party", "foes"))
            ]
        )


class Results(QWidget):
    def __init__(self, adopt: Callable[[], None]) -> None:
        super().__init__()
        self.verdicts = Wins(), Wins()
        self.gap = label(role="strong", wrap=True)
        self.adopt = Button(say(Text("Apply the variant")), adopt, key="V")
        self._comparison = QWidget()
        row(self.gap, self.adopt, on=self._comparison).setStretch(0, 1)
        self.rounds = BarChart(say(Text("How long it lasts")), said_percent)
        self.duration = label(role="small", tone="muted", wrap=True)
        self.risks = RiskChart(say(Text("What each one risks")))
        holder = QWidget()
        column(self.risks, None, on=holder)
        area = scrolling(holder)
        self.risks.reached.connect(lambda height: area.ensureVisible(0, height))
        wins = card(Text("Who wins"), row(*self.verdicts, gap=MARGIN + 8), self._comparison)
        wins.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for verdict in self.verdicts:
            verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.duration.setAlignment(Qt.AlignmentFlag.AlignTop)
        below = row(gap=PAD)
        below.addWidget(card(Text("How long it lasts"), self.rounds, self.duration), 3)
        below.addWidget(card(Text("What each one risks"), area), 5)
        column(wins, below, gap=PAD, on=self).setStretch(1, 1)

    def present(self, figures: Figures | None, variant: Text | None) -> None:
        titles: list[Label] = [AS_IT_STANDS, variant] if variant else [""]
        tallies = figures.tallies if figures else [Tally()] * len(titles)
        for verdict, title, tally in zip(self.verdicts, titles, tallies, strict=False):
            verdict.present(title, tally)
        self.verdicts[1].setVisible(bool(variant))
        self._comparison.setVisible(bool(variant))
        self.gap.setText(say(_gap(*tallies)) if figures and variant else "")
        names = [say(AS_IT_STANDS), say(VARIANT)] if variant else [""]
        self._present_rounds(tallies, names)
        if figures:
            self._present_risks(figures, names)
        else:
            self.risks.present([], [])

    def _present_rounds(self, tallies: Sequence[Tally], names: Sequence[str]) -> None:
        """Long fights are grouped, and the rare longest share the last bar."""
        ended = sum(tallies, Tally()).rounds
        longest = quantile(ended, 0.995) or 0
        step = max(1, -(-longest // _MOST_BARS))
        spans = [range(first, first + step) for first in range(1, longest + 1, step)]
        labels = [f"{span[0]}–{span[-1]}" if step > 1 else str(span[0]) for span in spans]
        if spans and max(ended) > spans[-1][-1]:
            spans[-1], labels[-1] = range(spans[-1][0], max(ended) + 1), f"{spans[-1][0]}+"
        series = [
            Series(name, [sum(tally.rounds[length] for length in span) / tally.fights for span in spans])
            for name, tally in zip(names, tallies, strict=True)
        ]
        self.rounds.present(labels, series, say(Text("Rounds##forecast")))
        told = (
            Text("{field}: {cause}", field=name, cause=wording.duration(tally)) if name else wording.duration(tally)
            for name, tally in zip(names, tallies, strict=True)
            if tally.fights
        )
        self.duration.setText("\n".join(map(say, told)))

    def _present_risks(self, figures: Figures, names: Sequence[str]) -> None:
        casts = [wording.cast_of(scenario) for scenario in figures.scenarios]
        everybody = sorted(dict.fromkeys(each for cast in casts for each in cast), key=lambda each: each[2] != "party")
        fates, series = wording.fates_of(figures.scenarios[0], *figures.tallies), []
        for name, cast, tally in zip(names, map(set, casts), figures.tallies, strict=True):
            for fate in fates:
                counts = getattr(tally, fate)
                risks = [share(counts[each[0]], tally.fights) if each in cast else None for each in everybody]
                title = say(joined([wording.FATES[fate], name]))
                series.append(
                    Series(title, [risk and risk.value for risk in risks], [risk and risk[1:] for risk in risks])
                )
        self.risks.fates = [say(wording.FATES[fate]) for fate in fates]
        self.risks.first_foe = sum(side == "party" for *_, side in everybody)
        self.risks.present([name for _, name, _ in everybody], series)


def _gap(base: Tally, other: Tally) -> Text:
    gap = difference(*(share(tally.endings["party"], tally.fights) for tally in (base, other)))
    if not gap.value:
        return Text("No difference in the party’s wins.")
    if gap.low > 0 or gap.high < 0:
        told = Text("{gap:+} {gap:point|points} for the party: more than the margin of error ({margin}).")
    else:
        told = Text("{gap:+} {gap:point|points} for the party: within the margin of error ({margin}), so perhaps luck.")
    towards_zero = gap.value - gap.low if gap.value > 0 else gap.high - gap.value
    return told.using(
        gap=round(100 * gap.value, 1) + 0.0, margin=Text("± {points}", points=round(100 * towards_zero, 1))
    )
