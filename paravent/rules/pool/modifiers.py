"""The named handicaps, advantages, difficulties and action costs."""

from paravent.rules.core.text import Text
from paravent.rules.pool.fighter import Pool
from paravent.rules.pool.gear import AUTOMATIC, COMPLEX, EXTENDED, SIMPLE

MODIFIERS = {
    6: Text("Extreme advantage"),
    4: Text("Heavy advantage"),
    2: Text("Medium advantage"),
    1: Text("Light advantage"),
    -1: Text("Light handicap"),
    -2: Text("Medium handicap"),
    -4: Text("Heavy handicap"),
    -6: Text("Extreme handicap"),
}
DIFFICULTIES = {1: Text("Easy"), 2: Text("Normal"), 4: Text("Hard"), 6: Text("Extreme")}
NORMAL = 2
TEAM_PENALTY = 2
COSTS = {
    AUTOMATIC: Text("Automatic"),
    SIMPLE: Text("Simple"),
    COMPLEX: Text("Complex"),
    EXTENDED: Text("Extended##action"),
}


def modified(pool: Pool, modifier: int) -> Pool:
    return pool.plus(MODIFIERS.get(modifier) or Text("Circumstances"), modifier)
