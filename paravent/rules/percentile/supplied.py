"""The figures that the rules leave open, as Paravent supplies them and a campaign may change them."""

from paravent.rules.core.entities import Register
from paravent.rules.core.supplied import Book, Setting
from paravent.rules.core.text import Text
from paravent.rules.percentile.characteristics import Score
from paravent.rules.percentile.encounter import Gap
from paravent.rules.percentile.formula import required

BOOK = Book(Register(system="percentile", topic="supplied"))
GAP = Setting(BOOK, "gap", Text("Starting gap, in places"), 2, Gap)
HARD_FROM = Setting(BOOK, "hard_from", Text("Hard against an opponent’s score of"), 50, Score)
EXTREME_FROM = Setting(BOOK, "extreme_from", Text("Extreme against an opponent’s score of"), 90, Score)
STRANGLING = Setting(BOOK, "strangling", Text("Damage for each round of strangling"), "1D6", str, check=required)
