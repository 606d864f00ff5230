"""Short chains: suppose the opposite of what is true, and follow it from number to number."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.board import Position
from bot.coach.steps import Chain, Link
from bot.solver.frontier import Frontier
from bot.solver.rules import NO_TILES, Clue, Tiles

LONGEST_CHAIN = 8
"""In numbers cited. A person loses the thread of a longer one."""

_Cited = frozenset[tuple[int, Clue]]
"""The numbers that it takes to see something, each with its link's place in the search."""


class _Fact(NamedTuple):
    is_mine: bool
    cited: _Cited


class _Consequence(NamedTuple):
    link: Link
    """If it settles no tile, its numbers cannot be met."""
    causes: Tiles
    cited: _Cited


def find_chain(frontier: Frontier, tile: Position, as_mine: bool, longest: int) -> Chain | None:
    """Always takes the consequence that cites the fewest numbers, so the first clash is near."""
    facts = {tile: _Fact(as_mine, frozenset())}
    taken: list[_Consequence] = []
    while True:
        links = _links_near(frontier, frozenset(facts))
        found = filter(None, (_consequence(link, facts, len(taken)) for link in links))
        best = min(found, key=_effort, default=None)
        if best is None or len(best.cited) > longest:
            return None
        taken.append(best)
        if not best.link.tiles:
            return Chain(tile, as_mine, _only_what_is_used(taken))
        facts |= {at: _Fact(at in best.link.mines, best.cited) for at in best.link.tiles}


def _effort(it: _Consequence) -> tuple[int, int, bool]:
    """Two numbers are easier to follow one after the other than both at once."""
    return len(it.cited), len(it.link.clues), bool(it.link.tiles)


def _links_near(frontier: Frontier, tiles: Tiles) -> Iterator[Link]:
    """Each number, and each pair of numbers, with all the tiles that it could settle."""
    for clue in frontier.touching(tiles):
        yield Link(clue, None, clue.tiles, NO_TILES)
        yield Link(None, clue, NO_TILES, clue.tiles)
        for other in frontier.touching(clue.tiles):
            own, others = clue.tiles - other.tiles, other.tiles - clue.tiles
            if own & tiles:
                yield Link(clue, other, own, others)
                yield Link(other, clue, others, own)


def _consequence(link: Link, facts: Mapping[Position, _Fact], place: int) -> _Consequence | None:
    """A link holds once just enough of its tiles have gone the other way. One more breaks it."""
    needy, full, mines, safe = link
    enough = len(mines) - (needy.mines if needy else 0) + (full.mines if full else 0)
    known = sorted(link.tiles & facts.keys(), key=lambda tile: (len(facts[tile].cited), tile))
    causes = [tile for tile in known if facts[tile].is_mine == (tile in safe)][: enough + 1]
    rest = NO_TILES if len(causes) > enough else link.tiles.difference(known)
    if len(causes) < enough or (len(causes) == enough and not rest):
        return None
    cited = frozenset((place, clue) for clue in link.clues)
    cited = cited.union(*(facts[tile].cited for tile in causes))
    return _Consequence(link.only(rest), frozenset(causes), cited)


def _only_what_is_used(taken: list[_Consequence]) -> tuple[Link, ...]:
    needed = [taken[place] for place in sorted({place for place, _ in taken[-1].cited})]
    used = NO_TILES.union(*(it.causes for it in needed))
    return tuple(it.link.only(used) for it in needed)
