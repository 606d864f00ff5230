"""Which clues must be counted together: two are linked when they share a tile."""

from collections.abc import Callable, Iterable, Iterator

from bot.board import Position
from bot.solver.rules import Clue, Tiles

Touching = Callable[[Tiles], Iterable[Clue]]
"""Gives the clues that touch some tiles. It may leave out those that it has given before."""


def touching_once(clues: Iterable[Clue]) -> Touching:
    """A `Touching` that answers only once for each tile, which keeps a search linear."""
    by_tile: dict[Position, list[Clue]] = {}
    for clue in clues:
        for tile in clue.tiles:
            by_tile.setdefault(tile, []).append(clue)
    return lambda tiles: [clue for tile in tiles for clue in by_tile.pop(tile, ())]


def linked_clues(start: Iterable[Clue], touching: Touching) -> Iterator[Clue]:
    """These clues and all that are linked to them, nearest first."""
    reached = list(start)
    seen = set(reached)
    for clue in reached:
        yield clue
        for other in touching(clue.tiles):
            if other not in seen:
                seen.add(other)
                reached.append(other)


def split(clues: Iterable[Clue]) -> list[frozenset[Clue]]:
    """Sort clues into sets that share no tile, and so can be counted apart."""
    ordered = sorted(clues)
    touching = touching_once(ordered)
    starts = (dict.fromkeys(touching(clue.tiles)) for clue in ordered)
    return [frozenset(linked_clues(start, touching)) for start in starts if start]


def cut_up(clues: Iterable[Clue], most: int) -> list[frozenset[Clue]]:
    """Cut clues into unlinked sets of at most so many, by leaving out those that link them."""
    piece_of: dict[Position, frozenset[Clue]] = {}
    for clue in sorted(clues):
        piece = frozenset({clue}).union(*(piece_of.get(tile, ()) for tile in clue.tiles))
        if len(piece) <= most:
            piece_of.update((tile, piece) for member in piece for tile in member.tiles)
    return sorted(set(piece_of.values()), key=min)
