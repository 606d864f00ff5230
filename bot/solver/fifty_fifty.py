"""50/50s: two layouts that no number, shown or still covered, can ever tell apart."""

from collections.abc import Iterable, Iterator, Set

from bot.board import Board, Position
from bot.solver.beyond import Neighbourhoods, beyond
from bot.solver.frontier import Frontier
from bot.solver.rules import Tiles


def fifty_fifties(board: Board, safe: Tiles, mines: Tiles, total: int | None) -> tuple[Tiles, ...]:
    """Each set of tiles that is sure to be a 50/50, given the board's certain tiles."""
    frontier = Frontier.of(board)
    frontier.settle(safe, mine=False)
    frontier.settle(mines, mine=True)
    may_show = frontier.neighbours.keys() - frontier.mines
    return tuple(
        one | other
        for one, other in _chains(_pairs_with_one_mine(frontier, total))
        if beyond(board).isdisjoint(one | other)
        and _look_alike(one, other, frontier.neighbours, may_show)
    )


def _look_alike(
    one: Set[Position], other: Set[Position], neighbours: Neighbourhoods, may_show: Set[Position]
) -> bool:
    """Whether the total, and each tile that may show a number, count both sets of mines alike."""
    beside = {near for tile in one | other for near in neighbours[tile]} - one - other
    return len(one) == len(other) and all(
        sum((tile in one) - (tile in other) for tile in neighbours[near]) == 0
        for near in beside & may_show
    )


def _pairs_with_one_mine(frontier: Frontier, total: int | None) -> Iterator[Tiles]:
    """Such pairs follow from a number or the total, alone or less a number that lies within it."""
    counts = [(clue.tiles, clue.mines) for clue in frontier.clues()]
    if total is not None:
        counts.append((frozenset(frontier.unsettled), total - len(frontier.mines)))
    for tiles, mines in counts:
        if (len(tiles), mines) == (2, 1):
            yield tiles
        for inner in frontier.touching(tiles):
            surplus = len(tiles) - len(inner.tiles), mines - inner.mines
            if surplus == (2, 1) and inner.tiles < tiles:
                yield tiles - inner.tiles


def _chains(pairs: Iterable[Tiles]) -> Iterator[tuple[Tiles, Tiles]]:
    """Join pairs that hold one mine each. Either side of a chain is all mines, the other none."""
    partners: dict[Position, set[Position]] = {}
    for pair in pairs:
        for tile in pair:
            partners.setdefault(tile, set()).update(pair - {tile})
    while partners:
        side = {min(partners): True}
        chain = list(side)
        for tile in chain:
            for partner in partners.pop(tile) - side.keys():
                side[partner] = not side[tile]
                chain.append(partner)
        one = frozenset(tile for tile in chain if side[tile])
        yield one, frozenset(chain) - one
