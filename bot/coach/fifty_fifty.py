"""True 50/50s: two layouts that no number, shown or still covered, can tell apart."""

from collections.abc import Iterable, Iterator

from bot.board import Board, Position
from bot.coach.frontier import Frontier
from bot.solver import Analysis
from bot.solver.beyond import beyond, surroundings
from bot.solver.rules import Tiles


def fifty_fifties(board: Board, analysis: Analysis, total: int | None) -> tuple[Tiles, ...]:
    """Each set of tiles that will come down to a coin toss, however the game goes on."""
    frontier = Frontier(board)
    frontier.settle(analysis.safe, analysis.mines)
    return tuple(
        one | other
        for one, other in _chains(_either_ors(frontier, total))
        if beyond(board).isdisjoint(one | other) and _look_alike(one, other, board, frontier.mines)
    )


def _either_ors(frontier: Frontier, total: int | None) -> Iterator[Tiles]:
    """Pairs that hold one mine: by a number or the total, alone or less a number within it."""
    counts = [(clue.tiles, clue.mines) for clue in frontier.clues.values()]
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


def _look_alike(one: Tiles, other: Tiles, board: Board, mines: set[Position]) -> bool:
    """Whether the total, and every tile that could show a number, count both sides the same."""
    neighbours = surroundings(board)
    witnesses = {near for tile in one | other for near in neighbours[tile]}
    return len(one) == len(other) and all(
        len(one.intersection(around)) == len(other.intersection(around))
        for around in (neighbours[witness] for witness in witnesses - one - other - mines)
    )
