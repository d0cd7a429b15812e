"""Step dice: a die per attribute and talent, degrees spent on damage or advantages, experience spent in a shop."""

from paravent.rules.step.system import StepSystem

SYSTEM = StepSystem()
