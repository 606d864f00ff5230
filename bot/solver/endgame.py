"""Among few layouts, search for the dig that wins in the most of them.

A set of layouts is an integer, with one bit for each.
"""

from operator import itemgetter
from typing import NamedTuple

from bot.board import Position
from bot.solver.counting import list_layouts
from bot.solver.stuck_game import StuckGame

MOST_LAYOUTS = 2500
MOST_TILES = 80
"""A game with more layouts or more unsettled tiles than these is not searched."""

FIRST_GUESSES, LATER_GUESSES = 16, 3
"""How many of the safest tiles are tried as the first guess, and as each guess after it."""

FEW_LAYOUTS = 40
"""Among more layouts, a later guess is simply the safest: others cost much and seldom win more."""

SEARCH_BUDGET = 600_000
"""The most work to spend on one search, in digs considered: about a tenth of a second."""

_Dig = tuple[int, list[int], Position]
"""The layouts that leave a tile safe; the same, by the number that it shows; the tile."""


class Ending(NamedTuple):
    """The best dig, and the chance of winning by it. There is no dig if all are equal."""

    tile: Position | None
    chance: float


class _OverBudgetError(Exception):
    """The search has used up its work."""


def endgame_dig(stuck: StuckGame) -> Position | None:
    """The tile that wins most often; None if all are equal, or there is too much to search."""
    ending = search_endgame(stuck, MOST_LAYOUTS)
    return ending.tile if ending else None


def search_endgame(stuck: StuckGame, most_layouts: int) -> Ending | None:
    """Search the whole game, unless it is too large."""
    odds = stuck.odds
    if odds.mines is None or not odds.exact or odds.layouts > most_layouts:
        return None
    tiles = stuck.unsettled
    if len(tiles) > MOST_TILES or tiles <= stuck.barred:
        return None
    order = sorted(tiles, key=stuck.safest_first)
    clues = frozenset().union(*(part.clues for part in odds.parts))
    layouts = list_layouts(clues, order, odds.mines)
    # Written as rows of binary digits, the layouts have a column for each tile.
    digits = "".join([f"{layout:0{len(order)}b}" for layout in layouts])
    mined_in = {tile: int(digits[at :: len(order)], 2) for at, tile in enumerate(reversed(order))}
    everything = (1 << len(layouts)) - 1
    digs = []
    for tile in order:
        if tile not in stuck.barred:
            safe_in = everything & ~mined_in[tile]
            outcomes = _by_number(safe_in, [mined_in[other] for other in stuck.around(tile)])
            digs.append((safe_in, outcomes, tile))
    try:
        wins, best = _Search().best(everything, digs, FIRST_GUESSES)
    except _OverBudgetError:
        return None
    return Ending(best, wins / len(layouts))


def _by_number(layouts: int, mined_neighbours: list[int]) -> list[int]:
    """Sort layouts by how many of a tile's neighbours they mine."""
    showing = [layouts]
    for mined in mined_neighbours:
        showing = [
            same & ~mined | one_less & mined
            for same, one_less in zip([*showing, 0], [0, *showing], strict=True)
        ]
    return [outcome for outcome in showing if outcome]


class _Search:
    def __init__(self) -> None:
        self._known: dict[int, int] = {}
        self._work = 0

    def best(self, layouts: int, digs: list[_Dig], guesses: int) -> tuple[int, Position | None]:
        """In how many of the layouts the best play wins, and its first dig if that matters."""
        self._work += len(digs)
        if self._work > SEARCH_BUDGET:
            raise _OverBudgetError
        risky: list[_Dig] = []
        for index, dig in enumerate(digs, 1):
            safe_in = dig[0] & layouts
            if safe_in != layouts:
                if safe_in:
                    risky.append(dig)
                continue
            for outcome in dig[1]:
                if left := outcome & layouts:
                    break
            if left != layouts:  # A safe dig that tells something is always best.
                others = risky + digs[index:]
                wins = 0
                for outcome in dig[1]:
                    if left := outcome & layouts:
                        wins += self._wins(left, others)
                return wins, dig[2]
        return self._best_guess(layouts, risky, guesses)

    def _best_guess(
        self, layouts: int, digs: list[_Dig], guesses: int
    ) -> tuple[int, Position | None]:
        """Try the digs, safest first, and leave each once it cannot beat the best so far."""
        most, best = 1, None  # Any play wins in at least one layout.
        tried: list[int] = []
        ranked = [((dig[0] & layouts).bit_count(), dig) for dig in digs]
        ranked.sort(key=itemgetter(0), reverse=True)
        for at_most, (safe_in, outcomes, tile) in ranked:
            if at_most <= most or len(tried) == guesses:
                break
            safe_in &= layouts
            # A tile that is safe whenever this one is does as well: this one can follow it.
            if safe_in in [safe_in & other for other in tried]:
                continue
            outcomes = [left for outcome in outcomes if (left := outcome & layouts)]
            if len(outcomes) < 2:
                continue  # It can show only one number, so digging it never helps.
            tried.append(safe_in)
            for outcome in outcomes:
                at_most -= outcome.bit_count() - self._wins(outcome, digs)
                if at_most <= most:
                    break
            else:
                most, best = at_most, tile
        return most, best

    def _wins(self, layouts: int, digs: list[_Dig]) -> int:
        if (count := layouts.bit_count()) == 1:
            return 1
        wins = self._known.get(layouts)
        if wins is None:
            guesses = LATER_GUESSES if count <= FEW_LAYOUTS else 1
            wins = self._known[layouts] = self.best(layouts, digs, guesses)[0]
        return wins
