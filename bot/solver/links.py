"""Which clues must be counted together: two are linked when they share a tile."""

from collections.abc import Iterable, Iterator

from bot.board import Position
from bot.solver.rules import Clue

Touching = dict[Position, list[Clue]]


def by_tile(clues: Iterable[Clue]) -> Touching:
    """The clues that touch each tile."""
    touching: Touching = {}
    for clue in clues:
        for tile in clue.tiles:
            touching.setdefault(tile, []).append(clue)
    return touching


def linked_clues(start: Iterable[Clue], touching: Touching) -> Iterator[Clue]:
    """These clues and all that are linked to them, nearest first. Empties `touching` of them."""
    reached = list(start)
    seen = set(reached)
    for clue in reached:
        yield clue
        for tile in clue.tiles:
            for other in touching.pop(tile, ()):
                if other not in seen:
                    seen.add(other)
                    reached.append(other)


def split(clues: Iterable[Clue]) -> list[frozenset[Clue]]:
    """Sort clues into sets that share no tile, and so can be counted apart."""
    ordered = sorted(clues)
    touching = by_tile(ordered)
    return [
        frozenset(linked_clues([clue], touching)) for clue in ordered if min(clue.tiles) in touching
    ]


def cut_up(clues: Iterable[Clue], most: int) -> list[frozenset[Clue]]:
    """Cut clues into unlinked sets of at most so many, by leaving out those that link them."""
    piece_of: dict[Position, frozenset[Clue]] = {}
    for clue in sorted(clues):
        piece = frozenset({clue}).union(*(piece_of.get(tile, ()) for tile in clue.tiles))
        if len(piece) <= most:
            piece_of.update((tile, piece) for member in piece for tile in member.tiles)
    return sorted(set(piece_of.values()), key=min)
