"""D100 investigators: three-phase fights, martial arts, chases, sanity."""

from paravent.rules.percentile.system import PercentileSystem

SYSTEM = PercentileSystem()
