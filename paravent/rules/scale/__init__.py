"""The doubling scale: nine characteristics in points, three energies, real units, recovery every eight hours."""

from paravent.rules.scale.system import ScaleSystem

SYSTEM = ScaleSystem()
