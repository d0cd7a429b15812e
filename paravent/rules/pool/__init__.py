"""The D6 pool system: hits on 5 and 6, rerolls, action points, three wound tracks, learning by rolls."""

from paravent.rules.pool.system import PoolSystem

SYSTEM = PoolSystem()
