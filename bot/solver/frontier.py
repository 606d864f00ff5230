"""What the numbers still say, kept up to date as one tile after another is settled."""

from collections import deque
from collections.abc import Iterable

from bot.board import Board, Position, Tile
from bot.solver.beyond import Neighbourhoods, surroundings
from bot.solver.clash import ImpossibleBoardError
from bot.solver.rules import Clue


class Frontier:
    """The numbers that touch unsettled tiles. One that cannot be met is an ImpossibleBoardError."""

    def __init__(self, neighbours: Neighbourhoods, unsettled: Iterable[Position]) -> None:
        self.neighbours = neighbours
        self.unsettled = set(unsettled)
        self.safe: set[Position] = set()
        self.mines: set[Position] = set()
        # For each number: its unsettled tiles, and how many mines are among them.
        self.around: dict[Position, set[Position]] = {}
        self.needs: dict[Position, int] = {}
        self.numbers_beside: dict[Position, list[Position]] = {}
        # The numbers that the single-number rule and the overlap rule have yet to look at.
        self.singles: deque[Position] = deque()
        self.overlaps: set[Position] = set()

    @classmethod
    def of(cls, board: Board) -> "Frontier":
        """The frontier of a board, with only its shown mines settled."""
        numbers = {at: tile.number for at, tile in board.tiles() if tile.number is not None}
        frontier = cls(surroundings(board), surroundings(board).keys() - numbers.keys())
        frontier.settle(board.find(Tile.MINE), mine=True)
        for position, number in numbers.items():
            frontier.add(position, number)
        return frontier

    def add(self, position: Position, number: int) -> None:
        neighbours = self.neighbours[position]
        around = self.unsettled.intersection(neighbours)
        needs = number - len(self.mines.intersection(neighbours))
        if not 0 <= needs <= len(around):
            raise ImpossibleBoardError([position])
        if around:
            self.around[position], self.needs[position] = around, needs
            for tile in around:
                self.numbers_beside.setdefault(tile, []).append(position)
            if needs in (0, len(around)):
                self.singles.append(position)
            self.overlaps.add(position)

    def settle(self, tiles: Iterable[Position], *, mine: bool) -> None:
        """Take tiles out of every clue, and queue the numbers that this changes."""
        for tile in tiles:
            self.unsettled.remove(tile)
            (self.mines if mine else self.safe).add(tile)
            for position in self.numbers_beside.pop(tile, ()):
                around = self.around[position]
                around.remove(tile)
                needs = self.needs[position] = self.needs[position] - mine
                if 0 < needs < len(around):
                    self.overlaps.add(position)
                elif not 0 <= needs <= len(around):
                    raise ImpossibleBoardError([position])
                elif around:
                    self.singles.append(position)
                else:
                    del self.around[position], self.needs[position]

    def clue(self, position: Position) -> Clue:
        return Clue(position, frozenset(self.around[position]), self.needs[position])

    def clues(self, positions: Iterable[Position] | None = None) -> list[Clue]:
        """Every clue, or those at these positions."""
        wanted = self.around if positions is None else positions
        return [self.clue(position) for position in wanted if position in self.around]

    def touching(self, tiles: Iterable[Position]) -> list[Clue]:
        """The clues around these unsettled tiles, in a fixed order."""
        numbers = {at for tile in tiles for at in self.numbers_beside.get(tile, ())}
        return self.clues(sorted(numbers))

    def linked(self, tile: Position) -> list[Clue]:
        """Every clue that shared tiles link to this tile, nearest first and in a fixed order."""
        found = self.touching([tile])
        seen = set(found)
        for clue in found:
            further = [other for other in self.touching(clue.tiles) if other not in seen]
            seen.update(further)
            found += further
        return found
