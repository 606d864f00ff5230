"""Small games to fill a history with."""

from bot.board import Board, State
from bot.coach.advice import advise
from bot.coach.judgement import Judgement
from bot.coach.review import Review
from bot.study.judged_game import JudgedGame

ONE_TWO_ONE, ONE_ONE = Board.parse("###\n121\nMines: 2"), Board.parse("#####\n11###\nMines: 2")

WON = JudgedGame(State.WON, ONE_TWO_ONE, (Judgement(advise(ONE_TWO_ONE), (1, 0)),))
LOST = JudgedGame(State.LOST, ONE_TWO_ONE, (Review(advise(ONE_TWO_ONE), (0, 0)),))
LUCKY = JudgedGame(State.WON, ONE_ONE, (Judgement(advise(ONE_ONE), (3, 0)),))
