"""Estimate the chance of winning from a position, with less noise than a win or a loss has.

A playout never ends on a mine. Each guess multiplies its score by the chance that the tile was
safe, and if it was not, the mines are laid again so that it is. The mean score is the win rate.
"""

import random
from collections.abc import Iterator, Sequence
from copy import copy
from math import comb
from typing import NamedTuple

from bot.board import Position
from bot.practice.rules.series import PackedField, Series
from bot.solver.counting import Part, list_layouts
from bot.solver.guessing import Tactic
from bot.solver.odds import convolve
from bot.solver.rules import Tiles
from bot.solver.stuck_game import StuckGame
from bot.solver.sweeper import Sweeper

MOST_LISTED = 20_000
"""Mines are laid again only if no part has more layouts than this. Otherwise a mine scores 0."""


class Standstill(NamedTuple):
    """A game that needs a guess or is won, and the chance of having survived this far."""

    series: Series
    game: int
    field: PackedField
    sweeper: Sweeper
    reached: float

    @classmethod
    def opening(cls, series: Series, game: int) -> "Standstill":
        """The first standstill. The rules must lay mines evenly, so they cannot be Google's."""
        field = PackedField(series.level, series.deal(game, series.first))
        sweeper = Sweeper(series.level)
        field.dig(sweeper, series.first)
        return cls(series, game, field, sweeper, 1.0)

    @property
    def is_over(self) -> bool:
        return not (self.reached and self.sweeper.unsettled)

    def after(self, tile: Position) -> "Standstill":
        """The next standstill, if this tile is dug."""
        field, sweeper, stuck = self.field, copy(self.sweeper), self.sweeper.stuck_game()
        odds, safety = stuck.odds, 1 - stuck.risks[tile]
        if not odds.exact or any(max(part.layouts) > MOST_LISTED for part in odds.parts):
            if tile in field.mines:
                return self._replace(reached=0.0)
            safety = 1.0
        elif tile in field.mines:
            # Seeded by the tile, so that two playouts that meet again go on alike.
            rng = random.Random(f"{self.series.seed}/{self.game}/{tile}")
            field = PackedField(self.series.level, laid_again(stuck, field.mines, tile, rng))
        field.dig(sweeper, tile)
        return self._replace(field=field, sweeper=sweeper, reached=self.reached * safety)

    def onwards(self, tactics: Sequence[Tactic]) -> Iterator["Standstill"]:
        """This standstill and each that follows it, up to the end of the game."""
        now = self
        while not now.is_over:
            yield now
            now = now.after(now.sweeper.guess(tactics))
        yield now

    def score(self, tactics: Sequence[Tactic]) -> float:
        """An estimate of the chance to get here and then win."""
        *_, end = self.onwards(tactics)
        return end.reached


def laid_again(stuck: StuckGame, mines: Tiles, free: Position, rng: random.Random) -> Tiles:
    """A fair draw from the layouts that leave a tile free, which moves few of the mines."""
    odds = stuck.odds
    assert odds.mines is not None
    outside = odds.outside.group - {free}
    tallies = [_tally_without(part, free) for part in odds.parts]
    before = [[1]]
    for tally in tallies:
        before.append(convolve(before[-1], tally))
    spare = odds.mines - sum(part.fewest for part in odds.parts)
    whole = before.pop()[: spare + 1]
    left = _draw([ways * comb(len(outside), spare - at) for at, ways in enumerate(whole)], rng)

    tiles = sorted(outside)
    rng.shuffle(tiles)
    tiles.sort(key=mines.__contains__, reverse=True)
    laid = set(mines - stuck.unsettled).union(tiles[: spare - left])
    for part, tally in zip(reversed(odds.parts), reversed(tallies), strict=True):
        earlier = dict(enumerate(before.pop()))
        own = _draw([ways * earlier.get(left - at, 0) for at, ways in enumerate(tally)], rng)
        left -= own
        kept = mines & part.tiles
        fits = len(kept) == part.fewest + own and free not in part.tiles
        laid |= kept if fits else _any_layout(part, part.fewest + own, free, rng)
    return frozenset(laid)


def _tally_without(part: Part, free: Position) -> Sequence[int]:
    """The part's `layouts`, less those that mine the tile."""
    for group, mined in zip(part.groups, part.mined, strict=True):
        if free in group:
            return [every - some for every, some in zip(part.layouts, mined, strict=True)]
    return part.layouts


def _any_layout(part: Part, mines: int, free: Position, rng: random.Random) -> Tiles:
    tiles = sorted(part.tiles)
    barred = 1 << tiles.index(free) if free in tiles else 0
    layouts = list_layouts(part.clues, tiles, mines)
    layout = rng.choice([layout for layout in layouts if not layout & barred])
    return frozenset(tile for index, tile in enumerate(tiles) if layout >> index & 1)


def _draw(weights: Sequence[int], rng: random.Random) -> int:
    total = sum(weights)
    return rng.choices(range(len(weights)), [weight / total for weight in weights])[0]
