"""Numbers that carry their reasons."""

from itertools import starmap
from typing import NamedTuple

from paravent.rules.core.words.text import Label, Text, joined


class Term(NamedTuple):
    label: Label
    value: int


class Explained(NamedTuple):
    terms: tuple[Term, ...] = ()
    notes: tuple[Text, ...] = ()

    @property
    def value(self) -> int:
        total = 0
        for term in self.terms:
            total += term.value
        return total

    def plus(self, label: Label, value: int) -> "Explained":
        """With one more term. A term worth nothing explains nothing, and is left out."""
        return Explained((*self.terms, Term(label, value)), self.notes) if value else self

    def plus_all(self, more: "Explained") -> "Explained":
        return Explained(self.terms + more.terms, self.notes + more.notes) if more.terms or more.notes else self

    def noting(self, *notes: Text) -> "Explained":
        return Explained(self.terms, (*self.notes, *notes))

    def sum_text(self) -> Text:
        """As in "Agility 4 + Strength 3 − light wound 1"."""
        parts = []
        for position, (label, value) in enumerate(self.terms):
            sign = "− " if value < 0 else "+ " if position else ""
            parts.append(Text("{sign}{label} {value}", sign=sign, label=label, value=abs(value)))
        return joined(parts, " ")

    def equation(self, total: Label | None = None) -> Text:
        """One term makes no sum: it only says where the total comes from, as in "14 (Still)"."""
        whole = self.value if total is None else total
        if len(self.terms) > 1:
            return Text("{total} = {terms}", total=whole, terms=self.sum_text())
        if self.terms:
            return Text("{label} ({value})", label=whole, value=self.terms[0].label)
        return joined([str(whole) if isinstance(whole, int) else whole])


def explained(*terms: tuple[Label, int]) -> Explained:
    return Explained(tuple(starmap(Term, terms)))
