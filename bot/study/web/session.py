"""All that one run of `practice` holds, so that a page that is reloaded finds it as it was."""

import random
from collections import Counter
from functools import partial

from bot.board import LEVELS, Level, Position
from bot.coach.steps import Pattern
from bot.practice.rules.game import Dealer
from bot.practice.rules.seeded_game import checked_tile
from bot.study.drilling import Drilling
from bot.study.judged_game import JudgedGame
from bot.study.keeper import Keeper
from bot.study.practice_game import PracticeGame
from bot.study.web import requests as asks


class PracticeSession:
    def __init__(self, level: Level, seed: int, keeper: Keeper) -> None:
        self.keeper, self.progress = keeper, keeper.progress()
        self._dealer, self._rng = Dealer(seed, no_guess=True), random.Random(seed)
        self._begun: Counter[Level] = Counter()
        self._dealer.deal(level, 0, (level.columns // 2, level.rows // 2))  # It may be refused.
        self.levels = list(dict.fromkeys([*LEVELS.values(), level]))
        self.game = self._new_game(level)
        self.exercise: PracticeGame | Drilling = self.game

    def do(self, request: asks.Request) -> None:
        """Raises InputError, and then has changed nothing."""
        exercise = self.exercise
        match request:
            case asks.Look():
                self.progress = self.keeper.progress()
            case asks.Play(None):
                self.exercise = self.game
            case asks.Play(str(level)):
                self.exercise = self.game = self._new_game(Level.parse(level))
            case asks.Drill(pattern):
                self.drill(pattern)
            case asks.Misses():
                self.exercise = Drilling(None, self._rng, self.keeper.missed_positions())
            case asks.Next() if isinstance(exercise, Drilling):
                exercise.deal()
            case asks.Next():
                self.exercise = self.game = self._new_game(self.game.level)
            case asks.Dig(tile):
                exercise.dig(self._checked(tile))
            case asks.Flag(tile):
                exercise.flag(self._checked(tile))
            case asks.Hint():
                exercise.hint()
            case asks.Undo() if isinstance(exercise, PracticeGame):
                exercise.undo()

    def drill(self, pattern: Pattern | None) -> None:
        self.progress = self.keeper.progress()  # `watch` may have added to it.
        self.exercise = Drilling(pattern or self.progress.next_drill, self._rng)

    def _checked(self, tile: Position) -> Position:
        board = self.exercise.board
        return checked_tile(tile, board.columns, board.rows)

    def _new_game(self, level: Level) -> PracticeGame:
        return PracticeGame(level, partial(self._lay_mines, level), self._save)

    def _lay_mines(self, level: Level, first: Position) -> frozenset[Position]:
        self._begun[level] += 1
        return self._dealer.deal(level, self._begun[level] - 1, first)

    def _save(self, game: JudgedGame, seconds: float | None) -> None:
        self.keeper.save(game, seconds)
        self.progress = self.keeper.progress()
