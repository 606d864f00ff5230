"""From numbers to moves: what is certain and why, how risky the rest is, and the best guess."""

from bot.solver.analysis import Analysis, analyse
from bot.solver.clash import ImpossibleBoardError
from bot.solver.guessing import Guess
from bot.solver.rules import Deduction, Reason, Rule
from bot.solver.solver import Effort, Solver

__all__ = [
    "Analysis",
    "Deduction",
    "Effort",
    "Guess",
    "ImpossibleBoardError",
    "Reason",
    "Rule",
    "Solver",
    "analyse",
]
