"""The dice budget system: declared rounds, hit locations, health in percent, eight schools of magic, clans."""

from paravent.rules.budget.system import BudgetSystem

SYSTEM = BudgetSystem()
