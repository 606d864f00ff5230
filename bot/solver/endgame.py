"""Perfect play among few layouts: search for the dig that wins in the most of them.

A set of layouts is an integer, with one bit for each.
"""

from operator import itemgetter

from bot.board import Position
from bot.solver.counting import list_layouts
from bot.solver.stuck_game import StuckGame

MOST_LAYOUTS = 2000
MOST_TILES = 80
"""A game with more layouts or more unsettled tiles than these is not searched."""

SEARCH_BUDGET = 300_000
"""The most work to spend on one search, in digs considered: about a fifth of a second."""

_Dig = tuple[int, list[int], Position]
"""How many layouts leave a tile safe; those layouts, by the number that it shows; the tile."""


class _OverBudgetError(Exception):
    """The search has used up its work."""


def perfect_dig(stuck: StuckGame) -> Position | None:
    """The tile that wins most often; None if all are equal, or there is too much to search."""
    odds, tiles = stuck.odds, stuck.unsettled
    if odds.mines is None or not odds.exact:
        return None
    if odds.layouts > MOST_LAYOUTS or len(tiles) > MOST_TILES:
        return None
    clues = [clue for part in odds.parts for clue in part.clues]
    mined_in = dict.fromkeys(tiles, 0)
    for index, layout in enumerate(list_layouts(clues, tiles, odds.mines)):
        for tile in layout:
            mined_in[tile] |= 1 << index
    everything = (1 << odds.layouts) - 1
    digs = []
    for tile in sorted(tiles - stuck.barred, key=stuck.safest_first):
        safe_in = everything & ~mined_in[tile]
        outcomes = _by_number(safe_in, [mined_in[other] for other in stuck.around(tile)])
        digs.append((safe_in.bit_count(), outcomes, tile))
    try:
        return _Search().best(everything, digs)[1]
    except _OverBudgetError:
        return None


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

    def best(self, layouts: int, digs: list[_Dig]) -> tuple[int, Position | None]:
        """In how many of the layouts perfect play wins, and its first dig if that matters."""
        self._work += len(digs)
        if self._work > SEARCH_BUDGET:
            raise _OverBudgetError
        informative: list[_Dig] = []
        for index, (_, outcomes, tile) in enumerate(digs, 1):
            outcomes = [left for outcome in outcomes if (left := outcome & layouts)]
            if len(outcomes) < 2:
                continue  # It can show only one number, so digging it never helps.
            safe_in = sum(outcomes)
            if safe_in == layouts:  # A safe dig that tells something is always best.
                others = informative + digs[index:]
                return sum(self._wins(outcome, others) for outcome in outcomes), tile
            informative.append((safe_in.bit_count(), outcomes, tile))
        return self._best_risky_dig(sorted(informative, key=itemgetter(0), reverse=True))

    def _best_risky_dig(self, digs: list[_Dig]) -> tuple[int, Position | None]:
        """Try the digs, safest first, and leave each once it cannot beat the best so far."""
        most, best = 1, None  # Any play wins in at least one layout.
        for at_most, outcomes, tile in digs:
            for outcome in outcomes:
                if at_most <= most:
                    break
                at_most -= outcome.bit_count() - self._wins(outcome, digs)
            if at_most > most:
                most, best = at_most, tile
        return most, best

    def _wins(self, layouts: int, digs: list[_Dig]) -> int:
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._known:
            self._known[layouts] = self.best(layouts, digs)[0]
        return self._known[layouts]
