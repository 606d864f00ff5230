"""A quicker `Solver` for simulations: it gives no reasons, and trusts what it is told.

It applies the cheap rules to every number at once. Counting and guessing are the `Solver`'s own,
so both get stuck in the same places and make the same guesses.

It is kept for its speed: it plays about 3.7 times as many Beginner games a second as the `Solver`,
2.8 times as many Intermediate games, and 1.2 times as many Expert games.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.board import Level, Position
from bot.solver.bitboard import FIELD, FULL, BitGrid, grid_of
from bot.solver.guessing import Tactic, best_guess
from bot.solver.odds import find_odds
from bot.solver.rules import NO_TILES, Clue
from bot.solver.stuck_game import StuckGame, ring

REMEMBERED = 16384
"""So many results are kept, because the first few positions of a game come up again and again."""

MOST_REMEMBERED_TILES = 1000
"""Results on larger boards are not kept: they would take hundreds of megabytes."""


class _Known(NamedTuple):
    """All that matters of a game, packed: the numbers that touch unsettled tiles, and no others."""

    grid: BitGrid
    unsettled: int
    numbers: int
    needs: int
    mines_left: int


class Sweeper:
    """What is known of one game. Sets of tiles are packed by `grid`."""

    def __init__(self, level: Level) -> None:
        self.grid = grid_of(level.columns, level.rows)
        self.unsettled = self.grid.everything
        self._total = level.mines
        remembers = level.columns * level.rows <= MOST_REMEMBERED_TILES
        self._certain = _certain if remembers else _certain.__wrapped__
        self._guess = _guess if remembers else _guess.__wrapped__
        self._opened = self._shown = self._mines = 0

    def learn(self, tiles: int, numbers: int) -> None:
        """Take in that these tiles are open, and show these numbers."""
        self._opened |= tiles
        self._shown |= numbers
        self.unsettled ^= self.unsettled & tiles

    def deduce(self) -> int:
        """Some tiles that are safe, by the cheapest rule that finds any; none if it is stuck."""
        grid, opened = self.grid, self._opened
        fields = opened * FULL
        while unsettled := self.unsettled:
            needs = self._shown - (grid.count_near(self._mines) & fields)
            safe = grid.near(grid.zeros(needs, opened)) & unsettled
            free = (grid.count_near(unsettled) & fields) - needs
            mines = grid.near(grid.zeros(free, opened)) & unsettled
            if not (safe or mines):
                safe, mines = self._overlaps(needs)
            if not (safe or mines):
                safe, mines = self._certain(self._known())
            self._mines |= mines
            self.unsettled ^= mines
            if safe or not mines:
                return safe
        return 0

    def stuck_game(self) -> StuckGame:
        return _stuck_game(self._known())

    def guess(self, tactics: Sequence[Tactic]) -> Position:
        """The best tile to try, once `deduce` finds nothing."""
        return self._guess(self._known(), tuple(tactics))

    def _overlaps(self, needs: int) -> tuple[int, int]:
        """The safe tiles and the mines that `rules.overlap` finds for numbers side by side."""
        grid, opened, unsettled = self.grid, self._opened, self.unsettled
        safe = mines = 0
        for along, across in ((FIELD, grid.row), (grid.row, FIELD)):
            # A pair is marked at its first number. Each has three tiles that the other lacks.
            pairs = opened & opened >> along
            fields = pairs * FULL
            threes = unsettled + (unsettled << across) + (unsettled >> across)
            first, second = needs & fields, needs >> along & fields
            first_high = grid.zeros((threes << along & fields) + second - first, pairs)
            second_high = grid.zeros((threes >> 2 * along & fields) + first - second, pairs)
            empty = first_high << 2 * along | second_high >> along
            full = first_high >> along | second_high << 2 * along
            safe |= empty | empty << across | empty >> across
            mines |= full | full << across | full >> across
        return safe & unsettled, mines & unsettled

    def _known(self) -> _Known:
        grid = self.grid
        numbers = self._opened & grid.near(self.unsettled)
        fields = numbers * FULL
        needs = (self._shown & fields) - (grid.count_near(self._mines) & fields)
        return _Known(grid, self.unsettled, numbers, needs, self._total - self._mines.bit_count())


@lru_cache(maxsize=1)
def _stuck_game(known: _Known) -> StuckGame:
    grid = known.grid
    unsettled = frozenset(grid.unpack(known.unsettled))
    clues = [
        Clue(at, unsettled & ring(at), grid.field(known.needs, at))
        for at in grid.unpack(known.numbers)
    ]
    return StuckGame(find_odds(clues, unsettled, known.mines_left), grid.neighbours, NO_TILES)


@lru_cache(maxsize=REMEMBERED)
def _certain(known: _Known) -> tuple[int, int]:
    safe, mines = _stuck_game(known).odds.certain()
    return known.grid.pack(safe), known.grid.pack(mines)


@lru_cache(maxsize=REMEMBERED)
def _guess(known: _Known, tactics: tuple[Tactic, ...]) -> Position:
    return best_guess(_stuck_game(known), tactics).position
