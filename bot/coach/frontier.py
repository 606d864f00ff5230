"""What a board's numbers still say, as an explanation settles one tile after another."""

from collections.abc import Iterable

from bot.board import Board, Position, Tile
from bot.solver.beyond import beyond, surroundings
from bot.solver.rules import Clue, Tiles


class Frontier:
    """The clues of a board, with the settled tiles taken off."""

    def __init__(self, board: Board) -> None:
        self.safe: set[Position] = set()
        self.mines: set[Position] = set()
        self.unsettled = set(board.find(Tile.COVERED, Tile.FLAG, Tile.UNKNOWN, Tile.MINE))
        self.unsettled |= beyond(board)
        self.clues: dict[Position, Clue] = {}
        self._neighbours = surroundings(board)
        for position, tile in board.tiles():
            around = frozenset(self.unsettled.intersection(self._neighbours[position]))
            if around and tile.number is not None:
                self.clues[position] = Clue(position, around, tile.number)
        self.settle(frozenset(), frozenset(board.find(Tile.MINE)))

    def settle(self, safe: Tiles, mines: Tiles) -> set[Position]:
        """Take tiles off every clue, and return the numbers that this changes."""
        settled = safe | mines
        changed = self.touching(settled)
        for position, tiles, needs in changed:
            if left := tiles - settled:
                self.clues[position] = Clue(position, left, needs - len(tiles & mines))
            else:
                del self.clues[position]
        self.safe |= safe
        self.mines |= mines
        self.unsettled -= settled
        return {clue.position for clue in changed}

    def touching(self, tiles: Iterable[Position]) -> list[Clue]:
        """The clues around these tiles, in a fixed order."""
        around = {position for tile in tiles for position in self._neighbours[tile]}
        return [self.clues[position] for position in sorted(around) if position in self.clues]

    def linked(self, tile: Position) -> list[Clue]:
        """Every clue that shared tiles link to this tile, nearest first."""
        found = self.touching([tile])
        seen = set(found)
        for clue in found:
            further = [other for other in self.touching(clue.tiles) if other not in seen]
            seen.update(further)
            found += further
        return found
